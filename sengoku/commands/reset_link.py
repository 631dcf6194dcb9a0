"""Print a link by which a player sets a new password. The server can stay up."""

import argparse
import difflib
import sys

from django.conf import settings
from django.db import ProgrammingError

from sengoku.commands.site import open_site
from sengoku.host import HostError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("username", metavar="USERNAME", help="the name that the player signs in with")
    parser.add_argument(
        "--port", type=int, default=8000, help="the port that you serve on, for the link (default: 8000)"
    )


def run(arguments: argparse.Namespace) -> int:
    with open_site():
        print(link_for(arguments.username, arguments.port))
        hours = settings.PASSWORD_RESET_TIMEOUT // 3600
        notes = [f"It works once, within {hours} hours. Send it privately: whoever has it gets the account."]
        if not settings.PUBLIC_URL:
            notes.append("For another device, put the address that `sengoku serve` prints before /accounts/.")
        print(*notes, sep="\n", file=sys.stderr)
    return 0


def link_for(username: str, port: int) -> str:
    from sengoku.accounts.models import User
    from sengoku.accounts.resetting import reset_path

    try:
        names = list(User.objects.values_list("username", flat=True))
    except ProgrammingError:
        raise HostError(
            "This database lacks Sengoku's tables. Run the command as the same user and with the same "
            "settings as the server."
        ) from None
    user = User.objects.get(username=_meant(username, names))
    if not user.is_active:
        raise HostError(f"The account {user.username!r} is switched off.")
    return (settings.PUBLIC_URL or f"http://127.0.0.1:{port}") + reset_path(user)


def _meant(typed: str, names: list[str]) -> str:
    """In any letter case, as at sign-in."""
    if typed in names:
        return typed
    known, wanted = {name.lower(): name for name in names}, typed.strip().lower()
    if wanted in known:
        return known[wanted]
    nearest = difflib.get_close_matches(wanted, known, n=1)
    hint = f"Did you mean {known[nearest[0]]!r}?" if nearest else "Give the name that they sign in with."
    raise HostError(f"There is no account named {typed!r}. {hint}")
