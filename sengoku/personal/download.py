"""Writes a zip of all that is a player's. A game comes as their view of it, never as its state."""

import zipfile
from dataclasses import replace
from typing import IO

from django.template.loader import render_to_string
from django.utils import timezone

from armies.catalogues.models import ClubCatalogue, Follower
from armies.collection import holdings_of
from armies.covers import covered_lists
from armies.formats import write_json
from armies.formats.collection_file import write_collection
from armies.models import ArmyList, Collection
from clubs import personal as clubs
from clubs.stories.personal import story_files
from core.accounts.models import Player
from core.engine.game_type import game_types, participations
from core.engine.models import Seat
from core.engine.personal import Files, Writers, file_name, to_json
from core.notices.models import ConfirmationRequest, Subscription
from core.notices.topics import kind_of


def write_zip(player: Player, into: IO[bytes]) -> None:
    with zipfile.ZipFile(into, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README.txt", render_to_string("accounts/README.txt", {"now": timezone.now()}))
        for writer in (_profile, story_files, *writers().values()):
            for name, content in writer(player):
                archive.writestr(name, content)


def _profile(player: Player) -> Files:
    """Leave out the private link and the password's hash: the file must not be a way in."""
    profile: dict[str, object] = {"name": player.name, "since": player.created, "account": None}
    if user := player.user:
        profile["account"] = {
            "username": user.username,
            "since": user.date_joined,
            "last_signed_in": user.last_login,
        }
    yield "profile.json", to_json(profile)


def _lists(player: Player) -> Files:
    lists = ArmyList.with_deleted.filter(owner=player).prefetch_related("built_on")
    index, covered = [], covered_lists(player)
    for number, each in enumerate(lists, 1):
        army = each.army
        stem = f"lists/{'deleted/' if each.deleted else ''}{file_name(number, army.name)}"
        if is_covered := each.pk in covered:
            army = replace(army, stratagems=(), notes="")
        yield f"{stem}.json", write_json(army, each.catalogue)
        versions = []
        for version in () if is_covered else each.versions.prefetch_related("built_on"):
            name = f"{stem}/version-{version.number}.json"
            yield name, write_json(version.army, version.catalogue)
            versions.append({"file": name, "saved": version.saved, "next_change": str(version.change)})
        record = [
            {"created": r.created, "outcome": r.outcome, "opponent": r.against} for r in each.records.all()
        ]
        about: dict[str, object] = {
            "changed": each.changed,
            "deleted": each.deleted,
            "shared": bool(each.share_key),
        }
        if is_covered:
            about["withheld"] = ["stratagems", "notes", "versions"]
        index.append(
            {"name": army.name, "file": f"{stem}.json", **about, "record": record, "versions": versions}
        )
    if index:
        yield "lists.json", to_json(index)


def _collection(player: Player) -> Files:
    if (holdings := holdings_of(player.pk)).lines:
        yield "collection.json", write_collection(holdings)


def _catalogues(player: Player) -> Files:
    for number, club in enumerate(ClubCatalogue.objects.filter(keeper=player).select_related("newest"), 1):
        folder = f"catalogues/{file_name(number, club.catalogue.name)}"
        for edition in club.editions.select_related("stored"):
            yield f"{folder}/version-{edition.number}.json", to_json(edition.stored.content)


def _followed(player: Player) -> Files:
    clubs = ClubCatalogue.known_to(player.pk).exclude(keeper=player)
    if names := [club.catalogue.name for club in clubs]:
        yield "catalogues/followed.json", to_json(names)


def _games(player: Player) -> Files:
    for number, part in enumerate(participations(player), 1):
        for name, content in part.files():
            yield f"{part.folder}/{file_name(number, part.name)}/{name}", content


def _notices(player: Player) -> Files:
    found = [
        kind_of(each.topic).describe(each.topic) | {"address": each.address, "confirmed": each.confirmed}
        for each in player.subscriptions.all()
    ]
    if found:
        yield "notices/addresses.json", to_json(found)


def _confirmation_requests(player: Player) -> Files:
    if times := list(ConfirmationRequest.objects.filter(player=player).values_list("at", flat=True)):
        yield "notices/confirmations-asked-for.json", to_json(times)


def writers() -> Writers:
    """Return a writer for each model that points at a player."""
    return {
        ArmyList: _lists,
        Collection: _collection,
        ClubCatalogue: _catalogues,
        Follower: _followed,
        **{model: writer for each in game_types() for model, writer in each.participation.writers.items()},
        Seat: _games,
        **clubs.WRITERS,
        Subscription: _notices,
        ConfirmationRequest: _confirmation_requests,
    }
