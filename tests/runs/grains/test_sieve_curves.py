"""The sizes of what passes a plane or enters a sink."""

import csv

import numpy as np
import pytest
from cases import DENSITY, box, case, group, masses
from pytest import approx
from runner import program
from saltation.program import RunError

PLANE = {"point": [0, 0, 0], "normal": [0, 0, -1]}
BIN = {"name": "bin", "region": box([-1, -1, -1], [1, 1, -0.02])}
NAMES = ("lip", "slot", "bin")


def falling(groups, end=0.02):
    built = case(groups, end=end, step="auto", domain=([-0.2, -0.2, -0.1], [0.2, 0.2, 0.1]))
    built["materials"]["bead"]["young"] = 1e7
    built["probes"] = [
        {"name": "lip", "flow": PLANE},
        {"name": "slot", "flow": PLANE | {"radius": 1}},
        {"name": "back", "flow": PLANE | {"normal": [0, 0, 1]}},
    ]
    return built | {"sinks": [BIN]}


def row_of(name, diameter, count, y, speed=2):
    lattice = {"origin": [-0.19, y, 0.01], "spacing": 0.012, "counts": [count, 1, 1]}
    return group(name, diameter, lattice=lattice, velocity=[0, 0, -speed])


def curve(results, name):
    with (results.folder / f"probes/{name}.csv").open() as file:
        rows = list(csv.DictReader(file))
    return {key: np.array([float(row[key]) for row in rows]) for key in rows[0]}


def test_a_mix_of_single_sizes_gives_those_sizes(run):
    """By mass they are 24%, 39% and 37%. The coarsest grains stay behind."""
    groups = [row_of("a", 0.003, 24, 0), row_of("b", 0.0046, 11, 0.02), row_of("c", 0.01, 1, 0.04)]
    results = run(falling([*groups, row_of("still", 0.011, 5, 0.06, speed=0)]))
    weights = DENSITY * np.pi / 6 * np.array([24 * 0.003**3, 11 * 0.0046**3, 0.01**3])
    for name in (*NAMES, "back"):
        assert np.isnan(results.series[f"{name}.d50"][0])
        assert results.series[f"{name}.d50"][-1] == approx(0.0046, rel=1e-6)
        assert results.series[f"{name}.d80"][-1] == approx(0.01, rel=1e-6)
    for name in NAMES:
        found = curve(results, name)
        held = found["count"] > 0
        assert found["count"][held].tolist() == [24, 11, 1]
        assert found["until"][held] == approx(1e-3 * 2 ** (np.array([7, 9, 14]) / 4), rel=1e-5)
        assert found["mass"][held] == approx(weights, rel=1e-6)
        assert found["passing"][held] == approx(weights.cumsum() / weights.sum(), rel=1e-6)


def test_a_range_of_sizes_gives_the_quantiles_of_its_grains(run):
    sheet = {"origin": [-0.15, -0.15, 0.01], "spacing": 0.01, "counts": [30, 30, 1]}
    grains = group(diameter={"uniform": [0.004, 0.009]}, lattice=sheet, velocity=[0, 0, -2])
    results = run(falling([grains]))
    start = results.snapshot(0)
    order = np.argsort(start["radius"])
    weights = masses(start)[order]
    passing = (weights.cumsum() - weights / 2) / weights.sum()
    expected = np.interp([0.5, 0.8], passing, 2 * start["radius"][order])
    for name in NAMES:
        found = [results.series[f"{name}.{size}"][-1] for size in ("d50", "d80")]
        assert found == approx(expected, rel=0.01)


def test_coarse_grains_are_sieved_as_the_real_ones(run):
    fill = {"region": box([-0.1, -0.1, 0.002], [0.1, 0.1, 0.015]), "count": 270}
    results = run(falling([group("fine", 0.003, fill=fill, velocity=[0, 0, -2], coarse_grain=3)]))
    assert results.series["bin.d50"][-1] == approx(0.003, rel=1e-6)
    assert curve(results, "lip")["until"] == approx([1e-3 * 2 ** (7 / 4)], rel=1e-5)


def test_a_file_of_the_user_is_not_written_over(runner):
    path, folder = runner.prepare(falling([row_of("a", 0.01, 1, 0)]))
    (folder / "probes").mkdir(parents=True)
    (folder / "probes/bin.csv").write_text("mine")
    with pytest.raises(RunError):
        program().run(path, folder)
    assert (folder / "probes/bin.csv").read_text() == "mine"
