"""Inlets give the flow that was asked for, and outlets let it and its sound out."""

import numpy as np
import pytest
from grids import (
    CELL,
    DENSITY,
    SOUND,
    SPEED,
    STEP,
    at,
    box,
    cylinder,
    disc,
    fields,
    fluid,
    grid,
    inlet,
    plane,
    rod,
    sliding,
    sphere,
    viscosity,
)
from pytest import approx
from saltation.validation.ducts import colebrook

FLOW = SPEED / 4
SLIPPING = {"y_min": "slip", "y_max": "slip"}


@pytest.mark.parametrize("profile", ["uniform", "parabolic"])
@pytest.mark.parametrize(
    ("region", "area"),
    [
        (None, 10 * 8),
        (box((-1, 2.25, 1), (1, 7, 5.5)), 4.75 * 4.5),
        (cylinder((-1, 5.2, 4), (1, 5.2, 4), 2.7), np.pi * 2.7**2),
        (sphere((-2, 5, 3.9), 3.5), np.pi * (3.5**2 - 2**2)),
    ],
    ids=["face", "box", "cylinder", "sphere"],
)
def test_an_inlet_gives_its_speed_times_its_area_and_the_outlet_takes_it(
    run, region, area, profile
):
    rule = inlet(FLOW, 0, 0, profile=profile)
    medium = fluid(faces={"x_max": "outlet", "z_max": "slip"})
    if region:
        medium["patches"] = [{"name": "feed", "face": "x_min", "region": region, **rule}]
    else:
        medium["faces"]["x_min"] = rule
    results = run(grid((12, 10, 8), 1400, fluid=medium))
    given = results.series["feed.flow_rate" if region else "x_min.flow_rate"][-1]
    assert given == approx(FLOW * area * CELL**2, rel=3e-3)
    assert results.series["x_max.flow_rate"][-1] == approx(given, rel=1e-4)
    assert fields(results)["velocity"][6, ..., 0].sum() * CELL**2 == approx(given, rel=1e-3)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("whole_face", [False, True])
def test_an_inlet_gives_its_whole_flow_to_a_pipe_that_slants(run, seed, whole_face):
    random = np.random.default_rng(seed)
    along = np.array([1, *random.uniform(-0.7, 0.7, 2)])
    along /= np.linalg.norm(along)
    middle = np.array([0, *random.uniform(12, 13, 2)])
    pipe = cylinder(middle - 20 * along, middle + 20 * along, 6)
    medium = fluid(faces={"x_max": "outlet"})
    feed = inlet(*FLOW * along)
    if whole_face:
        medium["faces"]["x_min"] = feed
        pipe = {**cylinder(middle - 20 * along, middle + 20 * along, 6, caps="both"), "solid": True}
    else:
        medium["patches"] = [{"name": "feed", "face": "x_min", "region": pipe, **feed}]
    series = run(grid((4, 25, 25), 2, walls={"pipe": pipe}, fluid=medium)).series
    section = FLOW * np.pi * 36 * CELL**2
    if whole_face:
        given = FLOW * along[0] * 625 * CELL**2 - series["x_min.flow_rate"][-1]
    else:
        given = series["feed.flow_rate"][-1]
    assert given == approx(section, rel=0.015)


def test_the_outlet_takes_the_inlets_flow_under_a_sliding_face(run):
    faces = {"x_min": inlet(FLOW, 0, 0), "x_max": "outlet", "y_max": sliding(SPEED, 0, 0)}
    series = run(grid((20, 8), 2500, fluid=fluid(faces=faces))).series
    assert series["x_max.flow_rate"][-1] == approx(FLOW * 8 * CELL**2, rel=1e-4)


def test_a_ramp_brings_an_inlet_smoothly_up_to_speed(run):
    faces = {"x_min": inlet(FLOW, 0, 0, ramp=100 * STEP), "x_max": "outlet"}
    share = run(grid((20, 8), 150, rows=150, fluid=fluid(faces=faces))).series["x_min.flow_rate"]
    share = share / (FLOW * 8 * CELL**2)
    assert 0 <= np.diff(share[:101]).min() <= np.diff(share).max() < 0.02
    assert share[1:101].mean() == approx(0.5, rel=1e-4)
    assert share[101:] == approx(1, rel=1e-5)


@pytest.mark.parametrize("face", ["x_min", "x_max", "y_min", "y_max", "z_min", "z_max"])
def test_a_channel_has_the_pressure_drop_of_poiseuille(run, face):
    along, far = "xyz".index(face[0]), face[:2] + {"min": "max", "max": "min"}[face[2:]]
    velocity = np.eye(3)[along] * (FLOW if face.endswith("min") else -FLOW)
    faces = {face: inlet(*velocity, profile="parabolic"), far: {"outlet": {"pressure": 101325}}}
    cells, flat = np.roll([40, 12, 1], along), "xyz"[along - 1]
    medium = fluid(collision="trt", faces=faces)
    series = run(grid(cells, 2500, periodic=flat, fluid=medium)).series
    drop = 12 * viscosity(0.1) * FLOW * 39 / (12**2 * CELL)
    assert series[f"{far}.pressure"][-1] == approx(101325, abs=1e-3 * drop)
    assert series[f"{face}.pressure"][-1] - 101325 == approx(drop, rel=0.02)


@pytest.mark.parametrize("collision", ["regularized", "trt"])
def test_two_outlets_drive_poiseuille_flow_by_their_pressures(run, collision):
    drop = 12 * viscosity(0.1) * FLOW * 29 / (16**2 * CELL)
    faces = {"x_min": {"outlet": {"pressure": 1e5 + drop}}, "x_max": {"outlet": {"pressure": 1e5}}}
    series = run(grid((30, 16), 3000, fluid=fluid(collision=collision, faces=faces))).series
    assert series["x_max.flow_rate"][-1] == approx(FLOW * 16 * CELL**2, rel=0.02)
    assert series["x_min.flow_rate"][-1] == approx(-series["x_max.flow_rate"][-1], rel=1e-4)


@pytest.mark.parametrize(("collision", "cell_reynolds"), [("trt", 3), ("bgk", 3), ("bgk", 14)])
def test_the_flow_in_a_square_duct_stays_straight_at_the_outlet(run, collision, cell_reynolds):
    faces = {"x_min": inlet(0.8 * SPEED, 0, 0), "x_max": "outlet"}
    medium = fluid(0.05 / cell_reynolds, collision=collision, faces=faces)
    velocity = fields(run(grid((24, 14, 14), 3000, fluid=medium)))["velocity"]
    assert np.abs(velocity[-4:, ..., 1:]).max() < 0.03 * velocity.max()


def test_an_outlets_pressure_shifts_every_pressure_and_changes_no_flow(run):
    def past_a_rod(pressure):
        faces = {"x_min": inlet(FLOW, 0, 0), "x_max": {"outlet": {"pressure": pressure}}}
        probes = [{"name": "nose", "point": at(5, 8, 0.5)}]
        walls = {"rod": rod(10, 8.3, 3)}
        return run(grid((32, 16), 200, walls=walls, fluid=fluid(faces=faces), probes=probes)).series

    gauge, absolute = past_a_rod(0), past_a_rod(101325)
    for column, values in gauge.items():
        shift = 101325 if column.endswith(".pressure") else 0
        assert absolute[column] - shift == approx(values, rel=1e-12, abs=shift * 1e-15), column


def test_a_pulse_of_sound_leaves_through_an_outlet(run):
    """A plate that moves for a moment sends the pulse; a probe hears it, and then its echo."""
    push = {"translate": {"velocity": [SPEED / 5, 0, 0]}, "until": 20 * STEP}
    walls = {"plate": {**plane((0.7, 0, 0), (1, 0, 0)), "motion": push}}
    probes = [{"name": "ear", "point": at(300, 0.5, 0.5)}]
    medium = fluid(0.01, faces={"x_max": "outlet"})
    case = grid((400, 1), 1000, periodic="y", rows=1000, walls=walls, fluid=medium, probes=probes)
    heard = np.abs(run(case).series["ear.pressure"])
    assert heard[:700].sum() == approx(20 * DENSITY * SOUND * SPEED / 5, rel=0.05)
    assert heard[700:].max() < 0.02 * heard[:700].max()


def test_vortices_at_a_high_cell_reynolds_number_pass_the_outlet(run):
    faces = {"x_min": inlet(SPEED, 0, 0), "x_max": "outlet", **SLIPPING}
    medium = fluid(0.05 / 200, faces=faces, initial={"velocity": [SPEED, SPEED / 10, 0]})
    probes = [{"name": "exit", "point": at(80, 20, 0.5)}]
    walls = {"rod": rod(20, 20.3, 4)}
    series = run(grid((100, 40), 6000, rows=200, walls=walls, fluid=medium, probes=probes)).series
    assert np.ptp(series["exit.uy"][100:]) > SPEED / 2
    assert series["fluid.max_speed"].max() < 3 * SPEED
    assert series["x_max.flow_rate"][100:].mean() == approx(SPEED * 40 * CELL**2, rel=0.01)


@pytest.mark.parametrize(
    ("wall", "face", "ranks"),
    [
        (plane((2, 0, 0), (1, 0, 0)), "x_min", 1),
        (box((22, -1, -1), (25, 9, 2)), "x_max", 2),
        (disc((12, 4, 0), (1, 0.4, 0), 9), "x_min", 1),
        (disc((12, 4, 0), (1, 0.4, 0), 9), "x_min", 3),
    ],
    ids=["inlet", "outlet", "between", "between_on_3_ranks"],
)
def test_a_sealed_opening_is_refused_before_anything_is_written(runner, wall, face, ranks):
    medium = fluid(faces={"x_min": inlet(FLOW, 0, 0), "x_max": "outlet"})
    error, output = runner.fail(grid((24, 8), 10, walls={"seal": wall}, fluid=medium), ranks=ranks)
    assert error.code == 2
    assert error.message.count(f"fluid.faces.{face}: the walls seal") == 1
    assert not output.exists()


def test_an_outlet_stays_calm_at_a_step_far_shorter_than_the_fluids_own(run):
    faces = {"x_min": {"inlet": {"velocity": [SPEED / 2, 0, 0], "ramp": 500 * STEP}}}
    medium = fluid(1.5e-4, faces={**faces, "x_max": "outlet", "y_max": "slip"})
    results = run(
        grid((24, 8), 1, fluid=medium),
        {
            "time": {"step": STEP / 20, "steps": 80000},
            "output": {"snapshots": {"every_steps": 80000}, "series": {"every_steps": 8000}},
        },
    )
    assert results.series["fluid.max_speed"].max() < 0.75 * SPEED


@pytest.mark.parametrize("shortening", [1, 20])
def test_a_uniform_turbulent_inlet_reports_the_friction_of_its_channel(run, shortening):
    """Half a channel of 24 by 16 cells. A real profile takes up to 7% of the dynamic pressure more
    as it develops."""
    speed, lattice = SPEED / 2, 4e-5
    faces = {"x_min": inlet(speed, 0, 0, ramp=300 * STEP), "x_max": "outlet", "y_max": "slip"}
    medium = fluid(lattice, turbulence="smagorinsky", faces=faces)
    made = grid((24, 8), 3000 * shortening, fluid=medium)
    series = run(made, {"time.step": STEP / shortening}).series
    dynamic = DENSITY * speed**2 / 2
    lost = colebrook(speed * STEP / CELL * 32 / lattice) * 24 / 32 * dynamic
    drop = series["x_min.pressure"][-1] - series["x_max.pressure"][-1]
    assert drop == approx(lost, abs=0.07 * dynamic)


@pytest.mark.parametrize(
    ("rise", "shift", "shortening"),
    [(0.1, 0.4, 1), (0.3, 0.4, 1), (0.6, 0.7, 1), (1, 0.4, 1), (1, 0, 1), (0.6, 0.13, 8)],
)
def test_a_turbulent_channel_that_meets_its_openings_askew_loses_only_its_friction(
    run, rise, shift, shortening
):
    """12 cells wide. The ends may take 5% of the dynamic pressure, as a real entrance would."""
    speed, reynolds, length = SPEED / 1.25, 1e6, 32
    along = np.array([1, rise, 0]) / np.hypot(1, rise)
    height, up = 12 / along[0], np.array([-rise, 1, 0])
    walls = {"low": plane((0, 2 + shift, 0), up), "high": plane((0, 2 + shift + height, 0), -up)}
    faces = {"x_min": inlet(*speed * along, ramp=300 * STEP), "x_max": "outlet"}
    medium = fluid(speed * STEP / CELL * 12 / reynolds, turbulence="smagorinsky", faces=faces)
    cells = (length, int(height + rise * length + 5))
    made = grid(cells, 2000 * shortening, walls=walls, fluid=medium)
    series = run(made, {"time.step": STEP / shortening}).series
    dynamic = DENSITY * speed**2 / 2
    lost = colebrook(2 * reynolds) * length / along[0] / 24 * dynamic
    drop = series["x_min.pressure"][-2:] - series["x_max.pressure"][-2:]
    assert drop == approx(lost, abs=0.05 * dynamic)
    assert series["fluid.max_speed"][-1] < 1.1 * speed
    assert series["x_min.flow_rate"][-1] == approx(speed * 12 * CELL**2, rel=0.01)
    assert series["x_max.flow_rate"][-1] == approx(series["x_min.flow_rate"][-1], rel=2e-3)
