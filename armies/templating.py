"""Functions and filters for this app's templates."""

from datetime import datetime, timedelta
from functools import lru_cache

from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html
from django.utils.timesince import timesince
from markupsafe import Markup

from armies.collection import owned_by
from armies.models import ArmyList
from armies.rules import owning
from armies.rules.catalogue import standard_catalogue
from core.ui.jinja import render_part, template_filter, template_global


@template_filter
def crest_class(faction: str) -> str:
    """The class that sets a faction's colour. A club's own faction has that of any other house."""
    return faction if faction in standard_catalogue().faction else "other"


@template_global
@lru_cache(maxsize=256)
def faction_crest(faction: str) -> str:
    """A faction's crest on its colour. It is decoration: put the faction's name beside it."""
    return format_html(
        '<svg class="crest {0}" viewBox="-50 -50 100 100" aria-hidden="true"><use href="{1}#{0}"/></svg>',
        crest_class(faction),
        static("armies/crests.svg"),
    )


@template_filter
def ago(when: datetime) -> str:
    """It needs no time zone, and we know none for a list's owner."""
    return "just now" if timezone.now() - when < timedelta(minutes=1) else f"{timesince(when, depth=1)} ago"


@template_global
def lacking_card(army_list: ArmyList) -> Markup:
    """What a list needs beyond its owner's collection. Only for pages that the owner alone sees."""
    owned = owned_by(army_list.owner_id)
    short = owning.lacking(army_list.army, army_list.catalogue, owned)
    return render_part(
        "armies/collection/lacking.html", {"list": army_list, "has_collection": bool(owned), "lacking": short}
    )
