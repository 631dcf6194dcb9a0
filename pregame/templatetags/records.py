from collections import Counter
from typing import Any

from django import template

from armies.models import ArmyList
from core.queries import Table
from pregame.models import Record

register = template.Library()

LATEST = 5
RECORDS = Table(Record)


@register.inclusion_tag("pregame/record.html")
def record_of(army_list: ArmyList) -> dict[str, Any]:
    """For the list's owner only: it links to their games."""
    records = RECORDS.where("army_list_id = %s ORDER BY id DESC", army_list.pk)
    tally = Counter(record.outcome for record in records)
    return {
        "tally": [(tally[outcome], outcome) for outcome in Record.Outcome.values],
        "latest": records[:LATEST],
        "earlier": records[LATEST:],
    }
