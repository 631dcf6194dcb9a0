"""Setting the terms."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from armies.catalogues.services import available_catalogues
from armies.rules.comparison import title
from core.ui.forms import WholeNumber, pick_one
from pregame.forms.base import PregameForm
from pregame.forms.scenario import scenario_field, staged
from pregame.rules.muster import ChangeTerms
from pregame.rules.shapes import Table
from pregame.rules.staging import other_limit
from pregame.rules.state import Action
from pregame.rules.terms import HOUSE_RULES, Terms


def terms_fields(terms: Terms) -> dict[str, forms.Field]:
    first, second = terms.limits
    house_rules = [(id, str(text)) for id, (ruling, text) in HOUSE_RULES.items()]
    return {
        "limit": WholeNumber(label=_("Points limit"), initial=first),
        "other_limit": WholeNumber(
            label=_("Opponent's limit"),
            required=False,
            initial=None if second == other_limit(terms.scenario, first) else second,
            help_text=_("Leave it empty for the same as yours, or as the scenario has it."),
        ),
        "width": WholeNumber(label=_("Table length, inches"), initial=terms.table.width),
        "depth": WholeNumber(label=_("Table depth, inches"), initial=terms.table.depth),
        "scenery": pick_one(
            _("Where is terrain placed?"),
            [
                ("screen", _("On the screen, drawn to scale")),
                ("real", _("On the real table, with our own scenery")),
            ],
            coerce=str,
            initial="real" if terms.real_table else "screen",
        ),
        "house_rules": forms.MultipleChoiceField(
            label=_("House rules"),
            choices=house_rules,
            required=False,
            initial=terms.house_rules,
            widget=forms.CheckboxSelectMultiple,
        ),
    }


def terms_from(cleaned: dict[str, Any]) -> Terms:
    other = cleaned["other_limit"]
    return Terms(
        limits=(cleaned["limit"], cleaned["limit"] if other is None else other),
        table=Table(cleaned["width"], cleaned["depth"]),
        house_rules=tuple(rule for rule in HOUSE_RULES if rule in cleaned["house_rules"]),
        real_table=cleaned["scenery"] == "real",
    )


class ChangeTermsForm(PregameForm):
    name, makes = "terms", ChangeTerms

    def add_fields(self) -> None:
        self.fields.update(terms_fields(self.board.terms))
        for name in "limit", "other_limit":
            self.fields[name].disabled = self.board.terms.occasion is not None
        if not self.board.terms.occasion:
            self.fields["scenario"] = scenario_field(self.board.terms)
        self.others = {
            each.key: each
            for each in available_catalogues(self.player)
            if each.catalogue != self.board.catalogue
        }
        choices = [(key, f"{title(each.catalogue)} · {each.standing}") for key, each in self.others.items()]
        self.fields["catalogue"] = pick_one(
            _("Catalogue"),
            [("", str(title(self.board.catalogue))), *choices],
            coerce=str,
            required=False,
            widget=forms.Select,
            help_text=_("Both lists are priced and judged by it."),
        )

    def action(self) -> Action:
        other = self.others.get(self.cleaned_data["catalogue"])
        terms = replace(terms_from(self.cleaned_data), occasion=self.board.terms.occasion)
        terms = staged(terms, self.cleaned_data, before=self.board.terms)
        return ChangeTerms(terms, other.catalogue if other else None)
