"""Holds a campaign's changing state, its dice and its log while one action is applied."""

import random
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import Any

from campaigns.rules.position import Army, Clan, Position
from campaigns.rules.state import Battle, Board, State, Step, View
from campaigns.rules.times import next_deadline
from core.engine.context import ActionContext
from core.engine.dice import Dice
from core.text.messages import Message


class CampaignContext(ActionContext):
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

    def view(self, side: int) -> View:
        return View(side, self.board, self.secrets[side])

    def clan(self, side: int) -> Clan:
        return self.position.clans[side]

    def army(self, side: int) -> Army:
        army = self.clan(side).army
        assert army, f"{self.name(side)} has no army"
        return army

    def name(self, side: int) -> str:
        return self.board.clan_name(side)

    def when(self, moment: datetime) -> Message:
        return self.board.when(moment)

    @property
    def chapter(self) -> int:
        return self.board.serial

    def hidden_random(self, side: int) -> random.Random:
        """A source of chance for a computer player. It is not logged, so nobody can foresee its orders."""
        return random.Random(self.roll(side, Message("campaign.whim"), sides=2**62).face)

    def rank(self, sides: Iterable[int], purpose: Message) -> list[int]:
        """Orders sides by a D6, highest first. Those who tie roll again among themselves."""
        sides = list(sides)
        if len(sides) < 2:
            return sides
        return [side for tied in self._roll_all(sides, purpose) for side in self.rank(tied, purpose)]

    def highest(self, sides: Iterable[int], purpose: Message) -> int:
        """The side that rolls highest. Only a tie for first place is rolled again."""
        sides = list(sides)
        while len(sides) > 1:
            sides = self._roll_all(sides, purpose)[0]
        return sides[0]

    def _roll_all(self, sides: list[int], purpose: Message) -> list[list[int]]:
        """The sides in groups by what they rolled, highest first."""
        faces = {}
        for side in sides:
            die = self.roll(side, purpose)
            self.log("campaign.rank", side, die, purpose=purpose)
            faces[side] = die.face
        rolled = sorted(set(faces.values()), reverse=True)
        return [[side for side in sides if faces[side] == face] for face in rolled]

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

    def set_ready(self, side: int, ready: bool) -> None:
        others = set(self.board.ready) - {side}
        self.change(ready=tuple(sorted(others | {side} if ready else others)))

    def change(self, **changes: Any) -> None:
        self.board = replace(self.board, **changes)

    def change_battle(self, battle: Battle, **changes: Any) -> None:
        if battle.is_raid:
            changed, raids = replace(battle, **changes), self.board.raids
            self.change(raids=tuple(changed if each.number == battle.number else each for each in raids))
            return
        battles = list(self.board.battles)
        battles[battle.number - 1] = replace(battle, **changes)
        same_wait = battles[battle.number - 1].due == battle.due
        self.change(battles=tuple(battles), grace_given=self.board.grace_given and same_wait)

    def change_position(self, **changes: Any) -> None:
        self.change(position=replace(self.position, **changes))

    def change_clan(self, side: int, **changes: Any) -> None:
        self.change(position=self.position.with_clan(side, **changes))

    def change_army(self, side: int, **changes: Any) -> None:
        self.change_clan(side, army=replace(self.army(side), **changes))

    def change_secrets(self, side: int, **changes: Any) -> None:
        self.secrets[side] = replace(self.secrets[side], **changes)
