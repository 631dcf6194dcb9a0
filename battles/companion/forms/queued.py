"""The form by which a page's script sends its queue, and the tap that settles a clash."""

from typing import Any

from django import forms

from battles.companion.forms.taps import LastingTap
from battles.companion.rules import queued
from battles.companion.rules.game import Action
from core.engine.game import Refused
from core.offline.device import owner_mark

PARTS_OF_A_MARK = 5


class CatchUpTap(LastingTap):
    """Its value is the owner, the device and the turn, and then "end" and a number, or "marks" and theirs."""

    name, makes = "catch-up", queued.CatchUp

    def add_fields(self) -> None:
        if self.is_bound:
            self.fields["tap"] = forms.CharField(max_length=20_000)

    def read(self, *parts: Any) -> Action:
        owner, device, turn, active, kind, *rest = parts
        if owner != owner_mark(self.player):
            raise Refused("battle.queued-by-another")
        if not (str(device).isascii() and str(device).isalnum() and len(str(device)) <= 40):
            raise ValueError(device)
        if kind == "end":
            return queued.CatchUp(str(device), turn, active, queued.QueuedTurn(*rest))
        marks = (rest[start : start + PARTS_OF_A_MARK] for start in range(0, len(rest), PARTS_OF_A_MARK))
        return queued.CatchUp(str(device), turn, active, tuple(queued.QueuedMark(*each) for each in marks))


FORMS = (CatchUpTap, LastingTap.of("settle", queued.SettleClash))
