"""The choices behind a picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from saltation.arrays import Array
from saltation.errors import InputError
from saltation.snapshots import Snapshot

Range = tuple[float, float]

#: An array's name, or a function that works out a value for each row of a snapshot.
Colour = str | Callable[[Snapshot[Any]], Array]


@dataclass(frozen=True)
class Look:
    """Each is an option of `python -m saltation plot`. None leaves the choice to the picture."""

    view: str | None = None
    box: tuple[float, ...] | None = None
    width: int = 900

    colour: Colour = "speed"
    colour_range: Range | None = None
    colour_map: str | None = None
    grains: bool | None = None

    walls: Sequence[str] | None = None
    hide: Sequence[str] = ()
    wall_colour: Colour | None = None
    wall_range: Range | None = None
    wall_map: str | None = None
    wall_opacity: float | None = None

    field: str | None = None
    field_range: Range | None = None
    field_map: str | None = None
    streamlines: bool = False

    plane: str | None = None
    cut: bool = False

    lines: str | None = None
    lines_range: Range | None = None
    lines_map: str | None = None


def check_width(width: int) -> None:
    if not 200 <= width <= 4000:
        raise InputError(f"the width is {width} pixels; write 200 to 4000")
