"""What a colour stands for: an array, a component or the length of one, or a function."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from saltation.arrays import Array, component_names
from saltation.drawing.look import Colour
from saltation.errors import InputError, UnknownNameError
from saltation.snapshots import Snapshot

#: Other names, for the length of an array times a factor.
ALIASES = {"speed": ("velocity", 1), "diameter": ("radius", 2)}
#: For files that state none.
UNITS = {
    "m": ("position", "radius", "diameter", "wear", "wear_archard", "wear_finnie", "overlap"),
    "m/s": ("velocity", "speed", "wear_rate"),
    "rad/s": ("spin",),
    "Pa": ("pressure", "shear", "kinetic_stress", "contact_stress"),
    "K": ("temperature",),
    "N": ("normal_force", "tangential_force"),
    "s": ("age",),
    "kg/m³": ("density",),
    "m²/s²": ("granular_temperature",),
}


def label_of(colour: Colour, stated: Mapping[str, str] | None = None) -> str:
    if callable(colour):
        return colour.__doc__ or getattr(colour, "__name__", "").replace("<lambda>", "")
    name = colour.partition(".")[0]
    units = [unit for unit, names in UNITS.items() if name in names]
    if stated and name in stated:
        units = [stated[name].translate(str.maketrans("234", "²³⁴"))]
    return ", ".join([colour.replace("_", " "), *units])


def array_behind(name: str, snapshot: Snapshot[Any]) -> str | None:
    candidates = (name, name.rpartition(".")[0], ALIASES.get(name, ("",))[0])
    return next((candidate for candidate in candidates if candidate in snapshot), None)


def lacks(snapshot: Snapshot[Any], colour: Colour | None) -> bool:
    return isinstance(colour, str) and array_behind(colour, snapshot) is None


def require(colour: Colour | None, snapshot: Snapshot[Any]) -> None:
    if lacks(snapshot, colour):
        aliases = [alias for alias, (name, _) in ALIASES.items() if name in snapshot]
        raise UnknownNameError(snapshot.path, colour, [*aliases, *snapshot])


def evaluate(
    colour: Colour,
    snapshot: Snapshot[Any],
    read: Callable[[str], Array] | None = None,
    ndim: int = 1,
) -> Array:
    """A number for each row, or for each cell of the `ndim` dimensions that `read` gives."""
    if callable(colour):
        return np.asarray(colour(snapshot))
    require(colour, snapshot)
    array = str(array_behind(colour, snapshot))
    values = (read or snapshot.__getitem__)(array)
    count = values.shape[-1] if values.ndim > ndim else 0
    if colour.startswith(f"{array}."):
        known = [*component_names(count), *map(str, range(count))]
        if (component := colour.rpartition(".")[2]) not in known:
            advice = f"write {', '.join(f'{array}.{it}' for it in known[:count]) or array}"
            raise InputError(f'"{array}" has no component "{component}"; {advice}')
        return np.asarray(values[..., known.index(component) % count])
    values = np.linalg.norm(values, axis=-1) if count else values
    return np.asarray(values if colour == array else values * ALIASES[colour][1])
