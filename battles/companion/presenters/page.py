"""All that a page knows of a battle, worked out only if the page asks."""

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from battles.companion.presenters.armies import ArmyPresenter
from battles.companion.presenters.honour import HonourPresenter
from battles.companion.presenters.turning_points import TurningPoint, turning_points
from battles.companion.presenters.victory import Score, score_of
from battles.companion.rules import duels, result, stratagems
from battles.companion.rules.honour import hooks as honour
from battles.companion.rules.moves import acts_for, in_battle, is_playing
from battles.companion.rules.state import NEUTRAL, SIDES, Board, Due, Stratagem, View, enemy
from core.engine.commanders import Commanders
from core.engine.game import Viewer
from core.engine.log import Line, read_log
from core.engine.models import Game, Seat
from core.engine.presenter import Presenter
from core.engine.services import view_of
from core.text.messages import Message, listed
from pregame.presenters.names import side_name
from pregame.records import CAMPAIGN_WORD
from pregame.rules import state as pregame_state
from pregame.rules.game import PREGAME

# The actions that a contingent's player leaves to the clan whose battle it is (R124).
FOR_THE_CLAN = ("report-result", "answer-report", "accept-verdict")


class BattlePage(Presenter[View]):
    @cached_property
    def side(self) -> Viewer:
        """A shared device shows the neutral side's page, unless a player has taken it."""
        if self.held and self.game.one_device:
            return self.game.holder if self.game.holder in SIDES and not self.is_copy else NEUTRAL
        if len(self.held) < 2:
            return next(iter(self.held), None)
        # An account into which version 0.1 merged both players is shown the side that is awaited.
        board = self.view_for(None).board
        wanted = (*(due.side for due in board.dues), *board.awaited, board.active, *self.held)
        return next(side for side in wanted if side in self.held)

    @property
    def acting_side(self) -> int:
        return 1 if self.side == 1 else 0

    @cached_property
    def seen(self) -> View:
        return self.view_for(self.side)

    @property
    def board(self) -> Board:
        return self.seen.board

    def name_of(self, side: int) -> str:
        """On one device the host holds the neutral seat too, and must not be numbered as a namesake."""
        if side != NEUTRAL:
            return side_name(self.game, side, self.board.sides[side].faction_name or super().name_of(side))
        unnamed = self.game.one_device or not self.game.sides[side][0].given_name
        return _("The referee") if unnamed else super().name_of(side)

    @property
    def playing(self) -> bool:
        return is_playing(self.seen)

    def acts_for(self, side: int) -> bool:
        return acts_for(self.board, self.side, side)

    @property
    def refereed(self) -> bool:
        return bool(self.board.terms.honour and self.board.terms.honour.referee)

    @property
    def is_secret_step(self) -> bool:
        return self.board.step in ("muster", "plans")

    @property
    def cover(self) -> tuple[int, str] | None:
        game = self.game
        uncovered = self.side != NEUTRAL or not game.one_device or game.roll_awaited_from is not None
        if uncovered or self.ended or not self.is_secret_step:
            return None
        if self.board.step == "muster":
            return self.board.awaited[0], _("It is their turn to bring an army.")
        return self.board.awaited[0], _("It is their turn to plan stratagems.")

    @property
    def free_seats(self) -> list[Seat]:
        return [seat for seat in super().free_seats if seat.side != NEUTRAL or self.refereed]

    @property
    def may_abandon(self) -> bool:
        return self.playing and not self.ended and not self.is_helper

    @property
    def restartable(self) -> bool:
        return self.pregame is not None

    @property
    def picks_partners(self) -> bool:
        return self.pregame_board is None or self.pregame_board.terms.occasion is None

    @property
    def allows_rematch(self) -> bool:
        """A battle that followed a pregame has its rematch there."""
        seated = all(any(s.player_id or s.computer for s in seats) for seats in self.game.sides[:NEUTRAL])
        return self.ended and self.playing and seated and self.pregame is None

    @cached_property
    def pregame(self) -> Game | None:
        """A tap needs only its id, which came with the battle. The rest is fetched if it is asked for."""
        if not hasattr(self.game, "pregame_id"):
            return Game.objects.filter(sequel__battle=self.game).defer("state").first()
        return Game.from_db("default", ["id"], [self.game.pregame_id]) if self.game.pregame_id else None

    @property
    def address(self) -> Game:
        return self.pregame if self.pregame and self.game.abandoned_by is None else self.game

    @cached_property
    def pregame_board(self) -> pregame_state.Board | None:
        return view_of(PREGAME, self.pregame, None).board if self.pregame else None

    @cached_property
    def campaign_word(self) -> Line | None:
        """What the pregame's campaign last made of the result."""
        lines = read_log(self.pregame, self.names, kinds=[CAMPAIGN_WORD]) if self.pregame else []
        return lines[-1] if lines else None

    @cached_property
    def armies(self) -> list[ArmyPresenter]:
        """Both armies, with the viewer's own first."""
        order = (1, 0) if self.side == 1 and not self.board.alone else SIDES
        can_mark = in_battle(self.seen) and not self.ended
        return [
            ArmyPresenter(self.board, n, self.names[n], self.acts_for(n), can_mark, self.teams[n])
            for n in order
        ]

    @cached_property
    def teams(self) -> list[Commanders]:
        return [Commanders(self.game, team, self.seat) for team in self.seen.teams]

    @cached_property
    def is_helper(self) -> bool:
        return any(team.reader_helps for team in self.teams)

    def may_make(self, action: type) -> bool:
        return not (self.is_helper and self.rules.names[action] in FOR_THE_CLAN)

    @property
    def honour_armies(self) -> list[ArmyPresenter]:
        """Both armies, with the viewer's own first, or else the one that is to move."""
        first = self.board.active if self.board.alone or self.side not in SIDES else self.side
        return sorted(self.armies, key=lambda army: army.number != first)

    @property
    def active(self) -> ArmyPresenter:
        return next(army for army in self.armies if army.number == self.board.active)

    @cached_property
    def honour(self) -> HonourPresenter:
        return HonourPresenter(self.seen)

    @cached_property
    def score(self) -> Score | None:
        return score_of(self.board, self.names)

    @property
    def due(self) -> Due:
        """The roll to show next. The viewer's own come first, and then a partner's."""
        return min(
            self.board.dues, key=lambda due: (not self.acts_for(due.side), bool(self.partner_for(due)))
        )

    def partner_for(self, due: Due) -> Seat | None:
        """The viewer's partner, if the roll is for a clan of theirs."""
        team = self.teams[due.side]
        return team.of(due.command) if team.is_partners(due.command) else None

    def plan_of(self, stratagem: Stratagem) -> Message:
        return stratagems.describe_plan(self.board, stratagem)

    def why_not_now(self, stratagem: Stratagem) -> Message | None:
        return stratagems.why_not_now(self.board, self.acting_side, stratagem)

    @property
    def may_flank(self) -> bool:
        return any(s.id == "flank-march" and not self.why_not_now(s) for s in self.seen.secrets.stratagems)

    @property
    def undoable_line(self) -> str:
        latest = self.seen.undo.stack[-1]
        return latest.message.worded(who="" if latest.side is None else self.names[latest.side])

    @property
    def why_not_over(self) -> Message | None:
        return result.why_not_over(self.board)

    @cached_property
    def awaited(self) -> tuple[int, ...]:
        board, asked_by = self.board, self.seen.undo.asked_by
        if self.ended:
            return ()
        if self.game.roll_awaited_from is not None:
            return (self.game.roll_awaited_from,)
        if board.step != "battle":
            return SIDES if board.step == "ready" else board.awaited
        if asked_by is not None:
            return (enemy(asked_by),)
        if board.result and not self.why_not_over:
            return (enemy(board.result.reported_by),)
        owing = {due.side for due in board.dues} | set(honour.waiting_for(board))
        return tuple(sorted(owing)) or (SIDES if board.time_up else (board.active,))

    @property
    def your_move(self) -> bool:
        if self.is_helper and self._confirming:
            return False
        alone = self.board.alone and is_playing(self.seen)
        return bool(self.awaited) and (alone or self.seen.viewer in self.awaited)

    @property
    def status(self) -> str:
        board, game = self.board, self.game
        if game.abandoned_by is not None:
            abandoned = _("%(player)s abandoned this battle.") % {"player": self.names[game.abandoned_by]}
            return str(game.ending or abandoned)
        if board.step == "over":
            return self.outcome
        waiting = {"players": listed(self.names[side] for side in self.awaited)}
        if task := self._task():
            return task[0] if self.your_move else task[1] % waiting
        if board.time_up:
            return _("Time is up. Check the score.")
        own = self.seen.viewer == board.active and not board.alone
        turn = _("Turn %(turn)s: your move.") if own else _("Turn %(turn)s: %(player)s to move.")
        turn %= {"turn": self.score.turn if self.score else board.turn, "player": self.names[board.active]}
        if board.alone or self.awaited == (board.active,):
            return turn
        waits = _("Waiting for you.") if self.your_move else _("Waiting for %(players)s.") % waiting
        return f"{turn} {waits}"

    @property
    def _confirming(self) -> bool:
        """Whether a reported result waits for nothing but its answer."""
        held_up = self.game.roll_awaited_from is not None or self.seen.undo.asked_by is not None
        return bool(self.board.result) and not held_up and not self.why_not_over

    def _task(self) -> tuple[str, str] | None:
        """What is awaited outside the run of turns: as said to whoever must do it, and to the others."""
        step, rolling = self.board.step, self.game.roll_awaited_from is not None
        if step == "battle":
            if not self._confirming:
                return None
            return _("Your move: confirm the result."), _("Waiting for %(players)s to confirm the result.")
        if rolling:
            others = _("Waiting for %(players)s to enter or confirm a roll.")
            return _("Your move: enter or confirm a roll."), others
        if step == "muster":
            return _("Your move: bring an army."), _("Waiting for %(players)s to bring an army.")
        if step == "plans":
            return _("Your move: plan stratagems."), _("Waiting for %(players)s to plan.")
        is_fixed = self.score and self.score.scenario.first is not None
        own = _("Begin when ready.") if is_fixed else _("Say who moves first.")
        return own, _("The battle is about to begin.")

    @property
    def outcome(self) -> str:
        winner = self.board.result.winner if self.board.result else None
        if winner is None:
            return _("The battle is drawn.")
        return _("%(player)s wins the field.") % {"player": self.names[winner]}

    @cached_property
    def turning_points(self) -> list[TurningPoint]:
        return turning_points(self.board, self.names, read_log(self.game, self.names))

    @property
    def moral_victors(self) -> tuple[int | None, int | None]:
        """The side with more heads, and the side with more honour."""
        return duels.more_heads(self.board), result.more_honour(self.board)
