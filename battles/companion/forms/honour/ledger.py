"""Awards of honour."""

from django import forms
from django.utils.translation import gettext as _

from battles.companion.forms.base import BattleForm
from battles.companion.forms.fields import menu
from battles.companion.rules.honour import ledger
from battles.companion.rules.honour.layer import terms_of
from battles.companion.rules.state import SIDES
from core.ui.forms import pick_one


class AwardForm(BattleForm):
    name, makes = "honour_award", ledger.Award

    def add_fields(self) -> None:
        own = self.seen.viewer if self.seen.viewer in SIDES else None
        points = ((n, f"{n:+}") for n in range(ledger.MOST_POINTS, -ledger.MOST_POINTS - 1, -1) if n)
        self.fields["side"] = pick_one(_("To"), ((side, self.about[side]) for side in SIDES), initial=own)
        self.fields["deed"] = forms.CharField(
            label=_("The deed"),
            widget=forms.TextInput({"list": "honour-deeds", "autocomplete": "off"}),
            error_messages={"required": _("Say what the deed was.")},
        )
        self.fields["points"] = menu(_("Honour"), points, initial=terms_of(self.board).scores.award)


FORMS = (AwardForm,)
