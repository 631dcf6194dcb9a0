"""The bids' form, the reveal, and the choices that one tap settles."""

import re

import pytest
from django.db import transaction

from armies.rules.army import the_clan
from armies.rules.points import unit_points
from core.engine.log import add_line
from core.engine.partners import seat_partner
from core.text.messages import Message
from pregame.presenters.reveal import Reveal
from pregame.rules.allocation import SealBids
from pregame.rules.dirty_tricks import SendToGarrison
from pregame.rules.logistics import FreeUnit, TakeFreeUnits
from pregame.rules.ninja import PickVictims
from pregame.rules.placement import AgreeToDiscard, AskToDiscard, RollForPiece
from pregame.rules.selection import GoFirst, SelectTerrain
from pregame.rules.state import view
from pregame.rules.tables import ChooseTables, RollTables
from tests.conftest import guest_client
from tests.pregame.rules import playing
from tests.pregame.table_talk import Match, errors_in


def boxes(page):
    """Each backed area's figure and placeholder."""
    found = {}
    for area in re.findall(r'name="back" value="([\w-]+)"[^>]* checked', page.text):
        box = dict(
            re.findall(r'(\w+)="([^"]*)"', re.search(f'<input type="text" name="{area}".*?>', page.text)[0])
        )
        found[area] = box.get("value"), box["placeholder"]
    return found


def test_backed_areas_share_the_chest_and_come_back_as_they_were_given(match):
    match.run_to("allocation").play(0, "bids", back=["ninja", "weapons"], unspent="")
    assert {area: koku for area, koku in match.seen(0).secrets.bids.items() if koku} == {
        "weapons": 300,
        "ninja": 300,
    }
    assert boxes(match.clients[0].get(match.url)) == {"weapons": (None, "300"), "ninja": (None, "300")}
    assert boxes(match.clients[1].get(match.url)) == {}
    match.play(0, "bids", back=["ninja"], terrain=125, unspent="")
    assert boxes(match.clients[0].get(match.url)) == {"ninja": ("475", "0"), "terrain": ("125", "0")}


def test_with_scripts_off_taking_a_tick_off_withdraws_its_figure(match, owner):
    match.run_to("allocation").play(0, "bids", ninja=475, terrain=125)
    ticked = re.search(r'name="ticked" value="([^"]*)"', owner.get(match.url).text)[1]
    sent = {"ticked": ticked, "back": ["ninja"], "ninja": 475, "terrain": 125, "unspent": ""}
    asked = match.post(0, "bids", **sent)
    assert "Lose 125 koku" in asked.text and boxes(asked) == {"ninja": ("475", "0")}
    # A figure needs no tick where there was none to take off.
    match.play(0, "bids", **sent, weapons=125)
    bids = match.seen(0).secrets.bids
    assert (bids["ninja"], bids["terrain"], bids["weapons"]) == (475, 0, 125)


def test_backing_more_than_the_chest_allows_is_refused_with_the_shares_shown(match):
    page = match.run_to("allocation").post(0, "bids", back=["ninja", "weapons"], terrain=450)
    assert "650 koku, which is 50 more" in errors_in(page)[""]
    assert boxes(page) == {"weapons": (None, "100"), "ninja": (None, "100"), "terrain": ("450", "0")}
    for bad in (
        {"back": "tanks"},
        {"back": "ninja", "ninja": "lots"},
        {"back": "ninja", "terrain": "9" * 4000},
    ):
        page = match.post(0, "bids", **bad)
        assert page.status_code == 422 and "errorlist" in page.text
    assert match.seen(0).secrets.bids is None


def test_a_partners_half_typed_draft_is_shared_out_like_ones_own(match):
    partner = guest_client("Chiyo")
    with transaction.atomic():
        seat_partner(match.run_to("allocation").game, 0, partner.player, "Chiyo")
    draft = {"back": ["ninja", "weapons"], "terrain": "100", "shinobi": "1x"}
    basis = re.search(r'data-draft="(\w+)"', partner.get(match.url).text)[1]
    partner.post(match.url, draft | {"move": "bids", "draft": basis, "changed": list(draft)})
    shares = {"weapons": (None, "250"), "ninja": (None, "250"), "terrain": ("100", "0")}
    assert boxes(match.clients[0].get(match.url)) == shares


@pytest.mark.parametrize("later_lines", [0, 3, 9])
def test_the_generals_and_chests_dice_stand_above_the_bids(match, client, later_lines):
    match.run_to("allocation")
    for _ in range(later_lines):
        add_line(match.game, Message("pregame.bids-sealed"), 0)
    page = client.get(match.watch).text
    strip = re.search(r'id="chests".*?</section>', page, re.DOTALL)[0]
    assert re.findall(r"Die showing (\d)", strip) == ["6", "5", "6", "2"]
    assert re.findall(r"General (\d)", strip) == ["9", "8"]


def untouched(page, step):
    """What a step's form posts if nothing in it is changed."""
    html = re.search(f'id="step-{step}".*?</form>', page.text, re.DOTALL)[0]
    fields = {}
    for name, value in [
        *re.findall(r'name="(\w+)" value="([\w-]+)" checked', html),
        *re.findall(r'<select name="(\w+)".*?value="([\w-]*)" selected', html, re.DOTALL),
    ]:
        fields.setdefault(name, []).append(value)
    return fields


def test_every_decision_is_ready_to_send_and_both_players_then_see_what_came_of_it(owner, opponent, dice):
    match = Match(owner, opponent, dice).run_to("allocation")
    match.play(0, "bids", back=["logistics", "ninja", "dirty-tricks", "terrain"])
    match.play(1, "bids")
    for side, step, rolls in (
        (0, "choice", [6, 6, 4]),
        (0, "logistics", []),
        (1, "garrison", []),
        (0, "ninja", []),
    ):
        assert (match.board.step, match.board.awaited) == (step, (side,))
        fields = untouched(match.clients[side].get(match.url), step)
        if step == "choice":
            # The computer thinks little of the ninja. A player may think otherwise.
            assert len(fields["areas"]) == 3
            fields = {"areas": ["logistics", "ninja", "dirty-tricks"]}
        match.play(side, step, rolls, **fields)
    first, second = match.board.sides
    assert (len(first.free_units), len(second.ninja_victims)) == (2, 2)
    costs = [
        unit_points(unit, second.army, match.board.catalogue)
        for unit in (second.garrison, *second.army.units)
    ]
    assert costs[0] == min(costs)
    for client in match.clients:
        card = re.search(r'id="reveal".*?</section>', client.get(match.url).text, re.DOTALL)[0]
        assert re.findall(r"Die showing (\d)", card) == ["6", "6", "4"]
        assert all(words in card for words in ("2 × Ashigaru", "on garrison duty", "at -1 rating", "lapsed"))


def test_the_delayed_clan_is_suggested_too(owner, opponent, dice):
    match = Match(owner, opponent, dice, house_rules=["trickster-picks-delay"]).run_to("allocation")
    match.play(0, "bids", back="dirty-tricks")
    match.play(1, "bids", [6])
    page = owner.get(match.url)
    assert "One enemy clan comes late" in page.text
    match.play(0, "delay", **untouched(page, "delay"))
    assert match.board.sides[1].delayed_clan is not None


def outcomes(game):
    return {each.area.id: str(each.outcome) for each in Reveal(view(game.state, None)).contests}


def test_the_reveal_follows_each_area_to_its_end():
    own = dict.fromkeys(["shinobi", "logistics", "weapons", "ninja", "terrain"], 100)
    game = playing.after_bids(own, {"terrain": 100, "dirty-tricks": 100})
    assert set(outcomes(game).values()) == {"yet to roll", "a tie: nobody wins it"}
    game.do(0, ChooseTables(("logistics", "weapons", "ninja")))
    game.do(0, RollTables(), 2, 6, 3, 4, 5).do(1, RollTables(), 4)
    assert outcomes(game) == {
        "shinobi": "lapsed",
        "logistics": "1 free unit",
        "weapons": "7 re-rolls",
        "ninja": "1 enemy leader at -1 rating",
        "dirty-tricks": "garrison duty for the enemy",
        "terrain": "a tie: nobody wins it",
    }
    assert [each.more_dice for each in Reveal(view(game.state, 1)).contests if each.more_dice] == [(3, 4)]
    game.do(0, TakeFreeUnits((FreeUnit("ashigaru-yumi", game.clan(0, "A").id),)))
    game.do(0, SendToGarrison(game.clan(0, "A").units[-1].id)).do(0, PickVictims((game.clan(1, "B").id,)))
    assert [outcomes(game)[area] for area in ("logistics", "dirty-tricks", "ninja")] == [
        "Ashigaru with Yumi, free",
        "Ashigaru with Yumi on garrison duty",
        "B at -1 rating",
    ]


@pytest.mark.parametrize(
    ("faces", "clans", "words"),
    [
        ([1], [2, 2], "nothing"),
        ([6, 2], [2, 2], "{clan} is delayed"),
        ([6], [["ronin", "ashigaru-yari"]], "garrison duty for the enemy"),
        ([6], [1], "the enemy keeps its last unit"),
    ],
)
def test_a_dirty_trick_is_told_as_it_fell_out(faces, clans, words):
    game = playing.after_table("dirty-tricks", *faces, rival=playing.army(clans=clans))
    assert outcomes(game) == {"dirty-tricks": words.format(clan=the_clan("B"))}


def test_the_reveal_stays_for_a_player_whom_the_other_hurries_past_it():
    def places():
        return [Reveal(view(game.state, side)).place for side in (0, 1)]

    game = playing.at_allocation().do(0, SealBids({"terrain": 100}))
    assert places() == ["", ""]
    game.do(1, SealBids({})).do(0, RollTables(), 2)
    assert places() == ["above", "above"]
    game.do(0, GoFirst(True)).do(0, SelectTerrain(("field", "field"))).do(0, RollForPiece("field"), 1)
    playing.discard_next(game.do(0, AskToDiscard()).do(1, AgreeToDiscard()))
    assert (game.turn, places()) == (("selection", (1,)), ["", "above"])
    assert Reveal(view(playing.at_plans().state, 0)).place == "below"
