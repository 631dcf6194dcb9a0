"""The parts of a list that are typed or chosen: its name, its limit, a leader's rating.

A new value comes with the one that it is meant to replace, so that no tab overwrites another unseen.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.utils.text import Truncator, normalize_newlines

from armies.forms import faction_field, limit_field, name_field, notes_field
from armies.rules import edits
from armies.rules.army import Army, Clan, Unit
from armies.rules.catalogue import Catalogue
from sengoku.play.game import Refused

# One field serves every row, of which there may be hundreds.
UNIT_NAME = name_field()


class BadValue(Refused):
    """`part` is the id of the value's field."""


class Conflict(BadValue):
    pass


@dataclass(frozen=True)
class Value:
    id: str
    label: str
    field: forms.Field
    current: str | int | None
    put: Callable[[Any], Army]
    placeholder: str = ""

    @property
    def text(self) -> str:
        return "" if self.current is None else str(self.current)

    @property
    def choices(self) -> list[tuple[str, str]]:
        return list(getattr(self.field, "choices", ()))

    def change(self, typed: str, was: str) -> Army:
        try:
            new = self.field.clean(normalize_newlines(typed).strip())
        except forms.ValidationError as invalid:
            raise BadValue(invalid.messages[0], self.id) from None
        if new != self.current and not self._is(was):
            shown = dict(self.choices).get(self.text, self.text)
            what = f"changed to “{Truncator(shown).chars(200)}”" if shown else "cleared"
            raise Conflict(f"This was {what} in another tab. Save again to use yours instead.", self.id)
        return self.put(new)

    def _is(self, text: str) -> bool:
        try:
            same = normalize_newlines(text) == normalize_newlines(self.text)
            return same or bool(self.field.clean(normalize_newlines(text).strip()) == self.current)
        except forms.ValidationError:
            return False


def list_values(army: Army, catalogue: Catalogue) -> dict[str, Value]:
    values = (
        Value("name", "List name", name_field(required=True), army.name, lambda to: replace(army, name=to)),
        Value(
            "faction",
            "Faction",
            faction_field(catalogue),
            army.faction,
            lambda to: edits.set_faction(army, to, catalogue),
        ),
        Value("house", "House", name_field(), army.house, lambda to: replace(army, house=to), "Its name"),
        Value("limit", "Points limit", limit_field(), army.limit, lambda to: replace(army, limit=to), "None"),
        Value(
            "general",
            "General's name",
            name_field(),
            army.general.name,
            lambda to: replace(army, general=replace(army.general, name=to)),
            "Name your general",
        ),
        Value(
            "notes",
            "Notes",
            notes_field(),
            army.notes,
            lambda to: replace(army, notes=to),
            "Your plan, its history, what is left to paint",
        ),
    )
    return {value.id: value for value in values}


def leader_value(army: Army, clan: Clan) -> Value:
    return Value(
        f"leader-{clan.id}",
        f"Leader of clan {army.clans.index(clan) + 1}",
        name_field(),
        clan.leader,
        lambda to: edits.with_clan(army, replace(clan, leader=to)),
        "Name its leader",
    )


def rating_value(army: Army, clan: Clan, catalogue: Catalogue) -> Value:
    field = forms.TypedChoiceField(
        coerce=int,
        choices=[
            (str(each.rating), f"Rating {each.rating}, {each.points} pts") for each in catalogue.leaders
        ],
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one of these ratings."),
    )
    return Value(
        f"rating-{clan.id}",
        f"Rating of clan {army.clans.index(clan) + 1}",
        field,
        clan.rating,
        lambda to: edits.with_clan(army, replace(clan, rating=to)),
    )


def unit_value(army: Army, unit: Unit) -> Value:
    return Value(
        f"unit-{unit.id}",
        "Its name",
        UNIT_NAME,
        unit.name,
        lambda to: edits.put_units(army, unit.id, replace(unit, name=to)),
    )
