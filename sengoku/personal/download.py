"""A zip of all that is a player's. A game comes as their view of it, never as its state."""

import json
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import cache
from typing import IO, Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model
from django.template.loader import render_to_string
from django.utils import timezone
from pydantic import TypeAdapter

from armies.catalogues.models import ClubCatalogue, Follower
from armies.collection import owned_by
from armies.formats import write_json
from armies.models import ArmyList, Collection
from battles.companion.models import CARDS, KeptDeck
from campaigns.export import write_campaign
from core.accounts.models import Player
from core.engine.export import export_of
from core.engine.log import read_log
from core.engine.models import Seat
from core.engine.running import view_of
from core.notices.models import ConfirmationRequest, Subscription
from core.notices.topics import kind_of
from pregame.models import Record
from sengoku.personal.holdings import Part, parts_of

Files = Iterator[tuple[str, str | bytes]]
# In characters, each of up to four bytes. File systems allow 255 bytes.
LONGEST_NAME = 40


def write_zip(player: Player, into: IO[bytes]) -> None:
    with zipfile.ZipFile(into, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README.txt", render_to_string("accounts/README.txt", {"now": timezone.now()}))
        for writer in (_profile, *WRITERS.values()):
            for name, content in writer(player):
                archive.writestr(name, content)


def _profile(player: Player) -> Files:
    """Less the private link and the password's hash: the file must not be a way in."""
    profile: dict[str, object] = {"name": player.name, "since": player.created, "account": None}
    if user := player.user:
        profile["account"] = {
            "username": user.username,
            "since": user.date_joined,
            "last_signed_in": user.last_login,
        }
    yield "profile.json", _json(profile)


def _lists(player: Player) -> Files:
    lists = ArmyList.with_deleted.filter(owner=player).prefetch_related("built_on")
    index = []
    for number, each in enumerate(lists, 1):
        army = each.army
        stem = f"lists/{'deleted/' if each.deleted else ''}{_named(number, army.name)}"
        yield f"{stem}.json", write_json(army, each.catalogue)
        versions = []
        for version in each.versions.prefetch_related("built_on"):
            name = f"{stem}/version-{version.number}.json"
            yield name, write_json(version.army, version.catalogue)
            versions.append({"file": name, "saved": version.saved, "next_change": str(version.change)})
        record = list(Record.objects.filter(army_list=each).values("created", "outcome", "opponent"))
        about = {"changed": each.changed, "deleted": each.deleted, "shared": bool(each.share_key)}
        index.append(
            {"name": army.name, "file": f"{stem}.json", **about, "record": record, "versions": versions}
        )
    if index:
        yield "lists.json", _json(index)


def _collection(player: Player) -> Files:
    if owned := owned_by(player.pk):
        yield "collection.json", _json(owned)


def _catalogues(player: Player) -> Files:
    for number, club in enumerate(ClubCatalogue.objects.filter(keeper=player).select_related("newest"), 1):
        folder = f"catalogues/{_named(number, club.catalogue.name)}"
        for edition in club.editions.select_related("stored"):
            yield f"{folder}/version-{edition.number}.json", _json(edition.stored.content)


def _followed(player: Player) -> Files:
    clubs = ClubCatalogue.known_to(player.pk).exclude(keeper=player)
    if names := [club.catalogue.name for club in clubs]:
        yield "catalogues/followed.json", _json(names)


def _decks(player: Player) -> Files:
    for number, deck in enumerate(KeptDeck.objects.filter(owner=player), 1):
        cards = list(CARDS.dump_python(deck.cards, mode="json").values())
        yield f"decks/{_named(number, deck.name)}.json", _json({"name": deck.name, "cards": cards})


def _games(player: Player) -> Files:
    for number, part in enumerate(parts_of(player), 1):
        game = part.game
        if part.is_campaign:
            folder = f"campaigns/{_named(number, part.board.name)}"
            names = [house.name for house in part.board.map.houses]
        else:
            folder = f"games/{_named(number, f'{game.kind} {game.created:%Y-%m-%d}')}"
            names = [str(seat) for seat in game.seats.all()]
        # On one device, a seat's secrets may be those of the friend to whom it was passed.
        for viewer in [None] if game.one_device else [seat.number for seat in part.own]:
            name = "view" if viewer is None or len(part.own) == 1 else f"view-of-seat-{viewer + 1}"
            yield f"{folder}/{name}.json", _view(part, viewer)
        lines = (
            f"{line.who} {line.text}".strip() + "".join(f" [{die.face}]" for die in line.dice) + "\n"
            for line in read_log(game, names, viewer)
        )
        yield f"{folder}/log.txt", "".join(lines)
        if game.seed or game.real_dice:
            yield f"{folder}/dice.json", export_of(game).model_dump_json(indent=1) + "\n"


def _view(part: Part, viewer: int | None) -> str | bytes:
    seen = view_of(part.rules, part.game, viewer)
    if not part.is_campaign:
        view_type: type = type(seen)
        return _adapter(view_type).dump_json(seen, indent=1) + b"\n"
    return write_campaign(part.game, seen)


def _notices(player: Player) -> Files:
    found = [
        kind_of(each.topic).describe(each.topic) | {"address": each.address, "confirmed": each.confirmed}
        for each in player.subscriptions.all()
    ]
    if found:
        yield "notices/addresses.json", _json(found)


def _confirmation_requests(player: Player) -> Files:
    if times := list(ConfirmationRequest.objects.filter(player=player).values_list("at", flat=True)):
        yield "notices/confirmations-asked-for.json", _json(times)


# One for each model that points at a player.
WRITERS: dict[type[Model], Callable[[Player], Files]] = {
    ArmyList: _lists,
    Collection: _collection,
    ClubCatalogue: _catalogues,
    Follower: _followed,
    KeptDeck: _decks,
    Seat: _games,
    Subscription: _notices,
    ConfirmationRequest: _confirmation_requests,
}


def _named(number: int, name: str) -> str:
    """Letters and digits alone, after a number that parts namesakes and rules out Windows' reserved names."""
    return "-".join([f"{number:03}", *re.findall(r"[^\W_]+", name.lower()[:LONGEST_NAME])])


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2) + "\n"


@cache
def _adapter(view_type: type) -> TypeAdapter[Any]:
    return TypeAdapter(view_type)
