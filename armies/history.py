"""Every change to a stored list goes through here, so that each can be undone.

The caller holds the list's row locked, in a transaction.
"""

from datetime import timedelta

from django.utils import timezone

from armies.models import ArmyList, StoredCatalogue, Version
from armies.rules.army import Army
from armies.rules.catalogue import Catalogue
from armies.rules.differences import differences
from core.engine.game import Refused
from core.queries import Table, rows

LISTS, VERSIONS = Table(ArmyList), Table(Version)
STEPS_KEPT = 100
LASTING_KEPT = 100
# A list that stood this long was one that its owner had finished with, for the time.
SITTING = timedelta(minutes=20)
OPEN_STEPS = """
    SELECT DISTINCT ON (way) way, change FROM armies_version
    WHERE army_list_id = %s AND way <> '' ORDER BY way, revision DESC
"""


def change(army_list: ArmyList, army: Army, what: str = "", catalogue: Catalogue | None = None) -> None:
    """Saves the list as `army`, on `catalogue` if one is given.

    `what` names a large change, such as "Filled the points". The version before one is a lasting one.
    """
    built_on = StoredCatalogue.store(catalogue) if catalogue else army_list.built_on
    if army != army_list.army or built_on != army_list.built_on:
        words = what or _in_short(differences(army_list.army, army, army_list.catalogue, catalogue))
        rows("UPDATE armies_version SET way = '' WHERE army_list_id = %s AND way = 'redo'", army_list.pk)
        _keep(army_list, words, Version.Way.UNDO, large=bool(what))
        army_list.army, army_list.built_on = army, built_on
        army_list.just_changed = words
        if army_list.revision > STEPS_KEPT:
            _forget_the_oldest(army_list)
    LISTS.update(army_list)


def step(army_list: ArmyList, way: Version.Way) -> None:
    version = army_list.versions.filter(way=way).first()
    if version is None:
        raise Refused(f"There is nothing to {way.value}.")
    army_list.versions.filter(id=version.id).update(way="")
    _keep(army_list, version.change, Version.Way.REDO if way == Version.Way.UNDO else Version.Way.UNDO)
    army_list.army, army_list.built_on = version.army, version.built_on
    army_list.just_changed = None
    LISTS.update(army_list)


def open_steps(army_list: ArmyList) -> dict[str, str]:
    """The change that "undo" and "redo" would each act on."""
    if army_list.just_changed is not None:
        return {Version.Way.UNDO.value: army_list.just_changed}
    return dict(rows(OPEN_STEPS, army_list.pk))


def _keep(army_list: ArmyList, change: str, way: Version.Way, large: bool = False) -> None:
    version = Version(
        army_list_id=army_list.pk,
        revision=army_list.revision,
        built_on_id=army_list.built_on_id,
        choices=army_list.choices,
        saved=army_list.changed,
        change=change,
        way=way,
        undone=way == Version.Way.REDO,
        lasting=large or army_list.revision == 0 or abs(timezone.now() - army_list.changed) >= SITTING,
    )
    VERSIONS.insert(version)
    army_list.revision += 1


def _forget_the_oldest(army_list: ArmyList) -> None:
    old = army_list.versions.filter(revision__lt=army_list.revision - STEPS_KEPT)
    kept = old.filter(lasting=True).values("id")[:LASTING_KEPT]
    old.exclude(id__in=kept).delete()
    # With the steps between them gone, undo must not leap to these.
    old.exclude(way="").update(way="")


def _in_short(changes: list[str]) -> str:
    more = len(changes) - 2
    return "; ".join(changes[:2]) + (f"; and {more} more" if more > 0 else "")
