"""The fields of a quick muster."""

import re
from typing import Any

from django import forms

from armies.rules.army import Army, Clan, General
from armies.rules.catalogue import Catalogue
from armies.rules.limits import LONGEST_NAME
from sengoku.play.game import Refused
from sengoku.ui.forms import pick_one

PAPER = "paper"
MOST_STRATAGEM_FIELDS = 6
# "Baba (7)", "Baba: 7", "Baba rating 7" and "Baba 7". A comma has been split at already.
RATED = re.compile(r"(?P<name>.*?)(?:^|[ :(]+)(?:rating )?(?P<rating>[0-9]{1,3})\)?", re.IGNORECASE)


def paper_fields(catalogue: Catalogue, army: Army | None = None) -> dict[str, forms.Field]:
    """None is required, since they count only when the list is on paper."""
    usual = _usual_rating(catalogue)
    fields = {
        "faction": _select("Faction", "Pick…", catalogue.factions, army and army.faction),
        "general": forms.CharField(
            label="General's name", required=False, initial=army and army.general.name
        ),
        "clans": forms.CharField(
            label="Clan leaders, one to a line",
            required=False,
            max_length=10_000,
            initial=army and "\n".join(f"{clan.leader}, {clan.rating}" for clan in army.clans),
            help_text=f"Each has rating {usual}, unless you add another: "
            f"Baba Nobuharu, {min(catalogue.leader_points)}",
            widget=forms.Textarea({"rows": 4}),
        ),
    }
    held = dict(enumerate(army.stratagems if army else ()))
    for n in range(_most_stratagems(catalogue)):
        fields[f"stratagem{n}"] = _select(f"Stratagem {n + 1}", "None", catalogue.stratagems, held.get(n))
    for field in fields.values():
        field.widget.attrs["autocomplete"] = "off"
    return fields


def paper_army(cleaned: dict[str, Any], catalogue: Catalogue) -> Army:
    if not cleaned["faction"]:
        raise Refused("Pick your faction.", "faction")
    picked = (cleaned[f"stratagem{n}"] for n in range(_most_stratagems(catalogue)))
    return Army(
        name=f"{catalogue.faction[cleaned['faction']].name} army"[:LONGEST_NAME],
        faction=cleaned["faction"],
        general=General(cleaned["general"]),
        clans=_clans(cleaned["clans"], _usual_rating(catalogue)),
        stratagems=tuple(filter(None, picked)),
    )


def _clans(text: str, usual: int) -> tuple[Clan, ...]:
    found: list[tuple[str, int]] = []
    for line in text.splitlines():
        parts = [" ".join(part.split()) for part in re.split("[,;、]", line) if part.strip()]
        for index, part in enumerate(parts):
            rated = RATED.fullmatch(part) if len(part) <= 2 * LONGEST_NAME else None
            if not rated or rated["name"].lower() == "clan":
                found.append((part, usual))
            elif rated["name"]:
                found.append((rated["name"], int(rated["rating"])))
            elif index:
                found[-1] = (parts[index - 1], int(rated["rating"]))
            else:
                raise Refused(f"Give a leader's name before the rating {rated['rating']}.", "clans")
    return tuple(Clan(id, name, rating) for id, (name, rating) in enumerate(found, 1))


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
