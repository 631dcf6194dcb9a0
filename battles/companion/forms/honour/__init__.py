"""A form for each action of honour and heroes."""

from battles.companion.forms.base import BattleForm
from battles.companion.forms.honour import heroes, ledger, orders, terms

FORMS: tuple[type[BattleForm], ...] = (*terms.FORMS, *orders.FORMS, *heroes.FORMS, *ledger.FORMS)
