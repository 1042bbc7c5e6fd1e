"""Variants of the mixed cases, and what it means for two runs to agree."""

import csv

from cases import box, case, group
from runner import INPUTS, MIXED

LINEAR = {
    "contacts.model": "linear",
    "contacts.rolling": "constant-torque",
    **{f"contacts.pairs.{pair}.stiffness": 5000 for pair in range(3)},
}

# For the mixed case: adhesion, fixed grains, and heat from a wall and between the groups.
WARM = {
    **{f"materials.{name}.conductivity": 200 for name in ("soft", "hard")},
    **{f"materials.{name}.heat_capacity": 1 for name in ("soft", "hard")},
    "contacts.pairs.0.surface_energy": 2,
    "contacts.pairs.1.surface_energy": 1,
    "particles.large.temperature": 400,
    "particles.large.fixed": True,
    "contacts.pinched": "remove",
    "walls.floor.temperature": 500,
}


def on_all_pairs(**keys):
    return {f"contacts.pairs.{k}.{key}": value for k in range(3) for key, value in keys.items()}


# For the mixed and the shaped case. The first two have a kernel of their own.
LAWS = {
    "plastic": on_all_pairs(
        model="elasto-plastic", plasticity=0.5, surface_energy=5, pull_off=1e-4
    ),
    "wet": on_all_pairs(liquid={"content": "1%", "contact_angle": "20 deg", "viscosity": 0.005}),
    "several": {
        "contacts.pairs.0.model": "elasto-plastic",
        "contacts.pairs.0.plasticity": 0.6,
        "contacts.pairs.0.liquid": {"volume": "50 nl"},
        "contacts.pairs.1.model": "elasto-plastic-linear",
        "contacts.pairs.1.stiffness": 2000,
        "contacts.pairs.1.adhesive_stiffness": 500,
        "contacts.pairs.1.plasticity": 0.5,
    },
}

HITS = {"probes": [{"name": "hits", "collisions": {"from": "0.5 ms"}}]}
WEAK = {"e_inf": 0.03, "d0": "1 mm", "phi": 1, "sigma": 0.6, "gamma": 4, "a": 0.5, "b": 0.02}
BRITTLE = HITS | {"materials.soft.breakage": WEAK | {"smallest": "1.2 mm"}, "time.step": 3e-6}

BONDED = INPUTS / "bonded.yaml"
SHAPED = INPUTS / "shaped.yaml"
SHAPED_VARIANTS = {
    "dry": {},
    "warm": WARM | {"particles.large.velocity": [0.2, 0, 0]},
    "graded": {"particles.beads.diameter": "0.7 mm", "particles.beads.fill.count": 600},
    "clumps": {f"particles.{name}.shape": "lobes" for name in ("large", "small", "fed")},
}

# For the mixed case: each kind of probe that has a kernel of its own.
PROBES = {
    "probes": [
        {"name": "bed", "bulk": {"region": box([0, 0.002, 0], [0.04, 0.015, 0.012])}},
        {
            "name": "ball",
            "bulk": {"region": {"sphere": {"center": [0.03, 0.01, 0.01], "radius": 0.008}}},
        },
        {"name": "exit", "flow": {"point": [0, 0.018, 0], "normal": [0, 1, 0.1], "group": "small"}},
        {"name": "face", "flow": {"point": [0, 0.02, 0], "normal": [0, 1, 0]}},
        {"name": "cone", "repose": {}},
        {"name": "tilt", "repose": {"shape": "slope", "axis": [1, 0.2, 0]}},
    ]
}

# Under two diameters thick along y, so that a pair can touch through both faces.
THIN_SIZE = (0.12, 0.016, 0.06)
THIN = case(
    [
        group(
            diameter={"uniform": [0.007, 0.01]},
            velocity=[3, 1, 0],
            velocity_noise=2,
            fill={"region": box([0, 0, 0], THIN_SIZE), "fraction": 0.45},
        )
    ],
    end=0.006,
    step=1e-5,
    domain=([0, 0, 0], THIN_SIZE),
    periodic="xyz",
    rolling_friction=0.1,
)

DUCT, STIRRED, SLAB = (INPUTS / f"{name}.yaml" for name in ("duct", "stirred", "slab"))
# A fluid with no boundary at all, which has a kernel of its own.
VORTEX = {
    "domain": {"min": [0, 0, 0], "max": [0.034, 0.018, 0.01], "periodic": ["x", "y", "z"]},
    "time": {"steps": 121},
    "grid": {"cell": 0.001},
    "fluid": {"density": 1000, "viscosity": 0.01, "initial": {"taylor_green": {"speed": 0.05}}},
    "output": {"snapshots": {"every_steps": 60}, "series": {"every_steps": 10}},
}
# Between them, these run every kernel of the grid.
GRIDS = {
    "still_walls": (DUCT, {}),
    "moving_walls": (STIRRED, {}),
    "fp16": (DUCT, {"fluid.storage": "fp16", "fluid.collision": "trt"}),
    "vortex": (VORTEX, {}),
    "solids": (DUCT, {"fluid": None, "heat.expansion": None, "heat.density": 1000}),
    "one_step_a_pass": (SLAB, {"execution.steps_per_pass": 1}),
    "three_steps_a_pass": (SLAB, {"execution.steps_per_pass": 3}),
}


def _free(**keys):
    return {"free": keys}


_AXLE = {"origin": [0.032, 0.01, 0.011], "axis": [0, 1, 0]}
_SERVO = {"direction": [0, 0, -1], "force": 2, "max_speed": 1}
_CHIP = {"name": "chip", "material": "hard", **box([0.008, 0.006, 0.006], [0.016, 0.014, 0.012])}
_LID = {"name": "lid", "material": "hard", **box([0.04, 0, 0.0235], [0.056, 0.02, 0.03])}
_DRY = {
    "walls.paddle.motion": [
        _free(mass=0.02, hinge=_AXLE, spin=[0, 60, 0], spring=0.01, limits=[-1, 0.2]),
        {"translate": {"velocity": [0.5, 0, 0]}},
    ],
    "walls.3": _CHIP | {"motion": _free(density=4000, velocity=[0, 0.3, 0]) | {"from": 1e-4}},
    "walls.4": _LID | {"motion": {"servo": _SERVO}},
    "walls.5": _CHIP
    | {"name": "lug", "follows": "paddle", **box([0.03, 0, 0.01], [0.034, 0.003, 0.014])},
}
_VANE = {"origin": [0.007, 0.006, 0.011], "axis": [0, 1, 0]}
# Between them, free walls and servos meet spheres, shapes, a fluid, and grains in a fluid.
DRIVEN = {
    "spheres": (MIXED, _DRY),
    "shapes": (
        SHAPED,
        {"walls.paddle.motion": _free(mass=0.01, velocity=[0.5, 0, 0], spin=[0, 60, 0])},
    ),
    "fluid": (
        STIRRED,
        {
            "walls.paddle.motion": _free(
                mass=1e-5, hinge={"origin": [0.014, 0.0075, 0.011], "axis": [0, 1, 0]}, load=3e-6
            ),
            "walls.slug.motion": _free(density=500, load=[4e-5, 0, 1e-5]),
        },
    ),
    "coupled": (
        INPUTS / "coupled.yaml",
        {
            "coupling.interval": "auto",
            "walls.vane.motion": _free(mass=2e-6, hinge=_VANE, spin=[0, 60, 0], load=1e-6),
            "walls.tube.motion": {"servo": _SERVO | {"force": 0.002, "max_speed": 0.2}},
        },
    ),
}


def hits_of(results):
    return (results.folder / "probes/hits.csv").read_text()


def rows_by_step(results):
    """The texts of each row's fields by column, with the step of the row before."""
    with (results.folder / "series.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    befores = [None, *(row["step"] for row in rows)]
    return {row["step"]: (row, before) for row, before in zip(rows, befores, strict=False)}


def assert_same_bits(results, expected):
    rows, expected_rows = rows_by_step(results), rows_by_step(expected)
    common = [step for step in rows if step in expected_rows]
    assert len(common) > 2
    for step in common:
        (row, before), (expected_row, expected_before) = rows[step], expected_rows[step]
        assert list(row) == list(expected_row)
        # These are means since the row before.
        others = () if before == expected_before else (".power", ".wear_rate")
        assert [it for it in row if row[it] != expected_row[it] and not it.endswith(others)] == []
    assert results.summary["state_hash"] == expected.summary["state_hash"]
