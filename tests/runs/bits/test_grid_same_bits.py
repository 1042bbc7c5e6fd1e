"""How a grid case is run never changes its result."""

import functools

import numpy as np
import pytest
from grids import ROOM, SPEED, box, disc, fluid, grid, heat, inlet, turning
from jobs import Job, snapshot_steps
from same_bits import DUCT, GRIDS, assert_same_bits

SHORT = {"time.steps": 41, "output.series.every_steps": 5, "output.snapshots.every_steps": 20}
CASES = {name: (case, settings | SHORT) for name, (case, settings) in GRIDS.items()}


@pytest.fixture(scope="module")
def alone(run):
    return functools.cache(lambda name: run(*CASES[name]))


def assert_same_files(results, expected):
    assert results.summary["state_hash"] == expected.summary["state_hash"]
    for path in [expected.folder / "series.csv", *expected.folder.glob("probes/*.csv")]:
        assert (results.folder / path.relative_to(expected.folder)).read_text() == path.read_text()
    np.testing.assert_equal(results.grid(-1).fields, expected.grid(-1).fields)


@pytest.mark.parametrize(
    ("name", "ranks", "overlap"),
    [
        ("still_walls", 1, True),
        ("still_walls", 2, False),
        ("still_walls", 8, True),
        ("moving_walls", 1, False),
        ("moving_walls", 4, True),
        ("fp16", 3, True),
        ("vortex", 1, True),
        ("vortex", 6, False),
        ("solids", 4, False),
        ("one_step_a_pass", 3, False),
        ("three_steps_a_pass", 1, False),
        ("three_steps_a_pass", 4, True),
    ],
)
def test_ranks_and_exchanges(run, alone, name, ranks, overlap):
    case, settings = CASES[name]
    how = {"execution.transport": "mpi", "execution.overlap": overlap}
    assert_same_files(run(case, settings | how, ranks=ranks), alone(name))


@pytest.mark.parametrize("name", ["still_walls", "moving_walls", "three_steps_a_pass"])
def test_threads(run, alone, name):
    assert_same_files(run(*CASES[name], threads=3, backend="cpu"), alone(name))


def test_steps_in_a_pass(alone):
    assert_same_files(alone("three_steps_a_pass"), alone("one_step_a_pass"))


@pytest.mark.parametrize("name", ["still_walls", "moving_walls", "three_steps_a_pass"])
def test_output_intervals(run, alone, name):
    case, settings = CASES[name]
    often = {"output.series.every_steps": 1, "output.snapshots.every_steps": 7}
    assert_same_bits(run(case, settings | often), alone(name))


@pytest.mark.parametrize("name", ["still_walls", "moving_walls", "vortex", "three_steps_a_pass"])
def test_the_resolved_case(run, alone, name):
    assert_same_files(run(alone(name).folder / "resolved.yaml"), alone(name))


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [("fp16", 2, 3), ("moving_walls", 3, 1), ("three_steps_a_pass", 1, 2)],
)
def test_a_restart_at_an_odd_step_on_other_ranks(tmp_path, alone, name, first, second):
    job = Job(tmp_path / "output", *CASES[name])
    job.sit(settings={"time.steps": 15}, ranks=first)
    results = job.resume(ranks=second)
    assert_same_files(results, alone(name))
    assert snapshot_steps(results, "grid")[-3:] == [20, 40, 41]


def test_a_restart_where_the_pressure_of_a_stirred_box_is_levelled(run, tmp_path):
    paddle = {**box((3, 7.3, -1), (13, 9, 2)), "motion": turning((8, 8, 0), 2)}
    case = grid((16, 16), 520, rows=65, walls={"paddle": paddle}, fluid=fluid())
    expected = run(case)
    saving = {"output.checkpoints": {"every_steps": 1000}}
    job = Job(tmp_path / "output", expected.folder / "resolved.yaml", saving)
    job.sit(settings={"time.steps": 256}, ranks=2)
    assert_same_files(job.resume(), expected)


@pytest.mark.parametrize(
    ("cells", "ranks"),
    [((4, 1, 1), 4), ((2, 4, 1), 4), ((2, 2, 3), 3), ((1, 1, 2), 3)],
    ids=["x", "y", "z", "more_ranks_than_cells"],
)
def test_ranks_one_cell_thin(run, cells, ranks):
    initial = {"temperature": ROOM, "sine": {"amplitude": 5, "waves": [1, 1, 1]}}
    faces = {"z_min": inlet(SPEED / 4, 0, SPEED / 4), "z_max": "outlet", "y_min": "slip"}
    medium = heat(initial=initial, faces={"z_min": {"temperature": ROOM + 10}})
    walls = {"vane": disc((1, 1, 0.7), (1, 0.6, 0), 0.6)}
    case = grid(cells, 30, periodic="x", walls=walls, fluid=fluid(faces=faces), heat=medium)
    assert_same_files(run(case, ranks=ranks), run(case))


def test_a_rank_without_cells_joins_a_turbulent_run_and_its_checkpoint(run):
    lid = {"z_max": {"wall": {"velocity": [SPEED / 4, 0, 0]}}}
    case = grid((2, 2, 2), 6, fluid=fluid(faces=lid, turbulence="smagorinsky"), heat=heat())
    saving = {"output.checkpoints.every_steps": 3}
    assert_same_files(run(case, saving, ranks=3), run(case, saving))


@pytest.mark.parametrize("change", [{"fluid.collision": "bgk"}, {"heat.faces.y_max.flux": 5001}])
def test_a_different_case_has_a_different_hash(run, alone, change):
    assert (
        run(DUCT, SHORT | change).summary["state_hash"]
        != alone("still_walls").summary["state_hash"]
    )
