"""What a result would bring about, found by applying it to a copy of the board."""

import itertools
from dataclasses import dataclass, replace

from campaigns.rules.battles import apply_round
from campaigns.rules.context import CampaignContext
from campaigns.rules.movement import retreat_options
from campaigns.rules.rally import refuge
from campaigns.rules.state import Battle, Board, Outcome, Secrets, State
from core.engine.dice import GivenDice


@dataclass(frozen=True)
class Forecast:
    leaving: int  # The side that gives up the field.
    out: bool
    back_inside: bool
    retreats: tuple[str, ...]  # With none, an army that is neither out nor back inside is destroyed.
    taken: tuple[str, ...]  # The cities that the other side gains.
    fights_on: bool  # The other side has another enemy to meet there.
    siege_turns: int  # How long the other side will have besieged the city when this turn ends.
    rallies_at: str | None = None  # Where the army goes instead, if it would be destroyed (R104).
    lord: int | None = None  # Whose vassal the side that gives up the field becomes.
    freed: tuple[int, ...] = ()  # The vassals that go free.


def forecast(board: Board, battle: Battle, winner: int | None) -> Forecast:
    """Applies a result with those already in, assuming no losses and an heir for every leader."""
    settled = [each for each in board.battles if each.outcome and not each.applied]
    trial = replace(board, battles=(*settled, replace(battle, outcome=Outcome(winner))))
    dice = GivenDice(itertools.repeat(1, 2 * len(trial.battles)))
    context = CampaignContext(State(trial, (Secrets(),) * len(board.position.clans)), dice, battle.due)
    apply_round(context)

    after, city = context.board, battle.city
    position = after.position
    line = next(field.line for field in after.fields if field.city == city)
    staying = line[0]
    leaving = battle.enemy_of(staying)
    army, siege = position.clans[leaving].army, position.siege_of(city)
    fights_on = any(position.hostile(staying, side) and position.clans[side].army for side in line)
    besieges = not fights_on and not position.friendly(staying, city)
    was, beaten = board.position.clans, position.clans[leaving]
    return Forecast(
        leaving=leaving,
        out=position.clans[leaving].out,
        back_inside=bool(army and army.inside),
        retreats=_retreats(after, leaving) if leaving in after.retreating else (),
        taken=tuple(each for each in position.cities_of(staying) if board.position.owners[each] != staying),
        fights_on=fights_on,
        siege_turns=(siege.turns + 1 if siege else 1) if besieges else 0,
        rallies_at=refuge(after, leaving) if board.has_rule("rally") and army else None,
        lord=beaten.lord if after.spoils and after.spoils.vassal == leaving else None,
        freed=tuple(
            side
            for side, clan in enumerate(position.clans)
            if was[side].lord in battle.sides and clan.lord is None and clan.in_play
        ),
    )


def _retreats(after: Board, side: int) -> tuple[str, ...]:
    """The winner at Kyoto picks his city before the loser leaves, and may pick its refuge."""
    position, spoils, boards = after.position, after.spoils, [after]
    if spoils and spoils.vassal == side and spoils.cities:
        ceded = (position.owners | {city: spoils.winner} for city in spoils.cities)
        boards = [replace(after, position=replace(position, owners=owners)) for owners in ceded]
    return tuple(dict.fromkeys(city for board in boards for city in retreat_options(board, side)))
