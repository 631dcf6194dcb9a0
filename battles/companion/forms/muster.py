"""Bringing a force, and planning its stratagems, for a battle with no pregame."""

from battles.companion.forms.base import BattleForm

FORMS: tuple[type[BattleForm], ...] = ()
