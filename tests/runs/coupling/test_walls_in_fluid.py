"""Free walls and servos that a fluid sees."""

import numpy as np
import pytest
from cases import DOWN, G, box, plain

WATER = 1000


def tank(*walls, end, viscosity, cells=(20, 20, 20), cell=1e-3, periodic="xyz", **keys):
    return plain(
        {
            "domain": {"min": [0, 0, 0], "max": cell * np.array(cells), "periodic": list(periodic)},
            "time": {"end": end},
            "grid": {"cell": cell},
            "fluid": {"density": WATER, "viscosity": viscosity},
            "walls": walls,
            "output": {"snapshots": "none", "series": {"every": end / 20}},
            **keys,
        }
    )


def body(shape, **keys):
    return {"name": "body", **shape, "solid": True, "motion": {"free": keys}}


@pytest.mark.parametrize("density", [1, 300, 3000])
def test_a_plate_between_two_walls_rises_or_sinks_as_couette_flow_allows(run, density):
    """The plate is longer than the domain, and its weight less its buoyancy drives it."""
    sides = np.array([0.004, 0.004, 0.004])
    shape = box([0.004, -0.001, -0.001], [0.008, 0.003, 0.003])
    plate = body(shape, density=density, slide={"direction": [0, 0, 1]})
    setup = tank(
        plate, end=0.03, viscosity=20, cells=(12, 2, 2), periodic="yz", gravity=[0, 0, -0.1]
    )
    series = run(setup).series
    lift = (WATER - density) * sides.prod() * 0.1
    assert series["body.vz"][-1] == pytest.approx(lift * 0.004 / (2 * 20 * 0.002**2), rel=0.01)


@pytest.mark.parametrize("density", [1500, 5000])
def test_a_body_and_the_fluid_share_their_momentum(run, density):
    """It goes so short a way that it uncovers no cell, and needs no ballast."""
    cube = body(box([0.004] * 3, [0.008] * 3), density=density, velocity=[1e-3, 0, 4e-4])
    series = run(tank(cube, end=0.06, viscosity=0.2, cells=(12, 12, 12))).series
    mass = density * 0.004**3
    assert series["body.vx"][-1] < 0.3e-3
    total = mass * series["body.vx"][-1] + series["fluid.px"][-1]
    assert total == pytest.approx(mass * 1e-3, rel=0.005)


def test_buoyancy_swings_a_light_arm_upright(run):
    hinge = {"origin": [0.012, 0, 0.006], "axis": [0, 1, 0]}
    arm = body(box([0.0105, -0.001, 0.006], [0.0135, 0.003, 0.016]), density=10, hinge=hinge)
    arm["rotate"] = hinge | {"angle": "30 deg"}
    setup = tank(arm, end=0.5, viscosity=0.05, cells=(24, 2, 20), periodic="y", gravity=DOWN)
    assert np.degrees(run(setup).series["body.angle"][-1]) == pytest.approx(-30, abs=1)


def test_a_vane_without_weight_or_thickness_turns_into_the_wind(run):
    hinge = {"origin": [0.008, 0, 0.008], "axis": [0, 1, 0]}
    vane = {
        "name": "vane",
        "disc": {"center": [0.014, 0.006, 0.008], "normal": [0, 0, 1], "radius": 0.005},
        "rotate": hinge | {"angle": "35 deg"},
        "motion": {"free": {"mass": "1 mg", "hinge": hinge}},
    }
    faces = {"x_min": {"inlet": {"velocity": [0.05, 0, 0]}}, "x_max": "outlet"}
    setup = tank(vane, end=1, viscosity=0.005, cells=(28, 12, 16), periodic="yz")
    angle = np.degrees(
        run(setup, {"fluid.faces": faces, "fluid.speed": 0.0625}).series["vane.angle"]
    )
    assert angle[-4:] == pytest.approx(-35, abs=5)


@pytest.mark.parametrize(
    ("motion", "force"), [("free", (3000 - WATER) * 1.08e-7 * G), ("servo", 2e-3)]
)
def test_a_block_presses_on_grains_under_water(run, motion, force):
    """A free one does so with its weight less its buoyancy."""
    block = body(box([0.003, 0.003, 0.0042], [0.009, 0.009, 0.0072]), density=3000) | {
        "material": "bead"
    }
    if motion == "servo":
        block["motion"] = {"servo": {"direction": [0, 0, -1], "force": force, "max_speed": 0.01}}
    places = [{"position": [x, y, 0.002]} for x in (0.0039, 0.0081) for y in (0.0039, 0.0081)]
    floor = {
        "name": "floor",
        "material": "bead",
        "plane": {"point": [0, 0, 0], "normal": [0, 0, 1]},
    }
    setup = tank(
        block,
        floor | {"acts_on": "grains"},
        end=0.15,
        viscosity=0.1,
        cells=(12, 12, 12),
        periodic="xy",
        gravity=DOWN,
        materials={"bead": {"density": 2500, "young": 1e6, "poisson": 0.3}},
        contacts={"pairs": [{"between": ["bead", "bead"], "restitution": 0.3, "friction": 0.5}]},
        particles=[{"name": "beads", "material": "bead", "diameter": 0.004, "list": places}],
        coupling={"model": "resolved"},
    )
    series = run(setup, {"fluid.speed": 0.1}).series
    beads = 4 * (2500 - WATER) * np.pi / 6 * 0.004**3 * G
    assert -series["floor.fz"][-1] == pytest.approx(force + beads, rel=0.01)
