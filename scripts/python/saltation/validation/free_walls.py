"""Walls that gravity, grains and fluid move."""

import numpy as np

from saltation.validation.study import Study, curve


def hinged_wall(study: Study) -> None:
    series = study.run().series
    time, below = series["time"], series["bob.angle"] - np.pi / 2
    before = np.flatnonzero((below[:-1] < 0) & (below[1:] >= 0))
    passes = time[before] + time[1] * below[before] / (below[before] - below[before + 1])
    study.compare("period, s", np.diff(passes).mean(), study.reference["period"])
    study.compare("tenth swing, rad", series["bob.angle"][time > passes[-2]].max(), np.pi)
    for place in study.reference["places"]:
        x = 2 * np.cos(np.interp(place["time"], time, series["bob.angle"]))
        study.compare(f"x at {place['time']} s, m", x, place["x"], "place_tolerance")


def ball_into_bed(study: Study) -> None:
    reference = study.reference
    diameter = reference["diameter"]
    friction = np.tan(study.run(reference["drained"]).series["heap.angle"][-1])
    curves = []
    for drop in reference["drops"]:
        free = {"density": drop["density"], "velocity": [0, 0, -drop["speed"]]}
        series = study.run({"walls.ball.motion.free": free}).series
        settled = np.searchsorted(series["time"], reference["settled"])
        depths = 2 * series["bed.z"][settled] - (
            reference["start"] - diameter / 2 + series["ball.dz"]
        )
        fall = drop["speed"] ** 2 / (2 * 9.81) - series["ball.dz"][-1]
        ratio = drop["density"] / series["middle.density"][settled]
        expected = 0.14 / friction * ratio**0.5 * diameter ** (2 / 3) * fall ** (1 / 3)
        name = f"{drop['density']} kg/m³ from {100 * fall:.0f} cm"
        study.compare(f"depth of {name}, mm", 1e3 * depths[-1], 1e3 * expected)
        curves.append(curve(name, series["time"][settled:], 1e3 * depths[settled:]))
    study.plot("time, s", "depth, mm", *curves)


def settling_wall(study: Study) -> None:
    as_grain = study.folder.parent / "settling-sphere/case.yaml"
    curves = []
    for oil in study.reference["oils"]:
        fluid = {"density": oil["density"], "viscosity": oil["viscosity"]}
        wall = study.run({"fluid": fluid, "time.end": oil["end"]}).series
        settings = {"fluid": {**fluid, "speed": 1.6 * oil["speed"]}, "time.end": oil["end"]}
        name = f"Re {oil['reynolds']}"
        grain = study.program.run(as_grain, study.scratch / name, settings).series
        top = -wall["sphere.vz"].min()
        study.compare(f"top speed at {name}, m/s", top, oil["speed"])
        study.compare(f"the same against the grain's, at {name}", top, -grain["sphere.vz"].min())
        curves.append(curve(f"wall, {name}", wall["time"], wall["sphere.vz"]))
        curves.append(curve(f"grain, {name}", grain["time"][::8], grain["sphere.vz"][::8], True))
    study.plot("time, s", "vertical velocity, m/s", *curves)
