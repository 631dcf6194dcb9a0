"""Functions and filters for this app's templates."""

from markupsafe import Markup

from armies.catalogues.shelf import newer_version
from armies.models import ArmyList
from armies.rules.repricing import move_to
from core.ui.jinja import render_part, template_global


@template_global
def built_on(army_list: ArmyList) -> Markup:
    """The catalogue and version of a list, for its owner, and what a newer version would do to it."""
    newer = newer_version(army_list)
    return render_part(
        "catalogues/built_on.html",
        {
            "list": army_list,
            "catalogue": army_list.catalogue,
            "newer": newer and newer.catalogue,
            "move": newer and move_to(army_list.army, army_list.catalogue, newer.catalogue),
        },
    )
