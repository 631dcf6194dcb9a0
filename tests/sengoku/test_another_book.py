"""A catalogue with nothing standard in it, from the editor through the builder into a battle."""

import json
import random
import re
from dataclasses import replace

import pytest
from django.utils.html import escape

from armies.formats import FORMATS, read_list
from armies.models import ArmyList
from armies.rules.repairs import RepairContext, repairs_for
from armies.rules.restrictions import judge
from battles.companion.rules.turns import Begin
from core.engine import services
from pregame.rules.game import PREGAME
from pregame.rules.random_player import choose
from tests.armies.building import unit
from tests.armies.catalogues import book
from tests.armies.catalogues.keeper import Keeper
from tests.battles.ways import Battle
from tests.campaigns.club import MORI, ODA, TAKEDA, Club
from tests.pregame.table_talk import TERMS, Match

FIRE, OATH = escape(book.FIRE_TEXT), escape(book.OATH_TEXT)


@pytest.fixture
def keeper(owner):
    keeper = Keeper(owner)
    book.type_in(keeper)
    return keeper


@pytest.fixture
def saved(keeper, owner):
    url = owner.post(keeper.url, {"do": "start", "faction": book.DATE, "limit": 800}).url

    def do(words):
        assert owner.post(url, {"do": words}).status_code == 302, words
        return ArmyList.objects.get(pk=url.split("/")[-2])

    clan = do(f"stratagem {book.FIRE} more").army.clans[0].id
    spears = do(f"add-unit {clan} {book.SPEARS}").army.clans[0].units[0].id
    do(f"count {spears} more")
    return do(f"option {spears} {book.ARMOUR} on")


def reveal_in(battle, spectator):
    """The first player's reminder is theirs alone until they reveal it."""
    mine, theirs = battle.clients
    battle.do(0, Begin(0))
    others = [(theirs, battle.url), (spectator, battle.watch)]
    assert FIRE in mine.get(battle.url).text
    for client, url in others:
        page = client.get(url).text
        assert OATH in page
        assert "Night Fires" not in page and FIRE not in page
    assert [each.stamina for each in battle.board.units_on(0)][:3] == [3, 5, 5]
    battle.play(0, "play", tap="0")
    assert battle.post(0, "play", tap="0").status_code == 422
    for client, url in others:
        assert f"Night Fires.</b> {FIRE}" in client.get(url).text


def test_a_list_goes_from_the_builder_through_a_pregame_into_a_battle(
    saved, keeper, owner, opponent, stranger, dice
):
    verdict = judge(saved.army, saved.catalogue)
    assert (verdict.points, verdict.legal) == (40 + 30 + 60 + 2 * (25 + 7) + 15, True)
    oath = f'popovertarget="term-{saved.catalogue.rules[0].id}">Blood Oath<'
    for path in "", "print/":
        page = owner.get(saved.get_absolute_url() + path).text
        assert oath in page and OATH in page
    assert "<dd>It rattles.</dd>" in page and FIRE not in page

    match, rng = Match(owner, opponent, dice), random.Random(1)
    match.play(0, "terms", **TERMS | {"scenery": "real"}, catalogue=keeper.club.newest_id)
    match.play(0, "army", army=saved.pk)
    match.play(1, "army", [1, 1, 1, 1], army=f"ready-{book.WAKO}")
    for seat in 0, 1:
        match.play(seat, "bids")
    while (board := match.board).step != "battle":
        if board.step == "plans" and 0 in board.awaited:
            page = owner.get(match.url).text
            assert FIRE in page and "It needs no plan." in page and oath in page
            match.play(0, "plans")
            for page in opponent.get(match.url).text, stranger.get(match.watch).text:
                # The catalogue is open to both, and says only that there is such a stratagem.
                assert page.count("Night Fires") == page.count("Added Night Fires, at 15 points")
        seat = match.board.awaited[0]
        dice[:] = [2, 3] * 5
        services.act(PREGAME, match.id, seat, choose(match.seen(seat), rng))
        dice.clear()
    reveal_in(Battle.after(match.game, owner, opponent), stranger)


def test_it_meets_a_standard_list_with_no_pregame(saved, owner, opponent, stranger):
    battle = Battle.hosted(owner, opponent)
    battle.play(0, "army", army=saved.pk)
    battle.play(1, "army", army="starter-ikko-ikki")
    assert FIRE in owner.get(battle.url).text
    battle.play(0, "plans")
    battle.play(1, "plans", troops0="none", troops1="none")
    reveal_in(battle, stranger)


def test_its_files_are_read_back_and_its_faults_are_repaired(saved, stranger):
    army, catalogue = saved.army, saved.catalogue
    for format in "text", "csv", "json":
        written = FORMATS[format](army, catalogue)
        read = read_list(written.encode(), catalogues=[catalogue])
        assert (FORMATS[format](read.army, read.catalogue), read.catalogue) == (written, catalogue)
    shapes, carried = (
        stranger.get("/api/v1/army.schema.json").json()["$defs"],
        json.loads(written)["catalogue"],
    )
    assert re.fullmatch(shapes["Stratagem"]["properties"]["id"]["pattern"], book.FIRE)
    for part, shape in ("units", "UnitType"), ("options", "Option"), ("rules", "SpecialRule"):
        assert (
            set(shapes[shape]["required"]) <= carried[part][-1].keys() <= shapes[shape]["properties"].keys()
        )
    for broken in (
        replace(army, faction=book.WAKO, stratagems=(book.FIRE,) * 4),
        replace(army, clans=(replace(army.clans[0], units=(unit(book.PIRATES),)),)),
    ):
        assert not judge(broken, catalogue).legal
        for n in range(8):
            if faults := judge(broken, catalogue).violations:
                broken = repairs_for(RepairContext(broken, catalogue, 10**6 + 9 * n), faults[0])[0].make()
        assert judge(broken, catalogue).legal


def test_a_list_moves_on_without_what_was_removed_and_undo_brings_it_back(saved, keeper, owner):
    keeper.save("units/club-long-spears/", **{f"least_{book.DATE}": ""})
    keeper.save("new-leader/", rating=6, points=5)
    keeper.save("remove/", faction=[book.DATE], option=[book.ARMOUR], stratagem=[book.FIRE], leader=["9"])
    url = saved.get_absolute_url()
    page = owner.get(url + "catalogue/").text
    assert "It lacks the faction Date, Clan leader, rating 9, Iron Plates, Night Fires" in page
    move = {"to": keeper.club.newest_id, "revision": saved.revision, "do": "cut"}
    assert owner.post(url + "catalogue/", move | {"faction": book.DATE}).status_code == 422
    assert owner.post(url + "catalogue/", move | {"faction": book.WAKO}).url == url
    moved = ArmyList.objects.get(pk=saved.pk)
    verdict = judge(moved.army, moved.catalogue)
    assert (verdict.points, verdict.violations[0].code) == (40 + 30 + 5 + 2 * 25, "unit-not-allowed")
    for path in "", "versions/", f"versions/{saved.revision}/":
        assert owner.get(url + path).status_code == 200
    owner.post(url, {"do": "undo"})
    back = ArmyList.objects.get(pk=saved.pk)
    assert (back.army, back.catalogue) == (saved.army, saved.catalogue)


def test_a_campaigns_clan_fields_the_clubs_faction_of_its_name_or_else_any(keeper):
    keeper.save("factions/club-date/", name="Ōda")
    keeper.share()
    club = Club(seats=(TAKEDA, ODA, MORI)).begin({ODA: "Settsu"})
    host = club.campaign.club
    host.catalogue_key = keeper.club.share_key
    host.save()
    club.march({MORI: "Settsu"})
    url = club.clients[ODA].post(club.url + "battles/1-1/fight/").url
    for seat, offered in (ODA, [book.DATE]), (MORI, [book.DATE, book.WAKO]):
        page = club.clients[seat].get(url).text
        assert [id for id in (book.DATE, book.WAKO) if f'value="ready-{id}"' in page] == offered
