"""Django's inputs, selects and radio buttons, written directly. Its own take three templates a tag."""

from collections.abc import Callable, Iterator, Mapping
from html import escape
from typing import Any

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

    own = {name: value for name, value in widget["attrs"].items() if name in ("id", "class")}
    return f"<div{_attributes({'attrs': own})}>{''.join(boxes())}</div>"


# By the name of the template that each stands in for.
WRITERS: dict[str, Callable[[Widget], str]] = {
    f"django/forms/widgets/{name}.html": writer
    for writer, names in (
        (_input, ("text", "number", "hidden", "checkbox")),
        (_select, ("select",)),
        (_boxes, ("radio", "checkbox_select")),
    )
    for name in names
}
