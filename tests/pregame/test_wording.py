"""What the pages call players and clans."""

from dataclasses import replace

from armies.starters import starters
from pregame.rules.shapes import RIVER_WIDTH
from tests.conftest import guest_client
from tests.pregame.table_talk import Match, save_list


def test_namesakes_are_told_apart(owner, dice, stranger):
    match = Match(owner, guest_client("Aiko"), dice).run_to("allocation")
    for page in owner.get(match.url), stranger.get(match.watch):
        assert "<b>Aiko 1</b> has a war chest of 600 koku." in page.text
        assert "<b>Aiko 2</b> has a war chest of 600 koku." in page.text


def test_a_clan_with_no_named_leader_goes_by_its_number(owner, opponent, dice):
    match = Match(owner, opponent, dice, scenery="real")
    first, *others = starters()["takeda"].clans
    match.play(0, "army", army=save_list(owner, clans=(replace(first, leader=""), *others)).pk)
    match.play(1, "army", [1, 1, 1, 1], army="starter-ikko-ikki")
    for seat in 0, 1:
        match.play(seat, "bids")
    match.play(0, "selection", forest=2)
    match.play(1, "selection", [6, 1], forest=2)
    for seat in 0, 1, 0, 1:
        match.play(seat, "piece", [1], kind="forest")
        match.play(seat, "place", [1])

    page = owner.get(match.url).text
    assert ">Clan 1</option>" in page
    assert ">The clan of Baba Nobuharu</option>" in page
    match.play(0, "plans", troops0=match.clan(0, 0).id, where0="left", troops1="none")
    assert "<p>Clan 1 marches round your left flank.</p>" in owner.get(match.url).text


def test_the_maku_is_first_offered_on_dry_ground(match):
    match.run_to("selection")
    match.play(0, "selection", river=1, forest=1)
    match.play(1, "selection", [6, 1], field=1, marsh=1)
    match.play(0, "piece", [1], kind="river")
    match.play(0, "place", [1], x0=36, y0=0, x4=36, y4=48)
    for seat, kind, x in (1, "field", 10), (0, "forest", 10), (1, "marsh", 62):
        match.play(seat, "piece", [1], kind=kind)
        match.play(seat, "place", [1], x=x, y=2, width=6, height=4, angle=0)
    match.play(0, "plans", troops0="none", troops1="none")
    match.play(1, "plans", troops0="none")
    for client in match.clients:
        fields = client.get(match.url).context["forms"]["maku"].fields
        # Clear of the river's banks, and still in the middle third.
        assert RIVER_WIDTH / 2 < abs(float(fields["x"].initial) - 36) <= 12
