"""Whole pregames, posted move by move as a page would post them."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import chain, count
from urllib.parse import urlencode

from django.db import transaction
from django.http import QueryDict

from armies.rules.catalogue import standard_catalogue
from armies.starters import starters
from benchmarks.serving import Browser, Form
from benchmarks.timing import compared
from core.accounts.models import Player
from core.engine import services
from core.engine.forms import MoveForms
from core.engine.game import Refused
from core.engine.models import Game
from pregame.forms import FORMS
from pregame.rules import computer
from pregame.rules.allocation import SealBids
from pregame.rules.deployment import SetMaku
from pregame.rules.game import PREGAME
from pregame.rules.logistics import TakeFreeUnits
from pregame.rules.muster import BringArmy, new_pregame
from pregame.rules.placement import MovePiece, Place
from pregame.rules.plans import SealPlans
from pregame.rules.selection import GoFirst, PickReplacements, SelectTerrain
from pregame.rules.shapes import River, turned
from pregame.rules.state import SIDES, Action, View
from pregame.rules.terms import Terms

GAMES = 20
NAMES = {form.makes: form.name for form in FORMS}


@dataclass(frozen=True)
class Table:
    """A game whose armies have mustered, and the forms that take it from there to the battle."""

    game: Game
    players: list[Player]
    moves: list[tuple[int, Form]]

    @property
    def path(self) -> str:
        return f"/games/{self.game.pk}/"


def measure(port: int) -> Iterator[str]:
    yield f"A pregame action (target: 3 times): {compared(port, actions(port))}"


def actions(port: int) -> Iterator[float]:
    """After each move the opponent's page fetches itself, untimed, as it would on the signal."""
    for table in [scripted(number) for number in range(GAMES)]:
        browsers = [Browser(port, player.guest_key) for player in table.players]
        for browser in browsers:
            browser.time(table.path)
        for seat, form in table.moves:
            yield browsers[seat].time(table.path, form, fragment=True)
            browsers[1 - seat].time(table.path, fragment=True)
        assert table.game.receipts.count() == len(table.moves), "A move was refused."


def mustered() -> tuple[Game, list[Player]]:
    players = [Player.objects.create(name=f"Player {random.randrange(10**6)}") for _ in SIDES]
    game = services.start(PREGAME, new_pregame(Terms((800, 800)), standard_catalogue()), players)
    for seat, name in enumerate(("takeda", "tokugawa")):
        services.act(PREGAME, game.pk, seat, BringArmy(starters()[name], standard_catalogue()))
    return game, players


def scripted(seed: int) -> Table:
    """The computer plays both sides in a rehearsal that is rolled back. The same dice then fall again."""
    (game, players), rng, moves = mustered(), random.Random(seed), []
    with transaction.atomic():
        for nonce in count():
            game.refresh_from_db()
            board = services.view_of(PREGAME, game, None).board
            if board.step == "battle":
                break
            seat = rng.choice(board.awaited)
            seen = services.view_of(PREGAME, game, seat)
            action = computer.choose(seen, rng)
            assert action
            form = {"move": NAMES[type(action)], "moment": PREGAME.moment(seen), "nonce": nonce}
            moves.append((seat, form | _fields(action, seen, seat)))
            forms = MoveForms(PREGAME, FORMS, game, seat, players[seat], seen)
            try:
                forms.play(_posted(moves[-1][1]))
            except Refused:
                # Rounded to a form's hundredths, a piece may no longer fit. Another game will do.
                transaction.set_rollback(True)
                return scripted(seed + 10**6)
        transaction.set_rollback(True)
    return Table(game, players, moves)


def _posted(form: Form) -> QueryDict:
    return QueryDict(urlencode(form, doseq=True))


def _fields(action: Action, seen: View, seat: int) -> dict[str, object]:
    table = seen.board.terms.table
    match action:
        case SealBids():
            return {**action.bids, "unspent": 750}
        case SelectTerrain() | PickReplacements():
            return dict(Counter(action.kinds))
        case GoFirst():
            return {"accept": "yes" if action.accept else "no"}
        case TakeFreeUnits():
            units = chain(action.units, action.units[:1] * 3)
            return {
                f"{part}{n}": value for n, unit in enumerate(units) for part, value in asdict(unit).items()
            }
        case Place(shape) | MovePiece(shape) if shape:
            own = turned(shape, table, seat)
            if not isinstance(own, River):
                return asdict(own)
            places = [*range(len(own.points) - 1), 4]
            return {
                f"{axis}{n}": at
                for n, point in zip(places, own.points, strict=True)
                for axis, at in zip("xy", point, strict=True)
            }
        case SealPlans():
            return {f"troops{n}": "none" for n in range(len(action.plans))}
        case SetMaku(spot) if spot:
            return dict(zip("xy", table.turned_point(spot, seat), strict=True))
    return asdict(action)
