"""Who plays a game for two, and with whose dice."""

from dataclasses import dataclass
from typing import Any

from django import forms

from sengoku.accounts.models import NAME_LENGTH, Player
from sengoku.play import running
from sengoku.play.game import Action, Rules, State, View
from sengoku.play.models import Game, Seat
from sengoku.play.seats import seats_like
from sengoku.ui.forms import pick_one

OPPONENTS = {
    "phone": "A friend, on their own phone",
    "device": "A friend, on this device",
    "computer": "The computer",
}
DICE = {"server": "Rolled by the server, and checkable", "real": "Our own real dice"}
COMPUTER_NAME = "The computer"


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
