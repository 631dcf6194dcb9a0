"""Every change to a stored list goes through here, so that each can be undone.

The caller holds the list's row locked, in a transaction.
"""

from datetime import timedelta

from django.utils import timezone

from armies.models import ArmyList, StoredCatalogue, Version
from armies.rules.army import Army
from armies.rules.catalogue import Catalogue
from armies.rules.differences import differences
from sengoku.play.game import Refused

STEPS_KEPT = 100
# A list that stood this long was one that its owner had finished with, for the time.
SITTING = timedelta(minutes=20)


def change(army_list: ArmyList, army: Army, what: str = "", catalogue: Catalogue | None = None) -> None:
    """Saves the list as `army`, on `catalogue` if one is given.

    `what` names a large change, such as "Filled the points". The version before one is kept for good.
    """
    built_on = StoredCatalogue.store(catalogue) if catalogue else army_list.built_on
    if army != army_list.army or built_on != army_list.built_on:
        words = what or "; ".join(differences(army_list.army, army, army_list.catalogue)[:3])
        army_list.versions.filter(way=Version.Way.REDO).update(way="")
        _keep(army_list, words, Version.Way.UNDO, large=bool(what))
        army_list.army, army_list.built_on = army, built_on
    army_list.save()


def step(army_list: ArmyList, way: Version.Way) -> str:
    """Undoes or redoes a change, and says which."""
    version = army_list.versions.filter(way=way).first()
    if version is None:
        raise Refused(f"There is nothing to {way.value}.")
    army_list.versions.filter(id=version.id).update(way="")
    _keep(army_list, version.change, Version.Way.REDO if way == Version.Way.UNDO else Version.Way.UNDO)
    army_list.army, army_list.built_on = version.army, version.built_on
    army_list.save()
    return version.change


def open_steps(army_list: ArmyList) -> dict[str, str]:
    """The change that "undo" and "redo" would each act on."""
    latest = army_list.versions.exclude(way="").order_by("way", "-revision").distinct("way")
    return dict(latest.values_list("way", "change"))


def _keep(army_list: ArmyList, change: str, way: Version.Way, large: bool = False) -> None:
    army_list.versions.create(
        revision=army_list.revision,
        built_on=army_list.built_on,
        choices=army_list.choices,
        saved=army_list.changed,
        change=change,
        way=way,
        lasting=large or timezone.now() - army_list.changed >= SITTING,
    )
    army_list.revision += 1
