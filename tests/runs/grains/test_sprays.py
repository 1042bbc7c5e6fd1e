"""A spray coats what it sees, by the solid angle that this fills."""

import numpy as np
import pytest
from cases import RADIUS, ball, box, case, group, plain, wall
from jobs import Job
from pytest import approx
from saltation.meshes import plate
from saltation.program import RunError
from same_bits import WEAK
from shaped import SIDE, grain, matrices, shaped_case, turn

RATE, HEIGHT = 1e-3, 0.06
SMALL = ([-0.1] * 3, [0.1] * 3)


def gun(degrees=30, name="gun", **keys):
    keys = {"from": [0, 0, HEIGHT], "direction": [0, 0, -1], "mass_rate": RATE, **keys}
    return plain({"name": name, "spray": {"angle": np.radians(degrees), **keys}})


def sprayed(groups, probe, walls=(), build=case, **keys):
    keys = {"end": 0.02, "step": "auto", "rows": 3, "domain": SMALL, **keys}
    return build(groups, walls, **keys) | {"probes": [probe]}


def cap(radians):
    """The solid angle within so much of an axis."""
    return 2 * np.pi * (1 - np.cos(radians))


def share_of_ball(distance, degrees=30, radius=RADIUS):
    return cap(np.arcsin(radius / distance)) / cap(np.radians(degrees / 2))


def shares(results):
    """Of each grain. What is not on them must have missed."""
    last = {
        name: results.series[f"gun.{name}"][-1] for name in ("mass", "sprayed", "missed", "mean")
    }
    coats = results.snapshot(-1)["coat_gun"]
    assert last["sprayed"] == approx(RATE * results.series["time"][-1], rel=1e-12)
    assert coats.sum() + last["missed"] == approx(last["sprayed"], rel=1e-12)
    assert [last["mass"], last["mean"]] == approx([coats.sum(), coats.mean()], rel=1e-12)
    return coats / last["sprayed"]


@pytest.mark.parametrize(("degrees", "aside"), [(30, 0), (30, 0.009), (90, 0.04), (180, 0.09)])
def test_a_ball_catches_its_solid_angle(run, degrees, aside):
    probe = gun(degrees, **{"every": 1e-4})
    found = shares(run(sprayed([ball([aside, 0, 0])], probe)))
    assert found == approx([share_of_ball(np.hypot(aside, HEIGHT), degrees)], rel=0.01)


def test_a_ball_shades_another_and_none_is_coated_outside_the_cone(run):
    large = ball([0, 0, -0.02], "large", diameter=0.03)
    others = [ball([0, 0, -0.06], "hidden"), ball([0.04, 0, 0], "beside"), ball([0, 0, 0.08], "up")]
    results = run(sprayed([ball([0, 0, 0]), large, *others], gun()))
    front = share_of_ball(HEIGHT)
    expected = np.array([front, share_of_ball(0.08, radius=0.015) - front, 0, 0, 0])
    assert shares(results) == approx(expected, rel=0.01)
    assert results.series["gun.cov"][-1] == approx(expected.std() / expected.mean(), rel=0.01)


def test_a_ball_that_fills_the_cone_takes_it_all(run):
    assert shares(run(sprayed([ball([0, 0, HEIGHT - 0.007])], gun(60)))) == approx([1], rel=1e-12)


DISC = {"disc": {"center": [0, 0, 0.03], "normal": [0, 0, 1], "radius": 0.05, "hole": 0.001}}
FUNNEL = {"cone": {"from": [0, 0, 0.03], "to": [0, 0, 0.04], "radii": [0.001, 0.02]}}
HOLE = cap(np.arctan(1 / 30)) / cap(np.arcsin(RADIUS / HEIGHT))
SCREENS = {
    "ring": (DISC, HOLE),
    "funnel": (FUNNEL, HOLE),
    "half": (box([0, -0.05, 0.02], [0.05, 0.05, 0.03]), 0.5),
    "behind": ({"plane": {"point": [0, 0, -0.01], "normal": [0, 0, 1]}}, 1),
    "under_the_nozzle": ({"plane": {"point": [0, 0, HEIGHT], "normal": [0, 0, -1]}}, 1),
    "not_yet": (DISC | {"active": {"from": 1}}, 1),
}


@pytest.mark.parametrize(("screen", "seen"), SCREENS.values(), ids=SCREENS)
def test_walls_shade(run, screen, seen):
    found = shares(run(sprayed([ball([0, 0, 0])], gun(12), [wall(**screen)])))
    assert found == approx([seen * share_of_ball(HEIGHT, 12)], rel=0.01)


def test_a_mesh_shades_without_a_leak_at_its_seams(run, mesh):
    lines = np.linspace(-0.02, 0.02, 9)
    assert shares(run(sprayed([ball([0, 0, -0.02])], gun(), [mesh(plate(lines, lines))]))) == [0]


def outline_area(shape, axes):
    """As it is seen from far along z, from the closed forms."""
    view = np.abs(axes[2])
    if shape in ("cube", "hull"):
        return SIDE**2 * view.sum()
    if shape == "bean":
        half = np.array([0.008, 0.006, 0.005])
        return np.pi * half.prod() * np.linalg.norm(view / half)
    if shape == "pellet":
        return np.pi * 0.006**2 * view[2] + 0.012 * SIDE * np.hypot(*view[:2])
    return np.pi * 0.003**2 + 0.006 * 0.004 * np.hypot(*view[:2])


FAR = 2.0


def from_afar(run, groups):
    """The areas that grains show to the spray."""
    results = run(sprayed(groups, gun(0.7, **{"from": [0, 0, FAR]}), build=shaped_case, end=0.004))
    return shares(results) * cap(np.radians(0.35)) * FAR**2, results.snapshot(-1)


@pytest.mark.parametrize("shape", ["cube", "hull", "bean", "pellet", "pill"])
def test_a_shape_catches_what_its_outline_does(run, shape):
    random = np.random.default_rng(len(shape))
    turned = grain(shape, [0, 0, 0], orientation=turn(random.normal(size=3), 50))
    areas, grains = from_afar(run, [turned])
    assert areas == approx([outline_area(shape, matrices(grains["orientation"][0]))], rel=0.03)


def test_a_flat_tablet_shades_a_ball_that_lies_within_its_bounding_sphere(run):
    """The ball's centre is nearer to the nozzle than the far side of that sphere."""
    bead = ball([0, 0, -0.0072], diameter=0.004)
    areas, _ = from_afar(run, [grain("core", [0, 0, 0]), bead])
    assert areas == approx([np.pi * 0.008**2, 0], rel=0.02)


def test_a_clump_catches_what_its_spheres_do(run):
    """Four discs of 5 mm, 8 mm apart, share four lenses."""
    lens = 2 * 0.005**2 * np.arccos(0.8) - 0.008 * 0.003
    areas, _ = from_afar(run, [grain("raft", [0, 0, 0])])
    assert areas == approx([4 * np.pi * 0.005**2 - 4 * lens], rel=0.01)


def test_rays_go_round_a_periodic_axis_and_meet_the_walls_there(run):
    """The nozzle sees the ball two periods away, through a ring that it meets in the first."""
    domain = ([-0.015, -0.1, -0.1], [0.015, 0.1, 0.1])
    probe = gun(12, direction=[1, 0, -1], every=1e-4)
    distance = np.hypot(0.06, HEIGHT)
    seen = shares(run(sprayed([ball([0, 0, 0])], probe, domain=domain, periodic="x")))
    assert seen == approx([share_of_ball(distance, 12)], rel=0.01)
    half = wall(**box([-0.01, 0, 0.029], [0.01, 0.05, 0.031]))
    shaded = shares(run(sprayed([ball([0, 0, 0])], probe, [half], domain=domain, periodic="x")))
    assert shaded == approx(seen / 2, rel=0.01)


def test_a_nozzle_turns_with_its_wall(run):
    """It sweeps a full turn, and a ball in that plane is in its cone for a share of that."""
    turning = {"rotate": {"origin": [0, 0, HEIGHT], "axis": [0, 1, 0], "rate": 2 * np.pi / 0.02}}
    lance = wall("lance", **box([-0.002, 0.03, 0.058], [0.002, 0.04, 0.062]), motion=turning)
    probe = gun(90, follows="lance", every=1e-6)
    found = shares(run(sprayed([ball([0.06, 0, HEIGHT])], probe, [lance], step=2e-5)))
    assert found == approx([share_of_ball(0.06, 90) / 4], rel=0.01)


def test_the_rate_follows_a_table_and_a_resume_goes_on_from_what_was_sprayed(runner):
    close = [ball([0, 0, HEIGHT - 0.007])]
    ramp = gun(mass_rate={"table": [[0.002, 0], [0.01, RATE]]})
    path, folder = runner.prepare(sprayed(close, ramp, end=0.01, step=1e-5))
    job = Job(folder, path, {})
    job.sit()
    probes = [gun(name="late"), gun(mass_rate=3 * RATE)]
    grains = job.resume(settings={"time.end": 0.015, "probes": probes}).snapshot(-1)
    assert grains["coat_gun"] == approx([RATE * (0.004 + 3 * 0.005)], rel=1e-9)
    assert grains["coat_late"] == approx([RATE * 0.005], rel=1e-9)


def test_each_stage_sprays_at_its_own_rate(run):
    """The stages end between two samples."""
    setup = sprayed([ball([0, 0, HEIGHT - 0.007])], gun()) | {"time": {"step": 1e-5}}
    setup["stages"] = [
        {"name": name, "duration": 0.001, "set": {"probes.gun.spray.mass_rate": factor * RATE}}
        for name, factor in (("light", 1), ("dry", 0), ("heavy", 4))
    ]
    assert run(setup).series["gun.mass"][-1] == approx(5 * RATE * 0.001, rel=1e-6)


def test_fragments_share_their_parents_coat_by_their_volume(run):
    rock = group(list=[{"position": [0, 0, 0.0056], "velocity": [0, 0, -1]}])
    anvil = wall(plane={"point": [0, 0, 0], "normal": [0, 0, 1]})
    burst = gun(2, mass_rate={"table": [[0, RATE], [1e-4, 0]]}, every=1e-4)
    setup = sprayed([rock], burst, [anvil], end=0.002)
    grains = run(setup, {"materials.bead.breakage": WEAK | {"smallest": "3 mm"}}).snapshot(-1)
    assert len(grains["id"]) > 1
    expected = RATE * 0.5e-4 * (grains["radius"] / RADIUS) ** 3
    assert grains["coat_gun"] == approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    ("probe", "words"),
    [(gun(200), "to 180 deg"), (gun(direction=[0, 0, 0]), "probes.gun.spray.direction")],
)
def test_impossible_sprays_are_refused(runner, probe, words):
    with pytest.raises(RunError, match=words):
        runner.check(sprayed([ball([0, 0, 0])], probe))


def spray_dry_spray(again):
    """The ball catches the whole cone, and rests in a zone."""
    zone = {"residence": {"region": box(*SMALL)}}
    built = sprayed([ball([0, 0, 0])], gun(5), step=1e-5)
    built["probes"].append({"name": "zone", **zone})
    del built["time"]["end"]
    changes = {
        "wet": {},
        "dry": {"probes.gun": None, "probes.zone": None},
        "again": {"probes.gun": again, "probes.zone": zone},
    }
    stages = [{"name": name, "duration": 0.0064, "set": it} for name, it in changes.items()]
    return built | {"stages": stages}


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_spray_and_a_zone_that_a_stage_removes_keep_what_the_grains_have(run, ranks):
    built = spray_dry_spray({"spray": gun(5)["spray"]})
    built["output"]["series"] = {"every_steps": 640}
    series = run(built, ranks=ranks).series
    times = 0.0064 * np.array([0, 1, 1, 2])
    assert series["zone.mean"] == approx(times, rel=1e-9)
    for column in ("gun.mass", "gun.sprayed"):
        assert series[column] == approx(RATE * times, rel=1e-9)


def test_the_name_of_a_removed_spray_is_not_free_for_another_kind(runner):
    with pytest.raises(RunError, match="probes.gun: has been a spray probe"):
        runner.check(spray_dry_spray({"particles": {}}))


@pytest.mark.parametrize(
    ("probe", "words"),
    [
        (gun(every=64), "spray.every: 64 s between samples is too long"),
        (
            {"name": "zone", "residence": {"region": box(*SMALL), "every": 0.01}},
            "residence.every: 0.01 s between samples",
        ),
        (gun(**{"from": [0, 0, 60]}), "spray.from: misses the domain"),
        (gun(every=1e-4, **{"from": [0, 0, 0.2]}), ""),
    ],
)
def test_a_slip_in_the_unit_of_a_nozzle_or_a_sampling_has_a_warning(runner, probe, words):
    warnings = "".join(runner.check(sprayed([ball([0, 0, 0])], probe))["warnings"])
    assert words in warnings and bool(warnings) == bool(words)
