"""What a report says, before it is put in any format."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from battles.companion.report.story import Entry, story
from battles.companion.rules.duels import more_heads
from battles.companion.rules.forces import fielded_by, label
from battles.companion.rules.result import more_honour, units_lost
from battles.companion.rules.state import SIDES, Board, Command, enemy
from battles.companion.rules.stratagems import in_full
from battles.honour.rules import game as honour
from core.text.words import counted, listed
from pregame.rules import state as pregame
from pregame.rules.figures import AREAS


@dataclass(frozen=True)
class Section:
    heading: str
    lines: list[str]


@dataclass(frozen=True)
class Report:
    title: str
    lead: str
    sections: list[Section]


def tell(
    board: Board,
    names: Sequence[str],
    log: Iterable[Entry],
    before: pregame.Board | None = None,
    stopped: str | None = None,
) -> Report:
    """`stopped` is why it ended with no result, which is empty if it was simply abandoned."""
    turns = [
        Section(f"Turn {turn}", [e.text if e.seat is None else f"{names[e.seat]} {e.text}" for e in entries])
        for turn, entries in groupby(story(log), lambda entry: entry.turn)
    ]
    sections = [
        *(_army(board, side, names[side]) for side in SIDES),
        Section("Before the battle", list(_pregame(before, board, names)) if before else []),
        *turns,
        Section("Losses", [_losses(board, side, names[side]) for side in SIDES]),
        Section(
            "Heads",
            [f"{n} took the head of {h}." for n, s in zip(names, board.sides, strict=False) for h in s.heads],
        ),
        Section("Honour", [f"{names[s]}: {honour.totals(board)[s]}" for s in SIDES if board.honour]),
        Section("Result", list(_result(board, names, stopped))),
    ]
    occasion = before.terms.occasion if before else None
    title = occasion.title if occasion else f"{board.sides[0].name} against {board.sides[1].name}"
    lead = f"{names[0]} against {names[1]}. {next(_result(board, names, stopped))}"
    return Report(title, lead, [section for section in sections if section.lines])


def _army(board: Board, side: int, player: str) -> Section:
    """As it was fielded: a turncoat is listed with the army that he came with."""
    army = board.sides[side]
    facts = [army.faction_name] * bool(army.faction_name)
    facts += [] if army.points is None else [counted(army.points, "point")]
    heading = f"{player}: {army.name}" + (f" ({', '.join(facts)})" if facts else "")
    return Section(heading, [_command(board, command) for command in fielded_by(board, side)])


def _command(board: Board, command: Command) -> str:
    facts = ["general"] * (command.general and "general" not in command.leader.lower()) + [
        f"rating {command.rating}"
    ] * board.terms.companion
    names = [unit.name for unit in board.units_of(command)]
    # Like units were numbered to tell them apart.
    stems = [
        stem if (stem := name.rpartition(" ")[0]) and f"{stem} 2" in names and name[-1].isdigit() else name
        for name in names
    ]
    units = ", ".join(name if count == 1 else f"{count} × {name}" for name, count in Counter(stems).items())
    leader = command.first_leader or command.leader
    return leader + (f" ({', '.join(facts)})" if facts else "") + (f": {units}" if units else "")


def _pregame(before: pregame.Board, board: Board, names: Sequence[str]) -> Iterator[str]:
    for name, side in zip(names, before.sides, strict=False):
        yield f"{name} had a war chest of {side.chest} koku."
        for area in side.tables:
            gain = side.result(area).text
            yield f"{name} won {AREAS[area].name}, and rolled a {side.tables[area]}: {gain}."
    if before.standing:
        yield f"On the table: {listed(piece.name for piece in before.standing)}."
    for number in SIDES:
        # Plans that met in one piece were played before the first turn, and so come first.
        for stratagem in board.sides[number].played[: len(before.sides[number].revealed)]:
            yield f"{names[number]}'s {stratagem.name} was found out. {in_full(board, stratagem)}"


def _losses(board: Board, side: int, player: str) -> str:
    lost = board.result.units_lost[side] if board.result and board.step == "over" else units_lost(board, side)
    destroyed = [label(board, unit) for unit in board.units_on(side) if unit.destroyed]
    text = f"{player} lost {counted(lost, 'unit') if lost else 'no unit'}"
    text += f": {listed(destroyed)}." if destroyed else "."
    dead = [f"{name} (by seppuku)" for name in board.sides[side].seppuku]
    dead += [each.leader for each in board.commands if each.side == side and each.dead]
    if dead:
        text += f" Dead: {listed(dead)}."
    broke = (
        (c.leader, c.side if c.broke_under is None else c.broke_under) for c in board.commands if c.broken
    )
    if broken := [leader for leader, under in broke if under == side]:
        text += f" Broken: the {'clan' if len(broken) == 1 else 'clans'} of {listed(broken)}."
    return text


def _result(board: Board, names: Sequence[str], stopped: str | None) -> Iterator[str]:
    if board.step != "over" or board.result is None:
        fate = {None: "is still being fought,", "": "was abandoned"}.get(stopped, "was stopped")
        yield f"The battle {fate} in turn {board.turn}. {stopped or ''}".strip()
        return
    winner = board.result.winner
    outcome = "The battle was drawn" if winner is None else f"{names[winner]} won the field"
    yield f"{outcome} in turn {board.turn}."
    if (side := more_heads(board)) is not None:
        heads = f"{len(board.sides[side].heads)} to {len(board.sides[enemy(side)].heads)}"
        yield f"{names[side]} has a moral victory in heads, by {heads}."
    if (side := more_honour(board)) is not None:
        totals = honour.totals(board)
        yield f"{names[side]} has a moral victory in honour, by {totals[side]} to {totals[enemy(side)]}."
