"""Keeping what a player typed from being misread by our own reader, a spreadsheet or a forum."""

import json
import re

from armies.formats import json_syntax

QUOTED = r'"(?:[^"\\]|\\.)*+"'
UNSEEN = r"\x00-\x1f\x7f-\x9f\u2028\u2029"
# The @ that makes Discord call everybody, a role or a member.
MENTION = r"@(?=everyone|here)|(?<=<)@"
# What a spreadsheet would take for a formula, or turn into a number, a date or a truth value.
_CONVERTED = re.compile(
    r"'*(?:[-=+@＝＋－＠]|(?:[\d\W]|(?<=\d)e)*\d(?:\W| ?[ap]m)*\Z|(?:true|false)\Z"
    r"|(?=.*\d)[\d\W]*(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\d\W]*\Z)",
    re.IGNORECASE,
)


def quote(text: str, also: str = "") -> str:
    """Puts a name in double quotes, to be read exactly. `also` has more characters to write as escapes."""
    # A backslash is doubled only where it could be taken for an escape.
    numbered = f"[{UNSEEN}{also}]|{MENTION}"
    escaped = re.sub(rf'"|\\(?=["\\nu]|{numbered}|\Z)', r"\\\g<0>", text).replace("\n", "\\n")
    return '"' + re.sub(numbered, lambda found: f"\\u{ord(found[0]):04x}", escaped) + '"'


def unquote(quoted: str) -> str:
    """Reads it as a JSON string, in which whatever is not one of our four escapes stands for itself."""
    special = r'(\\["\\n]|\\u[0-9a-fA-F]{4})|[\\\x00-\x1f]'
    return str(json_syntax.parse(re.sub(special, lambda it: it[1] or json.dumps(it[0])[1:-1], quoted)))


def guarded(text: str) -> str:
    """A player's text as a cell that a spreadsheet will leave alone."""
    # Where Excel divides at semicolons, it would find a formula after one, even between quotes.
    formula_within = re.search(r';[\s"]*[-=+@]', text)
    if formula_within or text != text.strip() or re.search(rf"[{UNSEEN}]|\A{QUOTED}\Z", text):
        return quote(text, also=";")
    return f"'{text}" if _CONVERTED.match(text[:200]) else text


def unguarded(cell: str) -> str:
    if re.fullmatch(QUOTED, cell):
        return unquote(cell)
    return cell[1:] if cell.startswith("'") and _CONVERTED.match(cell[1:201]) else cell


def in_markdown(line: str) -> str:
    line = re.sub(r"[][\\`*_<>#|~&^$]", r"\\\g<0>", printable(line).strip())
    # These begin a list or underline a heading, but only at the start of a line.
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=:]))", r"\1\\", line)


def in_bbcode(line: str) -> str:
    # Forums share no tag for plain text, but none takes a bracket and a zero-width space for a tag.
    return printable(line).replace("[", "[\u200b")


def printable(line: str) -> str:
    """One line that calls nobody: a zero-width space keeps a chat or a forum from seeing a mention."""
    return re.sub(rf"{MENTION}|\B@\b", "@\u200b", re.sub(f"[{UNSEEN}]", " ", line))
