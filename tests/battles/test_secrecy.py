"""Two battles that differ only in unplayed stratagems give everyone else the same bytes and signals.

Each side has two players. Both battles are played in the same rows, the first in a savepoint that is rolled
back, so no id differs.
"""

from dataclasses import replace

from django.db import transaction
from django.test import Client

from battles.companion.rules.dues import RollDue
from battles.companion.rules.duty import LeaderKilled
from battles.companion.rules.from_pregame import battle_after
from battles.companion.rules.game import BATTLE
from battles.companion.rules.honour.ledger import Judge
from battles.companion.rules.honour_state import HonourTerms
from battles.companion.rules.orders import Blunder
from battles.companion.rules.result import AnswerReport, ReportResult
from battles.companion.rules.state import Terms
from battles.companion.rules.turns import ChangeTerms, EndTurn
from core.engine import live, seeds
from core.engine.models import Game
from pregame.rules.game import PREGAME
from pregame.rules.state import Ambush, FlankMarch, Guides, Piece, view
from tests.battles.ways import Battle, deployed
from tests.onlookers import TOKENS, Onlooker, said_in
from tests.partners import add_partner, edit_draft
from tests.pregame.table_talk import save_list
from tests.routes import paths

PARTNERS = "Dai", "Emi"
REFEREED = ChangeTerms(Terms(honour=HonourTerms(referee=True)))


class Watchers:
    """Everybody but the schemer, each with the addresses that they know."""

    def __init__(self, battle, me, referee, monkeypatch, games, everywhere):
        self.battle, self.me, self.heard = battle, me, []
        partners = [add_partner(battle.clients[side], battle.url, name) for side, name in enumerate(PARTNERS)]
        # The host's secrets are kept from the guest's partner, and the guest's from the host.
        self.partner, self.enemy = partners[me], battle.clients[0] if me else partners[1]
        own = [seat.listener for game in games for seat in game.seats.filter(side=me)]
        routes = {path for game in games for path in paths(id=game.pk, key=game.spectator_key)}
        secrets = [each for game in games for each in (game.pk, game.spectator_key)]
        near = {path for path in routes if path.startswith(("/games/", "/dice/")) or path == "/"}
        near = {path for path in near if path.count("/") <= 2 or any(each in path for each in secrets)}
        near |= {f"{page}?pregame" for page in (battle.url, battle.watch) if games[1:]}
        routes = routes if everywhere else near
        watched = {path for path in routes if any(game.spectator_key in path for game in games)}
        invitations = {battle.invitation(seat) for seat in range(3)}
        # A spectator is a stranger with one more link, so between them they ask for every route.
        self.known = {
            "opponent": (self.enemy, routes - watched | invitations),
            "referee": (referee, near - watched),
            "spectator": (Client(), watched),
            "stranger": (Client(), (routes - watched if everywhere else {battle.url}) | invitations),
        }
        signal = live.signal

        def overhear(game_id, viewers):
            self.heard += [viewer for viewer in viewers if viewer not in own]
            signal(game_id, viewers)

        monkeypatch.setattr(live, "signal", overhear)

    def observe(self, playing):
        """`playing` yields where the others should look."""
        record, looking = [], {who: Onlooker(client) for who, (client, _) in self.known.items()}
        with transaction.atomic():
            for _ in playing:
                said = {who: self.said_to(looking[who], knows) for who, (_, knows) in self.known.items()}
                own = TOKENS.sub(rb"\1", self.partner.get(self.battle.url).content)
                record.append((self.battle.board.step, said, self.heard, own))
                self.heard = []
            transaction.set_rollback(True)
        return record

    def said_to(self, onlooker, knows):
        battle, said = self.battle, onlooker.look(knows)
        pages = [path for path in (battle.url, battle.watch) if path in said and said[path].status == 200]
        said |= onlooker.look([f"{page}?log&secrets" for page in pages], fragments=True)
        said |= onlooker.look([f"{page}report/?format=bbcode&download" for page in pages])
        # Refusals are speech too.
        if onlooker.client is self.enemy:
            move = "plans" if battle.board.step == "plans" else "play"
            bad = battle.filled_in(0, move, tap="7", troops0="999")
            said["refusal"] = said_in(onlooker.client.post(battle.url, bad))
        return said

    def compare(self, honest, devious):
        """Gives each step that was looked at, and whether the schemer's partner saw a difference."""
        first, second = self.observe(honest), self.observe(devious)
        for (step, said, heard, _), (_, said_too, heard_too, _) in zip(first, second, strict=True):
            assert heard == heard_too, step
            assert heard, step
            assert (
                said["opponent"][self.battle.url].status == said["spectator"][self.battle.watch].status == 200
            )
            assert said["stranger"][self.battle.url].status == 404
            for who in said:
                assert [asked for asked in said[who] if said[who][asked] != said_too[who][asked]] == [], (
                    step,
                    who,
                )
        self.last = said
        assert said["referee"][self.battle.url].status == 200
        return [(ours[0], ours[3] != theirs[3]) for ours, theirs in zip(first, second, strict=True)]


def seat_the_referee(battle, referee):
    battle.do(0, REFEREED)
    referee.post(battle.invitation(2), {"name": "Chen"})


def roll_all_that_is_due(battle):
    while dues := battle.board.dues:
        battle.do(dues[0].side, RollDue(dues[0]))


def test_from_two_lists_to_the_end(owner, opponent, outsider, monkeypatch):
    """With the server's own dice, so that their pages have rolls to show."""
    monkeypatch.setattr(seeds, "new_seed", lambda: "5e" * 32)
    battle = Battle.hosted(owner, opponent)
    honest = save_list(owner, stratagems=("feigned-flight", "flank-march"), limit=None).pk
    devious = save_list(owner, stratagems=("ambush", "feigned-flight"), limit=None, notes="A trap").pk
    decoy = save_list(owner, "ikko-ikki").pk

    def playing(scheming):
        battle.play(0, "army", army=decoy if scheming else honest)
        yield
        if scheming:
            battle.play(0, "army", army=devious)
        battle.play(1, "army", army="starter-tokugawa")
        first, second, third = (clan.id for clan in battle.board.clans(0))
        if scheming:
            battle.play(0, "plans", troops0=third, where0="in the mill")
            edit_draft(watchers.partner, battle.url, "plans", where0="in the barn")
            assert "in the barn" in owner.get(battle.url).text
        else:
            battle.play(0, "plans", troops1=first, where1="left")
        yield
        if scheming:
            battle.play(0, "plans", troops0=first, where0="in the wood")
        battle.play(1, "plans", troops0="none")
        seat_the_referee(battle, outsider)
        battle.play(1, "begin", tap="0")
        for side in 0, 1:
            roll_all_that_is_due(battle)
            battle.do(side, EndTurn())
        roll_all_that_is_due(battle)
        # Both play this one, which is not in the same place in their lists.
        battle.play(0, "feign", clan=second, enemies=[battle.board.clans(1)[0].id])
        yield
        battle.end(1)
        yield

    watchers = Watchers(battle, 0, outsider, monkeypatch, [battle.game], everywhere=True)
    steps = watchers.compare(playing(False), playing(True))
    assert steps[:3] == [("muster", True), ("plans", True), ("battle", True)]
    assert steps[3][0] == "over"
    assert b"the maku" in watchers.last["spectator"][f"/dice/{battle.game.spectator_key}/export/"].content


def test_after_a_pregame_with_a_turncoat(owner, opponent, outsider, dice, monkeypatch):
    """The schemer sits second. The turncoat takes a plan with him in one battle, and none in the other."""
    states = {}

    def scheme(state):
        board = replace(state.board, pieces=(Piece(1, 0, "forest", 3, "standing"),))
        board = replace(board, terms=replace(board.terms, real_table=True))
        state = state.with_board(board).with_force(0, replace(board.sides[0], tables={"subversion": 6}))
        first, second, _ = board.sides[1].army.clans
        for scheming, stratagems, plans in (
            (False, ("flank-march",), (FlankMarch(first.id, "left"),)),
            (True, ("ambush", "guides"), (Ambush(first.id, 1, "in"), Guides(second.id, 1))),
        ):
            army = replace(state.secrets[1].army, stratagems=stratagems)
            states[scheming] = state.with_secrets(1, replace(state.secrets[1], army=army, plans=plans))
        return states[False]

    pregame = deployed(owner, opponent, change=scheme)
    battle = Battle.after(pregame, owner, opponent)

    def playing(scheming):
        # The same two rows, holding what the other pregame would have given.
        before = states[scheming]
        Game.objects.filter(pk=pregame.pk).update(state=PREGAME.dump(before))
        Game.objects.filter(pk=battle.id).update(
            state=BATTLE.dump(battle_after([view(before, 0), view(before, 1)]))
        )
        dice[:] = [5] * 200
        seat_the_referee(battle, outsider)
        yield
        battle.play(1, "begin", tap="1")
        roll_all_that_is_due(battle)
        turncoat = battle.board.clans(1)[1]
        battle.do(1, Blunder(turncoat.id))
        roll_all_that_is_due(battle)
        assert turncoat.id in [clan.id for clan in battle.board.clans(0)]
        battle.do(0, LeaderKilled(battle.board.general(1).id))
        yield
        battle.do(1, ReportResult(0))
        battle.do(1, Judge(1, True))
        battle.do(0, AnswerReport(battle.board.result, True))
        yield

    watchers = Watchers(battle, 1, outsider, monkeypatch, [battle.game, pregame], everywhere=False)
    steps = watchers.compare(playing(False), playing(True))
    assert steps[:2] == [("ready", True), ("battle", True)]
    assert steps[2][0] == "over"


def test_one_device_shows_no_stratagem_until_its_owner_takes_it(owner):
    def with_a_feint(state):
        army = replace(state.secrets[1].army, stratagems=("feigned-flight",))
        return state.with_secrets(1, replace(state.secrets[1], army=army, plans=(None,)))

    battle = Battle.after(deployed(owner, owner, change=with_a_feint, one_device=True), owner)
    for holder, shown in ("", False), (0, False), (1, True), ("", False):
        page = owner.post(battle.url, {"hand": holder}, follow=True)
        assert ("Feigned Flight" in page.text) == shown
        assert "no-store" in page["Cache-Control"]
