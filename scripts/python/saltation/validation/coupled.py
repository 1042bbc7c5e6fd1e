"""Grains that are smaller than a cell, in a fluid."""

from collections.abc import Callable, Mapping

import numpy as np

from saltation.results import Array, Results
from saltation.validation.study import Study, curve

GRAVITY = 9.81

#: Has a density and a viscosity.
Fluid = Mapping[str, float]


def ergun(fluid: Fluid, diameter: float, solid: float, speed: float) -> float:
    """The pressure gradient at a superficial speed, as the other laws give it too."""
    viscous = 150 * fluid["viscosity"] * solid / diameter
    return (viscous + 1.75 * fluid["density"] * speed) * speed * solid / diameter / (1 - solid) ** 3


def beetstra(fluid: Fluid, diameter: float, solid: float, speed: float) -> float:
    voids = 1 - solid
    reynolds = fluid["density"] * speed * diameter / fluid["viscosity"]
    creeping = 10 * solid / voids**2 + voids**2 * (1 + 1.5 * solid**0.5)
    above = 1 / voids + 3 * solid * voids + 8.4 * reynolds**-0.343
    below = 1 + 10 ** (3 * solid) * reynolds ** (-(1 + 4 * solid) / 2)
    factor = creeping + 0.413 * reynolds / (24 * voids**2) * above / below
    return float(18 * fluid["viscosity"] * speed * solid / (voids * diameter**2) * factor)


def di_felice(fluid: Fluid, diameter: float, solid: float, speed: float) -> float:
    reynolds = fluid["density"] * speed * diameter / fluid["viscosity"]
    coefficient = (0.63 + 4.8 / reynolds**0.5) ** 2
    exponent = 3.7 - 0.65 * np.exp(-((1.5 - np.log10(reynolds)) ** 2) / 2)
    alone = 0.75 * coefficient * fluid["density"] * speed**2 / diameter
    return float(alone * solid * (1 - solid) ** (-exponent - 1))


#: In a packed bed the standard law and Gidaspow's are Ergun's.
LAWS = {"standard": ergun, "beetstra": beetstra, "gidaspow": ergun, "di-felice": di_felice}


def root(rising: Callable[[float], float], value: float) -> float:
    """The speed, from 1 µm/s to 100 m/s, at which a rising function has this value."""
    speeds = np.geomspace(1e-6, 100, 4000)
    return float(np.interp(value, [rising(speed) for speed in speeds], speeds))


def fixed_bed(study: Study) -> None:
    reference = study.reference
    diameter, solid = reference["diameter"], np.pi / 6
    in_air = []
    for run in reference["runs"]:
        fluid, speed = reference["fluids"][run["fluid"]], run["speed"]
        settings = {
            **{f"fluid.{key}": value for key, value in fluid.items()},
            "fluid.speed": 3 * speed,
            "fluid.faces.z_min.inlet.velocity": [0, 0, speed],
            "coupling.drag": None if run["law"] == "standard" else run["law"],
            "grid.cell": run["cell"],
        }
        steps = reference["fluid_steps"] * study.check(settings)["coupling"]["substeps"]
        series = study.run({**settings, "time.steps": steps}).series
        drop = series["low.pressure"][-1] - series["high.pressure"][-1]
        gradient = drop / reference["between_probes"]
        name = f"{run['fluid']} at {speed} m/s, cells of {run['cell'] / diameter:g} d"
        bed = (fluid, diameter, solid, speed)
        study.compare(f"{run['law']}, {name}, Pa/m", gradient, LAWS[run["law"]](*bed))
        if run["law"] == "standard" and run["fluid"] == "air":
            in_air.append((speed, gradient))
    speeds = np.geomspace(0.02, 4, 40)
    laws = (
        curve(name, speeds, [law(reference["fluids"]["air"], diameter, solid, u) for u in speeds])
        for name, law in (("Beetstra", beetstra), ("Ergun", ergun))
    )
    blown, gradients = np.transpose(in_air)
    found = curve("saltation", blown, gradients, points=True)
    study.plot("speed of the air, m/s", "pressure gradient, Pa/m", found, *laws, logarithmic=True)


def pressure_drop(results: Results) -> Array:
    return results.series["z_min.pressure"] - results.series["z_max.pressure"]


def fluidized_bed(study: Study) -> None:
    results = study.run()
    time, drop = results.series["time"], pressure_drop(results)
    weight = study.reference["pressure_drop"]
    late = time >= study.reference["measure_from"]
    study.compare("mean pressure drop, Pa", drop[late].mean(), weight)
    level = curve("weight over area", time[[0, -1]], [weight, weight])
    study.plot("time, s", "pressure drop, Pa", curve("saltation", time[late], drop[late]), level)


def minimum_fluidization(study: Study) -> None:
    reference = study.reference
    fluid, rising = reference["fluid"], reference["speeds"]
    results = study.run()
    drops, heights = [], []
    for speed in rising + rising[-2::-1]:
        settings = {
            "start_from": str(results.folder),
            "particles": [],
            "time.end": reference["stage"],
            "fluid.faces.z_min.inlet.velocity": [0, 0, speed],
        }
        results = study.run(settings)
        drops.append(pressure_drop(results)[results.series["time"] > reference["stage"] / 3].mean())
        heights.append(2 * results.series["bed.z"][-1])
    up, down = np.array(drops[: len(rising)]), np.array(drops[len(rising) - 1 :][::-1])

    volume = results.series["bed.mass"][-1] / reference["grain_density"]
    weight = (reference["grain_density"] - fluid["density"]) * GRAVITY * volume / reference["area"]
    packed = down < 0.85 * weight
    # The soft bed swells as the air takes its weight.
    height = np.array(heights[::-1][: len(rising)])[packed][-1]
    speeds = np.array(rising)
    slope, start = np.polyfit(speeds[packed], down[packed] / speeds[packed], 1)
    solid = volume / (reference["area"] * height)

    def by_ergun(speed: float) -> float:
        return float(height * ergun(fluid, reference["diameter"], solid, speed))

    found, expected = root(lambda u: (start + slope * u) * u, weight), root(by_ergun, weight)
    study.compare(f"speed at a solid fraction of {solid:.3f}, m/s", found, expected)
    all_speeds = np.linspace(0, speeds[-1], 100)
    study.plot(
        "speed of the air, m/s",
        "pressure drop, Pa",
        curve("rising", speeds, up, points=True),
        curve("falling", speeds, down, points=True),
        curve("Ergun, then the weight", all_speeds, [min(by_ergun(u), weight) for u in all_speeds]),
    )


def imbalance(total: Array, exchanged: Array) -> float:
    return float(np.abs(total - total[0]).max() / np.abs(exchanged - exchanged[0]).max())


def coupled_box(study: Study) -> None:
    for name, settings in study.reference["fluids"].items():
        results = study.run(settings)
        series = results.series
        grains = series["grains.mass"][:, None] * results.vectors("grains.v")
        fluid = results.vectors("fluid.p")
        heat = (
            series["grains.mass"] * study.reference["heat_capacity"] * series["grains.temperature"]
        )
        study.compare(f"{name}: momentum", imbalance(grains + fluid, grains), 0)
        study.compare(f"{name}: heat", imbalance(series["heat.total"], heat), 0)
        if not settings:
            parts = {"grains": grains, name: fluid, "both": grains + fluid}
            curves = (curve(label, series["time"], 1e6 * p[:, 0]) for label, p in parts.items())
            study.plot("time, s", "momentum along x, mg m/s", *curves)


def terminal_speed(study: Study) -> None:
    reference = study.reference
    fluid, diameter = reference["fluid"], reference["diameter"]

    def drag(speed: float) -> float:
        reynolds = fluid["density"] * speed * diameter / fluid["viscosity"]
        factor = 1 + 0.15 * reynolds**0.681 + 0.407 / 24 * reynolds / (1 + 8710 / reynolds)
        return float(18 * fluid["viscosity"] * speed / diameter**2 * factor)

    expected = root(drag, (reference["grain_density"] - fluid["density"]) * GRAVITY)
    curves = []
    for name, one_way in (("one way", True), ("both ways", False)):
        series = study.run({"coupling.one_way": one_way}).series
        study.compare(f"{name}, m/s", -series["grain.vz"][-1], expected)
        curves.append(curve(name, series["time"], -series["grain.vz"], points=one_way))
    level = curve("Brown and Lawler", series["time"][[0, -1]], [expected, expected])
    study.plot("time, s", "speed, m/s", *curves, level)


def grain_heating(study: Study) -> None:
    reference = study.reference
    fluid, diameter = reference["fluid"], reference["diameter"]
    reynolds = fluid["density"] * reference["speed"] * diameter / fluid["viscosity"]
    prandtl = fluid["viscosity"] * fluid["heat_capacity"] / fluid["conductivity"]
    nusselt = 2 + (1.4 * reynolds**0.2 + 0.13 * reynolds**0.7) * prandtl ** (1 / 3)
    resistance = 1 / (nusselt * fluid["conductivity"]) + 1 / (10 * reference["conductivity"])
    rate = 6 / (resistance * reference["capacity"] * diameter**2)
    cold, hot = reference["temperatures"]
    for name, one_way in (("one way", True), ("both ways", False)):
        series = study.run({"coupling.one_way": one_way}).series
        time, found = series["time"], series["grain.temperature"]
        exact = hot + (cold - hot) * np.exp(-rate * time)
        study.compare(name, np.abs(found - exact).max() / (hot - cold), 0)
    curves = curve("saltation", time, found, points=True), curve("closed form", time, exact)
    study.plot("time, s", "temperature, K", *curves)
