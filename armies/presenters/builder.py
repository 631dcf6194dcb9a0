"""The builder's page as parts that can be drawn alone, so that an edit is answered with what it changed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import get_language

from armies import values
from armies.models import ArmyList
from armies.presenters.layout import Command, Heading, Layout
from armies.rules.army import Army, faction_name
from armies.rules.catalogue import Catalogue
from armies.rules.makeup import makeup_of
from armies.rules.owning import lacking
from armies.rules.repricing import move_to
from core.engine.game import digest


class Part(NamedTuple):
    """A call of a macro in templates/armies/builder/parts.html."""

    macro: str
    arguments: tuple[object, ...]


@dataclass
class BuilderPage:
    army_list: ArmyList
    owned: Counter[str]
    # A later version of the list's catalogue, if its owner may know of one.
    newer: Catalogue | None

    @property
    def version(self) -> str:
        """A digest of all that the page is drawn from. The page sends it with each edit."""
        saved = self.army_list
        catalogues = saved.built_on_id, saved.catalogue.fingerprint, self.newer and self.newer.fingerprint
        return digest(saved.revision, catalogues, bool(saved.share_key), self.owned, get_language())

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.army_list.army, self.army_list.catalogue)

    @cached_property
    def parts(self) -> dict[str, Part]:
        """Everything that an edit can change, apart from the commands, the tally and the tools."""
        layout, id = self.layout, self.army_list.id
        army, catalogue, faults = layout.army, layout.catalogue, layout.faults
        settings = Army(army.name, army.faction, army.limit, house=army.house)
        move = self.newer and move_to(army, catalogue, self.newer)
        arguments: dict[str, tuple[object, ...]] = {
            "strength": (faction_name(army, catalogue), army.unit_count),
            "heading": (Heading(settings, catalogue, faults["limit"]),),
            "clan_faults": (faults["clans"],),
            "makeup": (makeup_of(army, catalogue),),
            "collection": (id, bool(self.owned), lacking(army, catalogue, self.owned) if self.owned else []),
            "stratagems": (catalogue, army.stratagems, layout.stratagem_points, faults["stratagems"]),
            "notes": (values.notes_value(army.notes),),
            "built_on": (id, catalogue, self.army_list.built_on.standard, self.newer, move),
            "offline_copy": (id, army.name),
        }
        return {macro: Part(macro, each) for macro, each in arguments.items()}

    def changes_since(self, before: "BuilderPage") -> list[Part] | None:
        """Returns the parts that differ, or None if the builder must be drawn whole."""
        old, new = before.layout, self.layout
        if (
            old.pricing != new.pricing
            or [command.id for command in old.commands] != [command.id for command in new.commands]
            or before.army_list.price_changes
            or self.army_list.price_changes
        ):
            return None
        parts = _differing(before.parts.values(), self.parts.values())
        for was, command in zip(old.commands, new.commands, strict=True):
            if was != command:
                parts += _command_changes(was, command)
        return parts


def _command_changes(old: Command, new: Command) -> list[Part]:
    if _frame(old) != _frame(new):
        return [Part("command", (new,))]
    return _differing(_summaries(old), _summaries(new)) + _row_changes(old, new)


def _row_changes(old: Command, new: Command) -> list[Part]:
    before, after = ({row.unit.id: row for row in command.rows} for command in (old, new))
    kept = [id for id in before if id in after]
    if kept != list(after)[: len(kept)]:
        return [Part("rows", (new,))]
    return [
        *(Part("removed_row", (new.id, id)) for id in before if id not in after),
        *(Part("row", (after[id],)) for id in kept if before[id] != after[id]),
        *(Part("added_row", (new.id, row)) for id, row in after.items() if id not in before),
    ]


def _frame(command: Command) -> object:
    """Returns what a command shows outside its rows and summaries."""
    head = replace(command.head, units=())
    return head, command.number, command.faults, command.replaces, bool(command.head.units)


def _summaries(command: Command) -> list[Part]:
    """Returns the parts of a command that sum up its units."""
    parts = [Part("command_points", (command.id, command.points))]
    if command.number and command.head.units:
        parts.append(Part("remove_clan", (command.id, command.unit_count)))
    return parts + [Part("offer", (offer,)) for offer in command.offers]


def _differing(before: Iterable[Part], after: Iterable[Part]) -> list[Part]:
    return [part for was, part in zip(before, after, strict=True) if was != part]
