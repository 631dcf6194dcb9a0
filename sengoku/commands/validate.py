"""Judge army lists. Exits with 0 if all are legal, 1 if one is not, and 2 if one cannot be read."""

import argparse
import io
import json
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from armies.formats import ListFile, Unreadable, read_list
from armies.formats.decoding import LARGEST_FILE
from armies.formats.reading import verdict_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a list as JSON, CSV or text; - is standard input"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")


def run(arguments: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot show must not cost the verdict.
        sys.stdout.reconfigure(errors="backslashreplace")
    status = 0
    for file in arguments.files:
        result = {"file": file} | _judged(file)
        print(json.dumps(result) if arguments.json else _in_words(result))
        status = max(status, 2 if "error" in result else 0 if result["legal"] else 1)
    return status


def _judged(file: str) -> dict[str, Any]:
    try:
        return verdict_of(read_file(file))
    except Unreadable as fault:
        return {"error": str(fault)}


def read_file(file: str) -> ListFile:
    """Reads at most one byte more than a list may hold, which is enough to refuse it."""
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as opened:
            return read_list(opened.read(LARGEST_FILE + 1))
    except OSError as fault:
        raise Unreadable("engine.verbatim", text=f"{fault.strerror}.") from None


def _in_words(result: dict[str, Any]) -> str:
    if "error" in result:
        return f"{result['file']}: cannot be read. {result['error']}".replace("\n", "\n  ")
    lines = [f"{result['file']}: {result['points']} points, {'legal' if result['legal'] else 'not legal'}"]
    lines += [f"  {violation['code']}: {violation['message']}" for violation in result["violations"]]
    lines += [f"  {remark}" for remark in (*result.get("remarks", ()), *result.get("recomputed", ()))]
    return "\n".join(lines)
