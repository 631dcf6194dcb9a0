"""The `sengoku` command."""

import argparse
import difflib
import importlib
import sys
from collections.abc import Sequence
from importlib import metadata

from core.runtime.host import HostError

# Each is a module of sengoku.commands, imported only when asked for, with `add_arguments` and `run`.
COMMANDS = {
    "serve": "start the database and serve the site",
    "demo": "add sample armies, a pregame and a campaign",
    "backup": "write everything that is stored to one file",
    "restore": "bring back everything in a backup",
    "reset-link": "print a link by which a player sets a new password",
    "validate": "judge army lists",
    "convert": "write an army list in another format",
    "battlescribe": "write a catalogue for New Recruit and BattleScribe",
    "simulate": "have computer players play whole games",
    "verify": "check the dice of an exported game",
}


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        return _dispatch(words)
    except HostError as error:
        print(f"sengoku: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough.
        sys.stdout = sys.stderr
        return 141


def _dispatch(words: list[str]) -> int:
    if not words or words[0] in ("-h", "--help"):
        print("usage: sengoku COMMAND [--help]\n")
        for name, purpose in COMMANDS.items():
            print(f"  {name:12} {purpose}")
        print("\nAny other name goes to Django: `sengoku help` lists those.")
        return 0
    if words[0] == "--version":
        print(_version())
        return 0
    if words[0] not in COMMANDS:
        return _ask_django(words)
    command = importlib.import_module(f"sengoku.commands.{words[0].replace('-', '_')}")
    parser = argparse.ArgumentParser(prog=f"sengoku {words[0]}", description=command.__doc__)
    command.add_arguments(parser)
    return int(command.run(parser.parse_args(words[1:])))


def _ask_django(words: list[str]) -> int:
    from sengoku.commands.site import django_commands, run_django_command

    known = django_commands()
    if words[0] in known:
        return run_django_command(words)
    nearest = difflib.get_close_matches(words[0], [*COMMANDS, *known], n=1)
    hint = f"Did you mean `{nearest[0]}`?" if nearest else "`sengoku --help` lists them."
    print(f"sengoku: There is no command `{words[0]}`. {hint}", file=sys.stderr)
    return 2


def _version() -> str:
    try:
        return f"sengoku {metadata.version('sengoku')}"
    except metadata.PackageNotFoundError:
        return "sengoku, from a checkout"
