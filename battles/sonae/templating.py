"""Filters for the templates of sonae battles."""

from fractions import Fraction

from battles.sonae.rules.bases import tally
from battles.sonae.rules.state import Bases
from core.text.messages import listed
from core.ui.jinja import template_filter


@template_filter
def base_counts(bases: Bases) -> str:
    return listed(tally(bases))


@template_filter
def percent(chance: Fraction) -> str:
    return f"{float(chance):.0%}"
