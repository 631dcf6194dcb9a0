"""Who plays a game for two, and with whose dice."""

from django import forms
from django.utils.translation import gettext_lazy as _

from core.accounts.models import NAME_LENGTH, Player
from core.engine.models import Seat
from core.ui.forms import pick_one

OPPONENTS = {
    "phone": _("A friend, on their own phone"),
    "device": _("A friend, on this device"),
    "computer": _("The computer"),
}
DICE = {"server": _("Rolled by the server, and checkable"), "real": _("Our own real dice")}


def play_mode_fields(computer: bool = True) -> dict[str, forms.Field]:
    """The fields that choose an opponent and dice. engine/play_mode_fields.html draws them."""
    opponents = [each for each in OPPONENTS.items() if computer or each[0] != "computer"]
    return {
        "opponent": pick_one(_("Who do you play?"), opponents, coerce=str, initial="phone", required=False),
        "second_name": forms.CharField(
            label=_("Your friend's name"),
            max_length=NAME_LENGTH,
            required=False,
            widget=forms.TextInput({"autocomplete": "off"}),
        ),
        "dice": pick_one(_("Dice"), DICE.items(), coerce=str, initial="server", required=False),
    }


class PlayMode:
    """How a game for two is played, read from a valid form that has the fields above."""

    def __init__(self, form: forms.Form) -> None:
        self.opponent = form.cleaned_data.get("opponent")
        self.second_name = form.cleaned_data.get("second_name", "")
        self.real_dice = form.cleaned_data.get("dice") == "real"
        self.one_device = self.opponent == "device"

    def seats(self, host: Player) -> list[Seat]:
        if self.opponent == "computer":
            return [Seat(player=host), Seat(computer=True)]
        if self.one_device:
            return [Seat(player=host), Seat(player=host, name=self.second_name or "Player 2")]
        return [Seat(player=host), Seat()]
