"""The volume that grains wear off a wall, and its rate, by both laws at once."""

import numpy as np
import pytest
from cases import DOWN, MASS, RADIUS, G, ball, case, floor, resting_ball
from pytest import approx
from saltation.program import RunError
from wall_maps import Map

ARCHARD, FINNIE, FRICTION = 2e-12, 5e-12, 0.3
BOTH = {"wear": "both", "wear_coefficient": {"archard": ARCHARD, "finnie": FINNIE}}


def test_a_skid_wears_at_archards_rate(run):
    """The slip falls at 7/2 mu g."""
    grain = resting_ball(velocity=[2, 0, 0])
    setup = case([grain], [floor(wear="archard")], end=0.05, step="auto", gravity=DOWN)
    results = run(setup, {"output.snapshots.every": 0.025})
    time = results.series["time"]
    worn = 1e-12 * MASS * G * (2 * time - 7 / 4 * FRICTION * G * time**2)
    assert results.series["floor.worn_volume"] == approx(worn, rel=0.01, abs=0)
    rates = np.diff(worn) / np.diff(time)
    assert results.series["floor.wear_rate"] == approx([0, *rates], rel=0.01, abs=0)
    assert Map(results).total("wear_rate") == approx(rates[5:].mean(), rel=0.01, abs=0)
    assert Map(results).total("wear") == approx(worn[-1], rel=0.01, abs=0)


def test_a_glancing_blow_wears_by_both_laws(run):
    """It slides throughout. The slip falls evenly with the normal impulse, by 7/2 mu of that."""
    along, into = 3, 0.5
    grain = ball([0, 0, RADIUS + 1e-4], velocity=[along, 0, -into])
    results = run(case([grain], [floor(**BOTH)], end=2e-3, step="auto", restitution=1))
    impulse = 2 * into
    slid = ARCHARD * MASS * impulse * (along - 7 / 4 * FRICTION * impulse)
    angle = np.arctan2(into, along)
    cut = FINNIE * MASS * (along**2 + into**2) * (np.sin(2 * angle) - 3 * np.sin(angle) ** 2)
    found = Map(results)
    for law, volume in {"_archard": slid, "_finnie": cut, "": slid + cut}.items():
        assert results.series[f"floor.worn_volume{law}"][-1] == approx(volume, rel=0.02, abs=0)
        assert found.total(f"wear{law}") == approx(volume, rel=0.02, abs=0)


def test_a_coefficient_of_a_law_that_is_not_used_is_refused(runner):
    walls = [floor(**BOTH | {"wear": "archard"})]
    with pytest.raises(RunError, match='wear_coefficient.finnie: .*write "wear: both"'):
        runner.check(case([resting_ball()], walls, end=0.01))


@pytest.mark.parametrize(
    ("coefficient", "warns"),
    [(1e-3, True), ({"finnie": 1e-3}, True), (1e-12, False), ("1e-3 m3/J", False)],
)
def test_a_bare_coefficient_that_is_absurd_in_si_has_a_warning(runner, coefficient, warns):
    walls = [floor(wear="both", wear_coefficient=coefficient)]
    warnings = runner.check(case([resting_ball()], walls, end=0.01))["warnings"]
    assert ('write "0.001 mm3/J"' in "".join(warnings)) == warns
