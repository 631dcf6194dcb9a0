"""Every change to a stored list goes through here, so that each can be undone.

The caller holds the list's row locked, in a transaction.
"""

from datetime import timedelta

from django.utils import timezone

from armies.models import LABEL, ArmyList, StoredCatalogue, Version
from armies.rules.army import Army
from armies.rules.catalogue import Catalogue
from armies.rules.differences import differences, in_short
from armies.rules.phrases import Label
from core.engine.game import Refused
from core.text.messages import Message

STEPS_KEPT = 100
LASTING_KEPT = 100
# A version that stood this long is a lasting one, since its owner had finished with it for the time.
LASTS_AFTER = timedelta(minutes=20)
EDITED_FIELDS = ("choices", "built_on", "last_id", "edit_keys", "revision", "changed")


def change(
    army_list: ArmyList, army: Army, label: Message | None = None, catalogue: Catalogue | None = None
) -> Message | None:
    """Saves the list as `army`, on `catalogue` if one is given, and returns the change's label if it differs.

    Give a label for a large change, such as filling the points. The version before one is a lasting one.
    """
    built_on = StoredCatalogue.store(catalogue) if catalogue else army_list.built_on
    made = None
    if army != army_list.army or built_on != army_list.built_on:
        made = label or in_short(differences(army_list.army, army, army_list.catalogue, catalogue))
        Version.objects.filter(army_list=army_list.pk, way=Version.Way.REDO).update(way="")
        _add_version(army_list, made, Version.Way.UNDO, large=label is not None)
        army_list.army, army_list.built_on = army, built_on
        if army_list.revision > STEPS_KEPT:
            _forget_the_oldest(army_list)
    army_list.save(update_fields=EDITED_FIELDS)
    return made


def step(army_list: ArmyList, way: Version.Way) -> None:
    """Undoes or redoes one change."""
    undoing, version = way == Version.Way.UNDO, army_list.versions.filter(way=way).first()
    if version is None:
        raise Refused("army.nothing-to-undo" if undoing else "army.nothing-to-redo")
    army_list.versions.filter(id=version.id).update(way="")
    _add_version(army_list, version.change, Version.Way.REDO if undoing else Version.Way.UNDO)
    army_list.army, army_list.built_on = version.army, version.built_on
    army_list.save(update_fields=EDITED_FIELDS)


def open_steps(army_list: ArmyList) -> dict[str, Label]:
    """Returns the change that "undo" and "redo" would each act on, if there is one."""
    latest = army_list.versions.exclude(way="").order_by("way", "-revision").distinct("way")
    return {way: LABEL.validate_python(label) for way, label in latest.values_list("way", "label")}


def _add_version(army_list: ArmyList, label: Label, way: Version.Way, large: bool = False) -> None:
    Version.objects.create(
        army_list_id=army_list.pk,
        revision=army_list.revision,
        built_on_id=army_list.built_on_id,
        choices=army_list.choices,
        saved=army_list.changed,
        label=LABEL.dump_python(label, mode="json"),
        way=way,
        undone=way == Version.Way.REDO,
        lasting=large or army_list.revision == 0 or abs(timezone.now() - army_list.changed) >= LASTS_AFTER,
    )
    army_list.revision += 1


def _forget_the_oldest(army_list: ArmyList) -> None:
    old = army_list.versions.filter(revision__lt=army_list.revision - STEPS_KEPT)
    kept = old.filter(lasting=True).values("id")[:LASTING_KEPT]
    old.exclude(id__in=kept).delete()
    # With the steps between them gone, undo must not leap to these.
    old.exclude(way="").update(way="")
