"""python -m saltation movie"""

import argparse
import math
import shutil
import sys
from collections.abc import Iterator

from matplotlib.figure import Figure

from saltation.commands.options import add_look, add_run, chosen_look, chosen_output
from saltation.drawing.figures import pictures
from saltation.drawing.film import BY_FFMPEG, BY_PILLOW, write_film
from saltation.drawing.scene import timeline
from saltation.errors import InputError
from saltation.own_files import replacing
from saltation.run import open_run


def add_options(parser: argparse.ArgumentParser) -> None:
    add_run(
        parser, ".gif or .webp; with ffmpeg also .webm or .mp4. By default DIR/movie.mp4 or .gif"
    )
    add = parser.add_argument
    add("--from", dest="start", type=float, default=-math.inf, metavar="SECONDS")
    add("--until", type=float, default=math.inf, metavar="SECONDS")
    add("--every", type=int, default=1, metavar="N", help="take each Nth snapshot")
    add("--fps", type=float, default=20, help="frames a second; by default 20")
    add_look(parser)


def main(options: argparse.Namespace) -> None:
    run = open_run(options.run)
    default = "movie.mp4" if shutil.which("ffmpeg") else "movie.gif"
    output = chosen_output(options, default, BY_FFMPEG + BY_PILLOW)
    if options.every < 1:
        raise InputError(f"--every {options.every}: write 1 or more")
    known = [snapshot.time for snapshot in timeline(run)]
    slack = 1e-9 * known[-1]  # A time is a count of steps times a rounded step.
    times = [it for it in known if options.start - slack <= it <= options.until + slack]
    if not times:
        raise InputError(
            f"no snapshot is in that span; they go from {known[0]:g} to {known[-1]:g} s"
        )
    times = times[:: options.every]
    with replacing(output) as draft:
        figures = pictures(run, times, chosen_look(options))
        write_film(draft, counted(figures, len(times)), options.fps)
    print(output)


def counted(figures: Iterator[Figure], count: int) -> Iterator[Figure]:
    for number, figure in enumerate(figures, 1):
        if sys.stderr.isatty():
            print(
                f"frame {number} of {count}", end="\r" if number < count else "\n", file=sys.stderr
            )
        yield figure
