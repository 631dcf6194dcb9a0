"""Reading a list from a spreadsheet, ours or a player's, by turning each row into typed lines."""

import re

from armies.formats import csv_syntax
from armies.formats.csv_syntax import MOST_TITLES, column_of, whole
from armies.formats.draft import Draft
from armies.formats.entries import FEWEST_FIGURES
from armies.formats.escaping import quote, unguarded
from armies.formats.list_file import Unreadable, quoted
from armies.formats.names import COLUMN, HEADING, Vocabulary, is_nothing, near, plain, words_of
from armies.formats.text_lines import COMMANDERS, heading_of, number_in, split_heading
from armies.formats.text_list import TextReader
from armies.rules.army import GENERAL
from armies.rules.edits import find_clan
from core.engine.game import Refused
from core.text.messages import Message

# A row's cells by column. Whatever uses a cell takes it out, so that one left over is noticed.
Row = dict[str, str]

_COMMAND = ("clan", "leader", "rating")
_SUM = re.compile(r"(?:\w+ )?(?:sub ?)?totals?(?: \w+)?|sum|points (?:left|remaining|spent)|remaining")


def read_csv(text: str, separator: str, draft: Draft) -> None:
    rows = dict(csv_syntax.rows(text, separator))
    header = next((line for line in [*rows][:MOST_TITLES] if csv_syntax.is_header(rows[line])), 0)
    sheet, titles = _Sheet(draft, TextReader(draft, begun=bool(header))), {}
    for line, cells in rows.items():
        first, *rest = filled = [cell for cell in cells if cell]
        with draft.at(line, ", ".join(filled)):
            is_fact = any(map(heading_of, filled[:-1])) or split_heading(first)[0] in ("faction", "limit")
            if line == header:
                sheet.read_header(cells, [rows[each] for each in rows if each > header])
            elif line > header > 0:
                sheet.read_row(cells)
            elif not header or is_fact:
                sheet.read_loose(filled)
            elif (rest or ":" in first) and near(first.partition(":")[0], HEADING):
                sheet.read_loose([first if ":" in first else f"{first}:", *rest])
            elif rest and any(map(draft.units.named, filled)):
                raise Unreadable("list.above-header")
            else:
                titles[line] = ", ".join(map(unguarded, filled))
    for line, title in titles.items():
        with draft.at(line, title):
            if "name" in draft.given:
                draft.remark("list.left-out.title", text=quoted(title))
            else:
                sheet.read(f"Name: {title}")


class _Sheet:
    def __init__(self, draft: Draft, reader: TextReader) -> None:
        self.draft, self.read = draft, reader.read
        self.headings: list[str] = []
        self.columns: list[str] = []
        # What is said only once: that a column is left out, and a fact that a flat table repeats.
        self.said: set[str] = set()
        self.commands: dict[str, int | None] = {}

    def read_header(self, cells: list[str], below: list[list[str]]) -> None:
        draft, columns = self.draft, [column_of(cell) for cell in cells]
        self.headings, self.columns = cells, columns
        for at, heading in enumerate(cells):
            values = {whole(cell.strip("xX× ")) for row in below for cell in row[at : at + 1]}
            may_count = "count" not in columns and not values.isdisjoint("23456789") and (at or heading)
            hints = {COLUMN[each]: each.capitalize() for each in near(heading, COLUMN, 0.8)}
            if columns[at] == "kind" and "unit" not in columns and any(map(draft.units.named, values)):
                columns[at] = "unit"
            elif may_count and plain(heading) == "units" and columns.count("unit") > 1:
                columns[at] = "count"
            elif hints and not columns[at]:
                columns[at] = draft.suggest("column", heading, hints, heading)
            elif may_count and not columns[at]:
                reason = Message("list.maybe-counts", text=quoted(heading))
                columns[at] = draft.ask(reason, {"count": Message("list.as.counts")}, heading)
        if "unit" not in columns:
            columns[columns.index("name" if "name" in columns else "kind")] = "unit"
        for column in ("unit", "count", "rating", "clan", "leader", "faction", "limit"):
            if columns.count(column) > 1:
                raise Refused("list.column-twice", column=column)

    def read_loose(self, cells: list[str]) -> None:
        """Reads a row that keeps to no columns, such as "Faction | Oda | Limit | 800"."""
        lines: list[str] = []
        heading, gap = "", ""
        for cell in (whole(unguarded(each)) for each in cells):
            if lines and (heading == "notes" or gap == ": " or not heading_of(cell.partition(":")[0])):
                lines[-1] += (" " if cell.isdecimal() and gap == ", " else gap) + cell
                gap = ", " if heading in ("", "stratagems", "house rules") else " "
            else:
                heading, gap = split_heading(cell)[0], ": " if heading_of(cell) or cell[-1:] == ":" else ", "
                lines.append(cell.rstrip(":"))
        for line in filter(None, "\n".join(lines).split("\n")):
            self.read(line)

    def read_row(self, cells: list[str]) -> None:
        """A row below the header keeps to the columns, or else is a sum, or a line such as "Limit | 800"."""
        draft, row = self.draft, dict(filter(all, zip(self.columns, cells, strict=False)))
        first, *rest = filled = [cell for cell in cells if cell]
        label, entry, heading = row.get("kind", first), row.get("unit", ""), split_heading(first)[0]
        kind = _kind(row)
        # "General | Foot Hatamoto" keeps to the columns, and "General | Nobunaga" does not.
        buys = heading and entry in rest and (draft.units.near(entry) or draft.stratagems.named(entry))
        is_tabular = (kind and (entry or not rest)) or kind in COMMANDERS or (buys and heading != "notes")
        if cells == self.headings or (_SUM.fullmatch(plain(label)) and not draft.units.near(entry)):
            if rest and heading_of(label) == "total" and not re.search("sub|clan", plain(label)):
                self.read(f"Total: {whole(row.get('points') or rest[0])}")
        elif is_tabular or (not heading and (rest or row.keys() & {"clan", "leader"})):
            self.read_cells(self.row(cells))
        else:
            # A commander's count of 1 is no part of his name.
            self.read_loose([cell for cell in filled if heading not in COMMANDERS or whole(cell) != "1"])

    def row(self, cells: list[str]) -> Row:
        row: Row = {}
        for at, cell in filter(lambda each: each[1], enumerate(cells)):
            if at >= len(self.columns):
                self.draft.ask(Message("list.no-column", cell=quoted(cell)), part=cell)
            elif (column := self.columns[at]) in row and column != "points":
                row[column] += f", {unguarded(cell)}"
            elif column and (column != "kind" or heading_of(cell)):
                row[column] = unguarded(cell)
            elif (heading := self.headings[at] or f"#{at + 1}") not in self.said:
                self.said.add(heading)
                code = "list.left-out.column" if self.headings[at] else "list.left-out.bare-column"
                self.draft.remark(code, text=quoted(heading), number=at + 1)
        return row

    def read_cells(self, row: Row) -> None:
        draft, kind = self.draft, _kind(row)
        row.pop("unit" if kind and "kind" not in row else "kind", None)
        for column in ("list", "faction", "army", "house", "limit"):
            if (value := row.pop(column, "")) and f"{column}: {value}" not in self.said:
                self.said.add(f"{column}: {value}")
                self.read_fact(HEADING[column], value)
        if kind in (*COMMANDERS, "", "unit", "stratagems"):
            self.read_command(kind, row)
        else:
            self.read_fact(kind, row.pop("unit", "") or row.pop("name", "") or row.pop("notes", ""))
        if note := row.pop("notes", ""):
            draft.notes.append(f"{row['unit']}: {note}" if "unit" in row else note)
        if "unit" in row:
            self.read_entry(kind, row)
        if "stratagems" in row:
            self.read_fact("stratagems", row.pop("stratagems"))
        for column, cell in row.items():
            if not is_nothing(cell) and whole(cell) not in ("0", "1"):
                draft.ask(Message("list.stray-cell", column=column, cell=quoted(cell)), part=cell)

    def read_fact(self, heading: str, value: str) -> None:
        self.read(f"{heading}: {quote(value) if heading in ('name', 'house', 'notes') else whole(value)}")

    def read_command(self, kind: str, row: Row) -> None:
        """A row that names no command stays with the one above, and a repeated name returns to its own."""
        draft, (clan, leader, cell) = self.draft, (row.pop(column, "") for column in _COMMAND)
        label, name, rating = plain(clan or leader), split_heading(leader or clan)[1], number_in(whole(cell))
        roles = {kind, *(split_heading(each)[0] for each in (clan, leader, cell))}
        if kind in COMMANDERS:
            # "General | Katsuyori | Mounted Hatamoto" is a commander and a unit in one row.
            name = row.pop("name", "") or name or row.pop("unit", "")
        elif label and "hatamoto" in words_of(row.get("unit", "")) and not re.search(r"\d", name + cell):
            roles.add("general")
        if not (re.fullmatch(r"\D*\d+\D*", whole(cell)) or is_nothing(cell) or heading_of(cell)):
            raise Unreadable("list.bad-rating", ratings=tuple(draft.catalogue.leader_points))
        known = None if kind in COMMANDERS else self.commands.get(label) if label else draft.command
        if "general" in roles and "general" in draft.given and name in ("", draft.army.general.name):
            draft.lead(GENERAL)
        elif known and rating in (None, find_clan(draft.army, known).rating):
            draft.lead(known)
        elif (label or rating is not None or kind in COMMANDERS) and "stratagems" not in roles:
            price = "" if "unit" in row else _price(row)
            if "general" in roles:
                self.read(f"General: {quote(name)}" + (f" (rating {rating})" if rating else price))
            else:
                # With no rating beside it, a leader's name may hold one.
                self.read(f"Clan: {quote(name)} (rating {rating}){price}" if rating else f"Clan: {name}")
            self.commands[label or plain(name)] = draft.command

    def read_entry(self, kind: str, row: Row) -> None:
        draft, entry, count = self.draft, row.pop("unit"), whole(row.pop("count", ""))
        if not re.fullmatch(r"(?i)([x×]? ?\d+ ?[x×]?)?", count):
            raise Unreadable("list.bad-count")
        # A large bare count may be of figures, as in text.
        if count and (kind or not count.isdecimal() or int(count[:9]) < FEWEST_FIGURES):
            count = count.strip("xX× ") + "x"
        if kind == "stratagems" or (draft.stratagems.named(entry) and not draft.units.named(entry)):
            return self.read(f"Stratagems: {count} {_by_id(draft.stratagems, entry)}{_price(row)}")
        options = [_by_id(draft.options, each) for each in re.split(r"[,;+/|\n]", row.pop("options", ""))]
        taken = ", ".join(each for each in options if not is_nothing(each.strip("0123456789 ")))
        name = quote(row.pop("name")) if "name" in row else ""
        return self.read(
            f"Unit: {count} {_by_id(draft.units, entry)} {taken and f'({taken})'} {name}{_price(row)}"
        )


def _kind(row: Row) -> str:
    """Finds a row's kind in its own column, or as "General" or "Clan leader" in place of a unit."""
    instead = heading_of(row.get("unit", "")) if "name" in row else ""
    return heading_of(row.get("kind", "")) or (instead if instead in COMMANDERS else "")


def _price(row: Row) -> str:
    return f" - {points} pts" if (points := number_in(whole(row.pop("points", "")))) else ""


def _by_id(known: Vocabulary, name: str) -> str:
    """Replaces a known name with its id, since a club's names may look like anything."""
    return f"{{{id}}}" if (id := known.named(name)) else name
