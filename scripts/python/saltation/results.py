"""A finished run with each snapshot read whole, as the validation and the tests take it."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from saltation.arrays import Array as Array
from saltation.grid import Grid
from saltation.snapshots import Particles
from saltation.tables import Columns
from saltation.tables import read_columns as read_columns


def read_snapshot(path: Path) -> dict[str, Array]:
    """The grains' `position` and every other field, in the order of their ids."""
    return dict(Particles(path))


@dataclass(frozen=True)
class GridSnapshot:
    """Fields are indexed by z, y and x, with one entry for each cell."""

    step: int
    time: float
    spacing: float
    centres: tuple[Array, ...]  # Along x, y and z.
    fields: dict[str, Array]


def read_grid_snapshot(path: Path) -> GridSnapshot:
    grid = Grid(path)
    fields = {name: values[...] for name, values in grid.items()}
    return GridSnapshot(grid.step, grid.time, grid.spacing[0], grid.centres, fields)


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def summary(self) -> dict[str, Any]:
        return dict(json.loads((self.folder / "summary.json").read_text(encoding="utf-8")))

    @cached_property
    def series(self) -> dict[str, Array]:
        return read_columns(self.folder / "series.csv")

    def vectors(self, prefix: str) -> Array:
        return Columns(self.folder, self.series.items()).vectors(prefix)

    def snapshot_files(self, kind: str = "particles") -> list[Path]:
        return sorted((self.folder / "snapshots").glob(f"{kind}_*.vtkhdf"))

    def snapshot(self, index: int) -> dict[str, Array]:
        return read_snapshot(self.snapshot_files()[index])

    def grid(self, index: int) -> GridSnapshot:
        return read_grid_snapshot(self.snapshot_files("grid")[index])

    def line_probe(self, name: str) -> dict[str, Array]:
        return read_columns(self.folder / "probes" / f"{name}.csv")
