"""The words and figures in one line of a typed army."""

import re

from armies.formats.names import NAMES
from armies.rules.catalogue import Troops, standard_catalogue
from core.text.words import unaccented

# The first to match decides. A name with none of these words is taken for ashigaru.
TROOPS: dict[Troops, str] = {
    "hatamoto": "hatamoto|bodyguards?",
    "ronin": "ronin",
    "monks": "monks?|sohei",
    "samurai": "samurai|bushi",
    "ashigaru": "ashigaru",
    "peasants": "peasants?|ikki",
    "ordnance": "ordnance|cannons?|artillery",
}
OTHER_TROOPS = "archers|arquebusiers|gunners|musketeers|skirmishers|spearmen|bowmen|pikemen|levies|infantry"
HORSE = "mounted|horse|horsemen|cavalry|riders|kiba"
ARMS = "spears|pikes|bows|guns|muskets|yari|yumi|teppo|naginata|foot"
NUMBERS = (*NAMES["numbers"], "eleven", "twelve")

# As a Japanese keyboard types them. Letters in a name stay as they are.
FULL_WIDTH = str.maketrans("０１２３４５６７８９：（）［］，、；＋－ｘＸ", "0123456789:()[],,;+-xx")
BULLET = re.compile(r"(?:[-*•–—+·・.]+|\d{1,2}[.)](?= )) ?")
GENERALS = "general|daimyo|so[- ]?taisho|overall commander"
AFTER_A_TITLE = r"(?: ?: ?|(?= ?[,(\[])|$)"
GENERAL = re.compile(rf"(?:{GENERALS}){AFTER_A_TITLE}", re.I)
TITLE = re.compile(rf"(?:{GENERALS}|clan(?: leader)?|command(?:er)?|leader|taisho){AFTER_A_TITLE}", re.I)
ASIDE = re.compile(
    r"(?:(?:army|points?|total) )?(?:name|faction|limit|total|points|cost|notes?|stratagems?)"
    r"(?: ?:.*|[ \d/]*)",
    re.I,
)
POINTS = r"(?:pts?|points?)\b\.?"
PRICE = rf"[+=@] ?\d+(?: ?{POINTS})?|\d[\d,/]* ?{POINTS}"
FIGURES = r"\d+ (?:figures?|figs?|models?|minis|men|bases?)\b(?: of\b)?"
PRICES = re.compile(rf"(?<![\d,/])(?:{PRICE}|{FIGURES})(?: each\b| ea\b)?", re.I)
EMPTIED = re.compile(r"[(\[][ ,;]*[)\]]|[ ,;]+(?=[)\]])")
BRACKETED = re.compile(r"[(\[] ?(-?\d{1,9}) ?[)\]]")
TRAILING = re.compile(r"(?<=[ ,–—-])(\d{1,9})$")
SET_OFF = re.compile(r"(.+?)(?: [-–—]|,) ?(\d{1,9})")
RATING = re.compile(r"\b(?:(?:command |staff )?rating|cr|ld) ?(-?\d{1,9})\b", re.I)
STRENGTH = re.compile(r"\b(?:strength|stamina|str|sp) ?(-?\d{1,9})\b", re.I)
FIGURE_COLON = re.compile(r"\b(rating|cr|ld|strength|stamina|str|sp) ?: ?(?=\d)", re.I)
COUNT_FIRST = re.compile(rf"(\d{{1,9}}|{'|'.join(NUMBERS)})( ?× ?| ?x |(?<=\d)x| units? of | )(.+)", re.I)
COUNT_LAST = re.compile(r"(.+?)(?:(?: x| ?×| ?\( ?[x×]) ?(\d{1,9})\)?| \(?(\d{1,9}) units?\)?)", re.I)
# Not within brackets.
BETWEEN_UNITS = re.compile(r"([,;])(?![^()]{0,120}\))")


def tidied(raw: str) -> tuple[str, int]:
    """A line without its bullet, and how deep the bullet and the indentation set it."""
    line = FIGURE_COLON.sub(r"\1 ", " ".join(raw.translate(FULL_WIDTH).split()))
    bullet = BULLET.match(line)
    return line[bullet.end() :] if bullet else line, bool(bullet) + len(raw) - len(raw.lstrip())


def without_prices(line: str) -> str:
    """Drops prices and numbers of figures, since neither is a count, a rating or a strength."""
    if not PRICES.search(line):
        return line
    bare = _closed_up(PRICES.sub(" ", line))
    return bare.rstrip(": ") if names_troops(line) and not line.endswith(":") else bare


def without(text: str, *figures: re.Pattern[str]) -> tuple[str, int | None]:
    """The text less the first of those kinds of figure that it holds, and that figure."""
    for figure in figures:
        if found := figure.search(text):
            return _closed_up(f"{text[: found.start()]} {text[found.end() :]}"), int(found[1])
    return _closed_up(text), None


def split_count(text: str) -> tuple[int | None, str, bool]:
    """The count if there is one, the name, and whether it can only be a count of units."""
    if first := COUNT_FIRST.fullmatch(text):
        count = int(first[1]) if first[1].isdecimal() else NUMBERS.index(first[1].casefold()) + 1
        return count, first[3], first[2] != " "
    if last := COUNT_LAST.fullmatch(text):
        return int(last[2] or last[3]), _closed_up(last[1]), True
    return None, text, True


def split_units(text: str, beside_leader: bool) -> list[str]:
    """After a comma comes another unit, or more about this one. Beside a commander it is mostly a unit."""
    first, *rest = BETWEEN_UNITS.split(text)
    units = [first.strip()]
    for mark, part in zip(rest[::2], map(str.strip, rest[1::2]), strict=True):
        name, _ = without(part, STRENGTH, BRACKETED)
        goes_on = not name or re.match(r"(?:the|with) ", name, re.I) or name.casefold() in _options()
        is_troops = names_troops(name) or split_count(name)[0] is not None
        if mark == ";" or (not goes_on and (beside_leader or is_troops)):
            units.append(part)
        elif part:
            units[-1] += f", {part}"
    return [unit for unit in units if unit]


def is_aside(line: str) -> bool:
    """Whether a line is a list's heading or total, a note, or a stratagem."""
    name, _ = without(line, BRACKETED, TRAILING)
    is_stratagem = any(name.casefold() == s.name.casefold() for s in standard_catalogue().stratagem.values())
    return not line or line.endswith((" +", "++")) or bool(ASIDE.fullmatch(line)) or is_stratagem


def is_a_rating(text: str) -> bool:
    name, rating = without(f" {text}", RATING, BRACKETED, TRAILING)
    return rating is not None and not name


def is_an_option(name: str, typed: str, deeper: bool) -> bool:
    """Whether a line adds to the unit above. "Bows", level with it and unpriced, are a unit of archers."""
    adds = re.search(r"\+ ?\d", typed) and not names_troops(name) and split_count(name)[0] is None
    return bool(adds) or (name.casefold() in _options() and (deeper or not names_arms(name)))


def troops(name: str) -> Troops | None:
    return next((kind for kind, words in TROOPS.items() if _says(name, words)), None)


def names_troops(name: str) -> bool:
    return troops(name) is not None or _says(name, OTHER_TROOPS)


def names_arms(name: str) -> bool:
    return _says(name, f"{ARMS}|{HORSE}")


def is_horse(name: str) -> bool:
    return _says(name, HORSE)


def _options() -> list[str]:
    return [
        name for each in standard_catalogue().option.values() for name in each.name.casefold().split(" or ")
    ]


def _closed_up(text: str) -> str:
    return " ".join(EMPTIED.sub("", text).split()).replace(" ,", ",").strip(" ,;–—-")


def _says(name: str, words: str) -> bool:
    return bool(re.search(rf"\b(?:{words})\b", unaccented(name), re.I))
