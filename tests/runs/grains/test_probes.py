"""The probes of repose, bulk density and flow, against shapes whose answers are known."""

import numpy as np
import pytest
from cases import DENSITY, DOWN, MASS, RADIUS, ball, box, case, group
from jobs import SHORT, Job
from runner import MIXED
from same_bits import PROBES, assert_same_bits

D = 2 * RADIUS
WIDE = ((-0.3, -0.3, -0.1), (0.3, 0.3, 0.5))


def grains_at(centres, name="heap"):
    return group(name, list=[{"position": centre} for centre in centres])


def under(height, reach=24, thickness=None):
    """Stacks of up to three grains on a square lattice, with their tops at `height(x, y)`."""
    sites = 1.01 * D * np.arange(-reach, reach + 1)
    rows = sites if thickness is None else sites[reach : reach + thickness]
    stacks = [(x, y, height(x, y)) for x in sites for y in rows]
    return np.array([(x, y, z - 1.01 * D * k) for x, y, z in stacks for k in range(3)])


def first_row(run, groups, probes, **keys):
    keys = {"domain": WIDE, "gravity": DOWN, **keys}
    listed = [{"name": name, **probe} for name, probe in probes.items()]
    built = {**case(groups, end=2e-6, rows=1, **keys), "probes": listed}
    return {name: values[0] for name, values in run(built).series.items()}


def slope(axis=(0, 1, 0), shape="slope", **keys):
    return {"repose": {"shape": shape, "axis": list(axis), **keys}}


def test_a_cubic_lattice_cut_to_a_wedge_has_the_slope_of_its_steps(run):
    sites = [(i, j, k) for i in range(48) for j in range(6) for k in range(24 - i // 2)]
    row = first_row(run, [grains_at(1.01 * D * (np.array(sites) - (24, 0, 0)))], {"a": slope()})
    assert np.degrees(row["a.angle"]) == pytest.approx(np.degrees(np.arctan(1 / 2)), abs=0.5)


@pytest.mark.parametrize("degrees", [0, 17, 38])
def test_a_cone_is_measured_without_its_flat_top_or_the_grains_around_it(run, degrees):
    def height(x, y):
        return np.tan(np.radians(degrees)) * (
            0.18 - np.clip(np.hypot(x - 0.03, y + 0.02), 0.02, 0.18)
        )

    in_flight = [(0.1, 0, 0.3), (0.112, 0, 0.31), (-0.28, 0.28, 0.4)]
    row = first_row(run, [grains_at([*under(height), *in_flight])], {"a": {"repose": {}}})
    assert np.degrees(row["a.angle"]) == pytest.approx(degrees, abs=0.05)


def test_a_ridge_and_its_flanks_are_told_apart_by_region_and_group(run):
    left, right = np.tan(np.radians([20, 35]))
    ridge = under(lambda x, _: 0.2 - max(-left * x, right * x), thickness=4)
    roof = under(lambda x, _: 0.4 - 0.5 * abs(x), thickness=4)
    probes = {
        "left": slope(region=box([-0.3, -0.3, -0.1], [0, 0.3, 0.22])),
        "right": slope(group="heap", region=box([0, -0.3, -0.1], [0.3, 0.3, 0.5])),
        "roof": slope(shape="ridge"),
        "none": slope(region=box([0.26, 0, 0], [0.3, 0.1, 0.1])),
    }
    row = first_row(run, [grains_at(ridge), grains_at(roof, "roof_grains")], probes)
    angles = np.degrees([row[f"{name}.angle"] for name in probes])
    np.testing.assert_allclose(angles, [20, 35, np.degrees(np.arctan(0.5)), np.nan], atol=0.05)


def test_the_bed_of_a_drum_has_the_angle_of_its_chord_to_any_gravity(run):
    bed = [p for p in under(lambda *_: 0, thickness=4) if np.hypot(p[0], p[2]) < 0.2]
    tilt = np.radians(31)
    gravity = 9.81 * np.array([np.sin(tilt), 0, -np.cos(tilt)])
    row = first_row(run, [grains_at(bed)], {"a": slope()}, gravity=gravity)
    assert row["a.angle"] == pytest.approx(tilt, abs=np.radians(0.5))


def test_bulk_density_counts_the_parts_of_grains_that_lie_inside(run):
    side = 12 * 1.1 * D
    lattice = {"origin": [0.001, 0.002, 0.003], "spacing": 1.1 * D, "counts": [12, 12, 12]}
    regions = {
        "all": box([0, 0, 0], [side, side, side]),
        "cells": box([0.0042] * 3, [0.0042 + 5 * 1.1 * D] * 3),
        "rod": {
            "cylinder": {"from": [0.02, 0.06, 0.05], "to": [0.11, 0.07, 0.08], "radius": 0.037}
        },
        "ball": {"sphere": {"center": [0.06, 0.065, 0.07], "radius": 0.052}},
    }
    probes = {name: {"bulk": {"region": region}} for name, region in regions.items()}
    keys = {"domain": ([0, 0, 0], [side] * 3), "periodic": "xyz"}
    row = first_row(run, [group("sites", lattice=lattice)], probes, **keys)
    fraction = np.pi / 6 / 1.1**3
    for name, error in {"all": 1e-7, "cells": 1e-7, "rod": 3e-3, "ball": 3e-3}.items():
        assert row[f"{name}.solid_fraction"] == pytest.approx(fraction, rel=error)
        assert row[f"{name}.density"] == pytest.approx(DENSITY * fraction, rel=error)


def test_bulk_density_takes_a_cap_of_a_grain_and_only_its_group(run):
    probes = {"a": {"bulk": {"group": "cut", "region": box([0, 0, 0], [0.1, 0.1, 0.1])}}}
    depth = 0.6 * RADIUS
    row = first_row(run, [ball([depth - RADIUS, 0.05, 0.05], "cut"), ball([0.05] * 3)], probes)
    cap = np.pi * depth**2 * (3 * RADIUS - depth) / 3
    assert row["a.solid_fraction"] == pytest.approx(cap / 0.1**3, rel=1e-6)


def test_flow_counts_what_passes_either_way_even_after_it_has_left_the_domain(run):
    def train(name, x, y, speed):
        lattice = {"origin": [x, y, 0], "spacing": 2 * D, "counts": [5, 1, 1]}
        return group(name, lattice=lattice, velocity=[speed, 0, 0])

    groups = [train("out", -0.091, 0, 2), train("back", -0.025, 0.05, -1)]
    groups.append(ball([0.05, 0.09, 0], "aside", velocity=[0, 1, 0]))
    gate = {"point": [0, 0, 0], "normal": [3, 0, 0]}
    built = case(groups, end=0.1, step=1e-4, rows=200, domain=([-0.1] * 3, [0.1] * 3))
    built["probes"] = [
        {"name": "net", "flow": gate},
        {"name": "a", "flow": {**gate, "group": "out"}},
    ]
    series = run(built).series

    time = series["time"][:, None] + 1e-9
    out, back = -0.091 + 0.02 * np.arange(5) + 2 * time, 0.015 + 0.02 * np.arange(3) - time
    clear = (np.abs(np.hstack([out, back])) > 1e-6).all(axis=1)
    assert series["removed"][-1] >= 7
    np.testing.assert_equal(series["a.count"][clear], (out > 0).sum(axis=1)[clear])
    np.testing.assert_equal(
        series["net.count"][clear], ((out > 0).sum(1) - (back < 0).sum(1))[clear]
    )
    np.testing.assert_allclose(series["net.mass"], MASS * series["net.count"], atol=1e-7 * MASS)
    discs = np.pi * np.maximum(RADIUS**2 - out**2, 0).sum(axis=1)
    np.testing.assert_allclose(series["a.mass_rate"], DENSITY * discs * 2, atol=1e-5)


PROBED = {**SHORT, **PROBES}


@pytest.fixture(scope="module")
def probed(run):
    results = run(MIXED, PROBED, backend="cpu")
    assert 0 < results.series["face.count"][-1] <= results.series["removed"][-1]
    for name, values in results.series.items():
        # Nothing has a size before the first grain has passed.
        assert np.isfinite(values[-1] if name.endswith((".d50", ".d80")) else values).all()
    return results


def test_probes_leave_the_state_alone(run, probed):
    assert run(MIXED, SHORT).summary["state_hash"] == probed.summary["state_hash"]


def test_probes_read_the_same_on_other_ranks_and_across_a_restart(probed, tmp_path):
    job = Job(tmp_path, settings=PROBED)
    job.sit(settings={"time.steps": 135, "execution.skin": "0.1 mm"}, ranks=3)
    job.resume(ranks=2)
    assert (tmp_path / "series.csv").read_text() == (probed.folder / "series.csv").read_text()


def test_a_flow_probe_that_is_new_on_resuming_counts_from_there(probed, tmp_path):
    job = Job(tmp_path, settings=PROBED)
    job.sit(settings={"time.steps": 135, "probes.face": None})
    series, whole = job.resume().series, probed.series
    np.testing.assert_equal(series["exit.mass"], whole["exit.mass"])
    before = whole["face.count"][whole["step"] == 135][0]
    assert 0 < before < whole["face.count"][-1]
    assert series["face.count"][-1] == whole["face.count"][-1] - before


@pytest.mark.gpu
@pytest.mark.usefixtures("gpu")
def test_probes_read_the_same_on_the_gpu(run, probed):
    assert_same_bits(run(MIXED, PROBED, backend="cuda"), probed)
