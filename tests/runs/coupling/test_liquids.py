"""Dilute grains and slurries, with the unresolved model at its defaults."""

import numpy as np
import pytest
from cases import DOWN, G, box, floor, group, plain, wall
from immersed import AIR, MM, WATER, immersed
from jobs import assert_resumes_on_two_ranks
from pytest import approx
from saltation.validation.coupled import root
from same_bits import assert_same_bits


def lone(
    diameter,
    density,
    end,
    *,
    cell=3,
    cells=(6, 6, 6),
    height=0.5,
    fluid=WATER,
    speed=0.1,
    grain=None,
    young=1e6,
    **keys,
):
    """One grain, in cells of some diameters."""
    size = cell * diameter * np.array(cells, float)
    one = group("one", diameter, list=[{"position": size * [0.52, 0.47, height]}], **(grain or {}))
    keys = {"gravity": DOWN, "periodic": "xy", **keys}
    bead = {"density": density, "young": young}
    return immersed(
        [one], size, {**fluid, "speed": speed}, cell=cell * diameter, bead=bead, end=end, **keys
    )


def terminal_speed(diameter, density, fluid):
    """By the curve of Brown and Lawler (2003)."""

    def drag(speed):
        reynolds = fluid["density"] * speed * diameter / fluid["viscosity"]
        coefficient = 24 / reynolds * (1 + 0.15 * reynolds**0.681) + 0.407 / (1 + 8710 / reynolds)
        return 0.75 * coefficient * fluid["density"] * speed**2 / diameter

    return root(drag, abs(density - fluid["density"]) * G)


@pytest.mark.parametrize("cell", [2, 4])
@pytest.mark.parametrize(
    ("diameter", "density"), [(0.15 * MM, 2650), (0.5 * MM, 2650), (3 * MM, 2500), (2 * MM, 30)]
)
def test_a_lone_grain_moves_at_the_speed_of_measured_spheres(run, diameter, density, cell):
    speed, way = terminal_speed(diameter, density, WATER), np.sign(density - 1000)
    end = 10 * speed * (density + 500) / (abs(density - 1000) * G)
    cells = (10, 10, int(speed * end / (cell * diameter)) + 12)
    height = 0.5 + way * (0.5 - 5 / cells[2])
    made = lone(
        diameter, density, end, cell=cell, cells=cells, height=height, speed=1.5 * speed, young=1e4
    )
    assert run(made).series["one.vz"][-1] == approx(-way * speed, rel=0.05)


def test_a_grain_in_creeping_flow_does_not_ride_its_own_wake(run):
    """In a periodic box its images slow it, as Hasimoto (1959) found."""
    oil, side = {"density": 1000, "viscosity": 0.1}, 24
    made = lone(
        MM,
        2500,
        0.48,  # The slowest mode of the box decays in 0.15 s.
        cell=2,
        cells=[side // 2] * 3,
        fluid=oil,
        speed=0.02,
        young=10,
        periodic="xyz",
        gravity=[0, 0, -1],
    )
    series = run(made).series
    slip = series["one.vz"] - series["fluid.pz"] / series["fluid.mass"]
    assert -slip[-3:] == approx(1500 * MM**2 / (18 * 0.1) * (1 - 2.837 * 0.5 / side), rel=0.04)


@pytest.mark.parametrize("density", [20, 300, 1050, 7800])
def test_a_grain_starts_to_fall_with_half_the_fluid_that_it_displaces(run, density):
    series = run(lone(3 * MM, density, 0.002, rows=2)).series
    expected = G * (density - 1000) / (density + 500)
    assert -series["one.vz"][-1] / series["time"][-1] == approx(expected, rel=0.03)


def test_a_spinning_grain_slows_by_stokes_torque(run):
    series = run(
        lone(MM, 2500, 0.05, grain={"spin": [0, 10, 0]}, gravity=[0, 0, 0], speed=0.2)
    ).series
    rate = 60 * WATER["viscosity"] / (2500 * MM**2)
    assert series["one.wy"] == approx(10 * np.exp(-rate * series["time"]), rel=0.02)


def test_a_spinning_grain_is_lifted_as_oesterle_and_bui_dinh_measured(run):
    thrown = {"spin": [0, 1000, 0], "velocity": [2, 0, 0]}
    series = run(
        lone(2 * MM, 2500, 0.004, fluid=AIR, speed=3, grain=thrown, gravity=[0, 0, 0])
    ).series
    coefficient = 0.45 + (1 - 0.45) * np.exp(-0.075 * 0.5**0.4 * (2 * 2 * MM / 1.5e-5) ** 0.7)
    lift = 0.75 * coefficient * 1.2 * 2**2 / (2500 * 2 * MM)
    assert -series["one.vz"][-1] / series["time"][-1] == approx(lift, rel=0.05)


@pytest.mark.parametrize(
    ("stokes", "low", "high"), [(4, -0.1, 0.05), (60, 0.4, 0.85), (500, 0.85, 0.98)]
)
def test_a_rebound_in_a_liquid_follows_the_stokes_number(run, stokes, low, high):
    """The bands hold the measurements of Gondret et al. (2002)."""
    speed, diameter = 0.2, 3 * MM
    liquid = {"density": 1000, "viscosity": 2500 * speed * diameter / (9 * stokes)}
    made = lone(
        diameter,
        2500,
        0.004,
        fluid=liquid,
        speed=0.3,
        height=0.56 / 18,
        grain={"velocity": [0, 0, -speed]},
        young=1e9,
        walls=[floor()],
        gravity=[0, 0, 0],
        restitution=0.97,
        rows=100,
    )
    assert low < run(made).series["one.vz"].max() / speed < high


def test_a_fluidized_bed_stays_in_one_piece_at_the_height_that_is_measured(run):
    """Between the laws of Richardson and Zaki and of Garside and Al-Dibouni."""
    speed, count, area = 0.15, 110, 12 * MM * 6 * MM
    voids = (speed / terminal_speed(2 * MM, 2500, WATER)) ** (1 / np.array([2.39, 2.78]))
    low, high = count * np.pi / 6 * (2 * MM) ** 3 / area / (1 - voids)
    grains = group(
        "bed", 2 * MM, fill={"region": box([0, 0, 0], [12 * MM, 6 * MM, low]), "count": count}
    )
    faces = {"z_min": {"inlet": {"velocity": [0, 0, speed], "ramp": 0.05}}, "z_max": "outlet"}
    made = immersed(
        [grains],
        [12 * MM, 6 * MM, 90 * MM],
        {**WATER, "speed": 0.5, "faces": faces},
        [floor(acts_on="grains")],
        cell=3 * MM,
        bead={"young": 1e5},
        end=4,
        periodic="xy",
        gravity=DOWN,
        rows=40,
    )
    assert 0.9 * low < 2 * run(made).series["bed.z"][20:].mean() < 1.1 * high


def between_plates(grains, fluid, size, **keys):
    lid = wall("lid", plane={"point": [0, 0, size[2]], "normal": [0, 0, -1]}, acts_on="grains")
    return immersed([grains], size, fluid, [floor(acts_on="grains"), lid], periodic="xy", **keys)


@pytest.mark.parametrize(("solid", "tolerance"), [(0.001, 0.05), (0.1, 0.15), (0.3, 0.25)])
def test_a_slurry_thickens_as_krieger_and_dougherty_give(run, solid, tolerance):
    size, viscosity, speed = [3 * MM, 3 * MM, 12 * MM], 0.5, 0.05
    count = max(1, round(solid * np.prod(size) / (np.pi / 6 * MM**3)))
    grains = group("bed", MM, fill={"region": box([0, 0, 0], size), "count": count})
    push = 12 * viscosity / 1000 * speed / size[2] ** 2
    fluid = {"density": 1000, "viscosity": viscosity, "speed": 0.2, "acceleration": [push, 0, 0]}
    series = run(
        between_plates(grains, fluid, size, cell=1.5 * MM, bead={"density": 1000}, end=0.12)
    ).series
    found = (series["fluid.px"] + series["bed.vx"] * series["bed.mass"])[-1] / (
        1000 * np.prod(size)
    )
    assert speed / found == approx((1 - solid / 0.64) ** -1.6, rel=tolerance)


@pytest.mark.parametrize("viscosity", [0.002, 0.2])
def test_a_sheared_slurry_is_nowhere_faster_than_its_lid(run, viscosity):
    size = [6 * MM, 6 * MM, 16 * MM]
    grains = group("bed", 1.2 * MM, fill={"region": box([0, 0, 0], size), "fraction": 0.2})
    lid = {"z_max": {"wall": {"velocity": [0.02, 0, 0]}}}
    liquid = {"density": 1000, "viscosity": viscosity, "faces": lid}
    made = between_plates(grains, liquid, size, bead={"density": 1000}, end=1)
    series = run(
        made,
        {
            "time": {"steps": 600, "step": 4e-6},
            "coupling.substeps": 1,
            "output.series": {"every_steps": 1},
        },
    ).series
    assert series["fluid.max_speed"].max() < 0.02


def test_one_grain_leaves_a_laminar_flow_between_walls_off_the_grid_as_it_was(run):
    size = [4 * MM, 4 * MM, 20 * MM]
    planes = [
        wall(name, plane={"point": [0, 0, z * MM], "normal": [0, 0, way]})
        for name, z, way in (("low", 0.7, 1), ("high", 18.6, -1))
    ]
    grain = group("one", 0.3 * MM, list=[{"position": [MM, MM, 5 * MM]}])
    fluid = {
        **WATER,
        "speed": 0.2,
        "acceleration": [0.003, 0, 0],
        "initial": {"velocity": [0.08, 0, 0]},
    }
    made = immersed(
        [grain], size, fluid, planes, bead={"density": 1000, "young": 1}, end=30, periodic="xy"
    )
    clear = run(made, {"particles": [], "probes": [], "coupling": None, "contacts": None})
    assert run(made).grid(-1).fields["velocity"] == approx(
        clear.grid(-1).fields["velocity"], abs=1e-3
    )


@pytest.mark.parametrize("velocity", [[1.7, 0, 0], [1, -1, 0.8]])
def test_a_slurry_that_rides_through_the_cells_keeps_its_grains_with_it(run, velocity):
    size, solid = [12 * MM] * 3, 0.07
    grains = group(
        "bed", MM, velocity=velocity, fill={"region": box([0, 0, 0], size), "fraction": solid}
    )
    flow = {**WATER, "initial": {"velocity": (1 - solid) * np.array(velocity)}}
    bead = {"density": 1000, "young": 1e5}
    made = immersed([grains], size, flow, cell=3 * MM, periodic="xyz", bead=bead, end=0.2)
    results = run(made, {"output.snapshots.every": 0.2})
    found, speed = results.snapshot(-1)["velocity"], np.linalg.norm(velocity)
    assert found.mean(axis=0) == approx(velocity, abs=0.005 * speed)
    assert found.std(axis=0).max() < 0.015 * speed
    assert results.grid(-1).fields["pressure"].std() < 0.02 * 1000 * speed**2 / 2


def turbulent_duct(count, end):
    """Tracers that begin in the middle half of a channel of water, at Re 40,000."""
    size = [4 * MM, 4 * MM, 24 * MM]
    region = box([0, 0, 6 * MM], [4 * MM, 4 * MM, 18 * MM])
    tracers = group("dust", 0.1 * MM, velocity=[1.7, 0, 0], fill={"region": region, "count": count})
    fluid = {
        **WATER,
        "turbulence": "smagorinsky",
        "acceleration": [0.6, 0, 0],
        "initial": {"velocity": [1.7, 0, 0]},
    }
    return between_plates(tracers, fluid, size, bead={"density": 1000, "young": 1e7}, end=end)


def test_eddies_spread_tracers_from_the_middle_of_a_channel(run):
    made = turbulent_duct(100, 0.1)
    made["particles"][0]["diameter"] = 0.3 * MM
    made["materials"]["bead"]["young"] = 1e6

    def spread(settings):
        results = run(made, settings)
        first, last = (results.snapshot(k) for k in (0, -1))
        rise = [of["position"][np.argsort(of["id"]), 2] for of in (last, first)]
        return np.std(rise[0] - rise[1])

    assert spread({}) > 0.5 * MM > 5 * spread({"coupling.dispersion": False})


def test_eddies_keep_tracers_evenly_spread_up_to_a_wall(run):
    made = turbulent_duct(400, 0.15)
    made["particles"][0]["diameter"] = 0.3 * MM
    made["particles"][0]["fill"]["region"] = plain(box([0, 0, 0], [4 * MM, 4 * MM, 24 * MM]))
    results = run(made, {"materials.bead.young": 1e6, "output.snapshots.every": 0.005})
    heights = np.concatenate([results.snapshot(k)["position"][:, 2] for k in range(-20, 0)])
    edges = np.array([0.15, 0.6, 4, 8, 12])
    from_a_wall = np.clip(12 - np.abs(heights / MM - 12), 0.15, None)
    shares = np.histogram(from_a_wall, edges)[0] / len(heights)
    assert shares == approx(np.diff(edges) / np.ptp(edges), rel=0.3)


def test_eddies_and_added_mass_keep_the_same_bits_on_other_ranks_after_a_restart(runner):
    made = turbulent_duct(60, 0.002)
    assert_resumes_on_two_ranks(runner, made, {"time.end": 0.00077})


@pytest.mark.gpu
@pytest.mark.usefixtures("gpu")
@pytest.mark.parametrize("ranks", [1, 2])
def test_the_gpu_gives_the_cpus_bits(run, ranks):
    made = turbulent_duct(60, 0.004)
    assert_same_bits(run(made, backend="cuda", ranks=ranks), run(made, backend="cpu"))
