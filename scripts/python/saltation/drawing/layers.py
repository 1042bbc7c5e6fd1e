"""The things in a picture. Each is surveyed at every moment to be shown, and then drawn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from saltation.arrays import Array
from saltation.drawing.camera import Camera
from saltation.drawing.canvas import Canvas
from saltation.drawing.geometry import clip_to_box, outline
from saltation.drawing.look import Colour
from saltation.drawing.quantities import evaluate, lacks, require
from saltation.drawing.scales import Scale
from saltation.drawing.solids import Solids, Table, taken
from saltation.errors import InputError
from saltation.run import Snapshots
from saltation.snapshots import Cells, Particles

SAND, STEEL, INK = (0.87, 0.72, 0.45), (0.6, 0.66, 0.74), (0.25, 0.28, 0.33)
#: At a moment that lacks the array to colour by.
GREY = (0.7, 0.7, 0.7)


@dataclass
class Layer:
    snapshots: Snapshots[Any]
    box: Array  #: Only what is in it is shown.
    colour: Colour | None
    scale: Scale | None

    def require_colour(self, times: Sequence[float]) -> None:
        """A stage may add or drop an array, so one moment that has it is enough."""
        if all(lacks(self.snapshots.at(time), self.colour) for time in times):
            require(self.colour, self.snapshots.at(times[-1]))

    def survey(self, time: float) -> Iterator[tuple[Array, Array]]:
        """Points and the radii around them that must be in view. Shows the scale its values."""
        raise NotImplementedError

    def draw(self, time: float, canvas: Canvas, camera: Camera) -> None:
        raise NotImplementedError

    def _values(self, snapshot: Particles | Cells) -> Array:
        if self.colour is None:
            return np.zeros(snapshot.count)
        if lacks(snapshot, self.colour):
            return np.ma.array(np.zeros(snapshot.count), mask=True)
        return evaluate(self.colour, snapshot)

    def _include(self, values: Array) -> None:
        if self.scale and not np.ma.is_masked(values):
            self.scale.include(values)

    def _colours(self, values: Array, otherwise: tuple[float, float, float]) -> Array:
        if np.ma.is_masked(values):
            return np.tile(GREY, (len(values), 1))
        return self.scale.colours(values) if self.scale else np.tile(otherwise, (len(values), 1))

    def _is_inside(self, points: Array) -> Array:
        return np.asarray(np.all((points >= self.box[0]) & (points <= self.box[1]), axis=-1))


class Grains(Layer):
    def _blocks(self, time: float) -> Iterator[tuple[Array, Array, Array]]:
        for block in self.snapshots.at(time).blocks():
            inside = self._is_inside(centres := block["position"])
            yield centres[inside], block["radius"][inside], self._values(block)[inside]

    def survey(self, time: float) -> Iterator[tuple[Array, Array]]:
        for centres, radii, values in self._blocks(time):
            self._include(values)
            yield centres, radii

    def draw(self, time: float, canvas: Canvas, camera: Camera) -> None:
        largest = 0.0
        for centres, radii, values in self._blocks(time):
            radii = radii / camera.pixel
            canvas.spheres(camera.project(centres), radii, self._colours(values, SAND))
            largest = radii.max(initial=largest)
        canvas.darken_hollows(largest)


@dataclass
class ShapedGrains(Grains):
    """Spheres of equal volume stand in where a snapshot was written without the shapes."""

    solids: Solids

    def _has_shapes(self, time: float) -> bool:
        return {"shape", "orientation"} <= set(self.snapshots.at(time))

    def _tables(self, time: float, *names: str) -> Iterator[tuple[Table, Array]]:
        for block in self.snapshots.at(time).blocks():
            grains = {name: block[name] for name in ("position", "radius", "shape", *names)}
            if (last := grains["shape"].max()) >= self.solids.count:
                raise InputError(f"{block.path} has the shape {last}, which shapes.json lacks")
            inside = self._is_inside(grains["position"])
            yield taken(grains, inside), self._values(block)[inside]

    def survey(self, time: float) -> Iterator[tuple[Array, Array]]:
        if not self._has_shapes(time):
            yield from super().survey(time)
            return
        for grains, values in self._tables(time):
            self._include(values)
            yield grains["position"], self.solids.reaches(grains)

    def draw(self, time: float, canvas: Canvas, camera: Camera) -> None:
        if not self._has_shapes(time):
            super().draw(time, canvas, camera)
            return
        largest = 0.0
        for grains, values in self._tables(time, "orientation"):
            self.solids.draw(grains | {"colour": self._colours(values, SAND)}, canvas, camera)
            largest = grains["radius"].max(initial=largest)
        canvas.darken_hollows(largest / camera.pixel)


@dataclass
class Walls(Layer):
    opacity: float
    hidden: list[int]  #: Indices among the case's walls.

    def _pieces(self, time: float) -> tuple[Array, Array]:
        walls = self.snapshots.at(time)
        triangles, owners = clip_to_box(walls["corners"], self.box)
        if self.hidden:
            shown = ~np.isin(walls["wall"][owners], self.hidden)
            triangles, owners = triangles[shown], owners[shown]
        return triangles, self._values(walls)[owners]

    def survey(self, time: float) -> Iterator[tuple[Array, Array]]:
        triangles, values = self._pieces(time)
        self._include(values)
        yield triangles.reshape(-1, 3), np.zeros(1)

    def draw(self, time: float, canvas: Canvas, camera: Camera) -> None:
        triangles, values = self._pieces(time)
        if not len(triangles):
            return
        triangles = camera.project(triangles)
        edges = outline(triangles) + [0, 0, 3]
        canvas.lines(edges, np.full(len(edges), 1.6), np.tile(INK, (len(edges), 1)))
        canvas.triangles(triangles, self._colours(values, STEEL), self.opacity)


class Lines(Layer):
    """The higher its value, the thicker a line is."""

    def _lines(self, time: float) -> tuple[Array, Array]:
        cells = self.snapshots.at(time)
        inside = self._is_inside(lines := cells["corners"][:, :2]).all(axis=1)
        return lines[inside], self._values(cells)[inside]

    def survey(self, time: float) -> Iterator[tuple[Array, Array]]:
        lines, values = self._lines(time)
        self._include(values)
        yield lines.reshape(-1, 3), np.zeros(1)

    def draw(self, time: float, canvas: Canvas, camera: Camera) -> None:
        lines, values = self._lines(time)
        shares = np.asarray(self.scale.mappable.norm(values)) if self.scale else values
        widths = 1.5 + np.nan_to_num(shares).clip(0, 1) * max(camera.size) / 130
        canvas.lines(camera.project(lines), widths, self._colours(values, INK))
