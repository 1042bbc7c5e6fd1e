"""python -m saltation plot"""

import argparse
from pathlib import Path

from saltation.commands.options import add_look, add_moment, add_run, chosen_index, chosen_look
from saltation.drawing import chart, picture
from saltation.drawing.scene import timeline
from saltation.errors import InputError
from saltation.files import replacing
from saltation.run import open_run

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".pdf")


def add_options(parser: argparse.ArgumentParser) -> None:
    add_run(parser)
    about = f"{', '.join(SUFFIXES)}; by default DIR/plot.png"
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=about)
    about = 'draw these over time instead; a pattern such as "drum.f?" shares a panel'
    add_moment(parser).add_argument("--series", nargs="+", metavar="COLUMN", help=about)
    add_look(parser)


def main(options: argparse.Namespace) -> None:
    run, look = open_run(options.run), chosen_look(options)
    output = options.output or run.folder / "plot.png"
    if output.suffix.lower() not in SUFFIXES:
        raise InputError(f"{output}: a picture's name ends in one of {', '.join(SUFFIXES)}")
    if options.series:
        figure = chart(run, *options.series, width=look.width)
    else:
        figure = picture(run, chosen_index(timeline(run), options), look)
    with replacing(output) as draft:
        figure.savefig(draft)
    print(output)
