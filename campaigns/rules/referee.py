"""Holds the state, the dice and the log while one action is applied."""

import random
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import Any

from campaigns.rules.position import Army, Clan, Position
from campaigns.rules.state import Battle, Board, State, Step, View
from campaigns.rules.times import in_words, next_deadline
from core.engine.context import ActionContext
from core.engine.dice import Dice


class Referee(ActionContext):
    def __init__(self, state: State, dice: Dice, now: datetime) -> None:
        super().__init__(dice)
        self.board: Board = state.board
        self.secrets = list(state.secrets)
        self.now = now

    @property
    def state(self) -> State:
        return State(self.board, tuple(self.secrets))

    @property
    def position(self) -> Position:
        return self.board.position

    @property
    def waits_from(self) -> datetime:
        """When a battle's new wait starts. The whole of a pause is added to it when that ends."""
        return self.board.paused[0] if self.board.paused else self.now

    def view(self, seat: int) -> View:
        return View(seat, self.board, self.secrets[seat])

    def clan(self, seat: int) -> Clan:
        return self.position.clans[seat]

    def army(self, seat: int) -> Army:
        army = self.clan(seat).army
        assert army, f"{self.name(seat)} has no army"
        return army

    def name(self, seat: int) -> str:
        return self.board.clan_name(seat)

    def when(self, moment: datetime) -> str:
        return in_words(moment, self.board.times)

    def has_rule(self, rule: str) -> bool:
        return rule in self.board.settings.house_rules

    def is_computer(self, seat: int) -> bool:
        return self.board.run_by_computer(seat)

    @property
    def chapter(self) -> int:
        return self.board.serial

    def whim(self, seat: int) -> random.Random:
        """Chance for a computer player. It is never logged, so that nobody can foresee its orders."""
        return random.Random(self.roll(seat, "the computer's whim", sides=2**62).face)

    def rank(self, seats: Iterable[int], purpose: str) -> list[int]:
        """Highest D6 first. Those who tie roll again among themselves."""
        seats = list(seats)
        if len(seats) < 2:
            return seats
        return [seat for tied in self._roll_all(seats, purpose) for seat in self.rank(tied, purpose)]

    def highest(self, seats: Iterable[int], purpose: str) -> int:
        """Only a tie for first place is rolled again."""
        seats = list(seats)
        while len(seats) > 1:
            seats = self._roll_all(seats, purpose)[0]
        return seats[0]

    def _roll_all(self, seats: list[int], purpose: str) -> list[list[int]]:
        """The seats in groups by what they rolled, highest first."""
        faces = {}
        for seat in seats:
            die = self.roll(seat, purpose)
            self.note("rank", seat, f"rolls for {purpose}.", die)
            faces[seat] = die.face
        rolled = sorted(set(faces.values()), reverse=True)
        return [[seat for seat in seats if faces[seat] == face] for face in rolled]

    def begin(self, step: Step, due: datetime | None = None) -> None:
        self.change(step=step, ready=(), due=due, grace_given=False, extended_to=None, wound_back=None)

    def begin_with_deadline(self, step: Step) -> None:
        self.begin(step)
        self.schedule()

    def schedule(self) -> None:
        evening = self.board.evening
        due = next_deadline(self.board.times, self.now, evening)
        if not evening or due > evening.until:
            evening, due = None, max(due, self.board.extended_to or due)
        self.change(due=due, evening=evening, grace_given=False)

    def set_ready(self, seat: int, ready: bool) -> None:
        others = set(self.board.ready) - {seat}
        self.change(ready=tuple(sorted(others | {seat} if ready else others)))

    def change(self, **changes: Any) -> None:
        self.board = replace(self.board, **changes)

    def change_battle(self, battle: Battle, **changes: Any) -> None:
        battles = list(self.board.battles)
        battles[battle.number - 1] = replace(battle, **changes)
        same_wait = battles[battle.number - 1].due == battle.due
        self.change(battles=tuple(battles), grace_given=self.board.grace_given and same_wait)

    def change_position(self, **changes: Any) -> None:
        self.change(position=replace(self.position, **changes))

    def change_clan(self, seat: int, **changes: Any) -> None:
        clans = list(self.position.clans)
        clans[seat] = replace(clans[seat], **changes)
        self.change_position(clans=tuple(clans))

    def change_army(self, seat: int, **changes: Any) -> None:
        self.change_clan(seat, army=replace(self.army(seat), **changes))

    def change_secrets(self, seat: int, **changes: Any) -> None:
        self.secrets[seat] = replace(self.secrets[seat], **changes)
