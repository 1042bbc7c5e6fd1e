"""The examples with shaped grains, with few grains and for a short time."""

import numpy as np
import pytest
from saltation.program import REPOSITORY

EXAMPLES = REPOSITORY / "configs/examples"


def test_the_coating_pan_holds_its_tablets_and_lifts_them(run):
    few = {"particles.tablets.diameter": "30 mm", "particles.tablets.fill.mass": "0.4 kg"}
    results = run(EXAMPLES / "coating-pan.yaml", {**few, "time.end": 0.9})
    assert results.series["removed"][-1] == 0
    x, _, z = results.snapshot(-1)["position"].mean(axis=0)
    assert np.degrees(np.arctan2(-x, -z)) > 15
    assert results.series["gun.mass"][-1] > 0


def test_rocks_of_both_kinds_are_carried_off_at_the_speed_of_the_lower_belt(run):
    few = {"particles.ore.diameter": "50 mm", "particles.ore.stream.mass_rate": "6 t/h"}
    results = run(EXAMPLES / "crushed-rock.yaml", {**few, "time.end": 2.3})
    series = results.series
    assert set(results.snapshot(-1)["shape"]) == {0, 1}
    assert series["delivered.mass"][-1] == pytest.approx(series["removed_mass"][-1])
    assert series["delivered.count"][-1] > 0
    assert series["load.vy"][-1] == pytest.approx(2.5, rel=0.1)
