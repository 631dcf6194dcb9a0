"""Applies an edit that the builder posted, and saves the list."""

import re
from copy import copy
from dataclasses import dataclass, replace
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from armies import forms, history, values
from armies.formats import check_fits
from armies.models import ArmyList, StoredCatalogue, Version
from armies.rules import edits
from armies.rules.army import HOUSE_RULES, Army
from armies.rules.catalogue import Catalogue
from armies.rules.limits import check_size
from armies.rules.repairs import repaired
from core.accounts.models import Player
from core.engine.game import Refused, digest
from core.text.messages import Message

STEPS = {"more": 1, "fewer": -1, "down": 1, "up": -1}


@dataclass(frozen=True)
class Edit:
    # A verb and what it acts on, as one button can send them: "add-unit 3 ronin".
    do: str
    value: str = ""
    was: str = ""
    # Made by the browser for each edit, and the same when it is sent again.
    key: str = ""


@dataclass(frozen=True)
class EditResult:
    before: ArmyList
    after: ArmyList
    refusal: Refused | values.BadValue | None = None
    # The label of the change, if the edit made a new one.
    change: Message | None = None


@transaction.atomic
def save_edit(owner: Player, id: str, edit: Edit) -> EditResult:
    army_list = get_object_or_404(lists_of(owner).select_for_update(of=["self"]), id=id)
    old, catalogue = army_list.army, army_list.catalogue
    before = copy(army_list)
    if edit.key:
        if (key := digest(edit.key)) in army_list.edit_keys:
            return EditResult(before, army_list)
        army_list.add_edit_key(key)
    try:
        if edit.do in Version.Way.values:
            history.step(army_list, Version.Way(edit.do))
            return EditResult(before, army_list)
        army = _edited(old, catalogue, edit, new_id=army_list.last_id + 1)
        check_size(army)
        _check_fits(army, old, catalogue, edit)
    except (Refused, values.BadValue) as refusal:
        return EditResult(before, army_list, refusal)
    outdated = army_list.built_on.catalogue != catalogue
    # A new price of something that the list lacks is no news to it later.
    if outdated and (edit.do == "accept-prices" or not army_list.price_changes):
        army_list.built_on = StoredCatalogue.store(catalogue)
    return EditResult(before, army_list, change=history.change(army_list, army))


def lists_of(owner: Player) -> QuerySet[ArmyList]:
    """Defers the catalogue's content, which is then fetched only if it is not today's standard one."""
    return ArmyList.objects.filter(owner=owner.pk).select_related("built_on").defer("built_on__content")


def _check_fits(army: Army, before: Army, catalogue: Catalogue, edit: Edit) -> None:
    try:
        check_fits(army, catalogue, before)
    except Refused as refusal:
        verb, _, id = edit.do.partition(" ")
        # As a bad value, what was typed stays in its field.
        raise (values.BadValue(id, edit.value, str(refusal)) if verb == "set" else refusal) from None


def _edited(army: Army, catalogue: Catalogue, edit: Edit, new_id: int) -> Army:
    match edit.do.split(" "):
        case ["set", id]:
            return _with_value(army, catalogue, id, edit.value, edit.was)
        case ["add-clan"]:
            return edits.add_clan(army, new_id, catalogue)
        case ["remove-clan", clan, units_seen]:
            return edits.remove_clan(army, _number(clan), _number(units_seen))
        case ["add-unit", command, type] if type in catalogue.unit:
            return edits.add_unit(army, _number(command), type, new_id, catalogue)
        case ["change-unit", unit, type] if type in catalogue.unit:
            return edits.change_type(army, _number(unit), type, catalogue)
        case ["copy-unit", unit]:
            return edits.copy_unit(army, _number(unit), new_id)
        case ["remove-unit", unit]:
            return edits.remove_unit(army, _number(unit))
        case ["move-unit", unit, ("up" | "down") as way]:
            return edits.shift_unit(army, _number(unit), STEPS[way])
        case ["move-unit", unit, command]:
            return edits.move_unit(army, _number(unit), _number(command))
        case ["move-unit", unit, command, before]:
            return edits.move_unit(army, _number(unit), _number(command), _number(before))
        case ["move-clan", clan, ("up" | "down") as way]:
            return edits.shift_clan(army, _number(clan), STEPS[way])
        case ["move-clan", clan, before]:
            return edits.move_clan(army, _number(clan), None if before == "last" else _number(before))
        case ["count", unit, ("more" | "fewer") as way]:
            return edits.step_count(army, _number(unit), STEPS[way])
        case ["option", unit, id, ("on" | "off") as tick] if id in catalogue.option:
            return edits.set_option(army, _number(unit), id, tick == "on", catalogue)
        case ["stratagem", id, ("more" | "fewer") as way] if id in catalogue.stratagem:
            return (edits.add_stratagem if way == "more" else edits.remove_stratagem)(army, id)
        case ["house-rule", id, ("on" | "off") as tick] if id in HOUSE_RULES:
            return edits.set_house_rule(army, id, tick == "on")
        case ["repair", key]:
            return repaired(army, catalogue, key, new_id)
        case ["accept-prices"] | ["keep", _]:
            # "keep" settles a conflict for the saved value, which the answer then shows.
            return army
    raise Refused("army.not-understood")


def _with_value(army: Army, catalogue: Catalogue, id: str, typed: str, was: str) -> Army:
    clean = partial(values.clean, id, typed, was)
    match id.split("-"):
        case ["name"]:
            return replace(army, name=clean(forms.LIST_NAME, army.name))
        case ["faction"]:
            return edits.set_faction(army, clean(forms.faction_field(catalogue), army.faction), catalogue)
        case ["house"]:
            return replace(army, house=clean(forms.NAME, army.house))
        case ["limit"]:
            return replace(army, limit=clean(forms.LIMIT, army.limit))
        case ["notes"]:
            return replace(army, notes=clean(forms.NOTES, army.notes))
        case ["general"]:
            return replace(army, general=replace(army.general, name=clean(forms.NAME, army.general.name)))
        case ["leader", number]:
            clan = edits.find_clan(army, _number(number))
            return edits.with_clan(army, replace(clan, leader=clean(forms.NAME, clan.leader)))
        case ["rating", number]:
            clan = edits.find_clan(army, _number(number))
            rating = clean(forms.rating_field(catalogue), clan.rating)
            return edits.with_clan(army, replace(clan, rating=rating))
        case ["unit", number]:
            _, unit = edits.find_unit(army, _number(number))
            return edits.put_units(army, unit.id, replace(unit, name=clean(forms.NAME, unit.name)))
    raise Refused("army.not-understood")


def _number(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", word):
        raise Refused("army.not-understood")
    return int(word)
