"""Walls that move to hold a force."""

import h5py
import numpy as np
import pytest
from cases import DOWN, POISSON, RADIUS, ball, box, case, floor, group, resting_overlap, wall
from jobs import Job
from pytest import approx
from runner import launches
from same_bits import VORTEX, assert_same_bits


def servo(force, max_speed=0.1, direction=(0, 0, -1), **keys):
    return {"servo": {"direction": direction, "force": force, "max_speed": max_speed}, **keys}


def lid(height, motion, **keys):
    return wall("lid", plane={"point": [0, 0, height], "normal": [0, 0, -1]}, motion=motion, **keys)


def press(motion, gap=1e-4, base=None, **keys):
    """One grain between a floor and a lid, without gravity."""
    walls = [base or floor(), lid(2 * RADIUS + gap, motion)]
    return case([ball([0, 0, RADIUS])], walls, **keys)


def mean_force(series, since):
    first = np.searchsorted(series["time"], since)
    impulse, time = series["lid.impulse_z"], series["time"]
    return (impulse[-1] - impulse[first]) / (time[-1] - time[first])


@pytest.mark.parametrize(("young", "step"), [(1e7, 2e-5), (7e10, 4e-7)])
def test_a_lid_settles_at_the_depth_of_hertz_without_a_blow(run, young, step):
    depth = (3 * 2 * (1 - POISSON**2) / (4 * young * RADIUS**0.5)) ** (2 / 3)
    setup = press(servo("1 N"), gap=depth, end=8000 * step, step=step, rows=1000)
    series = run(setup, {"materials.bead.young": young}).series
    assert series["lid.fz"][-1] == approx(1, rel=1e-3)
    assert series["lid.dz"][-1] == approx(-3 * depth, rel=1e-3)
    assert series["lid.fz"].max() < 1.15


def test_a_fast_lid_does_not_crush_a_layer_of_linear_springs(run):
    layer = group(lattice={"origin": [0, 0, RADIUS], "spacing": [0.011] * 3, "counts": [5, 5, 1]})
    walls = [floor(), lid(2 * RADIUS + 1e-3, servo(25, max_speed=0.5))]
    setup = case([layer], walls, end=0.02, rows=1000, model="linear", stiffness=1e5)
    series = run(setup).series
    assert series["lid.dz"][-1] == approx(-1e-3 - 2 / 1e5, abs=1e-8)
    assert series["lid.fz"].max() < 2 * 25


def test_a_free_lid_goes_at_its_top_speed_while_it_is_active_and_driven(run):
    setup = press(servo(1, until=0.008), gap=0.1, end=0.01, step=1e-5)
    series = run(setup, {"walls.lid.active.from": 0.002}).series
    travel = 0.1 * np.clip(series["time"] - 0.002, 0, 0.006)
    assert -series["lid.dz"] == approx(travel, abs=0.1 * 1.01e-5)


def test_a_lid_follows_a_sinking_floor_without_losing_force(run):
    sinking = floor(motion={"translate": {"velocity": [0, 0, -0.02]}})
    series = run(press(servo(1), gap=0, base=sinking, end=0.15, step=1e-5)).series
    assert series["lid.fz"][-1] == approx(1, rel=1e-3)
    assert series["lid.dz"][-1] == approx(-0.003 - 2 * resting_overlap(1), rel=1e-3)


def test_a_lid_backs_off_when_its_table_asks_for_less(run):
    table = {"table": [[0.03, 4], [0.04, "500 mN"]]}
    series = run(press(servo(table), end=0.12, step=1e-5, rows=12)).series
    assert series["lid.fz"][[3, -1]] == approx([4, 0.5], rel=0.01)


def test_a_later_rotation_turns_the_direction(run):
    """A quarter turn about y takes the lid from above the grain to beside it."""
    quarter = {"rotate": {"axis": [0, 1, 0], "rate": np.pi / 2 / 0.01}, "until": 0.01}
    stop = wall(plane={"point": [-RADIUS, 0, 0], "normal": [1, 0, 0]})
    walls = [stop, lid(RADIUS + 1.5e-3, [servo(1), quarter])]
    series = run(case([ball([0, 0, 0])], walls, end=0.1, step=1e-5)).series
    assert series["lid.fx"][-1] == approx(1, rel=1e-3)
    assert series["lid.dx"][-1] == approx(-1.5e-3 - 2 * resting_overlap(1), rel=1e-3)


def sheared_bed(end=0.2):
    """Its lid is pressed down and dragged, and a second servo squeezes it from one side."""
    region = box([0, 0, 0], [0.05, 0.04, 0.04])
    bed = group(diameter={"uniform": [0.008, 0.01]}, fill={"region": region, "fraction": 0.45})
    dragged = [servo(5, max_speed=0.4), {"translate": {"velocity": [0.1, 0, 0]}, "from": 0.02}]
    walls = [
        floor(),
        lid(0.04, dragged, wear="archard"),
        wall("back", plane={"point": [0, 0, 0], "normal": [0, 1, 0]}),
        wall(
            "side",
            plane={"point": [0, 0.04, 0], "normal": [0, -1, 0]},
            motion=servo(4, direction=[0, -1, 0], until=0.05),
        ),
    ]
    domain = ((0, -0.01, -0.01), (0.05, 0.05, 0.06))
    keys = {"step": 1.25e-5, "rows": 20, "gravity": DOWN, "rolling_friction": 0.2}
    return case([bed], walls, end=end, domain=domain, periodic="x", **keys)


def lid_height(results, index):
    with h5py.File(results.snapshot_files("walls")[index]) as snapshot:
        corners = snapshot["VTKHDF/Points"][:].reshape(-1, 3, 3)
        return corners[snapshot["VTKHDF/CellData/wall"][:] == 1, :, 2].mean()


@pytest.fixture(scope="module")
def sheared(run):
    return run(sheared_bed())


def test_a_dragged_lid_holds_its_mean_force_and_is_drawn_where_it_is(sheared):
    series = sheared.series
    assert mean_force(series, since=0.1) == approx(5, rel=0.02)
    assert series["lid.dx"][-1] == approx(0.1 * 0.18)
    assert series["lid.dz"][-1] < -0.002
    assert lid_height(sheared, -1) == approx(0.04 + series["lid.dz"][-1])


def test_a_servo_gives_the_same_bits_on_any_split_and_output_and_across_a_restart(runner, run):
    setup = sheared_bed(end=0.03)
    whole = run(setup)
    assert min(whole.series["lid.fz"][-1], whole.series["side.fy"][-1]) > 0
    assert_same_bits(run(setup, {"output.series": {"every_steps": 5}}, ranks=2), whole)
    path, output = runner.prepare(setup)
    Job(output, path, {"time.end": 0.0250375}).sit(ranks=3)
    assert_same_bits(Job(output, path, {"execution.skin": 0.004}).resume(), whole)


def row_of_presses(count=18):
    """Each disc presses its own grain. They start and stop at odd steps, and rest for long."""
    places = [[3 * RADIUS * k, 0, RADIUS] for k in range(count)]
    discs = [
        wall(
            f"disc{k}",
            disc={"center": [x, y, 2 * z + 2e-5], "normal": [0, 0, 1], "radius": RADIUS},
            motion=servo(
                {"table": [[0, 0.1], [0.05, 0.1 * (k + 2)]]},
                **{"from": 0.0031 + 0.00013 * k + 0.03 * (k % 2), "until": 0.015 + 0.035 * (k % 2)},
            ),
        )
        for k, (x, y, z) in enumerate(places)
    ]
    balls = [ball(place, name=f"ball{k}") for k, place in enumerate(places)]
    domain = ((-0.02, -0.02, -0.01), (3 * RADIUS * count, 0.02, 0.02))
    return case(balls, [floor(), *discs], end=0.065, step=1e-5, rows=2, domain=domain)


def test_many_servos_with_rests_between_them_give_the_same_bits_on_one_rank_and_on_two(run):
    whole = run(row_of_presses())
    assert all(whole.series[f"disc{k}.fz"][-1] > 0.1 for k in range(18))
    assert_same_bits(run(row_of_presses(), ranks=2), whole)


def test_one_rank_updates_its_servos_as_a_task_of_each_step(run):
    results = run(press(servo(1), end=0.002, step=1e-5))
    driving = [int(row["step"]) for row in launches(results) if row["kernel"] == "walls.drive"]
    assert sorted(driving) == list(range(200))


def test_a_lid_goes_on_from_where_an_earlier_run_left_it(run, sheared):
    setup = {**sheared_bed(end=0.01), "start_from": str(sheared.folder), "particles": []}
    later = run(setup, {"walls.side.motion": None})
    assert later.series["lid.dz"][0] == approx(sheared.series["lid.dz"][-1], abs=1e-12)
    assert lid_height(later, 0) == approx(lid_height(sheared, -1))
    assert mean_force(later.series, since=0) == approx(5, rel=0.1)


BESIDE = {"center": [0.1, 0, 0.01], "normal": [0, 0, 1], "radius": 0.02}
ASTRAY = {
    "through a floor": ([floor()], {"disc": BESIDE}, (0, 0, -1), 'through the wall "floor"'),
    "without a floor": ([], {"disc": BESIDE}, (0, 0, -1), "out of the domain"),
    "the wrong way": (
        [],
        {"plane": {"point": [0, 0, 0.02], "normal": [0, 0, -1]}},
        (0, 0, 1),
        "out of the domain",
    ),
}


@pytest.mark.parametrize(("others", "shape", "direction", "words"), ASTRAY.values(), ids=ASTRAY)
def test_a_lid_that_misses_the_grains_ends_the_run(runner, others, shape, direction, words):
    walls = [*others, wall("lid", **shape, motion=servo(1, 5, direction))]
    error, _ = runner.fail(case([ball([0, 0, RADIUS])], walls, end=0.1, step=1e-5))
    assert error.code == 3
    assert "walls.lid: its servo meets no grains" in error.message
    assert words in error.message


@pytest.mark.parametrize("ranks", [1, 2])
@pytest.mark.parametrize("ends", ["servo", "lid", "floor"])
def test_a_lid_that_passes_the_floor_just_before_something_ends_is_caught(runner, ends, ranks):
    # It is through after 1 ms.
    until = {name: {"until": 1.14e-3} if name == ends else {} for name in ("servo", "lid", "floor")}
    low = {**BESIDE, "center": [0.1, 0, 1e-4]}
    motion = servo(1, 0.1) | until["servo"]
    walls = [floor(), wall("lid", disc=low, motion=motion)]
    for one in walls:
        if until[one["name"]]:
            one["active"] = until[one["name"]]
    error, _ = runner.fail(case([ball([0, 0, RADIUS])], walls, end=6e-3, step=1e-5), ranks=ranks)
    assert error.code == 3
    assert 'through the wall "floor"' in error.message


MISTAKES = {
    "two servos": ({"walls.lid.motion": [servo(1), servo(2)]}, "a wall can have one servo"),
    "a pull": ({"walls.lid.motion.servo.force": -1}, "0 or more"),
    "a pressure": ({"walls.lid.motion.servo.force": "2 kPa"}, "is a pressure; expected a force"),
    "no direction": ({"walls.lid.motion.servo.direction": [0, 0, 0]}, "servo.direction"),
}


@pytest.mark.parametrize(("settings", "part"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named(runner, settings, part):
    error, _ = runner.fail(press(servo(1), end=0.01), settings)
    assert error.code == 2
    assert part in error.message


def test_a_fluid_without_grains_refuses_a_servo(runner):
    piston = {"name": "piston", **box([0.01] * 3, [0.015] * 3), "motion": servo(1)}
    error, _ = runner.fail({**VORTEX, "walls": [piston]})
    assert error.code == 2
    assert "a servo feels only grains, and there are none" in error.message


@pytest.mark.gpu
@pytest.mark.usefixtures("gpu")
@pytest.mark.parametrize("schedule", ["cooperative", "graph", "streams"])
@pytest.mark.parametrize("setup", [sheared_bed(end=0.03), row_of_presses()], ids=["bed", "row"])
def test_the_gpu_gives_the_cpus_bits_with_servos(run, schedule, setup):
    on_gpu = run(setup, {"execution.schedule": schedule}, backend="cuda")
    assert on_gpu.summary["schedule"] == schedule
    assert_same_bits(on_gpu, run(setup, backend="cpu"))
