"""A form for each action of honour and heroes."""

from battles.companion.forms.base import BattleForm

FORMS: tuple[type[BattleForm], ...] = ()
