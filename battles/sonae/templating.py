"""Filters for the templates of sonae battles."""

from fractions import Fraction

from battles.sonae.rules.bases import tally
from core.ui.jinja import template_filter

template_filter(tally)


@template_filter
def percent(chance: Fraction) -> str:
    return f"{float(chance):.0%}"
