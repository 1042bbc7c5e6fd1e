"""Snapshots of fields on a grid."""

from typing import Any

import numpy as np

from saltation.arrays import Array, LazyArray
from saltation.errors import InputError
from saltation.files import open_hdf5
from saltation.snapshots import Snapshot, datasets_in


class Grid(Snapshot[LazyArray]):
    """Fields indexed by z, y and x, with one entry for each cell."""

    spacing: tuple[float, ...]  #: Along x, y and z, as are the next.
    centres: tuple[Array, ...]

    def _survey(self, file: Any) -> dict[str, str]:
        image = file["VTKHDF"].attrs
        points = image["WholeExtent"][1::2] + 1
        cells = file.attrs.get("cells", points)
        self.spacing = tuple(map(float, image["Spacing"]))
        # A grid one cell thick has a layer of points on each face of the cell.
        first = image["Origin"] + (points - cells) * image["Spacing"] / 2
        self.centres = tuple(first[k] + self.spacing[k] * np.arange(cells[k]) for k in range(3))
        return datasets_in(file, "PointData")

    def _read(self, place: str) -> LazyArray:
        def read(key: tuple[slice, ...]) -> Array:
            with open_hdf5(self.path) as file:
                return np.asarray(file[place][key])

        with open_hdf5(self.path) as file:
            shape = (*map(len, reversed(self.centres)), *file[place].shape[3:])
            return LazyArray(shape, file[place].dtype, read)

    @property
    def bounds(self) -> Array:
        """The lowest and the highest corner."""
        ends = np.array([centres[[0, -1]] for centres in self.centres]).T
        return np.asarray(ends + np.outer([-0.5, 0.5], self.spacing))

    def plane(self, name: str, normal: str, at: float | None = None) -> Array:
        """The layer of cells across "x", "y" or "z" that holds `at`, or else the middle one."""
        axis = axis_of(normal)
        centres, (low, high) = self.centres[axis], self.bounds[:, axis]
        if at is not None and not abs(at - (low + high) / 2) <= (high - low) * 0.500001:
            raise InputError(f"{normal} = {at:g} m is outside the grid, {low:g} to {high:g} m")
        layer = len(centres) // 2 if at is None else np.abs(centres - at).argmin()
        return np.asarray(self[name][(*[slice(None)] * (2 - axis), layer)])


def axis_of(letter: str) -> int:
    if letter not in ("x", "y", "z"):
        raise InputError(f'"{letter}" is no axis; write x, y or z')
    return "xyz".index(letter)
