"""Walls as rigid bodies, against the closed forms of mechanics."""

import subprocess

import numpy as np
import pytest
from cases import DOWN, MASS, RADIUS, G, ball, box, case, floor, group, plain, wall
from runner import BACKEND
from saltation.program import find_program

BLOCK = box([-0.05, -0.03, -0.01], [0.05, 0.03, 0.01])
ABOUT_Y = {"origin": [0, 0, 0], "axis": [0, 1, 0]}
UPRIGHT = {"direction": [0, 0, 1]}


def bodies(*walls, end, rows=200, gravity=(0, 0, 0)):
    """No grains, and the default step."""
    setup = case([], walls, end=end, rows=rows, gravity=gravity, domain=([-9] * 3, [9] * 3))
    setup["time"].pop("step")
    return setup | {"output": setup["output"] | {"snapshots": "none"}}


def free(name="body", shape=BLOCK, **keys):
    return wall(name, **shape, motion={"free": keys})


def with_grains(groups, walls, **keys):
    return case(groups, walls, step="auto", **keys)


def warnings_of(runner, setup):
    path, output = runner.prepare(setup)
    command = [find_program(), "run", path, "--output", output, "--backend", BACKEND]
    return subprocess.run(command, check=True, capture_output=True, text=True).stderr


def test_a_thrown_body_flies_a_parabola(run):
    series = run(bodies(free(mass=2, velocity=[1, 0, 3]), end=1, gravity=DOWN)).series
    time = series["time"]
    assert series["body.dx"] == pytest.approx(time, abs=1e-12)
    assert series["body.dz"] == pytest.approx(3 * time - G * time**2 / 2, abs=1e-10)
    assert series["body.vz"] == pytest.approx(3 - G * time, abs=1e-10)


def test_a_tumbling_block_follows_eulers_equations(run):
    integrate = pytest.importorskip("scipy.integrate")
    moments = np.array([0.06**2 + 0.02**2, 0.1**2 + 0.02**2, 0.1**2 + 0.06**2])
    spin = np.array([0.3, 4.0, 0.2])

    def rates(_, axes):
        turn = axes.reshape(3, 3)
        now = turn @ (turn.T @ (moments * spin) / moments)
        return np.cross(now, turn.T).T.ravel()

    series = run(bodies(free(density=500, spin=spin), end=5)).series
    exact = integrate.solve_ivp(
        rates, (0, 5), np.eye(3).ravel(), t_eval=series["time"], rtol=1e-10, atol=1e-12
    )
    spins = [t @ (t.T @ (moments * spin) / moments) for t in exact.y.T.reshape(-1, 3, 3)]
    found = np.transpose([series[f"body.w{axis}"] for axis in "xyz"])
    assert np.ptp(found[:, 0]) > 1
    assert found == pytest.approx(np.array(spins), abs=0.01)


@pytest.mark.parametrize("ratio", [0, 0.2, 50])
def test_a_spring_and_a_damper_give_the_damped_oscillator(run, ratio):
    mass, spring = 2, 800
    rate = (spring / mass) ** 0.5
    keys = {"spring": f"{spring} N/m", "damping": 2 * ratio * mass * rate, "load": "8 N"}
    series = run(bodies(free(mass=mass, slide=UPRIGHT, **keys), end=2)).series
    fast, slow = np.roots([1, 2 * ratio * rate, rate**2]).astype(complex)
    decay = (fast * np.exp(slow * series["time"]) - slow * np.exp(fast * series["time"])) / (
        fast - slow
    )
    assert series["body.dz"] == pytest.approx(0.01 * (1 - decay.real), abs=3e-5)


def test_a_torque_spins_up_the_inertia_that_a_density_gives(run):
    shape = {"cylinder": {"from": [0, 0, 0], "to": [0, 0.1, 0], "radius": 0.2, "caps": "both"}}
    series = run(bodies(free(shape=shape, density=7800, hinge=ABOUT_Y, load="3 N m"), end=2)).series
    moment = 7800 * np.pi * 0.2**4 * 0.1 / 2
    assert series["body.angle"] == pytest.approx(3 / moment * series["time"] ** 2 / 2, rel=5e-4)
    assert series["body.wy"] == pytest.approx(3 / moment * series["time"], rel=5e-4)


def test_an_open_drum_has_its_mass_in_its_skin(run):
    shape = {"cylinder": {"from": [0, 0, 0], "to": [0, 0.1, 0], "radius": 0.2}}
    series = run(bodies(free(shape=shape, mass=5, hinge=ABOUT_Y, load=1), end=1)).series
    assert series["body.wy"][-1] == pytest.approx(1 / (5 * 0.2**2), rel=5e-4)


def test_a_flap_falls_onto_its_stop_and_leaves_it_when_the_load_lifts_it(run):
    lift = {"table": [[1, 0], [1.001, "-3 N m"]]}
    flap = free(
        shape=box([0, -0.1, -0.01], [0.4, 0.1, 0.01]),
        mass=1,
        hinge=ABOUT_Y,
        limits=["-10 deg", "40 deg"],
        load=lift,
    )
    series = run(bodies(flap, end=2, gravity=DOWN)).series
    angle, resting = np.degrees(series["body.angle"]), (series["time"] > 0.3) & (series["time"] < 1)
    assert angle[resting] == pytest.approx(40, abs=1e-9)
    assert series["body.wy"][resting] == pytest.approx(0, abs=1e-12)
    assert angle[-1] == pytest.approx(-10, abs=1e-9)
    assert angle.max() <= 40 + 1e-9


def test_a_hammer_on_a_rotor_swings_about_the_radius(run):
    """Its rate is the rotor's times the root of m R l / I."""
    radius, arm, rate, moment = 0.3, 0.1, 20, 0.002
    rotor = wall("rotor", **BLOCK, motion={"rotate": {"axis": [0, 1, 0], "rate": rate}})
    hinge = {"origin": [radius, 0, 0], "axis": [0, 1, 0]}
    hammer = free(
        mass=1, center=[radius + arm, 0, 0], inertia=[moment] * 3, hinge=hinge, spin=[0, 0.1, 0]
    )
    series = run(bodies(rotor, hammer | {"follows": "rotor"}, end=1)).series
    swing = rate * (radius * arm / (moment + arm**2)) ** 0.5
    expected = 0.1 / swing * np.sin(swing * series["time"])
    assert series["body.angle"] == pytest.approx(expected, abs=0.03 * 0.1 / swing)


@pytest.mark.parametrize("ratio", [0.1, 1, 10, 1000])
@pytest.mark.parametrize("restitution", [0.5, 1])
def test_a_grain_strikes_a_free_plate_with_the_typed_restitution(run, ratio, restitution):
    plate = free(mass=ratio * MASS, slide=UPRIGHT)
    grain = ball([0, 0, 0.01 + 1.1 * RADIUS], velocity=[0, 0, -1])
    series = run(with_grains([grain], [plate], end=0.003, restitution=restitution)).series
    own, theirs = series["ball.vz"][-1], series["body.vz"][-1]
    assert own + ratio * theirs == pytest.approx(-1, rel=2e-6)
    assert own - theirs == pytest.approx(restitution, abs=0.01)


@pytest.mark.parametrize("ratio", [0.3, 3, 30])
def test_a_whole_layer_strikes_a_plate_at_once_and_keeps_its_energy(run, ratio):
    sites = {"origin": [-0.0475, -0.0275, 0.0115], "spacing": 0.0025, "counts": [39, 23, 1]}
    layer = group(diameter=0.002, velocity=[0, 0, -1], lattice=sites)
    mass = ratio * 39 * 23 * MASS / 125
    setup = with_grains([layer], [free(mass=mass, slide=UPRIGHT)], end=0.001, restitution=1)
    series = run(setup).series
    assert series["body.vz"][-1] == pytest.approx(-2 / (1 + ratio), rel=0.01)
    assert series["ball.vz"][-1] - series["body.vz"][-1] == pytest.approx(1, abs=0.015)


@pytest.mark.parametrize("shape", [{}, {"shape": "egg"}])
def test_grains_and_a_loose_body_keep_their_momenta(run, shape):
    grains = group(
        velocity=[0.3, 0, -2],
        fill={"region": box([0, -0.03, 0.02], [0.05, 0.03, 0.06]), "count": 30},
    )
    setup = with_grains([grains | shape], [free(mass=0.1)], end=0.04)
    series = run(setup | {"shapes": {"egg": {"ellipsoid": [0.012, 0.01, 0.008]}}}).series
    assert series["body.vz"][-1] < -0.3
    assert series["body.wy"][-1] > 5
    for axis, first in zip("xyz", [0.3, 0, -2], strict=True):
        total = series["ball.mass"] * series[f"ball.v{axis}"] + 0.1 * series[f"body.v{axis}"]
        assert total[-1] == pytest.approx(30 * MASS * first, abs=2e-4 * 30 * MASS)


def test_a_body_gains_the_angular_impulse_of_a_blow_on_a_wall_that_follows_it(run):
    rim = wall("rim", **box([0.1, -0.02, -0.01], [0.14, 0.02, 0]), follows="body")
    wheel = free(mass=1, center=[0, 0, 0], inertia=[1e-4] * 3, hinge=ABOUT_Y)
    grain = ball([0.12, 0, 1.1 * RADIUS], velocity=[0, 0, -1])
    series = run(with_grains([grain], [wheel, rim], end=0.003, friction=0)).series
    impulse = 1.5 / (1 / MASS + 0.12**2 / 1e-4)
    assert series["body.wy"][-1] == pytest.approx(0.12 * impulse / 1e-4, rel=0.01)
    assert series["rim.angle"] == pytest.approx(series["body.angle"])


def lid_on_a_bed(mass):
    size = 8 * RADIUS
    bed = group(lattice={"origin": [RADIUS] * 3, "spacing": 2 * RADIUS, "counts": [4, 4, 3]})
    lid = free(
        "lid",
        {"plane": {"point": [0, 0, 6.1 * RADIUS], "normal": [0, 0, -1]}},
        mass=mass,
        slide=UPRIGHT,
    )
    domain = ([0, 0, -0.01], [size, size, 0.05])
    return with_grains(
        [bed], [floor(), lid], end=0.4, gravity=DOWN, domain=domain, periodic="xy", restitution=0.2
    )


@pytest.mark.parametrize("mass", [1e-4, 0.02, 0.2])
def test_a_lid_of_any_weight_comes_to_rest_on_a_bed(run, mass):
    series = run(lid_on_a_bed(mass)).series
    assert series["lid.fz"][-1] == pytest.approx(mass * G, rel=0.01)
    assert -series["floor.fz"][-1] == pytest.approx((mass + 48 * MASS) * G, rel=0.01)
    assert abs(series["lid.vz"][-1]) < 1e-4


def test_a_wall_that_falls_through_the_floor_is_named(runner):
    block = free(shape=box([0, 0, 1], [1, 1, 2]), mass=1)
    printed = warnings_of(runner, bodies(floor(), block, end=1, gravity=DOWN))
    assert "walls.body: by" in printed
    assert 'through the wall "floor"' in printed


def test_a_hinge_goes_on_from_an_earlier_run_with_its_spring_and_its_stops(run):
    flap = free(mass=1, hinge=ABOUT_Y, spring="2 N m/rad", damping="0.1 N m s", load="1 N m")
    setup = bodies(flap, end=2) | {"particles": [plain(ball([1, 1, 1]))]}
    first = run(setup, {"time.step": 2e-4})
    assert first.series["body.angle"][-1] == pytest.approx(0.5, rel=1e-6)
    changes = {"walls.body.motion.free.load": 0, "walls.body.motion.free.limits": [0.2, 1]}
    second = run(
        setup | {"start_from": str(first.folder), "particles": []}, changes | {"time.step": 2e-4}
    )
    assert second.series["body.angle"][[0, -1]] == pytest.approx([0.5, 0.2], rel=1e-6)


PLANE = {"plane": {"point": [0, 0, 0], "normal": [0, 0, 1]}}
TUBE = {"cylinder": {"from": [0, 0, 0], "to": [0, 0.1, 0], "radius": 0.2}}
SERVO = {"direction": [0, 0, 1], "force": 1, "max_speed": 1}


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (free(), "its weight is missing"),
        (free(mass=0), "above 0"),
        (free(mass=1, density=1), "cannot go with"),
        (free(mass=1, hinge=ABOUT_Y, slide=UPRIGHT), "cannot go with"),
        (free(shape=TUBE, density=1000), "is open"),
        (free(shape=PLANE, mass=1), "a plane has no bounds"),
        (free(mass=1, inertia=[1, 1, 3]), "no body has the principal moments"),
        (free(mass=1, inertia=[1, 1]), "write [xx, yy, zz]"),
        (free(mass=1, inertia=[1, 0, 1], center=[0, 0, 0], hinge=ABOUT_Y), "has no inertia"),
        (free(mass=1, limits=[0, 1]), "those of a hinge or a slide"),
        (free(mass=1, slide=UPRIGHT, limits=[1, 0]), "wrong way round"),
        (free(mass=1, slide=UPRIGHT, limits=[1, 2]), "where the wall starts"),
        (free(mass=1, slide=UPRIGHT, limits=[0, "80 deg"]), "expected a length"),
        (free(mass=1, hinge=ABOUT_Y, spring="5 N/m"), 'such as "5 N m/rad"'),
        (free(mass=1, hinge=ABOUT_Y, damping=-1), "is negative"),
        (free(mass=1, load="5 N"), "needs a direction"),
        (free(mass=1, slide=UPRIGHT, load=[0, 0, 5]), "write one value"),
        (free(mass=1, slide=UPRIGHT, velocity=[1, 0, 0]), "that its slide allows"),
        (
            wall(**BLOCK, motion=[{"free": {"mass": 1}}, {"translate": {"velocity": [1, 0, 0]}}]),
            "no other motion",
        ),
        (
            wall(**BLOCK, motion=[{"free": {"mass": 1, "slide": UPRIGHT}}, {"servo": SERVO}]),
            "at a time",
        ),
        (wall(**BLOCK, follows="wall"), "would follow itself"),
        (wall(**BLOCK, follows="wal"), "there is no wall"),
    ],
)
def test_an_impossible_body_is_refused(runner, body, words):
    error, _ = runner.fail(bodies(body, end=1))
    assert error.code == 2
    assert words in str(error)


def staged(*walls, stages, gravity=(0, 0, 0)):
    """Each stage is its duration and what it sets."""
    setup = bodies(*walls, end=1, gravity=gravity)
    del setup["time"]
    return setup | {
        "stages": plain(
            [
                {"name": f"s{k}", "duration": time, "set": sets}
                for k, (time, sets) in enumerate(stages)
            ]
        )
    }


HANGING = {"mass": 1, "slide": UPRIGHT, "spring": 100, "damping": 20}


@pytest.mark.parametrize(
    "later",
    [
        [{"walls.body.motion.until": 100}],
        [{"walls.body.motion.until": 2}, {"walls.body.motion.until": None}],
        [
            {"walls.body.motion": {"translate": {"velocity": [0, 0, 0.1]}}},
            {"walls.body.motion": {"free": HANGING}},
        ],
        [{"walls.body": None}, {"walls.body": free(**HANGING)}],
    ],
)
def test_a_spring_keeps_its_rest_through_the_stages(run, later):
    stages = [(2, {}), *((2, sets) for sets in later)]
    series = run(staged(free(**HANGING), stages=stages, gravity=DOWN)).series
    assert series["body.dz"][-1] == pytest.approx(-G / 100, rel=1e-6)
    assert np.abs(np.diff(series["body.dz"])).max() < 0.01


def test_a_drum_coasts_from_its_drive_and_keeps_its_speed_as_it_gets_lighter(run):
    drum = wall("body", **BLOCK, motion={"rotate": ABOUT_Y | {"rate": 5}})
    hinged = {"free": {"mass": 2, "hinge": ABOUT_Y, "limits": [0, 12]}}
    stages = [
        (1, {}),
        (0.5, {"walls.body.motion": hinged}),
        (1.5, {"walls.body.motion.free.mass": 0.1}),
    ]
    series = run(staged(drum, stages=stages)).series
    later = series["time"] > 1
    assert series["body.angle"][later] == pytest.approx(np.minimum(5 * series["time"][later], 12))


def test_a_body_that_is_let_go_of_its_hinge_flies_off(run):
    arm = free(shape=box([0.9, -0.1, -0.1], [1.1, 0.1, 0.1]), mass=1, hinge=ABOUT_Y, spin=[0, 2, 0])
    series = run(
        staged(arm, stages=[(0.5, {}), (0.5, {"walls.body.motion": {"free": {"mass": 1}}})])
    ).series
    assert series["body.wy"][-1] == pytest.approx(2, rel=1e-3)


def test_limits_that_a_stage_draws_past_the_wall_are_refused(runner):
    stages = [(2, {}), (1, {"walls.body.motion.free.limits": [-0.01, 0]})]
    error, _ = runner.fail(staged(free(**HANGING), stages=stages, gravity=DOWN))
    assert error.code == 2
    assert 'it is at -0.0981 m, outside its "limits"' in error.message


def test_a_follower_weighs_only_once_it_has_come(run):
    weight = wall("weight", **box([0.1, 0, 0], [0.2, 0.02, 0.02]), follows="body")
    block = free(
        **{"density": 1000} | {key: HANGING[key] for key in ("slide", "spring", "damping")}
    )
    series = run(
        staged(block, stages=[(4, {}), (4, {"walls.weight": weight})], gravity=DOWN)
    ).series
    sunk = np.interp([4, 8], series["time"], series["body.dz"])
    assert sunk == pytest.approx(-np.array([0.12, 0.16]) * G / 100, rel=1e-4)
