"""Functions and filters for this app's templates."""

from datetime import datetime, timedelta

from django.http import HttpRequest
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from armies.catalogues.glossary import explained_option, explained_rule, glossary_terms
from armies.collection import holdings_of
from armies.forms import faction_field, rating_field
from armies.rules.catalogue import standard_catalogue
from armies.rules.perks import perks_of
from armies.rules.phrases import UNIT_TYPES
from core.accounts.identity import find_player
from core.text.messages import Message
from core.ui.jinja import template_filter, template_global

for function in faction_field, rating_field, perks_of, glossary_terms:
    template_global(function)
template_filter(explained_option)
template_filter(explained_rule)


@template_filter
def crest_class(faction: str) -> str:
    """Returns the class that sets a faction's colour. A club's own faction has that of any other house."""
    return faction if faction in standard_catalogue().faction else "other"


@template_global
def faction_crest(faction: str) -> str:
    """Draws a faction's crest on its colour. It is decoration, so put the faction's name beside it."""
    return format_html(
        '<svg class="crest {0}" viewBox="-50 -50 100 100" aria-hidden="true"><use href="{1}#{0}"/></svg>',
        crest_class(faction),
        static("armies/crests.svg"),
    )


@template_filter
def unit_type(type: str) -> Message:
    return UNIT_TYPES[type]


@template_filter
def ago(when: datetime) -> str:
    """Says how long ago something was. Unlike a date, this needs no time zone, and a list has none."""
    if timezone.now() - when < timedelta(minutes=1):
        return _("just now")
    return _("%(time)s ago") % {"time": timesince(when, depth=1)}


@template_filter
def has_collection(request: HttpRequest) -> bool:
    player = find_player(request)
    return bool(player and holdings_of(player.pk))
