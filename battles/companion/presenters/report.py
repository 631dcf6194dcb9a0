"""What a report says, before it is put in any format."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battles.companion.presenters.page import BattlePage
from battles.companion.presenters.story import story
from battles.companion.presenters.turning_points import turning_points
from battles.companion.presenters.victory import score_of
from battles.companion.rules.duels import more_heads
from battles.companion.rules.forces import fielded_by
from battles.companion.rules.honour import ledger
from battles.companion.rules.result import more_honour, units_lost
from battles.companion.rules.state import SIDES, Board, Command
from battles.companion.rules.stratagems import describe_plan
from core.engine.log import Line, read_log
from core.text.messages import Message, listed
from pregame.rules import state as pregame
from pregame.rules.figures import AREAS
from pregame.rules.scenario import Scenario


@dataclass(frozen=True)
class Section:
    heading: str
    lines: list[str]


@dataclass(frozen=True)
class Report:
    title: str
    lead: str
    sections: list[Section]
    # The turning points and the losses, which are also among the sections.
    in_brief: list[str]


def report_of(page: BattlePage) -> Report:
    """It is written from the open board and log, so a player's holds no more than a spectator's."""
    game = page.game
    stopped = None if game.abandoned_by is None else game.ending or ""
    return battle_report(page.board, page.names, read_log(game, page.names), page.pregame_board, stopped)


def battle_report(
    board: Board,
    names: Sequence[str],
    log: Sequence[Line],
    before: pregame.Board | None = None,
    stopped: Message | str | None = None,
) -> Report:
    """`stopped` is why the battle ended with no result, and is empty if it was simply abandoned."""
    turns = [
        Section(_("Turn %(turn)s") % {"turn": turn}, [str(line) for line in lines])
        for turn, lines in groupby(story(log), lambda line: line.chapter)
    ]
    heads = [
        _("%(player)s took the head of %(leader)s.") % {"player": names[side], "leader": head}
        for side in SIDES
        for head in board.sides[side].heads
    ]
    result = list(_result(board, names, stopped))
    score = score_of(board, names)
    points = [
        _("Turn %(turn)s: %(what)s") % {"turn": turn, "what": " ".join(str(each.message) for each in some)}
        for turn, some in groupby(turning_points(board, names, log), lambda point: point.turn)
    ]
    losses = [" ".join(_losses(board, side, names[side])) for side in SIDES]
    sections = [
        Section(_("Turning points"), points),
        Section(_("The scenario"), [_scenario(score.scenario)] if score else []),
        *(_army(board, side, names[side]) for side in SIDES),
        Section(_("Before the battle"), list(_pregame(before, board, names)) if before else []),
        *turns,
        Section(_("Losses"), losses),
        Section(_("Heads"), heads),
        Section(_("Honour"), [f"{names[s]}: {ledger.totals(board)[s]}" for s in SIDES if board.honour]),
        Section(_("Score"), list(score.told()) if score else []),
        Section(_("Result"), result),
    ]
    occasion = before.terms.occasion if before else None
    armies = _("%(first)s against %(second)s") % {"first": board.sides[0].name, "second": board.sides[1].name}
    players = _("%(first)s against %(second)s.") % {"first": names[0], "second": names[1]}
    title = str(occasion.title) if occasion else _(score.scenario.title) if score else armies
    return Report(
        title, f"{players} {result[0]}", [section for section in sections if section.lines], points + losses
    )


def _scenario(scenario: Scenario) -> str:
    sentence = _("%(title)s, %(year)s, a scenario of Sengoku's own. %(history)s")
    return sentence % {"title": _(scenario.title), "year": scenario.year, "history": _(scenario.history)}


def _with_facts(name: object, *facts: str) -> str:
    return f"{name} ({listed(filter(None, facts), 'commas')})" if any(facts) else str(name)


def _army(board: Board, side: int, player: str) -> Section:
    """Lists an army as it was fielded, so a turncoat is with the army that he came with."""
    army, points = board.sides[side], ""
    if army.points is not None:
        points = ngettext("%(count)s point", "%(count)s points", army.points) % {"count": army.points}
    heading = _with_facts(f"{player}: {army.name}", army.faction_name, points)
    return Section(heading, [_command(board, command) for command in fielded_by(board, side)])


def _command(board: Board, command: Command) -> str:
    rank = _("general") if command.general and _("general") not in str(command.leader).lower() else ""
    rating = _("rating %(rating)s") % {"rating": command.rating} if board.terms.companion else ""
    names = [unit.name for unit in board.units_of(command)]
    # Like units were numbered to tell them apart.
    stems = [
        stem if (stem := name.rpartition(" ")[0]) and f"{stem} 2" in names and name[-1].isdigit() else name
        for name in names
    ]
    units = listed((name if n == 1 else f"{n} × {name}" for name, n in Counter(stems).items()), "commas")
    return _with_facts(command.first_leader or command.leader, rank, rating) + (f": {units}" if units else "")


def _pregame(before: pregame.Board, board: Board, names: Sequence[str]) -> Iterator[str]:
    for name, side in zip(names, before.sides, strict=False):
        yield _("%(player)s had a war chest of %(koku)s koku.") % {"player": name, "koku": side.chest}
        for area, face in side.tables.items():
            roll = {"player": name, "area": AREAS[area].label, "face": face, "gain": side.result(area).text}
            yield _("%(player)s won %(area)s, and rolled a %(face)s: %(gain)s.") % roll
    if before.standing:
        yield _("On the table: %(pieces)s.") % {"pieces": listed(piece.label for piece in before.standing)}
    for number in SIDES:
        # Plans that met in one piece were played before the first turn, and so come first.
        for each in board.sides[number].played[: len(before.sides[number].revealed)]:
            found = {"player": names[number], "stratagem": each.name, "plan": describe_plan(board, each)}
            yield _("%(player)s's %(stratagem)s was found out. %(plan)s") % found


def _losses(board: Board, side: int, player: str) -> Iterator[str]:
    lost = board.result.units_lost[side] if board.result and board.step == "over" else units_lost(board, side)
    destroyed = listed(board.label(unit) for unit in board.units_on(side) if unit.destroyed)
    if destroyed:
        sentence = ngettext(
            "%(player)s lost %(count)s unit: %(units)s.", "%(player)s lost %(count)s units: %(units)s.", lost
        )
    elif lost:
        sentence = ngettext("%(player)s lost %(count)s unit.", "%(player)s lost %(count)s units.", lost)
    else:
        sentence = _("%(player)s lost no unit.")
    yield sentence % {"player": player, "count": lost, "units": destroyed}
    dead = [_("%(leader)s (by seppuku)") % {"leader": name} for name in board.sides[side].seppuku]
    dead += [str(each.leader) for each in board.commands if each.side == side and each.dead]
    if dead:
        yield _("Dead: %(leaders)s.") % {"leaders": listed(dead)}
    broke = (
        (c.leader, c.side if c.broke_under is None else c.broke_under) for c in board.commands if c.broken
    )
    if broken := [leader for leader, under in broke if under == side]:
        sentence = ngettext("Broken: the clan of %(names)s.", "Broken: the clans of %(names)s.", len(broken))
        yield sentence % {"names": listed(broken)}


def _result(board: Board, names: Sequence[str], stopped: Message | str | None) -> Iterator[str]:
    if board.step != "over" or board.result is None:
        sentence = _("The battle was abandoned in turn %(turn)s.")
        if stopped is None:
            sentence = _("The battle is still being fought, in turn %(turn)s.")
        elif stopped:
            sentence = _("The battle was stopped in turn %(turn)s. %(why)s")
        yield sentence % {"turn": board.turn, "why": stopped}
        return
    if (winner := board.result.winner) is None:
        yield _("The battle was drawn in turn %(turn)s.") % {"turn": board.turn}
    else:
        yield _("%(player)s won the field in turn %(turn)s.") % {"player": names[winner], "turn": board.turn}
    heads, honour = [len(side.heads) for side in board.sides], ledger.totals(board) if board.honour else ()
    for side, totals, sentence in (
        (more_heads(board), heads, _("%(player)s has a moral victory in heads, by %(more)s to %(less)s.")),
        (more_honour(board), honour, _("%(player)s has a moral victory in honour, by %(more)s to %(less)s.")),
    ):
        if side is not None:
            yield sentence % {"player": names[side], "more": max(totals), "less": min(totals)}
