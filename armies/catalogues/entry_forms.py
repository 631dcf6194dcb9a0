"""The editor's form for each kind of entry. With an id that the catalogue lacks, a form adds one."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any, ClassVar, get_args

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from armies.catalogues.forms import AmendForm, cap_field, number_field, text_field
from armies.catalogues.presenters import names_of
from armies.rules import limits
from armies.rules.amendments import Draft, Kind, cap_on, entries, minimums_of, new_id
from armies.rules.catalogue import (
    LONGEST_TEXT,
    PLAYED_OUT,
    Catalogue,
    Faction,
    Leader,
    Option,
    SpecialRule,
    Stratagem,
    Troops,
    UnitType,
    standard_catalogue,
)
from armies.rules.phrases import UNIT_TYPES, troops_label
from core.text.messages import listed
from core.ui.forms import WholeNumber, pick_one, pick_some

COMMA = re.compile("[,、]")
# What two dice can pass or fail.
RATINGS = range(2, 13)


class Morale(WholeNumber):
    def to_python(self, value: Any) -> int | None:
        """Takes "4+", as every army list prints it."""
        return super().to_python(value.strip().removesuffix("+") if isinstance(value, str) else value)


class Prose(forms.CharField):
    """A paragraph. Text that is pasted from a book comes with the book's line breaks."""

    def __init__(self, label: Any, initial: str | None) -> None:
        missing = {"required": _("Say what it does.")}
        super().__init__(
            label=label, initial=initial, widget=forms.Textarea({"rows": 5}), error_messages=missing
        )
        self.validators = text_field(label, initial, LONGEST_TEXT).validators

    def to_python(self, value: Any) -> str:
        return re.sub(r"\s*[\r\n\t]\s*", " ", (super().to_python(value) or "")[: 4 * LONGEST_TEXT])


class EntryForm(AmendForm):
    kind: ClassVar[Kind]
    # The page's title while there is no entry yet.
    adding: ClassVar[Any]

    def __init__(self, catalogue: Catalogue, data: Any = None, id: str = "") -> None:
        super().__init__(catalogue, data)
        self.id, self.entry = id, entries(self.kind, catalogue).get(id)
        self.title = names_of(self.kind, catalogue).get(id, self.adding)
        self.add_fields(self.entry.model_dump() if self.entry else {})

    def add_fields(self, now: dict[str, Any]) -> None:
        raise NotImplementedError

    def put(self, draft: Draft, given: dict[str, Any]) -> None:
        raise NotImplementedError

    def amended(self) -> Catalogue:
        draft = Draft(self.catalogue)
        self.put(draft, self.cleaned_data)
        return draft.finish()

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = (each for id, each in entries(self.kind, self.catalogue).items() if id != self.id)
        renamed = not self.entry or name != self.entry.name
        if renamed and any(each.name.casefold() == name.casefold() for each in others):
            raise forms.ValidationError(_("Another has that name already."))
        return name

    def clean_shoot(self) -> str | None:
        shoot: str = self.cleaned_data["shoot"]
        if shoot in ("", "0", "-", "–"):
            return None
        if not re.fullmatch(r"[0-9]+([-/][0-9]+)*", shoot):
            raise forms.ValidationError(_("Enter a number of dice, such as 2, or one for each range: 3-2-1."))
        return shoot

    def final_id(self) -> str:
        return self.id if self.entry else new_id(self.kind, self.cleaned_data["name"], self.catalogue)

    def ticks(self, label: Any, kind: Kind, ticked: Iterable[str]) -> forms.Field:
        field = pick_some(label, names_of(kind, self.catalogue).items(), coerce=str)
        field.initial = list(ticked)
        return field


class UnitForm(EntryForm):
    kind, adding = "unit", _("Add a unit")

    def add_fields(self, now: dict[str, Any]) -> None:
        catalogue, unit = self.catalogue, self.entry
        cap, least = cap_on(self.id, catalogue), minimums_of(self.id, catalogue)
        troops = {each: troops_label(each) for each in get_args(Troops)}
        names = partial(text_field, longest=LONGEST_TEXT, required=False)
        fielding = (each.id for each in catalogue.factions if not unit or unit.open_to(each))
        self.fields |= {
            "name": text_field(_("Name"), now.get("name")),
            "points": number_field(_("Points"), now.get("points")),
            "troops": _menu(_("Troops"), troops, now.get("troops", "ashigaru")),
            "type": _menu(_("Type"), UNIT_TYPES, now.get("type", "Battle line")),
            "melee": number_field(_("Melee"), now.get("melee"), most=30),
            "shoot": text_field(_("Shoot"), now.get("shoot"), 12, required=False),
            "morale": Morale(label=_("Morale"), initial=now.get("morale"), min_value=2, max_value=6),
            "stamina": number_field(_("Stamina"), now.get("stamina"), least=1, most=12),
            "weapons": names(_("Weapons"), ", ".join(now.get("weapons", ()))),
            "special": names(
                _("Special rules"),
                ", ".join(now.get("special", ())),
                help_text=_("Put commas between weapons, and between rules."),
            ),
            "options": pick_some(_("Options that it may take"), self._options(), coerce=str),
            "factions": self.ticks(_("Factions that may field it"), "faction", fielding),
            "cap": number_field(
                _("Cap"), cap and cap.most, required=False, help_text=_("Empty for any number; 0 bans it.")
            ),
            "daimyo_only": _tick(_("The cap binds only armies with a daimyo"), bool(cap and cap.daimyo_only)),
        }
        self.fields["options"].initial = [each.id for each in catalogue.options if self.id in each.units]
        for each in catalogue.factions:
            self.fields[f"most_{each.id}"] = cap_field(each.name, cap.raised.get(each.id) if cap else None)
            label = _("%(name)s: minimum") % {"name": each.name}
            self.fields[f"least_{each.id}"] = number_field(
                label, least.get(each.id), most=limits.MOST_UNITS, required=False
            )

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

    def has_faction_errors(self) -> bool:
        return any(name.startswith(("most_", "least_", "cap", "daimyo_", "factions")) for name in self.errors)

    def clean_weapons(self) -> tuple[str, ...]:
        return self._names("weapons")

    def clean_special(self) -> tuple[str, ...]:
        return self._names("special")

    def _names(self, field: str) -> tuple[str, ...]:
        # A name that came in a file may have a comma in it.
        if self.entry and field not in self.changed_data:
            return tuple(getattr(self.entry, field))
        names = tuple(dict.fromkeys(filter(None, map(str.strip, COMMA.split(self.cleaned_data[field])))))
        if any(len(name) > limits.LONGEST_NAME for name in names):
            raise forms.ValidationError(str(limits.NAME_TOO_LONG))
        return names

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["cap"] is None and self._by_faction("most"):
            self.add_error(
                "cap", _("A faction has a cap of its own, so give one for the others, or empty that too.")
            )

    def put(self, draft: Draft, given: dict[str, Any]) -> None:
        id, profile = self.final_id(), UnitType.model_fields.keys() - {"id", "factions"}
        named = self.entry.factions if self.entry else None
        unit = UnitType(id=id, factions=named, **{name: given[name] for name in profile})
        draft.put_unit(unit, given["options"])
        draft.open_unit(unit, given["factions"])
        draft.set_cap(id, given["cap"], raised=self._by_faction("most"), daimyo_only=given["daimyo_only"])
        draft.set_minimums(id, {faction: n for faction, n in self._by_faction("least").items() if n})

    def _by_faction(self, kind: str) -> dict[str, int]:
        given = {id: self.cleaned_data[f"{kind}_{id}"] for id in self.catalogue.faction}
        return {id: n for id, n in given.items() if n is not None}


class OptionForm(EntryForm):
    kind, adding = "option", _("Add an option")

    def add_fields(self, now: dict[str, Any]) -> None:
        factions, optional = now.get("factions"), partial(text_field, required=False)
        others = {id: name for id, name in names_of("option", self.catalogue).items() if id != self.id}
        self.fields |= {
            "name": text_field(_("Name"), now.get("name")),
            "points": number_field(_("Points"), now.get("points")),
            "gains": optional(_("Special rule that it gives"), now.get("gains")),
            "weapon": optional(_("New weapon"), now.get("weapon")),
            "replaces": optional(_("In place of"), now.get("replaces")),
            "melee": _change(_("Melee"), now.get("melee", 0), 6),
            "shoot": optional(_("Shoot"), now.get("shoot"), 12),
            "morale": _change(_("Morale"), now.get("morale", 0), 4),
            "stamina": _change(_("Stamina"), now.get("stamina", 0), 6),
            "units": self.ticks(_("Units that may take it"), "unit", now.get("units", ())),
            "factions": self.ticks(
                _("Factions that it is open to"),
                "faction",
                self.catalogue.faction if factions is None else factions,
            ),
            "horse_need": _menu(
                _("Horse must also have"),
                {"": _("Nothing else")} | others,
                now.get("horse_need") or "",
                False,
            ),
            "compulsory": _tick(
                _("Compulsory: those units always have it, and pay"), now.get("compulsory", False)
            ),
        }

    def clean(self) -> None:
        if self.errors:
            return
        if self.cleaned_data["replaces"] and not self.cleaned_data["weapon"]:
            self.add_error("weapon", _("Name the weapon that takes the other's place."))
        if not self.entry and not self.cleaned_data["units"] and self.catalogue.units:
            self.add_error("units", _("Tick at least one."))

    def put(self, draft: Draft, given: dict[str, Any]) -> None:
        values = {name: None if value == "" else value for name, value in given.items()}
        draft.put_option(Option(id=self.final_id(), ruling=self.entry and self.entry.ruling, **values))


class StratagemForm(EntryForm):
    kind, adding = "stratagem", _("Add a stratagem")

    def add_fields(self, now: dict[str, Any]) -> None:
        self.fields |= {
            "name": text_field(_("Name"), now.get("name")),
            "points": number_field(_("Points"), now.get("points")),
            "effect": Prose(_("Effect"), now.get("effect")),
        }
        played = _("Played out as %(stratagem)s")
        missing = {
            id: played % {"stratagem": standard_catalogue().stratagem[id].name}
            for id in PLAYED_OUT
            if id not in self.catalogue.stratagem
        }
        if missing and not self.entry:
            self.fields["played_as"] = _menu(_("In a battle"), {"": _("A reminder")} | missing, "", False)

    @property
    def played_out(self) -> Stratagem | None:
        return standard_catalogue().stratagem.get(self.id) if self.entry else None

    def put(self, draft: Draft, given: dict[str, Any]) -> None:
        id = given.get("played_as") or self.final_id()
        draft.put(
            "stratagem", Stratagem(id=id, name=given["name"], points=given["points"], effect=given["effect"])
        )


class LeaderForm(EntryForm):
    kind, adding = "leader", _("Add a leader")

    def add_fields(self, now: dict[str, Any]) -> None:
        self.fields["rating"] = number_field(_("Rating"), now.get("rating"), RATINGS[0], RATINGS[-1])
        self.fields["points"] = number_field(_("Points"), now.get("points"))

    def clean_rating(self) -> int:
        rating: int = self.cleaned_data["rating"]
        if rating in self.catalogue.leader_points and str(rating) != self.id:
            raise forms.ValidationError(_("Another has that rating already."))
        return rating

    def put(self, draft: Draft, given: dict[str, Any]) -> None:
        draft.put("leader", Leader(**given), self.id)
        if "rating" in self.changed_data:
            draft.content["leaders"].sort(key=lambda leader: leader["rating"])


class FactionForm(EntryForm):
    kind, adding = "faction", _("Add a faction")

    def add_fields(self, now: dict[str, Any]) -> None:
        # A new one begins as a house with no perks. No entry can have its id.
        faction = self.entry or Faction.model_construct(id="", name="")
        units = (unit.id for unit in self.catalogue.units if unit.open_to(faction))
        options = (
            each.id for each in self.catalogue.options if each.factions is None or faction.id in each.factions
        )
        self.fields |= {
            "name": text_field(_("Name"), now.get("name")),
            "daimyo": _tick(_("It follows a daimyo, who needs one unit of hatamoto"), faction.daimyo),
            "units": self.ticks(_("Units that it may field"), "unit", units),
            "options": self.ticks(_("Options that are open to it"), "option", options),
        }

    def put(self, draft: Draft, given: dict[str, Any]) -> None:
        faction = Faction(id=self.final_id(), name=given["name"], daimyo=given["daimyo"])
        draft.put_faction(faction, given["units"], given["options"])


class RuleForm(EntryForm):
    kind, adding = "rule", _("Add a special rule")

    def add_fields(self, now: dict[str, Any]) -> None:
        rule, units = self.entry, self.catalogue.units
        having = (unit.id for unit in units if rule and any(map(rule.explains, unit.special)))
        self.fields |= {
            "name": text_field(_("Name"), now.get("name")),
            "text": Prose(_("What it does"), now.get("text")),
            "units": self.ticks(_("Units that have it"), "unit", having),
        }

    def clean_name(self) -> str:
        if "name" in self.changed_data and COMMA.search(self.cleaned_data["name"]):
            raise forms.ValidationError(_("Leave out the comma, which is what separates a unit's rules."))
        return super().clean_name()

    def put(self, draft: Draft, given: dict[str, Any]) -> None:
        draft.put_rule(SpecialRule(name=given["name"], text=given["text"]), self.entry, given["units"])


FORMS: dict[Kind, type[EntryForm]] = {
    form.kind: form for form in (UnitForm, OptionForm, StratagemForm, LeaderForm, FactionForm, RuleForm)
}


def _menu(label: Any, choices: Mapping[str, object], initial: str, required: bool = True) -> forms.Field:
    labels = [(id, capfirst(str(each))) for id, each in choices.items()]
    return pick_one(label, labels, coerce=str, widget=forms.Select, initial=initial, required=required)


def _change(label: Any, initial: int, most: int) -> forms.Field:
    """A list, since a phone's number pad may have no minus sign."""
    changes = sorted({*range(-most, most + 1), initial}, reverse=True)
    choices = [(each, f"{each:+d}".replace("-", "−") if each else "±0") for each in changes]
    return pick_one(label, choices, widget=forms.Select, initial=initial)


def _tick(label: Any, initial: bool) -> forms.Field:
    return forms.BooleanField(label=label, required=False, initial=initial)
