"""Spheres that cover many cells, in a fluid."""

import csv

import numpy as np

from saltation.validation.outcome import Curve
from saltation.validation.study import Study, curve


def measured_speeds(study: Study) -> list[Curve]:
    path = study.reference_data / "tencate2002_velocity.csv"
    if not path.exists():
        return []
    lines = (line for line in path.read_text().splitlines() if not line.startswith("#"))
    rows = [(row["t_s"], row["velocity_m_s"]) for row in csv.DictReader(lines)]
    times, speeds = np.array(rows, dtype=float).T
    return [curve("measured", times, speeds, points=True)]


def settling_sphere(study: Study) -> None:
    curves = []
    for oil in study.reference["oils"]:
        fluid = {"density": oil["density"], "viscosity": oil["viscosity"]}
        settings = {"fluid": {**fluid, "speed": 1.6 * oil["speed"]}, "time.end": oil["end"]}
        series = study.run(settings).series
        name = f"Re {oil['reynolds']}"
        study.compare(f"top speed at {name}, m/s", -series["sphere.vz"].min(), oil["speed"])
        curves.append(curve(name, series["time"], series["sphere.vz"]))
    study.plot("time, s", "vertical velocity, m/s", *curves, *measured_speeds(study))


def resolved_array(study: Study) -> None:
    reference = study.reference
    volume = reference["side"] ** 3
    mass = reference["density"] * volume
    for run in reference["runs"]:
        radius = (3 * run["fraction"] * volume / (4 * np.pi)) ** (1 / 3)
        settings = {"particles.grain.diameter": float(2 * radius), "time.end": run["end"]}
        superficial = study.run(settings).series["fluid.px"][-1] / mass
        stokes = 6 * np.pi * reference["viscosity"] * radius * superficial
        drag = mass * reference["acceleration"] / stokes
        study.compare(f"drag at a solid fraction of {run['fraction']}", drag, run["drag"])


def resolved_heat(study: Study) -> None:
    reference = study.reference
    diameter, fluid = reference["diameter"], reference["fluid"]
    for run in reference["runs"]:
        reynolds, prandtl = run["reynolds"], run["prandtl"]
        viscosity = fluid["density"] * reference["speed"] * diameter / reynolds
        conductivity = viscosity * fluid["heat_capacity"] / prandtl
        settings = {
            "grid.cell": diameter / run["cells"],
            "fluid.viscosity": viscosity,
            "heat.conductivity": conductivity,
        }
        series = study.run(settings).series
        excess, time = series["sphere.temperature"] - reference["stream"], series["time"]
        rate = np.log(excess[-3] / excess[-1]) / (time[-1] - time[-3])
        nusselt = rate * reference["capacity"] * diameter**2 / (6 * conductivity)
        name = f"Re {reynolds}, Pr {prandtl}, {run['cells']} cells across"
        study.compare(name, nusselt, 2 + 0.6 * reynolds**0.5 * prandtl ** (1 / 3))
