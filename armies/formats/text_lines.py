"""One typed line: its bullets, its points, its count, and the unit that it names."""

import re

from armies.formats.list_file import Unreadable, quoted
from armies.formats.names import Vocabulary, words_of

SEPARATORS = " .…-–—:=,;|@"

_POINTS = r"(?:pts?|points?|p)\b\.?"
_FIGURE = r"\d[\d,]*(?: ?/ ?\d[\d,]*)?"
_BULLETS = re.compile(r"^(?:[-–—*+>#=]+ |o |\(?(?:\d{1,3}|[a-z])[.)] |[•◦▪▫‣⁃·●○■□►▸→✓\uf0b7] ?|\[[ x]\] )+")
_EMPHASIS = re.compile(r"\*\*|__|\[/?[biu*]\]|\[/?(?:list|code|quote)\]", re.IGNORECASE)
_STATED_POINTS = re.compile(
    rf"[(\[] ?\+?{_FIGURE} ?{_POINTS}(?: each)? ?[)\]]|(?<![\w,/])\+?{_FIGURE} ?{_POINTS}(?: each)?",
    re.IGNORECASE,
)
_POINTS_AFTER_NAME = re.compile(
    rf"(?:[(\[] ?{_FIGURE} ?{_POINTS} ?[)\]]|(?: [-–—=|]|[,:]|\.\.|…) ?{_FIGURE} ?{_POINTS})$", re.IGNORECASE
)
_FIGURE_AFTER_NAME = re.compile(r"(?:[(\[] ?\d{2,3} ?[)\]]|(?: [-–—=|]|\.\.|…) ?\d{2,3})$")
_LAST_FIGURE = re.compile(r"(?<![\w.,])[(\[]?(\d+)[)\]]?$|(?<=\.\.)(\d+)$")
_COUNT_BEFORE = re.compile(r"^(?:[x×] ?(\d+)(?![\d.,])|(\d+)(?![\d.,]) ?(?:[x×*])?)", re.IGNORECASE)
_COUNT_AFTER = re.compile(r"(?:\bx|×) ?(\d+)\b(?![.,]\d)|(?<![\w.,-])(\d+) ?(?:x\b|×)", re.IGNORECASE)
_BY_ID = re.compile(r"(?:([1-9]\d*)x )?(\{[\w-]+\})(?: \(((?:\{[\w-]+\}(?:, )?)+)\))?")


def undecorated(line: str) -> str:
    """A line without the spacing, bullets and emphasis of a forum post. A mere rule leaves nothing."""
    line = " ".join(re.sub("[\u200b\u2060\ufeff\xad]", "", line).split())
    if re.fullmatch(r"[-–—=_*~#>+. ]*", line):
        return ""
    return _EMPHASIS.sub("", _BULLETS.sub("", line)).strip()


def without_points(text: str) -> str:
    """Without whatever is marked as points."""
    return _STATED_POINTS.sub("", text).strip(SEPARATORS)


def title_in(text: str) -> str:
    """A title without the points set off after it. A figure alone stays, since it may be a year."""
    return _cut(text, _POINTS_AFTER_NAME)


def name_in(text: str) -> str:
    """A commander's name without the points after it."""
    if found := _STATED_POINTS.search(text):
        return (text[: found.start()].rstrip(SEPARATORS) + text[found.end() :]).lstrip(SEPARATORS)
    return _cut(text, _FIGURE_AFTER_NAME)


def _cut(text: str, ending: re.Pattern[str]) -> str:
    found = ending.search(text)
    return text[: found.start()].rstrip(SEPARATORS) if found else text


def counted(text: str) -> tuple[int, str]:
    """How many a line asks for, and what is left of it without the count and the points."""
    if re.match(r"\d+[.,]\d", text) or re.search(r"\d{100}", text):
        raise Unreadable("A count must be a whole number, 1 or more.")
    text = without_points(text.lstrip("*+"))
    counts = []
    for pattern in (_COUNT_BEFORE, _COUNT_AFTER):
        if found := pattern.search(text):
            counts.append(int(found[1] or found[2]))
            text = f"{text[: found.start()]} {text[found.end() :]}".strip(SEPARATORS)
    if found := _LAST_FIGURE.search(text):
        # Nothing costs under ten points, so a smaller figure is a count.
        if (figure := int(found[1] or found[2])) < 10:
            counts.append(figure)
        text = text[: found.start()].rstrip(SEPARATORS)
    if len(counts) > 1:
        raise Unreadable(f"There are two counts, {counts[0]} and {counts[1]}. Keep one.")
    if counts == [0]:
        raise Unreadable("A count must be a whole number, 1 or more.")
    return counts[0] if counts else 1, text


def stated_in(text: str) -> str:
    """The points that a line gives for itself, if it gives any."""
    marked = [found[0] for found in _STATED_POINTS.finditer(text) if "+" not in found[0]]
    if marked:
        return marked[-1]
    found = _LAST_FIGURE.search(text)
    counts = found and text[: found.start()].rstrip().endswith(("x", "X", "×"))
    return found[0] if found and not counts and len(found[1] or found[2]) > 1 else ""


def own_name_in(text: str) -> tuple[str, str]:
    """A unit's line without the name in quotes, and that name."""
    if found := re.search(r'["“](.*)["”]', text):
        return f"{text[: found.start()]} {text[found.end() :]}".strip(), found[1]
    return text, ""


def entry_in(text: str, units: Vocabulary, options: Vocabulary) -> tuple[int, str, tuple[str, ...]]:
    """A unit's count, type and options."""
    if found := _BY_ID.fullmatch(without_points(text) if text.endswith("pts") else text):
        taken = tuple(map(options.find, re.findall(r"\{.+?\}", found[3] or "")))
        if len(set(taken)) == len(taken):
            return int(found[1] or 1), units.find(found[2]), taken
    count, text = counted(text)
    return count, *unit_in(text, units, options)


def unit_in(text: str, units: Vocabulary, options: Vocabulary) -> tuple[str, tuple[str, ...]]:
    """A unit's type and options. Brackets do not divide them, since "Ashigaru (Yari)" is one name."""
    # An option's own price, as in "Naginata +2", is worked out afresh like any other.
    phrases = re.split(r"[][(),;:+&]| [-–—] ", re.sub(r"\+ ?\d+\b", "", text))
    placed = [(word, phrase) for phrase in phrases for word in words_of(phrase)]
    words = [word for word, _ in placed]
    head = placed[0][1] if placed else text
    found = units.leading(words)
    if not found:
        raise units.unknown(head)
    type, used = found
    taken: list[str] = []
    while used < len(words):
        found = options.leading(words[used:])
        if not found:
            phrase = placed[used][1]
            raise (units if phrase is head else options).unknown(phrase)
        if found[0] in taken:
            name = options.known[found[0]].name
            raise Unreadable(f"The option {quoted(name)} is given twice, and can be taken only once.")
        taken.append(found[0])
        used += found[1]
    return type, tuple(taken)
