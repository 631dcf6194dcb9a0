"""Picking the computer's temperament."""

import random
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from core.ui.forms import pick_one
from pregame.rules.temperament import TEMPERAMENTS, Temperament, name_of, nature_of


def temperament_field() -> forms.Field:
    named = [(each, f"{name_of(each)}. {nature_of(each)}") for each in TEMPERAMENTS]
    choices = [("", _("Drawn by lot")), *named]
    return pick_one(_("The computer's temperament"), choices, coerce=str, required=False, initial="")


def temperament_from(cleaned: dict[str, Any]) -> Temperament | None:
    if cleaned.get("opponent") != "computer":
        return None
    picked: Temperament = cleaned.get("temperament") or random.choice(TEMPERAMENTS)
    return picked
