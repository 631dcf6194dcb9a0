"""On one device, a list that was brought opens only to the side that brought it."""

import io
import zipfile
from dataclasses import replace

import pytest
from django.urls import reverse

from armies import history
from armies.models import ArmyList, Cover
from armies.urls import urlpatterns
from core.engine.models import Game
from tests.pregame.table_talk import save_list
from tests.pregame.test_one_device import Passed, to_the_battle

NOTE = "round the left"


@pytest.fixture
def plotting(owner):
    """Aiko's list, shared with its secrets, and with a version that has them too."""
    saved = save_list(owner, stratagems=("flank-march",), notes=NOTE)
    history.change(saved, replace(saved.army, name="The red devils"))
    ArmyList.objects.update(share_key="key", share_stratagems=True)
    return saved


def telling(client, saved):
    """The pages under Armies, and the files of the download, that give away the list's secrets."""
    blanks = {"<slug:id>": saved.pk, "<slug:key>": "key", "<int:number>": "1"}
    said = {}
    for route in map(str, (each.pattern for each in urlpatterns if each.name != "schema")):
        for blank, value in blanks.items():
            route = route.replace(blank, value)
        said[route] = client.get(f"/{route}", {"stratagems": 1}).content.decode()
    archive = zipfile.ZipFile(io.BytesIO(b"".join(client.get(reverse("download_data")).streaming_content)))
    said |= {name: archive.read(name).decode() for name in archive.namelist() if name.startswith("lists")}
    total = f"<b>{saved.summary.verdict.points}</b>"
    return {where for where, text in said.items() if NOTE in text or '"flank-march"' in text or total in text}


def test_only_the_side_that_brought_a_list_can_read_it(owner, stranger, dice, plotting):
    open_to_all = telling(owner, plotting)
    assert {"armies/", f"armies/{plotting.pk}/print/", "lists/key/"} < open_to_all
    match = Passed(owner, dice, army=plotting.pk)
    for holder in None, 1:
        match.hand(holder)
        assert telling(owner, plotting) == set()
    assert "This list is covered" in owner.get(plotting.get_absolute_url()).text
    assert f'href="{match.url}">Aiko v Ben' in owner.get("/armies/").text
    assert NOTE in stranger.get("/lists/key/").text
    match.hand(0)
    assert telling(owner, plotting) == open_to_all


def test_the_other_side_cannot_bring_copy_or_change_it(owner, dice, plotting):
    match = Passed(owner, dice, army=plotting.pk)
    assert "no longer here" in match.post(1, "army", army=plotting.pk).text
    for way in "", "copy/", "delete/", "share/":
        assert owner.post(plotting.get_absolute_url() + way, {"do": "add-clan"}).status_code == 404
    assert ArmyList.with_deleted.get().choices == plotting.choices


def test_the_covers_last_through_the_battle_and_go_with_its_result(owner, dice, plotting):
    match, other = Passed(owner, dice), save_list(owner, stratagems=("flank-march",))
    assert [ArmyList.objects.count() for _ in to_the_battle(match, plotting, other)] == [1, 0, 0, 0, 0]
    match.play(1, "report", winner=1, lost0=3, lost1=1)
    assert ArmyList.objects.count() == 2


def test_abandoning_the_game_or_bringing_another_list_lifts_a_cover(owner, dice, plotting):
    match, other = Passed(owner, dice, army=plotting.pk), save_list(owner)
    match.hand(0)
    match.play(0, "army", army=other.pk)
    assert list(ArmyList.objects.all()) == [plotting]
    owner.post(match.url + "abandon/")
    assert ArmyList.objects.count() == 2


def test_a_battle_with_no_pregame_covers_its_lists_too(owner, plotting):
    match = Passed.__new__(Passed)
    match.client, match.url = owner, owner.post(reverse("battles:new"), {"opponent": "device"}).url
    match.hand(0)
    owner.post(match.url, match.filled_in("army", army=plotting.pk))
    match.hand(1)
    assert telling(owner, plotting) == set()


def test_a_list_is_covered_while_the_musters_real_dice_are_awaited(owner, dice, plotting):
    match = Passed(owner, dice, army="starter-tokugawa")
    Game.objects.update(real_dice=True)
    match.play(1, "army", army=plotting.pk)
    assert match.game.roll_awaited_from == 0 and not ArmyList.objects.exists()


def test_a_game_from_before_covers_has_them_once_it_changes_hands(owner, dice, plotting):
    match = Passed(owner, dice, army=plotting.pk)
    Cover.objects.all().delete()
    match.hand(1)
    assert not ArmyList.objects.exists()


def test_two_phones_cover_nothing(match, owner, plotting):
    match.play(0, "army", army=plotting.pk)
    assert NOTE in owner.get(plotting.get_absolute_url()).text
