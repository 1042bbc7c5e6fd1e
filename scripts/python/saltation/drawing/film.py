"""Joins figures of one size into a film."""

import contextlib
import itertools
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from saltation.errors import InputError

BY_PILLOW, BY_FFMPEG = (".gif", ".webp"), (".mp4", ".webm")


def write_film(path: Path, figures: Iterable[Figure], rate: float) -> None:
    if not 0.1 <= rate <= 100:
        raise InputError(f"the rate is {rate:g} frames a second; write 0.1 to 100")
    frames = map(as_image, figures)
    if path.suffix.lower() in BY_FFMPEG:
        encode(path, frames, rate)
    else:
        next(frames).save(
            path,
            save_all=True,
            append_images=frames,
            duration=round(1000 / rate),
            loop=0,
            quality=90,
        )


def as_image(figure: Figure) -> Image.Image:
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def encode(path: Path, frames: Iterator[Image.Image], rate: float) -> None:
    if not shutil.which("ffmpeg"):
        raise InputError(f"a {path.suffix} file needs ffmpeg; install it, or write a .gif or .webp")
    first = next(frames)
    command = (
        *("ffmpeg", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgb24"),
        *("-video_size", f"{first.width}x{first.height}", "-framerate", str(rate), "-i", "-"),
        *("-pix_fmt", "yuv420p", "-y", f"file:{path}"),
    )
    with tempfile.TemporaryFile("w+") as log:
        with (
            contextlib.suppress(BrokenPipeError),
            subprocess.Popen(command, stdin=subprocess.PIPE, stderr=log) as ffmpeg,
        ):
            assert ffmpeg.stdin
            ffmpeg.stdin.writelines(frame.tobytes() for frame in itertools.chain([first], frames))
        if ffmpeg.wait() != 0:
            log.seek(0)
            raise OSError(f"ffmpeg failed: {log.read().strip()}")
