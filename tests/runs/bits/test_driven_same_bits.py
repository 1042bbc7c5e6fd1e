"""How a case with free walls and servos is run never changes its result."""

import functools

import numpy as np
import pytest
from jobs import Job
from same_bits import DRIVEN, assert_same_bits


def settings_of(name, **changes):
    return DRIVEN[name][1] | {"output.series": {"every_steps": 10}} | changes


@pytest.fixture(scope="module")
def expected(run):
    return functools.cache(lambda name: run(DRIVEN[name][0], settings_of(name), backend="cpu"))


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("spheres", "chip.wy"),
        ("spheres", "paddle.wy"),
        ("spheres", "lid.vz"),
        ("shapes", "paddle.vz"),
        ("fluid", "paddle.wy"),
        ("fluid", "slug.wy"),
        ("coupled", "vane.wy"),
        ("coupled", "tube.vz"),
    ],
)
def test_the_loads_move_the_walls(expected, name, column):
    assert len(np.unique(expected(name).series[column])) > 5


@pytest.mark.parametrize("name", DRIVEN)
def test_ranks_skins_and_output(run, expected, name):
    changes = {"output.series": {"every_steps": 7}, "output.snapshots": {"every_steps": 47}}
    if name != "fluid":
        changes["execution.skin"] = "0.02 mm"
    for ranks in (1, 3):
        results = run(DRIVEN[name][0], settings_of(name, **changes), ranks=ranks)
        assert results.summary["state_hash"] == expected(name).summary["state_hash"]


@pytest.mark.parametrize("name", DRIVEN)
def test_ranks_may_change_at_each_restart(expected, tmp_path, name):
    job = Job(
        tmp_path,
        DRIVEN[name][0],
        settings_of(name, **{"output.checkpoints": {"every_steps": 1000}}),
    )
    for steps, ranks in ((30, 2), (50, 1), (110, 2), (expected(name).summary["steps"], 1)):
        results = job.resume(settings={"time.steps": steps}, ranks=ranks)
    assert_same_bits(results, expected(name))


@pytest.mark.gpu
@pytest.mark.usefixtures("gpu")
@pytest.mark.parametrize(
    ("name", "schedule", "ranks"),
    [("spheres", "cooperative", 1)]
    + [(name, schedule, 1) for name in DRIVEN for schedule in ("graph", "streams")]
    + [(name, "auto", 2) for name in DRIVEN],
)
def test_the_gpu_gives_the_cpus_bits(run, expected, name, schedule, ranks):
    changes = {
        "execution.schedule": schedule,
        "execution.transport": "mpi" if ranks > 1 else "auto",
    }
    results = run(DRIVEN[name][0], settings_of(name, **changes), backend="cuda", ranks=ranks)
    assert_same_bits(results, expected(name))
