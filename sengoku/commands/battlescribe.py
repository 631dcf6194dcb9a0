"""Write a catalogue as .gst and .cat files, for New Recruit and BattleScribe. Exits with 2 if it cannot."""

import argparse
import sys
from pathlib import Path

from armies.formats import Unreadable
from armies.formats.battlescribe.data import write_data
from armies.formats.catalogue_file import read_catalogue
from armies.formats.documents import LARGEST_DOCUMENT
from armies.rules.catalogue import Catalogue, standard_catalogue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="where to write; it is made if need be")
    parser.add_argument(
        "--catalogue",
        metavar="FILE",
        help="a club's catalogue, or a JSON list on it; the default is the standard",
    )


def run(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.folder
    try:
        files = write_data(_catalogue(arguments.catalogue))
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
    except Unreadable as fault:
        _say(arguments.catalogue, fault)
        return 2
    except FileExistsError:
        _say(folder, "This is a file, not a folder.")
        return 2
    except OSError as fault:
        _say(fault.filename or folder, f"{fault.strerror}.")
        return 2
    print(*(folder / name for name in files), sep="\n")
    for left in sorted(folder.glob("sengoku-*.cat")):
        if left.name not in files:
            _say(left, "This is no faction of this catalogue. Delete it before you load the folder.")
    return 0


def _catalogue(file: str | None) -> Catalogue:
    if file is None:
        return standard_catalogue()
    with Path(file).open("rb") as opened:
        return read_catalogue(opened.read(LARGEST_DOCUMENT + 1))


def _say(about: object, message: object) -> None:
    print(f"sengoku: {about}: {message}", file=sys.stderr)
