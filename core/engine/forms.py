"""A move as a form: what a game's page posts, and how the post becomes an action."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from django import forms
from django.db import IntegrityError
from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.html import format_html

from core.accounts.models import Player, new_token
from core.engine import drafts, services
from core.engine.game import Action, Refused, Rules, View, digest
from core.engine.models import Game, Seat
from core.engine.real_dice import ASKED
from core.text.messages import Message
from core.ui.templating import why

ANY_MOMENT = "any"


class Repeat(Exception):
    """The request has had its effect already."""


def show_refusal(form: forms.BaseForm, refusal: Refused) -> None:
    """Puts the reason beside the field at fault, if the form has it."""
    reason = str(refusal.message)
    if refusal.ruling:
        reason = format_html("{}{}", reason, why(refusal.ruling))
    form.add_error(refusal.part if refusal.part in form.fields else None, reason)


def request_key(player: Player, data: QueryDict) -> str:
    """Names a posted move. Its nonce makes each showing of a form a request of its own."""
    sent: list[Any] = sorted(item for item in data.lists() if item[0] != "csrfmiddlewaretoken")
    return digest(digest(player.pk, sent))  # Twice, to match the receipts that are stored.


def moment_of(rules: Rules[Any, Any, View], game: Game, side: int, seen: View) -> str:
    """What a form is stamped with. On one device, it is good only for this side, in these hands."""
    moment = rules.moment(seen)
    return digest(moment, side, game.holder) if game.one_device else moment


class MoveForm(forms.Form, Generic[View, Action]):
    """Built from a view, never from a state. Its fields are named as the rules name an action's parts."""

    name: ClassVar[str]
    makes: ClassVar[type]
    # A form of nothing but buttons has no typing to protect, and follows every refresh.
    only_buttons: ClassVar[bool] = False
    # If it comes from an earlier moment, it is refused but shown again with what was typed.
    outlasts_a_moment: ClassVar[bool] = False
    # It means the same at any moment, so a new one neither empties it nor has it refused.
    fits_any_moment: ClassVar[bool] = False
    # Teammates see what each other have filled in, before any of them sends it.
    shares_draft: ClassVar[bool] = False
    # It is in a menu that is seldom open, so its fields are made only if they are asked for.
    is_folded: ClassVar[bool] = False

    def __init__(
        self,
        seen: View,
        moment: str,
        player: Player,
        data: QueryDict | None = None,
        about: Any = None,
        seat: int | None = None,
    ) -> None:
        super().__init__(data, auto_id=f"{self.name}-%s", label_suffix="", use_required_attribute=False)
        self.seen, self.player, self.about = seen, player, about
        self.seat = seat  # The number of the player's seat.
        self.draft: drafts.Shared | None = None
        self.moment = ANY_MOMENT if self.fits_any_moment else moment
        if self.is_folded:
            del self.fields
        else:
            self.add_fields()

    @cached_property
    def fields(self) -> dict[str, forms.Field]:  # type: ignore[override]
        self.fields = {}
        self.add_fields()
        return self.fields

    @cached_property
    def nonce(self) -> str:
        return new_token()

    def add_fields(self) -> None:
        pass

    def action(self) -> Action:
        """The action that the valid form asks for. It may raise Refused."""
        made: Action = self.makes(**self.cleaned_data)
        return made

    @property
    def stamp(self) -> str:
        """While this stays the same, a refresh leaves the form alone, with whatever is typed in it."""
        asked = [
            (name, field.initial, list(getattr(field, "choices", ()))) for name, field in self.fields.items()
        ]
        # A page may refresh into another player's, as when somebody signs out in another tab.
        viewer = getattr(self.seen, "viewer", None)
        return digest(viewer, self.name, self.moment, None if self.only_buttons else (asked, self.shows()))

    def shows(self) -> object:
        """Whatever else is written inside the form, that may change while its fields do not."""
        return None


@dataclass
class MoveForms:
    """The forms that one side is offered on one page, and what becomes of a post of one."""

    rules: Rules[Any, Any, Any]
    form_types: Sequence[type[MoveForm[Any, Any]]]
    game: Game
    side: int
    player: Player
    seen: Any
    about: Any = None  # What the page is about, where that is less than the whole game.
    refused_form: MoveForm[Any, Any] | None = None
    # Why a post was refused, when its form is no longer on the page.
    refusal: Message | None = None

    @cached_property
    def moment(self) -> str:
        return moment_of(self.rules, self.game, self.side, self.seen)

    @cached_property
    def seat(self) -> Seat | None:
        own = (each for each in self.game.team(self.side) if each.player_id == self.player.pk)
        return next(own, None)

    @property
    def was_refused(self) -> bool:
        return bool(self.refusal or self.refused_form)

    @property
    def forms(self) -> dict[str, MoveForm[Any, Any]]:
        """The open forms by name. A form that was refused comes with what was typed in it."""
        refused = self.refused_form
        return {
            name: refused if refused and refused.name == name else self._form(form_type)
            for name, form_type in self._open.items()
        }

    def bind(self, data: QueryDict) -> MoveForm[Any, Any]:
        if self.game.ending:
            raise Refused("engine.ended", why=self.game.ending)
        form_type = self._open.get(data.get("move", ""))
        if self.game.roll_awaited_from is not None and form_type is None:
            raise services.RollFirst
        if data.get("moment") != self.moment and not (form_type and form_type.fits_any_moment):
            raise services.MovedOn
        if form_type is None:
            raise Refused("engine.not-yours")
        return self._form(form_type, data)

    def play(self, data: QueryDict) -> None:
        """Runs a posted move, an edit to a draft, or an answer about real dice, in a locked game.

        It raises Repeat or Refused, which must roll the transaction back. The page's forms then say why.
        """
        if drafts.DRAFT in data:
            return self._edit_draft(data)
        try:
            self.game.receipts.create(key=request_key(self.player, data))
        except IntegrityError:
            raise Repeat from None
        try:
            if ASKED in data:
                services.answer_roll(self.rules, self.game, self.side, data)
                return self._drop_drafts("")
            self.refused_form = form = self.bind(data)
            if form.is_valid():
                services.run_action(self.rules, self.game, self.side, form.action())
                return self._drop_drafts(form.name)
        except Refused as refusal:
            if type(refusal) is services.MovedOn:
                self.refused_form = self._outlasting(data)
            if self.refused_form:
                show_refusal(self.refused_form, refusal)
            else:
                self.refusal = refusal.message
            raise
        raise Refused("engine.ill-formed")

    def _outlasting(self, data: QueryDict) -> MoveForm[Any, Any] | None:
        """On one device the earlier moment may have been in other hands, whose typing is secret."""
        form_type = self._open.get(data.get("move", ""))
        if form_type is None or not form_type.outlasts_a_moment or self.game.one_device:
            return None
        return self._form(form_type, data)

    def _edit_draft(self, data: QueryDict) -> None:
        """One that comes too late is dropped without a word, since the answer shows why."""
        form_type = self._open.get(data.get("move", ""))
        if form_type and (form := self._form(form_type)).draft and self.seat:
            drafts.edit(form, form.name, self.moment, self.seat, data)

    def _drop_drafts(self, sent: str) -> None:
        """Deletes the draft of the move that was sent, and any side's whose moment has passed."""
        rules, game = self.rules, self.game
        for draft in game.drafts.all() if drafts.has_teams(game) else ():
            now = rules.moment(services.view_of(rules, game, draft.side))
            if draft.moment != now or (draft.side, draft.move) == (self.side, sent):
                draft.delete()

    def _form(self, form_type: type[MoveForm[Any, Any]], data: QueryDict | None = None) -> MoveForm[Any, Any]:
        seat = self.seat
        form = form_type(self.seen, self.moment, self.player, data, self.about, seat.number if seat else None)
        if seat and form.shares_draft and self.game.team(self.side)[1:]:
            form.draft = drafts.share(form, form.name, self.moment, seat)
        return form

    @cached_property
    def _open(self) -> dict[str, type[MoveForm[Any, Any]]]:
        moves = services.open_moves(self.rules, self.game, self.seen)
        return {form_type.name: form_type for form_type in self.form_types if form_type.makes in moves}
