"""The fields for a list that is on paper."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from armies.rules.army import Army, Clan, General
from armies.rules.catalogue import Catalogue
from armies.rules.limits import LONGEST_NAME
from core.engine.forms import show_refusal
from core.engine.game import Refused, digest
from core.ui.forms import pick_one
from pregame.forms.base import ASKS
from pregame.rules.paper import check_list

PAPER = "paper"
MOST_STRATAGEM_FIELDS = 6
BULLET = re.compile(r"^(?:[-*•・–—] ?|[0-9]{1,2}[.)] )")
LABEL = r"(?:\b(?:command rating|rating|rated|command|cmd|cr|ld) ?[:=]? ?)?"
# A comma, a dash between spaces, or the brackets around a rating.
BETWEEN_PARTS = re.compile(rf",| [-–—]+ |[(\[] ?({LABEL}[0-9]{{1,3}}) ?[)\]]", re.IGNORECASE)
# "7", "rating 7", "CR7", "Baba: 7", "Baba-7" and "Baba 7".
RATED = re.compile(rf"(?P<name>.*?)(?:^|[-–— :=]+){LABEL}(?P<rating>[0-9]{{1,3}})\.?", re.IGNORECASE)


@dataclass(frozen=True)
class ReadBack:
    army: Army
    stratagems: list[str]
    # The form sends it back, to say that this very reading was shown.
    key: str
    agreed: bool


def paper_fields(catalogue: Catalogue, army: Army | None = None) -> dict[str, forms.Field]:
    """The fields are all optional, since they count only when the list is on paper."""
    usual = _usual_rating(catalogue)
    fields = {
        "faction": _select(_("Faction"), _("Pick…"), catalogue.factions, army and army.faction),
        "general": forms.CharField(
            label=_("General's name"), required=False, initial=army and army.general.name
        ),
        "clans": forms.CharField(
            label=_("Clan leaders, one to a line"),
            required=False,
            max_length=10_000,
            initial=army and "\n".join(f"{clan.leader}, {clan.rating}" for clan in army.clans),
            help_text=_("Each has rating %(usual)s, unless you add another: Baba Nobuharu, %(lowest)s")
            % {"usual": usual, "lowest": min(catalogue.leader_points)},
            widget=forms.Textarea({"rows": 4}),
        ),
    }
    held = dict(enumerate(army.stratagems if army else ()))
    for n in range(_most_stratagems(catalogue)):
        label = _("Stratagem %(number)s") % {"number": n + 1}
        fields[f"stratagem{n}"] = _select(label, _("None"), catalogue.stratagems, held.get(n))
    for field in fields.values():
        field.widget.attrs["autocomplete"] = "off"
    return fields


def paper_army(cleaned: dict[str, Any], catalogue: Catalogue) -> Army:
    if not cleaned["faction"]:
        raise Refused("pregame.pick-faction", "faction")
    picked = (cleaned[f"stratagem{n}"] for n in range(_most_stratagems(catalogue)))
    return Army(
        name=(_("%(faction)s army") % {"faction": catalogue.faction[cleaned["faction"]].name})[:LONGEST_NAME],
        faction=cleaned["faction"],
        general=General(cleaned["general"]),
        clans=_clans(cleaned["clans"], _usual_rating(catalogue)),
        stratagems=tuple(filter(None, picked)),
    )


def read_back(form: forms.BaseForm, catalogue: Catalogue) -> ReadBack | None:
    """Keeps the form invalid until the player has seen how their list on paper was read."""
    if form.cleaned_data.get("army") != PAPER or not form.errors.keys().isdisjoint(paper_fields(catalogue)):
        return None
    try:
        army = paper_army(form.cleaned_data, catalogue)
        check_list(army, catalogue)
    except Refused as refusal:
        show_refusal(form, refusal)
        return None
    stratagems = [catalogue.stratagem[id].name for id in army.stratagems]
    reading = ReadBack(army, stratagems, digest(army), form.data.get("read_back") == digest(army))
    if not reading.agreed:
        form.add_error("army", forms.ValidationError(_("Is this your list?"), ASKS))
    return reading


def _clans(text: str, usual: int) -> tuple[Clan, ...]:
    lines = re.split(r"[\r\n;、]", unicodedata.normalize("NFKC", text))
    found = [leader for line in lines for leader in _leaders(" ".join(line.split()), usual)]
    return tuple(Clan(id, name, rating) for id, (name, rating) in enumerate(found, 1))


def _leaders(line: str, usual: int) -> list[tuple[str, int]]:
    """Words after a comma stay with their leader. Only a second rating tells of a second leader."""
    found: list[tuple[list[str], int]] = []
    words: list[str] = []
    for part in _parts(line):
        if isinstance(part, str):
            words.append(part)
        elif words:
            found.append((words, part))
            words = []
        else:
            raise Refused("pregame.rating-without-leader", "clans", rating=part)
    if found:
        found[-1][0].extend(words)
    elif words:
        found.append((words, usual))
    return [(", ".join(name), rating) for name, rating in found]


def _parts(line: str) -> list[str | int]:
    """A line's words and ratings, in order."""
    texts = [text.strip() for text in BETWEEN_PARTS.split(BULLET.sub("", line)) if text and text.strip()]
    matches = [RATED.fullmatch(text) if len(text) <= 2 * LONGEST_NAME else None for text in texts]
    # In "Legion 9, 8" the rating stands alone, so the 9 belongs to the name.
    stands_alone = any(rated and not rated["name"] for rated in matches)
    parts: list[str | int] = []
    for text, rated in zip(texts, matches, strict=True):
        if rated and not rated["name"]:
            parts.append(int(rated["rating"]))
        elif rated and not stands_alone and rated["name"].lower() != "clan":
            parts += [rated["name"], int(rated["rating"])]
        else:
            parts.append(text)
    return parts


def _select(label: str, blank: str, entries: Any, initial: Any) -> forms.Field:
    choices = [("", blank), *((each.id, each.name) for each in entries)]
    return pick_one(label, choices, coerce=str, required=False, initial=initial, widget=forms.Select)


def _usual_rating(catalogue: Catalogue) -> int:
    return Clan.rating if Clan.rating in catalogue.leader_points else max(catalogue.leader_points)


def _most_stratagems(catalogue: Catalogue) -> int:
    if not catalogue.stratagems:
        return 0
    cheapest = min(each.points for each in catalogue.stratagems)
    return min(MOST_STRATAGEM_FIELDS, catalogue.stratagem_points_max // cheapest if cheapest > 0 else 99)
