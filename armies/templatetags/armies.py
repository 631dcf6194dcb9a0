from datetime import datetime, timedelta
from functools import lru_cache

from django import template
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from armies.rules.catalogue import standard_catalogue

register = template.Library()


@register.filter
def crest_class(faction: str) -> str:
    """The class that sets a faction's colour. A club's own faction has that of any other house."""
    return faction if faction in standard_catalogue().faction else "other"


@register.simple_tag
@lru_cache(maxsize=256)
def crest(faction: str) -> SafeString:
    """A faction's crest on its colour. It is decoration: put the faction's name beside it."""
    return format_html(
        '<svg class="crest {0}" viewBox="-50 -50 100 100" aria-hidden="true"><use href="{1}#{0}"/></svg>',
        crest_class(faction),
        static("armies/crests.svg"),
    )


@register.filter
def ago(when: datetime) -> str:
    """It needs no time zone, and we know none for a list's owner."""
    return "just now" if timezone.now() - when < timedelta(minutes=1) else f"{timesince(when, depth=1)} ago"
