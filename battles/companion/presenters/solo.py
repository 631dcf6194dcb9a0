"""What the dock shows in the solo general's turn."""

from dataclasses import dataclass
from typing import Literal

from battles.companion.rules.combat import engagements
from battles.companion.rules.muster import HOLDS_TROOPS_BACK
from battles.companion.rules.solo import character, general, questions, targets
from battles.companion.rules.solo.notes import FAR, GAPS
from battles.companion.rules.solo.targets import Strike, Target
from battles.companion.rules.state import Board, Command, Name
from battles.companion.rules.stratagems import COMPUTER, describe_plan
from core.text.messages import Message
from pregame.rules.temperament import name_of, nature_of


@dataclass(frozen=True)
class SoloStep:
    board: Board
    # "paused" is a battle that was stored in the computer's turn, before it had a general.
    kind: Literal["hiding", "gap", "foe", "paused", "orders", "strike", "melees", "done"]
    clan: Command | None = None
    strike: Strike | None = None

    gaps, far = GAPS[:-1], FAR

    @property
    def arrival(self) -> Message | None:
        """Where to put a clan that has come onto the table since it was last asked about."""
        board, clan = self.board, self.clan
        if clan is None or questions.notes_of(board).of(clan.id).seen_in or clan.turncoat:
            return None
        own = {clan.id, *(unit.id for unit in board.units_of(clan))}
        for played in board.sides[COMPUTER].played:
            if played.id in HOLDS_TROOPS_BACK and played.troops in own:
                return describe_plan(board, played)
        plan = board.terms.plan
        was_delayed = plan and plan.posts and not (clan.general or plan.post(clan.id))
        return Message("battle.solo.arrives", leader=clan.leader) if was_delayed else None

    @property
    def foes(self) -> list[Command]:
        """The clan that it faced last comes first, and the general's own troops last."""
        last = self.clan and questions.notes_of(self.board).of(self.clan.id).foe
        return sorted(questions.foes(self.board), key=lambda each: (each.id != last, each.general))

    @property
    def orders(self) -> list[tuple[Name, tuple[Message, ...]]]:
        notes = questions.notes_of(self.board)
        given = ((clan, notes.of(clan.id).orders) for clan in questions.acting(self.board))
        return [(clan.leader, orders.sentences) for clan, orders in given if orders]

    @property
    def ends_the_turn(self) -> bool:
        """Whether nothing is left to do once the figures have moved."""
        board = self.board
        return not (engagements.to_fight(board) or general.challenge(board) or targets.next_strike(board))

    @property
    def choices(self) -> list[tuple[Target, Name, str]]:
        """Each target, with its name and the selection that sets the attack up."""
        assert self.strike
        board, strike = self.board, self.strike
        found = strike.targets
        one_clan = len({each.unit.command for each in found}) == 1
        return [
            (each, each.unit.name if one_clan else board.label(each.unit), self._selection(strike, each))
            for each in found
        ]

    def _selection(self, strike: Strike, target: Target) -> str:
        pair = f"{strike.unit.id} {target.unit.id}"
        return f"{pair} kind=volley range={strike.band}" if strike.kind == "volley" else f"{pair} kind=melee"


def temperament_of(board: Board) -> Message:
    its = character.temperament_of(board)
    return Message("battle.solo.temperament", name=name_of(its), nature=nature_of(its))


def solo_step(board: Board) -> SoloStep | None:
    if not questions.is_its_turn(board):
        return None
    stages = questions.notes_of(board).stages
    if questions.must_ask_of_hiding(board):
        return SoloStep(board, "hiding")
    if asked := questions.question(board):
        return SoloStep(board, asked.what, asked.clan)
    if "given" not in stages:
        return SoloStep(board, "paused")
    if "moved" not in stages:
        return SoloStep(board, "orders")
    if strike := targets.next_strike(board):
        return SoloStep(board, "strike", strike=strike)
    return SoloStep(board, "melees" if engagements.to_fight(board) else "done")
