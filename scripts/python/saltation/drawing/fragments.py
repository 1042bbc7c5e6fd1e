"""Turns spheres, triangles and lines, given in pixels, into the pixels that they cover."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from saltation.arrays import Array

BATCH_PIXELS = 1 << 19

Size = tuple[int, int]


class Fragments(NamedTuple):
    shape: Array  #: The index of the sphere, triangle or line.
    column: Array
    row: Array
    nearness: Array


def batches(areas: Array) -> list[Array]:
    """Splits the indices of shapes into runs that cover a bounded number of pixels."""
    breaks = np.flatnonzero(np.diff(areas.cumsum() // BATCH_PIXELS)) + 1
    return list(np.split(np.arange(len(areas)), breaks))


def between(low: Array, high: Array, limit: int) -> tuple[Array, Array]:
    """The integers of each range [low, high) that are in [0, limit), after their range's index."""
    first, end = (np.ceil(bound).clip(0, limit).astype(int) for bound in (low, high))
    counts = (end - first).clip(0)
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (first - (counts.cumsum() - counts))[owners]


def of_spheres(centres: Array, radii: Array, size: Size) -> Iterator[Fragments]:
    x, y, z = centres.T
    for batch in batches((2 * radii).clip(1, max(size)) ** 2):
        owners, row = between(y[batch] - radii[batch], y[batch] + radii[batch], size[1])
        k = batch[owners]
        square = (radii[k] ** 2 - (row - y[k]) ** 2).clip(0)
        spans, column = between(x[k] - np.sqrt(square), x[k] + np.sqrt(square), size[0])
        k = k[spans]
        height = np.sqrt((square[spans] - (column - x[k]) ** 2).clip(0))
        yield Fragments(k, column, row[spans], z[k] + height)


def of_triangles(triangles: Array, size: Size) -> Iterator[Fragments]:
    """Two triangles that share an edge never share a pixel."""
    upwards = np.take_along_axis(triangles, triangles[..., 1:2].argsort(axis=1), axis=1)
    for batch in batches(np.ptp(upwards[..., :2], axis=1).clip(1, size).prod(axis=1)):
        owners, row = between(upwards[batch, 0, 1], upwards[batch, 2, 1], size[1])
        k = batch[owners]
        low, middle, high = upwards[k].transpose(1, 0, 2)
        below = (row < middle[:, 1])[:, None]
        long = at_row(low, high, row)
        short = at_row(np.where(below, low, middle), np.where(below, middle, high), row)
        left, right = np.where(long[:, :1] < short[:, :1], [long, short], [short, long])
        spans, column = between(left[:, 0], right[:, 0], size[0])
        slope = (right - left)[:, 2] / (right - left)[:, 0].clip(1e-9)
        nearness = left[spans, 2] + slope[spans] * (column - left[spans, 0])
        yield Fragments(k[spans], column, row[spans], nearness)


def at_row(low: Array, high: Array, row: Array) -> Array:
    return np.asarray(low + (high - low) * ((row - low[:, 1]) / (high - low)[:, 1])[:, None])


def of_lines(lines: Array, widths: Array, size: Size) -> Iterator[Fragments]:
    """A line is a string of spheres."""
    start, along = lines[:, 0], lines[:, 1] - lines[:, 0]
    lengths = np.linalg.norm(along[:, :2], axis=1) + 1
    for batch in batches(lengths):
        owners, bead = between(np.zeros(len(batch)), lengths[batch], 4 * max(size))
        k = batch[owners]
        centres = start[k] + along[k] * (bead / lengths[k])[:, None]
        for fragments in of_spheres(centres, widths[k] / 2, size):
            yield fragments._replace(shape=k[fragments.shape])
