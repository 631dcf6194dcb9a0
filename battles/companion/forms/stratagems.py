"""Playing a stratagem, coming upon the computer's, and answering its questions."""

from django.utils.translation import gettext as _

from battles.companion.forms.base import BattleForm
from battles.companion.forms.taps import Tap
from battles.companion.rules import stratagems
from battles.companion.rules.game import Action
from battles.companion.rules.solo.questions import Tell
from battles.companion.rules.state import enemy
from core.engine.game import Refused
from core.ui.forms import pick_one, pick_some


class StratagemForm(BattleForm):
    @property
    def side(self) -> int:
        return self.seen.viewer or 0

    def in_play(self, side: int) -> list[tuple[int, str]]:
        return [(clan.id, str(clan.leader)) for clan in self.board.clans_in_play(side)]

    def unplayed(self, id: str) -> list[int]:
        own = enumerate(self.seen.secrets.stratagems)
        return [index for index, each in own if (each.id, each.fate) == (id, "secret")]


class FeignForm(StratagemForm):
    name, makes = "feign", stratagems.Play

    def add_fields(self) -> None:
        self.fields["clan"] = pick_one(_("Which clan pulls back?"), self.in_play(self.side))
        label = _("Enemy clans that had a unit within initiative range of it")
        self.fields["enemies"] = pick_some(label, self.in_play(enemy(self.side)))

    @property
    def next_up(self) -> int | None:
        return next(iter(self.unplayed("feigned-flight")), None)

    def action(self) -> Action:
        if self.next_up is None:
            raise Refused("battle.no-feigned-flight")
        return stratagems.Play(self.next_up, tuple(self.cleaned_data["enemies"]), self.cleaned_data["clan"])


class AmbushForm(StratagemForm):
    name, makes = "ambush", stratagems.Play

    def add_fields(self) -> None:
        own = self.seen.secrets.stratagems
        # The page draws a button for each.
        self.waiting = [
            (index, str(stratagems.describe_plan(self.board, own[index])))
            for index in self.unplayed("ambush")
        ]
        self.fields["stratagem"] = pick_one(_("Which ambush?"), self.waiting)
        label = _("Enemy clans with units within initiative range of it")
        self.fields["enemies"] = pick_some(label, self.in_play(enemy(self.side)))

    def action(self) -> Action:
        return stratagems.Play(self.cleaned_data["stratagem"], tuple(self.cleaned_data["enemies"]))


class ScoutForm(StratagemForm):
    name, makes = "scout", stratagems.Scout

    def add_fields(self) -> None:
        self.fields["piece"] = pick_one(_("Piece"), enumerate(map(str, self.board.pieces)))
        label = _("Your clans within 6″ of it")
        self.fields["clans"] = pick_some(label, self.in_play(enemy(stratagems.COMPUTER)))

    def action(self) -> Action:
        return stratagems.Scout(self.cleaned_data["piece"], tuple(self.cleaned_data["clans"]))


TellTap = Tap.of("tell", Tell, lambda *parts: parts)

FORMS = (FeignForm, AmbushForm, ScoutForm, TellTap)
