"""A form's fields as HTML. They are written directly, since Django's own way takes three templates a tag."""

from collections.abc import Callable, Iterator, Mapping
from html import escape
from typing import Any

from django.forms import BoundField
from django.utils.html import conditional_escape

Widget = Mapping[str, Any]


def _attributes(widget: Widget) -> str:
    return "".join(
        f" {name}" if value is True else f' {name}="{escape(str(value))}"'
        for name, value in widget["attrs"].items()
        if value is not False
    )


def _input(widget: Widget) -> str:
    value = "" if widget["value"] is None else f' value="{escape(str(widget["value"]))}"'
    return f'<input type="{widget["type"]}" name="{escape(widget["name"])}"{value}{_attributes(widget)}>'


def _select(widget: Widget) -> str:
    def options() -> Iterator[str]:
        for group, members, _ in widget["optgroups"]:
            yield f'<optgroup label="{escape(str(group))}">' if group else ""
            for each in members:
                label = conditional_escape(each["label"])
                yield f'<option value="{escape(str(each["value"]))}"{_attributes(each)}>{label}</option>'
            yield "</optgroup>" if group else ""

    return f'<select name="{escape(widget["name"])}"{_attributes(widget)}>{"".join(options())}</select>'


def _boxes(widget: Widget) -> str:
    def boxes() -> Iterator[str]:
        for group, members, _ in widget["optgroups"]:
            yield f"<div><label>{conditional_escape(group)}</label>" if group else ""
            for each in members:
                owner = f' for="{escape(each["attrs"]["id"])}"' if "id" in each["attrs"] else ""
                yield f"<div><label{owner}>{_input(each)} {conditional_escape(each['label'])}</label></div>"
            yield "</div>" if group else ""

    own = {name: widget["attrs"].get(name, False) for name in ("id", "class")}
    return f"<div{_attributes({'attrs': own})}>{''.join(boxes())}</div>"


def _errors(errors: Any) -> str:
    if not errors:
        return ""
    owner = f' id="{escape(errors.field_id)}_error"' if errors.field_id else ""
    items = "".join(f"<li>{conditional_escape(error)}</li>" for error in errors)
    return f'<ul class="{errors.error_class}"{owner}>{items}</ul>'


def _field(field: BoundField) -> str:
    """With its label, its help and its errors."""
    label, notes = conditional_escape(field.label), _errors(field.errors)
    if field.help_text:
        help = conditional_escape(field.help_text)
        notes = f'<div class="help" id="{escape(field.auto_id)}_helptext">{help}</div>{notes}'
    if field.use_fieldset:
        described = _attributes({"attrs": {"aria-describedby": field.aria_describedby or False}})
        return f'<fieldset class="field"{described}><legend>{label}</legend>{field}{notes}</fieldset>'
    if field.widget_type == "checkbox":
        return f'<div class="field"><label class="tick">{field} <span>{label}</span></label>{notes}</div>'
    return f'<div class="field"><label for="{escape(field.id_for_label)}">{label}</label>{field}{notes}</div>'


# By the template that each stands in for: what it is given from that template's context, and the function.
WRITERS: dict[str, tuple[str, Callable[[Any], str]]] = {
    "django/forms/field.html": ("field", _field),
    "django/forms/errors/list/default.html": ("errors", _errors),
    "django/forms/widgets/select.html": ("widget", _select),
    **{f"django/forms/widgets/{name}.html": ("widget", _boxes) for name in ("radio", "checkbox_select")},
    **{
        f"django/forms/widgets/{name}.html": ("widget", _input)
        for name in ("text", "number", "hidden", "checkbox")
    },
}
