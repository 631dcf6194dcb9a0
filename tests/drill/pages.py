"""Reads the moves off a game's page, and fills one in at random."""

from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class Form:
    fields: dict = field(default_factory=dict)
    choices: dict = field(default_factory=dict)
    numbers: list = field(default_factory=list)
    buttons: list = field(default_factory=list)

    def filled_in(self, rng, boldness):
        """The bolder, the fewer fields are left as the page gave them."""
        fields = self.fields | (rng.choice(self.buttons) if self.buttons else {})
        for name, values in self.choices.items():
            if name not in fields or rng.random() < boldness:
                fields[name] = rng.choice(values)
        for name in self.numbers:
            if rng.random() < boldness:
                fields[name] = str(rng.choice((0, 1, 2, rng.randrange(40))))
        return fields


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.forms, self.links, self.inside, self.select = {}, [], None, None
        self.feed(html)

    @property
    def moves(self):
        return [form for form in self.forms.values() if "move" in form.fields and form.buttons]

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        name, value, kind = given.get("name"), given.get("value") or "", given.get("type")
        if tag == "a":
            self.links.append(given.get("href", ""))
        elif tag == "form":
            self.inside = given.get("id", len(self.forms))
        if (owner := given.get("form", self.inside)) is None or "disabled" in given:
            return
        form = self.forms.setdefault(owner, Form())
        if tag == "button" and kind != "button":
            form.buttons.append({name: value} if name else {})
        elif tag == "select":
            self.select = name
        elif tag == "option" or (name and kind in ("radio", "checkbox")):
            name = name or self.select
            form.choices.setdefault(name, [""] if kind == "checkbox" else []).append(
                value or ("on" if kind == "checkbox" else "")
            )
            if "selected" in given or "checked" in given:
                form.fields[name] = form.choices[name][-1]
        elif tag == "input" and name:
            form.fields[name] = value
            if kind == "number" or "inputmode" in given:
                form.numbers.append(name)

    def handle_endtag(self, tag):
        if tag == "form":
            self.inside = None
