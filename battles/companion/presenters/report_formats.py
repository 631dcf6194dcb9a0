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


def write_text(report: Report) -> str:
    blocks = [[report.title, report.lead]]
    blocks += [[each.heading, *(f"- {line}" for line in each.lines)] for each in report.sections]
    return "\n\n".join("\n".join(map(printable, block)) for block in blocks) + "\n"


def write_markdown(report: Report) -> str:
    blocks = [f"# {in_markdown(report.title)}", in_markdown(report.lead)]
    for each in report.sections:
        blocks += [
            f"## {in_markdown(each.heading)}",
            "\n".join(f"- {in_markdown(line)}" for line in each.lines),
        ]
    return "\n\n".join(blocks) + "\n"


def write_bbcode(report: Report) -> str:
    blocks = [f"[b][u]{in_bbcode(report.title)}[/u][/b]\n{in_bbcode(report.lead)}"]
    for each in report.sections:
        items = (f"[*]{in_bbcode(line)}" for line in each.lines)
        blocks.append("\n".join([f"[b]{in_bbcode(each.heading)}[/b]", "[list]", *items, "[/list]"]))
    return "\n\n".join(blocks) + "\n"


FORMATS = {
    "text": Format(_("Text"), _("For email, or any forum."), "txt", write_text),
    "markdown": Format("Markdown", _("For Reddit, Discord and Discourse."), "md", write_markdown),
    "bbcode": Format("BBCode", _("For most wargames forums."), "txt", write_bbcode),
}
