"""saltation.engine: a case that is stepped, read and changed from Python."""

import concurrent.futures
import inspect
import json
import os
import runpy
import shutil
import subprocess
import sys
import warnings

import numpy as np
import pytest
import saltation
from cases import DOWN, MASS, RADIUS, G, ball, box, case, floor, group, resting_ball, wall
from driven import printed, script, simulation
from runner import BACKEND, INPUTS, MIXED
from saltation.engine import InputError, MachineError, UnstableError
from saltation.program import REPOSITORY

EXAMPLES = REPOSITORY / "docs/examples"
SHORT = {"time.steps": 240, "walls.paddle": None}
on_host = pytest.mark.skipif(BACKEND != "cpu", reason="NumPy reads only the host's memory")


def three_balls(**keys):
    places = [[0.1, 0, 0], [-0.1, 0, 0.1], [0, 0.2, 0]]
    balls = group(list=[{"position": place} for place in places])
    return case([balls], end=0.1, step=1e-5, **keys)


def stir(sim):
    """Changes the grains by their ids, sends them half round the domain, and moves a wall."""
    grains = sim.particles
    some = (grains["id"] % 3 == 0)[:, None]
    grains["velocity"] = np.where(some, [0.3, -0.2, 0.1], grains["velocity"])
    grains["spin"] += some * [0, 40, 0]
    grains["position"] += [0.0301, 0, 0]
    sim.walls["floor"].set_motion(velocity=[0.5, 0, 0.1], spin=[0, 0, 3])


@pytest.fixture(scope="module")
def short_run(run):
    return run(MIXED, SHORT)


@pytest.mark.parametrize("name", ["mixed", "fed", "shaped", "bonded", "coupled", "stirred", "slab"])
def test_untouched_it_writes_what_the_command_does_whatever_is_read_between(run, tmp_path, name):
    path = INPUTS / f"{name}.yaml"
    settings = {"time.steps": 13 if name in ("stirred", "slab") else 240}
    expected = run(path, settings)
    random = np.random.default_rng(22)
    with simulation(path, set=settings, output=tmp_path / "out") as sim:
        while not sim.ended:
            sim.step(random.choice([0, 1, 1, 2, 7, 30]))
            reads = [lambda: sim.state_hash, lambda: sim.readings, lambda: dict(sim.particles)]
            for k in random.permutation(3)[: random.integers(4)]:
                reads[k]()
        assert sim.state_hash == expected.summary["state_hash"]
    assert saltation.open(tmp_path / "out").summary["state_hash"] == sim.state_hash
    assert (tmp_path / "out/series.csv").read_text() == (expected.folder / "series.csv").read_text()


@pytest.mark.parametrize("name", ["fed", "shaped"])
def test_fields_and_readings_are_those_of_the_files(run, name):
    path = INPUTS / f"{name}.yaml"
    settings = {"time.steps": 700 if name == "fed" else 50}
    expected = run(path, settings)
    with simulation(path, set=settings) as sim:
        sim.run()
        for field, values in expected.snapshot(-1).items():
            np.testing.assert_array_equal(sim.particles[field], values, field)
        for column, value in sim.readings.items():
            np.testing.assert_allclose(value, expected.series[column][-1], rtol=1e-8)
        assert name != "fed" or sim.readings["removed"] > 0


def test_readings_leave_out_the_means_between_rows():
    with simulation(MIXED, set=SHORT | {"walls.floor.wear": "archard"}) as sim:
        sim.run()
        assert {"floor.work", "floor.worn_volume"} <= set(sim.readings)
        assert not {"floor.power", "floor.wear_rate"} & set(sim.readings)


def test_the_loop_on_time_ends_and_without_output_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with simulation(three_balls(), set={"time.end": "14 ms", "time.step": 1e-6}) as sim:
        while sim.time < 0.014:  # 14000 * 1e-6 is less.
            sim.step(900)
        assert (sim.steps, sim.ended) == (14000, True)
        with pytest.raises(InputError, match="has ended, at 0.014 s"):
            sim.step()
    assert list(tmp_path.iterdir()) == []


def test_stop_when_ends_it():
    falling = three_balls(gravity=DOWN)
    with simulation(falling, set={"time.stop_when": {"column": "ball.vz", "below": -0.25}}) as sim:
        sim.run()
        assert sim.time == 0.03  # The first row after 0.25 / G.


@pytest.mark.parametrize("at", [0, 501])
@pytest.mark.parametrize("shape", [None, {"box": [0.01, 0.01, 0.01]}])
def test_grains_fly_on_from_what_is_set(at, shape):
    flight = three_balls(gravity=DOWN)
    if shape:
        flight["shapes"], flight["particles"][0]["shape"] = {"die": shape}, "die"
    place = np.array([[-0.2, 0.1, 0.2], [0.2, 0, 0], [0, 0, 0.1]])
    velocity, spin = np.array([[1, 0, 2], [0, -1, 0], [0, 0, 0]]), [0, 3, 40]
    with simulation(flight) as sim:
        sim.step(at)
        for name, values in {"velocity": velocity, "position": place, "spin": spin}.items():
            sim.particles[name] = values
        np.testing.assert_allclose(sim.particles["velocity"], velocity, atol=1e-6)
        sim.step(2000)
        time, gravity = 0.02, np.array(DOWN)
        expected = place + velocity * time + gravity * time**2 / 2
        np.testing.assert_allclose(sim.particles["position"], expected, atol=1e-8)
        np.testing.assert_allclose(sim.particles["velocity"], velocity + gravity * time, atol=1e-6)
        np.testing.assert_allclose(sim.particles["spin"], [spin] * 3, atol=1e-3)


def test_a_grain_that_is_put_before_another_strikes_it_across_a_periodic_face():
    with simulation(three_balls(periodic="x", restitution=1, friction=0)) as sim:
        sim.step(10)
        sim.particles["position"] = [[0.294, 0, 0], [0.306 + 6, 0, 0], [0, 0.2, 0]]
        sim.particles["velocity"] = [[1, 0, 0], [0, 0, 0], [0, 0, 0]]
        sim.step(500)
        np.testing.assert_allclose(sim.particles["velocity"][:, 0], [0, 1, 0], atol=1e-3)


def test_a_temperature_that_is_set_is_conducted():
    pair = case([group(list=[{"position": [x, 0, 0]} for x in (0, 0.0099)])], end=1, step=1e-5)
    pair["particles"][0] |= {"fixed": False, "temperature": 300}
    pair["materials"]["bead"] |= {"conductivity": 400, "heat_capacity": 1}
    with simulation(pair) as sim:
        sim.step(1)
        sim.particles["temperature"] = [400, 300]
        sim.step(20)
        hot, cold = sim.particles["temperature"]
        assert 300.1 < cold < hot < 399.9
        assert hot + cold == pytest.approx(700, abs=1e-4)


@pytest.mark.parametrize("name", ["mixed", "shaped", "coupled"])
def test_setting_what_was_read_changes_no_bit(name):
    with simulation(INPUTS / f"{name}.yaml") as sim:
        sim.step(33)
        before = sim.state_hash
        for field in {"position", "velocity", "spin", "temperature"} & set(sim.particles):
            sim.particles[field] = sim.particles[field]
        assert sim.state_hash == before


def test_a_bed_that_is_moved_as_a_whole_keeps_its_contacts():
    """Friction holds the ball on the slope, so a lost spring would show as a slip."""
    slope = case(
        [resting_ball()], [floor()], end=1, step=1e-5, gravity=(1, 0, -G), rolling_friction=0.5
    )
    with simulation(slope) as moved, simulation(slope) as left:
        for sim in (moved, left):
            sim.step(3000)
        moved.particles["position"] += [0, 1e-4, 0]
        for sim in (moved, left):
            sim.step(20)
        assert moved.walls["floor"].force == pytest.approx(left.walls["floor"].force, rel=1e-4)
        assert moved.walls["floor"].force[0] == pytest.approx(MASS, rel=0.2)


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("velocty", 0, 'did you mean "velocity"'),
        ("temperature", 300, 'has no "temperature"'),
        ("radius", 0.01, "can only be read"),
        ("velocity", np.zeros((2, 3)), r"fit \(3, 3\)"),
        ("velocity", "fast", "takes numbers"),
        ("velocity", [[1, 1, 1], [0, np.nan, 0], [1, 1, 1]], "id 1: .* finite"),
        ("spin", np.inf, "finite"),
        ("position", [[0, 0, 0], [0.1, 0, 0], [0, 0, 0.31]], "id 2: .* inside the domain"),
    ],
)
def test_what_cannot_be_set_is_refused_whole(name, values, message):
    with simulation(three_balls()) as sim:
        before = sim.state_hash
        with pytest.raises(InputError, match=message):
            sim.particles[name] = values
        assert sim.state_hash == before
        sim.step()


def test_an_assignment_that_would_do_nothing_is_refused_with_its_cure():
    with simulation(INPUTS / "fed.yaml") as sim:
        for owner, name, cure in [
            (sim, "gravity", "set={"),
            (sim, "particles", "set={"),
            (sim.particles, "velocity", r'particles\["velocity"\] ='),
            (next(iter(sim.feeds.values())), "rate", "set_rate"),
            (next(iter(sim.walls.values())), "velocity", "set_motion"),
            (sim.walls, "floor", "by name"),
        ]:
            with pytest.raises(AttributeError, match=cure):
                setattr(owner, name, 0)


def test_grains_have_a_count_and_no_length():
    with simulation(three_balls()) as sim:
        assert sim.particles.count == 3
        with pytest.raises(TypeError, match="particles.count"):
            len(sim.particles)


def test_resuming_from_no_checkpoint_warns(tmp_path):
    options = {"output": tmp_path / "out", "resume": True}
    with pytest.warns(match="no checkpoint"), simulation(three_balls(), **options) as sim:
        sim.step(3)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        simulation(three_balls(), **options).close()


def test_bonded_grains_cannot_be_moved():
    with simulation(INPUTS / "bonded.yaml") as sim, pytest.raises(InputError, match="bonds"):
        sim.particles["position"] += 1e-3


def test_a_case_without_grains_or_with_none_yet_has_empty_fields():
    with simulation(INPUTS / "slab.yaml") as slab, simulation(INPUTS / "fed.yaml") as fed:
        assert dict(slab.particles) == {}
        assert fed.particles["position"].shape == fed.particles.on_device("spin").shape == (0, 3)
        fed.particles["velocity"] = 0


@on_host
def test_a_device_array_is_shared_and_outlasts_steps_and_the_simulation():
    with simulation(MIXED) as sim:
        sim.step(5)
        expected = dict(sim.particles)
        lent = {name: sim.particles.on_device(name) for name in expected}
        arrays = {name: np.from_dlpack(array) for name, array in lent.items()}
        assert np.shares_memory(arrays["spin"], np.from_dlpack(lent["spin"]))
        del lent
        sim.step(50)
        sim.particles.on_device("position").__dlpack__()
    for name, array in arrays.items():
        assert array.dtype == expected[name].dtype
        np.testing.assert_array_equal(array, expected[name])


@on_host
def test_a_field_is_set_from_a_device_array_of_any_strides():
    values = np.arange(18.0).reshape(3, 6) / 64
    with simulation(three_balls()) as sim:
        for array in (values[:, :3].T, values[::-1, ::2], values.astype(np.float32)[:, 3:]):
            sim.particles.set_on_device("velocity", array)
            np.testing.assert_allclose(sim.particles["velocity"], array, rtol=2e-7)
        wrong = {r"\(3, 3\), not \(3, 6\)": values, "float32": np.eye(3, dtype=int), "DLPack": [0]}
        for message, array in wrong.items():
            with pytest.raises(InputError, match=message):
                sim.particles.set_on_device("velocity", array)


def test_the_mean_force_holds_all_of_a_blow_that_the_present_force_misses():
    drop = case([ball([0, 0, 0.006], velocity=[0, 0, -1])], [floor()], end=1, restitution=1)
    with simulation(drop) as sim:
        ground = sim.walls["floor"]
        sim.step(2000)
        assert list(ground.force) == [0, 0, 0]
        for _ in range(2):
            assert ground.mean_force[2] == pytest.approx(-2 * MASS / 0.004, rel=1e-3)
        sim.step(10)
        assert list(ground.mean_force) == [0, 0, 0]


def test_a_wall_that_is_set_going_strikes_a_distant_grain():
    bat = wall("bat", **box([-0.11, -0.1, -0.1], [-0.1, 0.1, 0.1]))
    with simulation(case([ball([0, 0, 0])], [bat], end=1, step=1e-5, restitution=1)) as sim:
        sim.step(7)
        sim.walls["bat"].set_motion(velocity=[2, 0, 0])
        sim.step(5000)
        assert sim.walls["bat"].displacement == pytest.approx([0.1, 0, 0])
        assert sim.particles["velocity"][0] == pytest.approx([4, 0, 0], abs=0.01)


def test_a_wall_turns_about_its_pivot_and_stops():
    hinge = {"origin": [0.15, 0.15, 0.1], "axis": [1, 0, 0], "rate": 0}
    arm = wall("arm", **box([0.1, 0.1, 0.1], [0.2, 0.2, 0.2]), motion={"rotate": hinge})
    with simulation(case([ball([0, 0, -0.1])], [arm], end=1, step=1e-5)) as sim:
        arm = sim.walls["arm"]
        arm.set_motion(velocity=[0, 0, 1], spin=[0, 0, 50 * np.pi])
        sim.step(1000)
        assert arm.spin == pytest.approx([0, 0, 50 * np.pi])
        arm.set_motion()
        sim.step(100)
        assert arm.rotation @ [1, 0, 0] == pytest.approx([0, 1, 0], abs=1e-9)
        assert arm.pivot == pytest.approx([0.15, 0.15, 0.11])
        assert list(arm.velocity) == [0, 0, 0]
        for wrong in ([1, 2], [0, 0, np.nan], "up"):
            with pytest.raises(InputError, match="walls.arm: spin takes three finite numbers"):
                arm.set_motion(spin=wrong)


def test_a_feed_gives_the_rate_that_is_set():
    stream = {"region": box([-0.2, -0.2, 0], [0.2, 0.2, 0.2]), "mass_rate": 1}
    with simulation(case([group(stream=stream, velocity=[0, 0, -1])], end=1, step=2e-5)) as sim:
        sim.step(2500)
        sim.feeds["ball"].set_rate(3)
        sim.step(2500)
        sim.feeds["ball"].set_rate(0)
        sim.step(2500)
        assert sim.readings["inserted_mass"] == pytest.approx(0.2, abs=2 * MASS)
        with pytest.raises(InputError, match="from 0 up"):
            sim.feeds["ball"].set_rate(-1)


def test_what_is_set_holds_through_a_new_stage(run):
    process = case([ball([0, 0, 0.1])], [floor()], end=0.02, step=1e-5)
    del process["time"]["end"]
    process["stages"] = [
        {"name": "float", "duration": 0.01},
        {"name": "fall", "duration": 0.01, "set": {"gravity": list(DOWN)}},
    ]
    with simulation(process) as untouched, simulation(process) as sim:
        untouched.run()
        assert untouched.state_hash == run(process).summary["state_hash"]
        sim.step(500)
        assert sim.stage == "float"
        sim.particles["velocity"] = [1, 0, 0]
        sim.walls["floor"].set_motion(velocity=[0, 0, 1])
        sim.step(1500)
        assert (sim.stage, sim.ended) == ("fall", True)
        assert sim.particles["velocity"][0] == pytest.approx([1, 0, -0.01 * G], rel=1e-3)
        assert sim.walls["floor"].displacement[2] == pytest.approx(0.015)


def test_the_time_in_a_zone_is_a_field():
    zone = {"name": "left", "residence": {"region": box([-0.3, -0.3, -0.3], [-0.05, 0.3, 0.3])}}
    with simulation(three_balls() | {"probes": [zone]}) as sim:
        sim.step(1000)
        assert sim.particles["residence_left"] == pytest.approx([0, 0.01, 0], abs=1e-3)


def test_a_changed_run_that_is_closed_early_resumes_to_the_same_bits(tmp_path):
    def begin(sim):
        sim.step(100)
        stir(sim)

    settings = SHORT | {"output.checkpoints": {"every_steps": 50}}
    with simulation(MIXED, set=settings) as whole:
        begin(whole)
        whole.run()
    with simulation(MIXED, set=settings, output=tmp_path / "out") as sim:
        begin(sim)
    assert saltation.open(tmp_path / "out").summary["status"] == "stopped"
    with pytest.raises(InputError, match="overwrite=True"):
        simulation(MIXED, set=settings, output=tmp_path / "out")
    with simulation(MIXED, set=settings, output=tmp_path / "out", resume=True) as sim:
        assert sim.steps == 100
        sim.run()
    assert sim.state_hash == whole.state_hash
    with pytest.raises(InputError, match="already finished"):
        simulation(MIXED, set=settings, output=tmp_path / "out", resume=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"case": "nowhere.yaml"}, "nowhere.yaml"),
        ({"case": {"domain": object()}}, "a case holds numbers"),
        ({"case": three_balls() | {"gravty": 0}}, '^gravty: .*"gravity"'),
        ({"set": {"time.end": "4 kg"}}, "is a mass"),
        ({"backend": "gpu"}, "cpu"),
        ({"resume": True}, "needs an output"),
        ({"comm": 4}, "mpi4py"),
    ],
)
def test_bad_input_is_an_exception(options, message):
    with pytest.raises(InputError, match=message):
        simulation(**{"case": three_balls(), **options})


@pytest.mark.parametrize("name", ["velocity", "position"])
def test_a_run_that_blows_up_raises_and_says_so_in_its_summary(tmp_path, name):
    with simulation(three_balls(), output=tmp_path / "out") as sim:
        sim.particles[name] = 1e6 if name == "velocity" else np.eye(3) * RADIUS / 10
        with pytest.raises(UnstableError):
            sim.readings["contacts"]
            sim.step(100)
        with pytest.raises(InputError, match="has failed"):
            sim.step()
    assert saltation.open(tmp_path / "out").summary["status"] == "unstable"


def test_a_write_that_fails_is_an_exception(tmp_path):
    with pytest.raises(MachineError), simulation(MIXED, output=tmp_path / "out") as sim:
        (tmp_path / "out").rename(tmp_path / "away")
        (tmp_path / "out").touch()
        sim.run()


def test_a_closed_simulation_keeps_its_clock_and_refuses_the_rest():
    sim = simulation(three_balls())
    sim.step(3)
    ball_mass = sim.readings["ball.mass"]
    sim.close()
    sim.close()
    assert (sim.steps, ball_mass) == (3, pytest.approx(3 * MASS))
    for call in (sim.step, lambda: sim.readings, lambda: sim.particles["id"]):
        with pytest.raises(InputError, match="closed"):
            call()


def test_several_run_at_once_on_threads_beside_h5py(short_run, tmp_path):
    def whole(name):
        with simulation(MIXED, set=SHORT, output=tmp_path / name) as sim:
            with pytest.raises(InputError):
                simulation(MIXED, set=SHORT, output=tmp_path / name, overwrite=True)
            sim.run()
        return sim.state_hash, saltation.open(tmp_path / name).particles[-1].step

    with concurrent.futures.ThreadPoolExecutor(3) as pool:
        assert set(pool.map(whole, "abc")) == {(short_run.summary["state_hash"], 240)}


def test_ctrl_c_interrupts_a_call_and_no_handler_is_touched(tmp_path):
    text = """
        import threading, time
        def handlers():
            return [line for line in open("/proc/self/status") if line[:6] in ("SigIgn", "SigCgt")]
        def interrupt():  # It gets here only if the GIL is free.
            while True:
                try:
                    sim.state_hash
                except engine.InputError:
                    return os.kill(os.getpid(), signal.SIGINT)
                time.sleep(0.01)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=int).start()  # The C library takes a signal for its first thread.
        before = handlers()
        with Simulation(MIXED, set={"time.steps": 10**12, "output.snapshots": "none"}) as sim:
            try:
                threading.Timer(0.1, interrupt).start()
                sim.run()
            except KeyboardInterrupt:
                steps = sim.steps
            sim.step(5)
            print(steps > 0, sim.steps - steps, handlers() == before or sim.backend == "cuda")
    """
    assert printed(tmp_path, text) == ["True", "5", "True"]


def test_one_that_is_left_open_is_finished_at_exit(tmp_path):
    printed(tmp_path, 'sim = Simulation(MIXED, output="out"); os.chdir("/"); sim.step(3)')
    assert json.loads((tmp_path / "out/summary.json").read_text())["steps"] == 3


@pytest.mark.parametrize("first", ["mpi4py", "saltation"])
def test_two_ranks_read_and_set_all_grains_to_the_bits_of_one(tmp_path, first):
    pytest.importorskip("mpi4py")
    with simulation(MIXED, set=SHORT) as sim:
        sim.step(100)
        stir(sim)
        sim.run()
        positions = sim.particles["position"]
    text = inspect.getsource(stir) + inspect.cleandoc(f"""
        sim = Simulation(MIXED, set={SHORT}, output="out")
        from mpi4py import MPI
        sim.step(100)
        stir(sim)
        sim.run()
        np.save(f"positions{{sim.rank}}", sim.particles["position"])
        counts = MPI.COMM_WORLD.allgather(sim.particles.on_device("id").shape[0])
        assert min(counts) > 0 and sum(counts) == {len(positions)}
        {"MPI.Finalize()" if first == "mpi4py" else ""}
    """)
    printed(tmp_path, text, 2, before="from mpi4py import MPI" if first == "mpi4py" else "")
    assert saltation.open(tmp_path / "out").summary["state_hash"] == sim.state_hash
    for rank in range(2):
        np.testing.assert_array_equal(np.load(tmp_path / f"positions{rank}.npy"), positions)


def test_on_two_ranks_errors_and_signals_reach_both_and_each_may_run_alone(short_run, tmp_path):
    pytest.importorskip("mpi4py")
    text = f"""
        from mpi4py import MPI
        world, seen = MPI.COMM_WORLD, []
        with Simulation(MIXED, set={SHORT}, comm=world.Split(world.rank)) as alone:
            alone.run()
        with Simulation(MIXED, set={{"time.steps": 10**12}}, comm=world) as sim:
            try:
                sim.particles["spin"] = np.where(sim.particles["id"][:, None] == 7, np.nan, 0)
            except engine.InputError:
                seen.append("input")
            signal.signal(signal.SIGALRM, signal.default_int_handler)
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.3 * world.rank)
                sim.run()
            except KeyboardInterrupt:
                seen.append("signal")
            try:
                sim.particles["velocity"] = 1e6
                sim.step()
            except engine.UnstableError:
                seen.append("unstable")
        seen = world.reduce([alone.state_hash, *seen])
        print(*seen or [])
    """
    each = [short_run.summary["state_hash"], "input", "signal", "unstable"]
    assert printed(tmp_path, text, 2) == 2 * each


def test_an_exception_on_one_rank_ends_the_job(tmp_path):
    text = """
        with Simulation(MIXED) as sim:
            sim.step(1 // sim.rank)
    """
    done = script(tmp_path, text, 2)
    assert done.returncode == 1
    assert "ZeroDivisionError" in done.stderr


def test_the_reader_alone_says_how_to_get_the_engine(tmp_path):
    shutil.copytree(REPOSITORY / "scripts/python/saltation", tmp_path / "saltation")
    done = subprocess.run(
        [sys.executable, "-c", "import saltation; print('read'); import saltation.engine"],
        cwd=tmp_path,
        env={**os.environ, "SALTATION": str(tmp_path / "nothing"), "PYTHONPATH": ""},
        capture_output=True,
        text=True,
    )
    assert done.stdout == "read\n"
    assert "ImportError: saltation.engine needs" in done.stderr
    assert "scripts/build" in done.stderr


def test_the_controller_holds_the_feeder_to_its_rate_though_the_gate_sinks(tmp_path):
    example = runpy.run_path(EXAMPLES / "feeder.py")
    with simulation(example["CASE"], output=tmp_path / "out") as sim:
        example["control"](sim)
    series = saltation.open(tmp_path / "out").series

    def slope(column, start):
        return np.diff(np.interp([start, start + 1], series["time"], series[column]))[0]

    for start in (1, 3):
        assert slope("weigher.mass", start) == pytest.approx(0.2, rel=0.05)
    assert slope("belt.dx", 3) > 1.3 * slope("belt.dx", 1)


def test_the_tractors_work_goes_into_its_bodies_and_into_the_gravel():
    example = runpy.run_path(EXAMPLES / "tine.py")
    with simulation(example["CASE"], set={"time.end": 1.2}) as sim:
        way, angle, speed, spin = example["drive"](sim).T
        into_gravel = sim.walls["tine"].work
        assert sim.walls["tine"].pivot[0] == pytest.approx(way[-1] - 0.03, abs=1e-4)
    motor = np.sum(12 * (1 - speed[1:] / 0.2) * np.diff(way))
    damper = np.sum(0.02 * spin[1:] * np.diff(angle))
    stored = 0.3 * angle**2 + 0.4 * G * 0.06 * (1 - np.cos(angle))
    kinetic = 1.2 * speed**2 + 0.001 * spin**2 - 0.024 * np.cos(angle) * speed * spin
    assert into_gravel > 0.3 * motor
    assert motor == pytest.approx(into_gravel + damper + stored[-1] + kinetic[-1], rel=0.01)
