"""The editor's form for the figures of orders and combat."""

from typing import Any, get_args

from django import forms
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from armies.catalogues.forms import AmendForm
from armies.rules.amendments import Draft
from armies.rules.catalogue import Catalogue
from armies.rules.combat.figures import Blunder, BreakRow, Figures, Outcome
from armies.rules.combat.sheet import BLUNDERS, Value, flattened, label, nested, written
from core.engine.game import Refused
from core.ui.forms import WholeNumber, pick_one

# A shorter range is picked from a list, since a phone's number pad may have no minus sign.
LONGEST_LIST = 13


class FiguresForm(AmendForm):
    def __init__(self, catalogue: Catalogue, data: Any = None) -> None:
        super().__init__(catalogue, data)
        self.fields |= {name: _field(name, value) for name, value in flattened(catalogue.figures).items()}

    def amended(self) -> Catalogue:
        try:
            figures = Figures.model_validate(nested(self.cleaned_data))
        except ValidationError as invalid:
            raise Refused(invalid.errors()[0]["ctx"]["error"].args[0]) from None
        draft = Draft(self.catalogue)
        draft.content["figures"] = figures.model_dump(mode="json")
        return draft.finish()


def _field(name: str, value: Value) -> forms.Field:
    if isinstance(value, str):
        allowed = get_args(Blunder if name in BLUNDERS else Outcome)
    else:
        numbers = _range(Figures.model_fields.get(name) or BreakRow.model_fields["score"])
        if len(numbers) > LONGEST_LIST:
            return WholeNumber(label=label(name), initial=value, min_value=numbers[0], max_value=numbers[-1])
        allowed = tuple(numbers)
    choices = [(each, str(written(name, each))) for each in allowed]
    return pick_one(str(label(name)), choices, coerce=type(value), widget=forms.Select, initial=value)


def _range(field: FieldInfo) -> range:
    least, most = field.metadata
    return range(least.ge, most.le + 1)
