"""Dice and odds in words."""

from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from armies.rules.combat.attacks import Attack
from battles.companion.rules.combat_state import Outcome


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


def chance(odds: Fraction) -> str:
    """Rounding never makes a thing look certain, or impossible."""
    whole = int(odds * 100 + Fraction(1, 2))
    if whole == 0 and odds:
        return "<1%"
    return ">99%" if whole == 100 and odds < 1 else f"{whole}%"


def outcome_name(outcome: Outcome) -> str:
    return {
        "breaks": _("Breaks"),
        "retires-disordered": _("Retires, disordered"),
        "retires": _("Retires"),
        "holds": _("Holds"),
    }[outcome]
