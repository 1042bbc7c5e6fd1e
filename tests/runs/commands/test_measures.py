"""A wall's power, and the named results of a case."""

import json

import numpy as np
import pytest
import saltation
from cases import DOWN, MASS, G, ball, case, floor, resting_ball
from jobs import Job
from pytest import approx
from runner import BACKEND, program
from saltation.program import set_options
from scipy.signal import lfilter
from sweeps import Sweep

SPEED = 0.05


def lift(**keys):
    """A floor carries a ball up at a steady speed."""
    rising = floor(motion={"translate": {"velocity": [0, 0, SPEED]}})
    grain = resting_ball(velocity=[0, 0, SPEED])
    return case([grain], [rising], end=0.004, step=1e-5, rows=20, gravity=DOWN) | keys


def throw(**measures):
    """At 1 m/s the ball is highest after 0.1 s."""
    grain = ball([0, 0, 0], velocity=[0, 0, 1])
    return case([grain], end=0.2, step=1e-4, rows=200, gravity=DOWN) | {"measure": measures}


def printout(path, folder, *options):
    return program().call("run", path, "--output", folder, "--backend", BACKEND, *options)


def test_the_power_of_a_lift_is_its_load_times_its_speed(run):
    series = run(lift()).series
    assert series["floor.power"][0] == 0
    assert series["floor.power"][1:] == approx(MASS * G * SPEED, rel=1e-3)


@pytest.mark.parametrize("stop", [10, 20, 330])
def test_a_resumed_run_has_the_power_since_its_last_row(runner, stop):
    path, folder = runner.prepare(lift(gravity=[0, 0, -30]))
    job = Job(folder, path, {})
    job.sit(settings={"time.steps": stop})
    series = job.resume(ranks=2).series
    work, time = (np.diff(series[name]) for name in ("floor.work", "time"))
    assert np.ptp(work / time) > 0.1 * MASS * G * SPEED
    assert series["floor.power"][1:].tolist() == (work / time).tolist()


def staged(**keys):
    """A throw, whose gravity doubles when the ball turns round after 0.1 s, and then vanishes."""
    built = throw(**keys)
    del built["time"]["end"]
    built["gravity"] = [0, 0, -10]
    return built | {
        "stages": [
            {"name": "rise", "duration": 1, "stop_when": {"column": "ball.vz", "below": 1e-3}},
            {"name": "fall", "duration": 0.05, "set": {"gravity": [0, 0, -20]}},
            {"name": "coast", "duration": 0.02, "set": {"gravity": [0, 0, 0]}},
        ]
    }


def test_a_measure_of_a_stage_has_its_rows_wherever_that_began(runner):
    of_fall = {it: {"column": "ball.vz", "take": it, "stage": "fall"} for it in ("slope", "min")}
    path, folder = runner.prepare(staged(**of_fall))
    job = Job(folder, path, {})
    job.sit(ranks=2)
    job.resume(settings={"measure.first": {"column": "time", "take": "min", "stage": "fall"}})
    run = saltation.open(folder)
    assert [it.name for it in run.stages] == ["rise", "fall", "coast"]
    times = np.array([(it.start, it.end) for it in run.stages])
    assert times == approx(np.array([(0, 0.1), (0.1, 0.15), (0.15, 0.17)]))
    assert [it.value for it in run.measures.values()] == approx([-20, -1, 0.101], rel=2e-3)
    assert 'did you mean "fall"' in job.sit(code=2, settings={"measure.min.stage": "fal"})


def test_a_sweep_measures_a_stage_with_a_probe_that_only_it_has(runner, tmp_path):
    built = staged()
    built["stages"][1]["set"]["probes.late"] = {"particles": {}}
    built["stages"][2]["set"]["probes.late"] = None
    measure = {"felt": {"column": "late.vz", "take": "slope", "stage": "fall"}}
    vary = {"stages.fall.set.gravity": [[0, 0, -3], [0, 0, -4]]}
    sweep = Sweep(tmp_path, runner.prepare(built)[0], vary=vary, measure=measure)
    for options in ([], ["--resume"]):
        sweep.sit(*options)
        assert [float(it) for it in sweep.column("felt")] == approx([-3, -4], rel=1e-4)


def test_the_reader_knows_a_wall_that_a_later_stage_adds(run):
    built = staged()
    lid = {"material": "bead", "plane": {"point": [0, 0, 0.2], "normal": [0, 0, -1]}}
    built["stages"][1]["set"]["walls.lid"] = lid
    assert saltation.open(run(built).folder).wall_names == ["lid"]


def test_stages_that_change_nothing_leave_the_power_as_it_is(run):
    whole = lift(gravity=[0, 0, -30])
    parts = whole | {
        "time": {"step": 1e-5},
        "stages": [{"name": it, "duration": 2e-3} for it in "ab"],
    }
    assert run(parts).series["floor.power"].tolist() == run(whole).series["floor.power"].tolist()


def test_a_run_can_end_on_a_power(run):
    condition = {"column": "floor.power", "above": f"{MASS * G * SPEED / 2} W"}
    assert run(lift(), {"time.stop_when": condition}, ranks=2).summary["steps"] == 20


def test_measures_are_in_si_in_the_summary_and_end_the_printout_in_their_units(runner):
    measure = {
        "mean": {"column": "floor.power", "take": "mean"},
        "twice": {"column": ["floor.work"] * 2, "take": "slope", "from": "1 ms", "unit": "mW"},
        "stress": {"column": "-floor.fz", "take": "max", "per": "2 cm2", "unit": "kPa"},
        "torque": {"column": "floor.tz", "per": 4},
    }
    path, folder = runner.prepare(lift(measure=measure))
    lines = printout(path, folder).splitlines()[-4:]
    found = saltation.open(folder).measures
    assert [it.unit for it in found.values()] == ["W", "W", "Pa", "N m"]
    expected = [MASS * G * SPEED, 2 * MASS * G * SPEED, MASS * G / 2e-4, 0]
    assert [it.value for it in found.values()] == approx(expected, rel=1e-3)
    assert lines[1].split()[0] == "twice" and " mW " in lines[1]
    assert float(lines[1].split()[1]) == approx(1000 * expected[1], rel=1e-3)
    assert lines[1].endswith("slope of floor.work + floor.work from 0.001 s")


def test_each_take_of_a_throw_has_its_closed_form(run):
    built = throw(
        apex={"column": "ball.z", "take": "max"},
        lowest={"column": "ball.z", "take": "min", "from": "20 ms", "until": 0.1},
        gravity={"column": "ball.vz", "take": "slope"},
        mean={"column": "ball.vz", "take": "mean", "until": 0.1},
        last={"column": "ball.vz", "until": "50 ms"},
        none={"column": "ball.vz", "from": "20.2 ms", "until": "20.8 ms"},
    )
    found = saltation.open(run(built).folder).measures
    expected = [1 / (2 * G), 0.02 - G * 0.02**2 / 2, -G, 1 - 0.05 * G, 1 - 0.05 * G, np.nan]
    assert [it.value for it in found.values()] == approx(expected, rel=1e-3, nan_ok=True)
    assert [name for name, it in found.items() if it.note] == ["mean", "none"]
    assert "not steady" in found["mean"].note and found["none"].text == "no value"


def test_the_greatest_force_on_a_floor_comes_with_a_note_on_its_sign(run):
    falling = ball([0, 0, 0.0051], velocity=[0, 0, -1])
    built = case([falling], [floor()], end=1e-3, rows=50)
    built["measure"] = {it: {"column": it, "take": "max"} for it in ("floor.fz", "-floor.fz")}
    found = run(built).summary["measures"]
    assert "write a minus" in found["floor.fz"]["note"]
    assert found["-floor.fz"]["value"] > 2 * found["floor.fz"]["value"]
    assert found["-floor.fz"]["note"] == ""


def test_a_measure_that_is_added_to_a_finished_run_takes_no_step(runner):
    path, folder = runner.prepare(throw())
    printout(path, folder)
    job = Job(folder, path, {})
    before = job.files()
    job.resume()
    assert job.files() == before
    added = set_options({"measure.apex": {"column": "ball.z", "take": "max", "unit": "mm"}})
    assert "apex  50.9" in printout(path, folder, "--resume", *added)
    changed = {file.name for file, content in job.files().items() if content != before.get(file)}
    assert changed == {"summary.json", ".written"}
    summary = json.loads((folder / "summary.json").read_text())
    assert summary["measures"]["apex"]["value"] == approx(1 / (2 * G), rel=1e-3)
    assert summary | {"measures": {}} == json.loads(before[folder / "summary.json"])


HARMS = {
    "it ends at step 490 of 2000": lambda lines: lines[:51],
    "not in the order of their steps": lambda lines: lines[:1] + lines[:0:-1],
    "it is missing": lambda lines: [],
}


def harm(series, how):
    lines = how(series.read_text().splitlines(keepends=True))
    series.unlink()
    if lines:
        series.write_text("".join(lines))


@pytest.mark.parametrize("words", HARMS)
def test_a_spoilt_series_costs_a_finished_run_no_measure(runner, words):
    path, folder = runner.prepare(throw(apex={"column": "ball.z", "take": "max", "unit": "mm"}))
    job = Job(folder, path, {})
    job.sit()
    harm(folder / "series.csv", HARMS[words])
    before = job.files()
    assert "apex  50.9" in printout(path, folder, "--resume")
    assert words in job.sit("--resume", code=2, settings={"measure.apex.unit": "cm"})
    assert job.files() == before


def test_a_sweep_renews_its_members_summaries_but_not_from_a_spoilt_series(runner, tmp_path):
    path, _ = runner.prepare(throw(m={"column": "ball.vz", "take": "mean"}))
    sweep = Sweep(tmp_path, path, vary={"gravity.2": [0, -2, -3]})
    (line,) = (it for it in sweep.sit().splitlines() if "steady" in it)
    assert line.endswith('"m": not steady over its span (member 1 and 1 more)')
    sweep.write(set={"measure.m.take": "slope"})
    before = sweep.files()
    sweep.sit("--resume", "--check")
    assert sweep.files() == before
    sweep.sit("--resume")
    slopes = [sweep.member(k).summary["measures"]["m"]["value"] for k in range(3)]
    assert slopes == approx([0, -2, -3], rel=1e-3)
    harm(sweep.member(2).folder / "series.csv", HARMS["it ends at step 490 of 2000"])
    before = sweep.files()
    assert "it ends at step 490" in sweep.sit("--resume", code=2)
    assert sweep.files() == before


def test_a_span_says_where_its_rows_ended(run):
    built = staged(
        gone={"column": "late.vz"},
        missed={"column": "ball.vz", "stage": "fall", "until": 0.04},
        long={"column": "ball.vz", "until": 9},
        longer={"column": "ball.vz", "stage": "fall", "until": 9},
    )
    built["stages"][1]["set"]["probes.late"] = {"particles": {}}
    built["stages"][2]["set"]["probes.late"] = None
    gone, missed, long, longer = saltation.open(run(built).folder).measures.values()
    assert gone.value == approx(-1, rel=2e-3) and "after 0.15 s have no number" in gone.note
    assert "misses the stage, which ran from 0.1 s to 0.15 s" in missed.note
    assert long.definition.endswith("until 0.17 s") and longer.definition.endswith("until 0.15 s")


@pytest.mark.parametrize(
    ("measure", "words"),
    [
        ({"column": "ball.vzz"}, 'm.column: the series has no column "ball.vzz"; did you mean'),
        ({"column": ["ball.z", "ball.vz"]}, "have different units"),
        ({"column": "ball.x + ball.z"}, "write a list, as in [a, b]"),
        ({"column": []}, "m.column: is empty"),
        ({"column": "ball.z", "take": "slope", "unit": "mm"}, "result, which is in m/s;"),
        ({"column": "ball.z", "unit": "furlong"}, 'm.unit: "furlong" is not a known unit'),
        ({"column": "ball.z", "per": "cm2"}, 'm.per: "cm2" is not a number'),
        ({"column": "ball.z", "per": "12,5 cm2"}, "is not a number"),
        ({"column": "ball.z", "per": "0 kg"}, "must be above 0"),
        ({"column": "ball.z", "from": 0.1, "until": 0.05}, "m.until: is too early"),
        ({"column": "ball.z", "stage": "crush"}, "the case has no stages"),
    ],
)
def test_a_slip_in_a_measure_is_named(runner, measure, words):
    error, folder = runner.fail(throw(m=measure))
    assert error.code == 2 and words in error.message and not folder.exists()
    assert len(error.message.splitlines()) == 1


def test_a_case_that_is_cut_short_only_warns_of_its_measures(runner):
    warnings = runner.check(throw(m={"column": "ball.z", "from": 1}))["warnings"]
    assert "measure.m.from: starts at 1 s, after the case's end" in "".join(warnings)


def measured_from(runner, rows, measures):
    """Puts rows of a known process in the place of a finished run's `ball.z`."""
    path, folder = runner.prepare(throw())
    job = Job(folder, path, {"time.steps": 10})
    job.sit()
    steps = np.arange(len(rows))
    table = np.column_stack([steps, steps, rows])
    np.savetxt(folder / "series.csv", table, "%.9g", ",", header="step,time,ball.z", comments="")
    job.resume(settings={"measure": measures})
    found = saltation.open(folder).measures.values()
    return np.array([(it.value, it.uncertainty, bool(it.note)) for it in found]).T


@pytest.mark.parametrize("take", ["mean", "slope"])
@pytest.mark.parametrize("memory", [0, 0.7])
def test_the_uncertainty_covers_the_truth_of_a_correlated_process(runner, take, memory):
    """Student's t with nine degrees of freedom lies within 1 and 2 in 66% and 92% of all trials."""
    trials, length = 200, 400
    noise = lfilter([1], [1, -memory], np.random.default_rng(1).normal(size=trials * length))
    rows = 3 + noise if take == "mean" else np.cumsum(3 + noise)
    spans = {
        f"m{k}": {"column": "ball.z", "take": take, "from": k * length, "until": (k + 1) * length}
        for k in range(trials)
    }
    values, uncertainties, notes = measured_from(runner, rows, spans)
    true = np.sqrt((1 if take == "mean" else 1.2) / length) / (1 - memory)
    assert np.sqrt(np.mean(uncertainties**2)) == approx(true, rel=0.12)
    misses = abs(values - 3) / uncertainties
    # Three standard deviations of so many trials.
    assert np.mean(misses < 1) == approx(0.657, abs=0.1)
    assert np.mean(misses < 2) == approx(0.923, abs=0.06)
    assert notes.mean() < 0.05


def test_a_single_row_has_the_scatter_of_the_correlated_rows_before_it(runner):
    noise = lfilter([0.6], [1, -0.8], np.random.default_rng(1).normal(0, 0.2, 8000))
    rows = 50 * np.sin(np.linspace(0, 3, 8000)) + noise
    takes = {it: {"column": "ball.z", "take": it} for it in ("last", "max", "min")}
    values, uncertainties, _ = measured_from(runner, rows, takes)
    assert values == approx([rows[-1], rows.max(), rows.min()])
    assert uncertainties == approx([0.2] * 3, rel=0.15)


def test_the_fall_after_a_peak_is_not_taken_for_scatter(runner):
    peak = {"peak": {"column": "ball.z", "take": "max"}}
    values, uncertainties, _ = measured_from(runner, np.arange(100) % 70, peak)
    assert (values[0], uncertainties[0]) == approx((69, 0), abs=1e-9)


def test_a_total_that_has_come_to_rest_is_exact(runner):
    takes = {it: {"column": "ball.z", "take": it} for it in ("last", "max")}
    values, uncertainties, _ = measured_from(runner, np.minimum(np.arange(200) // 3, 60), takes)
    assert (values.tolist(), uncertainties.tolist()) == ([60, 60], [0, 0])
