"""Each side throws dice until one calls the last throw, and may keep a secret note."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from core.engine.game import ActionType, Refused, Rules
from core.text.messages import Message


@dataclass(frozen=True)
class Secrets:
    note: str = ""


@dataclass(frozen=True)
class Table:
    faces: tuple[int, ...] = ()
    over: bool = False
    secrets: tuple[Secrets, ...] = (Secrets(), Secrets())


@dataclass(frozen=True)
class View:
    viewer: int | None
    faces: tuple[int, ...]
    over: bool
    note: str


@dataclass(frozen=True)
class Throw:
    """The form offers only `last`. The rest is for the tests of the engine's dice."""

    last: bool = False
    count: int = 1
    sides: int = 6
    then_other: bool = False
    refused: bool = False
    logged: bool = True
    secret: str = ""


@dataclass(frozen=True)
class Note:
    text: str


def throw(table, side, action, context):
    dice = context.handful(side, Message("throwing.luck"), action.count, action.sides)
    if action.then_other:
        dice += (context.roll(1 - side, Message("throwing.answer")),)
    if action.refused:
        raise Refused("throwing.no", secret=action.secret)
    if action.logged:
        context.log("throwing.throw", side, *reversed(dice))
    return replace(table, faces=(*table.faces, *(die.face for die in dice)), over=action.last)


def note(table, side, action, context):
    context.log_secret("throwing.note", side, text=action.text)
    return replace(
        table,
        secrets=tuple(Secrets(action.text) if n == side else old for n, old in enumerate(table.secrets)),
    )


def view(table, viewer):
    return View(viewer, table.faces, table.over, table.secrets[viewer].note if viewer in (0, 1) else "")


def is_on(seen):
    return not seen.over


THROWING = Rules(
    kind="throwing",
    state_type=TypeAdapter(Table),
    actions={"throw": ActionType(Throw, throw, is_on), "note": ActionType(Note, note, is_on)},
    view=view,
    moment=lambda seen: "now",
    is_over=lambda seen: seen.over,
    last_die_rolled=lambda seen: seen.over,
)
