from django import forms
from django.template import engines

from core.ui.forms import pick_one

SHOWN = "{{ field.as_field_group }}"
FRESH, REMEMBERED = (
    engines["django"].from_string(source)
    for source in (SHOWN, "{% remember field %}" + SHOWN + "{% endremember %}")
)
CITIES = [("kofu", "Kofu"), ("kyoto", "Kyoto")]


def city(label="City", choices=CITIES, data=None, prefix=None, **options):
    form = forms.Form(data, prefix=prefix)
    form.fields["city"] = pick_one(label, choices, str, **options)
    return form["city"]


def test_a_remembered_field_follows_all_that_it_shows():
    fields = [
        city(),
        city(label="Capital"),
        city(choices=CITIES[:1]),
        city(prefix="winter"),
        city(initial="kofu"),
        city(help_text="Where the army starts"),
        city(required=False),
        city(disabled=True),
        city(widget=forms.Select),
        city(widget=forms.Select({"autofocus": True})),
        city(data={"city": "kyoto"}),
        city(data={}),
        city(data={"city": "edo"}),
    ]
    fresh = [FRESH.render({"field": field}) for field in fields]
    assert len(set(fresh)) == len(fields)
    assert [REMEMBERED.render({"field": field}) for field in fields] == fresh
