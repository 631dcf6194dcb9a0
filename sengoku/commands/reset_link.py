"""Print a link that lets a player back in, with an account or without. The server can stay up."""

import argparse
import difflib
import sys
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import ProgrammingError
from django.db.models import JSONField, Q
from django.db.models.functions import Cast
from django.urls import reverse

from core.runtime.host import HostError
from sengoku.commands.site import NO_TABLES, open_site

if TYPE_CHECKING:
    from core.accounts.models import Player


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a username, or a name that a guest plays under")
    parser.add_argument(
        "--guest", action="store_true", help="NAME is a guest's name or number, or the name of their campaign"
    )
    parser.add_argument(
        "--port", type=int, default=8000, help="the port that you serve on, for the link (default: 8000)"
    )


def run(arguments: argparse.Namespace) -> int:
    with open_site():
        link = link_for(arguments.name, arguments.port, arguments.guest)
        print(link)
        hours = settings.PASSWORD_RESET_TIMEOUT // 3600
        lasts = "It is a guest's own." if "/carry-on/" in link else f"It works once, within {hours} hours."
        notes = [f"{lasts} Send it privately: whoever has it is that player."]
        if not settings.PUBLIC_URL:
            notes.append("For another device, begin it with the address that `sengoku serve` prints.")
        print(*notes, sep="\n", file=sys.stderr)
    return 0


def link_for(name: str, port: int, guest: bool = False) -> str:
    try:
        path = _path_for(name, guest)
    except ProgrammingError:
        raise HostError(NO_TABLES) from None
    return (settings.PUBLIC_URL or f"http://127.0.0.1:{port}") + path


def _path_for(typed: str, guest: bool) -> str:
    from core.accounts.models import User
    from core.accounts.password_reset import reset_path

    names = [] if guest else list(User.objects.values_list("username", flat=True))
    # In any letter case, as at sign-in.
    known, wanted = {name.lower(): name for name in names}, typed.strip().lower()
    if wanted in known:
        user = User.objects.get(username=typed if typed in names else known[wanted])
        if not user.is_active:
            raise HostError(f"The account {user.username!r} is switched off.")
        return reset_path(user)
    named, in_campaign = _guests(typed.strip(), guest) if typed.isprintable() and wanted else ([], [])
    guests = list(dict.fromkeys(named + in_campaign))
    nearest = difflib.get_close_matches(wanted, known, n=1)
    if len(named) == 1 and not in_campaign and not nearest:
        return reverse("carry_on", args=[guests[0].guest_key])
    hint = f" Did you mean the account {known[nearest[0]]!r}?" if nearest else ""
    if guests:
        lines = "".join(f"\n  {_describe(each)}" for each in guests)
        raise HostError(f"{typed!r} may be any of these guests. Pick one with --guest NUMBER.{hint}{lines}")
    raise HostError(
        f"There is no account or guest named {typed!r}.{hint} "
        "For a guest who gave no name, try --guest and the name of their campaign."
    )


def _guests(name: str, widely: bool) -> tuple[list["Player"], list["Player"]]:
    """Return the guests with that name or number, and those in a campaign of that name."""
    from core.accounts.models import Player
    from core.engine.models import Game

    guests = Player.objects.filter(user=None).order_by("pk").distinct()
    if widely and name.isdecimal() and (numbered := list(guests.filter(pk=int(name)))):
        return numbered, []
    named = guests.filter(Q(name__iexact=name) | Q(seats__name__iexact=name, seats__game__one_device=False))
    campaigns = Game.objects.filter(kind="campaign").alias(json=Cast("state", JSONField()))
    in_campaign = guests.filter(seats__game__in=campaigns.filter(json__board__name__iexact=name))
    return list(named), list(in_campaign) if widely else []


def _describe(guest: "Player") -> str:
    from campaigns.game_type import CAMPAIGN_TYPE
    from core.accounts.templating import belongings

    clans = (
        f"; {page.names[page.seen.side]!r} in {page.board.name!r}" for page in CAMPAIGN_TYPE.pages_of(guest)
    )
    return f"{guest.pk}: {str(guest)!r}, since {guest.created:%Y-%m-%d}, {belongings(guest)}{''.join(clans)}"
