"""The command line of scripts/draw-slice: a short form of `python -m saltation plot`."""

import argparse
from pathlib import Path

from saltation.drawing import picture
from saltation.errors import MACHINE, InputError
from saltation.own_files import replacing
from saltation.run import open_run


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/draw-slice", description="Draws one plane of a run's last grid snapshot."
    )
    add = parser.add_argument
    add("run", type=Path, help="the folder that the run wrote")
    add("picture", type=Path, help="the file to write, such as slice.png")
    add("--field", default="speed", help="by default speed")
    add("--normal", choices=list("xyz"), default="z", help="by default z")
    add("--at", type=float, metavar="METRES", help="along the normal; by default the middle")
    options = parser.parse_args()
    plane = options.normal if options.at is None else f"{options.normal}={options.at}"
    try:
        run = open_run(options.run)
        flows = bool(run.grid) and "velocity" in run.grid[-1]
        figure = picture(run, field=options.field, plane=plane, streamlines=flows, wall_opacity=0)
        with replacing(options.picture) as draft:
            figure.savefig(draft)
    except (InputError, ValueError) as error:
        parser.error(str(error))
    except OSError as error:
        parser.exit(MACHINE, f"{error}\n")


if __name__ == "__main__":
    main()
