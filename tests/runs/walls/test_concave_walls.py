"""Where a grain touches several facets at once: creases, corners, drums, cones and holes."""

import numpy as np
import pytest
from cases import DOWN, MASS, MODULUS, RADIUS, G, ball, case, energies, group, impact_overlap, wall
from pytest import approx
from saltation.meshes import revolve
from same_bits import assert_same_bits


def groove(mesh, half_angle):
    """Two plates that rise by this many degrees from the y axis."""
    rise = 0.1 * np.tan(np.radians(half_angle))
    return mesh(np.array([[[0, -0.3, 0], [side * 0.1, 0, rise], [0, 0.3, 0]] for side in (1, -1)]))


def hertz(overlap):
    return 4 / 3 * MODULUS * RADIUS**0.5 * overlap**1.5


def drop_into(run, shape, height, **pair):
    grain = ball([0, 0, height + 1e-5], velocity=[0, 0, -1])
    return run(case([grain], [shape], end=1e-3, step="auto", rows=100, friction=0, **pair)).series


@pytest.mark.parametrize("half_angle", [0.1, 0.5, 2])
def test_a_slight_fold_pushes_as_a_plane_does(run, mesh, half_angle):
    series = drop_into(run, groove(mesh, half_angle), RADIUS * 1.001, restitution=1)
    assert -series["wall.fz"].min() == approx(hertz(impact_overlap(1)), rel=0.04)


@pytest.mark.parametrize("half_angle", [0.5, 3, 8, 15, 30, 45, 60, 75])
def test_any_groove_gives_back_the_typed_restitution(run, mesh, half_angle):
    height = RADIUS / np.cos(np.radians(half_angle))
    series = drop_into(run, groove(mesh, half_angle), height, restitution=0.5)
    assert series["ball.vz"][-1] == approx(0.5, abs=0.025)


@pytest.mark.parametrize("half_angle", [10, 45, 70])
def test_a_corner_bears_a_grain_with_a_whole_contact_on_each_side(run, mesh, half_angle):
    cosine = np.cos(np.radians(half_angle))
    grain = ball([0, 0, RADIUS / cosine])
    series = run(
        case([grain], [groove(mesh, half_angle)], end=0.1, gravity=DOWN, friction=0)
    ).series
    assert series["contacts"][-1] == 2
    assert 2 * cosine * hertz(series["max_overlap"][-1]) == approx(MASS * G, rel=1e-3)


@pytest.mark.parametrize("half_angle", [1, 5, 12])
def test_the_force_is_continuous_across_a_crease(run, mesh, half_angle):
    """A heavy grain drifts across at one depth, and the wall's force is read at each step."""
    depth, reach = 1e-4, 3 * RADIUS * np.radians(half_angle)
    grain = ball([-reach, 0, RADIUS - depth], velocity=[2 * reach / 1e-3, 0, 0])
    setup = case(
        [grain],
        [groove(mesh, half_angle)],
        end=1e-3,
        step=1e-6,
        rows=1000,
        restitution=1,
        friction=0,
    )
    forces = run(setup, {"materials.bead.density": 1e12}).vectors("wall.f")
    # Were it to hop from one plate to the other, all of its turn would come in one step.
    assert np.abs(np.diff(forces, axis=0)).max() < 0.02 * np.ptp(forces, axis=0).max()


@pytest.mark.parametrize("segments", [7, 24, 180])
def test_elastic_grains_keep_their_energy_in_a_faceted_bowl(run, mesh, segments):
    angles = np.linspace(0, np.pi, segments // 2 + 1)
    shell = mesh(revolve(0.02 * np.c_[np.sin(angles), -np.cos(angles)], segments))
    random = np.random.default_rng(segments)
    for velocity in random.normal(size=(3, 3)):
        grain = ball(random.uniform(-0.005, 0.005, 3), velocity=2 * velocity)
        series = run(
            case([grain], [shell], end=0.1, step="auto", rows=50, restitution=1, friction=0)
        ).series
        free = series["kinetic_energy"][series["contacts"] == 0]
        assert np.ptp(series["ball.vx"]) > 0.1
        assert free == approx(free[0], rel=0.01)


CONE = {"cone": {"from": [0, 0, 0], "to": [0, 0, 0.05], "radii": [0, 0.025]}}
SEAT = RADIUS * 5**0.5


@pytest.fixture(params=[0, 12, 90], ids=["smooth", "12 facets", "90 facets"])
def funnel(request, mesh):
    return mesh(revolve([(0, 0), (0.025, 0.05)], request.param)) if request.param else wall(**CONE)


@pytest.mark.parametrize("aside", [0, 2e-5, 1e-3])
def test_the_tip_of_a_cone_gives_back_no_more_than_it_got(run, funnel, aside):
    grain = ball([aside, aside / 3, SEAT + 3e-3], velocity=[0, 0, -1])
    results = run(case([grain], [funnel], end=0.012, step="auto", restitution=1, friction=0))
    last = results.snapshot(-1)
    assert last["velocity"][0, 2] > 0
    assert energies(last) == approx(energies(results.snapshot(0)), rel=0.03)


def assert_at_rest(results):
    forces = results.vectors("wall.f")[-20:]
    assert forces == approx(np.tile([0, 0, -MASS * G], (20, 1)), abs=2e-3 * MASS * G)


def test_a_grain_rests_in_a_cone(run, funnel):
    grain = ball([2e-4, 1e-4, SEAT + 1e-3])
    setup = case([grain], [funnel], end=0.3, step="auto", gravity=DOWN, rolling_friction=0.1)
    assert_at_rest(run(setup, {"output.series": {"every_steps": 7}}))


def test_a_grain_rests_on_a_hole(run):
    sieve = wall(
        disc={"center": [0, 0, 0], "normal": [0, 0, 1], "radius": 0.1, "hole": 0.8 * RADIUS}
    )
    setup = case(
        [ball([2e-4, 1e-4, RADIUS])],
        [sieve],
        end=0.4,
        step="auto",
        gravity=DOWN,
        rolling_friction=0.1,
    )
    results = run(setup, {"output.series": {"every_steps": 7}})
    assert_at_rest(results)
    assert results.series["ball.z"][-1] == approx(0.6 * RADIUS, rel=2e-3)


def between_jaws(count):
    depth = 5e-6
    normals = [[np.cos(a), np.sin(a), 0] for a in 2 * np.pi * np.arange(count) / count]
    jaws = [
        wall(f"jaw{k}", plane={"point": (depth - RADIUS) * np.array(normal), "normal": normal})
        for k, normal in enumerate(normals)
    ]
    load = 0.7 * count * 0.3 * hertz(depth)
    grain = group(list=[{"position": [0, 0, 0]}])
    return case([grain], jaws, end=0.02, gravity=[0, 0, -load / MASS], restitution=0.1)


@pytest.mark.parametrize("count", [8, 14, 40])
def test_every_one_of_many_walls_holds_by_friction(run, count):
    series = run(between_jaws(count)).series
    assert series["contacts"][-1] == count
    assert abs(series["ball.z"][-1] - series["ball.z"][5]) < 1e-8


@pytest.mark.gpu
@pytest.mark.usefixtures("gpu")
@pytest.mark.parametrize("count", [3, 11, 24, 30])
def test_a_team_of_lanes_sums_many_walls_to_the_cpus_bits(run, count):
    on_gpu = run(between_jaws(count), {"execution.schedule": "cooperative"}, backend="cuda")
    assert_same_bits(on_gpu, run(between_jaws(count), backend="cpu"))
