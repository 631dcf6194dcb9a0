"""Handing terrain, replies or the maku to the computer."""

from core.engine.game import Refused
from core.engine.services import MovedOn
from pregame.forms.base import PregameForm
from pregame.rules.delegation import Delegate
from pregame.rules.state import DUTIES, Action, Duty


class DelegateForm(PregameForm):
    """Its buttons are named `hand_over` or `take_back`. Each one's value is a duty, or "all".

    On one device, "both" hands over all of both sides' duties.
    """

    name, makes = "delegate", Delegate
    only_buttons = fits_any_moment = True

    def action(self) -> Action:
        # A shared device may have passed to the other side since the page was drawn.
        if self.about and self.data.get("side") != str(self.side):
            raise MovedOn
        if self.about and self.data.get("hand_over") == "both":
            return Delegate(DUTIES, for_both=True)
        action = Delegate(self._duties("hand_over"), self._duties("take_back"))
        if action == Delegate():
            raise Refused("engine.ill-formed")
        return action

    def _duties(self, button: str) -> tuple[Duty, ...]:
        return tuple(duty for duty in DUTIES if self.data.get(button) in (duty, "all"))
