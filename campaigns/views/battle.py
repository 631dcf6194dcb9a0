"""The page of a battle or a raid."""

from typing import Any

from django.http import Http404, HttpResponse

from campaigns import services
from campaigns.forms.battle import BATTLE_FORMS
from campaigns.forms.raids import CallOffForm, ContingentForm
from campaigns.forms.seats import stand_in_forms
from campaigns.lookup import find_battle
from campaigns.presenters.battle import battle_context
from campaigns.presenters.page import CampaignPage
from campaigns.presenters.stories import story_context, unfought_context
from campaigns.rules import contingents, raids, reports
from campaigns.rules.state import FIRST_RAID, Battle
from campaigns.seating.people import battle_at
from campaigns.views.pages import CampaignView, Forms
from core.engine.forms import MoveForms


class BattleView(CampaignView):
    template = "battle"
    battle: Battle | None = None
    battles: tuple[Battle, ...] = ()  # All of its turn's, unless it is a raid.

    def about(self, page: CampaignPage) -> Battle | None:
        """The battle, if it is still on the board."""
        board = page.board
        return battle_at(board, (*board.battles, *board.raids), self.kwargs["serial"], self.kwargs["number"])

    def form_types(self, page: CampaignPage) -> Forms:
        board, side = page.board, page.seen.side
        if not (battle := self.about(page)):
            return []
        moves = reports.moves_in(board, battle, side)
        if raids.may_call_off(battle, side):
            moves.append(raids.CallOffRaid)
        if contingents.would_help(board, battle, side) is not None:
            moves.append(contingents.SendContingent)
        forms = [form for form in (*BATTLE_FORMS, CallOffForm, ContingentForm) if form.makes in moves]
        return [*forms, *stand_in_forms(page.game, battle, side)]

    def show(self, page: CampaignPage, moves: MoveForms | None) -> HttpResponse:
        board, serial, number = page.board, self.kwargs["serial"], self.kwargs["number"]
        if number < FIRST_RAID:
            self.battles = services.battles_of(page.game.pk, board, serial)
            self.battle = next((each for each in self.battles if each.number == number), None)
        else:
            self.battle = find_battle(page.game.pk, board, serial, number)
        if not self.battle:
            if serial > board.serial or number - FIRST_RAID not in range(board.raids_agreed):
                raise Http404
            self.template = "raids/off"
        return super().show(page, moves)

    def context(self, page: CampaignPage) -> dict[str, Any]:
        serial = self.kwargs["serial"]
        if not (battle := self.battle):
            return unfought_context(self.request, page, serial, self.kwargs["number"])
        stories = story_context(self.request, page, serial, battle)
        return battle_context(page, serial, self.battles, battle) | stories
