from datetime import time
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armies.catalogues.models import ClubCatalogue
from clubs.attendance import HORIZON
from clubs.crests import CRESTS
from clubs.meetings import DAY, MOST_DATES, MOST_SERIES
from clubs.models import TITLE_LENGTH, Club, Member, Series
from core.accounts.models import NAME_LENGTH, new_token
from core.ui.forms import pick_one

USUAL_HOUR = time(19)
REPEATS = (
    (Series.Repeat.WEEKLY.value, _("Every week")),
    (Series.Repeat.FORTNIGHTLY.value, _("Every two weeks")),
    (Series.Repeat.MONTHLY.value, _("Every month")),
    ("once", _("Only this date")),
)


class JoinForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "nickname"}),
        error_messages={"required": _("Enter the name that the club knows you by.")},
    )
    comes = pick_one(
        _("How often do you come?"), Member.Comes.choices, str, initial=Member.Comes.ALWAYS.value
    )


class ProfileForm(JoinForm):
    crest = pick_one(_("Your crest"), CRESTS.items(), str)


class MeetingForm(forms.Form):
    day = forms.DateField(
        label=_("Date"),
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        error_messages=dict.fromkeys(("required", "invalid"), _("Pick the date of the meeting.")),
    )
    at = forms.TimeField(
        label=_("Time"),
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
        error_messages=dict.fromkeys(("required", "invalid"), _("Enter a time, such as 19:00.")),
    )
    repeat = pick_one(_("Repeat"), REPEATS, str)

    def __init__(self, club: Club, data: QueryDict | None = None) -> None:
        self.club, usual = club, club.series.first()
        initial = {"at": usual.at if usual else USUAL_HOUR, "repeat": "once" if usual else REPEATS[0][0]}
        super().__init__(data, initial=initial)
        self.today = club.local(timezone.now()).date()
        self.last_day = self.today + HORIZON - 2 * DAY
        self.fields["day"].widget.attrs |= {"min": self.today.isoformat(), "max": self.last_day.isoformat()}

    def clean_repeat(self) -> str:
        repeat = str(self.cleaned_data["repeat"])
        if repeat != "once" and self.club.series.count() >= MOST_SERIES:
            refusal = gettext("A club can have %(most)s repeating meetings. Stop one first.")
            raise forms.ValidationError(refusal % {"most": MOST_SERIES})
        if (
            repeat == "once"
            and self.club.meetings.filter(series=None, starts__gt=timezone.now())[MOST_DATES - 1 :]
        ):
            refusal = gettext("A club can have %(most)s single dates ahead. Make this one repeat instead.")
            raise forms.ValidationError(refusal % {"most": MOST_DATES})
        return "" if repeat == "once" else repeat

    def clean(self) -> None:
        day, at = self.cleaned_data.get("day"), self.cleaned_data.get("at")
        if day and day > self.last_day:
            self.add_error("day", gettext("Pick a date within a year from now."))
        elif day and (day < self.today or (at and self.club.moment(day, at) <= timezone.now())):
            self.add_error("day", gettext("That time has passed. Pick the next meeting's date."))


@cache
def zones() -> list[tuple[str, str]]:
    return [
        (each, each.replace("_", " ")) for each in sorted(available_timezones() - {"localtime", "Factory"})
    ]


class SettingsForm(forms.Form):
    name = forms.CharField(
        label=_("The club's name"), max_length=TITLE_LENGTH, error_messages={"required": _("Enter a name.")}
    )
    is_open = forms.BooleanField(
        label=_("Open the club's page to the public"),
        required=False,
        help_text=_(
            "Anyone with the address sees the dates, members' names and records, and the hall of fame. "
            "Anyone who watches a campaign sees its stories and photos."
        ),
    )

    def __init__(self, club: Club, organiser: Member, data: QueryDict | None = None) -> None:
        current = club.catalogue
        initial: dict[str, Any] = {"name": club.name, "zone": club.zone, "is_open": club.is_open}
        super().__init__(data, initial=initial | {"catalogue": current.pk if current else "standard"})
        self.keeper = organiser.player_id
        self.known = {each.pk: each for each in ClubCatalogue.known_to(organiser.player_id)}
        names = [(key, each.catalogue.name) for key, each in self.known.items()]
        self.fields["zone"] = pick_one(_("Time zone"), zones(), str, widget=forms.Select({"translate": "no"}))
        self.fields["catalogue"] = pick_one(
            _("Catalogue"),
            [("standard", _("The standard one")), *names],
            str,
            widget=forms.Select,
        )
        self.order_fields(["name", "zone", "catalogue", "is_open"])
        for field in self.fields.values():
            field.show_hidden_initial = True

    def share_catalogue(self) -> str:
        """Returns the key of the chosen catalogue's link. One of the organiser's own may need its first."""
        if not (chosen := self.known.get(self.cleaned_data["catalogue"])):
            return ""
        ClubCatalogue.objects.filter(pk=chosen.pk, share_key="", keeper=self.keeper).update(
            share_key=new_token()
        )
        return ClubCatalogue.objects.filter(pk=chosen.pk).values_list("share_key", flat=True).first() or ""
