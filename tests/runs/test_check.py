"""`check` accepts the cases that users are given, and says what follows from them."""

import math

import pytest
from cases import DENSITY, POISSON, RADIUS, YOUNG, case, floor, group
from saltation.program import REPOSITORY

CONFIGS = REPOSITORY / "configs"
SHIPPED = sorted(path for path in CONFIGS.rglob("*.yaml") if path.name != "reference.yaml")
LATTICE = group(lattice={"origin": [0, 0, 0.1], "spacing": 0.02, "counts": [2, 3, 4]})


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: str(path.relative_to(CONFIGS)))
def test_a_shipped_case_passes_without_warnings(runner, path):
    assert runner.check(path)["warnings"] == []


@pytest.mark.parametrize(
    ("name", "particles"), [("dense", 64**3), ("collapse", 10**6), ("drum", 5000), ("impact", 2)]
)
def test_a_case_written_for_the_interface_passes(runner, shared, name, particles):
    assert runner.check(shared / f"cases/{name}.yaml")["particles"] == particles


def test_check_foretells_the_run(runner):
    setup = case([LATTICE], [floor()], end=1e-3, step="auto")
    found = runner.check(setup)
    rayleigh = math.pi * RADIUS * (2 * DENSITY * (1 + POISSON) / YOUNG) ** 0.5
    rayleigh /= 0.1631 * POISSON + 0.8766
    assert 0.8 * rayleigh / 5 <= found["time_step"] <= rayleigh / 5
    assert (found["particles"], found["cells"], found["walls"]) == (24, 0, [{"name": "floor"}])
    assert found["bytes_per_rank"] > 0
    summary = runner.run(setup).summary
    assert (summary["steps"], summary["time_step"]) == (found["steps"], found["time_step"])


def test_steps_are_counted_past_32_bits(runner):
    assert runner.check(case([LATTICE], end=10_000, step=1e-6))["steps"] == 10**10


def test_the_first_example_starts(run):
    results = run(CONFIGS / "examples/hopper.yaml", {"time.steps": 50})
    assert results.series["contacts"][0] == 0
    assert results.series["inside.count"][-1] == results.series["particles"][0]
