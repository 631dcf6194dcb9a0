"""A report as plain text, Markdown or BBCode, in which whatever a player typed stays text."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from armies.formats.escaping import in_bbcode, in_markdown, printable
from battles.companion.presenters.report import Report


@dataclass(frozen=True)
class Format:
    name: str | Promise
    use: str | Promise
    extension: str
    write: Callable[[Report], str]


def _write(report: Report, escape: Callable[[str], str], top: str, section: str, bullet: str = "- ") -> str:
    """`top` lays out the title and the lead, and `section` a heading and its items."""
    blocks = [top.format(escape(report.title), escape(report.lead))]
    for each in report.sections:
        items = "\n".join(bullet + escape(line) for line in each.lines)
        blocks.append(section.format(escape(each.heading), items))
    return "\n\n".join(blocks) + "\n"


def write_text(report: Report) -> str:
    return _write(report, printable, "{}\n{}", "{}\n{}")


def write_markdown(report: Report) -> str:
    return _write(report, in_markdown, "# {}\n\n{}", "## {}\n\n{}")


def write_bbcode(report: Report) -> str:
    return _write(report, in_bbcode, "[b][u]{}[/u][/b]\n{}", "[b]{}[/b]\n[list]\n{}\n[/list]", "[*]")


def write_story(report: Report, most: int) -> str:
    """The report in brief, cut at the end of a line to fit so many characters."""
    text = printable(report.lead)[:most]
    for line in map(printable, report.in_brief):
        if len(longer := f"{text}\n\n{line}") <= most:
            text = longer
    return text


FORMATS = {
    "text": Format(_("Text"), _("For email, or any forum."), "txt", write_text),
    "markdown": Format("Markdown", _("For Reddit, Discord and Discourse."), "md", write_markdown),
    "bbcode": Format("BBCode", _("For most wargames forums."), "txt", write_bbcode),
}
