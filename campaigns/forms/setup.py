"""Setting a campaign up, and joining one."""

import base64
import binascii
import dataclasses
from typing import Any

from django import forms
from django.utils.html import format_html

from armies.formats.decoding import LARGEST_FILE
from campaigns.forms.base import select
from campaigns.map_file import BadMap, read_map
from campaigns.rules.map import Map, japan
from campaigns.rules.seats import free_clans
from campaigns.rules.settings import HOUSE_RULES, LONG_WAR, Settings
from campaigns.rules.state import Board
from campaigns.rules.times import WEEKDAYS, Times, zones
from sengoku.accounts.forms import NameForm
from sengoku.ui.forms import Upload, WholeNumber, pick_one, pick_some
from sengoku.ui.templatetags.ui import ruling

NAME_LENGTH = 120
TIMES = [field.name for field in dataclasses.fields(Times)]
PRESETS = {"long-war": LONG_WAR, "as-written": ()}


def times_fields(times: Times) -> dict[str, forms.Field]:
    weekdays = pick_some("Orders are due every", enumerate(WEEKDAYS))
    weekdays.initial = times.weekdays
    return {
        "weekdays": weekdays,
        "at": forms.TimeField(
            label="At",
            initial=times.at,
            widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
            error_messages=dict.fromkeys(("required", "invalid"), "Enter a time, such as 20:00."),
        ),
        "zone": select(
            "The club's time zone", ((zone, zone.replace("_", " ")) for zone in zones()), initial=times.zone
        ),
        "choice_hours": WholeNumber(label="Hours for any other choice", initial=times.choice_hours),
        "battle_days": WholeNumber(label="Days to fight a battle", initial=times.battle_days),
        "report_days": WholeNumber(label="Days to answer a report", initial=times.report_days),
        "dispute_days": WholeNumber(label="Days to settle a dispute", initial=times.dispute_days),
    }


def times_from(cleaned: dict[str, Any]) -> Times:
    given = {name: cleaned[name] for name in TIMES}
    given["weekdays"] = tuple(sorted(set(given["weekdays"])))
    return Times(**given)


class SetupForm(NameForm):
    use_required_attribute = False

    title = forms.CharField(
        label="The campaign's name",
        max_length=NAME_LENGTH,
        initial="The road to Kyoto",
        error_messages={"required": "Give the campaign a name."},
    )
    clan = select("Your clan", enumerate(house.name for house in japan().houses), int)
    preset = pick_one("Sieges", ((id, id) for id in PRESETS), str, initial="long-war")
    house_rules = forms.MultipleChoiceField(
        label="House rules",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="The Long war has the first two, ticked or not. For just one, pick As written above.",
    )
    unplayed = pick_one(
        "Clans that nobody plays",
        [
            ("computer", "Are run by the computer, until someone takes them over"),
            ("neutral", "Stay neutral, with no army"),
        ],
        str,
        initial=Settings.unplayed,
    )
    years = WholeNumber(label="Years, at most", initial=Settings.years)
    cities_to_win = WholeNumber(
        label="Cities to win", required=False, help_text="With Kyoto. Empty for more than half."
    )
    table_feet = WholeNumber(label="Table length, feet", initial=Settings.table_feet)
    points_an_element = WholeNumber(label="Points for an element", initial=Settings.points_an_element)
    map = Upload("A map of your own")
    # A browser empties a file field when a form comes back, so a sound map comes back in this.
    kept_map = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields.update(times_fields(Times()))
        self.fields["house_rules"].choices = [  # type: ignore[attr-defined]
            (id, format_html("<span>{} {}</span>", text, ruling(number)))
            for id, (number, text) in HOUSE_RULES.items()
        ]
        self.own_map: Map | None = None

    def clean_map(self) -> Map:
        upload = self.cleaned_data["map"]
        try:
            content = (
                upload.read(LARGEST_FILE + 1)
                if upload is not None
                else base64.b64decode(self["kept_map"].data or "")
            )
            if upload is None and not content:
                return japan()
            self.own_map = read_map(content)
        except BadMap as bad:
            raise forms.ValidationError(list(bad.faults)) from None
        except (binascii.Error, ValueError):
            raise forms.ValidationError("Choose the map's file again.") from None
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["kept_map"] = base64.b64encode(content).decode()
        return self.own_map

    @property
    def settings(self) -> Settings:
        given = self.cleaned_data
        chosen = {*PRESETS[given["preset"]], *given["house_rules"]}
        figures = {
            name: given[name]
            for name in ("years", "cities_to_win", "unplayed", "table_feet", "points_an_element")
        }
        return Settings(house_rules=tuple(rule for rule in HOUSE_RULES if rule in chosen), **figures)

    @property
    def seat(self) -> int:
        """On a club's own map the organiser starts as its first clan, and may change it later."""
        return 0 if self.own_map else int(self.cleaned_data["clan"])


class JoinForm(NameForm):
    def __init__(self, data: Any, name: str, board: Board) -> None:
        super().__init__(data, initial={"name": name}, use_required_attribute=False)
        self.fields["clan"] = pick_one(
            "Your clan", ((seat, board.clan_name(seat)) for seat in free_clans(board))
        )
        self.fields["clan"].error_messages["invalid_choice"] = "That clan has just been taken. Pick another."
