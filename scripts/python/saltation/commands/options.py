"""Options that several commands have."""

import argparse
import dataclasses
import math
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from saltation.drawing.look import Look
from saltation.errors import InputError
from saltation.run import Snapshots, is_run, open_run


def add_run(parser: argparse.ArgumentParser, output: str) -> None:
    parser.add_argument("run", type=Path, metavar="DIR", help="the folder that the run wrote")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=output)


def add_moment(parser: argparse.ArgumentParser) -> Any:
    group = parser.add_mutually_exclusive_group()
    add = group.add_argument
    add("--snapshot", type=int, default=-1, metavar="N", help="from 0; by default -1, the last")
    add("--time", type=float, metavar="SECONDS", help="the snapshot nearest to this")
    return group


def chosen_index(snapshots: Snapshots[Any], options: argparse.Namespace) -> int:
    if options.time is not None:
        if not math.isfinite(options.time):
            raise InputError(f"--time {options.time}: write a number of seconds")
        return snapshots.index_at(options.time)
    if not -len(snapshots) <= options.snapshot < len(snapshots):
        raise InputError(f"--snapshot {options.snapshot}: the run has 0 to {len(snapshots) - 1}")
    return int(options.snapshot)


def chosen_output(options: argparse.Namespace, default: str, suffixes: Collection[str]) -> Path:
    path: Path = options.output or options.run / default
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path}: the name must end in {' or '.join(suffixes)}")
    if is_result(path.resolve()):
        raise InputError(f"{path} is one of a run's results; choose another --output")
    if path.exists() and str(path.resolve()) in texts_in(open_run(options.run).case):
        raise InputError(f"{path} is read by the run's case; choose another --output")
    return path


def texts_in(value: object) -> Iterator[str]:
    """Those of a resolved case include the real path of each file that it reads."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts_in(part)


def is_result(path: Path) -> bool:
    if path.parent.name == "probes":
        return path.exists() and is_run(path.parent.parent)
    tables = ("series.csv", "residence.csv", "product.csv")
    return path.name in tables and (path.parent / "resolved.yaml").exists()


def add_look(parser: argparse.ArgumentParser) -> None:
    def add_scale(prefix: str) -> None:
        add(
            f"--{prefix}-range", type=float, nargs=2, metavar=("LOW", "HIGH"), help="of the colours"
        )
        add(f"--{prefix}-map", metavar="MAP", help="one of Matplotlib's")

    add = parser.add_argument_group("the view").add_argument
    add("--view", help="along x, y or z; oblique; or TURN,TILT in degrees, such as 25,20")
    add("--plane", help="of --field and --cut: y for the middle, y=0.02 in metres, y=min or y=max")
    add("--cut", action="store_true", help="leave out what is in front of the plane")
    corners = ("X0", "Y0", "Z0", "X1", "Y1", "Z1")
    add("--box", type=float, nargs=6, metavar=corners, help="show only what is in it; in metres")
    add("--width", type=int, metavar="PIXELS", help="at most; by default 900")

    about = "An ARRAY is a snapshot's, a component such as velocity.z, speed, diameter or none."
    add = parser.add_argument_group("grains", about).add_argument
    add("--colour", "--color", metavar="ARRAY", help="by default speed")
    add_scale("colour")
    add(
        "--grains",
        action=argparse.BooleanOptionalAction,
        help="by default not with lines or averages",
    )

    add = parser.add_argument_group("walls").add_argument
    names: dict[str, Any] = {"action": "append", "metavar": "NAME,..."}
    add("--walls", help='draw only these; "lifter*" is a pattern', **names)
    add("--hide", help="leave these out", **names)
    add("--wall-colour", "--wall-color", metavar="ARRAY", help="such as wall")
    add_scale("wall")
    add("--wall-opacity", type=float, metavar="0..1", help="by default 0.22, or 1 with a colour")

    add = parser.add_argument_group("a plane of a grid").add_argument
    add(
        "--field",
        metavar="[KIND:]ARRAY",
        help="such as averages:pressure; by default the grid's temperature or speed",
    )
    add_scale("field")
    add("--streamlines", action="store_true", help="of the velocity in the plane")

    add = parser.add_argument_group("snapshots of lines").add_argument
    add("--lines", metavar="KIND[:ARRAY]", help="such as contacts:normal_force")
    add_scale("lines")


def chosen_look(options: argparse.Namespace) -> Look:
    given = {it.name: getattr(options, it.name) for it in dataclasses.fields(Look)}
    return Look(**{name: value for name, value in given.items() if value is not None})
