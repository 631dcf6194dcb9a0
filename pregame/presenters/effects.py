"""What the players must remember in the battle."""

from collections.abc import Iterator
from dataclasses import dataclass

from armies.rules.catalogue import Stratagem
from core.text.messages import Message
from pregame.rules.cover import hiding_pieces
from pregame.rules.dirty_tricks import victim_of
from pregame.rules.figures import AREAS
from pregame.rules.forces import clan_units, troops_named, unit_label
from pregame.rules.logistics import free_types
from pregame.rules.plans import PLANNED, troops_of
from pregame.rules.state import SIDES, Ambush, Board, FlankMarch, Force, Plan, View

GARRISON_DUTY = Message("pregame.garrison-duty")


@dataclass(frozen=True)
class Effect:
    title: Message
    side: int
    message: Message
    boxes: int = 0  # To tick off as they are spent.


@dataclass(frozen=True)
class Secret:
    stratagem: Stratagem
    plan: Message

    @property
    def in_full(self) -> Message:
        return Message("pregame.planned", stratagem=self.stratagem.name, plan=self.plan)


def standing_effects(seen: View) -> list[Effect]:
    return [effect for side in SIDES for effect in _effects(seen, side)]


def instructions(board: Board) -> list[Effect]:
    """What the owner of a list on paper must do to it."""
    return [effect for side in SIDES for effect in _instructions(board, side)]


def own_secrets(seen: View) -> list[Secret]:
    army, plans = seen.secrets.army, seen.secrets.plans
    if seen.viewer is None or army is None:
        return []
    secrets = []
    for index, id in enumerate(army.stratagems):
        if id not in PLANNED:
            message = Message("pregame.needs-no-plan")
        elif plans is None:
            message = Message("pregame.not-planned")
        else:
            plan = plans[index]
            message = _described(seen, seen.viewer, plan) if plan else Message("pregame.plan-lost")
        secrets.append(Secret(seen.board.catalogue.stratagem[id], message))
    return secrets


def hiding_places(seen: View) -> list[tuple[Message, list[Message]]]:
    """R32a: each place where troops might be, with what is found there. Empty ones betray nothing."""
    places = []
    for side in SIDES:
        if (plans := seen.board.sides[side].laid_open) is None:
            continue
        pieces = [(piece.label, piece.number) for piece in hiding_pieces(seen.board)]
        for label, number in *pieces, (Message("pregame.flanks"), None):
            found = [
                Secret(seen.board.catalogue.stratagem[plan.stratagem], _described(seen, side, plan)).in_full
                for plan in plans
                if (None if isinstance(plan, FlankMarch) else plan.piece) == number
            ]
            places.append((label, found or [Message("pregame.nobody")]))
    return places


def _effects(seen: View, side: int) -> Iterator[Effect]:
    board, force = seen.board, seen.board.sides[side]
    if force.re_rolls:
        message = Message("pregame.has-re-rolls", count=force.re_rolls)
        yield Effect(AREAS["weapons"].label, side, message, force.re_rolls)
    if bribe := force.result("subversion").effect:
        yield Effect(AREAS["subversion"].label, side, Message(f"pregame.has-bribed.{bribe}"), 1)
    if free := [unit for unit in clan_units(force.army) if unit.id in force.free_units]:
        units = tuple(unit_label(unit, force.army, board.catalogue) for unit in free)
        yield Effect(AREAS["logistics"].label, side, Message("pregame.has-gained", units=units))
    yield from _instructions(board, side)
    if force.garrison:
        name = force.garrison.name or board.catalogue.unit[force.garrison.type].name
        yield Effect(GARRISON_DUTY, side, Message("pregame.fights-without", unit=name))
    if force.delayed_clan:
        message = Message("pregame.starts-without", clan=troops_named(board, force, force.delayed_clan))
        yield Effect(Message("pregame.delayed-clan"), side, message)
    if victims := [clan for clan in force.army.clans if clan.id in force.ninja_victims]:
        leaders = tuple(Message("pregame.victim", leader=clan.leader, rating=clan.rating) for clan in victims)
        yield Effect(AREAS["ninja"].label, side, Message("pregame.has-victims", leaders=leaders))
    if force.held_back:
        troops = tuple(troops_named(board, force, id) for id in _held_back(force))
        yield Effect(Message("pregame.off-table"), side, Message("pregame.keeps-off", troops=troops))
    for plan in force.revealed:
        title = Message("pregame.revealed", stratagem=board.catalogue.stratagem[plan.stratagem].name)
        yield Effect(title, side, Message("pregame.hid-with-enemy", plan=_described(seen, side, plan)))


def _instructions(board: Board, side: int) -> Iterator[Effect]:
    if not board.sides[side].on_paper:
        return
    if won := board.sides[side].result("logistics").count:
        kinds = tuple(unit.name for unit in free_types(board, side))
        yield Effect(AREAS["logistics"].label, side, Message("pregame.add-units", count=won, kinds=kinds))
    if victim_of(board, "garrison") == side:
        yield Effect(GARRISON_DUTY, side, Message("pregame.leave-unit"))


def _held_back(force: Force) -> list[int]:
    """The ids of the troops that are held back, with a clan's in place of all its units'."""
    ids = [*force.held_back] if force.on_paper else []
    for clan in force.army.clans:
        held = [unit.id for unit in clan.units if unit.id in force.held_back]
        ids += [clan.id] if held and len(held) == len(clan.units) else held
    return ids


def _described(seen: View, side: int, plan: Plan) -> Message:
    board = seen.board
    troops = troops_named(board, board.sides[side], troops_of(plan))
    whose = "yours" if side == seen.viewer else "theirs"
    if isinstance(plan, FlankMarch):
        return Message(f"pregame.plan.{plan.flank}.{whose}", troops=troops)
    piece = board.pieces[plan.piece - 1].label
    if not isinstance(plan, Ambush):
        return Message(f"pregame.plan.{plan.stratagem}", troops=troops, piece=piece)
    if plan.spot is None:
        return Message(f"pregame.plan.{plan.cover}", troops=troops, piece=piece)
    x, y = (round(inches, 1) + 0 for inches in board.terms.table.turned_point(plan.spot, side))
    return Message(f"pregame.plan.{plan.cover}.{whose}", troops=troops, piece=piece, x=x, y=y)
