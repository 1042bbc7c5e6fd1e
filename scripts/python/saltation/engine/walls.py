"""The loads on a simulation's walls, and their motion."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from saltation.arrays import Array
from saltation.engine.link import Link, Named
from saltation.engine.sealed import Sealed
from saltation.errors import InputError

STILL = (0.0, 0.0, 0.0)


class Mean:
    """The rate of a running total, since that was last asked for at an earlier time."""

    def __init__(self, time: float, total: Array) -> None:
        self._before = self._last = (time, total)

    def until(self, time: float, total: Array) -> Array | None:
        if time < self._last[0]:  # The run has started again.
            self._before = self._last = (0.0, 0 * total)
        if time > self._last[0]:
            self._before, self._last = self._last, (time, total)
        (start, first), (end, last) = self._before, self._last
        return (last - first) / (end - start) if end > start else None


class Wall(Sealed):
    """All is in SI units and in the axes of the domain. Loads are those on the wall."""

    def __init__(self, link: Link, walls: "Walls", name: str) -> None:
        self.name = name
        self._link, self._walls = link, walls
        self._seal("call set_motion(velocity, spin) to move a wall")

    @property
    def force(self) -> Array:
        """At this step."""
        return self._vector("f")

    @property
    def torque(self) -> Array:
        """At this step, about `torque_about`, else the pivot if it turns or is steered."""
        return self._vector("t")

    @property
    def impulse(self) -> Array:
        return self._vector("impulse_")

    @property
    def angular_impulse(self) -> Array:
        return self._vector("angular_impulse_")

    @property
    def work(self) -> float:
        self._walls.index(self.name)
        return self._link.readings()[f"{self.name}.work"]

    @property
    def mean_force(self) -> Array:
        """Over all steps since it was last read, or since the simulation was made."""
        return self._mean("impulse_", self.force)

    @property
    def mean_torque(self) -> Array:
        """Over all steps since it was last read, or since the simulation was made."""
        return self._mean("angular_impulse_", self.torque)

    @property
    def pivot(self) -> Array:
        """What `spin` is about: where the origin of its `rotate`, else of the world, has gone."""
        return self._state("pivot")

    @property
    def displacement(self) -> Array:
        return self._state("shift")

    @property
    def rotation(self) -> Array:
        """The matrix that turns a direction of the wall as it was written into that of now."""
        return self._state("axes").T

    @property
    def velocity(self) -> Array:
        """Of the pivot."""
        return self._state("velocity")

    @property
    def spin(self) -> Array:
        return self._state("spin")

    def set_motion(
        self, velocity: Sequence[float] | Array = STILL, spin: Sequence[float] | Array = STILL
    ) -> None:
        """From now on the wall, and those that follow it, move so in place of their `motion`."""
        index = self._walls.index(self.name)
        vectors = self._checked("velocity", velocity), self._checked("spin", spin)
        self._link.changing().steer_wall(index, *vectors)

    def __repr__(self) -> str:
        return f"<Wall {self.name}>"

    def _checked(self, key: str, vector: Any) -> list[float]:
        try:
            numbers = np.asarray(vector, dtype=np.float64)
            if numbers.shape == (3,) and np.isfinite(numbers).all():
                return list(numbers.tolist())
        except (TypeError, ValueError):
            pass
        raise InputError(f"walls.{self.name}: {key} takes three finite numbers, not {vector!r}")

    def _state(self, key: str) -> Array:
        return np.array(self._link.handle.wall_state(self._walls.index(self.name))[key])

    def _vector(self, stem: str) -> Array:
        self._walls.index(self.name)
        return vector_in(self._link.readings(), f"{self.name}.{stem}")

    def _mean(self, stem: str, present: Array) -> Array:
        mean = self._walls.mean_of(f"{self.name}.{stem}").until(self._link.time, self._vector(stem))
        return present if mean is None else mean


def vector_in(readings: dict[str, float], stem: str) -> Array:
    return np.array([readings.get(stem + axis, 0.0) for axis in "xyz"])


class Walls(Named[Wall]):
    def __init__(self, link: Link) -> None:
        super().__init__("walls", lambda: link.outline.walls, lambda name: Wall(link, self, name))
        self._start = (link.time, link.readings() if link.status.step > 0 else {})
        self._means: dict[str, Mean] = {}

    def mean_of(self, stem: str) -> Mean:
        time, readings = self._start
        if stem not in self._means:
            self._means[stem] = Mean(time, vector_in(readings, stem))
        return self._means[stem]
