"""Draws from a distribution on the unit cube, however narrow, by sequential Monte Carlo."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.special import softmax

from saltation.arrays import Array

#: For each row of points, up to a constant.
LogDensity = Callable[[Array], Array]

DRAWS = 4000
MOVES = 12


def next_share(logs: Array, left: float) -> float:
    """As much of the log density as leaves half of the draws effective."""

    def surplus(share: float) -> float:
        return float(1 / (softmax(share * logs) ** 2).sum() - len(logs) / 2)

    return (
        left
        if surplus(left) >= 0
        else float(brentq(surplus, 0, left, xtol=1e-300, rtol=1e-3, maxiter=1000))
    )


def draw(log_density: LogDensity, dimensions: int, random: np.random.Generator) -> Array:
    points = random.random((DRAWS, dimensions))
    logs = log_density(points)
    left = 1.0
    while left > 0:
        share = next_share(logs, left)
        left -= share
        kept = random.choice(DRAWS, DRAWS, p=softmax(share * logs))
        points, logs = points[kept], logs[kept]
        for _ in range(MOVES):
            # Differences between draws have the shape of the distribution, so make good steps.
            stride = points[random.permutation(DRAWS)] - points[random.permutation(DRAWS)]
            tried = points + random.random((DRAWS, 1)) ** 2 * stride
            tried_logs = log_density(tried.clip(0, 1))
            inside = ((tried >= 0) & (tried <= 1)).all(axis=1)
            taken = inside & ((1 - left) * (logs - tried_logs) < random.exponential(size=DRAWS))
            points[taken], logs[taken] = tried[taken], tried_logs[taken]
    return points


def peak(log_density: LogDensity, draws: Array) -> Array:
    start = draws[log_density(draws).argmax()]
    fit = minimize(lambda point: -log_density(point[None])[0], start, bounds=[(0, 1)] * len(start))
    return np.array(fit.x)
