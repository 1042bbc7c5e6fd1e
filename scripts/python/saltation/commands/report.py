"""python -m saltation report"""

import argparse

from saltation.commands.options import add_look, add_run, chosen_look, chosen_output
from saltation.own_files import replacing
from saltation.report import page
from saltation.run import open_run


def add_options(parser: argparse.ArgumentParser) -> None:
    add_run(parser, "by default DIR/report.html")
    parser.epilog = (
        "The advice comes from the program: $SALTATION, else build/saltation, else the one on the "
        "PATH. The options of plot apply to the main pictures."
    )
    add_look(parser)


def main(options: argparse.Namespace) -> None:
    run = open_run(options.run)
    output = chosen_output(options, "report.html", (".html", ".htm"))
    with replacing(output) as draft:
        draft.write_text(page(run, chosen_look(options)), encoding="utf-8", errors="replace")
    print(output)
