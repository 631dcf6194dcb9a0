"""What reading a file gives: a list and the questions about it, or the reason why not."""

from dataclasses import dataclass, field

from armies.rules.army import Army
from armies.rules.catalogue import Catalogue
from core.text.messages import Message, Value

# A unit's or clan's id, `GENERAL`, or a stratagem's id.
Subject = int | str


@dataclass(frozen=True)
class Remark:
    line: int  # 0 for the whole file.
    message: Message

    @property
    def located(self) -> Message:
        return Message("list.at-line", number=self.line, message=self.message) if self.line else self.message

    def __str__(self) -> str:
        return str(self.located)


@dataclass(frozen=True)
class Question(Remark):
    """A line that the reader is unsure of. Its key outlasts changes to other lines."""

    key: str
    typed: str
    choices: dict[str, Value]
    answer: str | None


@dataclass(frozen=True)
class ListFile:
    army: Army
    catalogue: Catalogue
    # What the reader left out, and the stated points that it found wrong.
    remarks: tuple[Remark, ...] = field(default=(), compare=False)
    recomputed: tuple[Remark, ...] = field(default=(), compare=False)
    questions: tuple[Question, ...] = field(default=(), compare=False)
    # The line on which each part of the list was read.
    lines: dict[Subject, int] = field(default_factory=dict, compare=False)

    @property
    def unanswered(self) -> list[Question]:
        return [question for question in self.questions if question.answer is None]


class Unreadable(ValueError):
    """Takes a message, or its code and values. `args` has a `Remark` for it, and any on later lines."""

    def __init__(self, code: str | Message, line: int = 0, /, *later: Remark, **params: Value) -> None:
        self.message, self.line = code if isinstance(code, Message) else Message(code, **params), line
        super().__init__(Remark(line, self.message), *later)

    def __str__(self) -> str:
        return "\n".join(map(str, self.args))


def quoted(text: str) -> str:
    """A piece of the file, short and printable enough for a message."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:60])
    return f"“{shown}{'…' if len(text) > 60 else ''}”"
