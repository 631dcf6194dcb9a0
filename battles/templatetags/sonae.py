from fractions import Fraction
from functools import cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from battles.sonae.presenters.axes import Axes
from battles.sonae.rules.bases import words
from battles.sonae.rules.state import ROW, Bases, Sonae

register = template.Library()
register.filter("in_words", words)

PITCH = 1.2  # From one base to the next, in inches.


@register.filter
def percent(chance: Fraction) -> str:
    return f"{float(chance):.0%}"


@register.simple_tag
@cache
def ranks(bases: Bases) -> SafeString:
    """Bases in rows about a sonae's centre, the front row uppermost. battles/sonae/marks.html draws each."""
    places = ((base, (n % ROW - 1) * PITCH, (n // ROW - 1) * PITCH) for n, base in enumerate(bases))
    return format_html_join("", '<use href="#{}" x="{}" y="{}"/>', places)


@register.simple_tag
@cache
def bases_row(bases: Bases) -> SafeString:
    """A few bases side by side, to stand beside their names."""
    marks = format_html_join("", '<use href="#{}" x="{}"/>', ((b, n * PITCH) for n, b in enumerate(bases)))
    box = f"-.6 -.6 {len(bases) * PITCH:g} {PITCH}"
    return format_html(
        '<svg class="bases" viewBox="{}" width="{}" aria-hidden="true">{}</svg>', box, 20 * len(bases), marks
    )


@register.filter
def whereabouts(sonae: Sonae, axes: Axes) -> str:
    return "{:.0f} across, {:.0f} up".format(*axes.own(sonae.spot.centre)) if sonae.spot else ""
