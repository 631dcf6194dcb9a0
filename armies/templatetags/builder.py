"""The builder's repeated parts. An edit changes few of them, so each is drawn once and remembered."""

from functools import lru_cache

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from armies.roster import Line, Picker
from sengoku.play.game import digest

register = template.Library()


@register.simple_tag(takes_context=True)
def unit_line(context: template.Context, line: Line) -> SafeString:
    bad = context.get("bad_value")
    if bad and bad.part == line.name.id:
        shown = {key: context.get(key) for key in ("bad_value", "conflict", "typed", "request", "csrf_token")}
        return _drawn("armies/builder/unit.html", line=line, unit=line.unit, **shown)
    # The remembered row is everybody's, so each player's token goes in afterwards.
    token = CsrfTokenNode().render(context)
    return SafeString(_remembered_line(line).replace("<!--token-->", token))


@lru_cache(maxsize=1024)
def _remembered_line(line: Line) -> SafeString:
    shown = {"version": digest(line), "remembered": True}
    return _drawn("armies/builder/unit.html", line=line, unit=line.unit, **shown)


@register.simple_tag
@lru_cache(maxsize=256)
def unit_offers(picker: Picker) -> SafeString:
    return _drawn("armies/builder/offers.html", picker=picker, version=digest(picker))


def _drawn(name: str, **context: object) -> SafeString:
    # Without the indentation, which hundreds of rows would each send again.
    return SafeString("\n".join(filter(None, map(str.strip, render_to_string(name, context).split("\n")))))
