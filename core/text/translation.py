"""gettext for code that runs without Django. The command line speaks English; the site plugs in Django."""

from gettext import NullTranslations
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...
    def get_language(self) -> str: ...


class English(NullTranslations):
    def get_language(self) -> str:
        return "en"


_translator: Translator = English()


def use(translator: Translator) -> None:
    global _translator
    _translator = translator


def gettext(message: str) -> str:
    return _translator.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _translator.ngettext(singular, plural, number)


def babel_locale() -> str:
    """Our English is British: its lists have no comma before "and"."""
    language = _translator.get_language()
    return "en_GB" if language == "en" else language.replace("-", "_")
