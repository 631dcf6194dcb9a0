"""Orders, formations and seppuku."""

from collections.abc import Iterable
from itertools import product

from django.utils.translation import gettext_lazy as _

from battles.companion.forms.base import PIP_DIE_CHOICES, BattleForm, menu, optional_menu, tick
from battles.companion.rules.cards import ORDERS, Card, Order
from battles.companion.rules.honour import formations, seppuku, signals
from battles.companion.rules.honour.layer import leader_of, terms_of
from battles.companion.rules.state import Command
from core.ui.forms import pick_one
from pregame.forms.base import Inches

MEANS = {"messenger": _("Messenger"), "flag": _("Flag"), "drum": _("Drum"), "conch": _("Conch")}


class ChoosingForm(BattleForm):
    """Picks a command, and an order together with its formation, so that the two cannot disagree."""

    def offer(self, commands: Iterable[Command], orders: Iterable[Order] = ORDERS, bare: bool = True) -> None:
        """With `bare`, an order may also be given with no formation."""
        self.commands, self.cards = list(commands), list[tuple[str, Card]]()
        self.offered: dict[str, tuple[Order, int | None]] = {}
        for order in orders:
            if bare:
                self.offered[order] = order, None
            for place, card in enumerate(terms_of(self.board).deck.cards):
                if card.order == order:
                    self.offered[f"card-{place}"] = order, place
                    self.cards.append((f"card-{place}", card))
        words = ((key, formations.describe_order(self.board, *each)) for key, each in self.offered.items())
        self.fields["command"] = menu(_("Commander"), ((each.id, each.leader) for each in self.commands))
        self.fields["order"] = menu(_("Order and formation"), words, str)
        self.fields["meets"] = tick(_("The command meets these restrictions"))

    @property
    def asking(self) -> str:
        """The pairs of command and choice that need the player's word."""
        pairs = product(self.commands, self.cards)
        return " ".join(f"{c.id}+{key}" for c, (key, card) in pairs if formations.to_ask(self.board, c, card))

    def chosen(self) -> tuple[int, Order, int | None, bool]:
        data = self.cleaned_data
        return (data["command"], *self.offered[data["order"]], data["meets"])


class OpeningForm(ChoosingForm):
    name, makes = "honour_opening", formations.SetOpening

    def add_fields(self) -> None:
        self.offer(formations.may_open(self.seen))
        self.fields["die"] = optional_menu(_("His pip die"), _("As it is"), PIP_DIE_CHOICES)

    def action(self) -> formations.SetOpening:
        return formations.SetOpening(*self.chosen(), self.cleaned_data["die"])


class SendOrderForm(ChoosingForm):
    name, makes = "honour_order", signals.SendOrder

    def add_fields(self) -> None:
        side = self.board.active
        self.offer(each for each in (*self.board.clans(side), self.board.general(side)) if each.in_play)
        self.fields["by"] = pick_one(_("Sent by"), MEANS.items(), str, initial="messenger")
        self.fields["distance"] = Inches(
            label=_("Inches from the daimyo"),
            required=False,
            error_messages={"invalid": _("Enter a number of inches, such as 14 or 14.5.")},
        )
        self.fields["in_combat"] = tick(
            _("He is in combat"), help_text=_("This counts anyway if he is marked so.")
        )

    @property
    def distant(self) -> str:
        return " ".join(str(each.id) for each in self.board.clans(self.board.active))

    def action(self) -> signals.SendOrder:
        data = self.cleaned_data
        return signals.SendOrder(*self.chosen(), data["by"], data["distance"], data["in_combat"])


class PlayCardForm(ChoosingForm):
    name, makes = "honour_card", formations.PlayCard

    def add_fields(self) -> None:
        released = formations.released(self.seen)
        self.offer(released, sorted({leader_of(self.board, each).order for each in released}), bare=False)

    def action(self) -> formations.PlayCard:
        command, _order, place, meets = self.chosen()
        assert place is not None
        return formations.PlayCard(command, place, meets)


class SeppukuForm(BattleForm):
    name, makes = "honour_seppuku", seppuku.OrderSeppuku

    def add_fields(self) -> None:
        failed = seppuku.disgraced(self.seen)
        self.fields["command"] = menu(_("Sub-commander"), ((each.id, each.leader) for each in failed))
        if not all(self.board.units_of(each) for each in failed):
            self.fields["has_fought"] = tick(
                _("He has fought, and lost %(percent)s%% of his command") % {"percent": seppuku.LOSSES},
                help_text=_("Only for a command with no units here. Three rolls of 1 pip do as well."),
            )


FORMS = (OpeningForm, SendOrderForm, PlayCardForm, SeppukuForm)
