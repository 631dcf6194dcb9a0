"""Taps in a battle of 30 units a side, sent as the page would send them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, cycle, islice

from armies.rules.catalogue import standard_catalogue
from armies.starters import starters
from battles.companion.rules.forces import force_of
from battles.companion.rules.game import BATTLE
from battles.companion.rules.muster import new_battle
from battles.companion.rules.state import SIDES, State, Terms
from battles.companion.rules.turns import Begin
from battles.models import Sequel
from benchmarks.pregame import mustered
from benchmarks.serving import Browser
from benchmarks.timing import compared
from core.engine import services
from core.engine.models import Game
from core.offline.device import owner_mark

UNITS = 30
TURNS = 10
MARKS_A_TURN = 12


def measure(port: int) -> Iterator[str]:
    yield f"Marking a casualty, {UNITS} units a side (target: 3 times): {compared(port, marks(port))}"
    yield f"Selecting a unit, then its target (target: 3 times): {compared(port, selections(port))}"


def marks(port: int) -> Iterator[float]:
    """After each tap the opponent's page fetches itself, untimed, as it would on the signal."""
    game, path, browsers = begun(port)
    numbers, owners = count(1), [owner_mark(seat.player) for seat in game.seated if seat.player]
    hits = ((unit.id, total) for total in count() for unit in large_battle().board.units)
    for played in range(TURNS):
        turn, side = divmod(played + 2, 2)
        queue = f"{owners[side]} phone{side} {turn} {side}"
        for (unit, total), number in zip(islice(hits, MARKS_A_TURN), numbers, strict=False):
            tap = f"{queue} marks {number} {unit} casualties {total} {total + 1}"
            yield browsers[side].time(path, {"move": "catch-up", "tap": tap}, fragment=True)
            browsers[1 - side].time(path, fragment=True)
        browsers[side].time(path, {"move": "catch-up", "tap": f"{queue} end {next(numbers)}"}, fragment=True)
    assert game.log.filter(kind="casualties").count() == TURNS * MARKS_A_TURN, "A tap was refused."


def selections(port: int) -> Iterator[float]:
    path, (browser, _) = begun(port)[1:]
    board = large_battle().board
    for unit, target in zip(board.units_on(0) * 2, cycle(board.units_on(1))):
        yield browser.time(f"{path}?pick={unit.id}", fragment=True)
        yield browser.time(f"{path}?selected={unit.id}&pick={target.id}", fragment=True)


def begun(port: int) -> tuple[Game, str, list[Browser]]:
    """It follows a pregame, as most do, and so is found at that game's address."""
    pregame, players = mustered()
    game = services.start(BATTLE, large_battle(), [*players, None])
    Sequel.objects.create(pregame=pregame, battle=game)
    services.act(BATTLE, game.pk, 0, Begin(0))
    browsers = [Browser(port, player.guest_key) for player in players]
    path = f"/games/{pregame.pk}/"
    for browser in browsers:
        browser.time(path)
    return game, path, browsers


def large_battle(units: int = UNITS) -> State:
    """Two starters with their units repeated. No general is in his maku, so no turn waits for a roll."""
    state = new_battle(Terms(), alone=False)
    board = replace(state.board, step="ready", awaited=())
    for side, name in zip(SIDES, ("takeda", "tokugawa"), strict=True):
        force = force_of(starters()[name], standard_catalogue(), side)
        repeated = enumerate(islice(cycle(force.units), units), force.units[-1].id)
        force = replace(
            force,
            side=replace(force.side, in_maku=False),
            commands=tuple(replace(each, rating=8) for each in force.commands),
            units=tuple(replace(unit, id=id + 100) for id, unit in repeated),
        )
        board = board.with_force(side, force)
    return replace(state, board=board)
