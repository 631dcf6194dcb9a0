"""Check the dice of an exported game. Exits with 0 if every roll matches the seeds, and otherwise with 1."""

import argparse
import io
import sys
from pathlib import Path

from core.engine.checking import LARGEST_FILE, Export, NotAnExport, check, read_export
from core.engine.fair import ROLLERS

MOST_FAULTS = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="from a game's page of dice; - is standard input")


def run(arguments: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot show must not cost the verdict.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        game = read_export(_read(arguments.file))
    except OSError as fault:
        _say(f"{arguments.file}: cannot be read. {fault.strerror}.")
        return 1
    except NotAnExport as fault:
        _say(f"{arguments.file}: not an exported game. {fault}")
        return 1
    verdict = check(game)
    _say(f"{arguments.file}: {verdict.summary}")
    for line in verdict.faults[:MOST_FAULTS] + verdict.remarks:
        _say(f"  {line}")
    if len(verdict.faults) > MOST_FAULTS:
        _say(f"  And {len(verdict.faults) - MOST_FAULTS} more.")
    if verdict.outcome == "match":
        _say_what_to_compare(game)
    return 0 if verdict.outcome == "match" else 1


def _say_what_to_compare(game: Export) -> None:
    _say("  Compare these with what the game showed you before its first roll:")
    for before, stretch in zip([None, *game.earlier], game.stretches, strict=True):
        if before:
            _say(f"  And after the restore, from roll {before.last_roll + 1}:")
        _say(f"    Commitment: {stretch.commitment}")
        for player in stretch.players[: len(ROLLERS)]:
            seed = f"{player.seed}, from roll {player.seed_from_roll}" if player.seed else "none"
            _say(f"    Seed of {player.name}: {seed}")


def _say(line: str) -> None:
    """The file's own words must not move the cursor, and so write over the verdict."""
    print("".join(each if each.isprintable() else " " for each in line))


def _read(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(LARGEST_FILE + 1)
    with Path(file).open("rb") as opened:
        return opened.read(LARGEST_FILE + 1)
