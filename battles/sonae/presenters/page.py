"""A battle in the words of its page."""

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battles.sonae.presenters.axes import Axes, Pose
from battles.sonae.presenters.picture import Picture
from battles.sonae.presenters.prospects import Prospect
from battles.sonae.rules import turns
from battles.sonae.rules.state import Activation, Board, Choice, Sonae, View
from core.engine.presenter import Presenter
from core.text.messages import Message


class Army:
    def __init__(self, board: Board, side: int, player: str) -> None:
        self.side, self.name, self.player = side, board.sides[side].name, player
        self.sonae = [each for each in board.sonae if each.side == side]
        self.lost, self.breaks_at = turns.losses(board, side)
        self.bases_lost = sum(len(each.lost) for each in self.sonae)


class SonaePage(Presenter[View]):
    has_secrets = False

    @property
    def board(self) -> Board:
        return self.seen.board

    def is_awaited(self, seen: View) -> bool:
        return seen.deciding

    @property
    def deciding(self) -> bool:
        """Whether the viewer has a move to make, other than a roll to enter."""
        return self.your_move and self.game.roll_awaited_from is None

    def name_of(self, side: int) -> str:
        """A side whose players gave no name is called after its army."""
        named = any(seat.given_name or seat.computer or seat.departed for seat in self.game.sides[side])
        return super().name_of(side) if named else self.board.sides[side].name

    @cached_property
    def axes(self) -> Axes:
        """The viewer's edge is the near one. On one device it is the host's, whoever is to move."""
        own_names = ("", self.player.name if self.player else "")
        near = min(self.held, key=lambda side: self.game.sides[side][0].name not in own_names, default=0)
        return Axes(self.board.table, near)

    @property
    def about(self) -> Axes:
        return self.axes

    @cached_property
    def armies(self) -> list[Army]:
        """The two armies, with the near one first."""
        return [Army(self.board, side, self.names[side]) for side in (self.axes.near, 1 - self.axes.near)]

    @cached_property
    def prospects(self) -> list[Prospect]:
        """What each sonae that the viewer may now choose could do, or else the one that acts."""
        board = self.board
        if not self.deciding or board.step in ("deploy", "pick"):
            return []
        if board.step == "act":
            return [Prospect(board, board.actor)]
        choices = turns.may_react(board) if board.step == "react" else turns.may_activate(board)
        return [Prospect(board, each) for each in choices]

    @cached_property
    def chosen(self) -> Prospect | None:
        """The page opens on the sonae with the best attack, and prefers any other to the commander."""

        def promise(each: Prospect) -> tuple[float, bool]:
            attacking = self.board.mapped and each.openings
            return (float(each.openings[0].chance) if attacking else -1, not each.sonae.commander)

        return max(self.prospects, key=promise, default=None)

    @property
    def in_focus(self) -> Sonae | None:
        """The sonae that the game is busy with."""
        board = self.board
        busy = None if self.ended else board.choice or board.reaction or board.activation
        return board.sonae[busy.sonae] if busy else None

    @property
    def usual_move(self) -> Pose | None:
        spot = self.chosen.usual_move() if self.chosen and self.board.step == "act" else None
        return self.axes.pose(spot) if spot else None

    @property
    def picture(self) -> Picture:
        return Picture(self.board, self.axes, self.prospects)

    @property
    def status(self) -> str:
        board, game = self.board, self.game
        if game.abandoned_by is not None:
            return _("%(name)s abandoned the battle.") % {"name": self.names[game.abandoned_by]}
        if board.result:
            return self._verdict(board.result.winner)
        if game.roll_awaited_from is not None:
            return _("Real dice are to be entered.")
        if self.deciding and game.one_device:
            return _("%(name)s: %(task)s") % {"name": self.names[self.acting_side], "task": self._task()}
        if self.deciding:
            return self._task()
        if any(seat.is_free for seat in game.seated):
            return _("Waiting for an opponent.")
        return {
            "deploy": _("Waiting for %(name)s to deploy."),
            "activate": _("Waiting for %(name)s to activate a sonae."),
            "react": _("Waiting for %(name)s to react."),
            "act": _("Waiting for %(name)s to act with %(lord)s."),
            "pick": _("Waiting for %(name)s to pick bases."),
        }[board.step] % {"name": self.names[board.awaited or 0], "lord": self.in_focus and self.in_focus.lord}

    def _verdict(self, winner: int | None) -> str:
        if winner is None:
            return _("The battle is drawn.")
        if winner == self.side and not self.game.one_device:
            return _("You win the battle.")
        return _("%(name)s wins the battle.") % {"name": self.names[winner]}

    def _task(self) -> str:
        board = self.board
        if board.step == "deploy":
            return _("Deploy your army.")
        if board.choice:
            return _picking(board.choice, board.sonae[board.choice.sonae].lord)
        if board.step == "react":
            return ngettext(
                "The enemy falters: you may try %(count)d reaction.",
                "The enemy falters: you may try %(count)d reactions.",
                board.offers,
            ) % {"count": board.offers}
        if board.acting:
            return _spending(board.acting, board.actor.lord)
        if self.game.one_device:
            return _("Choose a sonae and its dice.")
        return _("Your move: choose a sonae and its dice.")


def _picking(choice: Choice, lord: str) -> str:
    return {
        "meet": _("Pick the bases of %(lord)s that meet the attack on the %(face)s."),
        "loss": _("Pick the base that %(lord)s loses."),
        "gap": _("Pick the base that fills the gap in %(lord)s's front row."),
    }[choice.kind] % {"lord": lord, "face": Message(f"sonae.face.{choice.fight.face}")}


def _spending(acting: Activation, lord: str) -> str:
    fields = {"lord": lord, "actions": Message("sonae.actions", count=acting.actions)}
    if acting.reaction:
        return _("%(lord)s reacts, with one action.") % fields
    if acting.failures >= turns.FAILURES_THAT_END_A_TURN:
        return _("%(lord)s has %(actions)s. Then your turn ends.") % fields
    return _("%(lord)s has %(actions)s.") % fields
