"""Loads the module that is built with the program."""

import importlib.machinery
import importlib.util
import sys
from pathlib import Path
from typing import Any

from saltation.program import find_program

NAME = "_saltation"


def folders() -> list[str]:
    """Beside this package, then with the program, built or installed, then on Python's path."""
    home = find_program().resolve().parent
    installed = home.parent.glob("lib/python3*/*-packages")
    return [*map(str, (Path(__file__).parents[2], home, *installed)), *sys.path]


def load() -> Any:
    spec = importlib.machinery.PathFinder.find_spec(NAME, folders())
    if spec is None or spec.loader is None:
        raise ImportError(
            f"saltation.engine needs the module {NAME}, and there is none for Python "
            f"{sys.version_info.major}.{sys.version_info.minor}. It is built with the program, "
            "not by pip: run scripts/setup and scripts/build in a checkout, and set SALTATION to "
            "that program if it is not on the PATH. For another Python, first run "
            f"cmake -B build -DPython_EXECUTABLE={sys.executable}",
            name=NAME,
        )
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


compiled = load()
