"""Our scenarios, a file to each. docs/players/scenarios.md gives the format."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib import resources

from pydantic import ConfigDict, TypeAdapter, ValidationError

from armies.rules.catalogue import standard_catalogue
from pregame.rules.figures import KINDS
from pregame.rules.scenario import DRAWN_ON, Feature, Scenario
from pregame.rules.shapes import Ellipse


@cache
def scenarios() -> dict[str, Scenario]:
    """The open battle, and then the others by year."""
    files = (file for file in resources.files(__name__).iterdir() if file.name.endswith(".toml"))
    found = (read(file.name.removesuffix(".toml"), file.read_text("utf-8")) for file in files)
    return {each.id: each for each in sorted(found, key=lambda each: (each.year, each.id))}


def read(id: str, text: str) -> Scenario:
    """Raises ValueError, naming the file and its first fault."""
    try:
        (scenario,) = _reader().validate_python((tomllib.loads(text) | {"id": id},))
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{id}.toml: {error}") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = " ".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"][1:])
        raise ValueError(f"{id}.toml: {where}: {first['msg']}") from None
    if fault := next(_faults(scenario), None):
        raise ValueError(f"{id}.toml: {fault}")
    return scenario


@cache
def _reader() -> TypeAdapter[tuple[Scenario]]:
    """Wraps it in a tuple, since pydantic takes no config for a bare dataclass."""
    return TypeAdapter(tuple[Scenario], config=ConfigDict(extra="forbid", allow_inf_nan=False))


def _faults(scenario: Scenario) -> Iterator[str]:
    if scenario == Scenario("open", scenario.title, scenario.summary):
        return
    if len(scenario.sides) != 2:
        yield "sides: there must be two"
    for number, role in enumerate(scenario.sides, 1):
        if unknown := set(role.factions) - set(standard_catalogue().faction):
            yield f"sides {number}: no faction is called {min(unknown)}"
    if all(role.moves_first for role in scenario.sides):
        yield "sides: only one can move first"
    if not scenario.turns:
        yield "turns: a turn limit is needed"
    for side in 0, 1:
        if not any(goal.side in (side, None) for goal in scenario.goals):
            yield f"goals: side {side} has no way to score"
    for number, goal in enumerate(scenario.goals, 1):
        if not (goal.points or goal.wins_at):
            yield f"goals {number}: it needs points or wins_at"
        if goal.counts in ("table", "general") and (goal.wins_at or 0) > goal.most:
            yield f"goals {number}: wins_at cannot be reached"
    for number, feature in enumerate(scenario.ground, 1):
        if fault := _fault_of(feature):
            yield f"ground {number}: {fault}"
    if clash := scenario.clash(DRAWN_ON):
        yield "ground {}: it overlaps piece {}".format(*clash)


def _fault_of(feature: Feature) -> str | None:
    if feature.kind not in KINDS:
        return f"no terrain is called {feature.kind}"
    shape = feature.shape(DRAWN_ON)
    if isinstance(shape, Ellipse) == (feature.kind == "river"):
        return "a river needs a course, and any other piece needs at and size"
    if isinstance(shape, Ellipse):
        return "it overhangs the table" if min(DRAWN_ON.gaps(shape.box).values()) < 0 else None
    gaps = [min(DRAWN_ON.point_gaps(point).values()) for point in shape.points]
    if len(gaps) < 2 or gaps[0] or gaps[-1] or min(gaps) < 0:
        return "a river runs on the table, from edge to edge"
    return None
