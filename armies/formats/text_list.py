"""Reading a list as a player types it into a forum post."""

import itertools
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache

from armies.formats import catalogue_line, text_lines
from armies.formats.list_file import ListFile, Unreadable, quoted
from armies.formats.names import Vocabulary, bad_rating, nearest, plain
from armies.formats.quoting import QUOTED, unquote
from armies.formats.stated import Stated, Subject, corrections
from armies.rules import limits
from armies.rules.army import GENERAL, HOUSE_RULES, Army, Clan, Unit, default_name
from armies.rules.catalogue import Catalogue, standard_catalogue
from sengoku.play.game import Refused

LONGEST_LINE = 400
LONGEST_STRATAGEMS = limits.MOST_STRATAGEMS * (limits.LONGEST_NAME + 3)

HEADINGS = {
    "name": ("name", "title", "list", "list name", "army name"),
    "catalogue": ("catalogue", "catalog"),
    "faction": ("faction",),
    "army": ("army",),
    "house": ("house",),
    "limit": ("limit", "points limit", "point limit", "max points"),
    "points": ("points",),
    "general": ("so taisho", "sotaisho", "sou taishou", "taisho", "general", "daimyo", "commander"),
    "clan": ("clan", "clan leader", "leader"),
    "stratagems": ("stratagems", "stratagem", "strategems", "strategem"),
    "house rules": ("house rules", "house rule"),
    "notes": ("notes", "note"),
    "total": ("total", "total points", "points total", "subtotal"),
}
HEADING = {spelling: heading for heading, spellings in HEADINGS.items() for spelling in spellings}
RATING = re.compile(
    r"[(\[]? ?\b(?:command rating|rating|rated|command|cr) ?[:=]? ?(\d+(?:\.\d+)?) ?[)\]]?"
    r"|[(\[] ?(\d) ?[)\]]",
    re.IGNORECASE,
)
NONE = ("", "none", "no limit", "unlimited", "n a")


def read_text(text: str, catalogues: Iterable[Catalogue] = ()) -> ListFile:
    reader = TextReader(catalogues)
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            with reader.at(number):
                reader.read(line)
    return reader.finished("Add a line such as “Faction: Takeda”.")


@lru_cache(maxsize=256)
def _heading_of(label: str) -> str | None:
    return HEADING.get(plain(label))


def heading_of(label: str) -> str | None:
    return _heading_of(label) if len(label) <= 40 else None


def split_heading(line: str, may_be_title: bool = False) -> tuple[str | None, str]:
    """A line's heading, if it has one, and the rest of it."""
    # A colon is usual, but "Clan - Baba (7)", "Limit 800" and "Faction Takeda" are as clear.
    for divider in ("[:：]", "=| [-–—] ", r" ?(?=[(\[\d])", " "):
        label, *rest = re.split(divider, line, maxsplit=1)
        heading = HEADING.get(re.sub(r"(?<=^clan) \d+$", "", plain(label[:40])))
        value = "".join(rest).strip()
        # "Army 1575" or "Clan Takeda" may well be a title.
        doubtful = divider == " " or (may_be_title and not line.startswith((":", "："), len(label)))
        telling = heading in ("faction", "limit") or (heading == "clan" and RATING.search(value))
        if heading and (telling or not doubtful):
            return heading, value
    return None, line


def _name(name: str) -> str:
    if fault := limits.name_fault(name):
        raise Unreadable(fault)
    return name


class TextReader:
    """Builds a list line by line. The reader of spreadsheets builds with it too."""

    def __init__(self, catalogues: Iterable[Catalogue] = ()) -> None:
        self.catalogues = catalogues
        self.use(standard_catalogue())
        self.army = Army(name="", faction="")
        self.notes: list[str] = []
        self.remarks: list[str] = []
        self.stated: list[Stated] = []
        self.ids = itertools.count(1)
        self.given: set[str] = set()
        self.line = 0
        # What a line with no heading belongs to, and the place of the clan that takes the next unit.
        self.section, self.clan = "name", 0

    def use(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.units = Vocabulary("unit", catalogue.unit)
        self.options = Vocabulary("option", catalogue.option)
        self.factions = Vocabulary("faction", catalogue.faction)
        self.stratagems = Vocabulary("stratagem", catalogue.stratagem)

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        self.line = line
        try:
            yield
        except (Unreadable, Refused) as fault:
            raise Unreadable(fault.reason, line) from None

    def finished(self, advice: str) -> ListFile:
        if not self.army.faction:
            raise Unreadable(f"The list names no faction. {advice}")
        name = self.army.name if self.army.name.strip() else default_name(self.army.faction, self.catalogue)
        army = replace(self.army, name=name, notes="\n".join(self.notes))
        recomputed = tuple(corrections(self.stated, army, self.catalogue))
        return ListFile(army, self.catalogue, tuple(self.remarks), recomputed)

    def remark(self, remark: str) -> None:
        self.remarks.append(f"Line {self.line}: {remark}")

    def state(self, subject: Subject, points: str) -> None:
        if found := re.search(r"\d{1,3}(?:[,.' ]\d{3}){1,2}\b|\d{1,9}", points):
            self.stated.append(Stated(self.line, subject, int(re.sub(r"\D", "", found[0]))))

    @property
    def commander(self) -> int:
        return GENERAL if self.section == "general" else self.army.clans[self.clan].id

    def read(self, line: str) -> None:
        if self.section == "notes" and (barred := re.fullmatch(r"\s*\| ?(.*)", line)):
            self.notes.append(barred[1])
        elif not self.read_quoted(line) and (line := text_lines.undecorated(line)):
            self.read_typed(line)

    def read_quoted(self, line: str) -> bool:
        """A name that is wholly in quotes is taken exactly, whatever it looks like."""
        found = re.fullmatch(rf'([^"]*)({QUOTED})([^"]*)', line)
        if not found or len(found[1] + found[3]) > LONGEST_LINE:
            return False
        before, after = text_lines.undecorated(found[1]), " ".join(found[3].replace("**", "").split())
        heading, value = split_heading(before)
        rest = text_lines.undecorated(f"{found[1]} {found[3]}")
        if before and not split_heading(rest)[0] and self.section in ("general", "clan"):
            self.read_unit(rest, unquote(found[2]))
        elif value or not before.endswith(":"):
            return False
        elif heading == "notes" and not after:
            self.notes.append(unquote(found[2]))
        elif heading in ("name", "house") and not after:
            self.read_heading(heading, "", unquote(found[2]))
        elif heading in ("general", "clan") and not text_lines.without_points(RATING.sub("", after)):
            self.read_heading(heading, after, unquote(found[2]))
        else:
            return False
        return True

    def read_typed(self, line: str) -> None:
        heading, value = split_heading(line, may_be_title=not self.given)
        if heading == "notes" or (heading is None and self.section == "notes"):
            # A remark among the units must not swallow those that follow it.
            if not value or self.section not in ("general", "clan"):
                self.section = "notes"
            self.notes += [value] if value else []
        elif len(line) > (LONGEST_STRATAGEMS if heading == "stratagems" else LONGEST_LINE):
            raise Unreadable(f"The line is too long. {limits.NAME_TOO_LONG}")
        elif heading:
            self.read_heading(heading, value)
        elif not text_lines.without_points(line) and self.given:
            self.state("total", line)
        elif self.section == "stratagems":
            self.read_stratagems(line)
        elif self.section != "name":
            self.read_unit(line)
        elif "name" not in self.given and not self.army.faction:
            self.read_heading("name", line)
        else:
            self.refuse_stray(line)

    def read_heading(self, heading: str, value: str, exact: str | None = None) -> None:
        """`exact` is the name that the line gives, where there is no doubt of it."""

        def name(typed: str) -> str:
            return _name(typed if exact is None else exact)

        if heading in self.given and heading in ("catalogue", "name", "faction", "house", "limit", "general"):
            raise Unreadable(f"The {heading} is given twice.")
        self.given.add(heading)
        if heading in ("general", "clan", "stratagems"):
            self.section = heading
        match heading:
            case "name":
                self.army = replace(self.army, name=name(text_lines.title_in(value)))
            case "catalogue":
                self.read_catalogue(value)
            case "faction":
                self.read_faction(value)
            case "army":
                self.read_heading("faction" if self.factions.named(value) else "name", value)
            case "house":
                self.army = replace(self.army, house=name(value))
            case "limit":
                self.read_limit(value)
            case "points" if "limit" not in self.given:
                self.read_limit(value.rpartition("/")[2].strip())
            case "general":
                general = replace(self.army.general, name=name(text_lines.name_in(value)))
                self.army = replace(self.army, general=general)
                self.state(GENERAL, value.removeprefix(general.name) if exact is None else value)
            case "clan":
                self.read_clan(value, exact)
            case "stratagems":
                self.read_stratagems(value)
            case "house rules":
                self.read_house_rules(value)
            case "total" | "points" if not re.fullmatch(
                r"[\d\W]*(of [\d\W]*)?", text_lines.without_points(value)
            ):
                raise Unreadable("A total is only a number of points.")
            case "total" | "points":
                self.state("total", value)

    def read_catalogue(self, value: str) -> None:
        catalogue = catalogue_line.named(value, self.catalogues)
        if catalogue != self.catalogue and self.given & {"faction", "general", "clan", "stratagems"}:
            raise Unreadable("Name the catalogue above the faction and the units.")
        self.use(catalogue)

    def read_faction(self, value: str) -> None:
        if id := self.factions.named(value):
            self.army = replace(self.army, faction=id)
            return
        value = text_lines.without_points(value)
        if found := re.fullmatch(r"other(?: house)? ?[-–—:,(] ?(.+?)\)?", value, re.IGNORECASE):
            self.read_heading("house", found[1])
            value = "other"
        self.army = replace(self.army, faction=self.factions.find(value))

    def read_limit(self, value: str) -> None:
        if plain(value) in NONE:
            self.army = replace(self.army, limit=None)
            return
        found = re.fullmatch(r"(\d+|\d{1,3}(?:[,.' ]\d{3})+) ?(?:pts?|points?|p)?\.?", value, re.IGNORECASE)
        limit = int(re.sub(r"\D", "", found[1])) if found else None
        if limit is None or limit > limits.HIGHEST_LIMIT:
            raise Unreadable(f"The limit must be a whole number up to {limits.HIGHEST_LIMIT:,}, or “none”.")
        self.army = replace(self.army, limit=limit)

    def read_clan(self, value: str, exact: str | None) -> None:
        ratings = list(RATING.finditer(value))
        if not ratings:
            raise Unreadable(f"{bad_rating(self.catalogue)} Write it after his name, as “(rating 8)”.")
        found = ratings[-1]
        rating = found[1] or found[2]
        if not rating.isdecimal() or len(rating) > 9 or int(rating) not in self.catalogue.leader_points:
            raise Unreadable(bad_rating(self.catalogue))
        before = text_lines.name_in(value[: found.start()].rstrip(" -–—,;|"))
        after = text_lines.without_points(value[found.end() :])
        if before and re.search(r"[^\W\d]", after):
            raise Unreadable(f"{quoted(after)} follows the rating. Put each unit on a line of its own.")
        leader = before or (after if re.search(r"[^\W\d]", after) else "")
        clan = Clan(next(self.ids), _name(leader if exact is None else exact), int(rating))
        self.clan = len(self.army.clans)
        self.state(clan.id, text_lines.stated_in(value[found.end() :]))
        self.army = replace(self.army, clans=(*self.army.clans, clan))
        limits.check_size(self.army)

    def read_unit(self, line: str, name: str | None = None) -> None:
        if name is None:
            line, name = text_lines.own_name_in(line)
        id = self.add_unit(*text_lines.entry_in(line, self.units, self.options), name)
        self.state(id, text_lines.stated_in(line))

    def add_unit(self, count: int, type: str, options: tuple[str, ...], name: str) -> int:
        unit = Unit(next(self.ids), type, count, options, _name(name))
        if self.section == "general":
            general = replace(self.army.general, units=(*self.army.general.units, unit))
            self.army = replace(self.army, general=general)
        else:
            clans = list(self.army.clans)
            clans[self.clan] = replace(clans[self.clan], units=(*clans[self.clan].units, unit))
            self.army = replace(self.army, clans=tuple(clans))
        limits.check_size(self.army)
        return unit.id

    def read_stratagems(self, value: str) -> None:
        for item in re.split(r"[,;+&/]|\band\b", text_lines.without_points(value), flags=re.IGNORECASE):
            count, name = text_lines.counted(item.strip())
            if plain(name) not in NONE:
                self.add_stratagem(self.stratagems.find(name), count)

    def add_stratagem(self, id: str, count: int) -> None:
        bought = (id,) * min(count, limits.MOST_STRATAGEMS + 1)
        self.army = replace(self.army, stratagems=self.army.stratagems + bought)
        limits.check_size(self.army)

    def read_house_rules(self, value: str) -> None:
        known = {plain(id): id for id in HOUSE_RULES}
        for item in re.split(r"[,;]", value):
            if plain(item) in NONE:
                continue
            if plain(item) not in known:
                advice = quoted(nearest(item, HOUSE_RULES))
                raise Unreadable(f"Unknown house rule {quoted(item.strip())}. The nearest is {advice}.")
            if known[plain(item)] in self.army.house_rules:
                raise Unreadable(f"The house rule {quoted(item.strip())} is given twice.")
            self.army = replace(self.army, house_rules=(*self.army.house_rules, known[plain(item)]))

    def refuse_stray(self, line: str) -> None:
        if ":" in line:
            label = line.partition(":")[0]
            advice = quoted(nearest(label, HEADING).capitalize())
            raise Unreadable(f"Unknown heading {quoted(label)}. The nearest is {advice}.")
        raise Unreadable(
            f"{quoted(line)} is under no heading. Units go under “So-Taisho:” or “Clan: Name (rating 8)”, "
            "and remarks after “Notes:”."
        )
