"""Nothing is lost or frozen until its player has seen what will happen."""

import re

import pytest

from core.engine.models import Game
from core.engine.services import view_of
from pregame.rules.game import PREGAME
from tests.pregame.table_talk import TERMS, moment_on, send_as_read

PAPER = {"army": "paper", "faction": "oda", "general": "Nobunaga"}
TYPED = PAPER | {"clans": "Baba Nobuharu, cavalry\nMatsuda - 7"}


@pytest.mark.parametrize(("bids", "left"), [({}, 600), ({"ninja": 500}, 100)])
def test_sealing_asks_first_when_100_or_more_is_unspent(match, bids, left):
    page = match.run_to("allocation").post(0, "bids", unspent="", **bids).text
    assert f"{left} koku are unspent" in page
    assert f'name="unspent" value="{left}">Lose {left} koku' in page
    assert match.seen(0).secrets.bids is None
    match.play(0, "bids", unspent=left, **bids)
    assert sum(match.seen(0).secrets.bids.values()) == 600 - left
    # Less than that goes unasked.
    match.play(0, "bids", unspent="", ninja=501)
    assert match.seen(0).secrets.bids["ninja"] == 501


def test_agreeing_to_one_loss_is_not_agreeing_to_a_larger(match):
    assert "600 koku are unspent" in match.run_to("allocation").post(0, "bids", unspent=100).text


@pytest.mark.parametrize(
    ("step", "sealed", "refused", "words"),
    [
        ("allocation", {"move": "bids", "ninja": 250}, {"ninja": 99}, "250 on Ninja."),
        ("selection", {"move": "selection", "forest": 2}, {"forest": 9}, "2 forests."),
        ("plans", {"move": "plans", "troops0": "none", "troops1": "none"}, {"troops0": "x"}, "Lost: it has"),
    ],
)
def test_sealed_names_what_is_sealed_and_not_what_is_in_the_form(match, step, sealed, refused, words):
    match.run_to(step).play(0, **sealed)
    folded, again = match.clients[0].get(match.url).text, match.post(0, **sealed | refused).text
    for page in folded, again:
        assert words in re.search(r'id="sealed">.*?</(div|form)>', page, re.DOTALL)[0]
    assert '<details id="unseal">' in folded and '<details id="unseal" open>' in again


def read_back(page):
    return re.findall(r"<li><b>([^<]*)</b> · rating (\d+)</li>", page.text)


@pytest.fixture(params=["hosting", "invitation", "muster"])
def way_in(request, owner, opponent, dice):
    """How to send a list, and how to see which the game then holds."""

    def army(seat):
        game = Game.objects.first()
        return game and view_of(PREGAME, game, seat).secrets.army

    if request.param == "hosting":
        return lambda **fields: owner.post("/pregames/new/", TERMS | fields), lambda: army(0)
    if request.param == "muster":
        match = request.getfixturevalue("match")
        return lambda **fields: match.post(1, "army", **fields), lambda: army(1)
    hosted = owner.post("/pregames/new/", TERMS | {"army": "later"}, follow=True)
    url = hosted.context["invitations"][0][1].url
    moment = moment_on(opponent.get(url))
    return lambda **fields: opponent.post(url, fields | {"moment": moment}), lambda: army(1)


def test_a_list_on_paper_is_read_back_before_it_freezes(way_in):
    send, held = way_in
    asked = send(**TYPED)
    assert read_back(asked) == [("Baba Nobuharu, cavalry", "8"), ("Matsuda", "7")]
    assert "See below for why" not in asked.text
    key = re.search(r'name="read_back" value="(\w+)"', asked.text)[1]
    assert read_back(send(**PAPER, clans="Matsuda 8", read_back=key)) == [("Matsuda", "8")]
    assert held() is None
    assert send(**TYPED, read_back=key).status_code == 302
    assert [clan.leader for clan in held().clans] == ["Baba Nobuharu, cavalry", "Matsuda"]


@pytest.mark.parametrize(
    ("typed", "clans"),
    [
        ("Baba Nobuharu, cavalry", [("Baba Nobuharu, cavalry", 8)]),
        (
            "Matsuda - 7\nOda–7\nMori = 7\nSassa, rating: 7.",
            [(n, 7) for n in ("Matsuda", "Oda", "Mori", "Sassa")],
        ),
        (
            "Baba (7) cavalry\nNaito, 7, foot\nHara - guns - 7",
            [(n, 7) for n in ("Baba, cavalry", "Naito, foot", "Hara, guns")],
        ),
        ("- Baba\n2. Naito [7]\n• Hara (reserve)", [("Baba", 8), ("Naito", 7), ("Hara (reserve)", 8)]),
        (
            "Baba (CR 7)\nNaito, Ld7\nHara command rating 7\nArnold 7",
            [(n, 7) for n in ("Baba", "Naito", "Hara", "Arnold")],
        ),
        ("Shibata 7, Niwa 8", [("Shibata", 7), ("Niwa", 8)]),
        ("松田（７）\n馬場　７", [("松田", 7), ("馬場", 7)]),
    ],
)
def test_each_line_is_one_leader_and_a_rating_is_no_part_of_his_name(owner, typed, clans):
    send_as_read(lambda **more: owner.post("/pregames/new/", TERMS | PAPER | {"clans": typed} | more))
    army = view_of(PREGAME, Game.objects.get(), 0).secrets.army
    assert [(clan.leader, clan.rating) for clan in army.clans] == clans
