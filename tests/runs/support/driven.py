"""Simulations in the tests' own process, and scripts that make them in others."""

import os
import subprocess
import sys
import textwrap

import pytest
from runner import BACKEND, INPUTS, program
from saltation.program import REPOSITORY

# The package looks for the module beside the program, so one that is there must load.
if not any(program().path.parent.glob("_saltation.*")):
    pytest.skip("needs a build with saltation.engine", allow_module_level=True)

from saltation.engine import Simulation  # noqa: E402

# A team of threads would fight with the other workers.
os.environ.setdefault("OMP_NUM_THREADS", "1")

PRELUDE = f"""
import functools, json, os, signal, sys
import numpy as np
from saltation import engine
Simulation = functools.partial(engine.Simulation, backend="{BACKEND}")
MIXED = "{INPUTS}/mixed.yaml"
"""


def simulation(case, **options):
    return Simulation(case, **{"backend": BACKEND, **options})


def script(folder, text, ranks=1, before=""):
    """Runs it in that folder, and returns the finished process."""
    (folder / "script.py").write_text(before + PRELUDE + textwrap.dedent(text))
    how = program(ranks)
    paths = {"PYTHONPATH": str(REPOSITORY / "scripts/python"), "SALTATION": str(how.path)}
    return subprocess.run(
        [*how.launcher, sys.executable, "script.py"],
        cwd=folder,
        env={**os.environ, **how.environment, **paths},
        capture_output=True,
        text=True,
        timeout=how.timeout,
    )


def printed(*arguments, **options):
    """The words that a script prints, which must succeed."""
    done = script(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()
