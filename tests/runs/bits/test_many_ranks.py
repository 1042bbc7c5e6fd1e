"""What a rank sends stays level as ranks are added, and teams of them write the record."""

import math
import shutil

import h5py
import numpy as np
import pytest
import saltation
from cases import RADIUS, box, case, group
from jobs import Job
from runner import MIXED, launches
from same_bits import WARM

BOXES = {8: (2, 2, 2), 128: (8, 4, 4)}
STEPS = 24
ADVANCE = "particles.advance"


def flowing(ranks):
    """A fill that streams through a periodic domain, with 340 grains for each rank."""
    size = 16 * RADIUS * np.array(BOXES[ranks])
    fill = {"region": box([0, 0, 0], size), "count": 170 * ranks}
    groups = [group(it, fill=fill, velocity=[6, 4, 2], velocity_noise=1) for it in ("red", "blue")]
    flow = case(groups, end=STEPS * 2e-5, step=2e-5, domain=([0, 0, 0], size), periodic="xyz")
    flow["probes"] = [{"name": "blend", "mixing": {"group": "red", "cell": 4 * RADIUS}}]
    flow["output"] = {"snapshots": "none", "checkpoints": "none", "series": {"every_steps": STEPS}}
    return flow | {"execution": {"record": False, "skin": 0.5 * RADIUS}}


@pytest.fixture(scope="module")
def flows(run):
    return {ranks: run(flowing(ranks), ranks=ranks, backend="cpu") for ranks in BOXES}


def test_what_a_rank_sends_stays_level_from_8_to_128_ranks(flows):
    few, many = flows[8].summary, flows[128].summary
    assert few["rebuilds"] == many["rebuilds"] > 3
    messages, collectives, sent = (
        [summary[f"mpi_{what}_per_step"] for summary in (few, many)]
        for what in ("messages", "collectives", "bytes")
    )
    # A box has 26 neighbours, where there are so many.
    assert 1 < messages[1] / messages[0] < 26 / 7
    # Each further message is filled up to a whole bundle of 32 bodies.
    assert sent[0] < sent[1] < 1.2 * sent[0] + 32 * 48 * (messages[1] - messages[0])
    # Each halving adds some to a cut. On a slow machine every step ends a batch, which has two.
    assert 0 < collectives[1] < collectives[0] * math.log(128, 8) + 2


def test_a_fill_makes_a_rank_talk_to_few_of_the_others(flows):
    assert flows[8].summary["mpi_peers"] == 7
    assert flows[128].summary["mpi_peers"] < 64


def test_128_ranks_give_the_bits_of_one(run, flows):
    alone = run(flowing(128), backend="cpu")
    assert flows[128].summary["state_hash"] == alone.summary["state_hash"]
    assert list(flows[128].series["blend.index"]) == list(alone.series["blend.index"])


@pytest.mark.parametrize("ranks", BOXES)
def test_the_scaling_model_has_most_of_what_is_counted(runner, flows, ranks):
    """It leaves out what rebuilds send, and here every eighth step has one."""
    model = runner.check(flowing(ranks), options=["--ranks", str(ranks)])["scaling_model"]["NVLink"]
    for figure in ("messages_per_step", "bytes_per_step"):
        assert 0.6 < model[figure] / flows[ranks].summary[f"mpi_{figure}"] < 1.1


@pytest.mark.parametrize("name", ["duct", "stirred"])
def test_the_scaling_model_has_what_a_fluid_with_heat_sends(runner, name):
    path = MIXED.with_stem(name)
    steps = {"time.steps": 60, "fluid.turbulence": "none", "probes": []}
    steps["output"] = {"snapshots": "none", "checkpoints": "none", "series": "none"}
    model = runner.check(path, steps, ["--ranks", "3"])["scaling_model"]["NVLink"]
    counted = runner.run(path, steps, ranks=3, backend="cpu").summary
    for figure in ("messages_per_step", "bytes_per_step"):
        assert model[figure] == pytest.approx(counted[f"mpi_{figure}"], rel=0.05)


def steps_by_rank(folder):
    records = saltation.open(folder).performance.records
    own = records["kernel"] == ADVANCE
    return list(np.bincount(records["rank"][own], records["steps"][own]))


def test_a_second_team_of_ranks_writes_files_of_its_own(run, tmp_path):
    settings = {**WARM, "output.snapshots": "none", "output.checkpoints": {}}
    folder = tmp_path / "output"
    job = Job(folder, settings=settings)
    job.sit(settings={"time.steps": 20}, backend="cpu")
    results = job.resume(settings={"time.steps": 30}, ranks=18, backend="cpu")
    assert steps_by_rank(folder) == [30] + 17 * [10]
    assert {row["rank"] for row in launches(results)} == set(map(str, range(18)))
    team = min(folder.glob("performance/part_*.team_000001.h5"))
    with h5py.File(team) as file, h5py.File(folder / "performance.h5") as record:
        assert list(file) == ["rank_000016", "rank_000017"]
        assert len(record[team.name.partition(".")[0]]["rank_000017/kernel"]) > 0
    copy = shutil.copytree(folder, tmp_path / "copy")
    Job(copy, settings={"time.steps": 1}).sit("--overwrite")
    assert not (copy / "performance").exists()

    # Fewer ranks fold those parts, and remove what a killed run has left of another.
    shutil.copy(team, team.with_name("span_000000-000099.team_000001.h5"))
    folding = {"execution.record_budget": "100 kB", "output.checkpoints": {"every_steps": 2}}
    results = job.resume(settings={"time.steps": 50, **folding}, ranks=2, backend="cpu")
    assert steps_by_rank(folder) == [50, 30] + 16 * [10]
    assert not list(folder.glob("performance/*.team_*"))
    unbroken = run(MIXED, {**settings, "time.steps": 50}, backend="cpu")
    assert results.summary["state_hash"] == unbroken.summary["state_hash"]
