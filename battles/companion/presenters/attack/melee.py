"""A round of melee, from the selected units, those that they are fighting already, and their chips."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from django.http import QueryDict
from django.utils.translation import gettext as _

from armies.rules.combat.attacks import likely_cover
from battles.companion.presenters.attack.chips import Chips
from battles.companion.presenters.attack.panel import Panel, Question, Striker, re_rolls_spent
from battles.companion.presenters.attack.taps import as_tap
from battles.companion.presenters.attack.words import told_apart
from battles.companion.rules.combat import engagements, forecast, troops
from battles.companion.rules.combat.declared import EnterMelee, Melee
from battles.companion.rules.combat_state import Fighter, Support
from battles.companion.rules.state import SIDES, Board, Unit, enemy

Place = Literal["rear", "left", "right"]


def melee_panel(
    board: Board, actor: int, units: Sequence[Unit], options: QueryDict, names: Sequence[str]
) -> Panel:
    likely = _likely(board, units)
    chips = {each.unit: Chips(options, f"{each.unit}-") for each in likely.fighters}
    sides = {id: engagements.side_of(board, id) for id in chips}
    # What belongs to a whole side goes with its first unit.
    leading = {sides[id]: chips[id] for id in reversed(chips)}
    # Chips are drawn in the order that they are read, and cover is the rarest.
    fighters = [_declared(board, each, chips[each.unit], sides) for each in likely.fighters]
    supports = tuple(each for side in SIDES for each in _supports(board, side, leading[side], likely))
    covered = tuple(replace(each, cover=chips[each.unit].cover(each.cover)) for each in fighters)
    melee = Melee(covered, supports, again=max(board.fought.count(id) for id in chips))
    ours = forecast.melee(board, melee)
    if "change" in options:
        for blow in ours:
            chips[blow.unit.id].offer_change(blow.attack)
        changed = (replace(each, change=chips[each.unit].change()) for each in melee.fighters)
        melee = replace(melee, fighters=tuple(changed))
    if not board.own_dice and any(blow.re_rolls for blow in ours if blow.side == board.active):
        melee = replace(melee, spare=leading[board.active].tick("spare", _("Save re-rolls")))

    strikers = tuple(Striker(blow, chips[blow.unit.id]) for blow in forecast.melee(board, melee))
    odds = forecast.melee_odds(board, melee)
    return Panel(
        "enter-melee" if board.own_dice else "melee",
        as_tap(melee),
        strikers,
        ((names[board.active], odds.win), (_("Draw"), odds.draw), (names[enemy(board.active)], odds.lose)),
        _questions(board, melee, strikers, leading, names) if board.own_dice else (),
        forecast.why_no_melee(board, actor, melee),
        again=bool(melee.again),
    )


def _likely(board: Board, units: Sequence[Unit]) -> Melee:
    """A melee goes on as it was. A unit that is new to it has charged, if it is its turn."""
    going_on = dict.fromkeys(filter(None, (engagements.of(board, unit.id) for unit in units)))
    known = {each.unit: each for melee in going_on for each in melee.fighters}
    for unit in units:
        if unit.id not in known:
            charging = engagements.side_of(board, unit.id) == board.active and troops.kind(unit) != "cannon"
            cover = "none" if charging else likely_cover(troops.standing(unit))
            known[unit.id] = Fighter(unit.id, charging=charging, cover=cover)
    in_order = sorted(known.values(), key=lambda each: engagements.side_of(board, each.unit) != board.active)
    supports = (each for melee in going_on for each in melee.supports if each.unit not in known)
    return Melee(tuple(in_order), tuple(supports))


def _declared(board: Board, likely: Fighter, chips: Chips, sides: dict[int, int]) -> Fighter:
    side = sides[likely.unit]
    foes = {id: board.unit(id).name for id in sides if sides[id] != side}
    target = likely.target
    if len(foes) > 1 and "change" in chips.options:
        target = chips.menu("target", _("Strikes"), foes, _("Ahead"), target)
    return Fighter(
        likely.unit,
        target,
        chips.tick("charging", _("Charging"), likely.charging),
        chips.tick("flanked", _("Flanked"), likely.flanked),
        likely.cover,
    )


def _supports(board: Board, side: int, chips: Chips, likely: Melee) -> list[Support]:
    places: dict[Place, str] = {
        "rear": _("Support behind"),
        "left": _("Support left"),
        "right": _("Support right"),
    }
    before = {each.place: each.unit for each in likely.supports if each.side == side}
    supports = []
    for place, label in places.items():
        if not chips.tick(place, label, place in before):
            continue
        unit = before.get(place)
        if "change" in chips.options:
            busy = engagements.engaged(board) | {each.unit for each in likely.fighters}
            free = {each.id: str(board.label(each)) for each in board.standing(side) if each.id not in busy}
            unit = chips.menu(f"{place}-unit", label, free, _("Any unit"), unit)
        supports.append(Support(side, place, unit))
    return supports


def _questions(
    board: Board, melee: Melee, strikers: Sequence[Striker], leading: dict[int, Chips], names: Sequence[str]
) -> tuple[Question, ...]:
    """Those answered so far, and then the next. The last one's numbers send the round."""
    chips, asked, spent = Chips(strikers[0].chips.options), [], []
    called = told_apart(board, (each.unit for each in melee.fighters), names)
    for each in strikers:
        label = _("Casualties by %(unit)s") % {"unit": called[each.blow.unit.id]}
        attack = each.attack if len(strikers) > 2 else None
        asked.append(
            Question(f"caused-{each.blow.unit.id}", label, range(each.attack.dice + 1), attack=attack)
        )
    for side in SIDES:
        own = [each for each in strikers if each.blow.side == side]
        spent.append(re_rolls_spent(leading[side], sum(each.blow.re_rolls for each in own)))
        if swords := [each.attack.result_die for each in own if each.attack.result_die]:
            label = _("%(player)s's Swordsmen: %(count)sD%(sides)s")
            label %= {"player": names[side], "count": len(swords), "sides": swords[0]}
            asked.append(Question(f"swordsmen-{side}", label, range(len(swords), sum(swords) + 1)))

    answers: dict[str, int] = {}
    for place, question in enumerate(asked[:-1]):
        if (answer := chips.number(question.name, question.numbers)) is None:
            return tuple(asked[: place + 1])
        answers[question.name], asked[place] = answer, replace(question, answer=answer)

    def entered(last: int) -> str:
        given = answers | {asked[-1].name: last}
        caused = tuple(given[f"caused-{each.unit}"] for each in melee.fighters)
        swordsmen = given.get("swordsmen-0", 0), given.get("swordsmen-1", 0)
        return as_tap(EnterMelee(melee, caused, swordsmen, (spent[0], spent[1])))

    return (*asked[:-1], replace(asked[-1], taps=tuple(map(entered, asked[-1].numbers))))
