"""Heat and turbulence at walls, wherever those lie among the cells."""

import subprocess

import numpy as np
import pytest
from grids import (
    CELL,
    DENSITY,
    SPEED,
    STEP,
    at,
    box,
    centres,
    conductivity,
    cylinder,
    disc,
    fields,
    fluid,
    grid,
    heat,
    heat_flows,
    inlet,
    plane,
    rod,
    solid,
    towed,
    turning,
    viscosity,
)
from jobs import assert_resumes_on_two_ranks
from pytest import approx
from saltation.program import find_program
from saltation.validation.ducts import colebrook, gnielinski
from same_bits import assert_same_bits

HOT, COLD = {"temperature": 350}, {"temperature": 250}


def slanting_plates(width, run_over_rise, shift, count):
    """Thin plates in a periodic domain, hot and cold in turn. Returns the cells too."""
    slope = 1 / run_over_rise if run_over_rise else 0
    numbers = range(-count - 1, count + 1) if slope else range(count)
    walls = {
        f"plate{k + 9}": {
            **disc((0, k * width + shift, 0), (-slope, 1, 0), 500),
            **(HOT if k % 2 else COLD),
        }
        for k in numbers
    }
    return (
        walls,
        (max(1, run_over_rise * count * width), count * width),
        np.array([1, slope, 0]) / np.hypot(1, slope),
    )


@pytest.mark.parametrize(("run_over_rise", "tolerance"), [(0, 0.005), (1, 0.12), (2, 0.12)])
def test_a_laminar_flow_carries_no_heat_between_its_walls(run, run_over_rise, tolerance):
    walls, cells, along = slanting_plates(8, run_over_rise, 1.04, 2)
    gap, fourier = 8 * along[0], 0.002
    push = 8 * 0.01 * 0.05 / gap**2 * CELL / STEP**2
    made = grid(
        cells,
        15000,
        periodic="xy",
        walls=walls,
        fluid=fluid(0.01, acceleration=push * along),
        heat=heat(fourier, initial=300),
    )
    series = run(made).series
    flow = sum(abs(values[-1]) for name, values in series.items() if name.endswith("heat_flow")) / 4
    assert flow == approx(
        conductivity(fourier) * 100 / gap * cells[0] / along[0] * CELL, rel=tolerance
    )


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("medium", [{}, {"fluid": fluid()}])
def test_a_layer_resists_by_its_true_thickness(run, seed, medium):
    random = np.random.default_rng(seed)
    start, thickness = random.uniform(2, 3), random.uniform(0.1, 2.5)
    own, layer, capacity = [(0.05, 0.002, 0.2), (0.002, 0.05, 1), (0.05, 5, 100)][seed % 3]
    walls = {"layer": {**box((start, -1, -1), (start + thickness, 2, 2)), "material": "layer"}}
    faces = {"x_min": HOT, "x_max": COLD}
    made = grid(
        (8, 1),
        40000,
        periodic="y",
        walls=walls,
        materials={"layer": solid(layer, capacity)},
        heat=heat(own, initial=300, faces=faces),
        **medium,
    )
    resistance = (8 - thickness) / conductivity(own) + thickness / conductivity(layer)
    series = run(made).series
    through = (series["x_min.heat_flow"][-1] - series["x_max.heat_flow"][-1]) / 2
    assert through == approx(100 * CELL / resistance, rel=5e-3)


@pytest.mark.parametrize("seed", range(4))
def test_a_fin_conducts_and_stores_heat_by_its_true_thickness(run, seed):
    random = np.random.default_rng(seed)
    start, thickness = random.uniform(2, 3), [0.2, 0.7, 1.4, 2.6][seed]
    walls = {"fin": {**box((-1, start, -1), (9, start + thickness, 2)), "material": "fin"}}
    medium = heat(0.05, initial=300, faces={"x_min": HOT, "x_max": COLD})
    series = run(
        grid((8, 8), 4000, walls=walls, materials={"fin": solid(2.5, 40)}, heat=medium)
    ).series
    section = (8 - thickness) * conductivity(0.05) + thickness * conductivity(2.5)
    assert series["x_min.heat_flow"][-1] == approx(100 * CELL * section / 8, rel=5e-3)
    capacity = conductivity(8 - thickness + 40 * thickness) * 8 * CELL * STEP
    assert series["heat.total"][0] == approx(300 * capacity, rel=0.02)


STIRRERS = {
    "insulator": box((3, 6.7, -1), (13, 9.3, 2)),
    "conductor": {**box((3, 6.7, -1), (13, 9.3, 2)), "material": "steel"},
    "thin": disc((8, 8.2, 0.5), (0, 1, 0), 5),
}


def stirred(name, steps, **keys):
    spot = {"region": box((0, 9, -1), (16, 16, 2)), "temperature": 360}
    return grid(
        (16, 16),
        steps,
        rows=97,
        walls={"paddle": {**STIRRERS[name], "motion": turning((8, 8, 0), 2)}},
        materials={"steel": solid(0.05, 2)},
        fluid=fluid(0.02, **keys),
        heat=heat(0.001, initial={"temperature": 300, "regions": [spot]}),
    )


@pytest.mark.parametrize("name", STIRRERS)
def test_a_stirrer_keeps_the_heat_and_makes_no_new_extremes(run, name):
    results = run(stirred(name, 1200))
    total = results.series["heat.total"]
    excess = total[0] * (1 - 300 / (300 + 60 * 7 / 16))
    assert np.ptp(total[1:]) < 2e-3 * excess
    temperature = fields(results)["temperature"]
    assert 299.9 < temperature.min() < temperature.max() < 360.1


def test_a_thin_piston_keeps_hot_fluid_from_cold(run):
    piston = {**disc((6.2, 0, 0), (1, 0, 0), 50), "motion": towed(SPEED / 5, 0, 0)}
    spot = {"region": box((0, -1, -1), (6.2, 9, 2)), "temperature": 360}
    made = grid(
        (24, 1),
        1000,
        periodic="y",
        walls={"piston": piston},
        fluid=fluid(faces={"x_min": "outlet", "x_max": "outlet"}),
        heat=heat(0.05, initial={"temperature": 300, "regions": [spot]}),
    )
    temperature = fields(run(made))["temperature"].ravel()
    assert temperature == approx(np.where(np.arange(24) < 16, 360, 300), abs=0.01)


@pytest.mark.parametrize("motion", [{}, {"motion": turning((8, 8, 0), 0.002)}])
def test_a_rod_conducts_as_rayleigh_gives_whether_it_stands_or_turns(run, motion):
    walls = {"rod": {**rod(8, 8, 5), "material": "steel", **motion}}
    medium = heat(0.04, initial=300, faces={"x_min": HOT, "x_max": COLD})
    made = grid(
        (16, 16), 2500, walls=walls, materials={"steel": solid(0.8, 13)}, fluid=fluid(), heat=medium
    )
    share, contrast = np.pi * 25 / 256, 19 / 21
    ratio = 1 + 2 * share / (1 / contrast - share - 0.3058 * contrast * share**4)
    assert run(made).series["x_min.heat_flow"][-1] == approx(
        100 * CELL * conductivity(0.04) * ratio, rel=0.03
    )


@pytest.mark.parametrize("cell_reynolds", [2, 25])
def test_a_channel_loses_poiseuilles_pressure_and_nothing_for_its_ends(run, cell_reynolds):
    mean, lattice = SPEED / 1.5, 0.05 / cell_reynolds
    faces = {"x_min": inlet(mean, 0, 0, profile="parabolic", ramp=500 * STEP), "x_max": "outlet"}
    series = run(grid((128, 16), 26000, fluid=fluid(lattice, faces=faces))).series
    drop = series["x_min.pressure"][-1] - series["x_max.pressure"][-1]
    assert drop == approx(12 * viscosity(lattice) * mean * 128 / (16**2 * CELL), rel=0.03)


def dean(reynolds):
    """The wall's stress in a channel over half the density times the square of the bulk speed."""
    return 0.073 * reynolds**-0.25


def turbulent_channel(width, run_over_rise, shift, reynolds=1e5, **keys):
    walls, cells, along = slanting_plates(width, run_over_rise, shift, 1)
    gap, bulk = width * along[0], SPEED / 1.3
    lattice = bulk * STEP / CELL * gap / reynolds
    push = dean(reynolds) * bulk**2 / (gap * CELL)
    medium = fluid(
        lattice,
        turbulence="smagorinsky",
        acceleration=push * along,
        initial={"velocity": bulk * along},
    )
    walls = {name: {"disc": wall["disc"]} for name, wall in walls.items()}
    return grid(cells, int(5000 * gap), periodic="xy", walls=walls, fluid=medium, **keys), bulk


@pytest.mark.parametrize(
    ("width", "run_over_rise", "shift"),
    [
        (3, 0, 0),
        (4, 0, 0.3),
        (12, 0, 0),
        (12, 0, 0.45),
        (12, 0, 0.55),
        (24, 0, 0.2),
        (16, 1, 1.82),
        (14, 2, 1.82),
    ],
)
def test_a_turbulent_channel_carries_deans_flow_wherever_its_walls_lie(
    run, width, run_over_rise, shift
):
    made, bulk = turbulent_channel(width, run_over_rise, shift)
    results = run(made)
    found = np.linalg.norm(results.vectors("fluid.p")[-1]) / results.series["fluid.mass"][-1]
    assert found == approx(bulk, rel=0.1)


def test_a_turbulent_flow_in_a_gap_of_two_cells_is_refused(runner):
    error, output = runner.fail(turbulent_channel(2, 0, 0.3)[0])
    assert error.code == 2
    assert "gaps of under three cells" in error.message
    assert not output.exists()


def test_a_flow_along_a_pipe_stirs_none_across_it(run):
    """A quarter of a pipe that is 40 cells across, at Re 10,000. The usual equilibrium stirs 5%."""
    bulk, reynolds = SPEED / 1.3, 1e4
    medium = fluid(
        bulk * STEP / CELL * 40 / reynolds,
        turbulence="smagorinsky",
        acceleration=[0, 0, colebrook(reynolds) * bulk**2 / (80 * CELL)],
        initial={"velocity": [0, 0, bulk]},
        faces={"x_min": "slip", "y_min": "slip"},
    )
    made = grid((20, 20), 12000, walls={"pipe": rod(0, 0, 20, caps="none")}, fluid=medium)
    inside = np.hypot(*np.mgrid[0.5:20, 0.5:20]) < 20
    velocity = fields(run(made))["velocity"][:, :, 0][inside]
    assert np.abs(velocity[:, :2]).max() < 0.005 * bulk
    assert velocity[:, 2].mean() == approx(bulk, rel=0.07)


def test_a_pipe_behind_an_inlet_has_colebrooks_friction(run):
    """A quarter of a pipe of 12 cells at Re 1e6, from 8 to 13 diameters."""
    bulk, reynolds = SPEED / 1.25, 1e6
    pipe = cylinder((0, 0, -3), (0, 0, 270), 6)
    medium = fluid(
        bulk * STEP / CELL * 12 / reynolds,
        turbulence="smagorinsky",
        initial={"velocity": [0, 0, bulk]},
        faces={"x_min": "slip", "y_min": "slip", "z_max": "outlet"},
        patches=[{"name": "feed", "face": "z_min", "region": pipe, **inlet(0, 0, bulk)}],
    )
    made = grid((6, 6, 180), 6000, walls={"pipe": pipe}, fluid=medium)
    state = fields(run(made))
    inside = np.hypot(*np.mgrid[0.5:6, 0.5:6]) < 6
    assert state["velocity"][inside][:, 120, 2].mean() == approx(bulk, rel=0.02)
    pressure = state["pressure"][:3, :3].mean(axis=(0, 1))
    friction = -12 * np.polyfit(np.arange(60), pressure[96:156], 1)[0] / (DENSITY * bulk**2 / 2)
    assert friction == approx(colebrook(reynolds), rel=0.1)


def test_a_pipe_that_slants_across_the_grid_has_colebrooks_friction(run):
    """Half a pipe of 12 cells at Re 1e6, which rises one cell in two."""
    bulk, reynolds, cells = SPEED / 1.25, 1e6, (30, 15, 7)
    along = np.array([2, 1, 0]) / 5**0.5
    push = colebrook(reynolds) * bulk**2 / (24 * CELL)
    medium = fluid(
        bulk * STEP / CELL * 12 / reynolds,
        turbulence="smagorinsky",
        acceleration=push * along,
        initial={"velocity": bulk * along},
        faces={"z_min": "slip"},
    )
    axes = [np.array([0, 15 * turn + 0.13, 0]) for turn in (-1, 0, 1)]
    walls = {f"pipe{k}": cylinder(on - 99 * along, on + 99 * along, 6) for k, on in enumerate(axes)}
    steps = 5000
    made = grid(cells, steps, periodic="xy", walls=walls, fluid=medium)
    results = run(made, {"output.snapshots.every_steps": steps // 5})
    x, y, z = centres(cells)
    inside = np.hypot(((y - 0.13 - x / 2 + 7.5) % 15 - 7.5) * along[0], z) < 6
    before, after = ((fields(results, k)["velocity"][inside] @ along).mean() for k in (-2, -1))
    held = push - (after - before) / (steps // 5 * STEP)
    assert held * 24 * CELL / after**2 == approx(colebrook(reynolds), rel=0.1)


@pytest.mark.parametrize("run_over_rise", [2, 3])
def test_no_fluid_leaks_through_a_slanting_wall_that_it_slips_on(run, run_over_rise):
    made, _ = turbulent_channel(12, run_over_rise, 1.82, reynolds=1e4)
    # Between two settings of the mean pressure. Without the film 5e-4 is lost.
    often = {"time.steps": 6100, "output.series": {"every_steps": 100}}
    mass = run(made, often).series["fluid.mass"]
    assert mass[-1] == approx(mass[-3], rel=1e-5)


@pytest.mark.parametrize(("run_over_rise", "shift"), [(0, 0.48), (0, 0), (2, 1.82)])
def test_a_turbulent_channel_takes_gnielinskis_heat_however_near_a_cell_is_to_its_wall(
    run, run_over_rise, shift
):
    reynolds, prandtl = 1e4, 0.7
    made, bulk = turbulent_channel(13, run_over_rise, shift, reynolds)
    fourier = made["fluid"]["viscosity"] / viscosity(1) / prandtl
    made["heat"] = heat(fourier, initial=310)
    for plate in made["walls"]:
        plate["temperature"] = 300
    made["time"]["steps"] = 15000
    results = run(made)
    state = fields(results)
    along = np.linalg.norm(state["velocity"], axis=-1)
    warmth = np.average(state["temperature"] - 300, weights=along)
    gap = 13 / np.hypot(1, 1 / run_over_rise if run_over_rise else 0)
    flux = -sum(flow[-1] for flow in heat_flows(results).values()) / (
        2 * along.size / gap * CELL**2
    )
    hydraulic = 2 * reynolds * along.mean() / bulk
    nusselt = flux * 2 * gap * CELL / (conductivity(fourier) * warmth)
    assert nusselt == approx(gnielinski(hydraulic, prandtl, colebrook(hydraulic)), rel=0.25)


def test_a_far_shorter_step_leaves_a_turbulent_layer_as_it_was(run):
    """A patch that creeps seeds the ripple that changes sign from each cell to the next."""
    patch = {"name": "seed", "face": "z_min", "region": box((0, 0, -1), (1, 1, 1))}
    medium = fluid(
        2e-5,
        turbulence="smagorinsky",
        initial={"velocity": [SPEED, 0, 0]},
        faces={"z_max": "slip"},
        patches=[{**patch, "wall": {"velocity": [SPEED / 1000, 0, 0]}}],
    )
    made = grid((2, 2, 6), 600, periodic="xy", fluid=medium)
    short = run(made, {"time": {"step": STEP / 25, "steps": 15000}})
    assert fields(short)["velocity"] == approx(fields(run(made))["velocity"], abs=0.02 * SPEED)


def test_a_far_shorter_step_leaves_a_laminar_flow_between_slanting_walls_as_it_was(run):
    walls, cells, along = slanting_plates(13, 2, 1.04, 1)
    lattice, mean = 9e-4, SPEED / 2
    push = 12 * viscosity(lattice) / DENSITY * mean / (13 * along[0] * CELL) ** 2
    medium = fluid(lattice, acceleration=push * along, initial={"velocity": mean * along})
    walls = {name: {"disc": wall["disc"]} for name, wall in walls.items()}
    made = grid(cells, 3000, periodic="xy", walls=walls, fluid=medium)
    short = run(made, {"time": {"step": STEP / 10, "steps": 30000}})
    assert short.series["fluid.px"][-1] == approx(run(made).series["fluid.px"][-1], rel=0.03)


def test_the_load_on_a_pipe_does_not_ring_in_the_corners_round_it(run):
    medium = fluid(3e-6, turbulence="smagorinsky", initial={"velocity": [0, 0, SPEED / 2]})
    walls = {"pipe": rod(7, 7, 6.25, caps="none")}
    often = {"output.series": {"every_steps": 1}}
    series = run(grid((14, 14), 6000, walls=walls, fluid=medium), often).series
    mean = (series["pipe.impulse_z"][-1] - series["pipe.impulse_z"][-101]) / (100 * STEP)
    assert series["pipe.fz"][-100:] == approx(mean, rel=0.1)


@pytest.mark.parametrize(
    ("roughness", "turbulence", "words"),
    [(45, "smagorinsky", "check its unit"), (1e-4, "none", "no effect on a laminar flow")],
)
def test_a_roughness_that_cannot_be_meant_is_named(runner, roughness, turbulence, words):
    walls = {"rod": {**rod(7, 7, 3), "roughness": roughness}}
    made = grid((14, 14), 1, walls=walls, fluid=fluid(turbulence=turbulence))
    checked = subprocess.run(
        [find_program(), "check", runner.prepare(made)[0]],
        capture_output=True,
        text=True,
        check=False,
    )
    assert words in checked.stderr


def test_a_hot_wall_that_moves_reports_the_heat_that_the_fluid_gains(run):
    walls = {"rod": {**rod(8, 5, 2.5), **HOT, "motion": towed(SPEED / 2, 0, 0)}}
    made = grid(
        (30, 10), 400, rows=400, walls=walls, fluid=fluid(0.02), heat=heat(0.015, initial=300)
    )
    series = run(made).series
    gained = series["heat.total"][400] - series["heat.total"][200]
    assert series["rod.heat_flow"][201:].sum() * STEP == approx(gained, rel=0.02)


def test_the_wall_model_leaves_a_laminar_flow_alone(run):
    walls = {
        "floor": plane((0, 0, 0), (0, 1, 0)),
        "lid": {**plane((0, 6, 0), (0, -1, 0)), "motion": towed(SPEED, 0, 0)},
    }
    medium = fluid(0.005, turbulence="smagorinsky")
    series = run(grid((2, 6), 8000, periodic="x", walls=walls, fluid=medium)).series
    assert series["floor.fx"][-1] == approx(viscosity(0.005) * SPEED * CELL / 3, rel=2e-3)


def everything():
    """A rough rod and a conducting paddle in a hot turbulent stream."""
    made = stirred(
        "conductor",
        300,
        turbulence="smagorinsky",
        faces={"x_min": inlet(SPEED / 2, 0, 0), "x_max": "outlet"},
    )
    made["fluid"]["viscosity"] = DENSITY * SPEED * CELL / 2000
    made["walls"].append(
        {
            "name": "rod",
            **{
                "cylinder": {
                    "from": at(2, 2.3, -3).tolist(),
                    "to": at(2, 2.3, 4).tolist(),
                    "radius": 1.4 * CELL,
                    "caps": "both",
                }
            },
            "roughness": 0.1 * CELL,
            **HOT,
        }
    )
    made["output"]["checkpoints"] = {"every_steps": 1000}
    return made


def test_the_wall_model_and_moving_heat_keep_their_bits_on_other_ranks_after_a_restart(runner):
    assert_resumes_on_two_ranks(runner, everything(), {"time.steps": 131}, ranks=3)


@pytest.mark.gpu
@pytest.mark.usefixtures("gpu")
@pytest.mark.parametrize("ranks", [1, 2])
def test_the_gpu_gives_the_cpus_bits(run, ranks):
    assert_same_bits(
        run(everything(), backend="cuda", ranks=ranks), run(everything(), backend="cpu")
    )
    channel, _ = turbulent_channel(14, 2, 1.82, heat=heat(1e-5, sources=[{"power": 1}]))
    short = {"time.steps": 200, "output.series": {"every_steps": 20}}
    assert_same_bits(
        run(channel, short, backend="cuda", ranks=ranks), run(channel, short, backend="cpu")
    )
