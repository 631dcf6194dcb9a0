"""Write an army list in another format, to standard output. Exits with 2 if it cannot be read."""

import argparse
import sys

from armies.formats import FORMATS, Unreadable
from armies.formats.battlescribe.roster import write_rosz
from armies.rules.catalogue import standard_catalogue
from sengoku.commands.validate import add_catalogue_argument, read_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a list as JSON, CSV, text or a roster; - is standard input"
    )
    parser.add_argument(
        "--to", required=True, type=str.lower, choices=[*FORMATS, "rosz"], help="the format to write"
    )
    add_catalogue_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    def say(message: object) -> None:
        for line in str(message).split("\n"):
            print(f"sengoku: {arguments.file}: {line}", file=sys.stderr)

    if arguments.to == "rosz" and sys.stdout.isatty():
        say("A .rosz is a zip, which a terminal cannot show. Add `> list.rosz` to the command.")
        return 2
    try:
        read = read_file(arguments.file, arguments.catalogue)
    except Unreadable as fault:
        say(fault)
        return 2
    for remark in (*read.remarks, *read.recomputed):
        say(remark)
    if arguments.to != "json" and read.catalogue != standard_catalogue():
        say("Only JSON carries a club's catalogue. This format names it, and no more.")
    if arguments.to == "rosz":
        sys.stdout.buffer.write(write_rosz(read.army, read.catalogue))
    else:
        # As bytes, so that it is UTF-8 whatever the locale.
        sys.stdout.buffer.write(FORMATS[arguments.to](read.army, read.catalogue).encode())
    sys.stdout.buffer.flush()
    return 0
