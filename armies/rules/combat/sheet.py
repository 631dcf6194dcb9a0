"""The figures in words: each one's name and value, what a club changed, and what the special rules do."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from armies.rules.combat.figures import STANDARD, BreakRow, Figures
from core.text.messages import Message

Value = int | str
RULING = "R132"  # On which figures a battle is fought by.


class Topic(NamedTuple):
    id: str

    figures: tuple[str, ...]
    rulings: tuple[str, ...] = ()

    @property
    def title(self) -> Message:
        return Message(f"combat.topic.{self.id}")


def _written(**styles: str) -> dict[str, str]:
    return {name: style for style, names in styles.items() for name in names.split()}


STYLES = _written(
    signed="""order_distance order_enemy order_column order_road shoot_close shoot_unsteady shoot_unclear
        shoot_skirmishers shoot_at_cannon shoot_long melee_charging melee_won melee_unsteady melee_skirmishers
        melee_flanked support_behind support_flank save_light save_building save_bows save_cannon
        save_cannon_long save_double_handed save_fanatics break_excess break_disordered break_cannon""",
    inches="""order_step enemy_within foot_move horse_move cannon_move firearm_range bow_range cannon_range
        close_range brave_beyond""",
    score="hit_on brave_on",
    times="enfilade_times nagae_times",
    die="swordsmen_die",
    percent="clan_percent army_percent",
)
BLUNDERS = tuple(f"blunder_{face}" for face in range(1, 7))
COLUMNS = tuple(name for name in BreakRow.model_fields if name != "score")
ROWS = range(1, len(STANDARD.break_table) + 1)


def _span(first: str, last: str) -> tuple[str, ...]:
    names = list(Figures.model_fields)
    return tuple(names[names.index(first) : names.index(last) + 1])


TOPICS = {
    each.id: each
    for each in (
        Topic("orders", _span("two_moves", "rally_leaves"), ("R92", "R93")),
        Topic("blunders", BLUNDERS, ("R94",)),
        Topic("hits", _span("hit_on", "always_fails"), ("R95", "R99")),
        Topic("shooting", _span("firearm_range", "cannon_ones"), ("R97", "R130", "R131")),
        Topic("melee", _span("melee_charging", "support_flank")),
        Topic("saves", _span("save_light", "save_cannon_long"), ("R96",)),
        Topic("special", _span("brave_on", "valiant_re_rolls"), ("R98",)),
        Topic("breaking", (*_span("break_excess", "break_cannon"), "clan_percent", "army_percent")),
    )
}


def flattened(figures: Figures) -> dict[str, Value]:
    """Every figure under a name of its own, the cells of the two tables too."""
    values = figures.model_dump()
    values |= zip(BLUNDERS, values.pop("blunders"), strict=True)
    for number, row in zip(ROWS, values.pop("break_table"), strict=True):
        values |= {f"row_{number}_{column}": value for column, value in row.items()}
    return values


def nested(values: Mapping[str, Value]) -> dict[str, Any]:
    """The reverse of `flattened`, still to be validated."""
    rows = [{column: values[f"row_{n}_{column}"] for column in BreakRow.model_fields} for n in ROWS]
    tables = {"blunders": [values[name] for name in BLUNDERS], "break_table": rows}
    return {name: values[name] for name in Figures.model_fields if name not in tables} | tables


def label(name: str) -> Message:
    match name.split("_", 2):
        case ["blunder", face]:
            return Message("combat.figure.blunder", face=face)
        case ["row", number, column]:
            return Message("combat.figure.cell", number=number, column=column_label(column))
    return Message(f"combat.figure.{name}")


def column_label(column: str) -> Message:
    return Message(f"combat.column.{column}")


def written(name: str, value: Value) -> Message | str:
    if isinstance(value, str):
        return Message(f"combat.value.{value}")
    style = STYLES.get(name)
    if style == "signed":
        return f"{value:+d}".replace("-", "−") if value else "0"
    return Message(f"combat.written.{style}", value=value) if style else str(value)


def figure_changes(before: Figures, now: Figures) -> Iterator[Message]:
    if before == now:
        return
    old = flattened(before)
    for name, value in flattened(now).items():
        if value != old[name]:
            new, was = written(name, value), written(name, old[name])
            yield Message("combat.changed", name=label(name), value=new, before=was)


def special_rules(figures: Figures) -> dict[str, Message]:
    """By their ids in the glossary."""
    militia = figures.militia_margin
    return {
        "bows": Message("combat.rule.bows", range=figures.bow_range, by=figures.save_bows),
        "brave": Message("combat.rule.brave", inches=figures.brave_beyond, score=figures.brave_on),
        "double-handed-weapons": Message("combat.rule.double-handed", by=figures.save_double_handed),
        "fanatics": Message("combat.rule.fanatics", by=figures.save_fanatics),
        "first-fire": Message("combat.rule.first-fire", count=figures.first_fire_dice),
        "linear-obstacle": Message("combat.rule.obstacle", by=figures.save_light),
        "militia": Message("combat.rule.militia" if militia == 1 else "combat.rule.militia-by", by=militia),
        "nagae-yari": Message("combat.rule.nagae-yari", times=figures.nagae_times),
        "sharpshooters": Message("combat.rule.sharpshooters", count=figures.sharpshooters_re_rolls),
        "superbly-drilled": Message("combat.rule.drilled", count=figures.drilled_moves),
        "swordsmen": Message("combat.rule.swordsmen", sides=figures.swordsmen_die),
        "tough-fighters": Message("combat.rule.tough-fighters", count=figures.tough_re_rolls),
        "valiant": Message("combat.rule.valiant", count=figures.valiant_re_rolls),
    }
