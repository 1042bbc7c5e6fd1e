"""Snapshots of grains and of triangles or lines: arrays by name, each read when it is asked for."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from saltation.arrays import Array
from saltation.errors import UnknownNameError
from saltation.files import open_hdf5

#: How many grains are read at a time, where not all are wanted.
BLOCK_ROWS = 1 << 18

Value = TypeVar("Value")


class Snapshot(Mapping[str, Value]):
    step: int
    time: float  #: In seconds.
    units: dict[str, str]  #: Those that the file states, such as `{"velocity": "m/s"}`.

    def __init__(self, path: Path) -> None:
        self.path = path
        with open_hdf5(path) as file:
            self.step, self.time = int(file.attrs["step"]), float(file.attrs["time"])
            self._places = self._survey(file)
            stated = {name: file.attrs.get(f"{name}.unit") for name in self}
            self.units = {name: unit.decode() for name, unit in stated.items() if unit}

    @property
    def kind(self) -> str:
        """What the file's name begins with, such as `walls`."""
        return self.path.name.rpartition("_")[0]

    @property
    def is_empty(self) -> bool:
        """Whether it has no grain, triangle or line. A grid always has cells."""
        return isinstance(self, Particles | Cells) and self.count == 0

    def _survey(self, file: Any) -> dict[str, str]:
        """Notes what else the file says of itself, and returns the dataset behind each name."""
        raise NotImplementedError

    def _read(self, place: str) -> Value:
        raise NotImplementedError

    def __getitem__(self, name: str) -> Value:
        if name not in self._places:
            raise UnknownNameError(self.path, name, self._places)
        return self._read(self._places[name])

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {self.time:g} s: {', '.join(self)}>"


def datasets_in(file: Any, group: str) -> dict[str, str]:
    return {name: f"VTKHDF/{group}/{name}" for name in file["VTKHDF"].get(group, ())}


class Particles(Snapshot[Array]):
    """`position` and the file's other arrays, with a row for each grain in the order of `id`."""

    count: int

    def _survey(self, file: Any) -> dict[str, str]:
        self.count = len(file["VTKHDF/Points"])
        return {"position": "VTKHDF/Points", **datasets_in(file, "PointData")}

    @cached_property
    def _rows(self) -> Array | slice:
        """The rows of the file that these grains are."""
        return self._sorted(slice(0, self.count))

    def _sorted(self, rows: Array | slice) -> Array:
        numbers = row_numbers(rows)
        if "id" not in self:
            return numbers
        return np.asarray(numbers[self._at(rows)["id"].argsort(kind="stable")])

    def _at(self, rows: Array | slice) -> Particles:
        part = copy.copy(self)
        part._rows = rows
        part.count = rows.stop - rows.start if isinstance(rows, slice) else len(rows)
        return part

    def _read(self, place: str) -> Array:
        rows = self._rows
        with open_hdf5(self.path) as file:
            return read_rows(file[place], rows)

    def blocks(self, size: int | None = None) -> Iterator[Particles]:
        """The grains, at most `size` at a time and in no particular order."""
        size = size or BLOCK_ROWS
        rows = vars(self).get("_rows", slice(0, self.count))  # Without sorting a whole file.
        for start in range(0, self.count, size):
            stop = min(start + size, self.count)
            if isinstance(rows, slice):
                yield self._at(slice(rows.start + start, rows.start + stop))
            else:
                yield self._at(rows[start:stop])

    def where(self, test: Callable[[Particles], Array]) -> Particles:
        """The grains that pass `test`, which gets a block at a time and answers for each row."""
        passed = [row_numbers(block._rows)[test(block)] for block in self.blocks()]
        return self._at(self._sorted(np.concatenate([np.empty(0, int), *passed])))

    def within(self, low: Any, high: Any) -> Particles:
        """The grains whose centres are in the box with these corners."""

        def is_inside(block: Particles) -> Array:
            centres = block["position"]
            return np.asarray(np.all((centres >= low) & (centres <= high), axis=1))

        return self.where(is_inside)

    def take(self, key: Array | slice) -> Particles:
        """Some of the grains, by a slice, a mask or indices into their order."""
        return self._at(row_numbers(self._rows)[key])


def row_numbers(rows: Array | slice) -> Array:
    return np.arange(rows.start, rows.stop) if isinstance(rows, slice) else rows


def read_rows(dataset: Any, rows: Array | slice) -> Array:
    """Rows in any order, with no more than a block of others in memory."""
    if isinstance(rows, slice):
        return np.asarray(dataset[rows])
    values = np.empty((len(rows), *dataset.shape[1:]), dataset.dtype)
    order = (rows // BLOCK_ROWS).astype(np.uint16).argsort(kind="stable")  # A radix sort.
    for targets in np.split(order, np.flatnonzero(np.diff(rows[order] // BLOCK_ROWS)) + 1):
        if len(wanted := rows[targets]):
            first = wanted.min()
            values[targets] = dataset[first : wanted.max() + 1][wanted - first]
    return values


class Cells(Snapshot[Array]):
    """Triangles or lines, a row for each: `corners` has the shape (cells, 3 or 2, 3)."""

    count: int

    def _survey(self, file: Any) -> dict[str, str]:
        self.count = len(file["VTKHDF/Types"])
        at_corners = {"corners": "VTKHDF/Points", **datasets_in(file, "PointData")}
        return at_corners | datasets_in(file, "CellData")

    def _read(self, place: str) -> Array:
        with open_hdf5(self.path) as file:
            values = file[place]
            if "/CellData/" in place:
                return np.asarray(values[: self.count])
            if not self.count:
                return np.empty((0, 3, *values.shape[1:]), values.dtype)
            return np.asarray(values[:].reshape(self.count, -1, *values.shape[1:]))

    def emptied(self, step: int, time: float) -> Cells:
        """The same arrays without a row, at another moment."""
        empty = copy.copy(self)
        empty.count, empty.step, empty.time = 0, step, time
        return empty
