"""A clan's orders, as sentences that a person can carry out."""

from battles.companion.rules.combat import engagements, troops
from battles.companion.rules.solo import targets
from battles.companion.rules.solo.notes import FORWARD, MOVING, NEAR, Orders
from battles.companion.rules.solo.questions import notes_of, on_table
from battles.companion.rules.state import Board, Command, Unit
from core.text.messages import Message


def sentences(board: Board, clan: Command, given: Orders, crossing: Message | None) -> tuple[Message, ...]:
    said = (
        *_movement(board, clan, given),
        crossing,
        _bound(board, clan, given),
        *_fighting(board, clan, given),
        given.rally,
    )
    return tuple(each for each in said if each)


def rally(clan: Command, unit: Unit) -> Message | None:
    """What the leader's latest roll, a rally, changes on the table."""
    assert clan.order and clan.roll
    if clan.roll.blunder:
        return Message("battle.solo.rally.blunder", unit=unit.name, outcome=clan.order.outcome)
    if clan.order.deserted:
        return Message("battle.deserts", unit=unit.name)
    return None if clan.order.failed else Message("battle.solo.rally", unit=unit.name)


def _movement(board: Board, clan: Command, given: Orders) -> list[Message]:
    if given.blunder:
        return [Message("battle.solo.blunder", outcome=given.blunder)]
    if given.stance not in MOVING:
        return [given.heading]
    if not given.moves:
        return [Message("battle.solo.stays")]
    free = targets.free_to_move(board, clan)
    paces = [troops.standing(unit).move(board.figures) for unit in free or on_table(board, clan)]
    slow, fast = min(paces) * given.moves, max(paces) * given.moves
    if given.stance == "charge" and slow != fast:
        return [given.heading, Message("battle.solo.moves.mixed", count=given.moves, foot=slow, horse=fast)]
    return [given.heading, Message("battle.solo.moves", count=given.moves, inches=slow)]


def _bound(board: Board, clan: Command, given: Orders) -> Message | None:
    held = engagements.engaged(board)
    bound = [u.name for u in on_table(board, clan) if u.death_bound == "now" and u.id not in held]
    return (
        Message("battle.solo.bound", units=tuple(bound)) if bound and given.stance != "death-bound" else None
    )


def _fighting(board: Board, clan: Command, given: Orders) -> list[Message]:
    said = []
    if given.stance == "charge" and given.moves:
        if charges := targets.chargers(board, clan, given.moves):
            said.append(Message("battle.solo.chargers", units=tuple(each.unit.name for each in charges)))
        if charges and (shunned := targets.shunned(board, clan)):
            said.append(Message("battle.solo.shun", units=tuple(unit.name for unit in shunned)))
        elif _would_meet_spears(board, clan, charges):
            said.append(Message("battle.solo.shun-spears"))
    elif given.stance in FORWARD and given.moves and targets.gap_after(board, clan) <= NEAR:
        said.append(Message("battle.solo.halt"))
    if volleys := targets.volleys(board, clan):
        best = max((each.targets[0] for each in volleys if each.targets), key=lambda t: t.worth, default=None)
        is_known = best and notes_of(board).of(clan.id).foe
        shoot = Message("battle.solo.shoot-at", unit=best.unit.name) if best and is_known else None
        said.append(shoot or Message("battle.solo.shoot"))
    return said


def _would_meet_spears(board: Board, clan: Command, charges: list[targets.Strike]) -> bool:
    """Whether its horse leave to its foot some nagae yari that they face."""
    foe = notes_of(board).of(clan.id).foe
    enemies = on_table(board, board.command(foe)) if foe else []
    spears = {unit.id for unit in enemies if troops.standing(unit).has("Nagae Yari")}
    horse = [each for each in charges if troops.kind(each.unit) == "horse"]
    return bool(spears and horse) and not any(t.unit.id in spears for each in horse for t in each.targets)
