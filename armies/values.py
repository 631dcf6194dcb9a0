"""The parts of a list that are typed or chosen: its name, its limit, a leader's rating.

A new value comes with the one that it is meant to replace, so that no tab overwrites another unseen.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from django import forms
from django.utils.text import normalize_newlines

from armies.forms import faction_field, limit_field, name_field, notes_field
from armies.rules import edits
from armies.rules.army import Army, Clan, Unit
from armies.rules.catalogue import Catalogue, Leader
from core.engine.game import Refused

# A field is slow to make and holds no value, so these serve every list.
NAME, LIST_NAME, LIMIT, NOTES = name_field(), name_field(required=True), limit_field(), notes_field()


class BadValue(Refused):
    """`part` is the id of the value's field."""


class Conflict(BadValue):
    pass


@dataclass(frozen=True)
class Mistake:
    """A refused value, as it is shown in its field."""

    id: str
    typed: str
    reason: str
    conflict: bool
    # On a whole new page nothing else leads to it.
    autofocus: bool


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

    @property
    def fingerprint(self) -> object:
        """All that a page shows of it."""
        return self.id, self.label, self.current, self.placeholder, self.choices

    def change(self, typed: str, was: str) -> Army:
        try:
            new = self.field.clean(normalize_newlines(typed).strip())
        except forms.ValidationError as invalid:
            raise BadValue(invalid.messages[0], self.id) from None
        if new != self.current and not self._is(was):
            shown = dict(self.choices).get(self.text, self.text)
            # The other notes are shown whole, beside these.
            what = "cleared" if not shown else "changed" if self.field is NOTES else f"changed to “{shown}”"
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
        Value("name", "List name", LIST_NAME, army.name, lambda to: replace(army, name=to)),
        Value(
            "faction",
            "Faction",
            faction_field(catalogue),
            army.faction,
            lambda to: edits.set_faction(army, to, catalogue),
        ),
        Value("house", "House", NAME, army.house, lambda to: replace(army, house=to), "Its name"),
        Value("limit", "Points limit", LIMIT, army.limit, lambda to: replace(army, limit=to), "None"),
        Value(
            "general",
            "General's name",
            NAME,
            army.general.name,
            lambda to: replace(army, general=replace(army.general, name=to)),
            "Name your general",
        ),
        Value(
            "notes",
            "Notes",
            NOTES,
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
        NAME,
        clan.leader,
        lambda to: edits.with_clan(army, replace(clan, leader=to)),
        "Name its leader",
    )


@lru_cache(maxsize=32)
def _rating_field(leaders: tuple[Leader, ...]) -> forms.Field:
    return forms.TypedChoiceField(
        coerce=int,
        choices=[(str(each.rating), f"Rating {each.rating}, {each.points} pts") for each in leaders],
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one of these ratings."),
    )


def rating_value(army: Army, clan: Clan, catalogue: Catalogue) -> Value:
    return Value(
        f"rating-{clan.id}",
        f"Rating of clan {army.clans.index(clan) + 1}",
        _rating_field(catalogue.leaders),
        clan.rating,
        lambda to: edits.with_clan(army, replace(clan, rating=to)),
    )


def unit_value(army: Army, unit: Unit) -> Value:
    return Value(
        f"unit-{unit.id}",
        "Its name",
        NAME,
        unit.name,
        lambda to: edits.put_units(army, unit.id, replace(unit, name=to)),
    )
