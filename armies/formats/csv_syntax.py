"""Rows and cells, as spreadsheets save them, and the headings that players give their columns."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from armies.formats.decoding import LARGEST_FILE
from armies.formats.list_file import Unreadable
from armies.formats.names import COLUMN, plain

csv.field_size_limit(max(csv.field_size_limit(), 2 * LARGEST_FILE))

# The header is sought no further down than this.
MOST_TITLES = 100
MOST_ROWS = 2000
MOST_COLUMNS = 100
MOST_CELLS = 30_000

_reader = partial(csv.reader, skipinitialspace=True)
_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_FACTION_ROW = re.compile(
    r'^[,;\t]*"?faction(?::?"? *([,;])|"?(\t)|:[^,;\n]+([,;])[,;]*$)', re.IGNORECASE | re.MULTILINE
)


def column_of(heading: str) -> str:
    # "Option 2" is one more column of options, and "Cost (pts)" a cost.
    return COLUMN.get(re.sub(r"(?<=[a-z]) ?\d$", "", plain(heading[:40].partition("(")[0])), "")


def is_header(cells: Sequence[str]) -> bool:
    cells = cells[:MOST_COLUMNS]
    if any('"' in cell or cell.strip().isdecimal() for cell in cells):
        return False
    columns = {column_of(cell) for cell in cells if cell}
    telling = columns & {"unit", "name", "kind", "count", "points", "options", "clan", "leader", "rating"}
    return len(telling) > 1 and bool(telling & {"unit", "name", "kind"})


def separator_of(text: str) -> str | None:
    """What divides the cells, or None if this is no spreadsheet. Title rows would mislead a count."""
    if found := _DECLARED.match(text):
        return None if found[1] in '" ' else found[1]
    for line in (each[0] for each in islice(re.finditer(r"(?m)^[^\w\n]*+\w.*", text), MOST_TITLES)):
        for separator in (each for each in ",;\t|" if each in line):
            if is_header(next(_reader([_unwrapped(line, separator)], delimiter=separator))):
                return separator
    found = _FACTION_ROW.search(text)
    return found[1] or found[2] or found[3] if found else None


def _unwrapped(line: str, separator: str) -> str:
    """Restores a row with commas, which a spreadsheet that divides at semicolons saves as one cell."""
    if separator != ",":
        return line
    if re.match(r'"(?=[^"]*,[^ ])(?:[^"]|"")*+"(?:;|$)', line):
        line = ";".join(next(csv.reader([line], delimiter=";")))
    return line.rstrip(";")


def rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds something, and the line on which it begins."""
    # The reader takes the end of the file for a closing quote. A last row of our own shows if it did.
    end = "\x01"
    lines = (_unwrapped(each, separator) + "\n" for each in text.split("\n"))
    reader, line, filled, count = _reader([*lines, end], delimiter=separator), 1, 0, 0
    for row in reader:
        begins, line = line, reader.line_num + 1
        if not row or row == [end]:
            continue
        if row[-1].endswith(end):
            raise Unreadable("list.unclosed-cell", begins)
        cells = [cell.strip() for cell in row[:MOST_COLUMNS]]
        filled += len(cells) - cells.count("")
        count += any(cells) and not any(re.match(r"(?i)notes?\b", cell) for cell in cells)
        # A spreadsheet may save thousands of empty columns.
        if "".join(row[MOST_COLUMNS:]).strip():
            raise Unreadable("list.too-many-columns", begins, most=MOST_COLUMNS)
        if filled > MOST_CELLS:
            raise Unreadable("list.too-many-cells", begins, most=MOST_CELLS)
        if count > MOST_ROWS:
            raise Unreadable("list.too-many-rows", begins, most=MOST_ROWS)
        if "".join(cells).strip("-=_:") and not _DECLARED.match(separator.join(cells)):
            yield begins, cells


def whole(cell: str) -> str:
    """Restores a whole number, since a spreadsheet may save 2 as 2.00, and 800 as 8.00E+02."""
    if re.fullmatch(r"\d(?:[.,]\d{1,9})?[Ee]\+0\d", cell):
        cell = f"{float(cell.replace(',', '.')):.2f}"
    return found[1] if (found := re.fullmatch(r"(\d+)[.,]0{1,2}", cell)) else cell
