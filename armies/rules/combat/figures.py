"""Every number of orders and combat, with the range that a club may set it to."""

import tomllib
from importlib import resources
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from core.text.messages import Message

Outcome = Literal["breaks", "retires-disordered", "retires", "holds"]
Blunder = Literal["back-two", "back", "left", "right", "forward", "charge"]

Modifier = Annotated[int, Field(ge=-5, le=5)]
Inches = Annotated[int, Field(ge=1, le=120)]
Score = Annotated[int, Field(ge=2, le=6)]
Few = Annotated[int, Field(ge=0, le=6)]
Some = Annotated[int, Field(ge=1, le=6)]
Times = Annotated[int, Field(ge=1, le=3)]


class BreakRow(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    score: Annotated[int, Field(ge=0, le=12)]
    shot: Outcome  # Foot or horse, from shooting.
    foot: Outcome
    horse: Outcome
    cannon_shot: Outcome
    cannon: Outcome


class Figures(BaseModel):
    """A modifier is added to the die, so a positive one helps whoever rolls."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    two_moves: Some
    three_moves: Some
    order_step: Inches
    order_distance: Modifier
    enemy_within: Inches
    order_enemy: Modifier
    order_column: Modifier
    order_road: Modifier
    foot_move: Inches
    horse_move: Inches
    cannon_move: Inches
    rally_removes: Some
    rally_leaves: Few
    blunders: Annotated[tuple[Blunder, ...], Field(min_length=6, max_length=6)]

    hit_on: Score
    always_succeeds: Annotated[int, Field(ge=4, le=6)]
    always_fails: Times

    firearm_range: Inches
    bow_range: Inches
    cannon_range: Inches
    close_range: Inches
    cannon_close_dice: Some
    cannon_medium_dice: Some
    cannon_long_dice: Some
    shoot_close: Modifier
    shoot_unsteady: Modifier
    shoot_unclear: Modifier
    shoot_skirmishers: Modifier
    shoot_at_cannon: Modifier
    shoot_long: Modifier
    enfilade_times: Times
    disorder_on: Score
    cannon_ones: Some

    melee_charging: Modifier
    melee_won: Modifier
    melee_unsteady: Modifier
    melee_skirmishers: Modifier
    melee_flanked: Modifier
    support_behind: Few
    support_flank: Few

    save_light: Modifier
    save_building: Modifier
    save_bows: Modifier
    save_cannon: Modifier
    save_cannon_long: Modifier

    brave_on: Score
    brave_beyond: Inches
    save_double_handed: Modifier
    save_fanatics: Modifier
    first_fire_dice: Few
    militia_margin: Few
    nagae_times: Times
    sharpshooters_re_rolls: Few
    tough_re_rolls: Few
    drilled_moves: Annotated[int, Field(ge=0, le=3)]
    swordsmen_die: Annotated[int, Field(ge=2, le=6)]
    valiant_re_rolls: Annotated[int, Field(ge=0, le=1)]

    clan_percent: Annotated[int, Field(ge=1, le=99)]
    army_percent: Annotated[int, Field(ge=1, le=100)]

    break_excess: Modifier
    break_disordered: Modifier
    break_cannon: Modifier
    break_table: Annotated[tuple[BreakRow, ...], Field(min_length=4, max_length=4)]

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.three_moves <= self.two_moves:
            raise ValueError(Message("combat.moves-out-of-order"))
        if any(low.score >= high.score for low, high in pairwise(self.break_table)):
            raise ValueError(Message("combat.rows-out-of-order"))
        return self


STANDARD = Figures.model_validate(
    tomllib.loads(resources.files(__package__).joinpath("figures.toml").read_text("utf-8"))
)
