"""Dice and odds in words."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from armies.rules.combat.attacks import Attack
from battles.companion.rules.combat_state import Outcome
from battles.companion.rules.state import Board


def what_to_roll(attack: Attack) -> str:
    """As "7 dice, 4+, re-roll one; saves on 5+"."""
    dice = ngettext("%(count)s die", "%(count)s dice", attack.dice) % {"count": attack.dice}
    if not attack.re_rolls:
        to_hit = _("%(dice)s, %(need)s+")
    elif attack.re_rolls >= attack.dice:
        to_hit = _("%(dice)s, %(need)s+, re-roll misses")
    elif attack.re_rolls == 1:
        to_hit = _("%(dice)s, %(need)s+, re-roll one")
    else:
        to_hit = _("%(dice)s, %(need)s+, re-roll %(count)s")
    to_hit %= {"dice": dice, "need": attack.need, "count": attack.re_rolls}
    whole = _("%(to_hit)s; no save") if attack.save_need > 6 else _("%(to_hit)s; saves on %(save)s+")
    return whole % {"to_hit": to_hit, "save": attack.save_need}


def told_apart(board: Board, ids: Iterable[int], players: Sequence[str]) -> dict[int, str]:
    """Names for the units of one fight. Where two are alike, each also says whose it is."""
    units = [board.unit(id) for id in dict.fromkeys(ids)]
    names = {}
    for unit in units:
        side = board.command(unit.command).side
        alike = [board.command(each.command).side for each in units if each.name == unit.name]
        name = str(board.label(unit)) if alike.count(side) > 1 else unit.name
        whose = _("%(player)s's %(unit)s") % {"player": players[side], "unit": name}
        names[unit.id] = whose if len(set(alike)) > 1 else name
    return names


def outcome_name(outcome: Outcome) -> str:
    return {
        "breaks": _("Breaks"),
        "retires-disordered": _("Retires, disordered"),
        "retires": _("Retires"),
        "holds": _("Holds"),
    }[outcome]
