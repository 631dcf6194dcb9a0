from django import template

from armies.catalogues.shelf import newer_version
from armies.models import ArmyList
from armies.rules.repricing import move_to

register = template.Library()


@register.inclusion_tag("catalogues/built_on.html")
def built_on(army_list: ArmyList) -> dict[str, object]:
    """The catalogue and version of a list, for its owner, and what a newer version would do to it."""
    newer = newer_version(army_list)
    return {
        "list": army_list,
        "catalogue": army_list.catalogue,
        "newer": newer and newer.catalogue,
        "move": newer and move_to(army_list.army, army_list.catalogue, newer.catalogue),
    }
