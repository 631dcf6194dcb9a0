from django import forms

from battles.companion.forms.base import BattleForm
from battles.companion.rules.state import SIDES
from battles.honour.forms.base import YesOrNo, menu
from battles.honour.rules import ledger
from battles.honour.rules.layer import terms_of
from core.ui.forms import pick_one


class AwardForm(BattleForm):
    name, makes = "honour_award", ledger.Award

    def add_fields(self) -> None:
        own = self.seen.viewer if self.seen.viewer in SIDES else None
        points = ((n, f"{n:+}") for n in range(ledger.MOST_POINTS, -ledger.MOST_POINTS - 1, -1) if n)
        self.fields["side"] = pick_one("To", ((side, self.about[side]) for side in SIDES), initial=own)
        self.fields["deed"] = forms.CharField(
            label="The deed",
            widget=forms.TextInput({"list": "honour-deeds", "autocomplete": "off"}),
            error_messages={"required": "Say what the deed was."},
        )
        self.fields["points"] = menu("Honour", points, initial=terms_of(self.board).scores.award)


class JudgeForm(YesOrNo):
    name, makes = "honour_judge", ledger.Judge


FORMS = (AwardForm, JudgeForm)
