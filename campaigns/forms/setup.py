"""Setting a campaign up, and joining one."""

import base64
import dataclasses
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from armies.formats.decoding import LARGEST_FILE
from campaigns.forms.base import UNPICKED, select
from campaigns.map_file import BadMap, read_map
from campaigns.rules.gathering import LEAST_PLAYERS
from campaigns.rules.map import SIZES, Map, japan, japan_for
from campaigns.rules.seats import free_clans
from campaigns.rules.settings import CLUB_WAR, HOUSE_RULES, PRESETS, HouseRule, Settings, check_settings
from campaigns.rules.state import Board
from campaigns.rules.suggestions import MOST_PLAYERS, suggested_cities, suggested_length, suggested_map
from campaigns.rules.times import WEEKDAYS, Times, check_times, zones
from clubs.models import Club
from core.accounts.forms import NameForm
from core.engine.game import Refused
from core.text.messages import Message
from core.ui.forms import Upload, WholeNumber, pick_one, pick_some
from core.ui.templating import ruling_link

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Text

NAME_LENGTH = 120
TIMES = [field.name for field in dataclasses.fields(Times)]
MOST_MONTHS = 60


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


def rules_field(label: "Text", offered: Iterable[HouseRule], ticked: Sequence[HouseRule]) -> forms.Field:
    choices = [
        (id, format_html("<span>{} {}</span>", HOUSE_RULES[id][1], ruling_link(HOUSE_RULES[id][0])))
        for id in offered
    ]
    field = pick_some(label, choices, str)
    field.initial = ticked
    return field


def shipped_maps() -> dict[str, tuple["Text", Map]]:
    ours = {str(size): (japan_for(size).name, japan_for(size)) for size in SIZES}
    return {**ours, "published": (_("Japan as published, for 6 clans"), japan())}


def terms_fields(title: str, settings: Settings) -> dict[str, forms.Field]:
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
        "house_rules": rules_field(_("House rules"), HOUSE_RULES, settings.house_rules),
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
    given = {field.name: cleaned[field.name] for field in dataclasses.fields(Settings)}
    given["house_rules"] = tuple(rule for rule in HOUSE_RULES if rule in cleaned["house_rules"])
    return Settings(**given)


@dataclasses.dataclass(frozen=True)
class Plan:
    """What the organiser chose, with the rest suggested."""

    players: int
    map: Map
    settings: Settings
    times: Times
    days: float  # To the last winter, if every turn has a battle and every wait runs out.

    @property
    def cities_to_win(self) -> int:
        return self.settings.cities_to_win or len(self.map.cities) // 2 + 1


class SetupForm(NameForm):
    use_required_attribute = False

    players = WholeNumber(label=_("Players"), initial=6, min_value=LEAST_PLAYERS, max_value=MOST_PLAYERS)
    months = WholeNumber(label=_("Months to play"), initial=12, min_value=1, max_value=MOST_MONTHS)
    # By name, since the map may change under it. Oda is on all of ours.
    clan = forms.CharField(label=_("Your clan"), initial="Oda", required=False, widget=forms.Select)
    preset = pick_one(_("Rules"), ((id, id) for id in PRESETS), str, initial="club-war")
    map = Upload(_("A map of your own"))
    # A browser empties a file field when a form comes back, so what became of the file comes back in these.
    kept_map = forms.CharField(required=False, widget=forms.HiddenInput)
    refused_map = forms.BooleanField(required=False, widget=forms.HiddenInput)
    use_japan = forms.BooleanField(label=_("Play on a map of Japan instead"), required=False)

    def __init__(self, *arguments: Any, club: Club | None = None, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.club = club
        self.own_map: Map | None = None
        times = Times(zone=club.zone) if club else Times()
        self.fields.update(terms_fields(str(_("The road to Kyoto")), Settings()) | times_fields(times))
        self.fields["name"].help_text = ""
        self.fields["parts"] = rules_field(_("Parts of the Club war"), CLUB_WAR, CLUB_WAR)
        others = [rule for rule in HOUSE_RULES if rule not in CLUB_WAR]
        self.fields["house_rules"] = rules_field(_("House rules"), others, ())
        sizes = [("", _("As suggested")), *((id, label) for id, (label, map) in shipped_maps().items())]
        self.fields["size"] = pick_one(_("Map"), sizes, str, required=False, widget=forms.Select)
        self.fields["cities_to_win"].help_text = _("With the imperial capital.")
        self.fields["weekdays"].initial = ()
        self.fields["weekdays"].help_text = _("Tick none for the suggested days.")
        for name in "years", "battle_days", "cities_to_win":
            field = self.fields[name]
            field.initial, field.required, field.widget.attrs["placeholder"] = None, False, _("Suggested")
        if club and (members := club.members.count()) >= LEAST_PLAYERS:
            self.fields["players"].initial = min(members, MOST_PLAYERS)
        if not self.is_bound:
            self._offer_clans(self._map())

    def clean(self) -> None:
        try:
            self.own_map = self._kept_map()
            self._choose_map()
        except BadMap as bad:
            self._refill(refused_map="True", use_japan="")
            self.add_error("map", forms.ValidationError([str(fault) for fault in bad.faults]))
        map, picked = self._map(), self.cleaned_data.get("clan", "")
        sides = {house.name.casefold(): side for side, house in enumerate(map.houses)}
        side = self.cleaned_data["clan"] = sides.get(picked.casefold())
        self._offer_clans(map, unpicked=side is None)
        if side is not None:
            self._refill(clan=map.houses[side].name)
        elif self.own_map or not self.errors.keys() & {"players", "map"}:
            self._refill(clan="")
            self.add_error("clan", _("Pick one of the clans of %s.") % map.name)
        else:
            # The map is not known yet, so the clan is kept for it.
            self.fields["clan"].widget.choices += [(picked, picked)] * bool(picked)

    def plan(self) -> Plan:
        """It takes the usual value of a field that is at fault, and may raise Refused."""
        given, map = self._given(), self._map()
        # Before the suggestion, which would take a zero for a field left empty.
        check_settings(Settings(years=1 if given["years"] is None else given["years"]), map)
        check_times(Times(battle_days=1 if given["battle_days"] is None else given["battle_days"]))
        weekdays, meetings = tuple(sorted(set(given["weekdays"]))), self.between_meetings
        years, pace = suggested_length(
            given["months"], given["years"], weekdays, given["battle_days"], meetings
        )
        as_written = given["preset"] == "as-written"
        if given["cities_to_win"] is None and not (as_written or self.own_map):
            given["cities_to_win"] = suggested_cities(map)
        parts = () if as_written else given["parts"]
        given |= dataclasses.asdict(pace) | {"years": years, "house_rules": [*parts, *given["house_rules"]]}
        times = times_from(given)
        check_times(times)
        return Plan(given["players"], map, settings_from(given), times, years * pace.days_a_year(meetings))

    def suggestion(self) -> Plan | None:
        """The plan so far, or None while the numbers or the times are at fault."""
        if not self.errors.keys() & {"players", "months", "years", *TIMES}:
            with suppress(Refused):
                return self.plan()
        return None

    @cached_property
    def between_meetings(self) -> float | None:
        """The days from one of the club's coming meetings to the next, on average."""
        if not self.club:
            return None
        coming = self.club.meetings.filter(cancelled=False, starts__gt=timezone.now())
        dates = list(coming.values_list("starts", flat=True)[:8])
        return (dates[-1] - dates[0]) / timedelta(days=len(dates) - 1) if len(dates) > 1 else None

    def _given(self) -> dict[str, Any]:
        return {field.name: field.initial for field in self} | getattr(self, "cleaned_data", {})

    def _map(self) -> Map:
        given = self._given()
        if self.own_map:
            return self.own_map
        if given["size"]:
            return shipped_maps()[given["size"]][1]
        return suggested_map(given["players"], given["preset"] == "as-written")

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
        clans = [(house.name, house.name) for house in map.houses]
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
