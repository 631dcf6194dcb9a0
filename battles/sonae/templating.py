"""Functions and filters for this app's templates."""

from fractions import Fraction
from functools import cache

from django.utils.html import format_html, format_html_join

from battles.sonae.presenters.axes import Axes
from battles.sonae.rules.bases import words
from battles.sonae.rules.state import ROW, Bases, Sonae
from core.ui.jinja import template_filter, template_global


@template_filter
def in_words(bases: Bases) -> str:
    return words(bases)


PITCH = 1.2  # From one base to the next, in inches.


@template_filter
def percent(chance: Fraction) -> str:
    return f"{float(chance):.0%}"


@template_global
@cache
def base_ranks(bases: Bases) -> str:
    """Bases in rows about a sonae's centre, the front row uppermost. battles/sonae/marks.html draws each."""
    places = ((base, (n % ROW - 1) * PITCH, (n // ROW - 1) * PITCH) for n, base in enumerate(bases))
    return format_html_join("", '<use href="#{}" x="{}" y="{}"/>', places)


@template_global
@cache
def bases_row(bases: Bases) -> str:
    """A few bases side by side, to stand beside their names."""
    marks = format_html_join("", '<use href="#{}" x="{}"/>', ((b, n * PITCH) for n, b in enumerate(bases)))
    box = f"-.6 -.6 {len(bases) * PITCH:g} {PITCH}"
    return format_html(
        '<svg class="bases" viewBox="{}" width="{}" aria-hidden="true">{}</svg>', box, 20 * len(bases), marks
    )


@template_filter
def whereabouts(sonae: Sonae, axes: Axes) -> str:
    return "{:.0f} across, {:.0f} up".format(*axes.own(sonae.spot.centre)) if sonae.spot else ""
