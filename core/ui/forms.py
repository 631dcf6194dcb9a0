"""How forms look, and what their fields say about bad input."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from django import forms
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParserError
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Text

THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([,. '’])[0-9]{3}(?:\1[0-9]{3})*")


class Renderer(TemplatesSetting):
    form_template_name = "ui/form.html"
    field_template_name = "ui/field.html"


class WholeNumber(forms.IntegerField):
    """A text box, since a browser's number box throws away what it cannot read."""

    default_error_messages = {
        "required": _("Enter a number."),
        "invalid": _("Enter a whole number."),
        "min_value": _("Enter %(limit_value)s or more."),
        "max_value": _("Enter %(limit_value)s or less."),
    }

    def __init__(self, **options: Any) -> None:
        attributes = {"inputmode": "numeric", "autocomplete": "off", "class": "number"}
        super().__init__(widget=forms.TextInput(attributes), **options)

    def to_python(self, value: Any) -> int | None:
        """Takes "1,000", "1.000" and "1 000". Django would read the second as 1."""
        text = unicodedata.normalize("NFKC", value).strip() if isinstance(value, str) else value
        if isinstance(text, str) and (grouped := THOUSANDS.fullmatch(text)):
            text = text.replace(grouped[1], "")
        return super().to_python(text)


class Upload(forms.FileField):
    """A file or None. Django's usual widget also gives False, for a post with a `-clear` field."""

    widget = forms.FileInput

    def __init__(self, label: "Text") -> None:
        super().__init__(label=label, required=False, allow_empty_file=True)


def pick_one(
    label: "Text", choices: Iterable[tuple[Any, object]], coerce: Any = int, **options: Any
) -> forms.Field:
    messages = {"required": _("Pick one."), "invalid_choice": _("Pick one of those offered.")}
    options.setdefault("widget", forms.RadioSelect)
    return forms.TypedChoiceField(
        label=label, choices=list(choices), coerce=coerce, error_messages=messages, **options
    )


def pick_some(label: "Text", choices: Iterable[tuple[Any, object]], coerce: Any = int) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label=label,
        choices=list(choices),
        coerce=coerce,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": _("Pick among those offered.")},
    )


def focus_on_fault(form: forms.BaseForm) -> None:
    """On a phone the first fault of a long form may be below the first screen."""
    for field in form:
        if field.errors:
            field.field.widget.attrs["autofocus"] = True
            return


def fields_to_resend(request: HttpRequest) -> list[tuple[str, str]]:
    """A refused post as it came. A file cannot be written into a page, and a password should not be."""
    with suppress(BadRequest, SuspiciousOperation, MultiPartParserError, OSError):
        if not request.FILES and not any("password" in name for name in request.POST):
            return [(name, value) for name, values in request.POST.lists() for value in values]
    return []
