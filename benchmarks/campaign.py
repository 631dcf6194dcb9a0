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
from campaigns.rules.map import Map, japan, japan_for
from campaigns.rules.settings import CLUB_WAR, LONG_WAR, Settings
from campaigns.rules.state import Order, View, WinterPlan
from campaigns.rules.times import TURNS_A_YEAR, Times
from campaigns.rules.turn import awaited
from clubs.letters.models import ALL
from clubs.letters.services import send
from core.accounts.models import Player
from core.engine.models import Seat
from core.engine.services import view_of

TURNS = 200
PAGES = 300
LETTERS = 2000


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
    young, old = _by_turns(browsers)
    yield (
        f"The map page: {young:.1f} ms after 5 years, {old:.1f} ms after 50, "
        f"a ratio of {old / young:.2f} (target: 1.2)"
    )


def measure_letters(port: int) -> Iterator[str]:
    """Two Club wars of twelve, in their third turn. The reader of one has read none of its letters."""
    browsers = []
    for count in 0, LETTERS:
        players = [Player.objects.create() for _ in range(12)]
        campaign = _found(players, Settings(CLUB_WAR), japan_for(len(players)))
        list(_marching(campaign, years=0))
        _write_letters(campaign.game.seated, count)
        browsers.append((Browser(port, players[0].guest_key), f"/campaigns/{campaign.pk}/"))
    none, many = _by_turns(browsers)
    yield (
        f"The map page of 12 clans: {none:.1f} ms with no letters, {many:.1f} ms with {LETTERS:,}, "
        f"a ratio of {many / none:.2f} (target: 1.2)"
    )
    browser, path = browsers[1]
    yield f"Against the reference: {compared(port, (browser.time(path) for _ in range(PAGES)))}"


def _write_letters(seats: list[Seat], count: int) -> None:
    """One in four is to all."""
    rng = random.Random(1)
    for number in range(count):
        author, reader = rng.sample(seats, 2)
        thread, readers = (reader.side, [author, reader]) if number % 4 else (ALL, seats)
        send(author, thread, readers, "Hold the pass until I come. " * 5, str(number))


def _by_turns(browsers: list[tuple[Browser, str]]) -> Iterator[float]:
    """Each page's median. Whatever else the machine is doing falls on all alike."""
    rounds = [[browser.time(path) for browser, path in browsers] for _ in range(PAGES)]
    return map(median, zip(*rounds, strict=True))


def _found(players: list[Player], settings: Settings, ground: Map | None = None) -> Campaign:
    state = gathering.new_campaign("Benchmark", ground or japan(), settings, Times(), 0)
    campaign = services.start(state, players[0])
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
