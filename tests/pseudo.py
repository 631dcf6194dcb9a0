"""A made-up language with no Latin letters, so that any left on a page were never marked for translation.

It is filed as Japanese, which takes care of Django's own messages, and of dates and lists.
"""

import json
import re
import subprocess
import tomllib
from functools import cache
from html.parser import HTMLParser
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[1]
LANGUAGE = "ja"
MARKUP = re.compile(r"(%\(\w+\)[-+.\d]*\w|%[sd]|\{[^{}]*\}|&#?\w+;|<[^<>]*>)")
WIDE = {code: code + 0xFEE0 for code in (*range(65, 91), *range(97, 123))}
SPOKEN = ("aria-label", "title", "placeholder", "alt", "label")
# Names are data that a club can edit and a game freezes, like anything that players type.
NAMES_IN = {
    "armies/rules/catalogue.toml": "name special weapons weapon gains replaces shoot type",
    "armies/starters/*.json": "*",
    "battles/companion/rules/starter.toml": "name",
    "battles/sonae/rules/sekigahara.toml": "name",
    "campaigns/gazette/daimyo.toml": "*",
    "campaigns/rules/elements.toml": "types",
    "campaigns/rules/japan.json": "*",
    "campaigns/rules/maps/*.json": "*",
    "pregame/rules/scenarios/*.toml": "title name house general leaders",
    "armies/rules/ready.toml": "*",
}
# What is the same in every language: addresses, keys, ruling numbers, dice, and other people's products.
NO_LANGUAGE = re.compile(
    r"https?://\S+|\S+@\S+|[\w-]{20,}|\b(R\d+[a-z]?|\d*D\d+|[A-Z])\b|\b[0-9a-f]{6,}\b"
    r"|\b(Sengoku|Banzai|(Anti-)?Oda|JSON|CSV|BBCode|Markdown|PNG|SVG|UTC|Europe/London|Discord)\b"
)


def pseudo(text):
    return "".join(part if n % 2 else part.translate(WIDE) for n, part in enumerate(MARKUP.split(text)))


def write_catalogue(folder):
    """From just what a translator would be given."""
    subprocess.run([ROOT / "scripts/messages", folder / "django.pot"], check=True)
    with (folder / "django.pot").open("rb") as template:
        catalogue = read_po(template)
    catalogue.locale, catalogue.fuzzy = LANGUAGE, False
    for message in filter(lambda each: each.id, catalogue):
        message.string = (pseudo(message.id[1]),) if message.pluralizable else pseudo(message.id)
    (compiled := folder / LANGUAGE / "LC_MESSAGES/django.mo").parent.mkdir(parents=True)
    with compiled.open("wb") as file:
        write_mo(file, catalogue)


def strings_in(value, keys=("*",), key=""):
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from [name] * ("*" in keys)
            yield from strings_in(inner, keys, name)
    elif isinstance(value, list):
        for each in value:
            yield from strings_in(each, keys, key)
    elif isinstance(value, str) and ("*" in keys or key in keys):
        yield value


@cache
def names(*typed):
    found = set(typed)
    for pattern, keys in NAMES_IN.items():
        for file in ROOT.glob(pattern):
            data = (json if file.suffix == ".json" else tomllib).loads(file.read_text())
            found |= {each for each in strings_in(data, keys.split()) if each[:1].isupper()}
    return re.compile(
        rf"(?<![A-Za-z])({'|'.join(map(re.escape, sorted(found, key=len, reverse=True)))})(?![a-z])"
    )


class Words(HTMLParser):
    """All that a page shows or says aloud, and what it holds for its scripts to show."""

    def __init__(self, html):
        super().__init__()
        self.found, self._skipped = [], None
        # A name stays whole, though a word of it may be a button of the glossary's.
        html = re.sub(r'<button type="button" class="term"[^>]*>([^<]*)</button>', r"\1", html)
        self.feed(re.sub(r'<span class="unbroken">([^<]*)</span>', r"\1", html))
        self.close()

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        if not self._skipped and (tag in ("code", "textarea", "style") or given.get("translate") == "no"):
            self._skipped = tag
        self.found += [given[name] for name in SPOKEN if name in given]
        self.found += [
            value
            for name, value in given.items()
            if (name.startswith("data-") or given.get("name") == "description")
            and re.match(r"(?!None$)[A-Z][a-z]+\b(?![-_])", value)
        ]

    def handle_endtag(self, tag):
        self._skipped = None if tag == self._skipped else self._skipped

    def handle_data(self, data):
        self.found += [] if self._skipped else [data]


def unmarked(html, typed=()):
    """Each piece of text that still has a word in Latin letters."""
    for text in Words(html).found:
        if re.search("[A-Za-z]{2}", names(*typed).sub("", NO_LANGUAGE.sub("", text))):
            yield " ".join(text.split())
