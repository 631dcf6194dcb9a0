"""The shape of one typed line: its bullets, its heading, and the figures in it."""

import re
from dataclasses import dataclass

from armies.formats.escaping import QUOTED, unquote
from armies.formats.list_file import Unreadable
from armies.formats.names import HEADING, NAMES, plain

SEPARATORS = " .…-–—:=,;|@"
COMMANDERS = ("general", "clan")
# Stands for a name in double quotes. No text holds it, being a control character.
EXACT = "\x01"

FIGURE = r"(?:\d{1,3}(?:[,.' ]\d{3}){1,2}|\d{1,9})(?!\d)"
PTS = r" ?(?:pts?|points?|p)\b\.?"
_EACH = r"(?: each| ea\b| per unit)?"
_PRICE = re.compile(
    rf"(?i)(?<![\w,/])(?<!\d\.)(\d[\d,]{{0,8}})(?: ?/ ?\d[\d,]{{0,8}})?{PTS}{_EACH}"
    rf"|[@=] ?(\d{{2,9}})\b(?!{PTS}){_EACH}"
)
_OPTION_PRICE = re.compile(rf"(?i)(?<!^)\+ ?\d+\b(?! ?[x×]\b)(?:{PTS})?{_EACH}|^\+\d+{PTS}")
_SIZE = re.compile(rf"(?i)\b\d+[ -]?(?:fig|figure|model|mini|miniature|men|base|stand|strong)s?\b{_EACH}")
_NUMBER = "|".join(NAMES["numbers"])
_COUNT = re.compile(r"(?i)(?<![\w#])(\d+)(?: ?(?:[×*]|x\b|x(?=\d)|units?(?: of)?\b)|x)|(?:\bx|×) ?(\d+)\b")
_EMPTY = re.compile(r" ?[(\[][ ,]*[)\]]")
_BARE = re.compile(r"(?<![\w#])\d+\b(?!\+)")
RATING = re.compile(
    r"(?i)[(\[]? ?\b(?:command rating|rating|rated|command|cmd|cr|ld) ?[:=]? ?"
    r"(\d+(?:\.\d+)?)(?!\d| ?(?:pts|points)) ?[)\]]?"
)
_BARE_RATING = re.compile(r"[(\[] ?(\d) ?[)\]]|(?<!\S)(\d)(?= ?[-(\[]? ?\d\d|$)")
_NUMBERED = re.compile(
    r"(?:\d+(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth) (?:clan|battalia|command|division|brigade)"
    rf"|(?:clan|clan leader|battalia|division|brigade) (?:\d\d?|{_NUMBER})"
)
# Up to four words, of which the first may be an emoji.
_LABEL = re.compile(r"(?!_)[\w\u2600-\u27bf\U0001f300-\U0001faff][^\s:=,(\[]*(?: [^\W_][^\s:=,(\[]*){0,3}")
_BULLETS = re.compile(
    r"^(?:[-–—*+>#=.]+ |o |\(?(?:\d{1,3}|[a-z])[.)] |[•◦▪▫‣⁃·・●○■□►▸→✓\uf0b7] ?|\[[ x]\] )+"
)
_MARKUP = re.compile(r"(?i)\*\*|__|\[/?(?:[biu*]|h\d|list|code|quote|spoiler|size|color|center)(?:=[^][]*)?]")
# A Japanese keyboard's letters and stops, one for one, so that a name can be found again as it was typed.
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans("　、【】", " ,[]")


class Line:
    """A typed line. `text` is what is left without a forum post's spacing, bullets, emphasis and rules."""

    def __init__(self, raw: str) -> None:
        found = re.fullmatch(rf'([^"]*)({QUOTED})([^"]*)', raw)
        self.quoted, typed = (found[2], found[1] + EXACT + found[3]) if found else ("", raw)
        typed = _MARKUP.sub("", re.sub("[\u200b\u2060\ufeff\xad]", "", typed))
        self.typed = re.sub(r"\s+", lambda gap: "　" if gap[0] == "　" else " ", typed).strip()
        self.narrow = self.typed.translate(_NARROW)
        self.text = _BULLETS.sub("", self.narrow)
        if self.text != self.narrow:
            self.text = re.sub(r" [-+=#*]{1,9}$", "", self.text)
        if not self.text.strip("-–—=_*~#>+. ─━═"):
            self.text = ""

    def as_typed(self, part: str) -> str:
        at = self.narrow.rfind(part)
        return (self.typed[at : at + len(part)] if at >= 0 else part).replace(EXACT, self.quoted)

    def name(self, part: str) -> str:
        """A name that is wholly in quotes is taken exactly, whatever it looks like."""
        return unquote(self.quoted) if part == EXACT else self.as_typed(part)


def heading_of(label: str) -> str:
    """The heading that these words are, or nothing."""
    words = plain(label) if len(label) <= 40 and EXACT not in label else ""
    return "clan" if _NUMBERED.fullmatch(words) else HEADING.get(words, "")


def split_heading(text: str, wary: bool = False) -> tuple[str, str]:
    """A line's heading, if it has one, and the rest of it. With `wary`, the line may well be prose."""
    label = _LABEL.match(text)
    words = label[0].split() if label else []
    for label_text in (" ".join(words[:n]) for n in range(len(words), 0, -1)):
        if heading := heading_of(label_text):
            rest = text[len(label_text) :].strip()
            # A colon is usual, but "Clan - Baba (7)", "Limit 800" and "Faction Takeda" are as clear.
            rated = heading == "clan" and (RATING.search(rest) or re.search(r"\(\d\)", rest))
            runs_on = rest[:1].isalpha() and (wary or heading not in (*COMMANDERS, "faction", "stratagems"))
            if rated or not runs_on:
                return heading, re.sub(r"^(?:[:=,]|[-–—](?= ))", "", rest).strip()
    if not wary and (found := re.search(r" \(([^()]+)\)", text)) and heading_of(found[1]) in COMMANDERS:
        return heading_of(found[1]), text.replace(found[0], "")
    return "", text


def number_in(text: str) -> int | None:
    return int(re.sub(r"\D", "", found[0])) if (found := re.search(FIGURE, text)) else None


def priced(text: str, bare: bool = False) -> tuple[str, int | None]:
    """A text without its points, and the last of them. With `bare`, any figure at its end will do."""
    prices = [number_in(found[1] or found[2]) for found in _PRICE.finditer(text)]
    if prices:
        text = _EMPTY.sub("", _PRICE.sub("", text))
    elif bare and (found := re.search(r"(?:^|(?<=[ .…])|[(\[] ?)(\d{2,3}) ?[)\]]?$", text)):
        text, prices = text[: found.start()], [int(found[1])]
    return (text.strip(SEPARATORS), prices[-1]) if prices else (text, None)


def commander_in(text: str, is_general: bool) -> tuple[str, str, int | None, str]:
    """What comes before a commander's rating, the rating, his points, and what follows the rating."""
    if exported := re.fullmatch(r"(.+) \(rating (\d+)\) - (\d{1,9}) pts", text):
        return exported[1], exported[2], int(exported[3]), ""
    ratings = [*RATING.finditer(text)] or ([] if is_general else [*_BARE_RATING.finditer(text)])
    name, rating, after = text, "", ""
    for found in ratings[-1:]:
        name, rating = text[: found.start()].rstrip(" -–—,;:|("), found[1] or found[2]
        after = text[found.end() :].lstrip(")] ")
    after, points = priced(after, bare=True)
    if points is None:
        name, points = priced(name, bare=True)
        name = name if points is None else name.rstrip(" ([")
    return name, rating, points, after.strip(SEPARATORS if "(" in after else SEPARATORS + ")]")


@dataclass(frozen=True)
class Figures:
    """A unit's line, taken apart. `counts` are marked, as "2x" is, or come first. `others` may count."""

    words: str
    counts: list[int]
    others: list[int]
    points: int | None
    # Whether the count is surely of units, and not of figures. "Archers x 24" is not.
    is_marked: bool


def figures_in(text: str) -> Figures:
    if re.search(r"\d{100}|(?<![\d.,])\d[.,]\d{1,2}(?!\d)", text):
        raise Unreadable("list.bad-count")
    text, points = priced(_OPTION_PRICE.sub("", _SIZE.sub("", text)))
    text = re.sub(rf"\b(?ai:{_NUMBER})\b", lambda it: str(NAMES["numbers"].index(it[0].lower()) + 1), text)
    marks = _COUNT.findall(text)
    text = _COUNT.sub(" ", text).strip(SEPARATORS + "*+")
    bare = [int(each) for each in _BARE.findall(text)]
    counts = [int(before or after) for before, after in marks] or ([bare.pop(0)] if _BARE.match(text) else [])
    # No unit costs under ten points.
    points = next((n for n in (points or 0, *reversed(bare)) if n >= 10), None)
    words, is_marked = _EMPTY.sub("", _BARE.sub("", text)), any(len(after) < 2 for _, after in marks)
    return Figures(words.strip(SEPARATORS), counts, [n for n in bare if n < 10], points, is_marked)
