"""Streams bring what they are asked for, where there is room, and sinks take what enters them."""

import json
import shutil

import numpy as np
import pytest
import yaml
from cases import DOWN, MASS, RADIUS, G, box, case, floor, group, masses, pair_overlaps, plain, wall
from jobs import Job, edited
from runner import MIXED, program
from saltation.program import REPOSITORY
from saltation.results import Results
from same_bits import assert_same_bits
from sweeps import Sweep

FED = MIXED.with_name("fed.yaml")
SIZES = {"uniform": [0.004, 0.01]}
INLET = box([-0.05, -0.05, 0], [0.05, 0.05, 0.04])
SHAFT = ((-0.1, -0.1, -0.1), (0.1, 0.1, 0.1))
DEEP = ((-0.1, -0.1, -0.5), SHAFT[1])


def rain(name="rain", diameter=2 * RADIUS, speed=4, region=INLET, **stream):
    return group(name, diameter, velocity=[0, 0, -speed], stream={"region": region, **stream})


def shaft(groups, walls=(), end=0.2, domain=SHAFT, **keys):
    built = case(groups, walls, end=end, step=2e-5, domain=domain, **keys)
    built["materials"]["bead"]["young"] = 1e7
    return built


@pytest.fixture(scope="module")
def fed(run):
    return run(FED)


def test_rates_are_met_within_a_hundredth_at_every_row(run):
    groups = [rain("a", rate=9000), rain("b", SIZES, mass_rate="10 t/h")]
    results = run(shaft(groups, end=0.1, rows=37, domain=DEEP))
    series, time = results.series, results.series["time"]
    assert series["particles"][0] == series["removed"][-1] == 0
    assert (np.abs(series["a.count"] - 9000 * time) <= 90 * time + 0.5).all()
    assert (np.abs(series["b.mass"] - time / 0.36) <= 0.01 * time / 0.36 + MASS / 2).all()
    np.testing.assert_equal(series["inserted"], series["particles"])
    np.testing.assert_allclose(series["inserted_mass"], series["a.mass"] + series["b.mass"])
    assert results.summary["choked"] == []
    assert results.summary["inserted"] == results.summary["particles"] == series["inserted"][-1]


def test_a_rate_follows_its_table(run):
    """A ramp, a level, a stop and a pause: the areas of a trapezium and a triangle."""
    times = [0.01, 0.03, 0.05, 0.06, 0.07, 0.08]
    rates = np.array([0, 1, 1, 0, 0, 1])
    groups = [
        rain("a", rate={"table": np.column_stack([times, 6000 * rates])}),
        rain("b", SIZES, mass_rate={"table": np.column_stack([times[:4], 2 * rates[:4]])}),
    ]
    series = run(shaft(groups, end=0.08, rows=8, domain=DEEP)).series
    areas = np.array([0, 0, 0.0025, 0.01, 0.02, 0.03, 0.035, 0.035, 0.04])
    assert series["a.count"] == pytest.approx(6000 * areas, abs=2)
    assert series["b.mass"] == pytest.approx(2 * np.minimum(areas, 0.035), abs=MASS)


def test_a_stream_that_a_stage_lets_go_on_does_not_make_up_for_its_pause(run):
    built = shaft([rain(rate=2000, count=10)], domain=DEEP) | {"time": {"step": 2e-5}}
    built["stages"] = [
        {"name": "first", "duration": 0.02},
        {"name": "more", "duration": 0.01, "set": {"particles.rain.stream.count": 100}},
    ]
    assert run(built).summary["inserted"] == pytest.approx(10 + 20, abs=1)


def test_a_stream_keeps_to_its_times_and_totals(run):
    timed = rain("timed", rate=2000, **{"from": 0.01, "until": 0.0302})
    groups = [timed, rain("few", rate=3000, count=25), rain("light", SIZES, rate=3000, mass=0.02)]
    built = shaft(groups, end=0.04, rows=40, domain=DEEP)
    series = run(built).series
    assert not series["timed.count"][series["time"] < 0.0101].any()
    assert set(series["timed.count"][series["time"] > 0.0302]) == {40}
    assert series["few.count"][-1] == 25
    assert series["light.mass"][-1] == pytest.approx(0.02, abs=MASS / 2)


def test_ids_follow_the_first_grains_by_step_and_then_group_and_velocities_are_as_given(run):
    lattice = {"origin": [0, 0, 0.08], "spacing": 0.02, "counts": [3, 1, 1]}
    groups = [rain("a", rate=1e5), rain("b", rate=5e4), group("old", lattice=lattice)]
    grains = run(shaft(groups, end=6e-5, rows=1, gravity=DOWN)).snapshot(-1)
    assert grains["id"].tolist() == list(range(12))
    assert grains["group"].tolist() == [2, 2, 2] + 3 * [0, 0, 1]
    ages = 2e-5 * np.repeat([2, 1, 0], 3)
    np.testing.assert_allclose(grains["velocity"][3:, 2], -4 - G * ages, rtol=0, atol=2e-6)


@pytest.mark.parametrize(("seed", "ranks"), [(1, 1), (2, 1), (3, 3)])
def test_new_grains_overlap_no_grain_image_or_wall_and_lie_in_their_region(run, seed, ranks):
    """Nothing moves, so any overlap is one that an insertion made."""
    random = np.random.default_rng(seed)
    size = random.uniform(0.05, 0.07, 3)
    centre, radius = size / 2, 0.02
    rod = {"from": [0, 0, -0.1], "to": [0, 0, 0.2], "radius": 0.006}
    rod |= {end: [*centre[:2], rod[end][2]] for end in ("from", "to")}
    regions = [
        box([0, 0, 0], size),
        {"sphere": {"center": centre, "radius": radius}},
        {"cylinder": {"from": [0, *centre[1:]], "to": [size[0], *centre[1:]], "radius": radius}},
    ]
    groups = [rain(f"g{k}", SIZES, 0, region, rate=3e5) for k, region in enumerate(regions)]
    on_faces = [[0.001, 0.01, 0.03], [0.012, size[1] - 0.001, 0.04], [0, 0, 0.045]]
    groups.append(group("old", list=[{"position": point} for point in on_faces]))
    walls = [wall(cylinder=rod), wall("bed", plane={"point": [0, 0, 0.008], "normal": [0, 0, 1]})]
    built = case(groups, walls, end=1e-3, step=2e-5, domain=([0, 0, 0], size), periodic="xy")
    results = run({**built, "seed": seed}, ranks=ranks)

    grains = results.snapshot(-1)
    position, reach, which = grains["position"], grains["radius"], grains["group"]
    assert min(np.bincount(which)[:3]) > 10
    assert masses(grains).sum() / 2500 > 0.15 * size.prod()
    assert len(pair_overlaps(grains, (*size[:2], 0))) == 0
    assert not results.series["contacts"].any()
    offset = position - centre
    assert (np.abs(np.hypot(*offset.T[:2]) - 0.006) >= reach).all()
    assert (position[:, 2] - reach >= 0.008).all()
    assert (np.abs(offset) + reach[:, None] <= size / 2)[which < 3].all()
    assert (np.linalg.norm(offset, axis=1) + reach <= radius)[which == 1].all()
    assert (np.hypot(*offset.T[1:]) + reach <= radius)[which == 2].all()


def test_a_choked_stream_says_so_and_still_brings_its_large_grains(runner):
    narrow = box([-0.02, -0.02, 0], [0.02, 0.02, 0.02])
    built = shaft([rain(diameter=SIZES, region=narrow, rate=1e6)], end=0.1, domain=DEEP)
    path, output = runner.prepare(built)
    message = Job(output, path, {}).sit()
    results = Results(output)
    count = results.summary["inserted"]
    assert "particles.rain: the stream's region is choked" in message
    assert f"room for {count} grains of the 100000 grains asked for" in message
    assert results.summary["choked"] == ["rain"]
    assert 500 < count < 5000
    assert 2 * results.snapshot(-1)["radius"].mean() == pytest.approx(0.007, rel=0.03)


def test_a_stream_meets_its_sieve_curve(run):
    sieve = {"sieve": [[0.003, 0], [0.004, 0.2], [0.006, 0.7], [0.008, 1]]}
    built = shaft([rain(diameter=sieve, mass_rate=5)], end=0.05, domain=DEEP)
    grains = run(built).snapshot(-1)
    shares, _ = np.histogram(
        2 * grains["radius"], [0.003, 0.004, 0.006, 0.008], weights=masses(grains)
    )
    np.testing.assert_allclose(shares / 0.25, [0.2, 0.5, 0.3], atol=0.01)


def test_a_stream_that_was_held_up_catches_up(run):
    lid = wall(plane={"point": [0, 0, 0.06], "normal": [0, 0, 1]}, active={"until": 0.02})
    results = run(shaft([rain(rate=4000)], [lid], end=0.04, rows=4))
    assert results.series["inserted"][1] == 0
    assert results.series["inserted"][-1] == pytest.approx(160, rel=0.01)
    assert results.summary["choked"] == []


def test_a_grain_leaves_at_the_step_at_which_its_centre_enters_a_sink(run):
    """Grains drift side by side through the faces of a periodic box, and meet nothing else."""
    velocity, size, step = np.array([7.1, 4.3, -5.2]), 0.12, 2e-5
    lattice = {"origin": [0.005] * 3, "spacing": 0.02, "counts": [6, 6, 6]}
    start, end = np.array([0.05, 0.02, 0.03]), np.array([0.09, 0.06, 0.11])
    built = case(
        [group(lattice=lattice, velocity=velocity)],
        end=500 * step,
        step=step,
        rows=500,
        domain=([0] * 3, [size] * 3),
        periodic="xyz",
    )
    regions = {
        "edge": box([-0.01, 0, 0.02], [0.0031, 0.05, 0.09]),
        "globe": {"sphere": {"center": [0.03, 0.09, 0.09], "radius": 0.021}},
        "tube": {"cylinder": {"from": start, "to": end, "radius": 0.011}},
    }
    built["sinks"] = plain([{"name": name, "region": region} for name, region in regions.items()])
    series = run(built).series

    sites = 0.005 + 0.02 * np.indices((6, 6, 6)).reshape(3, -1).T
    at = (sites + step * np.arange(1, 501)[:, None, None] * velocity) % size
    along = (at - start) @ (end - start) / ((end - start) @ (end - start))
    across = np.linalg.norm(at - start - along[..., None] * (end - start), axis=2)
    inside = np.array(
        [
            ((at >= [0, 0, 0.02]) & (at <= [0.0031, 0.05, 0.09])).all(axis=2),
            np.linalg.norm(at - [0.03, 0.09, 0.09], axis=2) <= 0.021,
            (along >= 0) & (along <= 1) & (across <= 0.011),
        ]
    )
    first = inside & (inside.any(axis=0).cumsum(axis=0) == 1)
    for name, expected in zip(regions, first.sum(axis=2).cumsum(axis=1), strict=True):
        assert expected[-1] > 5
        np.testing.assert_equal(series[f"{name}.count"][1:], expected)
        np.testing.assert_allclose(series[f"{name}.mass"][1:], MASS * expected)
    np.testing.assert_equal(series["removed"][1:], first.sum(axis=(0, 2)).cumsum())


def test_flow_probes_count_each_group_and_not_what_is_born_beyond_them(run):
    beside = box([0.06, -0.05, -0.06], [0.1, 0.05, -0.03])
    groups = [
        rain("a", SIZES, mass_rate=2),
        rain("b", rate=1000),
        rain("c", region=beside, rate=900),
    ]
    built = shaft(groups, end=0.1)
    built["sinks"] = [{"name": "bin", "region": box([-1, -1, -1], [1, 1, -0.08])}]
    gate = {"point": [0, 0, -0.02], "normal": [0, 0, -1]}
    above = box([-0.1, -0.1, -0.02], [0.1, 0.1, 0.1])
    built["probes"] = [{"name": name, "flow": {**gate, "group": name}} for name in "abc"]
    built["probes"] += [
        {"name": f"{n}_up", "particles": {"group": n, "region": above}} for n in "ab"
    ]
    series = run(built).series
    assert series["bin.count"][-1] == series["removed"][-1] > 300
    assert series["a.mass"][-1] + series["a_up.mass"][-1] == pytest.approx(0.2, rel=0.01)
    assert series["b.count"][-1] + series["b_up.count"][-1] == pytest.approx(100, abs=1)
    assert not series["c.count"].any()
    assert not series["c.mass"].any()


def test_memory_stays_flat_while_the_hold_up_turns_over_a_hundred_times(run):
    built = shaft([rain(rate=1e4, speed=10)], end=0.8, rows=100)
    built["sinks"] = [{"name": "bin", "region": box([-1, -1, -1], [1, 1, -0.03])}]
    unrecorded = {"execution.record": False}
    short, long = run(built, unrecorded | {"time.end": 0.1}), run(built, unrecorded)
    series = long.series
    assert series["removed"][-1] > 100 * series["particles"].max()
    np.testing.assert_equal(series["inserted"] - series["removed"], series["particles"])
    np.testing.assert_allclose(series["removed_mass"], MASS * series["removed"])
    assert long.summary["peak_device_bytes"] < short.summary["peak_device_bytes"] + 50_000
    assert long.summary["peak_host_bytes"] < short.summary["peak_host_bytes"] + 2_000_000
    # The step record is held until it makes a part of 4 MiB, as it has by 3 s.
    short, long = (run(built, {"time.end": end}).summary["peak_host_bytes"] for end in (3, 7))
    assert long < short + 2**22


def test_the_fed_case_does_all_that_it_is_for(fed):
    row = {name: values[-1] for name, values in fed.series.items()}
    sunk = [row[f"{name}.count"] for name in ("slot", "hole", "pipe")]
    assert min(sunk) > 0
    assert row["removed"] > sum(sunk)
    assert min(row["contacts"], row["gate.count"], row["bed.density"]) > 0
    assert row["rod.work"] != 0
    assert fed.summary["choked"] == ["coarse"]


@pytest.mark.parametrize(
    ("settings", "how"),
    [
        ({}, {"ranks": 3}),
        ({"execution.skin": "0.1 mm", "output.series": {"every_steps": 7}}, {"threads": 2}),
        ({"execution.skin": "4 mm", "output.snapshots": "none"}, {"ranks": 2}),
    ],
)
def test_ranks_skin_and_output_change_no_bit(run, fed, settings, how):
    assert_same_bits(run(FED, settings, **how), fed)


def test_a_run_without_output_ends_on_a_turn_with_the_same_hash(run):
    silent = {f"output.{kind}": "none" for kind in ("snapshots", "series", "checkpoints")}
    hashes = {run(FED, {"time.steps": 256, **s}).summary["state_hash"] for s in ({}, silent)}
    assert len(hashes) == 1


def test_resuming_on_other_ranks_goes_on_as_one_run(fed, tmp_path):
    job = Job(tmp_path, FED, {})
    job.sit(settings={"time.steps": 500}, ranks=2)
    job.sit("--resume", settings={"time.steps": 1000})
    assert_same_bits(job.resume(ranks=3), fed)
    assert (tmp_path / "series.csv").read_text() == (fed.folder / "series.csv").read_text()


def test_a_checkpoint_with_impossible_waiting_grains_is_refused(tmp_path):
    job = Job(tmp_path, FED, {})
    job.sit(settings={"time.steps": 500})
    with edited(job.checkpoints()[-1]) as file:
        file["waiting/radius"][0] = 2**31
    assert "its streams are not those of this case" in job.sit("--resume", code=2)


def test_a_run_starts_from_a_fed_one_and_its_ids_go_on(run, fed):
    setup = yaml.safe_load(FED.read_text())
    setup["particles"] = [{**setup["particles"][0], "name": "more"}]
    results = run({**setup, "start_from": str(fed.folder)}, {"time.steps": 40})
    before, after = fed.snapshot(-1), results.snapshot(-1)
    np.testing.assert_equal(results.snapshot(0)["id"], before["id"])
    assert results.series["inserted"][0] == 0
    new = after["id"][after["group"] == 2]
    assert len(new) > 5
    np.testing.assert_equal(new, fed.summary["inserted"] + np.arange(len(new)))


def test_members_of_a_sweep_are_fed_as_they_would_be_alone(fed, tmp_path):
    sweep = Sweep(tmp_path, FED, vary={"particles.fine.stream.mass_rate": [0.3, 0.1]})
    assert "choked" in sweep.sit("--at-once", "2")
    assert sweep.column("state_hash")[0] == fed.summary["state_hash"]
    assert float(sweep.column("inserted")[1]) < float(sweep.column("inserted")[0])


def test_check_counts_what_streams_will_bring_and_what_the_domain_can_hold(runner):
    built = shaft([rain("a", mass_rate=500 * MASS, until=1), rain("b", rate=100, count=30)], end=2)
    facts = runner.check(built)
    assert (facts["particles"], facts["inserted"], facts["most_particles"]) == (0, 530, 530)
    flood = runner.check(built, {"particles.a.stream.mass_rate": 1e6})
    assert flood["most_particles"] == pytest.approx(0.6 * 0.2**3 / (MASS / 2500), abs=1)
    assert flood["bytes_per_rank"] > facts["bytes_per_rank"] + 8000 * 200
    assert runner.check(built, {"time.step": "auto"})["time_step"] <= RADIUS / 10 / 4


SINK = {"name": "bin", "region": INLET}
MISTAKES = {
    "is a mass; expected a mass rate": {
        "particles.rain.stream": {"region": INLET, "mass_rate": "2 kg"}
    },
    'comes before "from"': {"particles.rain.stream.from": 2, "particles.rain.stream.until": 1},
    "too narrow for a grain": {"particles.rain.diameter": 0.05},
    "less than one grain": {"particles.rain.stream.mass": 1e-9},
    "keep it inside the domain": {"domain.max": [0.1, 0.1, 0.01]},
    "wholly behind the plane": {"walls": [floor()], "walls.floor.plane.point": [0, 0, 0.05]},
    "bead": {"contacts.pairs": []},
    "no grain can enter it": {"sinks": [{**SINK, "region": box([1, 1, 1], [2, 2, 2])}]},
    "a sink is also named": {"sinks": [{**SINK, "name": "rain"}]},
    "taken by an earlier item": {"sinks": [SINK, SINK]},
}


@pytest.mark.parametrize("cause", MISTAKES)
def test_bad_input_is_refused_with_its_cause(runner, cause):
    error, _ = runner.fail(shaft([rain(rate=10)]), MISTAKES[cause])
    assert error.code == 2
    assert cause in error.message


def test_the_chute_example_meets_its_rate(tmp_path):
    chute = REPOSITORY / "configs/examples/chute.yaml"
    program().call("run", chute, "--output", tmp_path, "--set", "time.end=0.05")
    assert json.loads((tmp_path / "summary.json").read_text())["choked"] == []
    assert Results(tmp_path).series["inserted_mass"][-1] == pytest.approx(0.05 / 3.6, rel=0.02)


def test_no_grain_steps_over_a_thin_sink(run):
    built = shaft([rain(rate=2000, count=20, speed=20)], end=0.02)
    built["sinks"] = [{"name": "film", "region": box([-1, -1, -0.050001], [1, 1, -0.05])}]
    assert run(built).series["film.count"][-1] == 20


def test_a_fed_checkpoint_of_format_1_keeps_its_totals_and_goes_on_feeding(tmp_path):
    stored = REPOSITORY / "tests/formats/v1/fed"
    shutil.copytree(stored / "checkpoints", tmp_path / "checkpoints")
    series = Job(tmp_path, stored / "case.yaml", {"time.steps": 1200}).resume().series
    assert series["step"][0] in (1001, 1002)
    totals = ["particles", "inserted", "bin.count", "gate.count"]
    assert [series[name][0] for name in totals] == [77, 113, 36, 63]
    assert series["inserted_mass"][0] == pytest.approx(0.002973071472)
    assert series["inserted"][-1] > 113


@pytest.mark.gpu
@pytest.mark.usefixtures("gpu")
@pytest.mark.parametrize(
    ("schedule", "ranks"), [("cooperative", 1), ("graph", 1), ("auto", 2)], ids=str
)
def test_the_gpu_feeds_with_the_cpus_bits(run, schedule, ranks):
    results = run(FED, {"execution.schedule": schedule}, backend="cuda", ranks=ranks)
    assert_same_bits(results, run(FED, backend="cpu"))
