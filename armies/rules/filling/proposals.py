"""The proposals for a list, and the reason when there are fewer than three."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain, islice

from armies.rules.army import Army, highest_id
from armies.rules.catalogue import Catalogue
from armies.rules.filling.additions import WAYS, Owned, TooFewFigures, additions_to
from armies.rules.filling.choosing import Basket, Way, baskets, best_ways, every_way
from armies.rules.filling.knapsack import Knapsack
from armies.rules.filling.placing import Command, place
from armies.rules.filling.styles import ROLES, SMALLEST_CLAN, STYLES, Role, Style, role_of, wishes
from armies.rules.limits import MOST_CLANS, MOST_UNITS
from armies.rules.owning import counts_of
from armies.rules.points import total_points
from armies.rules.restrictions import Violation, judge
from core.engine.game import Refused

# The hunt for a different army ends after this many that prove to be the same one.
MOST_OFFERS = 1000
WIDEN = "Add to your collection, or fill with any figures."


@dataclass(frozen=True)
class Proposal:
    name: str
    army: Army
    points: int
    commands: tuple[Command, ...]
    # How many of the whole army's units in clans have each role, the commonest first.
    character: tuple[tuple[Role, int], ...]


@dataclass(frozen=True)
class Filling:
    proposals: tuple[Proposal, ...] = ()
    # Why they are fewer than three, short of the limit or padded, and what to do about it.
    notes: tuple[str, ...] = ()


def fill(army: Army, catalogue: Catalogue, owned: Owned | None = None, last_id: int = 0) -> Filling:
    """With `owned`, no unit is added beyond the number owned. New units and clans get ids above `last_id`."""
    verdict = judge(army, catalogue)
    if army.limit is None:
        return Filling(notes=("This list has no points limit to fill. Give it one.",))
    if faults := [fault.message for fault in verdict.violations if not _mended_by_adding(fault)]:
        return Filling(notes=(*dict.fromkeys(faults), "Adding cannot mend that. Change the list first."))
    left = army.limit - verdict.points
    if verdict.legal and not left:
        return Filling(
            notes=(f"The list is already at its limit of {army.limit}. Raise the limit to add more.",)
        )
    try:
        additions = additions_to(army, catalogue, owned)
        if (least := additions.extreme(dearest=False)[0]) > left:
            raise Refused(
                f"The least that would make this list legal{'' if owned is None else ' from your figures'} "
                f"costs {least}, and it has {left} to spend. "
                f"Raise the limit to {verdict.points + least}, or remove something."
            )
        knapsack = Knapsack(additions.within(left), left)
    except Refused as refusal:
        return Filling(notes=(f"{refusal} {WIDEN}" if isinstance(refusal, TooFewFigures) else str(refusal),))

    gain = knapsack.budget - knapsack.slack
    if verdict.legal and not gain:
        return Filling(notes=(_why_short(army.limit, verdict.points, knapsack, owned, left),))
    proposals = []
    for style, basket in _choose(army, catalogue, knapsack):
        filled, commands = place(army, catalogue, knapsack.slots, basket, max(last_id, highest_id(army)) + 1)
        character = tuple(_roles(counts_of(filled), catalogue).most_common())
        proposals.append((style, Proposal("", filled, total_points(filled, catalogue), commands, character)))
    named = _named(proposals, army, catalogue)

    notes = []
    if gain < left:
        notes.append(_why_short(army.limit, verdict.points + gain, knapsack, owned, left))
    if owned is not None and all(_padded(proposal.army, army) for proposal in named):
        notes.append(
            "Your figures are few for this limit, so the points go on leaders of small clans. "
            "For larger clans, lower the limit or fill with any figures."
        )
    if len(named) < WAYS:
        ways = "is only one way" if len(named) == 1 else "are only two ways"
        notes.append(
            f"There {ways} to reach {verdict.points + gain}. For more choice, change the limit or the list."
        )
    return Filling(named, tuple(notes))


def _mended_by_adding(fault: Violation) -> bool:
    return fault.part in ("general", "clans") or fault.code.startswith(("empty-clan", "option-needs-"))


def _why_short(limit: int, best: int, knapsack: Knapsack, owned: Owned | None, left: int) -> str:
    additions = knapsack.additions
    units = sum(slot.most for slot in additions.slots if slot.kind == "units")
    if additions.extreme(dearest=True)[0] >= left:
        things = "that this list may add" if owned is None else "that you own and this list may add"
        if best == limit - left:
            return (
                f"Nothing {things} is cheap enough for the {left} left to spend. The list is ready as it is."
            )
        return (
            f"No mix of what this list may add makes {limit} exactly, so the most is {best}."
            if owned is None
            else (f"No mix of your figures makes {limit} exactly, so the most is {best}.")
        )
    if units >= additions.room:
        reason = f"A list holds at most {MOST_UNITS} units and {MOST_CLANS} clans"
    elif owned is None:
        reason = "The catalogue allows no more units"
    else:
        return f"Your figures make {best} points at the most, which is {limit - best} short. {WIDEN}"
    return f"{reason}, so the most is {best} points. Lower the limit."


def _padded(filled: Army, army: Army) -> bool:
    new = filled.clans[len(army.clans) :]
    return len(filled.clans) > 1 and any(
        sum(unit.count for unit in clan.units) < SMALLEST_CLAN for clan in new
    )


def _choose(army: Army, catalogue: Catalogue, knapsack: Knapsack) -> list[tuple[Style, Basket]]:
    """Each style's best way, of those that stand furthest apart from the ones already chosen."""
    chosen: dict[Style, tuple[Way, Basket]] = {}

    def apart(one: Way, other: Way) -> int:
        moves = zip(knapsack.slots, one.moves, other.moves, strict=True)
        return sum(abs(mine[0] - theirs[0]) for slot, mine, theirs in moves if slot.kind == "units")

    def likeness(way: Way) -> float:
        return sum({0: 12, 1: 4, 2: 2}.get(apart(way, other), 0) for other, _ in chosen.values())

    # Those with a mark choose first, so that the one way with horse in it is not called balanced.
    for style in sorted(STYLES, key=lambda style: style.mark is None):
        wished = wishes(style, army, catalogue, knapsack.additions, knapsack.budget - knapsack.slack)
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
    return [(style, chosen[style][1]) for style in STYLES if style in chosen]


def _outcome(knapsack: Knapsack, basket: Basket) -> Counter[tuple[str, frozenset[str], int]]:
    """An option on a new unit makes the same army as that option on its like that was already there."""
    return Counter(
        (pick.type, frozenset(pick.options).union(*(line.options for line in slot.lines[:1])), pick.rating)
        for slot, picks in zip(knapsack.slots, basket, strict=True)
        for pick in picks
    )


def _roles(counts: Counter[str], catalogue: Catalogue) -> Counter[Role]:
    roles = Counter(dict.fromkeys(ROLES, 0))
    for id, count in counts.items():
        if catalogue.unit[id].troops != "hatamoto":
            roles[role_of(catalogue.unit[id])] += count
    return +roles


def _named(proposals: list[tuple[Style, Proposal]], army: Army, catalogue: Catalogue) -> tuple[Proposal, ...]:
    """A proposal has its style's name only if it has earned it, and is otherwise named for what it adds."""
    gains = [_roles(counts_of(proposal.army) - counts_of(army), catalogue) for _, proposal in proposals]
    names: list[str] = []
    for (style, proposal), gain in zip(proposals, gains, strict=True):
        if style.mark:
            earned = 0 < gain[style.mark] == max(other[style.mark] for other in gains)
        else:
            earned = len(gain) >= 3
        if earned:
            name = style.name
        elif gain:
            name = "More " + " and ".join(role for role, _ in gain.most_common(2))
        else:
            name = "Options" if proposal.army.unit_count == army.unit_count else "Hatamoto"
        names.append(name)
    return tuple(
        replace(proposal, name=name + ("", ", another way", ", a third way")[names[:place].count(name)])
        for place, ((_, proposal), name) in enumerate(zip(proposals, names, strict=True))
    )
