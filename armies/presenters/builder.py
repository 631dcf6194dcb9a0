"""The builder's page as parts that can be drawn alone, so that an edit is answered with what it changed."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import zip_longest

from django.utils.functional import cached_property
from django.utils.translation import get_language

from armies.models import ArmyList
from armies.presenters.layout import Command, Layout
from armies.rules.army import Clan, faction_name
from armies.rules.catalogue import Catalogue
from armies.rules.holdings import Holdings
from armies.rules.makeup import makeup_of
from armies.rules.owning import to_do
from armies.rules.repricing import move_to
from core.engine.game import digest

# The name of a macro in templates/armies/builder/parts.html, followed by its arguments.
Part = tuple[object, ...]


@dataclass
class BuilderPage:
    army_list: ArmyList
    owned: Holdings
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
    def parts(self) -> dict[str, tuple[object, ...]]:
        """The arguments of each macro that an edit can change, apart from the commands, tally and tools."""
        layout, newer = self.layout, self.newer
        army, catalogue, faults = layout.army, layout.catalogue, layout.faults
        return {
            "strength": (faction_name(army, catalogue), army.unit_count, army.limit),
            "heading": (army.name, army.limit, army.house),
            "limit_faults": (faults["limit"],),
            "clan_faults": (faults["clans"],),
            "targets": (layout.clans,),
            "makeup": (makeup_of(army, catalogue),),
            "collection": (to_do(army, catalogue, self.owned).sentences if self.owned else None,),
            "stratagems": (army.stratagems, layout.stratagem_points, faults["stratagems"]),
            "notes": (army.notes,),
            "built_on": (self.army_list.built_on.standard, newer, newer and move_to(army, catalogue, newer)),
            "offline_copy": (army.name,),
        }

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
        parts = [(macro, *given) for macro, given in self.parts.items() if given != before.parts[macro]]
        offers = zip(old.offers, new.offers, strict=True)
        parts += [("offer", unit, new.last_clan) for was, unit in offers if was != unit]
        for was, command in zip(old.commands, new.commands, strict=True):
            if was != command:
                parts += _command_changes(was, command)
        return parts


def _command_changes(old: Command, new: Command) -> list[Part]:
    if _frame(old) != _frame(new):
        return [("command", new)]
    summaries = zip(_summaries(old), _summaries(new), strict=True)
    return [part for was, part in summaries if was != part] + _row_changes(old, new)


def _row_changes(old: Command, new: Command) -> list[Part]:
    before, after = ({row.unit.id: row for row in command.rows} for command in (old, new))
    ids = list(after)
    runs = SequenceMatcher(None, list(before), ids, autojunk=False).get_matching_blocks()
    kept = {id for run in runs for id in ids[run.b : run.b + run.size]}
    # From the last, so that the row that each goes ahead of is already in its place.
    placed = [(id, following) for id, following in zip_longest(ids, ids[1:]) if id not in kept][::-1]
    return [
        *(("removed_row", new.id, id) for id in before if id not in after),
        *(("row", row) for id, row in after.items() if id in kept and before[id] != row),
        *(("placed_row", new.id, after[id], following) for id, following in placed),
    ]


def _frame(command: Command) -> object:
    """Returns what a command shows outside its rows and summaries."""
    head = replace(command.head, units=())
    return head, command.number, command.faults, command.guarded, bool(command.head.units)


def _summaries(command: Command) -> list[Part]:
    """Returns the parts of a command that sum up its units."""
    parts: list[Part] = [("command_points", command.id, command.points)]
    if isinstance(command.head, Clan) and command.head.units:
        parts.append(("remove_clan", command.id, command.head.unit_count))
    return parts
