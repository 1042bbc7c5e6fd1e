"""The example of a uniaxial test, with a third of its grains."""

import pytest
import saltation
from runner import program
from saltation.calibration.checks import check
from saltation.calibration.plan import read_plan
from saltation.program import REPOSITORY

EXAMPLES = REPOSITORY / "configs/examples"
FEW = {
    "particles.sample.diameter": {"uniform": [0.0076, 0.009]},
    "particles.sample.fill.count": 100,
    "output.snapshots": "none",
}


def strength_after(run, load):
    results = run(EXAMPLES / "uniaxial.yaml", FEW | {"stages.press.stop_when.above": load})
    found, series = saltation.open(results.folder), results.series
    assert found.measures["consolidation"].value == pytest.approx(1000 * load, rel=0.15)
    stages = {stage.name: stage for stage in found.stages}
    time = series["time"]
    stripped = (time > stages["strip"].start) & (time <= stages["strip"].end)
    assert series["mould.fx"][stripped].tolist() == [0] * stripped.sum()
    assert series["lid.fz"][stripped].max() < 1
    strength = found.measures["strength"].value / 1000
    assert strength == pytest.approx(series["lid.fz"][time > stages["crush"].start].max())
    return strength


def test_a_sample_that_was_pressed_harder_is_stronger(run):
    weak, strong = (strength_after(run, load) for load in (10, 100))
    assert 1 < weak < 10
    assert 2 * weak < strong < 100


def test_its_calibration_and_its_sweep_are_sound():
    assert check(read_plan(EXAMPLES / "uniaxial-calibration.yaml"), program()).warnings == []
    program().call("sweep", EXAMPLES / "uniaxial-sweep.yaml", "--check")
