"""Makes triangle meshes, as arrays of shape (triangles, 3, 3), and writes them as STL."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from saltation.arrays import Array


def triangulate(grid: Array) -> Array:
    """Two triangles for each cell of a grid of points, less those without area."""
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    triangles = np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)
    return np.asarray(triangles[np.linalg.norm(area_vectors(triangles), axis=1) > 0])


def surface(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Array:
    """Through a grid of points whose coordinates are broadcast against one another."""
    return triangulate(np.stack(np.broadcast_arrays(x, y, z), axis=-1))


def area_vectors(triangles: Array) -> Array:
    first, second, third = triangles.transpose(1, 0, 2)
    return np.asarray(np.cross(second - first, third - first) / 2)


def revolve(profile: Sequence[tuple[float, float]], segments: int) -> Array:
    """Turns a line of (radius, z) points about the z axis, starting from the x axis."""
    radius, z = np.array(profile, dtype=float).T
    angle = 2 * np.pi / segments * (np.arange(segments + 1) % segments)[:, None]
    return surface(radius * np.cos(angle), radius * np.sin(angle), z)


def sphere(radius: float, segments: int) -> Array:
    """Scaled to the volume of the true sphere, so its vertices lie a little outside that."""
    latitude = np.linspace(-np.pi / 2, np.pi / 2, segments // 2 + 1)[1:-1]
    profile = [(0, -1), *zip(np.cos(latitude), np.sin(latitude), strict=True), (0, 1)]
    triangles = revolve(profile, segments)
    volume = np.sum(triangles[:, 0] * area_vectors(triangles)) / 3
    return np.asarray(triangles * radius * np.cbrt(4 * np.pi / 3 / volume))


def plate(xs: Array, ys: Array) -> Array:
    """A rectangle in the plane z = 0, with vertices at these coordinates."""
    return surface(xs[:, None], ys, 0.0)


def write_stl(path: Path, triangles: Array, title: str = "") -> None:
    records = np.zeros(
        len(triangles), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")]
    )
    areas = area_vectors(triangles)
    records["normal"] = areas / np.linalg.norm(areas, axis=1, keepdims=True)
    records["corners"] = triangles
    header = title.encode().ljust(80)[:80] + len(triangles).to_bytes(4, "little")
    path.write_bytes(header + records.tobytes())
