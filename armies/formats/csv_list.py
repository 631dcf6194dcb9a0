"""Reading a list from a spreadsheet: ours, or one that a player laid out."""

import difflib
import re
from collections.abc import Iterable

from armies.formats import csv_syntax, text_lines
from armies.formats.csv_lines import opening_of, typed_lines
from armies.formats.csv_syntax import COLUMN, column_of, unguarded, whole
from armies.formats.list_file import ListFile, Unreadable, quoted
from armies.formats.names import bad_rating, plain
from armies.formats.text_list import (
    HEADING,
    LONGEST_LINE,
    NONE,
    RATING,
    TextReader,
    heading_of,
    split_heading,
)
from armies.rules.catalogue import Catalogue
from armies.rules.limits import NAME_TOO_LONG

# A row's cells by column. A column that is given twice, such as options, has its cells joined.
Row = dict[str, str]

MOST_ROWS = 2000

_FACTS = {"list": "name", "faction": "faction", "house": "house", "limit": "limit"}
_SUM = re.compile(r"(?:\w+ )?(?:sub ?)?totals?(?: \w+)?|sum|(?:points )?(?:left|remaining|spent)")
_COMMANDERS = ("general", "clan")
# Columns whose small figures are no counts.
_PROFILE = re.compile(r"melee|hand|h ?t?o? ?h|shoot|morale|save|stamina|move|range|painted|own|^$|^id$")


def read_csv(text: str, separator: str, catalogues: Iterable[Catalogue] = ()) -> ListFile:
    rows = list(csv_syntax.rows(text, separator))
    header = next((line for line, cells in rows[: csv_syntax.MOST_TITLES] if csv_syntax.is_header(cells)), 0)
    sheet = _Sheet(TextReader(catalogues))
    for line, cells in rows:
        with sheet.list.at(line):
            sheet.check_size(cells)
            if line < header:
                sheet.read_title(cells)
            elif line == header:
                sheet.read_header(cells)
            elif not header:
                sheet.read_loose(cells)
            elif cells != sheet.headings:
                sheet.read_row(cells)
    return sheet.finished()


def _is_count(cell: str) -> bool:
    return bool(re.fullmatch(r"[2-9]", whole(cell.strip("xX× "))))


def _misspelling(word: str, known: Iterable[str], what: str) -> None:
    if near := difflib.get_close_matches(plain(word[:40]), list(known), n=1, cutoff=0.8):
        raise Unreadable(f"Unknown {what} {quoted(word)}. The nearest is {quoted(near[0].capitalize())}.")


class _Sheet:
    def __init__(self, reader: TextReader) -> None:
        self.list = reader
        self.headings: list[str] = []
        self.columns: list[str | None] = []
        self.titles: list[tuple[int, str]] = []
        self.left_out: set[str] = set()
        self.facts: Row = {}
        self.rows = 0
        # The clans that the sheet has named, by the words of their cell.
        self.clans: dict[str, int] = {}

    def finished(self) -> ListFile:
        for line, title in self.titles:
            with self.list.at(line):
                if "name" in self.list.given:
                    self.list.remark(f"The title {quoted(title)} was left out.")
                else:
                    self.list.read_heading("name", title)
        return self.list.finished("Add a row with “Faction” in one cell and, say, “Takeda” in the next.")

    def check_size(self, cells: list[str]) -> None:
        """Only a note may run on. Escapes can make a name six times as long as it is."""
        noted = any(heading_of(cell.partition(":")[0]) == "notes" for cell in cells if cell)
        self.rows += not noted
        if self.rows > MOST_ROWS:
            raise Unreadable(f"A sheet has at most {MOST_ROWS:,} rows, besides its notes.")
        for at, cell in enumerate(cells):
            if len(cell) > 2 * LONGEST_LINE and not noted and self.columns[at : at + 1] != ["notes"]:
                raise Unreadable(f"A cell is too long. {NAME_TOO_LONG}")

    def read_title(self, cells: list[str]) -> None:
        """A row above the header: a fact such as the faction, or a title."""
        first, *rest = filled = [cell for cell in cells if cell]
        if any(heading_of(cell) for cell in filled[: -1 if rest else 1]) or split_heading(first, True)[0]:
            self.read_loose(filled)
        elif rest and any(map(self.list.units.named, filled)):
            raise Unreadable("This unit stands above the row of headings. Move it below.")
        else:
            if rest or ":" in first:
                _misspelling(first.partition(":")[0], HEADING, "heading")
            self.titles.append((self.list.line, ", ".join(map(unguarded, filled))))

    def read_header(self, cells: list[str]) -> None:
        self.headings, self.columns = cells, [column_of(cell) for cell in cells]
        for at, heading in enumerate(cells):
            column = self.columns[at]
            if (plain(heading) == "units" and self.columns.count("unit") > 1) or (
                heading == "#" and "count" not in self.columns
            ):
                self.columns[at] = "count"
            elif column is None:
                _misspelling(heading, COLUMN, "column")
        for column in ("unit", "count", "rating", "clan", "leader", "faction", "limit"):
            if self.columns.count(column) > 1:
                raise Unreadable(f"Two columns hold the {column}. Keep one.")

    def read_loose(self, cells: list[str]) -> None:
        for line in typed_lines(cells):
            self.list.read(line)

    def read_row(self, cells: list[str]) -> None:
        """A row below the header keeps to the columns, or else is a sum, or a line such as "Limit | 800"."""
        first, *rest = filled = [cell for cell in cells if cell]
        row = {key: cell for key, cell in zip(self.columns, cells, strict=False) if key and cell}
        kind, entry = heading_of(row.get("kind", "")), row.get("unit") or row.get("name", "")
        heading = opening_of(first)
        words = [plain(cell) for cell in filled if not re.fullmatch(r"[\d\W]+(?:pts?|points)?", cell)]
        if kind and (
            entry
            or kind in _COMMANDERS
            or (row.keys() <= {"kind", "points", "notes"} and ("points" in row or not rest))
        ):
            self.read_entry(self.row(cells), kind)
        elif plain(row.get("kind", "")) == "unit" or (
            heading != "notes" and any(map(self.list.units.named, filled))
        ):
            self.read_entry(self.row(cells), None)
        elif len(words) == 1 and _SUM.fullmatch(words[0]):
            if words[0] in ("total", "grand total", "army total", "total points") and rest:
                self.list.state("total", row.get("points") or rest[0])
        elif heading and not self.is_in_place(first, row, entry):
            self.read_loose(filled)
        elif not rest and RATING.search(first) and not self.list.units.leading_in(first):
            self.read_loose(["Clan", first])
        else:
            self.read_entry(self.row(cells), None)

    def is_in_place(self, first: str, row: Row, entry: str) -> bool:
        """Whether a row that begins with a heading has it in a column that may hold one."""
        heading, bare = opening_of(first), heading_of(first)
        if heading == "stratagems":
            return bool(self.list.stratagems.named(entry))
        if heading not in _COMMANDERS:
            return False
        if first == row.get("unit"):
            return bool(bare and row.keys() & {"name", "leader", "clan"})
        if first not in (row.get("clan"), row.get("leader")):
            return False
        return bool(self.list.units.leading_in(entry) or "rating" in row or (entry and not bare))

    def row(self, cells: list[str]) -> Row:
        row: Row = {}
        for at, cell in enumerate(cells):
            heading, column = (self.headings[at], self.columns[at]) if at < len(self.columns) else ("", None)
            if not cell:
                continue
            if column == "options" and column in row:
                row[column] += f", {cell}"
            elif column:
                if column in row and column != "points":
                    self.leave_out(heading)
                row[column] = row.get(column, cell) if column != "points" else cell
            elif (not heading and at and "count" not in self.columns) or at >= len(self.columns):
                raise Unreadable(f"{quoted(cell)} is in a column with no heading.")
            elif "count" not in self.columns and _is_count(cell) and not _PROFILE.search(plain(heading)):
                raise Unreadable(f"Unknown column {quoted(heading)}. If it counts units, call it “Count”.")
            else:
                self.leave_out(heading or f"number {at + 1}")
        return {column: unguarded(cell) for column, cell in row.items()}

    def leave_out(self, heading: str) -> None:
        if heading not in self.left_out:
            self.left_out.add(heading)
            self.list.remark(f"The column {quoted(heading)} is no part of a list, and was left out.")

    def read_entry(self, row: Row, kind: str | None) -> None:
        """A row that keeps to the columns. Each step takes out the cells that it has used."""
        points = whole(row.pop("points", ""))
        self.read_facts(row)
        label = row.pop("kind", "")
        if "unit" not in self.columns:
            typed = (
                not kind and plain(label) != "unit" and ("name" not in row or self.list.units.named(label))
            )
            row["unit"], label = (label, "") if typed else (row.pop("name", ""), label)
        entry = row.pop("unit", "")
        if not kind and not label and heading_of(entry) in _COMMANDERS and not self.list.units.named(entry):
            kind, entry = heading_of(entry), ""
        elif kind in _COMMANDERS and row.keys() & {"name", "leader", "clan"} and self.list.units.named(entry):
            # "General | Katsuyori | Mounted Hatamoto" is a commander and a unit in one row.
            self.read_commander(kind, "", row)
            kind = None
        elif label and not kind and plain(label) != "unit":
            self.leave_out(self.headings[self.columns.index("kind")])

        if kind in _COMMANDERS:
            self.list.state(self.read_commander(kind, entry, row), points)
        elif kind == "stratagems" or (
            not kind and self.list.stratagems.named(entry) and not self.list.units.named(entry)
        ):
            self.read_stratagem(entry, row, points)
        elif kind in ("total", "points") and not entry:
            self.list.state("total", points)
        elif kind == "notes":
            self.list.notes.append(entry or row.pop("name", "") or row.pop("notes", ""))
        elif kind:
            self.read_fact(kind, entry or row.pop("name", "") or (points if kind == "limit" else ""))
        else:
            self.read_command(row, entry)
            if entry:
                self.read_unit(entry, row, points)
        if stratagems := row.pop("stratagems", ""):
            self.read_stratagem(stratagems, {}, "")
        if note := row.pop("notes", ""):
            self.list.notes.append(f"{entry}: {note}" if entry else note)
        for column, cell in row.items():
            if plain(cell) not in NONE and (column, whole(cell)) != ("count", "1"):
                raise Unreadable(f"The {column} {quoted(cell)} belongs to nothing in this row.")

    def read_facts(self, row: Row) -> None:
        """A flat table may give the faction on every row."""
        for column, heading in _FACTS.items():
            value = row.pop(column, "")
            if value and self.facts.get(column) != value:
                self.facts[column] = value
                self.read_fact("army" if column == "list" and self.is_faction(value) else heading, value)

    def is_faction(self, value: str) -> bool:
        return "faction" not in self.columns and bool(self.list.factions.named(value))

    def read_fact(self, heading: str, value: str) -> None:
        exact = value if heading in ("name", "house") else None
        self.list.read_heading(heading, whole(value), exact)

    def read_commander(self, kind: str, name: str, row: Row) -> int:
        labels = [row.pop(column, "") for column in ("name", "leader", "clan")]
        name = name or next((each for each in labels if each and not heading_of(each)), "")
        rating = whole(row.pop("rating", ""))
        if kind == "general":
            if rating:
                self.list.remark("The So-Taisho's rating is rolled before each battle, so it was left out.")
            if "general" in self.list.given and name in ("", self.list.army.general.name):
                self.list.section = "general"
            else:
                self.list.read_heading("general", "", name)
        elif rating:
            self.list.read_heading("clan", f"(rating {plain(rating).removeprefix('rating ')})", name)
        elif RATING.search(name):
            self.list.read_heading("clan", name)
        else:
            raise Unreadable(f"{bad_rating(self.list.catalogue)} Give it in a column “Rating”.")
        if kind == "clan":
            self.clans |= {plain(each): self.list.clan for each in (name, *labels) if plain(each)}
        return self.list.commander

    def read_command(self, row: Row, entry: str) -> None:
        """Go to the command that a row names. A row that names none stays with the one above."""
        clan, leader = row.pop("clan", ""), row.pop("leader", "")
        if not (clan or leader):
            if "rating" in row and not self.is_rated(self.list.clan, row["rating"]):
                self.read_commander("clan", "", row)
            row.pop("rating", None)
            return
        headings = [opening_of(cell) for cell in (clan, leader)]
        name = "" if heading_of(leader or clan) else split_heading(leader or clan)[1]
        marked = re.fullmatch(r"(.*?) ?\((.*)\)", name)
        if marked and heading_of(marked[2]) == "general":
            name, headings = marked[1], ["general"]
        key, general = plain(clan or leader), self.list.army.general.name
        type = self.list.catalogue.unit.get(self.list.units.leading_in(entry) or "")
        guards = type and type.troops == "hatamoto" and not RATING.search(name) and key not in self.clans
        unrated = plain(row.get("rating", "")) in NONE
        if "general" in headings or heading_of(row.get("rating", "")) == "general":
            self.read_commander("general", name, {})
            row.pop("rating", None)
        elif unrated and ((general and name == general) or (guards and not general)):
            self.read_commander("general", name, {})
        elif key in self.clans and (unrated or self.is_rated(self.clans[key], row["rating"])):
            self.list.section, self.list.clan = "clan", self.clans[key]
            row.pop("rating", None)
        else:
            self.read_commander("clan", name, {"rating": "" if unrated else row.pop("rating")})
            self.clans[key] = self.list.clan

    def is_rated(self, at: int, rating: str) -> bool:
        clans = self.list.army.clans
        return bool(clans) and str(clans[at].rating) == whole(rating)

    def read_stratagem(self, entry: str, row: Row, points: str) -> None:
        for column in ("clan", "leader"):
            row.pop(column, None)
        entry, count = entry or row.pop("name", ""), self.count(row.pop("count", "")) or 1
        if id := self.list.stratagems.named(entry):
            self.list.add_stratagem(id, count)
            self.list.state(id, points)
        else:
            self.list.read_stratagems(f"{count}x {entry}" if count > 1 else entry)

    def read_unit(self, entry: str, row: Row, points: str) -> None:
        count, name = self.count(row.pop("count", "")), row.pop("name", "")
        units, options = self.list.units, self.list.options
        taken = [each for each in re.split(r"[,;+/|\n]", row.pop("options", "")) if each.strip()]
        taken = [each for each in taken if options.named(each) or plain(each) not in NONE]
        named = tuple(filter(None, map(options.named, taken)))
        if (type := units.named(entry)) and len(set(named)) == len(taken):
            typed = 1
        else:
            entry, typed_name = text_lines.own_name_in(entry)
            typed, entry = text_lines.counted(" ".join(entry.split()))
            extras = text_lines.without_points(
                ", ".join(each for each in taken if not each.strip().isdecimal())
            )
            type, named = text_lines.unit_in(f"{entry} ({extras})" if extras else entry, units, options)
            name = name or typed_name
        if count and typed not in (1, count):
            raise Unreadable(f"There are two counts, {typed} and {count}. Keep one.")
        if self.list.section not in _COMMANDERS:
            raise Unreadable(
                f"{quoted(entry)} is under no commander. Name the So-Taisho or a clan's leader in a column "
                "“Clan”, or in a row above, as “Clan: Name (rating 8)”."
            )
        self.list.state(self.list.add_unit(count or typed, type, named, name), points)

    def count(self, cell: str) -> int | None:
        if not cell:
            return None
        figure = whole(cell.strip("xX× "))
        if not figure.isdecimal() or not int(figure[:100]):
            raise Unreadable(f"A count must be a whole number, 1 or more, and not {quoted(cell)}.")
        return int(figure[:100])
