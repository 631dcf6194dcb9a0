"""Gets into battles and out of them by plain posts."""

import itertools
import re
from dataclasses import replace

from battles.companion.rules.game import BATTLE
from battles.companion.rules.result import AnswerReport, ReportResult
from battles.companion.rules.turns import Begin
from battles.companion.starting import sequel_to
from core.engine import services
from core.engine.forms import moment_of
from core.engine.models import Game, Seat
from pregame.rules.game import PREGAME
from tests.pregame.rules import playing
from tests.pregame.table_talk import errors_in

NONCES = itertools.count()


class Battle:
    def __init__(self, url, *clients):
        """`url` is the game's address, which is its pregame's if it had one."""
        first = Game.objects.get(pk=url.split("/")[-2])
        self.url, self.clients, self.id = url, clients, (sequel_to(first) or first).pk
        self.watch = f"/games/watch/{first.spectator_key}/"

    @classmethod
    def hosted(cls, host, guest=None, query="", **manner):
        battle = cls(
            host.post(f"/games/new/battle/{query}", {"name": host.player.name} | manner).url, host, guest
        )
        if guest:
            guest.post(battle.invitation(1), {"name": guest.player.name})
        return battle

    @classmethod
    def after(cls, pregame, *clients):
        return cls(clients[0].post(f"/games/{pregame.pk}/battle/").url, *clients)

    @property
    def game(self):
        return Game.objects.get(pk=self.id)

    @property
    def board(self):
        return services.view_of(BATTLE, self.game, None).board

    def invitation(self, seat):
        return f"/games/join/{self.game.seats.get(number=seat).invitation_key}/"

    def filled_in(self, seat, move, **fields):
        game = self.game
        moment = moment_of(BATTLE, game, seat, services.view_of(BATTLE, game, None))
        return {"move": move, "moment": moment, "nonce": next(NONCES)} | fields

    def post(self, seat, move, **fields):
        return self.clients[seat].post(self.url, self.filled_in(seat, move, **fields))

    def play(self, seat, move, **fields):
        response = self.post(seat, move, **fields)
        assert response.status_code == 302, (move, errors_in(response))

    def type_in(self, seat, commands):
        """Has an army read back, and brings it."""
        read = re.search(r'name="read" value="(\w+)"', self.post(seat, "force", commands=commands).text)[1]
        self.play(seat, "force", commands=commands, read=read)

    def do(self, seat, action):
        services.act(BATTLE, self.id, seat, action)

    def end(self, winner, reporter=0, **report):
        if self.board.step == "ready":
            self.do(0, Begin(0))
        self.do(reporter, ReportResult(winner, **report))
        if self.board.step != "over":
            self.do(1 - reporter, AnswerReport(self.board.result, True))


def deployed(first, second, lists=("", ""), change=None, **manner):
    """A pregame at its battle step, with hatamoto and three clans of two a side. None is the computer."""
    state = playing.at_battle().state
    for seat, list_id in enumerate(lists):
        state = state.with_secrets(seat, replace(state.secrets[seat], list_id=list_id))
    seats = [first.player, second.player if second else Seat(computer=True, name="The computer")]
    return services.start(PREGAME, change(state) if change else state, seats, **manner)


def board_of(pregame):
    pregame.refresh_from_db()
    return services.view_of(PREGAME, pregame, None).board
