from django import template

from armies.collection import owned_by
from armies.models import ArmyList
from armies.rules import owning

register = template.Library()


@register.inclusion_tag("armies/collection/lacking.html")
def lacking(army_list: ArmyList) -> dict[str, object]:
    """What a list needs beyond its owner's collection. Only for pages that the owner alone sees."""
    owned = owned_by(army_list.owner_id)
    short = owning.lacking(army_list.army, army_list.catalogue, owned)
    return {"list": army_list, "has_collection": bool(owned), "lacking": short}
