"""How long a turn takes to resolve, and whether the map slows as the years go by."""

import random
from collections.abc import Iterator
from statistics import median, quantiles

from benchmarks.serving import Browser
from benchmarks.timing import compared
from campaigns import services
from campaigns.models import Campaign
from campaigns.rules import battles, computer, gathering, orders, reports, winter
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.map import japan
from campaigns.rules.settings import LONG_WAR, Settings
from campaigns.rules.state import Order, View, WinterPlan
from campaigns.rules.times import TURNS_A_YEAR, Times
from campaigns.rules.turn import awaited
from core.accounts.models import Player
from core.engine.services import view_of

TURNS = 200
PAGES = 300


def measure(port: int) -> Iterator[str]:
    for what, times in (
        ("The campaign map", maps(port, again=True)),
        ("Its first showing in a turn", maps(port, again=False)),
    ):
        yield f"{what} (target: 3 times): {compared(port, times)}"


def maps(port: int, again: bool) -> Iterator[float]:
    """Six players open the map each turn, and `again` after each one's orders, as their pages would."""
    players = [Player.objects.create() for _ in japan().houses]
    campaign = _found(players, Settings(years=100))
    browsers, path = [Browser(port, player.guest_key) for player in players], f"/campaigns/{campaign.pk}/"
    for seat in _marching(campaign, years=3 if again else 10):
        if again or seat == len(players) - 1:
            for browser in browsers:
                yield browser.time(path)


def measure_turns(port: int) -> Iterator[str]:
    for what, fragment in ("A turn resolves (target: 100 ms)", False), ("With its new map page", True):
        times = _resolutions(port, fragment)
        yield (
            f"{what}: median {median(times):.0f} ms, 95% within {quantiles(times, n=20)[-1]:.0f} ms, "
            f"slowest {max(times):.0f} ms, of {len(times)}"
        )
    aged = [_aged(years) for years in (5, 50)]
    browsers = [(Browser(port, player.guest_key), f"/campaigns/{campaign.pk}/") for campaign, player in aged]
    # By turns, so that whatever else the machine is doing falls on both alike.
    pairs = [[browser.time(path) for browser, path in browsers] for _ in range(PAGES)]
    young, old = map(median, zip(*pairs, strict=True))
    yield (
        f"The map page: {young:.1f} ms after 5 years, {old:.1f} ms after 50, "
        f"a ratio of {old / young:.2f} (target: 1.2)"
    )


def _found(players: list[Player], settings: Settings) -> Campaign:
    campaign = services.start(gathering.new_campaign("Benchmark", japan(), settings, Times(), 0), players[0])
    for seat, player in enumerate(players[1:], 1):
        services.join(campaign, seat, player)
    services.act(campaign.pk, 0, gathering.Begin())
    for seat in range(len(players)):
        services.act(
            campaign.pk, seat, gathering.SealMuster(gathering.usual_muster(_seen(campaign).board, seat))
        )
    return campaign


def _seen(campaign: Campaign, seat: int | None = None) -> View:
    campaign.game.refresh_from_db()
    return view_of(CAMPAIGN, campaign.game, seat)


def _resolutions(port: int, fragment: bool) -> list[float]:
    """Two players and four computer clans, whose battles are rolled in the same request."""
    players = [Player.objects.create() for _ in range(2)]
    browsers = [Browser(port, player.guest_key) for player in players]
    rng, times = random.Random(1), list[float]()
    while len(times) < TURNS:
        campaign = _found(players, Settings(LONG_WAR))
        browsers[0].time(f"/campaigns/{campaign.pk}/")
        while (
            not (board := _seen(campaign).board).shogun and (waiting := awaited(board)) and len(times) < TURNS
        ):
            seat = waiting[0]
            if board.step == "orders":
                order, _ = computer.orders(_seen(campaign, seat), rng)
                services.act(campaign.pk, seat, orders.GiveOrder(order, ready=len(waiting) > 1))
                if len(waiting) == 1:
                    moment = CAMPAIGN.moment(_seen(campaign))
                    form = {
                        "move": "order",
                        "moment": moment,
                        "stance": order.stance,
                        "crossing": "ahead",
                        "ready": "yes",
                    }
                    times.append(browsers[seat].time(f"/campaigns/{campaign.pk}/", form, fragment))
                    assert CAMPAIGN.moment(_seen(campaign)) != moment, "The turn did not resolve."
            elif board.step == "winter":
                services.act(
                    campaign.pk, seat, winter.PlanWinter(computer.winter(_seen(campaign, seat), rng)[0], True)
                )
            elif board.spoils:
                services.act(campaign.pk, seat, battles.usual_spoils(board.spoils))
            else:
                number = next(each.number for each in board.open_battles if seat in each.sides)
                services.act(campaign.pk, seat, reports.OfferDice(number))
    return times


def _aged(years: int) -> tuple[Campaign, Player]:
    players = [Player.objects.create() for _ in japan().houses]
    campaign = _found(players, Settings(years=100))
    for _ in _marching(campaign, years):
        pass
    return campaign, players[0]


def _marching(campaign: Campaign, years: int) -> Iterator[int]:
    """Yields each seat after its move. All keep to their own provinces, so all stay there to be drawn."""
    while (board := _seen(campaign).board).serial < years * TURNS_A_YEAR + 3:
        for seat, army in board.position.armies.items():
            home = [city for city in board.map.neighbours[army.city] if board.position.owners[city] == seat]
            march = orders.GiveOrder(Order(home[0] if home else None), ready=True)
            services.act(
                campaign.pk, seat, march if board.step == "orders" else winter.PlanWinter(WinterPlan(), True)
            )
            yield seat
