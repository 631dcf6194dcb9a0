"""What a team has filled in of a move, which each of its players sees until one of them sends it (R119)."""

from dataclasses import dataclass

from django.forms import BaseForm, Field, MultipleChoiceField, ValidationError
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from core.engine import live
from core.engine.game import digest
from core.engine.models import Draft, Game, Seat

# The field that marks a post as an edit to a draft. Its value is the form's `basis`.
DRAFT = "draft"
# It names each field that the edit changes, since a cleared checkbox posts nothing.
CHANGED = "changed"
# Before such a name, it gives what the field held until the edit.
WAS = "was-"
MOST_VALUES, LONGEST_VALUE = 20, 200


@dataclass(frozen=True)
class Shared:
    """What a form says of its draft."""

    basis: str
    values: dict[str, list[str]]
    # Who edited it last, unless that was the viewer.
    author: Seat | None
    partners: list[Seat]


def has_teams(game: Game) -> bool:
    sides = [seat.side for seat in game.seated if not seat.is_free]
    return len(sides) > len(set(sides))


def basis_of(form: BaseForm, moment: str) -> str:
    """Names what a draft departs from, so that it does not outlast a seal."""
    return digest(moment, [(name, field.initial) for name, field in form.fields.items()])


def share(form: BaseForm, move: str, moment: str, seat: Seat) -> Shared:
    """Fills the form in from its draft. Its stamp stays the same, so a refresh keeps what is typed."""
    basis, team = basis_of(form, moment), seat.game.team(seat.side)
    draft = seat.game.drafts.filter(side=seat.side, move=move, basis=basis).first()
    values = draft.values if draft else {}
    form.initial.update({name: _cleaned(form.fields[name], name, values) for name in values})
    partners = [each for each in team if each != seat]
    author = next((each for each in partners if draft and each.pk == draft.author_id), None)
    return Shared(basis, values, author, partners)


def edit(form: BaseForm, move: str, moment: str, seat: Seat, data: QueryDict) -> None:
    """Stores the changed fields in a locked game. Only the side's own pages hear of it."""
    game, basis = seat.game, basis_of(form, moment)
    names = [name for name in data.getlist(CHANGED) if name in form.fields]
    if data[DRAFT] != basis or not names:
        return
    which = {"side": seat.side, "move": move}
    draft = game.drafts.filter(**which).first() or Draft(game=game, **which)
    values = draft.values if draft.basis == basis else {}
    for name in names:
        now = [value.replace("\0", "")[:LONGEST_VALUE] for value in data.getlist(name)[:MOST_VALUES]]
        if name in values and isinstance(form.fields[name], MultipleChoiceField):
            # Each tick is an edit of its own, so that two made at once both stand.
            was = {*data.getlist(WAS + name)}
            now = sorted(({*values[name]} - (was - {*now})) | ({*now} - was))[:MOST_VALUES]
        values[name] = now
    draft.values = values
    draft.moment, draft.basis, draft.author = moment, basis, seat
    draft.save()
    live.signal(game.pk, [each.listener for each in game.team(seat.side)])


def _cleaned(field: Field, name: str, values: dict[str, list[str]]) -> object:
    """What is half typed is left blank, since a form may reckon with its initial values."""
    try:
        return field.clean(field.widget.value_from_datadict(MultiValueDict(values), MultiValueDict(), name))
    except ValidationError:
        return None
