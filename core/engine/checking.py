"""An exported game, and the check of its dice. The checking page and `sengoku verify` both use it."""

import json
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal

import jiter
from pydantic import BaseModel, Field, StringConstraints, ValidationError

from core.engine.fair import ROLLERS, PlayerSeed, commitment_to, face_of
from core.text.messages import Message

FORMAT = "sengoku-game/1"
# The kind of the log's line that marks a change of seeds.
RESEEDED = "reseeded"
LARGEST_FILE = 20_000_000

Hex = Annotated[str, StringConstraints(pattern=r"^[0-9a-fA-F]{64}$", to_lower=True)]
Number = Annotated[int, Field(ge=0, le=2**63)]
Sides = Annotated[int, Field(ge=1, le=2**63)]


class Player(BaseModel):
    name: str
    computer: bool = False
    seed: Hex | None = None
    seed_from_roll: Number = 1


class Roll(BaseModel):
    number: Number
    seat: Number
    purpose: str
    sides: Sides
    face: int


class LoggedDie(BaseModel):
    face: int
    sides: Sides
    roll: Number | None = None  # None for a die of an earlier line that is shown again.


class LogLine(BaseModel):
    kind: str
    seat: Number | None = None
    text: str
    dice: list[LoggedDie] = []


class Stretch(BaseModel):
    """The seeds of the rolls up to `last_roll`. A restore from a backup ends one, and begins the next."""

    commitment: Hex | None = None
    server_seed: Hex | None = None
    last_roll: Number
    players: list[Player]

    @property
    def seeds(self) -> list[PlayerSeed]:
        return [
            PlayerSeed(side, each.seed, each.seed_from_roll)
            for side, each in enumerate(self.players[: len(ROLLERS)])
            if each.seed
        ]


class Export(BaseModel):
    format: str = FORMAT
    game: str
    dice: Literal["seeded", "real"]
    commitment: Hex | None = None
    server_seed: Hex | None = None
    players: list[Player]
    rolls: list[Roll]
    log: list[LogLine]
    earlier: list[Stretch] = Field(default=[], exclude_if=lambda stretches: not stretches)

    @property
    def stretches(self) -> list[Stretch]:
        latest = Stretch(
            commitment=self.commitment, server_seed=self.server_seed, last_roll=2**63, players=self.players
        )
        return [*self.earlier, latest]

    def rolls_with_seeds(self) -> Iterator[tuple[Roll, Stretch]]:
        stretches = sorted(self.stretches, key=lambda each: each.last_roll)
        for roll in self.rolls:
            yield roll, stretches[bisect_left(stretches, roll.number, key=lambda each: each.last_roll)]


class NotAnExport(Exception):
    """The file cannot be read as an exported game. The message says why."""


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["match", "mismatch", "unfinished", "real"]
    summary: Message
    faults: list[Message] = field(default_factory=list)
    # The face that the seeds give, by the roll's number.
    recomputed: dict[int, int] = field(default_factory=dict)
    remarks: list[Message] = field(default_factory=list)


def read_export(data: bytes) -> Export:
    if len(data) > LARGEST_FILE:
        raise NotAnExport(f"It is larger than {LARGEST_FILE // 1_000_000} MB.")
    # Only names and purposes can hold more than ASCII, and no die depends on them.
    text = data.decode(json.detect_encoding(data), errors="replace")
    if not text.strip():
        raise NotAnExport("It is empty.")
    try:
        found = jiter.from_json(text.encode(), catch_duplicate_keys=True)
    except ValueError as fault:
        # With a key given twice, a reader could be shown one face while the check reads another.
        raise NotAnExport(
            f"It is not JSON, is cut short, or gives a key twice: {str(fault)[:100]}."
        ) from None
    named = found.get("format") if isinstance(found, dict) else None
    if not isinstance(named, str):
        raise NotAnExport(f'It does not say "format": "{FORMAT}".')
    if named != FORMAT:
        raise NotAnExport(f"Its format is {named[:40]!r}, and this version of Sengoku reads {FORMAT!r}.")
    try:
        return Export.model_validate(found)
    except ValidationError as faults:
        first = faults.errors()[0]
        where = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"])
        why = "It should be 64 hex digits" if first["type"] == "string_pattern_mismatch" else first["msg"]
        raise NotAnExport(f"{where.lstrip('.')}: {why}.") from None


def check(game: Export) -> Verdict:
    if game.dice == "real":
        return Verdict("real", Message("engine.check.real"))
    faults = [fault for stretch in game.stretches for fault in _faults_of_seeds(stretch)]
    faults += _faults_of_order(game.rolls)
    recomputed: dict[int, int] = {}
    for roll, stretch in game.rolls_with_seeds():
        if not stretch.server_seed or commitment_to(stretch.server_seed) != stretch.commitment:
            continue
        number, face = roll.number, roll.face
        right = recomputed[number] = face_of(stretch.server_seed, stretch.seeds, number, roll.sides)
        if right != face:
            faults.append(
                Message("engine.check.wrong-face", roll=number, purpose=roll.purpose, face=face, right=right)
            )
    faults += [*_faults_of_log(game), *_faults_of_reseeding(game)]
    if faults:
        return Verdict("mismatch", Message("engine.check.mismatch"), faults, recomputed)
    if not all(stretch.server_seed for stretch in game.stretches):
        return Verdict("unfinished", Message("engine.check.unfinished"))
    count = len(game.rolls)
    summary = Message("engine.check.match", count=count) if count else Message("engine.check.no-rolls")
    return Verdict("match", summary, [], recomputed, [*_remarks(game)])


def _faults_of_seeds(stretch: Stretch) -> Iterator[Message]:
    if not stretch.commitment:
        yield Message("engine.check.no-commitment")
    elif stretch.server_seed and commitment_to(stretch.server_seed) != stretch.commitment:
        yield Message("engine.check.wrong-seed")
    for side, player in enumerate(stretch.players):
        if player.seed and (player.computer or side not in ROLLERS):
            yield Message("engine.check.stray-seed", name=player.name)


def _faults_of_order(rolls: list[Roll]) -> Iterator[Message]:
    seen: set[int] = set()
    numbers, before = {roll.number for roll in rolls}, 0
    for roll in rolls:
        if roll.number == 0:
            yield Message("engine.check.roll-zero")
        elif roll.number in seen:
            yield Message("engine.check.twice", roll=roll.number)
        elif roll.number < before:
            yield Message("engine.check.out-of-order", roll=roll.number, before=before)
        seen.add(before := roll.number)
    before = 0
    for number in sorted(numbers):
        if number == before + 2:
            yield Message("engine.check.missing", roll=before + 1)
        elif number > before + 2:
            yield Message("engine.check.missing-run", first=before + 1, last=number - 1)
        before = number


def _faults_of_log(game: Export) -> Iterator[Message]:
    """The log is what the players saw, so each roll must be in it exactly once, and as it fell."""
    rolls = {roll.number: roll for roll in game.rolls}
    shown: set[int] = set()
    faces: set[tuple[int, int]] = set()
    for place, line in enumerate(game.log, 1):
        where = Message("engine.check.line", number=place, text=line.text)
        for die in line.dice:
            if die.roll is None:
                if (die.face, die.sides) not in faces:
                    yield Message("engine.check.never-rolled", line=where, face=die.face)
                continue
            if (roll := rolls.get(die.roll)) is None:
                yield Message("engine.check.unknown-roll", line=where, roll=die.roll)
            elif (die.face, die.sides) != (roll.face, roll.sides):
                yield Message(
                    "engine.check.shown-wrong", line=where, shown=_die(die), roll=roll.number, fell=_die(roll)
                )
            elif die.roll in shown:
                yield Message("engine.check.used-again", line=where, roll=die.roll)
            shown.add(die.roll)
            faces.add((die.face, die.sides))
    for number in sorted(rolls.keys() - shown):
        yield Message("engine.check.unshown", roll=number, purpose=rolls[number].purpose)


def _die(die: LoggedDie | Roll) -> Message:
    return Message("engine.check.die", face=die.face, sides=die.sides)


def _faults_of_reseeding(game: Export) -> Iterator[Message]:
    """The seeds may change only where the log told the players so."""
    told, rolled = [], 0
    for line in game.log:
        rolled = max([rolled, *(die.roll or 0 for die in line.dice)])
        if line.kind == RESEEDED:
            told.append(rolled)
    if told != [stretch.last_roll for stretch in game.earlier]:
        yield Message("engine.check.wrong-reseeding")


def _remarks(game: Export) -> Iterator[Message]:
    for stretch in game.earlier:
        yield Message("engine.check.restored", roll=stretch.last_roll + 1)
    alone = [
        roll.number
        for roll, stretch in game.rolls_with_seeds()
        if not any(each.from_roll <= roll.number for each in stretch.seeds)
    ]
    if alone and len(alone) == len(game.rolls):
        yield Message("engine.check.unseeded-all")
    elif alone:
        first = alone[-1] == len(alone)
        yield Message("engine.check.unseeded-first" if first else "engine.check.unseeded", count=len(alone))
    if again := sum(die.roll is None for line in game.log for die in line.dice):
        yield Message("engine.check.shown-again", count=again)
