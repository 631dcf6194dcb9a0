"""Judge army lists. Exits with 0 if all are legal, 1 if one is not, and 2 if one cannot be read."""

import argparse
import io
import json
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from armies.formats import ListFile, Unreadable, read_list
from armies.formats.catalogue_file import read_catalogue
from armies.formats.reading import ENOUGH_BYTES, verdict_of
from armies.rules.catalogue import Catalogue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a list as JSON, CSV, text or a roster; - is standard input"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    add_catalogue_argument(parser)


def add_catalogue_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--catalogue",
        action="append",
        default=[],
        type=_catalogue,
        metavar="FILE",
        help="a club's catalogue, or a JSON list on it, for a list that only names it",
    )


def _catalogue(file: str) -> Catalogue:
    try:
        return read_catalogue(_bytes_of(file))
    except Unreadable as fault:
        raise argparse.ArgumentTypeError(f"{file}: {fault}") from None


def run(arguments: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot show must not cost the verdict.
        sys.stdout.reconfigure(errors="backslashreplace")
    status = 0
    for file in arguments.files:
        result = {"file": file} | _judged(file, arguments.catalogue)
        print(json.dumps(result) if arguments.json else _in_words(result))
        status = max(status, 2 if "error" in result else 0 if result["legal"] else 1)
    return status


def _judged(file: str, catalogues: Iterable[Catalogue]) -> dict[str, Any]:
    try:
        return verdict_of(read_file(file, catalogues))
    except Unreadable as fault:
        return {"error": str(fault)}


def read_file(file: str, catalogues: Iterable[Catalogue] = ()) -> ListFile:
    return read_list(_bytes_of(file), catalogues)


def _bytes_of(file: str) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as opened:
            return opened.read(ENOUGH_BYTES)
    except OSError as fault:
        raise Unreadable("engine.verbatim", text=f"{fault.strerror}.") from None


def _in_words(result: dict[str, Any]) -> str:
    if "error" in result:
        return f"{result['file']}: cannot be read. {result['error']}".replace("\n", "\n  ")
    lines = [f"{result['file']}: {result['points']} points, {'legal' if result['legal'] else 'not legal'}"]
    lines += [f"  {violation['code']}: {violation['message']}" for violation in result["violations"]]
    lines += [f"  {remark}" for remark in (*result.get("remarks", ()), *result.get("recomputed", ()))]
    return "\n".join(lines)
