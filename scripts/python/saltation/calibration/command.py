"""The command line of `python -m saltation calibrate`."""

import argparse
import json
import shlex
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from saltation.arrays import Array
from saltation.calibration.checks import check
from saltation.calibration.document import parse_quantity
from saltation.calibration.plan import Plan, read_plan
from saltation.calibration.plot import draw
from saltation.calibration.report import in_words, make_report, missed
from saltation.calibration.search import TooFewMembersError, search, with_known_targets
from saltation.calibration.sweeps import Sweeps
from saltation.errors import BAD_INPUT, MACHINE, STOPPED, UNSTABLE, InputError, suggestion
from saltation.files import drafting
from saltation.own_files import has_content, in_the_way, refuse_if_foreign
from saltation.program import Program, RunError, find_program

MISSED = 1
REPORT_BEGINNING = b'{\n  "format": 1,\n  "parameters": {\n'


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exits with 1 if the best parameters miss a target; else as saltation does."
    add = parser.add_argument
    add("file", type=Path, metavar="CALIBRATION.yaml")
    add("--output", type=Path, metavar="DIR", help="by default output/ and the file's stem")
    add("--resume", action="store_true", help="use the sweeps that the folder holds, and go on")
    add("--check", action="store_true", help="check the file and its cases, and run nothing")
    add(
        "--recover",
        action="append",
        metavar="NAME=VALUE",
        help="given for each parameter: simulate the targets at these values, and find them again",
    )
    add("--backend", choices=["auto", "cuda", "cpu"], default="auto")
    add(
        "--launcher", default="", metavar="COMMAND", help='starts each sweep, as "mpirun -n 4" does'
    )
    add(
        "--program",
        type=Path,
        default=find_program(),
        help="by default $SALTATION, build/saltation or the one on the PATH",
    )


def read_known(options: list[str], plan: Plan) -> Array:
    parameters = {it.name: it for it in plan.parameters}
    shares = {}
    for option in options:
        name, _, text = option.partition("=")
        if name not in parameters:
            raise InputError(
                f"--recover {option}: no such parameter; {suggestion(name, parameters)}"
            )
        it, value = parameters[name], parse_quantity(text)
        if not value or value.unit != it.unit or not it.low <= value.number <= it.high:
            raise InputError(
                f"--recover {option}: write a value from {it.setting(0)} to {it.setting(1)}"
            )
        shares[name] = it.share(value.number)
    if missing := [name for name in parameters if name not in shares]:
        raise InputError(f"add --recover {missing[0]}=VALUE; every parameter needs a known value")
    return np.array([shares[name] for name in parameters])


def check_folder(folder: Path, file: Path, resume: bool) -> None:
    report, plot = folder / "calibration.json", folder / "calibration.png"
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is not a folder; choose another --output")
    if not resume and any((folder / name).exists() for name in ("sweeps", "calibration.json")):
        raise InputError(
            f"{folder} already holds a calibration; add --resume to go on from its runs, or choose "
            "another --output"
        )
    refuse_if_foreign(report, REPORT_BEGINNING)
    if report.resolve() == file.resolve():
        raise InputError(f"{file} would be replaced by the results; choose another --output")
    # A calibration writes its plot after its report.
    if has_content(plot) and not report.exists():
        raise in_the_way(plot)


def announce(plan: Plan, known: Array | None) -> None:
    for it in plan.parameters:
        print(f"{it.name}: from {it.setting(0)} to {it.setting(1)}{', log' * it.logarithmic}")
    for target in plan.targets:
        keys = target.measure if isinstance(target.measure, dict) else {"measure": target.measure}
        measure = ", ".join(f"{key} {value}" for key, value in keys.items())
        wanted = f"{target.value:g} +- {target.uncertainty:g} {target.unit}".strip()
        value = wanted if known is None else "simulated"
        print(f"{target.name}: {value} in {target.experiment}; {measure}")
    runs = plan.rounds * plan.members + plan.repeats * (1 if known is None else 2)
    print(f"{runs} runs of each case, with seed {plan.seed}", flush=True)


def warn(warnings: list[str]) -> None:
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)


def calibrate(options: argparse.Namespace) -> int:
    plan = read_plan(options.file)
    known = read_known(options.recover, plan) if options.recover else None
    if not shutil.which(options.program):
        raise InputError(
            f"there is no program {options.program}; run scripts/build, or give --program"
        )
    program = Program(options.program, options.backend)
    checked = check(plan, program)
    folder = options.output or Path("output", options.file.stem)
    if not options.check:
        check_folder(folder, options.file, options.resume)
    warn(checked.warnings)
    announce(plan, known)
    if options.check:
        return 0

    sweeps = Sweeps(
        plan, replace(program, launcher=tuple(shlex.split(options.launcher))), checked, folder
    )
    if known is not None:
        plan = with_known_targets(plan, sweeps.measure, known)
    findings = search(plan, sweeps.measure)
    report = make_report(findings, known)
    with drafting(folder / "calibration.json") as draft:
        draft.write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")
    with drafting(folder / "calibration.png") as draft:
        draw(findings, known).savefig(draft, dpi=90)
    print(f"\n{in_words(report)}\n\nResults and a plot are in {folder}", flush=True)
    warn(report["warnings"])
    return MISSED if any(map(missed, report["targets"].values())) else 0


def main(options: argparse.Namespace) -> int:
    try:
        return calibrate(options)
    except TooFewMembersError as error:
        code, message = UNSTABLE, str(error)
    except RunError as error:
        code, message = error.code if error.code in (BAD_INPUT, STOPPED) else MACHINE, str(error)
    except KeyboardInterrupt:
        code, message = STOPPED, "Stopped; run again with --resume"
    print(message, file=sys.stderr)
    return code
