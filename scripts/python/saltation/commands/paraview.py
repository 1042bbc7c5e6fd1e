"""python -m saltation paraview"""

import argparse
import os
import shutil
import subprocess
from pathlib import Path

from saltation.commands.options import add_run, chosen_output
from saltation.errors import InputError
from saltation.own_files import replacing
from saltation.run import open_run

SCRIPT = Path(__file__).parents[1] / "paraview/open_run.py"


def add_options(parser: argparse.ArgumentParser) -> None:
    add_run(parser, "a .png picture or a .pvsm state, for pvpython to write without a window")
    parser.epilog = f"The script is {SCRIPT}"


def main(options: argparse.Namespace) -> None:
    run = open_run(options.run)
    run.require_snapshots()
    if not options.output:
        start("paraview", f"--script={SCRIPT}", SALTATION_RUN=str(run.folder.absolute()))
        return
    with replacing(chosen_output(options, "", (".png", ".pvsm"))) as draft:
        start(
            "pvpython",
            "--force-offscreen-rendering",
            SCRIPT,
            run.folder.absolute(),
            draft,
            SALTATION_RUN="",
        )
    print(options.output)


def start(program: str, *arguments: str | Path, **environment: str) -> None:
    if not shutil.which(program):
        raise InputError(
            f"there is no {program} on the PATH; install ParaView, or add its bin folder"
        )
    if code := subprocess.run([program, *arguments], env=os.environ | environment).returncode:
        advice = "" if os.environ.get("DISPLAY") else "; if it needs a display, try xvfb-run"
        raise OSError(f"{program} ended with exit code {code}{advice}")
