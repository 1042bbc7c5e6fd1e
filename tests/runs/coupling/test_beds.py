"""Beds of unresolved grains beside walls, and the heat that they conduct."""

import numpy as np
import pytest
from cases import DENSITY, DOWN, G, box, group, wall
from immersed import AIR, MM, WATER, immersed, lattice
from pytest import approx
from saltation.validation.coupled import ergun

SOLID = np.pi / 6


def held(tmp_path, size, keep):
    """A cubic lattice of fixed grains of 1 mm, as far as `keep` has it."""
    places = np.reshape(np.meshgrid(*(np.arange(MM / 2, side, MM) for side in size)), (3, -1)).T
    path = tmp_path / "bed.csv"
    np.savetxt(path, places[keep(*places.T)], "%.12g", ",", header="x,y,z", comments="")
    return group("bed", 0.9999 * MM, fixed=True, file=str(path))


def gradient_over_erguns(run, bed, size, walls, openings, middle, **keys):
    """At the flow that the inlet reports, over the area that the grains fill."""
    made = immersed([bed], size, {**AIR, "speed": 1, **openings}, walls, end=0.012, rows=2, **keys)
    made["probes"] = [{"name": f"at{z}", "point": [*middle, z * MM]} for z in (5, 11)]
    series = run(made).series
    area = series["particles"][0] * MM**3 / size[2]
    (flow,) = (
        values[-1] for name, values in series.items() if name.startswith(("z_min.f", "in.f"))
    )
    gradient = (series["at5.pressure"][-1] - series["at11.pressure"][-1]) / (6 * MM)
    return gradient / ergun(AIR, MM, SOLID, flow / area), flow / area


@pytest.mark.parametrize(("left", "right"), [(0.9, 0.7), (0.1, 1.3), (1.4, 1.6), (0, 0)])
def test_a_bed_between_planes_follows_ergun_wherever_they_lie(run, left, right):
    size, low, high = [16 * MM, 2 * MM, 16 * MM], left * MM, (16 - right) * MM
    count = int((high - low) / MM)
    pitch = (high - low) / count
    sites = {"origin": [low + pitch / 2, MM / 2, MM / 2], "spacing": [pitch, MM, MM]}
    bed = group("bed", 0.9999 * MM, fixed=True, lattice={**sites, "counts": [count, 2, 16]})
    walls = [
        wall(name, plane={"point": [x, 0, 0], "normal": [way, 0, 0]})
        for name, x, way in (("left", low, 1), ("right", high, -1))
    ]
    faces = {"z_min": {"inlet": {"velocity": [0, 0, 0.2]}}, "z_max": "outlet"}
    made = immersed([bed], size, {**AIR, "speed": 1, "faces": faces}, walls, end=0.02, periodic="y")
    made["coupling"]["drag"] = "gidaspow"
    series = run(made).series
    assert series["z_min.flow_rate"][-1] == approx(0.2 * (high - low) * size[1], rel=1e-3)
    drop = series["z_min.pressure"][-1] - series["z_max.pressure"][-1]
    assert drop == approx(15 * MM * ergun(AIR, MM, SOLID * MM / pitch, 0.2), rel=0.08)


@pytest.mark.parametrize(("cell", "start"), [(1.5, 6), (2, 6), (2, 7), (3, 7)])
def test_a_shallow_bed_follows_ergun_up_to_its_free_surfaces(run, tmp_path, cell, start):
    size = [6 * MM, 6 * MM, 30 * MM]
    bed = held(tmp_path, size, lambda _x, _y, zs: np.abs(zs / MM - start - 6) < 6)
    faces = {"z_min": {"inlet": {"velocity": [0, 0, 0.5]}}, "z_max": "outlet"}
    air = {**AIR, "speed": 1.5, "faces": faces}
    series = run(immersed([bed], size, air, cell=cell * MM, end=0.03, periodic="xy")).series
    drop = series["z_min.pressure"][-1] - series["z_max.pressure"][-1]
    assert drop == approx(12 * MM * ergun(AIR, MM, SOLID, 0.5), rel=0.08)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("motion", ["still", "turning", "sliding"])
def test_a_bed_in_a_round_vessel_follows_ergun_wherever_it_lies(run, tmp_path, seed, motion):
    random = np.random.default_rng(seed)
    size, radius = [22 * MM, 22 * MM, 16 * MM], float(random.uniform(8, 9.5)) * MM
    x, y = (random.uniform(10, 12, 2) * MM).tolist()
    bed = held(tmp_path, size, lambda xs, ys, _: np.hypot(xs - x, ys - y) < radius)
    tube = {"cylinder": {"from": [x, y, -1], "to": [x, y, 1], "radius": radius}}
    motions = {
        "still": {},
        "turning": {"motion": {"rotate": {"origin": [x, y, 0], "axis": [0, 0, 1], "rate": 40}}},
        "sliding": {"motion": {"translate": {"velocity": [0, 0, -0.3]}}},
    }
    inlet = {"name": "in", "face": "z_min", "region": tube, "inlet": {"velocity": [0, 0, 0.2]}}
    openings = {"faces": {"z_max": "outlet"}, "patches": [inlet]}
    vessel = wall(**tube, **motions[motion], acts_on="fluid")
    ratio, _ = gradient_over_erguns(run, bed, size, [vessel], openings, (x, y))
    assert ratio == approx(1, abs=0.08)


def zehner_schlunder(solid, ratio):
    shape = 1.25 * (solid / (1 - solid)) ** (10 / 9)
    n = 1 - shape / ratio
    logarithm = shape * (ratio - 1) / (n * n * ratio) * np.log(ratio / shape)
    return 1 + solid**0.5 * (2 / n * (logarithm - (shape + 1) / 2 - (shape - 1) / n) - 1)


@pytest.mark.parametrize("cell", [1.5, 3])
@pytest.mark.parametrize(
    ("fluid", "own", "grain"),
    [(WATER, 0.6, 0.15), (AIR, 0.026, 1), (AIR, 0.026, 0.037), (AIR, 0.026, 45)],
)
def test_a_still_bed_conducts_as_zehner_and_schlunder_give(run, fluid, own, grain, cell):
    size = [3 * MM, 3 * MM, 18 * MM]
    expected = own * zehner_schlunder(SOLID, grain / own)
    capacity = 0.1 * expected / size[2] ** 2
    faces = {"z_min": {"temperature": 350}, "z_max": {"temperature": 250}}
    made = immersed(
        [lattice("bed", 0.9999 * MM, MM / 2, MM, [3, 3, 18], fixed=True)],
        size,
        {**fluid, "speed": 0.01},
        cell=cell * MM,
        bead={"conductivity": grain, "heat_capacity": capacity / DENSITY},
        heat={
            "conductivity": own,
            "heat_capacity": capacity / fluid["density"],
            "initial": 300,
            "faces": faces,
        },
        end=0.05,
        periodic="xy",
    )
    made["probes"] = [{"name": f"at{z}", "point": [MM, MM, z * MM]} for z in (5, 13)]
    series = run(made).series
    gradient = (series["at5.temperature"][-1] - series["at13.temperature"][-1]) / (8 * MM)
    assert series["z_min.heat_flow"][-1] / (3 * MM) ** 2 / gradient == approx(expected, rel=0.05)


def test_a_still_bed_warms_steadily_though_its_gas_settles_between_two_meetings(run):
    heat = {"conductivity": 0.026, "heat_capacity": 1005, "initial": 300}
    made = immersed(
        [lattice("bed", 0.9999 * MM, MM / 2, MM, [5, 5, 15], fixed=True)],
        [5 * MM, 5 * MM, 15 * MM],
        {**AIR, "speed": 0.01},
        cell=2.5 * MM,
        bead={"conductivity": 42, "heat_capacity": 20, "young": 10},
        heat={**heat, "faces": {"z_max": {"temperature": 330}}},
        end=4,
        periodic="xy",
        rows=200,
    )
    made["probes"] = [{"name": "inside", "point": [MM, MM, 9 * MM]}]
    warmth = run(made).series["inside.temperature"]
    assert warmth[-1] > 310
    assert (np.diff(warmth) > 0).all()


def test_air_in_a_bed_takes_heat_from_its_walls(run):
    """A plug flow with Yagi and Kunii's dispersion and Yagi and Wakao's wall coefficient."""
    speed, half, length = 2, 4 * MM, 24 * MM
    inlet = {"inlet": {"velocity": [0, 0, speed], "ramp": 0.002}}
    hot = {"temperature": 400}
    made = immersed(
        [lattice("bed", 0.9999 * MM, MM / 2, MM, [8, 2, 24], fixed=True)],
        [2 * half, 2 * MM, length],
        {**AIR, "speed": 3 * speed, "faces": {"z_min": inlet, "z_max": "outlet"}},
        bead={"conductivity": 1, "heat_capacity": 0.5},
        heat={
            "conductivity": 0.026,
            "heat_capacity": 1005,
            "initial": 300,
            "faces": {"x_min": hot, "x_max": hot},
        },
        end=0.04,
        periodic="y",
    )
    carried = 1.2 * 1005 * speed
    rise = -run(made).series["z_max.heat_flow"][-1] / (carried * 2 * half * 2 * MM)
    reynolds, prandtl = 1.2 * speed * MM / 1.8e-5, 0.696
    conductivity = 0.026 * (zehner_schlunder(SOLID, 1 / 0.026) + 0.1 * reynolds * prandtl)
    biot = 0.2 * prandtl ** (1 / 3) * reynolds**0.8 * 0.026 / MM * half / conductivity
    trials = np.pi * (np.arange(20)[:, None] + np.linspace(1e-4, 0.4999, 20000))
    roots = trials[range(20), np.abs(trials * np.tan(trials) - biot).argmin(axis=1)]
    shares = 2 * biot**2 / (roots**2 * (roots**2 + biot**2 + biot))
    left = np.sum(shares * np.exp(-(roots**2) * conductivity * length / (carried * half**2)))
    assert rise == approx(100 * (1 - left), rel=0.25)


def test_a_hot_front_through_a_bed_never_overshoots(run):
    inlet = {"inlet": {"velocity": [0, 0, 0.3]}}
    made = immersed(
        [lattice("bed", 0.9999 * MM, MM / 2, MM, [2, 2, 24], fixed=True)],
        [2 * MM, 2 * MM, 24 * MM],
        {**AIR, "speed": 1, "faces": {"z_min": inlet, "z_max": "outlet"}},
        bead={"conductivity": 1, "heat_capacity": 5},
        heat={
            "conductivity": 0.026,
            "heat_capacity": 1005,
            "initial": 300,
            "faces": {"z_min": {"temperature": 400}},
        },
        end=0.1,
        periodic="xy",
    )
    results = run(made, {"output.snapshots.every": 0.005})
    for index in range(20):
        for found in (
            results.grid(index).fields["temperature"],
            results.snapshot(index)["temperature"],
        ):
            assert 299.5 < found.min() <= found.max() < 400.5


def test_a_pellet_that_conducts_badly_cools_at_the_pace_of_its_inside(run):
    """At a Biot number of 38 the series solution has it lose nine tenths of its heat in 4.08 s."""
    pellet = group(
        "pellet", 3 * MM, fixed=True, temperature=400, list=[{"position": [18 * MM] * 3}]
    )
    made = immersed(
        [pellet],
        [36 * MM] * 3,
        {
            **WATER,
            "initial": {"velocity": [0.1, 0, 0]},
            "faces": {"x_min": {"inlet": {"velocity": [0.1, 0, 0]}}, "x_max": "outlet"},
        },
        cell=12 * MM,
        bead={"density": 950, "conductivity": 0.2, "heat_capacity": 1900},
        heat={"conductivity": 0.6, "heat_capacity": 4180, "initial": 300},
        end=5,
        rows=100,
        periodic="yz",
    )
    series = run(made).series
    assert np.interp(-310, -series["pellet.temperature"], series["time"]) == approx(4.08, rel=0.2)


@pytest.mark.parametrize("height", [60, 100])
def test_a_closed_vessel_bears_its_settling_grains_without_ringing(run, height):
    size, count = [4 * MM, 4 * MM, height * MM], 2 * height
    region = box([0, 0, 0.65 * size[2]], [4 * MM, 4 * MM, 0.95 * size[2]])
    grains = group("bed", MM, fill={"region": region, "count": count})
    made = immersed(
        [grains],
        size,
        {**WATER, "speed": 0.2},
        bead={"young": 1e5},
        end=0.2,
        rows=200,
        periodic="xy",
        gravity=DOWN,
    )
    made["probes"] = [
        {"name": name, "point": [MM, MM, z]} for name, z in (("low", MM), ("high", size[2] - MM))
    ]
    series = run(made).series
    weight = count * SOLID * MM**3 * (DENSITY - 1000) * G / (4 * MM) ** 2
    assert (series["low.pressure"] - series["high.pressure"])[100:] == approx(weight, rel=0.1)
    assert series["fluid.mass"] == approx(series["fluid.mass"][0], rel=1e-6)
