"""Plays a season in memory, as a club's members might, until it turns out as the demo wants."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from campaigns.rules import battles, computer, contingents, gathering, orders, raids, reports, victory, winter
from campaigns.rules.elements import Element, first_to_lose
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.state import Battle, Board, Outcome, State, view
from campaigns.rules.turn import awaited
from core.engine.dice import RandomDice
from core.engine.game import Refused

A_TURN = timedelta(weeks=1)
SEEDS = 500

Move = tuple[int, object]


@dataclass(frozen=True)
class Plot:
    last_turn: int  # Play stops as it begins, and that is at `ends`.
    ends: datetime
    # By turn: what is done as it begins, and who revolts in it.
    dealings: Mapping[int, Sequence[Move]] = field(default_factory=dict)
    revolts: Mapping[int, int] = field(default_factory=dict)
    is_good: Callable[["Season"], bool] = lambda season: True


class Season:
    def __init__(self, state: State, plot: Plot, seed: int) -> None:
        self.state, self.plot, self.seed = state, plot, seed
        self.rng, self.dice = random.Random(seed), self.new_dice()
        self.moves: list[tuple[int, object, datetime]] = []
        self.had_contingent = False

    @property
    def board(self) -> Board:
        return self.state.board

    def new_dice(self) -> RandomDice:
        return RandomDice(random.Random(self.seed))

    def play(self) -> None:
        self._do(self.board.organiser, gathering.Begin())
        while self.board.step != "over" and self.board.serial < self.plot.last_turn:
            for side, action in self._step():
                self._do(side, action)

    def _do(self, side: int, action: object) -> None:
        now = self.plot.ends - A_TURN * max(0, self.plot.last_turn - 1 - self.board.serial)
        self.state, _ = CAMPAIGN.apply(self.state, side, action, self.dice, now)
        self.moves.append((side, action, now))

    def _step(self) -> Iterator[Move]:
        """Each move is made before the next is thought of."""
        board, rng = self.board, self.rng
        if board.spoils:
            yield board.spoils.winner, battles.usual_spoils(board.spoils)
        elif board.step == "battles":
            yield from self._battle(board.open_battles[0])
        else:
            if board.step == "orders":
                yield from self.plot.dealings.get(board.serial, ())
                yield from self._raid()
            for side in awaited(board):
                yield side, self._choice(side, rng)

    def _choice(self, side: int, rng: random.Random) -> object:
        board, seen = self.board, view(self.state, side)
        match board.step:
            case "muster":
                return gathering.SealMuster(computer.muster(seen, rng))
            case "winter":
                return winter.PlanWinter(computer.winter(seen, rng)[0], ready=True)
            case "ballot":
                return victory.CastBallot(max(each for each in board.position.players if each != side))
        order, preferences = computer.orders(seen, rng)
        order = replace(order, revolt=self.plot.revolts.get(board.serial) == side)
        return orders.GiveOrder(order, preferences, ready=True)

    def _battle(self, battle: Battle) -> Iterator[Move]:
        for side in self.board.position.players:
            types = contingents.usual_contingent(self.board.position, side)
            if types and contingents.would_help(self.board, self.board.open_battles[0], side) is not None:
                self.had_contingent = True
                yield side, contingents.SendContingent(battle.number, types)
        yield from self._report(self.board.open_battles[0])

    def _raid(self) -> Iterator[Move]:
        """One in every other turn, by each clan in its turn."""
        side = self.board.serial // 2 % len(self.board.position.clans)
        if self.board.serial % 2 == 0 and (rivals := raids.rivals(self.board, side)):
            yield side, raids.OfferRaid(rivals[0])
            yield rivals[0], raids.OfferRaid(side)
            yield from self._report(self.board.raids[-1])

    def _report(self, battle: Battle) -> Iterator[Move]:
        [won] = self.rng.choices((0, 1), [len(army) ** 2 for army in battle.armies])
        outcome = Outcome(battle.sides[won])
        if not battle.is_raid:
            first, second = (
                _fallen(army, self.rng.randint(0, 2) if index == won else 4)
                for index, army in enumerate(battle.armies)
            )
            outcome = replace(outcome, lost=(first, second))
        yield battle.sides[won], reports.Report(battle.number, outcome)
        yield battle.sides[1 - won], reports.Confirm(battle.number, outcome)


def _fallen(army: tuple[Element, ...], count: int) -> tuple[int, ...]:
    return tuple(sorted([place for place in first_to_lose(army) if not army[place].leader][:count]))


def rehearse(state: State, plot: Plot) -> Season:
    """Every clan of the gathering campaign must have a player."""
    for seed in range(SEEDS):
        season = Season(state, plot, seed)
        with suppress(Refused):  # The war took a turn that rules out one of the plot's dealings.
            season.play()
            if plot.is_good(season):
                return season
    raise RuntimeError("No war fits the demo's plot.")
