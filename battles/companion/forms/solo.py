"""Choosing the computer as the opponent in a battle with no pregame."""

import random

from django import forms
from django.utils.translation import gettext_lazy as _

from battles.companion.forms.base import menu
from battles.companion.rules.solo.raising import solo_battle
from battles.companion.rules.state import State, Terms
from pregame.forms.temperament import temperament_field, temperament_from
from pregame.rules.temperament import TEMPERAMENTS

POINTS = range(300, 2001, 50)
USUAL = 600


def solo_fields() -> dict[str, forms.Field]:
    sizes = [(points, f"{points:,}") for points in POINTS]
    points = menu(_("The computer's points"), sizes, initial=USUAL, required=False)
    return {"temperament": temperament_field(), "computer_points": points}


def solo_from(form: forms.Form) -> State:
    rng, points = random.SystemRandom(), form.cleaned_data["computer_points"] or USUAL
    return solo_battle(Terms(), points, temperament_from(form.cleaned_data) or rng.choice(TEMPERAMENTS), rng)


def solo_again(terms: Terms) -> State:
    assert terms.plan
    return solo_battle(terms, terms.plan.points, terms.plan.temperament, random.SystemRandom())
