"""Plays a pregame through its pages, by plain posts, as a browser with no script would."""

import itertools
import re
from dataclasses import replace

from armies.models import ArmyList
from armies.starters import starters
from core.engine.models import Game
from core.engine.services import view_of
from pregame.rules.game import PREGAME

TERMS = {"limit": 800, "width": 72, "depth": 48, "scenery": "screen"}
# Any chest may go unspent.
AGREED = {"bids": {"unspent": 750}}
NONCES = itertools.count()


class Match:
    """A game with both seats taken and no list in yet."""

    def __init__(self, host, guest, dice, **terms):
        self.clients, self.dice = (host, guest), dice
        entry = {"army": "later", "name": host.player.name}
        self.url = host.post("/games/new/", TERMS | terms | entry).url
        self.id = self.url.split("/")[-2]
        self.invitation = f"/games/join/{self.game.seats.get(number=1).invitation_key}/"
        self.watch = f"/games/watch/{self.game.spectator_key}/"
        guest.post(self.invitation, {"army": "later", "name": guest.player.name})

    @property
    def game(self):
        return Game.objects.get(pk=self.id)

    def seen(self, viewer=None):
        return view_of(PREGAME, self.game, viewer)

    @property
    def board(self):
        return self.seen().board

    def filled_in(self, move, **fields):
        fields = AGREED.get(move, {}) | fields
        return {"move": move, "moment": PREGAME.moment(self.seen()), "nonce": next(NONCES)} | fields

    def post(self, seat, move, **fields):
        return self.clients[seat].post(self.url, self.filled_in(move, **fields))

    def play(self, seat, move, rolls=(), **fields):
        self.dice.extend(rolls)
        response = send_as_read(lambda **more: self.post(seat, move, **fields | more))
        assert response.status_code == 302, (move, errors_in(response))
        assert self.dice == [], f"{move} left dice unrolled"

    def clan(self, seat, index):
        return self.board.sides[seat].army.clans[index]

    def run_to(self, step):
        for _ in usual_game(self):
            if self.board.step == step:
                return self
        raise AssertionError(f"The usual game has no {step} step.")


def send_as_read(send):
    """Sends a form, and once more if a list on paper is read back."""
    answer = send()
    asked = re.search(r'name="read_back" value="(\w+)"', answer.text)
    return send(read_back=asked[1]) if asked else answer


def moment_on(invitation):
    return re.search(r'name="moment" value="(\w+)"', invitation.text)[1]


def errors_in(response):
    """The messages that a page shows, by the field that each stands beside; "" for the form as a whole."""
    html = response.content.decode()
    found = dict(re.findall(r'<ul class="errorlist" id="\w+?[-_]([\w-]+?)_error"><li>([^<]*)', html))
    if whole := re.findall(r'role="alert" tabindex="-1">([^<]*)', html):
        found[""] = whole[0]
    return {field: text.strip() for field, text in found.items()}


def save_list(client, starter="takeda", **changes):
    return ArmyList.create(client.player, replace(starters()[starter], **changes))


def usual_game(match):
    """Yields after each move."""
    match.play(0, "army", army="starter-takeda")
    yield
    match.play(1, "army", [5, 2, 6, 6], army="starter-tokugawa")
    yield
    match.play(0, "bids")
    match.play(1, "bids")
    yield
    match.play(0, "selection", forest=1, river=1)
    match.play(1, "selection", [6, 1], field=1, marsh=1)
    yield
    match.play(0, "piece", [3], kind="forest")
    yield
    match.play(0, "place", [5], x=20, y=18, width=10, height=8, angle=0)
    yield
    match.play(1, "leave")
    match.play(1, "piece", [1], kind="field")
    match.play(1, "place", [1], x=50, y=2, width=6, height=4, angle=0)
    match.play(0, "piece", [1], kind="river")
    match.play(0, "place", [1], x0=50, y0=0, x4=50, y4=48)
    match.play(1, "piece", [5], kind="marsh")
    match.play(1, "discard")
    yield
    match.play(0, "agree")
    yield
    match.play(0, "plans", troops0=match.clan(0, 0).id, where0="left", troops1="none")
    match.play(1, "plans", troops0="none")
    yield
    match.play(0, "maku", x=36, y=6)
    match.play(1, "maku", [2, 1], x=30, y=4)
    yield
    match.play(0, "deployed")
    match.play(1, "deployed")
    yield
