"""Each member of a sweep is the run that it would be alone, however the sweep is run or broken."""

import json
import math
import shutil
import signal

import pytest
from cases import DENSITY
from jobs import Job, assert_one_run, wait_for
from pytest import approx
from runner import BACKEND, MIXED, program
from saltation import sweep_timeline
from saltation.program import REPOSITORY, set_options
from shaped import SIDE, grain, shaped_case
from sweeps import FRICTION, SAMPLE, THROW, Sweep

GRID = {"set": {"execution.record": True}, "vary": {FRICTION: [0.1, 0.5]}, "seeds": [1, 2]}
ENDLESS = 10**9


@pytest.fixture(scope="module")
def alone(run):
    return [run(THROW, {FRICTION: mu, "seed": seed}) for mu in (0.1, 0.5) for seed in (1, 2)]


def hashes(runs):
    return [results.summary["state_hash"] for results in runs]


@pytest.mark.parametrize(("ranks", "at_once"), [(1, "4"), (3, "1")])
def test_members_are_the_runs_that_they_would_be_alone(tmp_path, alone, ranks, at_once):
    sweep = Sweep(tmp_path, **GRID)
    assert sweep.sit("--at-once", at_once, ranks=ranks) == ""
    assert len(set(hashes(alone))) == 4
    assert [list(row.values())[:5] for row in sweep.rows()] == [
        [str(k), ("0.1", "0.5")[k // 2], "12"[k % 2], "finished", hashes(alone)[k]]
        for k in range(4)
    ]
    for index, (row, results) in enumerate(zip(sweep.rows(), alone, strict=True)):
        assert all(float(row[name]) == values[-1] for name, values in results.series.items())
        assert sweep.member(index).summary["ranks"] == 1
    assert_one_run(sweep.member(3), alone[3])


def test_members_may_differ_in_the_shapes_of_their_grains(tmp_path, runner):
    groups = [grain(shape, [0.02 * k, 0, 0], shape) for k, shape in enumerate(("cube", "pellet"))]
    path, _ = runner.prepare(shaped_case(groups, end=1e-3))
    vary = {"shapes.cube.box.2": [SIDE, SIDE / 2], "particles.pellet.shape": ["pellet", "cube"]}
    sweep = Sweep(tmp_path, path, vary=vary)
    sweep.sit("--at-once", "4")
    cube, pellet = SIDE**3, math.pi * 0.006**2 * SIDE
    volumes = [float(mass) / DENSITY for mass in sweep.column("pellet.mass")]
    assert volumes == approx([pellet, cube, pellet, cube / 2], rel=1e-5)


def test_many_members_write_and_read_their_files_at_once(tmp_path):
    often = {"output.snapshots": {"every_steps": 4}, "output.checkpoints": {"every_steps": 10}}
    sweep = Sweep(tmp_path, set=often, vary={"name": list("abcdefghijklmnop")})
    sweep.sit("--at-once", "16", settings={"time.steps": 20})
    sweep.sit("--at-once", "16", "--resume", settings={"time.steps": 40})
    assert len(set(sweep.column("state_hash"))) == 1
    assert {len(sweep.member(k).snapshot_files()) for k in range(16)} == {11}


def test_members_may_be_grids_and_name_a_transport(tmp_path, run):
    duct = MIXED.with_name("duct.yaml")
    settings = {"time.steps": 6, "execution.transport": "mpi"}
    sweep = Sweep(tmp_path, duct, set=settings, vary={"fluid.storage": ["fp32", "fp16"]})
    sweep.sit("--at-once", "2")
    runs = [run(duct, {**settings, "fluid.storage": kind}) for kind in ("fp32", "fp16")]
    assert sweep.column("state_hash") == hashes(runs)


def test_a_sweep_of_format_1_measures_a_free_fall(tmp_path):
    sweep = Sweep(tmp_path)
    sweep.case = SAMPLE / "sweep.yaml"
    sweep.sit()
    assert sweep.column(FRICTION) == ["0.1", "0.1", "", ""]
    assert sweep.column("gravity") == ["", "", "[0, 0, -4]", "[0, 0, -4]"]
    assert sweep.column("particles.beads.velocity_noise") == 4 * ["20 cm/s"]
    for row, gravity in zip(sweep.rows(), (10, 10, 4, 4), strict=True):
        assert float(row["gravity_felt"]) == approx(-gravity, rel=1e-5)
        assert float(row["speed"]) == approx(-gravity * 0.4e-3, rel=1e-5)
        assert float(row["early"]) == approx(0.4e-3)


def test_a_measure_takes_its_name_from_the_series_and_says_when_it_is_empty(tmp_path):
    measure = {"time": {"column": "step"}, "rate": {"column": "step", "take": "slope", "until": 0}}
    sweep = Sweep(tmp_path, measure=measure)
    assert 'member 0: "rate" is left empty' in sweep.sit()
    (row,) = sweep.rows()
    assert (row["time"], row["rate"], float(row["series.time"])) == ("200", "", approx(2e-3))


def test_a_sweep_gathers_the_measures_of_its_case_beside_its_own(tmp_path):
    of_case = {
        "gravity": {"column": "-ball.vz", "take": "slope", "unit": "cm/s2"},
        "end": {"column": "step"},
    }
    own = {"end": {"column": ["time", "time"], "take": "max", "per": "4 ms"}}
    sweep = Sweep(tmp_path, set={"measure": of_case}, measure=own)
    sweep.write(vary={"gravity": [[0, 0, -2], [0, 0, -3]]})
    sweep.sit(ranks=2)
    for row, gravity in zip(sweep.rows(), (2, 3), strict=True):
        assert float(row["measure.gravity"]) == approx(gravity, rel=1e-5)
        assert float(row["gravity (cm/s2)"]) == approx(100 * gravity, rel=1e-5)
        assert float(row["gravity.uncertainty"]) < 1e-4
        assert float(row["end"]) == approx(1)
    header = (sweep.folder / "sweep.csv").read_text().splitlines()[0].split(",")
    assert len(set(header)) == len(header)


def test_the_example_has_32_drums(tmp_path):
    sweep = Sweep(tmp_path)
    sweep.case = REPOSITORY / "configs/examples/friction-sweep.yaml"
    small = {"time.steps": 2, "particles.beads.fill.count": 20, "output.snapshots": "none"}
    assert sweep.sit("--check") == "" and not sweep.folder.exists()
    sweep.sit(settings=small, threads=2)
    assert sweep.column("status") == 32 * ["finished"]
    assert not list(sweep.folder.rglob("performance*"))
    assert sweep.column("contacts.pairs.0.rolling_friction") == 8 * ["0", "0.05", "0.1", "0.2"]


@pytest.mark.parametrize("ranks", [1, 2])
def test_members_that_fail_are_recorded_and_the_rest_go_on(tmp_path, alone, ranks):
    members = [
        {"particles.ball.velocity": [0, 0, -100], "gravity": [0, 0, -1e6]},
        {"walls.floor.plane.point": [0, 0, "7 mm"]},
        {FRICTION: 0.1},
    ]
    sweep = Sweep(tmp_path, members=members)
    assert "2 of 3 members failed" in sweep.sit(code=3, ranks=ranks)
    rows = sweep.rows()
    assert sweep.column("status") == ["unstable", "failed", "finished"]
    assert sweep.column("state_hash") == ["", "", hashes(alone)[0]]
    assert "became unstable at step" in rows[0]["error"]
    assert "would fit" in rows[1]["error"]

    assert "warning: member 0" not in sweep.sit("--resume", code=3)
    assert sweep.rows() == rows


def test_a_sweep_that_runs_out_of_time_is_finished_by_resume(tmp_path, alone):
    sweep = Sweep(tmp_path, **GRID)
    assert "4 of 4 members left" in sweep.sit("--max-wall", "1 ms", "--at-once", "2", code=75)
    assert sweep.column("status") == ["stopped", "stopped", "waiting", "waiting"]
    sweep.sit("--resume", ranks=2)
    assert sweep.column("state_hash") == hashes(alone)
    assert_one_run(sweep.member(0), alone[0])

    files = sweep.files()
    sweep.sit("--resume")
    assert sweep.files() == files


def test_a_free_rank_takes_the_next_member_and_a_signal_stops_all(tmp_path):
    sparse = {"output.series": "none", "output.snapshots": "none"}
    sweep = Sweep(tmp_path, set=sparse, vary={"time.steps": [ENDLESS, 10, 20, 30]})
    with sweep.start("--at-once", "1", ranks=2) as process:
        assert wait_for((sweep.folder / "members/00003/summary.json").exists, process)
        assert "in use by another run" in sweep.sit("--resume", code=2)
        process.send_signal(signal.SIGUSR1)
        assert "Stopped by a signal with 1 of 4" in process.communicate(timeout=100)[1]
    assert process.returncode == 75
    assert sweep.column("status") == ["stopped", "finished", "finished", "finished"]


def test_a_killed_sweep_is_finished_by_resume(tmp_path, alone):
    sweep = Sweep(tmp_path, **GRID)
    with sweep.start() as process:
        wait_for((sweep.folder / "members/00001/series.csv").exists, process)
    sweep.sit("--resume")
    assert sweep.column("state_hash") == hashes(alone)


def test_results_are_replaced_only_when_asked(tmp_path, alone):
    sweep = Sweep(tmp_path, **GRID)
    sweep.sit()
    notes = sweep.folder / "members/00003/notes.txt"
    notes.write_text("mine")
    files = sweep.files()
    assert "already holds a sweep" in sweep.sit(code=2)
    sweep.write(vary={FRICTION: [0.5]})
    assert "is 0.5 but was 0.1" in sweep.sit("--resume", code=2)
    start = {"start_from": str(sweep.folder / "members/00002")}
    assert "own results" in sweep.sit("--overwrite", settings=start, code=2)
    assert sweep.files() == files

    sweep.sit("--overwrite")
    assert sweep.column("state_hash") == hashes(alone)[2:]
    assert not (sweep.folder / "members/00002").exists()
    assert list(notes.parent.iterdir()) == [notes]


def test_members_start_from_one_finished_run(tmp_path, run, alone):
    start = {"start_from": str(alone[0].folder), "particles": [], "time.steps": 20}
    sweep = Sweep(tmp_path, set=start, vary={FRICTION: [0.2, 0.3, 0.4]})
    sweep.sit("--at-once", "3")
    assert sweep.column("state_hash")[2] == run(THROW, start).summary["state_hash"]


def test_members_of_two_different_starts_are_not_mixed(tmp_path):
    bed = Job(tmp_path / "bed", THROW, {"time.steps": 20})
    bed.sit()
    start = {"start_from": str(bed.folder), "particles": [], "time.steps": 20}
    sweep = Sweep(tmp_path, set=start, vary={FRICTION: [0.2]})
    sweep.sit()
    bed.sit("--overwrite", settings={"seed": 2})
    sweep.write(vary={FRICTION: [0.2, 0.3]})
    assert "its content changed (member 0)" in sweep.sit("--resume", code=2)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"vary:\n  {FRICTION}: [0.1, -1]\nseeds: [1, 2]", ["yaml:3:36: ", "member 2 and 1 more"]),
        ("vary: {time.stesp: [1, 2]}", ["yaml:2:8: time.stesp", 'did you mean "steps"?']),
        ("set: {walls.flor.material: bead}", ["yaml:2:7: ", 'did you mean "floor"?']),
        ("measure: {v: {column: ball.vzz}}", ["yaml:2:14: measure.v", 'did you mean "ball.vz"?']),
        ("measure: {v: {column: time, from: 1 s}}", ["after the case's end"]),
        ("set: {output.series: none}\nmeasure: {v: {column: time}}", ["needs the series"]),
    ],
)
def test_every_member_is_checked_before_any_runs(tmp_path, text, words):
    sweep = Sweep(tmp_path)
    shutil.copy(THROW, tmp_path)
    sweep.case.write_text(f"case: case.yaml\n{text}\n")
    (line,) = sweep.sit(code=2).splitlines()
    assert [part for part in words if part not in line] == []
    assert not sweep.folder.exists()


def test_the_bench_compares_hashes_and_draws_every_step(tmp_path):
    small = set_options({"time.steps": 30, "particles.beads.fill.count": 50})
    trace = tmp_path / "trace.json"
    options = ["--sweep", "1", "3", "--backend", BACKEND, "--trace", trace, "--json", *small]
    one, three = json.loads(program().call("bench", *options))["sweeps"]
    assert (one["members"], one["overlap"], one["same_hash"]) == (1, 1, True)
    assert three["same_hash"] and 1 <= three["overlap"] <= 3
    steps = [event for event in json.loads(trace.read_text())["traceEvents"] if event["ph"] == "X"]
    assert sorted((event["tid"], event["args"]["step"]) for event in steps) == [
        (member, step) for member in (1, 2, 3) for step in range(30)
    ]
    (axes,) = sweep_timeline.draw(sweep_timeline.spans_of(json.loads(trace.read_text()))).axes
    assert [len(bars.get_paths()) for bars in axes.collections] == [30, 30, 30]
    assert axes.get_xlim() == approx((0, max(step["ts"] + step["dur"] for step in steps) / 1e3))


@pytest.mark.gpu
@pytest.mark.usefixtures("gpu")
@pytest.mark.parametrize(("case", "steps"), [("mixed.yaml", 300), ("stirred.yaml", 30)])
def test_members_on_one_gpu_give_the_cpus_bits_under_each_schedule(tmp_path, run, case, steps):
    case, settings = MIXED.with_name(case), {"time.steps": steps}
    schedules = {"execution.schedule": 3 * ["auto", "cooperative", "graph", "streams"]}
    sweep = Sweep(tmp_path, case, set=settings, vary=schedules)
    sweep.sit(backend="cuda")
    on_cpu = run(case, settings, backend="cpu")
    assert set(sweep.column("state_hash")) == {on_cpu.summary["state_hash"]}
    for member in map(sweep.member, range(12)):
        assert member.summary["backend"] == "cuda"
        assert (member.folder / "series.csv").read_text() == (
            on_cpu.folder / "series.csv"
        ).read_text()
