"""The editor's forms for a whole catalogue, and what all its forms share."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.catalogues.presenters import HEADINGS, names_of
from armies.rules import limits
from armies.rules.amendments import KINDS, Draft, Kind, cap_on, entries
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.phrases import Label
from armies.rules.repricing import prices
from core.ui.forms import WholeNumber, pick_some

STRATAGEM_LIMITS = {
    "stratagem_points_max": _("Most points in all"),
    "stratagems_of_a_kind_max": _("Most of a kind"),
}


def number_field(label: Any, initial: Any, least: int = 0, most: int = 10_000, **options: Any) -> forms.Field:
    return WholeNumber(label=label, initial=initial, min_value=least, max_value=most, **options)


def cap_field(name: str, most: int | None) -> forms.Field:
    return number_field(_("%(name)s: cap") % {"name": name}, most, required=False)


def text_field(
    label: Any, initial: str | None, longest: int = limits.LONGEST_NAME, **options: Any
) -> forms.Field:
    def check(text: str) -> None:
        if len(text) > longest:
            raise forms.ValidationError(_("Use at most %(most)s characters.") % {"most": longest})
        if limits.CONTROL_CHARACTER.search(text):
            raise forms.ValidationError(
                _("It cannot hold a line break, a tab or any other control character.")
            )

    field = forms.CharField(
        label=label, initial=initial, error_messages={"required": _("Give it a name.")}, **options
    )
    field.validators = [check]
    return field


class AmendForm(forms.Form):
    def __init__(self, catalogue: Catalogue, data: Any = None) -> None:
        super().__init__(data, use_required_attribute=False)
        self.catalogue = catalogue

    def amended(self) -> Catalogue:
        """Returns the catalogue with the form's changes, or raises `Refused`."""
        raise NotImplementedError

    def overtaken(self, newest: Catalogue) -> list[str]:
        """Warns of what a later version changed and this form would undo, beyond its own fields."""
        return []


class PricesForm(AmendForm):
    def __init__(self, catalogue: Catalogue, data: Any = None) -> None:
        super().__init__(catalogue, data)
        self.fields["name"] = text_field(_("Name"), catalogue.name)
        for (kind, id), (name, points) in prices(catalogue).items():
            self.fields[f"{kind}_{id}"] = number_field(_("%(name)s: points") % {"name": name}, points)
        for unit in catalogue.units:
            cap = cap_on(unit.id, catalogue)
            self.fields[f"cap_{unit.id}"] = cap_field(unit.name, cap.most if cap else None)
            self.fields[f"cap_{unit.id}"].widget.attrs["placeholder"] = _("any")
        for name, label in STRATAGEM_LIMITS.items():
            self.fields[name] = number_field(label, getattr(catalogue, name))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name.casefold() == standard_catalogue().name.casefold():
            raise forms.ValidationError(_("That is the standard catalogue's name. Give yours another."))
        return name

    def amended(self) -> Catalogue:
        draft, given = Draft(self.catalogue), self.cleaned_data
        draft.content |= {name: given[name] for name in ("name", *STRATAGEM_LIMITS)}
        for kind, id in prices(self.catalogue):
            if kind == "general":
                draft.content["general_points"] = given["general_"]
            else:
                draft.set_price(f"{kind}s", int(id) if kind == "leader" else id, given[f"{kind}_{id}"])
        for unit in self.catalogue.units:
            draft.set_cap(unit.id, given[f"cap_{unit.id}"])
        return draft.finish()


class RemovalForm(AmendForm):
    """Removes many entries in one go, to make way for another published list."""

    def __init__(self, catalogue: Catalogue, data: Any = None) -> None:
        super().__init__(catalogue, data)
        for kind in KINDS:
            if names := names_of(kind, catalogue):
                self.fields[kind] = pick_some(HEADINGS[kind], names.items(), coerce=str)

    def amended(self) -> Catalogue:
        draft = Draft(self.catalogue)
        draft.remove({kind: self.cleaned_data.get(kind, ()) for kind in KINDS})
        return draft.finish()

    def overtaken(self, newest: Catalogue) -> list[str]:
        return [
            changed_before_removal(name)
            for kind in KINDS
            for id, name in names_of(kind, newest).items()
            if kind in self.fields
            and id in (self[kind].data or ())
            and differs(kind, id, self.catalogue, newest)
        ]


def differs(kind: Kind, id: str, shown: Catalogue, newest: Catalogue) -> bool:
    return entries(kind, shown).get(id) != entries(kind, newest).get(id)


def changed_before_removal(name: Label) -> str:
    return _("%(name)s was changed in another tab. If it is still to go, remove it again.") % {"name": name}


def carried_over(sent: AmendForm, newest: AmendForm) -> tuple[dict[str, Any], list[tuple[str | None, str]]]:
    """Lays what was changed on a page that showed an earlier version over the newest version.

    Returns the data, and a warning for each field that both changed, or for the whole form.
    """
    data = {name: field.initial for name, field in newest.fields.items()}
    clashes: list[tuple[str | None, str]] = [(None, each) for each in sent.overtaken(newest.catalogue)]
    for name in sent.changed_data:
        field, shown, typed = newest.fields.get(name), sent.fields[name], sent[name].data
        if field is None:
            gone = _("“%(label)s” is gone, by a change in another tab. Save again to keep the rest.")
            clashes.append((None, gone % {"label": shown.label}))
        elif isinstance(field, forms.MultipleChoiceField):
            # Each box is a change of its own, so two sets of ticks always merge.
            before, now = set(shown.initial or ()), set(typed or ())
            ticked = set(field.initial or ()) - (before - now) | (now - before)
            data[name] = [id for id in ticked if field.valid_value(id)]
        else:
            data[name] = typed
            if field.initial != shown.initial and field.has_changed(field.initial, typed):
                clashes.append((name, _clash(field)))
    return data, clashes


def _clash(field: forms.Field) -> str:
    if isinstance(field, forms.BooleanField | forms.ChoiceField) or field.initial in (None, ""):
        return str(_("This was changed in another tab. Save again to use yours."))
    return _("This was changed to %(value)s in another tab. Save again to use yours.") % {
        "value": field.initial
    }
