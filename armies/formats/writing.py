"""Every format that a list can be written in."""

from collections.abc import Callable
from dataclasses import dataclass

from armies.formats.csv_writing import write_csv
from armies.formats.json_list import write_json
from armies.formats.posts import write_bbcode, write_markdown
from armies.formats.text_writing import write_text
from armies.rules.army import Army
from armies.rules.catalogue import Catalogue


@dataclass(frozen=True)
class Format:
    name: str
    use: str
    suffix: str
    media_type: str
    write: Callable[[Army, Catalogue], str]


FORMATS = {
    "text": Format("Text", "For a chat, an email or any forum.", "txt", "text/plain", write_text),
    "markdown": Format(
        "Markdown", "For Discord, Reddit and Discourse.", "md", "text/markdown", write_markdown
    ),
    "bbcode": Format(
        "BBCode", "For forums that use tags like [b].", "bbcode.txt", "text/plain", write_bbcode
    ),
    "csv": Format("CSV", "For a spreadsheet.", "csv", "text/csv", write_csv),
    "json": Format(
        "JSON",
        "For a backup, or another program.",
        "json",
        "application/json",
        lambda army, catalogue: write_json(army, catalogue).decode(),
    ),
}
