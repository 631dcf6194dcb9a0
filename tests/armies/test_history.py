"""Undo, redo, earlier versions and deleted lists."""

import re
from dataclasses import replace
from datetime import timedelta

from django.db.models import F

from armies import history
from armies.models import ArmyList, Version
from armies.rules.army import Clan
from armies.rules.differences import differences
from core.text.messages import Message
from tests.armies.building import CATALOGUE, example, flat
from tests.armies.test_pages import repriced, words

EDITS = ("remove-clan 6 9", "option 1 ferocious-charge off", "stratagem guides more", "add-unit 2 cannon")


def test_every_edit_is_undone_and_redone_in_order(takeda):
    states = [takeda.army]
    for do in EDITS:
        takeda.do(do)
        states.append(takeda.army)
    for way, expected in (("undo", states[-2::-1]), ("redo", states[1:]), ("undo", states[-2::-1])):
        for state in expected:
            takeda.do(way)
            assert takeda.army == state
        assert f"nothing to {way}" in takeda.do(way)


def test_undo_says_what_it_undid_and_counts_once_when_resent(takeda):
    takeda.do("count 13 more")
    takeda.do("add-unit 2 cannon")
    assert "Undone: Added Light Cannon to Yamagata Masakage" in takeda.do("undo", key="a")
    assert 'id="total">794<' in takeda.do("undo", key="a")


def test_a_change_of_nothing_is_no_step(takeda):
    takeda.do("count 13 fewer")
    takeda.do("add-unit 99 cannon")
    assert "nothing to undo" in takeda.do("undo")


def test_an_edit_after_undo_ends_redo_but_loses_no_version(takeda, owner):
    takeda.do("add-unit 2 cannon")
    with_cannon = takeda.army
    takeda.do("undo")
    takeda.do("count 13 more")
    assert "nothing to redo" in takeda.do("redo")
    assert "Version 2 just now 774 pts" in words(owner.get(f"{takeda.url}versions/").text)
    owner.post(f"{takeda.url}versions/2/")
    assert takeda.army == with_cannon
    assert 'id="total">794<' in takeda.do("undo")


def test_a_restored_version_has_its_own_catalogue_again(takeda, owner):
    army_list = ArmyList.objects.get()
    history.change(
        army_list, army_list.army, Message("army.change.moved", catalogue="Leeds"), repriced(ronin=30)
    )
    assert 'id="total">750<' in takeda.page()
    assert 'id="total">757<' in owner.post(f"{takeda.url}versions/1/", follow=True).text
    assert 'id="total">750<' in takeda.do("undo")


def test_a_label_stored_as_text_by_an_earlier_release_is_shown_as_it_is(takeda, owner):
    takeda.do("count 13 more")
    Version.objects.update(label="Hired more ronin")
    assert "Undone: Hired more ronin" in takeda.do("undo")
    assert "Then undone: Hired more ronin" in owner.get(f"{takeda.url}versions/").text


def test_two_versions_are_compared(takeda, owner):
    for do in EDITS:
        takeda.do(do)

    def changes(path):
        return re.findall(r"<li>(.*?)</li>", owner.get(takeda.url + path).text)

    assert changes("versions/4/?with=2") == [
        "Dropped Ferocious Charge from Mounted Hatamoto",
        "Bought Guides",
    ]
    assert changes("versions/4/?with=x") == ["Added Light Cannon to Yamagata Masakage"]
    assert "Removed Baba Nobuharu" in changes("versions/1/")
    assert {owner.get(f"{takeda.url}versions/{number}/").status_code for number in (0, 5, 10**30)} == {404}


def test_differences_name_each_kind_of_change():
    before = example("takeda.json")
    first, second, third = before.clans
    horse = replace(first.units[0], count=1, name="Akazonae")
    clans = (replace(first, rating=7, units=first.units[1:]), replace(second, units=(*second.units, horse)))
    after = replace(before, limit=None, notes="x", clans=(*clans, third, Clan(99)))
    assert list(map(flat, differences(before, after, CATALOGUE))) == [
        ("change.no-limit",),
        ("change.rating", "Yamagata Masakage", 7),
        ("change.clan-added", ("numbered-clan", 4)),
        ("change.unit-moved", "Mounted Samurai", "Baba Nobuharu"),
        ("change.units-removed", "Mounted Samurai", "Baba Nobuharu"),
        ("change.named", "Mounted Samurai", "Akazonae"),
        ("change.notes",),
    ]
    assert differences(before, replace(before, clans=before.clans[::-1]), CATALOGUE) == [
        Message("army.change.order")
    ]


def test_old_steps_are_forgotten_but_not_one_that_stood_for_a_while(takeda, monkeypatch):
    monkeypatch.setattr(history, "STEPS_KEPT", 3)
    for step in range(9):
        if step == 2:
            ArmyList.objects.update(changed=F("changed") - timedelta(hours=1))
        takeda.do("add-unit 2 cannon")
    assert [each.number for each in Version.objects.all()] == [9, 8, 7, 3, 1]
    pages = [takeda.do("undo") for _ in range(4)]
    assert ["nothing to undo" in page for page in pages] == [False, False, False, True]


def test_a_deleted_list_comes_back_whole(takeda, owner):
    takeda.do("count 13 more")
    assert "Bring it back" in owner.post(f"{takeda.url}delete/", follow=True).text
    assert owner.get(takeda.url).status_code == 404
    assert takeda.id not in owner.get("/armies/").text + owner.get("/games/new/").text
    assert takeda.id in owner.get("/armies/deleted/").text
    assert 'id="total">794<' in owner.post(f"{takeda.url}bring-back/", follow=True).text
    assert 'id="total">757<' in takeda.do("undo")


def test_only_a_deleted_list_can_be_erased(takeda, owner, outsider):
    takeda.do("count 13 more")
    assert owner.post(f"{takeda.url}erase/").status_code == 404
    owner.post(f"{takeda.url}delete/")
    assert {outsider.post(takeda.url + way).status_code for way in ("erase/", "bring-back/")} == {404}
    assert "cannot be brought back" in owner.get(f"{takeda.url}erase/").text
    owner.post(f"{takeda.url}erase/")
    assert (ArmyList.with_deleted.count(), Version.objects.count()) == (0, 0)


def test_deleted_lists_follow_a_guest_into_an_account(takeda, owner, opponent):
    owner.post(f"{takeda.url}delete/")
    opponent.player.take_over(owner.player)
    assert takeda.id in opponent.get("/armies/deleted/").text
