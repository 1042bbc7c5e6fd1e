"""python -m saltation export"""

import argparse

from saltation.commands.options import add_moment, add_run, chosen_index, chosen_output
from saltation.errors import InputError
from saltation.export import write_csv, write_dump
from saltation.own_files import replacing
from saltation.run import open_run

SUFFIXES = (".csv", ".dump", ".lammpstrj")


def add_options(parser: argparse.ArgumentParser) -> None:
    add_run(parser, ".csv, or for LAMMPS .dump or .lammpstrj; by default DIR/KIND.csv")
    add_moment(parser).add_argument("--all", action="store_true", help="every snapshot")
    add = parser.add_argument
    add("--kind", help="particles, grid, walls, ...; by default the grains, or else the grid")
    add("--arrays", nargs="+", default=[], metavar="ARRAY", help="only these, and the positions")


def main(options: argparse.Namespace) -> None:
    run = open_run(options.run)
    kind = options.kind or ("grid" if run.grid and not run.particles else "particles")
    snapshots = run.snapshots(kind)
    output = chosen_output(options, f"{kind}.csv", SUFFIXES)
    is_csv = output.suffix.lower() == ".csv"
    if not is_csv and kind != "particles":
        raise InputError(f"a LAMMPS dump holds only grains; write the {kind} to a .csv file")
    if not is_csv and not run.case:
        raise InputError(f"{run.folder} has no resolved.yaml, from which a dump takes its box")
    chosen = snapshots if options.all else [snapshots[chosen_index(snapshots, options)]]
    with replacing(output) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        if is_csv:
            write_csv(file, chosen, options.arrays, timed=options.all)
        else:
            write_dump(file, chosen, options.arrays, run.case["domain"])
    print(output)
