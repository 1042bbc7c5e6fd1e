"""Learns a smooth function on the unit cube from noisy values of it."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_solve, cholesky, solve_triangular
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

from saltation.arrays import Array


@dataclass(frozen=True)
class Kernel:
    """A plane, plus bends with Matern's 5/2 covariance, for values with a spread of 1."""

    noise: float
    bends: float
    lengths: Array

    @classmethod
    def from_logarithms(cls, logarithms: Array) -> "Kernel":
        noise, bends, *lengths = np.exp(logarithms)
        return cls(noise, bends, np.array(lengths))

    def between(self, a: Array, b: Array) -> Array:
        r = np.sqrt(5) * cdist(a / self.lengths, b / self.lengths)
        plane = 4 + 16 * (a - 0.5) @ (b - 0.5).T
        return plane + self.bends**2 * (1 + r + r**2 / 3) * np.exp(-r)

    def variance(self, a: Array) -> Array:
        return 4 + 16 * ((a - 0.5) ** 2).sum(axis=1) + self.bends**2

    def factor(self, points: Array) -> Array:
        noise = self.noise**2 * np.eye(len(points))
        return cholesky(self.between(points, points) + noise, lower=True)


def likeliest_kernel(points: Array, values: Array) -> Kernel:
    """Broad log-normal priors keep a few values from being read as all noise, or as none."""
    dimensions = points.shape[1]
    centre = np.log([0.1, 1, *[1] * dimensions])
    spread = np.array([2, 1.5, *[1] * dimensions])
    bounds = np.log([(1e-3, 2), (1e-2, 30), *[(0.05, 30)] * dimensions])

    def surprise(logarithms: Array) -> float:
        factor = Kernel.from_logarithms(logarithms).factor(points)
        misfit = solve_triangular(factor, values, lower=True)
        prior = (logarithms - centre) / spread
        return float((misfit @ misfit + prior @ prior) / 2 + np.log(factor.diagonal()).sum())

    fits = [minimize(surprise, start, bounds=bounds) for start in (centre, centre - 1)]
    return Kernel.from_logarithms(min(fits, key=lambda fit: fit.fun).x)


class Surrogate:
    """A Gaussian process (Rasmussen and Williams 2006, algorithm 2.1)."""

    def __init__(self, points: Array, values: Array) -> None:
        self.points = points
        self.mean = values.mean()
        self.spread = max(values.std(), 1e-12 * abs(self.mean), 1e-100)
        scaled = (values - self.mean) / self.spread
        self.kernel = likeliest_kernel(points, scaled)
        self.factor = self.kernel.factor(points)
        self.weights = cho_solve((self.factor, True), scaled)

    @property
    def scatter(self) -> float:
        """Of one run about the function."""
        return float(self.spread * self.kernel.noise)

    def predict(self, points: Array) -> tuple[Array, Array]:
        """The function, and the variance of what is known of it."""
        between = self.kernel.between(points, self.points)
        explained = (solve_triangular(self.factor, between.T, lower=True) ** 2).sum(axis=0)
        variance = np.maximum(self.kernel.variance(points) - explained, 0)
        return self.mean + self.spread * (between @ self.weights), self.spread**2 * variance
