"""The editor's two forms: all the prices, and one unit."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, get_args

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from armies.rules import limits
from armies.rules.amendments import Draft, cap_on, is_added, minimums_of, new_unit_id
from armies.rules.catalogue import Catalogue, Troops, UnitType, standard_catalogue
from armies.rules.phrases import UNIT_TYPES, troops_label
from armies.rules.repricing import prices
from core.text.messages import listed
from core.ui.forms import WholeNumber, pick_one, pick_some

STRATAGEM_LIMITS = {
    "stratagem_points_max": _("Most points in all"),
    "stratagems_of_a_kind_max": _("Most of a kind"),
}


def _number(label: Any, initial: Any, least: int = 0, most: int = 10_000, **options: Any) -> forms.Field:
    return WholeNumber(label=label, initial=initial, min_value=least, max_value=most, **options)


def _cap(name: str, most: int | None) -> forms.Field:
    return _number(_("%(name)s: cap") % {"name": name}, most, required=False)


def _choice(label: Any, choices: Mapping[str, object], initial: str) -> forms.Field:
    labels = [(id, capfirst(str(each))) for id, each in choices.items()]
    return pick_one(label, labels, coerce=str, widget=forms.Select, initial=initial)


def _text(label: Any, initial: str | None, longest: int = limits.LONGEST_NAME, **options: Any) -> forms.Field:
    def check(text: str) -> None:
        if len(text) > longest:
            raise forms.ValidationError(_("Use at most %(most)s characters.") % {"most": longest})
        if limits.CONTROL_CHARACTER.search(text):
            raise forms.ValidationError(
                _("It cannot hold a line break, a tab or any other control character.")
            )

    field = forms.CharField(
        label=label, initial=initial, error_messages={"required": _("Give it a name.")}, **options
    )
    field.validators = [check]
    return field


class AmendForm(forms.Form):
    def __init__(self, catalogue: Catalogue, data: Any = None) -> None:
        super().__init__(data, use_required_attribute=False)
        self.catalogue = catalogue

    def amended(self) -> Catalogue:
        """Returns the catalogue with the form's changes, or raises `Refused`."""
        raise NotImplementedError


class PricesForm(AmendForm):
    def __init__(self, catalogue: Catalogue, data: Any = None) -> None:
        super().__init__(catalogue, data)
        self.fields["name"] = _text(_("Name"), catalogue.name)
        for (kind, id), (name, points) in prices(catalogue).items():
            self.fields[f"{kind}_{id}"] = _number(_("%(name)s: points") % {"name": name}, points)
        for unit in catalogue.units:
            cap = cap_on(unit.id, catalogue)
            self.fields[f"cap_{unit.id}"] = _cap(unit.name, cap.most if cap else None)
            self.fields[f"cap_{unit.id}"].widget.attrs["placeholder"] = _("any")
        for name, label in STRATAGEM_LIMITS.items():
            self.fields[name] = _number(label, getattr(catalogue, name))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name.casefold() == standard_catalogue().name.casefold():
            raise forms.ValidationError(_("That is the standard catalogue's name. Give yours another."))
        return name

    def amended(self) -> Catalogue:
        draft, given = Draft(self.catalogue), self.cleaned_data
        draft.content |= {name: given[name] for name in ("name", *STRATAGEM_LIMITS)}
        for kind, id in prices(self.catalogue):
            if kind == "general":
                draft.content["general_points"] = given["general_"]
            else:
                draft.set_price(f"{kind}s", int(id) if kind == "leader" else id, given[f"{kind}_{id}"])
        for unit in self.catalogue.units:
            draft.set_cap(unit.id, given[f"cap_{unit.id}"])
        return draft.finish()


class UnitForm(AmendForm):
    """A unit's price, caps and minimums, and its profile if it is the club's own. An empty id adds one."""

    def __init__(self, catalogue: Catalogue, data: Any = None, id: str = "") -> None:
        super().__init__(catalogue, data)
        self.unit, self.own = catalogue.unit.get(id), is_added(id)
        if self.own:
            self._add_profile_fields()
        cap, least = cap_on(id, catalogue), minimums_of(id, catalogue)
        self.fields["points"] = _number(_("Points"), self.unit.points if self.unit else None)
        hint = _("Empty for any number; 0 bans it.")
        self.fields["cap"] = _number(_("Cap"), cap.most if cap else None, required=False, help_text=hint)
        self.fields["daimyo_only"] = forms.BooleanField(
            label=_("The cap binds only armies with a daimyo"),
            required=False,
            initial=bool(cap and cap.daimyo_only),
        )
        for each in catalogue.factions:
            self.fields[f"most_{each.id}"] = _cap(each.name, cap.raised.get(each.id) if cap else None)
            label, now = _("%(name)s: minimum") % {"name": each.name}, least.get(each.id)
            self.fields[f"least_{each.id}"] = _number(label, now, most=limits.MOST_UNITS, required=False)

    def _add_profile_fields(self) -> None:
        now = self.unit.model_dump() if self.unit else {}
        troops = {each: troops_label(each) for each in get_args(Troops)}
        names = partial(_text, longest=240, required=False, help_text=_("With commas between them."))
        self.fields |= {
            "name": _text(_("Name"), now.get("name")),
            "troops": _choice(_("Troops"), troops, now.get("troops", "ashigaru")),
            "type": _choice(_("Type"), UNIT_TYPES, now.get("type", "Battle line")),
            "weapons": names(_("Weapons"), ", ".join(now.get("weapons", ()))),
            "melee": _number(_("Melee"), now.get("melee"), most=30),
            "shoot": _text(
                _("Shoot"), now.get("shoot"), 12, required=False, help_text=_("2, 3-2-1, or empty.")
            ),
            "morale": _number(_("Morale"), now.get("morale"), least=2, most=6, help_text=_("4 for 4+.")),
            "stamina": _number(_("Stamina"), now.get("stamina"), least=1, most=12),
            "special": names(_("Special rules"), ", ".join(now.get("special", ()))),
            "options": pick_some(_("Options that it may take"), self._options(), coerce=str),
        }
        taken = [each.id for each in self.catalogue.options if self.unit and self.unit.id in each.units]
        self.fields["options"].initial = taken

    def _options(self) -> Iterator[tuple[str, str]]:
        for option in self.catalogue.options:
            factions = listed((self.catalogue.faction[id].name for id in option.factions or ()), "commas")
            if not factions:
                label = _("%(option)s, +%(points)s")
            elif option.compulsory:
                label = _("%(option)s, +%(points)s (compulsory for %(factions)s)")
            else:
                label = _("%(option)s, +%(points)s (only %(factions)s)")
            yield option.id, label % {"option": option.name, "points": option.points, "factions": factions}

    def factions_differ(self) -> bool:
        by_faction = (field for field in self if field.name.startswith(("most_", "least_")))
        return any(field.value() not in (None, "") for field in by_faction)

    def clean_weapons(self) -> tuple[str, ...]:
        return _names(self.cleaned_data["weapons"])

    def clean_special(self) -> tuple[str, ...]:
        return _names(self.cleaned_data["special"])

    def clean_shoot(self) -> str | None:
        shoot: str = self.cleaned_data["shoot"]
        if shoot in ("", "0", "-", "–"):
            return None
        if not re.fullmatch(r"[0-9]+([-/][0-9]+)*", shoot):
            raise forms.ValidationError(_("Enter a number of dice, such as 2, or one for each range: 3-2-1."))
        return shoot

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["cap"] is None and self._given("most"):
            self.add_error(
                "cap", _("A faction has a cap of its own, so give one for the others, or empty that too.")
            )

    def amended(self) -> Catalogue:
        draft, given = Draft(self.catalogue), self.cleaned_data
        id = self.unit.id if self.unit else new_unit_id(given["name"], self.catalogue)
        if self.own:
            unit = UnitType(id=id, **{name: given[name] for name in UnitType.model_fields if name != "id"})
            # The same form sent twice adds one unit.
            if not self.unit and any(unit.model_copy(update={"id": u.id}) == u for u in self.catalogue.units):
                return self.catalogue
            draft.put_unit(unit, given["options"])
        draft.set_price("units", id, given["points"])
        draft.set_cap(id, given["cap"], raised=self._given("most"), daimyo_only=given["daimyo_only"])
        draft.set_minimums(id, {faction: n for faction, n in self._given("least").items() if n})
        return draft.finish()

    def _given(self, kind: str) -> dict[str, int]:
        given = {id: self.cleaned_data[f"{kind}_{id}"] for id in self.catalogue.faction}
        return {id: n for id, n in given.items() if n is not None}


def _names(text: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(name.strip() for name in re.split("[,、]", text) if name.strip()))
    if any(len(name) > limits.LONGEST_NAME for name in names):
        raise forms.ValidationError(str(limits.NAME_TOO_LONG))
    return names


def carried_over(sent: AmendForm, newest: AmendForm) -> tuple[dict[str, Any], dict[str, str]]:
    """Lays what was changed on a page that showed an earlier version over the newest version.

    Returns the data, and a warning for each field that both changed.
    """
    data, clashes = {}, {}
    for name, field in newest.fields.items():
        if name not in sent.changed_data:
            data[name] = field.initial
            continue
        data[name] = sent[name].data
        if field.initial != sent.fields[name].initial and field.has_changed(field.initial, data[name]):
            if isinstance(field.initial, int | str) and field.initial != "":
                clash = _("This was changed to %(value)s in another tab. Save again to use yours.")
            else:
                clash = _("This was changed in another tab. Save again to use yours.")
            clashes[name] = clash % {"value": field.initial}
    return data, clashes
