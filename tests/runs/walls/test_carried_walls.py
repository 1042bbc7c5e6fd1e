"""Walls that follow others or a path, that repeat, and that are turned or copied into place."""

import h5py
import numpy as np
import pytest
from cases import DOWN, RADIUS, G, ball, box, case, wall

BLOCK = box([0.1, -0.01, -0.02], [0.2, 0.01, 0.02])
TURNING = {"rotate": {"origin": [0.05, 0, 0], "axis": [0, 0, 1], "rate": 2}}


def moving(*walls, end=4, rows=40):
    return case([], walls, end=end, rows=rows, step=1e-3, domain=([-2] * 3, [2] * 3))


def corners(results, nth, index=-1):
    with h5py.File(results.snapshot_files("walls")[index]) as file:
        points = file["VTKHDF/Points"][:][file["VTKHDF/Connectivity"][:]].reshape(-1, 3, 3)
        return points[file["VTKHDF/CellData/wall"][:] == nth].reshape(-1, 3)


def about(axis, angle):
    cross = np.cross(np.eye(3), np.eye(3)[axis])
    return np.eye(3) + np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross


@pytest.fixture
def path(tmp_path):
    def write(text, **keys):
        (tmp_path / "path.csv").write_text(text)
        return wall(**BLOCK, motion={"path": str(tmp_path / "path.csv"), **keys})

    return write


def test_a_follower_is_carried_after_its_own_motion(run):
    lift = {"translate": {"velocity": [0.1, 0, 0]}}
    results = run(
        moving(
            wall("tip", **BLOCK, follows="arm"),
            wall("arm", **BLOCK, follows="mast", motion=lift),
            wall("mast", **BLOCK, motion=TURNING),
        )
    )
    expected = (corners(results, 0, 0) + [0.35, 0, 0]) @ about(2, 8).T + [0.05, 0, 0]
    assert corners(results, 0) == pytest.approx(expected, abs=1e-6)
    assert results.series["tip.wz"][:-1] == pytest.approx(2)


def test_a_path_is_linear_between_its_rows_and_repeats(run, path):
    series = run(moving(path("time,x [mm],z\n0,10,1\n0.5,110,1.2\n1,10,1.3\n", repeat=1.5))).series
    laps, phase = np.divmod(series["time"] + 1e-12, 1.5)
    assert series["wall.dx"] == pytest.approx(np.interp(phase, [0, 0.5, 1], [0, 0.1, 0]), abs=1e-9)
    rise = np.interp(phase, [0, 0.5, 1], [0, 0.2, 0.3])
    assert series["wall.dz"] == pytest.approx(0.3 * laps + rise, abs=1e-9)
    assert series["wall.vx"][[2, 7, 12]] == pytest.approx([0.2, -0.2, 0])


def test_a_path_turns_the_wall_from_its_first_row_about_the_point_that_it_names(run, path):
    rows = "0,0.1,0,0,10,20,30\n1,0.2,0.1,0,-30,50,100\n3,0.3,0.1,0.4,40,-10,250\n"
    header = "t,x,y,z,roll (deg),pitch (deg),yaw (deg)\n"
    results = run(moving(path(header + rows, **{"from": 0.5})))

    def turn(angles):
        roll, pitch, yaw = np.radians(angles)
        return about(2, yaw) @ about(1, pitch) @ about(0, roll)

    whole = turn([40, -10, 250]) @ turn([10, 20, 30]).T
    expected = (corners(results, 0, 0) - [0.1, 0, 0]) @ whole.T + [0.3, 0.1, 0.4]
    assert corners(results, 0) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("start", [0, 1.3])
def test_a_table_repeats(run, start):
    velocity = {"table": [[0, [0, 0, 0]], [0.5, [0.2, 0, 0]], [1, [0, 0, 0]]]}
    series = run(
        moving(
            wall(**BLOCK, motion={"translate": {"velocity": velocity}, "repeat": 1, "from": start})
        )
    ).series
    first = round(10 * start)
    assert series["wall.dx"][first::10][:3] == pytest.approx([0, 0.1, 0.2])
    assert series["wall.vx"][first + 5 :: 10] == pytest.approx(0.2)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("time,x\n0,0\n", "two rows or more"),
        ("time,x\n0,0\n0,1\n", "rising order"),
        ("time,x,q\n0,0,0\n1,1,1\n", "unknown column"),
        ("time,x\n0,0\n1,\n", "x is empty"),
        ("time,yaw\n0,0\n1,90\n", "degrees or radians"),
        ("time,yaw [deg]\n0,170\n1,-170\n", "wrapped round"),
        ("time,x [kg]\n0,0\n1,1\n", "cannot have the unit"),
        ("time,x\n0,0\n1,900\n", "unit: mm"),
    ],
)
def test_a_doubtful_path_is_refused(runner, path, text, words):
    error, _ = runner.fail(moving(path(text)))
    assert error.code == 2
    assert words in str(error)


def test_a_ball_slides_down_a_tilted_box(run):
    tilt = np.radians(25)
    ramp = wall(
        **box([-0.1, -0.1, -0.05], [0.1, 0.1, 0]), rotate={"axis": [0, 1, 0], "angle": "25 deg"}
    )
    grain = ball(RADIUS * np.array([np.sin(tilt), 0, np.cos(tilt)]))
    series = run(case([grain], [ramp], end=0.1, step="auto", gravity=DOWN, friction=0)).series
    speed = series["ball.vx"][-1] * np.cos(tilt) - series["ball.vz"][-1] * np.sin(tilt)
    assert speed == pytest.approx(G * np.sin(tilt) * series["time"][-1], rel=1e-4)


def test_copies_lie_evenly_round_their_axis_and_move_as_one(run):
    copies = {"count": 5, "axis": [0, 0, 1], "origin": [0.05, 0, 0]}
    results = run(moving(wall(**BLOCK, copies=copies, motion=TURNING), wall("one", **BLOCK)))
    found = corners(results, 0)
    assert len(found) == 5 * 36
    for copy in range(5):
        placed = (corners(results, 1) - [0.05, 0, 0]) @ about(2, 8 + copy * 0.4 * np.pi).T
        gaps = np.linalg.norm(placed[:, None] + [0.05, 0, 0] - found, axis=2)
        assert gaps.min(axis=1).max() < 1e-6
