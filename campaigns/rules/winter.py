"""Winter: supply, replacements and quarters (R65 to R68)."""

from dataclasses import dataclass, replace

from campaigns.rules import computer
from campaigns.rules.cities import put_out, set_kyoto_guard
from campaigns.rules.elements import FIGURES, SAMURAI, Element, check_purchase, in_words
from campaigns.rules.leaders import lose, set_elements
from campaigns.rules.ninja import BuyNinja, buy_ninja
from campaigns.rules.position import Army, March
from campaigns.rules.referee import Referee
from campaigns.rules.state import Board, View, WinterPlan
from campaigns.rules.supply import supply
from core.engine.game import Refused
from core.text.words import counted


@dataclass(frozen=True)
class PlanWinter:
    plan: WinterPlan
    ready: bool | None = None  # None keeps it.
    buy_ninja: bool = False  # Now, with a replacement that the plan leaves.


def usual_quarters(board: Board, seat: int) -> str | None:
    """The clan's nearest city, which may be the one that the army is in."""
    army = board.position.clans[seat].army
    nearest = board.map.marches_from(army.city if army else board.capital(seat))
    return next((city for city in nearest if board.position.owners[city] == seat), None)


def plan_winter(referee: Referee, seat: int, action: PlanWinter) -> None:
    quarters = action.plan.quarters
    plan = replace(action.plan, quarters=quarters and referee.board.map.spelled(quarters))
    _check_quarters(referee.view(seat), plan)
    _check_bought(referee.view(seat), plan)
    referee.change_secrets(seat, winter=plan)
    if action.buy_ninja:
        buy_ninja(referee, seat, BuyNinja())
    if action.ready is not None:
        referee.set_ready(seat, action.ready)


def starve(referee: Referee) -> None:
    landless = {seat for seat in referee.position.in_play if not referee.position.cities_of(seat)}
    for seat in sorted(landless):
        referee.note("landless", seat, "has no city as winter begins.")
    put_out(referee, landless, turn_over=True)
    if len(referee.position.in_play) == 1:
        return
    # Every line is traced before any army starves, so that their order does not matter.
    before, falling = referee.position, set()
    for seat, army in before.armies.items():
        line = supply(referee.board.map, before, seat, referee.secrets[seat].preferences.losses)
        if line.starving:
            lost = in_words(army.elements[place].type for place in line.starving)
            referee.note(
                "starved", seat, f"can feed only {counted(line.supports, 'element')}, and loses {lost}."
            )
            falling |= lose(referee, seat, line.starving)
    put_out(referee, falling, turn_over=True)


def replenish(referee: Referee) -> None:
    referee.change_position(sieges=())
    for seat in referee.position.in_play:
        if referee.clan(seat).army:
            referee.change_army(seat, inside=False)
        elif city := usual_quarters(referee.board, seat):
            heir = referee.secrets[seat].preferences.heir
            type = heir if heir in SAMURAI else SAMURAI[0]
            referee.change_clan(seat, army=Army(city, (Element(type, leader=True),)))
            referee.note("new-army", seat, f"raises 1 {type} for its leader.")
        set_kyoto_guard(referee, seat)
        cities = len(referee.position.cities_of(seat))
        gained = cities // FIGURES.cities_to_a_replacement
        referee.change_clan(seat, reserve=referee.clan(seat).reserve + gained)
        referee.note(
            "replacements",
            seat,
            f"holds {counted(cities, 'city', 'cities')}, and gains {counted(gained, 'replacement')}.",
        )


def go_into_quarters(referee: Referee) -> None:
    for seat in referee.position.armies:
        if referee.is_computer(seat):
            plan, ninja = computer.winter(referee.view(seat), referee.whim(seat))
            referee.change_secrets(
                seat, winter=plan, ninja=referee.secrets[seat].ninja + (referee.board.serial,) * ninja
            )
    for seat, army in referee.position.armies.items():
        bought, quarters = _still_legal(referee.view(seat))
        if bought:
            set_elements(referee, seat, (*army.elements, *map(Element, bought)))
            referee.change_clan(seat, reserve=referee.clan(seat).reserve - len(bought))
            referee.note("bought", seat, f"buys {in_words(bought)}.")
        city = quarters or usual_quarters(referee.board, seat) or army.city
        if city != army.city:
            referee.change_army(seat, city=city, arrived=referee.board.serial)
            referee.change(marches=(*referee.board.marches, March(seat, army.city, city, "quarters")))
        referee.note("quarters", seat, f"winters at {city}.")
        referee.change_secrets(seat, winter=WinterPlan())


def _still_legal(seen: View) -> tuple[tuple[str, ...], str | None]:
    """The organiser may have corrected the position since the plan was made."""
    plan = seen.secrets.winter
    quarters = plan.quarters if seen.board.position.owners.get(plan.quarters or "") == seen.viewer else None
    try:
        _check_bought(seen, plan)
    except Refused:
        return (), quarters
    return plan.bought, quarters


def _check_quarters(seen: View, plan: WinterPlan) -> None:
    if plan.quarters is not None and seen.board.position.owners.get(plan.quarters) != seen.viewer:
        raise Refused("An army winters in a city that its clan owns.", "quarters", "R68")


def _check_bought(seen: View, plan: WinterPlan) -> None:
    assert seen.viewer is not None
    if len(plan.bought) > seen.replacements:
        raise Refused(
            f"You have {counted(seen.replacements, 'replacement')}, and this takes {len(plan.bought)}.",
            ruling="R67a",
        )
    army = seen.board.position.clans[seen.viewer].army
    check_purchase(army.elements if army else (), plan.bought)
