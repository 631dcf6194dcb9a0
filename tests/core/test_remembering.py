"""A remembered part depends on its values alone."""

import re
from itertools import count

import pytest
from django import forms
from django.forms.renderers import DjangoTemplates
from django.template import Context, Template
from django.utils.safestring import SafeString

from core.ui.forms import Renderer


def drawn(template, **values):
    return template.render(Context(values))


def test_it_sees_only_the_values_that_it_names():
    part = Template(
        "{% remember name size=army.size %}{{ name }} {{ size }} [{{ secret }}{{ army }}]{% endremember %}"
    )
    assert drawn(part, name="Oda", army={"size": 3}, secret="ambush") == "Oda 3 []"


def test_it_is_drawn_once_for_equal_values_and_again_for_others():
    part, times = Template("{% remember name %}{{ name }}{% endremember %}"), count()

    class Counted:
        def __init__(self, name):
            self.name = name

        @property
        def fingerprint(self):
            return self.name

        def __str__(self):
            return f"{self.name} {next(times)}"

    assert [drawn(part, name=Counted(name)) for name in ("Oda", "Mori", "Oda")] == [
        "Oda 0",
        "Mori 1",
        "Oda 0",
    ]


def test_values_that_are_equal_but_read_differently_are_not_confused():
    part = Template("{% remember value %}{{ value }}{% endremember %}")
    shown = [drawn(part, value=value) for value in (1, True, 1.0, SafeString("<b>"), "<b>")]
    assert shown == ["1", "True", "1.0", "<b>", "&lt;b&gt;"]


def test_two_parts_with_the_same_values_are_two_parts():
    assert drawn(Template("{% remember %}a{% endremember %}{% remember %}b{% endremember %}")) == "ab"


def test_each_reader_gets_their_own_token_and_no_name_can_ask_for_it():
    part = Template(
        "{% remember name %}{% remember %}{% csrf_token %}{% endremember %}{{ name }}{% endremember %}"
    )
    for token in ("first", "second"):
        html = drawn(part, name="<csrf>", csrf_token=token)
        assert html.endswith(f'value="{token}">&lt;csrf&gt;')


def test_a_page_that_holds_a_part_gets_a_stub_and_others_still_get_the_part():
    part = Template(
        "{% remember clan unit %}{{ clan }}"
        '{% remember unit %}<i data-keep="{{ stamp }}">{{ unit }}</i>{% endremember %}{% endremember %}'
    )
    stamp = re.search(r'data-keep="(\w+)"', drawn(part, clan="Baba", unit="Ronin"))[1]
    stub = f'Naito<template data-held="{stamp}"></template>'
    assert drawn(part, clan="Naito", unit="Ronin", held_stamps={stamp}) == stub
    assert drawn(part, clan="Naito", unit="Ronin") == f'Naito<i data-keep="{stamp}">Ronin</i>'


AWKWARD = '<b>"x" & y\'s'
CHOICES = [("", "None"), (AWKWARD, AWKWARD), ("Group <i>", [(1, SafeString("<em>One</em>"))])]


@pytest.mark.parametrize(
    "widget",
    [
        forms.TextInput({"placeholder": AWKWARD, "autofocus": True, "readonly": False}),
        forms.NumberInput({"min": 0.5}),
        forms.HiddenInput(),
        forms.CheckboxInput(),
        forms.Select(choices=CHOICES),
        forms.RadioSelect({"class": "wide"}, CHOICES),
        forms.CheckboxSelectMultiple(choices=CHOICES),
    ],
    ids=lambda widget: type(widget).__name__,
)
@pytest.mark.parametrize("value", [None, 1, AWKWARD])
def test_our_widgets_are_djangos_but_for_white_space(widget, value):
    ours, theirs = (
        re.sub(r">\s+", ">", widget.render("field", value, {"id": "id"}, renderer))
        for renderer in (Renderer(), DjangoTemplates())
    )
    assert ours == theirs
