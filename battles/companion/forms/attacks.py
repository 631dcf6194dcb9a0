"""The taps of a fight. A button holds its whole action, so that what was shown is what is rolled."""

from django import forms

from battles.companion.forms.taps import YES, Tap
from battles.companion.presenters.attack.taps import from_tap
from battles.companion.rules.combat import declared
from battles.companion.rules.game import Action
from core.engine.game import Refused
from core.engine.taps import GONE

LONGEST = 8_000


class AttackTap(Tap):
    def add_fields(self) -> None:
        self.fields["tap"] = forms.CharField(max_length=LONGEST)

    def action(self) -> Action:
        try:
            return from_tap(self.makes, self.cleaned_data["tap"])
        except ValueError:
            raise Refused(GONE) from None


FORMS = (
    AttackTap.of("volley", declared.Volley),
    AttackTap.of("enter-volley", declared.EnterVolley),
    AttackTap.of("melee", declared.Melee),
    AttackTap.of("enter-melee", declared.EnterMelee),
    AttackTap.of("break-test", declared.RollBreakTest),
    AttackTap.of("enter-break-test", declared.EnterBreakTest),
    AttackTap.of("call-break-test", declared.CallBreakTest),
    Tap.of("disengage", declared.Disengage),
    Tap.of("save-re-rolls", declared.SaveReRolls, lambda side, on: (int(side), YES[on])),
)
