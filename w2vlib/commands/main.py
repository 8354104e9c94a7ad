"""The `w2vlib` command: reads its arguments, and runs `start`, `grade` or `handout`."""

import io
import re
import sys
from argparse import ArgumentParser
from itertools import pairwise
from pathlib import Path

from w2vlib.commands.grade import grade
from w2vlib.commands.handout import handout
from w2vlib.commands.start import start

WHOLE = re.compile("^[^-]|=|^--(no-browser|allow-root|debug)$")  # what follows is not its value


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows cannot carry every letter
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = ArgumentParser(prog="w2vlib", description="The word2vec course.")
    commands = parser.add_subparsers(required=True, dest="command")
    starting, grading, handing = (
        commands.add_parser(it.__name__, help=it.__doc__, description=it.__doc__)
        for it in (start, grade, handout)
    )
    starting.add_argument("folder", nargs="?", default="word2vec-course", metavar="FOLDER")
    starting.add_argument("--no-open", action="store_true", help="only copy the notebooks")
    grading.add_argument("folder", metavar="FOLDER")
    grading.add_argument("--csv", type=Path, metavar="FILE", help="write the marks here too")
    handing.add_argument("folder", metavar="FOLDER")
    handing.add_argument("--install", metavar="SPEC", help="what pip is to install, as on Colab")

    options, for_jupyter = parser.parse_known_args(arguments)
    opens = options.command == "start" and not options.no_open
    for option, value in pairwise(arguments or sys.argv):
        if opens and option in for_jupyter and not (WHOLE.search(option) or value.startswith("-")):
            parser.error(f"give JupyterLab a value as in {option}={value}, or name FOLDER first")
    if stray := [it for it in for_jupyter if not (opens and it.startswith("-"))]:
        parser.error(f"unexpected: {' '.join(stray)}. Quote a folder name that has spaces")
    folder = Path(options.folder).expanduser().resolve()
    try:
        if options.command == "start":
            start(folder, opens, for_jupyter)
        elif options.command == "grade":
            grade(folder, options.csv)
        else:
            handout(folder, options.install)
    except OSError as error:
        parser.exit(1, f"w2vlib {options.command}: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130, "\nStopped.\n")
