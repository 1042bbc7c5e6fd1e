"""One plane of a grid, which Matplotlib draws behind the canvas."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.transforms import Affine2D

from saltation.arrays import Array
from saltation.drawing.camera import ALONG, Camera, corners_of
from saltation.drawing.canvas import Canvas
from saltation.drawing.layers import Layer
from saltation.drawing.quantities import evaluate, lacks
from saltation.errors import InputError
from saltation.grid import Grid, axis_of


@dataclass
class Section(Layer):
    normal: str
    at: float
    streamlines: bool

    def _plane(self, grid: Grid, name: str) -> Array:
        return grid.plane(name, self.normal, self.at)

    def _field(self, grid: Grid) -> Array:
        """Masked where it means nothing: in a solid, or for an average where there is no grain."""
        if lacks(grid, self.colour):
            shape = [len(grid.centres[k]) for k in reversed(ALONG[self.normal])]
            return np.ma.array(np.zeros(shape), mask=True)
        values = evaluate(self.colour or "", grid, lambda name: self._plane(grid, name), ndim=2)
        if "solid_fraction" not in grid or self.colour in ("solid_fraction", "temperature"):
            return np.ma.array(values, mask=False)
        solid = self._plane(grid, "solid_fraction")
        return np.ma.array(values, mask=solid >= 1 if grid.kind == "grid" else solid == 0)

    def _corners(self, grid: Grid) -> Array:
        rectangle = grid.bounds.clip(*self.box)
        rectangle[:, axis_of(self.normal)] = self.at
        return np.unique(corners_of(rectangle), axis=0)

    def survey(self, time: float) -> Iterator[tuple[Array, Array]]:
        grid = self.snapshots.at(time)
        rows, columns = (
            np.abs(grid.centres[k] - self.box[:, k].mean())
            <= (np.ptp(self.box[:, k]) + grid.spacing[k]) / 2
            for k in reversed(ALONG[self.normal])
        )
        self._include(self._field(grid)[np.ix_(rows, columns)].compressed())
        yield self._corners(grid), np.zeros(1)

    def draw(self, time: float, canvas: Canvas, camera: Camera) -> None:
        if len(corners := self._corners(self.snapshots.at(time))) == 4:
            canvas.window(camera.project(np.array([corners[:3], corners[1:]])))

    def draw_behind(self, time: float, axes: Any, camera: Camera) -> None:
        grid, (across, up), axis = self.snapshots.at(time), ALONG[self.normal], axis_of(self.normal)
        if abs(camera.basis[2, axis]) < 1e-3:
            raise InputError(f"the plane across {self.normal} is seen edge on; choose another view")
        matrix = np.vstack([camera.basis[:2, [across, up, axis]] * [1, 1, self.at], [0, 0, 1]])
        transform = Affine2D(matrix) + axes.transData
        extent = grid.bounds[:, [across, up]].T.ravel()
        place = {"extent": extent, "origin": "lower", "transform": transform}
        field = self._field(grid)
        axes.imshow(
            self._colours(field.data.ravel(), (0, 0, 0)).reshape(*field.shape, 3),
            interpolation="bilinear",
            **place,
        )
        if self.streamlines:
            if min(field.shape) < 2:
                raise InputError("the grid is one cell wide in that plane, and has no streamlines")
            velocity = self._plane(grid, "velocity")
            u, v = (np.ma.array(velocity[..., k], mask=field.mask) for k in (across, up))
            lines = {"color": "black", "linewidth": 0.4, "arrowsize": 0.6, "transform": transform}
            axes.streamplot(grid.centres[across], grid.centres[up], u, v, zorder=1, **lines)
        if field.mask.any():
            solid = np.ma.masked_equal(field.mask.astype(float), 0)
            axes.imshow(
                solid,
                cmap=ListedColormap(["lightgrey" if grid.kind == "grid" else "white"]),
                interpolation="nearest",
                zorder=2,
                **place,
            )
