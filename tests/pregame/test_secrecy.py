"""Two games that differ only in one side's secrets give everyone else the same bytes and signals.

Each side has two players. Both games are played in the same rows, the first in a savepoint that is rolled
back, so no id differs.
"""

import pytest
from django.db import transaction
from django.test import Client

from core.engine import live
from pregame.rules.state import ORDER
from tests.onlookers import CODES, TOKENS, Onlooker, said_in
from tests.partners import add_partner, draft_on, edit_draft, press
from tests.pregame.table_talk import TERMS, Match, save_list
from tests.routes import paths

SPARE_SEAT = 4


def schemer(match, me, lists, devious):
    """Plays every step, yielding where the others should look.

    The devious side has other stratagems, and drafts and tries other things before sealing what the honest
    one seals. A side's partner sits two seats on.
    """
    you, partner = 1 - me, me + 2
    play = match.play

    def draft(move, **fields):
        if devious:
            edit_draft(match.clients[me], match.url, move, **fields)
            assert draft_on(match.clients[partner], match.url)[1].keys() == fields.keys()

    play(me, "army", army="starter-takeda" if devious else lists["honest"])
    if devious:
        play(partner, "clans", list=lists["partner"].pk, **{f"clans-{lists['partner'].pk}": lists["clan"]})
    else:
        play(partner, "share")
    yield
    if devious:
        play(partner, "share")
        play(me, "army", army=lists["devious"])
    play(you + 2, "share")
    play(you, "army", [5, 2, 6, 6], army="starter-tokugawa")
    # Its code is another in each game.
    press(match.clients[partner], match.url, "add")

    bids = {"shinobi": 100, "logistics": 100, "ninja": 100, "terrain": 100, "weapons": 100}
    draft("bids", back=["ninja"], terrain="317")
    play(partner, "bids", **({"subversion": 600} if devious else bids))
    draft("bids", shinobi="319")
    yield
    if devious:
        assert match.post(me, "bids", ninja=99).status_code == 422
        play(me, "bids", **bids)
    play(you, "bids", **{"dirty-tricks": 300})
    yield
    play(me, "choice", [4, 2, 5, 2] if me else [2, 5, 2, 6], areas=["logistics", "ninja", "terrain"])
    yield
    play(me, "logistics", type0="ashigaru-yari", clan0=match.clan(me, 0).id)
    yield
    if me:
        play(me, "garrison", unit=match.clan(me, 2).units[0].id)
    else:
        play(me, "delay", clan=match.clan(me, 2).id)
    yield
    play(me, "ninja", clans=[match.clan(you, 0).id])
    yield
    play(me, "going_first", accept="no")

    play(partner, "selection", **({"marsh": 2, "field": 3} if devious else {"forest": 1, "river": 1}))
    draft("selection", marsh="1")
    yield
    if devious:
        play(me, "selection", forest=1, river=1)
    play(you, "selection", [2, 6] if me else [6, 2], river=1, field=1)
    yield
    play(you, "replacement", [2, 6] if me else [6, 2], marsh=1)
    yield
    play(me, "piece", [3], kind="forest")
    yield
    play(me, "place", [3], x=20, y=18, width=10, height=8, angle=0)
    yield
    play(you, "shift", x=50, y=30, angle=20)
    for seat, kind in (you, "field"), (me, "river"), (you, "marsh"):
        play(seat, "piece", [1], kind=kind)
        play(seat, "discard")
        if kind == "field":
            yield
        play(1 - seat, "agree")

    first, second = match.clan(me, 0).id, match.clan(me, 1).id
    if devious:
        play(me, "plans", troops0=second, where0="1-behind", troops1=first, where1="1")
    else:
        play(partner, "plans", troops0=first, where0="left")
    draft("plans", troops0=first)
    yield
    if devious:
        play(me, "plans", troops0=first, where0="1-in", troops1=second, where1="1")
    play(you, "plans", troops0="none")
    yield
    play(me, "maku", x=36, y=6)
    play(you, "maku", [2, 1], x=30, y=4)
    yield
    play(me, "deployed")
    play(you, "deployed")
    play(me, "report", winner="draw", lost0=1, lost1=2)
    yield
    play(you, "report", winner="draw", lost0=1, lost1=2)
    yield


def all_that_is_said_to(onlooker, match, knows, bad_move):
    said = onlooker.look(knows)
    of_the_game = [path for path in knows if path.startswith(("/games/watch/", match.url))]
    said |= onlooker.look(
        [f"{path}?secrets" for path in of_the_game if said[path].status == 200], fragments=True
    )
    # Refusals are speech too.
    said["refused"] = said_in(onlooker.client.post(match.url, bad_move))
    said["judged"] = said_in(onlooker.client.post(match.url + "judge/", bad_move))
    return said


@pytest.mark.parametrize("me", [0, 1])
def test_nobody_else_can_tell_the_games_apart(owner, opponent, dice, monkeypatch, me):
    match = Match(owner, opponent, dice, house_rules=["owner-picks-delay"])
    match.clients += (add_partner(owner, match.url, "Chen"), add_partner(opponent, match.url, "Dai"))
    # The host's secrets are kept from the guest's partner, and the guest's from the host.
    mine, partner, theirs = match.clients[me], match.clients[me + 2], match.clients[0 if me else 3]
    brought = save_list(partner)
    lists = {
        "honest": save_list(mine, stratagems=("flank-march",)).pk,
        "devious": save_list(mine, stratagems=("ambush", "guides"), notes="Hide in the wood", limit=790).pk,
        "partner": brought,
        "clan": brought.army.clans[-1].id,
    }
    every_route = set(paths(id=match.id, key=match.game.spectator_key))
    if me:
        # The host's turn has walked the rest of the site, which cannot tell the seats apart.
        every_route = {path for path in every_route if path == "/" or path.startswith("/games/")}
    the_list = {path for path in paths(id=lists["devious"]) if path.startswith("/armies/")}
    watched = {path for path in every_route if match.game.spectator_key in path}
    # A spectator is a stranger with one more link, so between them they ask for every route.
    onlookers = {
        "opponent": (theirs, {*every_route, *the_list, match.invitation}),
        "spectator": (Client(), watched),
        "stranger": (Client(), {*(every_route - watched), match.invitation}),
    }
    signals, signal = [], live.signal

    def overhear(game_id, viewers):
        signals.extend(viewer for viewer in viewers if viewer not in (me, me + 2, SPARE_SEAT))
        signal(game_id, viewers)

    monkeypatch.setattr(live, "signal", overhear)

    def observe(devious):
        record, looking = [], {who: Onlooker(client) for who, (client, _) in onlookers.items()}
        with transaction.atomic():
            for _ in schemer(match, me, lists, devious):
                # A move that is not open gets the same refusal as any other.
                move = {"allocation": "bids", "plans": "plans"}.get(match.board.step, "place")
                bad = match.filled_in(move, ninja="x", troops0="999")
                said = {
                    who: all_that_is_said_to(looking[who], match, knows, bad)
                    for who, (_, knows) in onlookers.items()
                }
                own = CODES.sub(b"", TOKENS.sub(rb"\1", partner.get(match.url).content))
                record.append((match.board.step, said, list(signals), own))
                signals.clear()
            transaction.set_rollback(True)
        return record

    honest, devious = observe(False), observe(True)

    assert {step for step, *_ in honest} == set(ORDER) - {"tables", "delay" if me else "garrison"}
    for (step, said, heard, own), (_, said_too, heard_too, own_too) in zip(honest, devious, strict=True):
        assert own != own_too, f"the partner is not shown the side's secrets at {step}"
        assert heard == heard_too, step
        assert heard, step
        assert said["opponent"][match.url][0] == said["spectator"][match.watch][0] == 200
        assert said["stranger"][match.url][0] == 404
        for who in onlookers:
            assert [asked for asked in said[who] if said[who][asked] != said_too[who][asked]] == [], (
                step,
                who,
            )


def test_a_player_still_sees_what_they_sealed(match, owner):
    match.run_to("allocation").play(0, "bids", ninja=317)
    assert 'name="ninja" value="317"' in owner.get(match.url).text


def test_secrets_are_on_the_sheet_only_when_asked_for(match, owner):
    match.run_to("battle")
    assert "Flank March" not in owner.get(match.url + "sheet/").text
    assert "marches round your left flank" in owner.get(match.url + "sheet/?secrets").text


def test_the_suggested_limit_does_not_give_away_a_lists_total(owner):
    saved = save_list(owner, limit=None)
    form = owner.get(f"/games/new/?list={saved.pk}").context["form"]
    assert int(form["limit"].value() or form["points"].value()) == 800


def test_seat_pages_are_never_stored(match, owner):
    match.run_to("battle")
    for path in match.url, match.url + "sheet/?secrets":
        assert "no-store" in owner.get(path)["Cache-Control"]
    assert '"historyCacheSize": 0' in owner.get(match.url).text


def test_the_invitation_shows_nothing_of_the_hosts_list(owner, stranger):
    saved = save_list(owner, name="Night raid")
    page = owner.post("/games/new/", TERMS | {"army": saved.pk}, follow=True)
    invitation = stranger.get(page.context["invitations"][0][1].url)
    assert invitation.status_code == 200
    assert "Night raid" not in invitation.text
