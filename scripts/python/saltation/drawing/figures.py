"""Lays out the picture of a scene, with its axes and keys, as a Matplotlib figure."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from saltation.arrays import Array
from saltation.drawing.camera import Camera
from saltation.drawing.canvas import Canvas
from saltation.drawing.look import Look, check_width
from saltation.drawing.scene import Scene, compose, timeline
from saltation.drawing.section import Section
from saltation.run import Run

#: Each pixel is the mean of this many squared.
SAMPLES = 2
#: The margins are given in the pixels of a picture that is this wide, at 100 to the inch.
USUAL_WIDTH = 900
KEY, KEY_BAR, TITLE = 115, 14, 30


def picture(run: Run, index: int = -1, look: Look | None = None, **choices: Any) -> Figure:
    """Draws a snapshot. The choices are those of `Look`, given either way."""
    look = Look(**{**vars(look or Look()), **choices})
    return next(pictures(run, [timeline(run)[index].time], look))


def pictures(run: Run, times: Sequence[float], look: Look) -> Iterator[Figure]:
    """They share one camera and one scale for each colour."""
    check_width(look.width)
    scene = compose(run, look)
    window = survey(scene, times)
    for time in times:
        yield draw(scene, window, time, look.width)


def survey(scene: Scene, times: Sequence[float]) -> Array:
    """The corners of what the camera must see."""
    low, high = np.full(2, np.inf), np.full(2, -np.inf)
    for layer in scene.layers:
        layer.require_colour(times)
        for points, radii in (found for time in times for found in layer.survey(time)):
            seen = points @ scene.basis[:2].T
            low = np.minimum(low, (seen - radii[:, None]).min(axis=0, initial=np.inf))
            high = np.maximum(high, (seen + radii[:, None]).max(axis=0, initial=-np.inf))
    if not (span := np.max(high - low)) > 0:
        return np.array([[0, 0], [1, 0.5]])
    fills_view = isinstance(scene.layers[0], Section) and axes_in_view(scene.basis)
    margin = 0 if fills_view else np.maximum(0.015 * span, (span / 10 - (high - low)) / 2)
    return np.array([low - margin, high + margin])


def axes_in_view(basis: Array) -> list[str]:
    """The names of those that point right and up, if two do."""
    names = ["xyz"[row.argmax()] for row in basis[:2] if row.max() > 1 - 1e-9]
    return names if len(names) == 2 else []


def draw(scene: Scene, window: Array, time: float, width: int) -> Figure:
    scales = [layer.scale for layer in scene.layers if layer.scale]
    names = axes_in_view(scene.basis)
    left, bottom = (90, 50) if names else (10, 10)
    right = KEY * len(scales) + 15
    zoom = width / USUAL_WIDTH
    room = (round((USUAL_WIDTH - left - right) * zoom), round(640 * zoom))
    camera = Camera.framing(scene.basis, window, (SAMPLES * room[0], SAMPLES * room[1]))
    across, up = (length // SAMPLES / zoom for length in camera.size)
    key_height = np.clip(up - 25, 130, 300)
    size = np.array([left + across + right, bottom + max(up, key_height + 25) + TITLE])
    size = 2 * np.ceil(size * zoom / 2) / zoom  # Video needs even numbers of pixels.

    figure = Figure(figsize=(size + 1e-6) / 100, dpi=100 * zoom)
    axes = figure.add_axes(np.array([left, bottom, across, up]) / np.tile(size, 2))
    paint(scene, time, axes, camera)
    axes.set(xlim=camera.extent[:2], ylim=camera.extent[2:], aspect="auto")
    axes.set_title(f"{time:.4g} s", loc="left", fontsize="medium")
    if names:
        axes.set(xlabel=f"{names[0]}, m", ylabel=f"{names[1]}, m")
        axes.locator_params(axis="x", nbins=max(1, int(across / 80)))
    else:
        axes.set_axis_off()
    for k, scale in enumerate(scales):
        place = [
            left + across + 18 + k * KEY,
            bottom + max(0, up - key_height) / 2,
            KEY_BAR,
            key_height,
        ]
        scale.draw_key(figure.add_axes(np.array(place) / np.tile(size, 2)))
    return figure


def paint(scene: Scene, time: float, axes: Any, camera: Camera) -> None:
    canvas = Canvas(camera.size)
    for layer in scene.layers:
        layer.draw(time, canvas, camera)
        if isinstance(layer, Section):
            layer.draw_behind(time, axes, camera)
    image = canvas.image(SAMPLES)
    axes.imshow(image, extent=camera.extent, origin="lower", interpolation="nearest", zorder=2.2)
