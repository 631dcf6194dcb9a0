"""All that a page knows of a pregame, worked out only if the page asks."""

from dataclasses import replace

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from armies.rules.catalogue import standard_catalogue
from armies.rules.comparison import catalogue_changes
from core.engine import services
from core.engine.log import Line
from core.engine.models import Game, Rematch
from core.engine.presenter import Presenter
from core.engine.seats import held_by
from core.text.messages import Message
from pregame.presenters.delegation import Delegation
from pregame.presenters.deploying import named_turns
from pregame.presenters.effects import (
    Effect,
    Secret,
    hiding_places,
    instructions,
    own_secrets,
    standing_effects,
)
from pregame.presenters.enemy_line import EnemyLine
from pregame.presenters.names import side_name
from pregame.presenters.picture import Picture
from pregame.presenters.reveal import Reveal
from pregame.presenters.rosters import Roster
from pregame.presenters.teams import TeamPresenter, held_up, is_helper, is_undecided, stands_by
from pregame.rules import allocation, selection
from pregame.rules.state import HOST, Board, View, enemy
from pregame.rules.terms import HOUSE_RULES

WRONG_PERSON = Message("pregame.wrong-person")


class PregamePage(Presenter[View]):
    @cached_property
    def seen(self) -> View:
        """An open move on a shared device is shown from the mover's side, without their secrets."""
        return replace(super().seen, viewer=self.side)

    @cached_property
    def board(self) -> Board:
        return self.seen.board

    def name_of(self, side: int) -> str:
        return side_name(self.game, side, Roster(self.board, side, "").faction or "")

    def is_awaited(self, seen: View) -> bool:
        roller = None if self.game.one_device else self.game.roll_awaited_from
        if roller is None and held_up(seen):
            return is_undecided(seen, self.game, self.player)
        if roller is None and stands_by(seen, self.game, self.player):
            return False
        return seen.viewer in (seen.board.awaited if roller is None else (roller,))

    @cached_property
    def teams(self) -> list[TeamPresenter]:
        sides = enumerate(self.board.teams)
        return [TeamPresenter(self.game, team, self.seat, self.seen, side) for side, team in sides]

    @property
    def shared(self) -> bool:
        """Whether this is the page of a device that the players pass between them."""
        return self.game.one_device and self.side is not None

    @property
    def about(self) -> list[str] | None:
        return self.names if self.shared else None

    @property
    def cover(self) -> tuple[int, str] | None:
        if self.board.is_sealed and (cover := super().cover):
            return cover[0], str(Message(f"pregame.turn.{self.board.step}"))
        return None

    @property
    def may_look(self) -> bool:
        """Whether there are secrets that this page may show."""
        if self.shared:
            return self.game.holder is not None and not self.is_copy
        return self.side is not None

    @property
    def abandoned(self) -> bool:
        return self.game.abandoned_by is not None

    @property
    def status(self) -> str:
        if self.abandoned:
            return _("This game was abandoned.") if self.shared and not self.game.ending else super().status
        return str(self._progress())

    def _progress(self) -> Message:
        board, names, roller = self.board, self.names, self.game.roll_awaited_from
        if self.shared and roller is not None:
            return Message("pregame.roller-to-move", name=names[roller])
        if roller is None and held_up(self.seen):
            return self.teams[self.acting_side].status
        if board.step == "over" and board.result:
            winner = board.result.winner
            return Message("pregame.drawn") if winner is None else Message("pregame.won", name=names[winner])
        awaited = board.awaited if roller is None else (roller,)
        task = "roll" if roller is not None else "confirm" if board.result else board.step
        if self.side is None or not self.is_awaited(self.seen):
            return Message(f"pregame.waiting.{task}", names=tuple(names[side] for side in awaited))
        code = "pregame.named-move" if self.shared else "pregame.your-move"
        return Message(code, name=names[self.side], task=Message(f"pregame.task.{task}"))

    @cached_property
    def in_companion(self) -> bool:
        if self.board.step != "battle" or self.ended:
            return False
        return Game.objects.filter(sequel_of__pregame=self.game, abandoned_by=None).exists()

    @property
    def may_abandon(self) -> bool:
        return super().may_abandon and not (self.in_companion or is_helper(self.seen, self.game, self.player))

    @property
    def restartable(self) -> bool:
        return self.board.terms.occasion is not None

    @property
    def picks_partners(self) -> bool:
        return self.board.terms.occasion is None

    @property
    def allows_rematch(self) -> bool:
        """A campaign's battle is fought once."""
        return super().allows_rematch and not self.restartable and self.game.closed_because != WRONG_PERSON

    @property
    def earlier_game(self) -> Game | None:
        """The game that this is a rematch of, while the player can bring the same list again."""
        if self.board.step != "muster" or not self.your_move or self.game.one_device:
            return None
        if rematch := Rematch.objects.filter(game=self.game).select_related("earlier").first():
            before = services.view_of(self.rules, rematch.earlier, self.side)
            same = (before.board.terms, before.board.catalogue) == (self.board.terms, self.board.catalogue)
            was_there = self.player and self.side in held_by(self.player, rematch.earlier)
            return rematch.earlier if same and was_there and before.secrets.army else None
        return None

    @property
    def restart_url(self) -> str | None:
        """The host may start afresh until their bids are sealed. That grants no more than abandoning does."""
        board, guest = self.board, self.game.sides[enemy(HOST)][0]
        opening = board.step == "muster" and self.game.roll_awaited_from is not None
        bidding = board.step == "allocation" and HOST in board.awaited
        if self.side == HOST and guest.invited and not self.ended and (opening or bidding):
            return self.invitation_url(guest)
        return None

    @property
    def is_begun_afresh(self) -> bool:
        """Whether the viewer's side has left it for another, which a partner needs telling."""
        return self.side == HOST and self.game.closed_because == WRONG_PERSON

    @property
    def computer_side(self) -> int | None:
        return next((seat.side for seat in self.game.seated if seat.computer), None)

    def enemy_line(self, asked: str = "") -> EnemyLine | None:
        side = self.computer_side
        return (
            None
            if side is None or not self.board.reached("deployment")
            else EnemyLine(self.board, side, asked)
        )

    @property
    def opponent(self) -> str:
        return self.names[enemy(self.side or 0)]

    @property
    def terrain_begun(self) -> bool:
        return any(force.selection is not None for force in self.board.sides)

    @cached_property
    def rosters(self) -> list[Roster]:
        """The viewer's own comes first."""
        own = self.side or 0
        return [Roster(self.board, side, self.names[side]) for side in (own, enemy(own))]

    @cached_property
    def reveal(self) -> Reveal:
        return Reveal(self.seen)

    @cached_property
    def delegation(self) -> Delegation:
        return Delegation(self.seen, self.names, self.shared)

    @cached_property
    def picture(self) -> Picture:
        return Picture(self.seen, self.names)

    @property
    def effects(self) -> list[Effect]:
        return standing_effects(self.seen)

    @cached_property
    def instructions(self) -> list[Effect]:
        return instructions(self.board)

    @cached_property
    def hiding_places(self) -> list[tuple[Message, list[Message]]]:
        return hiding_places(self.seen)

    @cached_property
    def secrets(self) -> list[Secret]:
        return own_secrets(self.seen)

    @property
    def sealed(self) -> list[Message]:
        """What the viewer has sealed at this step."""
        secrets = self.seen.secrets
        if self.board.step == "allocation" and secrets.bids:
            return [Message("pregame.sealed", items=allocation.itemised(secrets.bids))]
        if self.board.step == "selection" and secrets.selection is not None:
            return [Message("pregame.sealed", items=selection.itemised(secrets.selection))]
        return [each.in_full for each in self.secrets] or [Message("pregame.no-plans")]

    @property
    def house_rules(self) -> list[tuple[str, Message]]:
        return [HOUSE_RULES[rule] for rule in self.board.terms.house_rules]

    @cached_property
    def catalogue_changes(self) -> list[Message] | None:
        """How the game's catalogue differs from the standard one, or None if it is that one."""
        standard, catalogue = standard_catalogue(), self.board.catalogue
        return None if catalogue == standard else catalogue_changes(standard, catalogue)

    @property
    def order_of_deployment(self) -> list[str]:
        turns = named_turns(self.board, self.names, lambda side, clan: self.teams[side].of(clan), self.seat)
        return [Line(0, "", None, name, message).html for name, message in turns]

    def spoken(self, side: int | None, message: Message) -> str:
        """Words a sentence about a side as the log would, with the side's name in bold."""
        return Line(0, "", side, "" if side is None else self.names[side], message).html
