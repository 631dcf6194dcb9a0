"""One-tap ways to mend a broken rule. Each removes the violation that it is offered for."""

from collections.abc import Callable, Iterator

from armies.rules.army import Army
from armies.rules.catalogue import Catalogue
from armies.rules.repairs import choices, overspending, units
from armies.rules.repairs.context import Repair, RepairContext
from armies.rules.restrictions import Violation, judge
from core.engine.game import Refused, digest

__all__ = ["Repair", "RepairContext", "repair_key", "repaired", "repairs_for"]

REPAIRERS: dict[str, Callable[[RepairContext, Violation], Iterator[Repair]]] = {
    "over-limit": overspending.over_limit,
    "hatamoto-required": units.no_hatamoto,
    "hatamoto-max": units.too_many_hatamoto,
    "unit-not-allowed": units.not_allowed,
    "cap": units.over_cap,
    "minimum": units.under_minimum,
    "option-not-allowed": choices.barred_option,
    "option-needs": choices.needy_option,
    "stratagem-points": choices.dear_stratagems,
    "stratagem-max": choices.repeated_stratagem,
    "wrong-command": units.wrong_command,
    "no-clan": units.no_clan,
    "empty-clan": units.empty_clan,
}


def repairs_for(context: RepairContext, violation: Violation) -> tuple[Repair, ...]:
    """Returns the ways to mend a violation, the likeliest first."""
    found = REPAIRERS[violation.kind or violation.code](context, violation)
    return tuple({repair.label: repair for repair in found}.values())


def repair_key(violation: Violation, repair: Repair) -> str:
    return digest((violation.code, violation.ids, repair.label))


def repaired(army: Army, catalogue: Catalogue, key: str, new_id: int) -> Army:
    """A repair is made only if the list as it now stands is offered the same one."""
    context = RepairContext(army, catalogue, new_id)
    for violation in judge(army, catalogue).violations:
        for repair in repairs_for(context, violation):
            if repair_key(violation, repair) == key:
                return repair.make()
    raise Refused("army.stale-repair")
