"""Files of format 1 with heat, servos, wall maps and coupling, as a release wrote them."""

import shutil

import h5py
import pytest
from saltation.program import REPOSITORY
from sittings import Job

LONGER = {"time.steps": 450}


def datasets(path):
    names = []
    with h5py.File(path) as file:
        file.visit(names.append)
    return set(names)


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("pressed", ["bed.temperature", "lid.dz", "lid.work"]),
        ("unresolved", ["bed.temperature", "bed.vz", "fluid.pz", "heat.total"]),
        ("resolved", ["bed.temperature", "bed.vz", "fluid.pz", "heat.total"]),
    ],
)
def test_a_stored_run_goes_on_as_a_fresh_one_does(run, tmp_path, name, columns):
    stored = REPOSITORY / "tests/formats/v1" / name
    fresh = run(stored / "case.yaml", LONGER)
    shutil.copytree(stored / "checkpoints", tmp_path / "checkpoints")
    resumed = Job(tmp_path, stored / "case.yaml", LONGER).resume()
    assert resumed.series["step"][0] >= 400
    for column in columns:
        assert resumed.series[column][-1] == pytest.approx(fresh.series[column][-1], rel=1e-4)

    snapshots = list(stored.glob("*.vtkhdf"))
    assert snapshots
    for path in snapshots:
        assert datasets(path) <= datasets(fresh.folder / "snapshots" / path.name)
