"""Runs members in rounds, each where those before say that the targets may be met."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.spatial import KDTree
from scipy.stats import qmc

from saltation.arrays import Array
from saltation.calibration.plan import Plan, Target
from saltation.calibration.posterior import draw, peak
from saltation.calibration.surrogate import Surrogate

#: Takes the name of a stage, points in the unit cube and their seeds: see `Sweeps.measure`.
Measure = Callable[[str, Array, Array], Array]

#: Later rounds spread over this many times the width of what is likely, to learn its slopes too.
WIDENING = 2.5
#: A surrogate knows nothing of where runs fail, so without this it would keep sending them there.
BARRED = 1e9
#: Each stage's seeds begin at a multiple of this, so that no two runs of a case share one.
SEEDS_IN_STAGE = 10_000
KNOWN_STAGE, BEST_STAGE, FIRST_ROUND = range(3)


class TooFewMembersError(Exception):
    pass


@dataclass(frozen=True)
class Findings:
    plan: Plan
    points: Array  #: Of all members.
    measured: Array  #: For each member and target.
    surrogates: list[Surrogate]
    draws: Array  #: From the posterior.
    best: Array
    confirmed: Array  #: For each repeat at `best`, and each target.


def seeds_of(plan: Plan, stage: int, count: int) -> Array:
    return (plan.seed * SEEDS_IN_STAGE + stage) * SEEDS_IN_STAGE + np.arange(count)


def usable(target: Target, values: Array, least: int) -> Array:
    good = np.isfinite(values)
    if good.sum() < least:
        raise TooFewMembersError(
            f"only {good.sum()} of {len(values)} runs gave a value of {target.name}, and {least} "
            "are needed; see why in sweep.csv, and check the target's span and the ranges"
        )
    return good


def fit(plan: Plan, points: Array, measured: Array) -> list[Surrogate]:
    least = len(plan.parameters) + 2
    kept = [usable(*pair, least) for pair in zip(plan.targets, measured.T, strict=True)]
    return [Surrogate(points[good], measured[good, k]) for k, good in enumerate(kept)]


def among_failures(members: Array, measured: Array, points: Array) -> Array:
    """Whether most of the three members nearest to each point lack some value."""
    failed = np.isnan(measured).any(axis=1)
    if not failed.any():
        return np.zeros(len(points), dtype=bool)
    return failed[KDTree(members).query(points, 3)[1]].sum(axis=1) >= 2


def log_likelihood(
    plan: Plan,
    surrogates: Sequence[Surrogate],
    barred: Callable[[Array], Array],
    points: Array,
    widening: float = 1,
) -> Array:
    """What a surrogate does not know counts as more uncertainty in its target."""
    total = -BARRED * barred(points)
    for target, surrogate in zip(plan.targets, surrogates, strict=True):
        mean, unknown = surrogate.predict(points)
        variance = target.uncertainty**2 + unknown
        total -= ((mean - target.value) ** 2 / variance + np.log(variance)) / 2
    return total / widening**2


def repeat(plan: Plan, measure: Measure, name: str, stage: int, point: Array) -> Array:
    return measure(name, np.tile(point, (plan.repeats, 1)), seeds_of(plan, stage, plan.repeats))


def with_known_targets(plan: Plan, measure: Measure, known: Array) -> Plan:
    """Simulates the targets at a point, and adds the error of that to their uncertainties."""
    targets = []
    for target, values in zip(
        plan.targets, repeat(plan, measure, "known", KNOWN_STAGE, known).T, strict=True
    ):
        values = values[usable(target, values, 2)]
        uncertainty = np.hypot(target.uncertainty, values.std(ddof=1) / np.sqrt(len(values)))
        targets.append(replace(target, value=float(values.mean()), uncertainty=float(uncertainty)))
    return replace(plan, targets=targets)


def search(plan: Plan, measure: Measure) -> Findings:
    dimensions = len(plan.parameters)
    random = np.random.default_rng(plan.seed)
    fresh = qmc.LatinHypercube(dimensions, optimization="random-cd", seed=random).random(
        plan.members
    )
    points, measured = np.empty((0, dimensions)), np.empty((0, len(plan.targets)))
    for index in range(plan.rounds):
        fresh = fresh.round(4)
        seeds = seeds_of(plan, FIRST_ROUND + index, plan.members)
        points = np.vstack([points, fresh])
        measured = np.vstack([measured, measure(f"round{index + 1}", fresh, seeds)])
        surrogates = fit(plan, points, measured)
        likelihood = partial(
            log_likelihood, plan, surrogates, partial(among_failures, points, measured)
        )
        if index + 1 < plan.rounds:
            fresh = draw(partial(likelihood, widening=WIDENING), dimensions, random)[: plan.members]
    draws = draw(likelihood, dimensions, random)
    best = peak(likelihood, draws).round(4)
    confirmed = repeat(plan, measure, "best", BEST_STAGE, best)
    return Findings(plan, points, measured, surrogates, draws, best, confirmed)
