"""The command line of the scripts that draw what `saltation bench` wrote as JSON."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from matplotlib.figure import Figure

from saltation.errors import MACHINE, InputError
from saltation.own_files import replacing

Data = TypeVar("Data")


def draw_json(
    parser: argparse.ArgumentParser,
    wanted: str,
    pick: Callable[[Any], Data | None],
    draw: Callable[[Data], Figure],
    dpi: int,
) -> None:
    """`pick` takes what is `wanted` from the JSON, and may fail to look it up or find nothing."""
    parser.add_argument("file", type=Path, help="a file with that JSON")
    parser.add_argument("picture", type=Path, help="the file to write, such as picture.png")
    options = parser.parse_args()
    try:
        data = pick(json.loads(options.file.read_bytes()))
    except (OSError, ValueError) as error:
        parser.error(f"cannot read {options.file} as JSON: {error}")
    except (KeyError, TypeError):
        data = None
    if not data:
        parser.error(f"{options.file} has no {wanted}")
    try:
        with replacing(options.picture) as draft:
            draw(data).savefig(draft, dpi=dpi)
    except (InputError, ValueError) as error:
        parser.error(f"cannot write {options.picture}: {error}")
    except OSError as error:
        parser.exit(MACHINE, f"cannot write {options.picture}: {error}\n")
