"""A process gives the same bits on any ranks and across restarts, and idle stages change none."""

import random
import shutil

import pytest
from cases import box
from jobs import Job, assert_one_run
from runner import INPUTS, MIXED
from same_bits import BONDED, DUCT, GRIDS, SLAB, STIRRED, assert_same_bits

FED, COUPLED = INPUTS / "fed.yaml", INPUTS / "coupled.yaml"
QUIET = {"output.snapshots": "none", "output.series": {"every_steps": 10}}


def stages(step, *parts):
    """Each part is a count of steps and the other keys of its stage."""
    entries = [
        {"name": f"s{k}", "duration": steps * step, **keys} for k, (steps, keys) in enumerate(parts)
    ]
    return {"time.steps": None, "time.end": None, "stages": entries}


@pytest.mark.parametrize("path", [FED, BONDED, DUCT, STIRRED, SLAB, COUPLED], ids=lambda p: p.stem)
def test_stages_that_change_nothing_change_no_bit(runner, path):
    step = runner.check(path)["time_step"]
    total = 30
    first, second = sorted(random.Random(path.stem).sample(range(1, total), 2))
    parts = ((first, {}), (second - first, {}), (total - second, {}))
    # A power is the mean since the last row, so both need a row at each stage's end.
    rows = QUIET | {"output.series": {"every_steps": 1}}
    plain = runner.run(path, rows | {"time.steps": total})
    assert_same_bits(runner.run(path, rows | stages(step, *parts)), plain)


def test_the_program_chooses_the_steps_and_the_speed_as_without_stages(runner):
    chosen = QUIET | {"time.step": None, "fluid.speed": None, "coupling": {"model": "unresolved"}}
    plain = runner.run(COUPLED, chosen | {"time.end": 6e-4})
    results = runner.run(COUPLED, chosen | stages(1e-4, (2, {}), (4, {})))
    assert results.summary["state_hash"] == plain.summary["state_hash"]


@pytest.mark.parametrize(
    ("path", "wall", "settings"),
    [
        (MIXED, "floor", {}),
        (DUCT, "rod", {}),
        (DUCT, "rod", {"heat": None, "fluid.patches": [], "walls.rod.temperature": None}),
        (DUCT, "rod", GRIDS["solids"][1]),
    ],
    ids=["grains", "heat", "fluid", "solids"],
)
def test_a_wall_that_a_stage_removes_goes_as_one_that_is_active_until_then(
    runner, path, wall, settings
):
    step = runner.check(path)["time_step"]
    timed = {"time.steps": 40, f"walls.{wall}.active.until": 17 * step}
    removed = stages(step, (17, {}), (23, {"set": {f"walls.{wall}": None}}))
    plain, results = (runner.run(path, QUIET | settings | own) for own in (timed, removed))
    assert results.summary["state_hash"] == plain.summary["state_hash"]


LID = {"material": "bead", "plane": {"point": [0, 0, 0.028], "normal": [0, 0, -1]}}
LATE = {
    "material": "bead",
    "diameter": 0.003,
    "stream": {"region": box([0.03, 0, 0.005], [0.05, 0.02, 0.02]), "rate": 2e4},
}
SERVO = {"direction": [1, 0, 0], "force": 0.01, "max_speed": 1}
STIRRING = {"walls.gate": None, "walls.slug.temperature": 300, "fluid.acceleration": [0.1, 0, 0]}
PROCESSES = {
    "grains": (
        FED,
        stages(
            2e-5,
            (400, {"stop_when": {"column": "inserted", "above": 20}}),
            (75, {"set": {"walls.lid": LID, "particles.late": LATE, "sinks.hole": None}}),
            (66, {"set": {"particles.fine.stream.mass_rate": 0.1, "walls.floor": None}}),
            (30, {"set": {"walls.rod.motion": {"servo": SERVO}}}),
            (50, {"set": {"contacts.pairs.0.rolling_friction": 0, "particles.late": None}}),
        ),
    ),
    "grid": (STIRRED, stages(1e-3, (31, {}), (20, {"set": STIRRING}))),
    "coupled": (
        COUPLED,
        stages(
            1e-5,
            (31, {}),
            (40, {"set": {"walls.tube": None, "fluid.faces.z_min.inlet.velocity.2": 0.5}}),
        ),
    ),
}


@pytest.fixture(scope="module", params=PROCESSES)
def process(request, run):
    path, settings = PROCESSES[request.param]
    settings = settings | QUIET | {"output.checkpoints": {"every_steps": 45, "keep": 100}}
    return path, settings, run(path, settings)


def test_ranks_change_no_bit(run, process):
    path, settings, unbroken = process
    results = run(path, settings | {"output.checkpoints": "none"}, ranks=3)
    assert_same_bits(results, unbroken)
    assert not (results.folder / "checkpoints").exists()


def test_a_run_resumes_within_each_stage_and_at_its_end(process, tmp_path):
    path, settings, unbroken = process
    job = Job(tmp_path / "output", path, settings)
    shutil.copytree(unbroken.folder, job.folder)
    count = len(job.checkpoints())
    assert count > len(settings["stages"])
    for kept in range(count - 1, 0, -1):
        for checkpoint in job.checkpoints()[kept:]:
            checkpoint.unlink()
        (job.folder / "summary.json").unlink()
        results = job.resume(ranks=2 if kept == 1 else 1)
        assert results.summary["state_hash"] == unbroken.summary["state_hash"]
        series = (job.folder / "series.csv").read_text()
        assert series == (unbroken.folder / "series.csv").read_text()


def test_the_files_of_a_stopped_process_are_those_of_one_run(run, tmp_path):
    settings = stages(1e-5, (1, {}), (40, {"set": {"walls.floor": None}}), (20, {}))
    job = Job(tmp_path / "output", MIXED, settings)
    for _ in range(2):
        job.sit("--resume", "--max-wall", "1us", code=75)
    assert_one_run(job.resume(), run(MIXED, settings))
