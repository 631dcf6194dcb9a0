"""Setting a campaign up, and joining one."""

import base64
import dataclasses
from datetime import date, datetime
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from armies.formats.decoding import LARGEST_FILE
from campaigns.forms.base import UNPICKED, select
from campaigns.map_file import BadMap, read_map
from campaigns.rules.map import Map, japan
from campaigns.rules.seats import free_clans
from campaigns.rules.settings import HOUSE_RULES, LONG_WAR, Settings, check_settings
from campaigns.rules.state import Board
from campaigns.rules.times import WEEKDAYS, Times, check_times, expected_end, zones
from core.accounts.forms import NameForm
from core.engine.game import Refused
from core.text.messages import Message
from core.ui.forms import Upload, WholeNumber, pick_one, pick_some
from core.ui.templating import ruling_link

NAME_LENGTH = 120
TIMES = [field.name for field in dataclasses.fields(Times)]
PRESETS = {"long-war": LONG_WAR, "as-written": ()}


def times_fields(times: Times) -> dict[str, forms.Field]:
    weekdays = pick_some(_("Orders are due every"), enumerate(map(str, WEEKDAYS)))
    weekdays.initial = times.weekdays
    names = [(each, each.replace("_", " ")) for each in zones()]
    zone = select(_("The club's time zone"), names, initial=times.zone)
    zone.widget.attrs["translate"] = "no"
    return {
        "weekdays": weekdays,
        "at": forms.TimeField(
            label=_("At"),
            initial=times.at,
            widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
            error_messages=dict.fromkeys(("required", "invalid"), _("Enter a time, such as 20:00.")),
        ),
        "zone": zone,
        "choice_hours": WholeNumber(label=_("Hours for any other choice"), initial=times.choice_hours),
        "battle_days": WholeNumber(label=_("Days to fight a battle"), initial=times.battle_days),
        "report_days": WholeNumber(label=_("Days to answer a report"), initial=times.report_days),
        "dispute_days": WholeNumber(label=_("Days to settle a dispute"), initial=times.dispute_days),
    }


def times_from(cleaned: dict[str, Any]) -> Times:
    given = {name: cleaned[name] for name in TIMES}
    given["weekdays"] = tuple(sorted(set(given["weekdays"])))
    return Times(**given)


def terms_fields(title: str, settings: Settings) -> dict[str, forms.Field]:
    house_rules = [
        (id, format_html("<span>{} {}</span>", text, ruling_link(number)))
        for id, (number, text) in HOUSE_RULES.items()
    ]
    unplayed = [
        ("computer", _("Are run by the computer, until someone takes them over")),
        ("neutral", _("Stay neutral, with no army")),
    ]
    return {
        "title": forms.CharField(
            label=_("The campaign's name"),
            max_length=NAME_LENGTH,
            initial=title,
            error_messages={"required": _("Give the campaign a name.")},
        ),
        "house_rules": forms.MultipleChoiceField(
            label=_("House rules"),
            choices=house_rules,
            initial=settings.house_rules,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        ),
        "unplayed": pick_one(_("Clans that nobody plays"), unplayed, str, initial=settings.unplayed),
        "years": WholeNumber(label=_("Years, at most"), initial=settings.years),
        "cities_to_win": WholeNumber(
            label=_("Cities to win"),
            initial=settings.cities_to_win,
            required=False,
            help_text=_("With the imperial capital. Empty for more than half."),
        ),
        "table_feet": WholeNumber(label=_("Table length, feet"), initial=settings.table_feet),
        "points_an_element": WholeNumber(
            label=_("Points for an element"), initial=settings.points_an_element
        ),
    }


def settings_from(cleaned: dict[str, Any]) -> Settings:
    chosen = {*PRESETS[cleaned.get("preset", "as-written")], *cleaned["house_rules"]}
    given = {field.name: cleaned[field.name] for field in dataclasses.fields(Settings)}
    given["house_rules"] = tuple(rule for rule in HOUSE_RULES if rule in chosen)
    return Settings(**given)


class SetupForm(NameForm):
    use_required_attribute = False

    # A place among the clans of the map that the page showed, which an upload may then replace.
    clan = forms.CharField(label=_("Your clan"), required=False, widget=forms.Select)
    preset = pick_one(_("Sieges"), ((id, id) for id in PRESETS), str, initial="long-war")
    map = Upload(_("A map of your own"))
    # A browser empties a file field when a form comes back, so what became of the file comes back in these.
    kept_map = forms.CharField(required=False, widget=forms.HiddenInput)
    refused_map = forms.BooleanField(required=False, widget=forms.HiddenInput)
    use_japan = forms.BooleanField(label=_("Play on the standard map of Japan instead"), required=False)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.fields.update(terms_fields(str(_("The road to Kyoto")), Settings()) | times_fields(Times()))
        self.fields["house_rules"].help_text = _(
            "The Long war has the first two, ticked or not. For just one, pick As written above."
        )
        self.own_map: Map | None = None
        self._offer_clans(japan())

    def clean(self) -> None:
        picked = None
        try:
            self.own_map = self._kept_map()
            names = {str(side): house.name for side, house in enumerate((self.own_map or japan()).houses)}
            picked = names.get(self.cleaned_data.get("clan", ""))
            self._choose_map()
        except BadMap as bad:
            self._refill(refused_map="True", use_japan="")
            self.add_error("map", forms.ValidationError([str(fault) for fault in bad.faults]))
        map = self.cleaned_data["map"] = self.own_map or japan()
        sides = {house.name.casefold(): side for side, house in enumerate(map.houses)}
        side = sides.get(picked.casefold()) if picked else None
        self._offer_clans(map, unpicked=side is None)
        self._refill(clan="" if side is None else str(side))
        self.cleaned_data["clan"] = side
        if side is None:
            self.add_error("clan", _("Pick one of the clans of %s.") % map.name)

    def expected_end(self, now: datetime) -> date | None:
        """When the campaign would end, or None while the years or the times are at fault."""
        if not self.is_bound:
            return expected_end(Times(), now, Settings.years)
        if self.errors.keys() & {"years", *TIMES}:
            return None
        times, years = times_from(self.cleaned_data), self.cleaned_data["years"]
        try:
            check_times(times)
            check_settings(Settings(years=years), japan())
        except Refused:
            return None
        return expected_end(times, now, years)

    def _kept_map(self) -> Map | None:
        try:
            kept = self.cleaned_data.get("kept_map")
            return read_map(base64.b64decode(kept)) if kept else None
        except ValueError:
            self._refill(kept_map="")
            raise BadMap(Message("campaign.map.choose-again")) from None

    def _choose_map(self) -> None:
        given = self.cleaned_data
        if (upload := given.get("map")) is not None:
            content = upload.read(LARGEST_FILE + 1)
            self.own_map = read_map(content)
            self._refill(kept_map=base64.b64encode(content).decode(), refused_map="", use_japan="")
        elif given["use_japan"]:
            self.own_map = None
            self._refill(kept_map="", refused_map="", use_japan="")
        elif given["refused_map"]:
            raise BadMap(Message("campaign.map.still-refused"))

    def _offer_clans(self, map: Map, unpicked: bool = False) -> None:
        clans = [(str(side), house.name) for side, house in enumerate(map.houses)]
        self.fields["clan"].widget.choices = [UNPICKED] * unpicked + clans

    def _refill(self, **values: str) -> None:
        """Sets what the fields will hold if the form is shown again."""
        for name, value in values.items():
            self.data[name] = value  # type: ignore[index]


class JoinForm(NameForm):
    def __init__(self, data: Any, name: str, board: Board) -> None:
        super().__init__(data, initial={"name": name}, use_required_attribute=False)
        clans = [(side, board.clan_name(side)) for side in free_clans(board)]
        field = self.fields["clan"] = pick_one(_("Your clan"), clans)
        field.error_messages["invalid_choice"] = _("That clan has just been taken. Pick another.")
