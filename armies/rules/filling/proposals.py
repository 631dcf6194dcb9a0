"""The proposals for a list, and the reason when there are fewer than three."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain, islice

from armies.rules.army import Army, highest_id
from armies.rules.catalogue import Catalogue
from armies.rules.filling.additions import Additions, additions_to
from armies.rules.filling.choosing import Basket, Way, baskets, best_ways, every_way
from armies.rules.filling.knapsack import Knapsack
from armies.rules.filling.placing import Command, place
from armies.rules.filling.shortlist import searches
from armies.rules.filling.styles import STYLES, Role, Style, role_of, roles_of, wishes
from armies.rules.limits import MOST_CLANS, MOST_UNITS
from armies.rules.owning import counts_of
from armies.rules.points import total_points
from armies.rules.restrictions import Violation, judge
from armies.rules.stock import Stock
from core.engine.game import Refused
from core.text.messages import Message

# The hunt for a different army ends after this many that prove to be the same one.
MOST_OFFERS = 1000


@dataclass(frozen=True)
class Proposal:
    name: Message
    army: Army
    points: int
    commands: tuple[Command, ...]
    # How many of the whole army's units in clans have each role, the commonest first.
    character: tuple[tuple[Message, int], ...]


@dataclass(frozen=True)
class Filling:
    proposals: tuple[Proposal, ...] = ()
    # Why they are fewer than three or short of the limit, and what to do about it.
    notes: tuple[Message, ...] = ()


def fill(
    army: Army,
    catalogue: Catalogue,
    owned: Stock | None = None,
    last_id: int = 0,
    styles: tuple[Style, ...] = STYLES,
) -> Filling:
    """With `owned`, it adds only units that the figures can field. New parts get ids above `last_id`."""
    verdict = judge(army, catalogue)
    if army.limit is None:
        return Filling(notes=(Message("army.fill.no-limit"),))
    if faults := [fault.message for fault in verdict.violations if not _mended_by_adding(fault)]:
        return Filling(notes=(*dict.fromkeys(faults), Message("army.fill.beyond-adding")))
    left = army.limit - verdict.points
    if verdict.legal and not left:
        return Filling(notes=(Message("army.fill.at-limit", limit=army.limit),))
    try:
        additions = additions_to(army, catalogue, owned)
        if (least := additions.extreme(dearest=False)[0]) > left:
            code = "army.fill.too-dear" if owned is None else "army.fill.too-dear.owned"
            raise Refused(code, least=least, left=left, limit=verdict.points + least)
        for knapsack in searches(additions, army, catalogue, left):
            if not knapsack.start:
                raise Refused("army.fill.figures-shared")
            gain = knapsack.gain
            if verdict.legal and not gain:
                return Filling(notes=(_why_short(army.limit, verdict.points, additions, owned, left),))
            if len(chosen := _choose(army, catalogue, knapsack, styles)) == len(styles):
                break
    except Refused as refusal:
        return Filling(notes=(refusal.message,))

    proposals = []
    for style, basket in chosen:
        filled, commands = place(army, catalogue, knapsack.slots, basket, max(last_id, highest_id(army)) + 1)
        roles = roles_of(counts_of(filled), catalogue).most_common()
        character = tuple((_role_label(role), count) for role, count in roles)
        proposals.append(
            (style, Proposal(style.name, filled, total_points(filled, catalogue), commands, character))
        )
    named = _named(proposals, army, catalogue)

    notes = []
    if gain < left:
        notes.append(_why_short(army.limit, verdict.points + gain, additions, owned, left))
    if len(named) < len(styles):
        code = "army.fill.one-way" if len(named) == 1 else "army.fill.two-ways"
        notes.append(Message(code, points=verdict.points + gain))
    return Filling(named, tuple(notes))


def _mended_by_adding(fault: Violation) -> bool:
    return fault.part in ("general", "clans") or (fault.kind or fault.code) in ("empty-clan", "option-needs")


def _why_short(limit: int, best: int, additions: Additions, owned: Stock | None, left: int) -> Message:
    units = [slot for slot in additions.slots if slot.kind == "units"]
    shared = any(slot.draw for slot in additions.slots)
    # Shared figures make the ceiling loose. They have run out if the points would buy any other unit.
    if additions.ceiling >= left and not (shared and all(s.menu.cheapest <= limit - best for s in units)):
        if best == limit - left:
            code = "army.fill.nothing-cheap" if owned is None else "army.fill.nothing-cheap.owned"
            return Message(code, left=left)
        return Message(
            "army.fill.inexact" if owned is None else "army.fill.inexact.owned", limit=limit, best=best
        )
    if sum(slot.most for slot in units) >= additions.room and not shared:
        return Message("army.fill.list-full", units=MOST_UNITS, clans=MOST_CLANS, best=best)
    if owned is None:
        return Message("army.fill.catalogue-spent", best=best)
    return Message("army.fill.figures-spent", best=best, short=limit - best)


def _choose(
    army: Army, catalogue: Catalogue, knapsack: Knapsack, styles: tuple[Style, ...]
) -> list[tuple[Style, Basket]]:
    """Picks each style's best way, of those that stand furthest apart from the ones already chosen."""
    chosen: dict[Style, tuple[Way, Basket]] = {}

    def apart(one: Way, other: Way) -> int:
        moves = zip(knapsack.slots, one.moves, other.moves, strict=True)
        return sum(abs(mine[0] - theirs[0]) for slot, mine, theirs in moves if slot.kind == "units")

    def likeness(way: Way) -> float:
        return sum({0: 12, 1: 4, 2: 2}.get(apart(way, other), 0) for other, _ in chosen.values())

    # Those with a mark choose first, so that the one way with horse in it is not called balanced.
    for style in sorted(styles, key=lambda style: style.mark is None):
        wished = wishes(style, army, catalogue, knapsack.additions, knapsack.gain)
        keen = {entry.id for entry in catalogue.units if role_of(entry) == style.mark}
        ways = sorted(best_ways(knapsack, army, wished, keen), key=lambda way: way.fault + likeness(way))
        taken = [_outcome(knapsack, basket) for _, basket in chosen.values()]
        offers = chain(
            ((way, each) for way in ways for each in baskets(knapsack, way, 1)),
            ((way, each) for way in every_way(knapsack) for each in baskets(knapsack, way, MOST_OFFERS)),
        )
        fresh = (offer for offer in islice(offers, MOST_OFFERS) if _outcome(knapsack, offer[1]) not in taken)
        if found := next(fresh, None):
            chosen[style] = found
    return [(style, chosen[style][1]) for style in styles if style in chosen]


def _outcome(knapsack: Knapsack, basket: Basket) -> Counter[tuple[str, frozenset[str], int]]:
    """An option on a new unit makes the same army as that option on its like that was already there."""
    return Counter(
        (pick.type, frozenset(pick.options).union(*(line.options for line in slot.lines[:1])), pick.rating)
        for slot, picks in zip(knapsack.slots, basket, strict=True)
        for pick in picks
    )


def _role_label(role: Role) -> Message:
    return Message(f"army.role.{role}")


def _named(proposals: list[tuple[Style, Proposal]], army: Army, catalogue: Catalogue) -> tuple[Proposal, ...]:
    """A proposal has its style's name only if it has earned it, and is otherwise named for what it adds."""
    gains = [roles_of(counts_of(proposal.army) - counts_of(army), catalogue) for _, proposal in proposals]
    names, named = Counter[Message](), []
    for (style, proposal), gain in zip(proposals, gains, strict=True):
        if style.mark:
            most = max(other[style.mark] for other in gains)
            earned = gain.total() / 5 < gain[style.mark] == most
        else:
            earned = len(gain) >= 3
        if earned:
            name = style.name
        elif gain:
            name = Message(
                "army.style.more", roles=tuple(_role_label(role) for role, _ in gain.most_common(2))
            )
        else:
            same_units = proposal.army.unit_count == army.unit_count
            name = Message("army.style.options" if same_units else "army.style.hatamoto")
        names[name] += 1
        if names[name] > 1:
            name = Message("army.style.second" if names[name] == 2 else "army.style.third", name=name)
        named.append(replace(proposal, name=name))
    return tuple(named)
