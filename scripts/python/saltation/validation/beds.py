"""Beds of unresolved grains that conduct, expand or are carried along."""

import numpy as np

from saltation.validation.coupled import GRAVITY
from saltation.validation.study import Study, curve

ZERO_CELSIUS = 273.15


def heated_bed(study: Study) -> None:
    reference = study.reference
    dry = dict.fromkeys(("grid", "fluid", "heat", "coupling", "probes"))
    poured = study.run({**dry, **reference["pouring"], "output.snapshots": {"every": 10}})
    places = poured.snapshot(-1)["position"]
    bed = study.scratch / "bed.csv"
    np.savetxt(
        bed, places[places[:, 2] < reference["height"]], "%.12g", ",", header="x,y,z", comments=""
    )
    held = {"name": "bed", "material": "steel", "diameter": "6.4 mm", "fixed": True}
    series = study.run({"particles": [{**held, "file": str(bed)}]}).series
    time, curves = reference["time_scale"] * series["time"], []
    for depth, readings in reference["readings"].items():
        times, measured = np.transpose(readings)
        found = series[f"depth{depth}.temperature"] - ZERO_CELSIUS
        study.compare(
            f"at {depth} mm, K", np.abs(np.interp(times, time, found) - measured).max(), 0
        )
        curves += [
            curve(f"{depth} mm", time, found),
            curve("measured", times, measured, points=True),
        ]
    study.plot("time, s", "temperature, °C", *curves)


def liquid_bed(study: Study) -> None:
    reference = study.reference
    speeds, voidages = reference["speeds"], []
    for speed in speeds:
        series = study.run({"fluid.faces.z_min.inlet.velocity": [0, 0, speed]}).series
        late = series["time"] > series["time"][-1] - 1
        voidages.append(1 - reference["solid_height"] / (2 * series["bed.z"][late].mean()))
    exponent = np.polyfit(np.log(voidages), np.log(speeds), 1)[0]
    study.compare("exponent", exponent, reference["exponent"])
    law = reference["terminal_speed"] * np.array(voidages) ** reference["exponent"]
    curves = curve("saltation", voidages, speeds, True), curve("Richardson and Zaki", voidages, law)
    study.plot("voidage", "speed of the water, m/s", *curves, logarithmic=True)


def bed_load(study: Study) -> None:
    reference = study.reference
    diameter, density = reference["diameter"], reference["grain_density"]
    weight = (density / 1000 - 1) * GRAVITY * diameter
    for shields in reference["shields"]:
        friction = (shields * weight) ** 0.5
        settings = {
            "fluid.acceleration": [friction**2 / reference["depth"], 0, 0],
            "fluid.initial.velocity": [8 * friction, 0, 0],
            "fluid.speed": 20 * friction,
        }
        series = study.run(settings).series
        late = series["time"] > series["time"][-1] - 2
        flux = (series["sand.vx"] * series["sand.mass"])[late].mean() / (
            density * reference["area"]
        )
        ratio = flux / (weight**0.5 * diameter) / (3.97 * (shields - 0.0495) ** 1.5)
        study.compare(
            f"θ {shields}: {ratio:.2f} times theirs", np.log(max(ratio, 1e-9)) / np.log(3), 0
        )
