"""Where a picture is seen from. The projection is parallel, so lengths can be read off it."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from saltation.arrays import Array
from saltation.errors import InputError

#: The directions to the right and upwards, when looking along an axis.
ALONG = {"x": (1, 2), "y": (0, 2), "z": (0, 1)}
OBLIQUE = "25,20"


def basis_of(view: str, up: int = 2) -> Array:
    """Its rows point to the right, upwards, and at the viewer."""
    if view in ALONG:
        right, top = np.eye(3)[list(ALONG[view])]
        return np.array([right, top, np.cross(right, top)])
    try:
        turn, tilt = map(
            math.radians, map(float, (OBLIQUE if view == "oblique" else view).split(","))
        )
        if not math.isfinite(turn + tilt):
            raise ValueError(view)
    except ValueError:
        raise InputError(
            f'"{view}" is no view; write x, y, z, oblique, or a turn and a tilt in degrees: 25,20'
        ) from None
    right, top, front = basis_of("z" if up == 1 else "y")
    right, front = turned(right, front, -turn)
    front, top = turned(front, top, tilt)
    return np.array([right, top, front])


def turned(first: Array, second: Array, angle: float) -> tuple[Array, Array]:
    cos, sin = math.cos(angle), math.sin(angle)
    return cos * first + sin * second, cos * second - sin * first


def corners_of(box: Array) -> Array:
    return np.array(list(itertools.product(*box.T)))


@dataclass(frozen=True)
class Camera:
    basis: Array
    corner: Array  #: The lower left one of the picture, in metres along the basis.
    pixel: float  #: In metres.
    size: tuple[int, int]  #: Columns and rows.

    @staticmethod
    def framing(basis: Array, window: Array, most: tuple[int, int]) -> "Camera":
        """Shows a window, given by two corners, in at most so many columns and rows."""
        spans = window[1] - window[0]
        pixel = float(np.max(spans / most))
        columns, rows = np.maximum(1, np.round(spans / pixel).astype(int))
        return Camera(basis, np.append(window[0], 0), pixel, (int(columns), int(rows)))

    def project(self, points: Array) -> Array:
        """Column, row and nearness in pixels; the centres of pixels are at whole numbers."""
        return np.asarray((points @ self.basis.T - self.corner) / self.pixel - 0.5)

    @property
    def extent(self) -> tuple[float, float, float, float]:
        left, bottom = self.corner[:2]
        return left, left + self.pixel * self.size[0], bottom, bottom + self.pixel * self.size[1]
