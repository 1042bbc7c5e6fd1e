"""One sphere that falls, slides or rolls."""

import numpy as np

from saltation.results import Array, Results
from saltation.validation.study import Study


def slide_to_roll(study: Study) -> None:
    speed = study.run().series["sphere.vx"]
    study.compare("last speed over first", speed[-1] / speed[0], 5 / 7)


def free_fall(study: Study) -> None:
    series = study.run().series
    gained = series["sphere.vz"][0] - series["sphere.vz"][-1]
    study.compare("speed gained, m/s", gained, study.reference["gravity"] * series["time"][-1])


def mesh_and_shape(study: Study) -> tuple[Results, Results]:
    """The case as it stands, and with the reference's shape in place of its mesh."""
    shape = {f"walls.0.{key}": value for key, value in study.reference["shape"].items()}
    return study.run(), study.run(shape)


def flat_mesh(study: Study) -> None:
    def figures(results: Results) -> Array:
        path, velocity, spin = (results.vectors(f"sphere.{name}") for name in ("", "v", "w"))
        return np.asarray(np.linalg.norm([path[-1] - path[0], velocity[-1], spin[-1]], axis=1))

    names = ("distance, m", "last speed, m/s", "last spin, rad/s")
    for name, on_mesh, on_shape in zip(names, *map(figures, mesh_and_shape(study)), strict=True):
        study.compare(name, on_mesh, on_shape)


def cylinder_mesh(study: Study) -> None:
    def figures(results: Results) -> tuple[float, float, float]:
        time, x = results.series["time"], results.series["sphere.x"]
        before = np.flatnonzero(x[:-1] * x[1:] < 0)
        crossings = time[before] + time[1] * x[before] / (x[before] - x[before + 1])
        return 2 * (crossings[1] - crossings[0]), results.series["sphere.vx"].max(), x.max()

    names = ("period, s", "top speed, m/s", "swing to the far side, m")
    for name, on_mesh, on_shape in zip(names, *map(figures, mesh_and_shape(study)), strict=True):
        study.compare(name, on_mesh, on_shape)
