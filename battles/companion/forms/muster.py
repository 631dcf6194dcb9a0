"""Bringing a force, and planning its stratagems, for a battle with no pregame."""

from collections import Counter
from dataclasses import replace

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.rules.catalogue import standard_catalogue
from armies.rules.limits import LONGEST_NAME
from battles.companion.forms.base import BattleForm, menu
from battles.companion.rules.forces import TypedCommand, TypedUnit
from battles.companion.rules.game import Action
from battles.companion.rules.muster import FLANKS, BringList, Plan, SealPlans, TypeForce
from battles.companion.rules.state import Command, Stratagem, Unit, View
from battles.companion.rules.teams import BringClans
from battles.companion.typed.reader import Reading, Unreadable, answered, read_commands, write_commands
from core.engine.game import digest
from pregame.forms.muster import ArmyField
from pregame.forms.partners import ClanPicker
from pregame.rules.plans import PLANNED

GIVE_UP = "none"
LONGEST_TYPING = 30_000
EXAMPLE = """\
Takeda Shingen (9):
- Hatamoto
Yamagata Masakage:
- 2 Mounted samurai
- 3 Ashigaru spears (strength 3)
Baba Nobuharu: Monks, 2 Archers"""
PLACES = {
    "ambush": _("in the wood by the bridge"),
    "woodpecker": _("in the village"),
    "guides": _("across the marsh"),
}
# Each commander, with each of his units and how many there are of it.
Roster = list[tuple[Command | TypedCommand, list[tuple[Unit | TypedUnit, int]]]]


class BringListForm(BattleForm):
    name, makes = "army", BringList

    def add_fields(self) -> None:
        field = ArmyField(self.player, None, 0, discreet=self.board.alone)
        # A list on paper is typed in, by the other form.
        field.allow_paper = False
        field.initial = self.seen.secrets.list_id or None
        self.army_field = self.fields["army"] = field

    def action(self) -> Action:
        offer = self.army_field.offers[self.cleaned_data["army"]]
        return BringList(offer.army, offer.catalogue, "" if offer.starter else offer.key)


class TypeForceForm(BattleForm):
    """The first post only reads the army back. The second brings it, if it still reads the same."""

    name, makes = "force", TypeForce
    example = EXAMPLE
    reading: Reading | None = None

    def add_fields(self) -> None:
        force = self.seen.secrets.force
        typed = force if force and force.side.points is None else None
        line, answer = self.data.get("answer", "").partition(" ")[::2]
        text = self.data.get("commands", "")
        if answer and len(text) <= LONGEST_TYPING:
            self.data = dict(self.data.items()) | {"commands": answered(text, line, answer)}
        self.fields["title"] = forms.CharField(
            label=_("The army's name"),
            max_length=LONGEST_NAME,
            required=False,
            initial=typed and typed.side.name,
            help_text=_("Optional."),
        )
        self.fields["commands"] = forms.CharField(
            label=_("Commanders and units"),
            max_length=LONGEST_TYPING,
            strip=False,
            initial=typed and write_commands(typed),
            widget=forms.Textarea({"rows": 9, "spellcheck": "false"}),
            error_messages={"required": _("Type the general, and at least one more commander.")},
        )

    def clean_commands(self) -> tuple[TypedCommand, ...]:
        try:
            self.reading = read_commands(self.cleaned_data["commands"])
        except Unreadable as unreadable:
            raise forms.ValidationError([str(fault) for fault in unreadable.faults]) from None
        return self.reading.commands

    def is_valid(self) -> bool:
        return super().is_valid() and self.data.get("read") == self.read

    @property
    def read(self) -> str:
        return digest(self.reading)

    def action(self) -> Action:
        commands = self.cleaned_data["commands"]
        untitled = _("The army of %(general)s") % {"general": commands[0].leader}
        return TypeForce(self.cleaned_data["title"] or untitled[:LONGEST_NAME], commands)

    @property
    def as_read(self) -> Roster:
        commands = self.reading.commands if self.reading else ()
        return [(each, list(Counter(each.units).items())) for each in commands]

    @property
    def as_brought(self) -> Roster:
        force = self.seen.secrets.force
        if force is None or force.side.points is not None:
            return []
        return [(c, [(u, 1) for u in force.units if u.command == c.id]) for c in force.commands]


class BringClansForm(ClanPicker[View, Action], BattleForm):
    name, makes = "clans", BringClans

    def action(self) -> Action:
        assert self.seat is not None
        saved, clans = self.picked()
        return BringClans(self.seat, replace(saved.army, clans=clans), saved.catalogue, saved.pk)


class PlansForm(BattleForm):
    name, makes = "plans", SealPlans
    shares_draft = True

    def add_fields(self) -> None:
        for n, stratagem in enumerate(self.seen.secrets.stratagems):
            if stratagem.id in PLANNED:
                self.fields[f"troops{n}"] = self._troops(stratagem)
                self.fields[f"where{n}"] = self._where(stratagem)

    def effect_of(self, stratagem: Stratagem) -> str:
        usual = standard_catalogue().stratagem.get(stratagem.id)
        return stratagem.effect or (usual.effect if usual else "")

    def action(self) -> Action:
        return SealPlans(tuple(map(self._plan, range(len(self.seen.secrets.stratagems)))))

    def _plan(self, n: int) -> Plan | None:
        troops = self.cleaned_data.get(f"troops{n}", GIVE_UP)
        return None if troops == GIVE_UP else Plan(int(troops), self.cleaned_data[f"where{n}"].rstrip("."))

    def _troops(self, stratagem: Stratagem) -> forms.Field:
        assert self.seen.viewer is not None
        board, clans = self.board, self.board.clans(self.seen.viewer)
        choices = [(clan.id, _("The clan of %(leader)s") % {"leader": clan.leader}) for clan in clans]
        if stratagem.id == "ambush":
            choices += [(unit.id, str(board.label(unit))) for clan in clans for unit in board.units_of(clan)]
        offered = [("", _("Pick…")), *choices, (GIVE_UP, _("None: give this stratagem up"))]
        return menu(
            _("Troops"), offered, str, initial=GIVE_UP if stratagem.fate == "lost" else stratagem.troops
        )

    def _where(self, stratagem: Stratagem) -> forms.Field:
        if stratagem.id == "flank-march":
            choices = [("", _("Pick…")), ("left", _("On my left flank")), ("right", _("On my right flank"))]
            flank = next((flank for flank, where in FLANKS.items() if where == stratagem.where), "")
            return menu(_("Where"), choices, str, required=False, initial=flank)
        return forms.CharField(
            label=_("Where"),
            max_length=LONGEST_NAME,
            required=False,
            initial=stratagem.where,
            help_text=_("Such as “%(place)s”. Your opponent reads it when you play it.")
            % {"place": PLACES[stratagem.id]},
            widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
        )


FORMS: tuple[type[BattleForm], ...] = (BringListForm, TypeForceForm, BringClansForm, PlansForm)
