"""Picking a scenario, and a side in it."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from pregame.rules import staging
from pregame.rules.scenario import Scenario
from pregame.rules.scenarios import scenarios
from pregame.rules.terms import Terms


def _choices(terms: Terms | None) -> dict[str, Scenario]:
    """A game keeps its own copy, though the file may have changed since."""
    found = {_key(hosted): hosted for each in scenarios().values() for hosted in map(each.hosted_by, (0, 1))}
    return found | ({_key(terms.scenario): terms.scenario} if terms and terms.scenario else {})


def _key(scenario: Scenario | None) -> str:
    return f"{scenario.id}-{scenario.swapped:d}" if scenario and scenario.sides else ""


class ScenarioField(forms.ChoiceField):
    scenarios: dict[str, Scenario]


def scenario_field(terms: Terms) -> ScenarioField:
    found, label = _choices(terms), _("%(title)s, as the %(side)s")
    field = ScenarioField(
        label=_("Scenario"),
        choices=[
            (key, label % {"title": _(each.title), "side": each.sides[0].name} if key else _(each.title))
            for key, each in found.items()
        ],
        required=False,
        initial=_key(terms.scenario),
        error_messages={"invalid_choice": _("Pick one of those offered.")},
    )
    field.scenarios = found
    return field


def staged(terms: Terms, cleaned: dict[str, Any], before: Terms | None = None) -> Terms:
    """The terms in the scenario that was picked. An opponent's limit that was typed is kept."""
    scenario = _choices(before)[cleaned.get("scenario", "")]
    return staging.staged(terms, scenario, by_strength=cleaned.get("other_limit") is None)
