"""A row that keeps to no columns, such as "Faction | Oda | Limit | 800", as the lines one would type."""

from collections.abc import Iterator

from armies.formats.csv_syntax import unguarded, whole
from armies.formats.text_list import RATING, heading_of, split_heading


def opening_of(cell: str) -> str | None:
    """The heading that a cell is, or begins with."""
    return heading_of(cell) or split_heading(cell)[0]


def typed_lines(cells: list[str]) -> Iterator[str]:
    lines: list[list[str]] = []
    for cell in filter(None, cells):
        begins = heading_of(cell) or (":" in cell and opening_of(cell))
        heading = lines and heading_of(lines[-1][0])
        awaited = heading and (len(lines[-1]) == 1 or heading == "notes")
        if not lines or (begins and not awaited):
            lines.append([])
        lines[-1].append(whole(unguarded(cell)))
    for first, *rest in lines:
        yield from _line(first, rest).split("\n")


def _line(first: str, rest: list[str]) -> str:
    heading = opening_of(first)
    unrated = heading == "clan" and not RATING.search(" ".join([first, *rest]))
    parts = [f"{first.rstrip(':')}:" if heading_of(first) else first]
    for cell in rest:
        if not cell.isdecimal():
            parts.append(f", {cell}" if heading in ("stratagems", "house rules") else cell)
        elif unrated:
            parts.append(f"(rating {cell})")
            unrated = False
        elif len(cell) > 1 and heading not in ("limit", "points", "name", "notes"):
            parts.append(f"- {cell} pts")
        else:
            parts.append(cell)
    return " ".join(parts)
