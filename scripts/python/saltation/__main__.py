"""python -m saltation"""

import argparse
import contextlib
import importlib
import sys

from saltation.errors import BAD_INPUT, MACHINE, InputError

INTERRUPTED = 130

#: Each module has `add_options` and `main`. Only the chosen one is imported, with its libraries.
COMMANDS = {
    "plot": ("commands.plot", "draws a snapshot, or columns of the series"),
    "movie": ("commands.movie", "draws the snapshots as a film"),
    "export": ("commands.export", "writes snapshots as CSV or as a LAMMPS dump"),
    "report": ("commands.report", "writes one HTML page with pictures, series and speed"),
    "paraview": ("commands.paraview", "opens a run in ParaView, with everything set up"),
    "calibrate": (
        "calibration.command",
        "finds the parameters at which cases meet measured targets",
    ),
}


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m saltation")
    parsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module_name, about) in COMMANDS.items():
        own = parsers.add_parser(name, help=about, description=f"{about[0].upper()}{about[1:]}.")
        if arguments[:1] == [name]:
            module = importlib.import_module(f"saltation.{module_name}")
            module.add_options(own)
            own.set_defaults(command=module.main)
    options = parser.parse_args(arguments)
    code = int(options.command(options) or 0)
    sys.stdout.flush()
    return code


def main(arguments: list[str] | None = None) -> int:
    try:
        return run(sys.argv[1:] if arguments is None else arguments)
    except InputError as error:
        code, message = BAD_INPUT, str(error)
    except ModuleNotFoundError as error:
        code, message = MACHINE, f"This command needs the Python package {error.name}; install it"
    except (OSError, MemoryError) as error:
        code, message = MACHINE, str(error) or "out of memory"
    except KeyboardInterrupt:
        code, message = INTERRUPTED, "Interrupted"
    with contextlib.suppress(OSError):  # The log may be on the disk that is full.
        print(message, file=sys.stderr)
    return code


if __name__ == "__main__":
    exit_code = main()
    # What could not be written would be tried again, and Python would exit with a code of its own.
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError):
            stream.close()
    sys.exit(exit_code)
