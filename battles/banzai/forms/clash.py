"""The clash in the board game, from which a set-up is rolled, and fields that other forms share."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from battles.banzai.rules.clash import MOST_COUNTERS, NAMES, Clash, Force, Leader, why_it_stays
from core.text.messages import Message
from core.ui.forms import WholeNumber, pick_one

KEYS = ("oda", "anti")
MOST_LEADERS, NAME_LENGTH = 8, 30
BRAVERIES = [(n, n) for n in range(10)]


def menu(label: str, choices: Any, coerce: Any = str, initial: object = None) -> forms.Field:
    """An optional menu, whose label only a screen reader gives."""
    widget = forms.Select({"aria-label": label})
    return pick_one(label, choices, coerce, widget=widget, required=False, initial=initial)


def counters_field(label: Any) -> forms.Field:
    return WholeNumber(label=label, min_value=1, max_value=MOST_COUNTERS, initial=4)


class ClashForm(forms.Form):
    sides = tuple(zip(KEYS, NAMES, strict=True))
    attacker = pick_one(_("Who entered the area, and so attacks?"), enumerate(NAMES), initial=0)
    siege = forms.BooleanField(label=_("It is a siege"), required=False)
    honor_from_six = forms.BooleanField(label=_("6 to 10 honor tokens, not 5 to 10"), required=False)
    figures = WholeNumber(label=_("Figures a unit"), min_value=1, max_value=9, initial=4)

    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data, use_required_attribute=False)
        ranks = [("", _("Nobody")), ("samurai", _("Samurai")), ("daimyo", _("Daimyo"))]
        for key, side in self.sides:
            self.fields[f"{key}_counters"] = counters_field(_("Soldier counters"))
            self.fields[f"{key}_cut_off"] = forms.BooleanField(
                label=_("Out of communication"), required=False
            )
            for number in range(1, MOST_LEADERS + 1):
                who, prefix = {"leader": _unnamed(side, number)}, f"{key}_{number}"
                self.fields[f"{prefix}_name"] = forms.CharField(
                    required=False,
                    max_length=NAME_LENGTH,
                    widget=forms.TextInput(
                        {"aria-label": _("%(leader)s: name") % who, "placeholder": _("Optional")}
                    ),
                )
                self.fields[f"{prefix}_rank"] = menu(_("%(leader)s: rank") % who, ranks)
                self.fields[f"{prefix}_bravery"] = menu(
                    _("%(leader)s: bravery") % who, BRAVERIES, int, initial=0
                )

    def clean(self) -> None:
        given = self.cleaned_data.get
        for rank, name, bravery in (leader for key in KEYS for leader in self.leaders(key)):
            if given(bravery.name) and not (rank.data or given(name.name)):
                self.add_error(rank.name, _("Whose bravery is this? Choose a rank, or set it to 0."))

    def leaders(self, key: str) -> list[list[forms.BoundField]]:
        """Lists the rank, name and bravery of each of a side's leaders."""
        parts = ("rank", "name", "bravery")
        return [[self[f"{key}_{number}_{part}"] for part in parts] for number in range(1, MOST_LEADERS + 1)]

    def has_more_leaders(self, key: str) -> bool:
        """Whether any leader but the first is filled in or at fault, so that the page must show them."""
        others = self.leaders(key)[1:]
        return any(
            rank.value() or name.value() or rank.errors or bravery.errors for rank, name, bravery in others
        )

    @property
    def stays(self) -> Message | None:
        """Why a valid clash stays in the board game, if it does."""
        return why_it_stays(self.clash()) if self.is_valid() else None

    def clash(self) -> Clash:
        data = self.cleaned_data
        forces = (self._force(0), self._force(1))
        return Clash(forces, data["attacker"], data["siege"], data["honor_from_six"], data["figures"])

    def _force(self, side: int) -> Force:
        data, key, leaders = self.cleaned_data, KEYS[side], []
        for number, fields in enumerate(self.leaders(key), 1):
            rank, name, bravery = (data[field.name] for field in fields)
            # Somebody with a name and no rank is a samurai.
            if name or rank:
                name = name or _unnamed(NAMES[side], number)
                leaders.append(Leader(name, rank == "daimyo", bravery or 0))
        return Force(data[f"{key}_counters"], tuple(leaders), not data[f"{key}_cut_off"])


def _unnamed(army: str, number: int) -> str:
    return _("%(army)s leader %(number)d") % {"army": army, "number": number}
