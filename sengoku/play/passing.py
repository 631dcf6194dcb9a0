"""Who plays and with whose dice; and, on one device, whose turn it is to look."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from sengoku.accounts.models import NAME_LENGTH, Player, new_token
from sengoku.play import live, running
from sengoku.play.game import Action, Rules, State, View, digest
from sengoku.play.models import Game, Seat
from sengoku.play.seats import seats_like, tell_everyone
from sengoku.play.showing import show_game
from sengoku.ui.forms import pick_one

OPPONENTS = {
    "phone": "A friend, on their own phone",
    "device": "A friend, on this device",
    "computer": "The computer",
}
DICE = {"server": "Rolled by the server, and checkable", "real": "Our own real dice"}
COMPUTER_NAME = "The computer"
HAND_COOKIE = "hand"


def manner_fields(computer: bool = True) -> dict[str, forms.Field]:
    """For a form that starts a game. play/manner_fields.html draws them."""
    opponents = [each for each in OPPONENTS.items() if computer or each[0] != "computer"]
    return {
        "opponent": pick_one("Who do you play?", opponents, coerce=str, initial="phone", required=False),
        "second_name": forms.CharField(
            label="Your friend's name",
            max_length=NAME_LENGTH,
            required=False,
            widget=forms.TextInput({"autocomplete": "off"}),
        ),
        "dice": pick_one("Dice", DICE.items(), coerce=str, initial="server", required=False),
    }


@dataclass(frozen=True)
class Manner:
    """How a game for two is played."""

    opponent: str = "phone"
    second_name: str = ""
    real_dice: bool = False

    @property
    def one_device(self) -> bool:
        return self.opponent == "device"

    def seats(self, host: Player) -> list[Seat]:
        if self.opponent == "computer":
            return [Seat(player=host), Seat(computer=True, name=COMPUTER_NAME)]
        if self.one_device:
            return [Seat(player=host), Seat(player=host, name=self.second_name or "Player 2")]
        return [Seat(player=host), Seat()]

    def start(self, rules: Rules[State, Action, View], state: State, host: Player) -> Game:
        seats = self.seats(host)
        return running.start(rules, state, seats, real_dice=self.real_dice, one_device=self.one_device)


def manner_from(cleaned: dict[str, Any]) -> Manner:
    return Manner(cleaned["opponent"] or "phone", cleaned["second_name"], cleaned["dice"] == "real")


def start_after(earlier: Game, rules: Rules[State, Action, View], state: State) -> Game:
    """Another game for the same seats, played in the same manner."""
    seats = seats_like(earlier)
    return running.start(rules, state, seats, real_dice=earlier.real_dice, one_device=earlier.one_device)


@transaction.atomic
def hand_to(game: Game, seat: int | None) -> None:
    """None covers every secret. Any other tab is told, so that it does not go on showing one."""
    game.holder = seat
    if Game.objects.filter(pk=game.pk, one_device=True).exclude(holder=seat).update(holder=seat):
        tell_everyone(game)


def change_hands(request: HttpRequest, game: Game) -> bool:
    """Obeys a post from the cover or from a Hide button, and says whether this request was one."""
    if not (game.one_device and request.method == "POST" and "hand" in request.POST):
        return False
    numbers = {str(number): number for number in game.seats.values_list("number", flat=True)}
    hand_to(game, numbers.get(request.POST["hand"]))
    return True


def in_hands(rules: Rules[State, Action, View], game: Game, seat: int) -> Rules[State, Action, View]:
    """The rules for a Sitting. On one device its forms are good only for this seat, in these hands."""
    if not game.one_device:
        return rules
    holder = game.holder
    return replace(rules, moment=lambda seen: digest(rules.moment(seen), seat, holder))


def cover(request: HttpRequest, game: Game, names: Sequence[str], seat: int, task: str) -> HttpResponse:
    """Stands in for a game's page, or for its #game. `task` ends "It is their turn to ...".

    Its buttons post to the address that it is shown at, whose view must call `change_hands`.
    """
    context = {
        "next": {"seat": seat, "name": names[seat]},
        "others": [{"seat": number, "name": name} for number, name in enumerate(names) if number != seat],
        "task": task,
        "stream": live.stream_path(game.pk, None),
    }
    return evicting(show_game(request, "play/cover.html", context))


def evicting(response: HttpResponse) -> HttpResponse:
    """Chrome drops no-store pages from its back/forward cache when a cookie changes, script or no script."""
    response.set_cookie(HAND_COOKIE, new_token(), httponly=True, samesite="Lax")
    return response
