"""How a case is run never changes what its zones, sprays, sieves and wear show."""

import numpy as np
import pytest
from cases import box
from jobs import Job
from runner import MIXED
from same_bits import SHAPED, assert_same_bits
from wall_maps import Map

LOW = box([0.005, 0.002, 0], [0.03, 0.015, 0.012])
GUN = {"from": [0.02, 0.01, 0.028], "direction": [0.5, 0.1, -1], "angle": 1.5, "mass_rate": 0.001}
SENSORS = {
    "probes": [
        {"name": "zone", "residence": {"region": LOW}},
        {"name": "swept", "residence": {"region": LOW, "follows": "paddle", "every": "0.1 ms"}},
        {"name": "load", "particles": {"region": LOW, "follows": "paddle"}},
        {"name": "bed", "bulk": {"region": LOW, "follows": "paddle"}},
        {"name": "gun", "spray": GUN},
        {"name": "lance", "spray": GUN | {"follows": "paddle", "group": "small"}},
        {"name": "level", "flow": {"point": [0, 0, 0.008], "normal": [0, 0, -1]}},
        {"name": "port", "flow": {"point": [0.02, 0.01, 0.008], "normal": [0, 0, -1], "radius": 1}},
    ],
    "walls.floor.wear": "both",
}
COMMON = {
    "time.steps": 300,
    "sinks": [{"name": "bin", "region": box([0.03, 0, 0], [0.04, 0.008, 0.006])}],
    "output.series": {"every_steps": 25},
    "output.snapshots": {"every_steps": 100},
}
CASES = {"spheres": MIXED, "shapes": SHAPED}
ARRAYS = ("residence_zone", "residence_swept", "coat_gun", "coat_lance")


@pytest.fixture(scope="module", params=CASES)
def known(request, run):
    path = CASES[request.param]
    return path, run(path, COMMON | SENSORS, backend="cpu")


def assert_same_readings(results, expected):
    assert_same_bits(results, expected)
    for name in ARRAYS:
        np.testing.assert_equal(results.snapshot(-1)[name], expected.snapshot(-1)[name])
    for name in ("wear_archard", "wear_finnie", "wear_rate"):
        np.testing.assert_equal(Map(results).arrays[name], Map(expected).arrays[name])
    for name in ("level", "port", "bin"):
        table = f"probes/{name}.csv"
        assert (results.folder / table).read_text() == (expected.folder / table).read_text()


def test_the_sensors_all_show_something_and_leave_the_state_alone(run, known):
    path, expected = known
    for column in ("zone.cov", "swept.cov", "gun.cov", "lance.cov", "gun.missed", "port.d50"):
        assert expected.series[column][-1] > 0, column
    for column in ("bin.d80", "floor.worn_volume_archard", "floor.worn_volume_finnie"):
        assert expected.series[column][-1] > 0, column
    assert run(path, COMMON).summary["state_hash"] == expected.summary["state_hash"]


def test_ranks_skins_and_threads(run, known):
    path, expected = known
    results = run(path, COMMON | SENSORS | {"execution.skin": "0.1 mm"}, ranks=3, threads=2)
    assert_same_readings(results, expected)


def test_rows_between_the_samples_change_nothing(run, known):
    path, expected = known
    results = run(path, COMMON | SENSORS | {"output.series": {"every_steps": 300}})
    for name in ARRAYS:
        np.testing.assert_equal(results.snapshot(-1)[name], expected.snapshot(-1)[name])


def test_ranks_may_change_at_each_restart(known, tmp_path):
    path, expected = known
    job = Job(tmp_path, path, COMMON | SENSORS | {"output.checkpoints": {"every_steps": 50}})
    job.sit(settings={"output.checkpoints": {"every_steps": 50, "keep": 9}}, ranks=2)
    for checkpoint in job.checkpoints()[-3:]:
        checkpoint.unlink()
    (tmp_path / "summary.json").unlink()
    assert_same_readings(job.resume(), expected)


@pytest.mark.gpu
@pytest.mark.usefixtures("gpu")
@pytest.mark.parametrize("schedule", ["auto", "streams"])
def test_the_gpu_gives_the_bits_of_the_cpu(run, known, schedule):
    path, expected = known
    results = run(path, COMMON | SENSORS | {"execution.schedule": schedule}, backend="cuda")
    assert_same_readings(results, expected)
