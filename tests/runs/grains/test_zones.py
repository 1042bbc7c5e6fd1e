"""The time that grains spend in a zone, and probes that ride on a wall."""

import numpy as np
import pytest
from cases import DOWN, MASS, RADIUS, G, ball, box, case, group, plain, wall
from jobs import Job
from pytest import approx
from saltation.program import RunError

WIDE = 0.3


def with_probes(groups, probes, walls=(), step="auto", **keys):
    return case(groups, walls, step=step, **keys) | {"probes": plain(probes)}


def zone(region, name="zone", **keys):
    return {"name": name, "residence": {"region": region, **keys}}


def slab(low, high):
    return box([-WIDE, -WIDE, low], [WIDE, WIDE, high])


def test_a_falling_grain_takes_galileos_time_through_a_slab_however_thin(run):
    probes = [zone(slab(0.05, 0.15)), zone(slab(0.0499, 0.05), "film")]
    results = run(with_probes([ball([0, 0, 0.2])], probes, end=0.2, rows=23, gravity=DOWN))
    enters, leaves, passes = np.sqrt(2 * np.array([0.05, 0.15, 0.1501]) / G)
    so_far = np.clip(results.series["time"], enters, leaves) - enters
    assert results.series["zone.mean"] == approx(so_far, abs=2e-5)
    assert results.series["film.mean"][-1] == approx(passes - leaves, rel=0.01)
    grains = results.snapshot(-1)
    assert grains["residence_zone"] == approx([leaves - enters], abs=2e-5)


def test_grains_cross_spheres_and_cylinders_on_their_chords(run):
    """A seeded sheaf of straight ways, each at its own speed."""
    random = np.random.default_rng(7)
    y, z = (part.ravel() for part in np.meshgrid(*2 * [np.linspace(-0.06, 0.06, 7)]))
    y, z = y + random.uniform(-0.004, 0.004, 49), z + random.uniform(-0.004, 0.004, 49)
    speeds = random.uniform(1, 2, 49)
    rows = [
        {"position": [-0.06, *at], "velocity": [v, 0, 0]}
        for *at, v in zip(y, z, speeds, strict=True)
    ]
    drum = {"cylinder": {"from": [0, -0.03, 0], "to": [0, 0.03, 0], "radius": 0.05}}
    probes = [zone({"sphere": {"center": [0, 0, 0], "radius": 0.05}}), zone(drum, "drum")]
    results = run(with_probes([group(list=rows)], probes, end=0.12))
    chords = {
        "zone": 2 * np.sqrt(np.maximum(0.05**2 - y**2 - z**2, 0)),
        "drum": 2 * np.sqrt(np.maximum(0.05**2 - z**2, 0)) * (np.abs(y) < 0.03),
    }
    for name, chord in chords.items():
        times = chord / speeds
        assert results.snapshot(-1)[f"residence_{name}"] == approx(times, abs=1e-6)
        assert results.series[f"{name}.mean"][-1] == approx(times.mean(), rel=1e-5)
        assert results.series[f"{name}.cov"][-1] == approx(times.std() / times.mean(), rel=1e-5)


@pytest.mark.parametrize(("low", "high", "share"), [(0, 0.01, 0.2), (0.04, 1, 0.2), (-1, 1, 1)])
def test_a_grain_that_goes_round_a_periodic_axis_is_timed_on_each_round(run, low, high, share):
    grain = ball([0.025, 0, 0], velocity=[2, 0, 0])
    probes = [zone(box([low, -1, -1], [high, 1, 1]))]
    domain = ([0, -0.1, -0.1], [0.05, 0.1, 0.1])
    series = run(with_probes([grain], probes, end=0.1, domain=domain, periodic="x")).series
    assert series["zone.mean"][-1] == approx(share * series["time"][-1], rel=1e-3)


def test_a_fed_grain_is_timed_from_its_birth_and_other_groups_not_at_all(run):
    rain = group("rain", velocity=[0, 0, -1], stream={"region": slab(0, 0.05), "rate": 500})
    probes = [zone(slab(-WIDE, WIDE), group="rain")]
    results = run(with_probes([ball([0, 0, 0.2]), rain], probes, end=0.04))
    grains = results.snapshot(-1)
    assert len(grains["id"]) == 21
    assert grains["residence_zone"] == approx([0, *grains["age"][1:]], rel=1e-6)
    assert results.series["zone.mean"][-1] == approx(grains["age"][1:].mean(), rel=1e-6)


def test_a_zone_that_a_resume_adds_counts_from_there_and_the_others_go_on(runner):
    first, second = zone(slab(-1, 1), "first"), zone(slab(-1, 1), "second")
    path, folder = runner.prepare(with_probes([ball([0, 0, 0])], [first], end=0.01, step=1e-5))
    job = Job(folder, path, {})
    job.sit()
    series = job.resume(settings={"time.end": 0.015, "probes": [second, first]}).series
    assert [series["first.mean"][-1], series["second.mean"][-1]] == approx([0.015, 0.005])


def arm(motion):
    """A wall far from the grains."""
    return wall("arm", **box([-0.01, -0.01, 0.2], [0.01, 0.01, 0.21]), motion=motion)


def riders(region):
    keys = {"region": region, "follows": "arm"}
    return [{"name": kind, kind: keys} for kind in ("particles", "bulk", "residence")]


def test_probes_turn_with_their_wall(run):
    """A blade, 40 mm thick, sweeps over a still grain that is 100 mm from its axis."""
    rate = 20
    turning = arm({"rotate": {"origin": [0.05, 0, 0], "axis": [0, 0, 1], "rate": rate}})
    blade = box([0.05, -0.02, -0.02], [0.25, 0.02, 0.02])
    setup = with_probes([ball([0.05, 0.1, 0])], riders(blade), [turning], end=0.15, rows=60)
    series = run(setup).series
    aside = np.abs(0.1 * np.cos(rate * series["time"]))
    assert (series["particles.count"] == (aside < 0.02)).all()
    assert series["particles.y"][aside < 0.02] == approx(0.1)
    assert series["bulk.density"][aside < 0.02 - RADIUS] == approx(MASS / (0.2 * 0.04**2))
    assert not series["bulk.density"][aside > 0.02 + RADIUS].any()
    assert series["residence.mean"][-1] == approx(2 * np.arcsin(0.2) / rate, rel=1e-3)


def test_probes_go_with_their_wall_through_a_periodic_face(run):
    speed = {"velocity": [3, 0, 0]}
    grains = [ball([0, 0, 0], "kept", **speed), ball([0.05, 0.015, 0], "passed")]
    probes = riders(box([-0.01, -0.03, -0.01], [0.01, 0.03, 0.01]))
    domain = ([-0.1, -0.1, -0.1], [0.1, 0.1, 0.3])
    walls = [arm({"translate": speed})]
    results = run(with_probes(grains, probes, walls, end=0.2, rows=47, domain=domain, periodic="x"))
    assert results.series["particles.count"].min() == 1
    assert results.series["bulk.density"].min() == approx(MASS / (0.02 * 0.06 * 0.02))
    expected = [results.series["time"][-1], 3 * 0.02 / 3]
    assert results.snapshot(-1)["residence_residence"] == approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("probe", "words"),
    [
        (zone(slab(0, 1), follows="boom"), 'probes.zone.residence.follows: .*"boom"'),
        (zone(slab(1, 2)), "lies outside the domain"),
        (zone(slab(0, 1), "a/b"), "write a name without /"),
        ({"name": "load", "particles": {"follows": "arm"}}, "has no region to carry"),
        (zone({"inside": "arm"}, follows="arm"), "carries a box, a cylinder or a sphere"),
    ],
)
def test_impossible_probes_are_refused(runner, probe, words):
    walls = [arm({"translate": {"velocity": [1, 0, 0]}})]
    with pytest.raises(RunError, match=words):
        runner.check(with_probes([ball([0, 0, 0])], [probe], walls, end=0.01))


def test_probes_fall_with_a_free_wall(run):
    """A grain that falls beside the wall stays in its region, and one that is fixed is left."""
    grains = [ball([0, 0, 0.1], "falling"), ball([0, 0.015, 0.1], "held", fixed=True)]
    probes = riders(box([-0.02, -0.03, 0.08], [0.02, 0.03, 0.12]))
    results = run(with_probes(grains, probes, [arm({"free": {"mass": 1}})], end=0.2, gravity=DOWN))
    assert results.series["particles.count"][[0, -1]].tolist() == [2, 1]
    expected = [results.series["time"][-1], np.sqrt(2 * 0.02 / G)]
    assert results.snapshot(-1)["residence_residence"] == approx(expected, rel=1e-3)
