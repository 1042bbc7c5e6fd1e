"""Friction and heat in pipes and channels."""

import numpy as np

from saltation.validation.study import Study


def colebrook(reynolds: float, roughness: float = 0) -> float:
    """Darcy's friction factor. The roughness is over the diameter."""
    factor = 0.02
    for _ in range(50):
        factor = (-2 * np.log10(roughness / 3.7 + 2.51 / (reynolds * factor**0.5))) ** -2
    return factor


def gnielinski(reynolds: float, prandtl: float, friction: float) -> float:
    share = friction / 8
    sublayer = 1 + 12.7 * share**0.5 * (prandtl ** (2 / 3) - 1)
    return float(share * (reynolds - 1000) * prandtl / sublayer)


def turbulent_pipe(study: Study) -> None:
    reference = study.reference
    diameter, fluid = reference["diameter"], reference["fluid"]
    viscosity = fluid["viscosity"] / fluid["density"]
    for run in reference["runs"]:
        roughness, prandtl, cell = run["roughness"], run["prandtl"], diameter / run["cells"]
        speed = run["reynolds"] * viscosity / diameter
        friction = colebrook(run["reynolds"], roughness)
        gradient = friction * speed**2 / (2 * diameter)
        conductivity = fluid["viscosity"] * fluid["heat_capacity"] / prandtl
        # The source that would keep the fluid 10 K above the wall, where it starts.
        power = 40 * gnielinski(run["reynolds"], prandtl, friction) * conductivity / diameter**2
        end = reference["diameters_run"] * diameter / speed
        settings = {
            "domain.max": [diameter / 2, diameter / 2, cell],
            "grid.cell": cell,
            "time.end": end,
            "output.snapshots.every": end / 5,
            "fluid.acceleration": [0, 0, float(gradient)],
            "fluid.initial.velocity": [0, 0, speed],
            "heat.conductivity": conductivity,
            "heat.sources": [{"power_density": power}],
            "walls.pipe.roughness": roughness * diameter,
        }
        results = study.run(settings)
        centres = (np.arange(run["cells"]) + 0.5) * cell - diameter / 2
        inside = np.hypot(*np.meshgrid(centres, centres)) < diameter / 2
        grids = [results.grid(4), results.grid(-1)]
        along = np.array([grid.fields["velocity"][0, ..., 2][inside] for grid in grids], float)
        warmth = np.array([grid.fields["temperature"][0][inside] for grid in grids], float) - 300
        # The wall takes what the fluid does not gain.
        span = grids[1].time - grids[0].time
        gradient -= np.diff(along, axis=0).mean() / span
        power -= fluid["density"] * fluid["heat_capacity"] * np.diff(warmth, axis=0).mean() / span
        # The gradient and the source act on whole cells.
        section = inside.sum() * cell**2 / (np.pi * diameter)
        bulk = float(along.mean())
        reynolds = bulk * diameter / viscosity
        friction = colebrook(reynolds, roughness)
        nusselt = power * section * diameter / (conductivity * np.average(warmth, weights=along))
        name = f"Re {run['reynolds']:.0e}, {run['cells']} cells, roughness {roughness}"
        study.compare(f"{name}: friction", 8 * gradient * section / bulk**2, friction)
        expected = gnielinski(reynolds, prandtl, friction)
        study.compare(f"the same, Nu at Pr {prandtl}", nusselt, expected, "of_heat")


def turbulent_channel(study: Study) -> None:
    reference = study.reference
    for cells in reference["cells"]:
        cell = reference["width"] / cells
        settings = {"grid.cell": cell, "domain.max": [cell, reference["width"], cell]}
        series = study.run(settings).series
        bulk = series["fluid.px"][-1] / series["fluid.mass"][-1] / reference["friction_velocity"]
        study.compare(f"{cells} cells across", bulk, reference["bulk"])


def hot_slit(study: Study) -> None:
    reference = study.reference
    fields = study.run().grid(-1).fields
    along, lack = fields["velocity"][0, ..., 0], reference["wall"] - fields["temperature"][0]
    first, last = reference["between"]
    mixed = np.average(lack, axis=0, weights=along)
    width = reference["width"]
    rate = np.log(mixed[first] / mixed[last]) / ((last - first) * width / len(along))
    nusselt = rate * along[:, first].mean() * width**2 / reference["diffusivity"]
    study.compare("Nusselt number", nusselt, reference["nusselt"])
