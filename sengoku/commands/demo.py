"""Add sample armies, a pregame, a battle, and a club with a campaign in its second year, and print links."""

import argparse

from django.conf import settings
from django.urls import reverse

from sengoku.commands.site import migrate, open_site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=8000, help="the port that you serve on, for the links (default: 8000)"
    )


def run(arguments: argparse.Namespace) -> int:
    with open_site():
        migrate()
        from battles.demo import add_battle
        from campaigns.demo import PARTS, add_demo

        demo = add_demo()
        add_battle(demo.players[1], demo.players[2])
        site = settings.PUBLIC_URL or f"http://127.0.0.1:{arguments.port}"
        print("Added a club of nine, with a finished season and a campaign in its second year.")
        print("The first three members also have the starter armies, a pregame and a battle.")
        print("With `sengoku serve` running, open one of these, each in a browser of its own:\n")
        for player, part in zip(demo.players, PARTS.values(), strict=True):
            print(f"  {player.name:16} {site}{reverse('carry_on', args=[player.guest_key])}  {part}")
        watch = reverse("campaigns:watch", args=[demo.campaign.game.spectator_key])
        print(f"  {'A spectator':16} {site}{watch}")
    return 0
