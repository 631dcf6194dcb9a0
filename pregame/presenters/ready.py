"""What a game's pages offer for an army that is nobody's list."""

from typing import Any

from armies.rules.army import Army
from core.engine.presenter import Presenter


def keepable(page: Presenter[Any]) -> Army | None:
    """The viewer's army, if it came from no list. A copy with stratagems would escape a device's cover."""
    army: Army | None = page.seen.secrets.own_army
    if army and army.units and not (page.seen.secrets.list_id or army.stratagems):
        return army
    return None
