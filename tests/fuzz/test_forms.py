"""No request gives a 500. The forms are found on the pages, so a new one is fuzzed without being listed."""

import itertools
import random
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from urllib.parse import unquote

import pytest
from django.forms import BaseForm

from armies.formats import Unreadable, read_list
from campaigns.map_file import BadMap, read_map
from core.engine.forms import MoveForm
from tests.fuzz import games, junk, samples
from tests.fuzz.conftest import LARGE, large_only
from tests.fuzz.fuzzer import Fuzzer, short, view_at
from tests.fuzz.sweep import sweep
from tests.routes import BLANK
from tests.sengoku.test_routes import EXPECTED, ROUTES
from tests.visitors import Visitor, undone
from tests.world import World

PACKAGES = ("sengoku.", "core.", "armies.", "pregame.", "battles.", "clubs.", "campaigns.")
# Of two names for one path, a request goes by the first.
POST_ROUTES = {view_at(BLANK.sub("1", ROUTES[name])) for name, methods in EXPECTED.items() if methods["POST"]}
MOST_GAMES = 300


def form_classes(base=BaseForm):
    for each in base.__subclasses__():
        yield from [each] * each.__module__.startswith(PACKAGES)
        yield from form_classes(each)


def moves_of(packages):
    moves = (each for each in form_classes(MoveForm) if "name" in vars(each))
    return {each for each in moves if each.__module__.startswith(packages)}


def never_cleaned(fuzzer):
    """A base class is reached through its heirs, unless it is a move of its own."""
    inherited = {base for each in fuzzer.cleaned for base in each.__mro__ if "name" not in vars(base)}
    return set(form_classes()) - fuzzer.cleaned - inherited


def fuzz_the_world(fuzzer):
    world, linked = World(), {}
    owner = world.visitors["owner"]
    for name, route in ROUTES.items():
        readers = [who for who in world.visitors if who in EXPECTED[name]["GET"]]
        # A player is sent on from an invitation, and an account's pages differ from a guest's.
        sought = (
            ("owner", "other", "stranger")
            if LARGE
            else ("owner", "other")
            if EXPECTED[name]["POST"]
            else ("owner",)
        )
        for who in (who for who in sought if who in readers):
            page = fuzzer.page(world.visitors[who], world.path(route))
            linked |= {
                (view_at(link), link.partition("?")[2][:4]): link for link in page.links if "?" in link
            }
    for link in linked.values():
        fuzzer.page(owner, link)
        for _ in range(fuzzer.tries):
            fuzzer.link(owner, link)
    for name, route in ROUTES.items():
        allowed = [who for who in world.visitors if who in EXPECTED[name]["GET"] | EXPECTED[name]["POST"]]
        for _ in range(fuzzer.tries):
            fuzzer.address(world.visitors[fuzzer.rng.choice(allowed or ["owner"])], route, world)
    for _ in range(fuzzer.tries):
        for name, (content, kind) in bodies_from_no_form(fuzzer.rng).items():
            fuzzer.send(owner, "POST", world.path(ROUTES[name]), content, {"Content-Type": kind})


def bodies_from_no_form(rng):
    """For the routes that a script or another program posts to."""
    return {
        "armies:validate": (junk.spoiled_file(rng.choice(samples.lists()), rng), "text/plain"),
        "engine:seed": junk.body_of([(part, rng.choice(junk.TEXTS)) for part in ("seed", "commitment")]),
        "engine:arrived": junk.body_of([(part, rng.choice(junk.TEXTS)) for part in ("move", "nonce")]),
        "pregame:judge": junk.body_of([(part, rng.choice(junk.TEXTS)) for part in ("move", "moment")]),
        "merge_guest": junk.body_of([("merge", rng.choice(junk.TEXTS))]),
        "offline:clear": junk.body_of([]),
        # Their forms have no fields, and are shown only for a ready army and a finished battle.
        "pregame:keep": junk.body_of([]),
        "campaigns:report_story": junk.body_of([]),
    }


def visit(fuzzer, position, seat, wanted=frozenset(), swept=False):
    with undone():
        url, visitors = position.stored()
        for page in position.pages():
            fuzzer.page(visitors[seat], url + page, swept and partial(sweep, fuzzer, position))
            if wanted and wanted <= fuzzer.cleaned:
                break
    fuzzer.counts["positions"] += 1


def fuzz_every_move(fuzzer, game, packages, swept=False):
    """Plays games until each move has been on offer. The same games whatever the seed, for a steady cost."""
    forms = moves_of(packages)
    fuzzer.met.clear()  # A pregame and a battle have one route, and moves of the same names.
    ended = False
    for number in range(MOST_GAMES):
        # By step, since a page may give a move its own form at only some of them.
        visits_at = defaultdict(Counter)
        for position in games.positions(game, random.Random(number)):
            for seat in position.held:
                moves, visits = position.moves(seat), visits_at[position.step]
                wanted = {each for each in forms - fuzzer.cleaned if each.makes in moves and visits[each] < 2}
                if wanted:
                    visits.update(wanted)
                    visit(fuzzer, position, seat, wanted, swept)
        if not ended:
            visit(fuzzer, position, position.held[0])
            ended = position.step == "over"
        if forms <= fuzzer.cleaned:
            return
    raise AssertionError(f"No game led to {forms - fuzzer.cleaned}.")


def fuzz_at_the_table(fuzzer, position, steps, **manner):
    """Plays on through the pages, which is the way to a roll of real dice, or past one device's cover."""
    with undone():
        url, visitors = position.stored(**manner)
        for visitor in itertools.islice(itertools.cycle(visitors.values()), steps):
            fuzzer.play_on(visitor, url)


@pytest.fixture
def fuzzer(db, rng, monkeypatch, settings):
    # As a host would for a large club, or the limits on one address would answer in the views' place.
    settings.SENDS_MAIL, settings.PLAYERS_PER_ADDRESS = True, 10_000
    return Fuzzer(rng, tries=5 if LARGE else 1, monkeypatch=monkeypatch)


def test_every_form_and_route(fuzzer, counts):
    with undone():
        fuzz_the_world(fuzzer)
    for game, packages in games.GAMES.items():
        fuzz_every_move(fuzzer, game, packages)
    at_tables = next(each for each in games.pregame(random.Random(0)) if each.state.board.step == "tables")
    fuzz_at_the_table(fuzzer, at_tables, 3, real_dice=True)
    fuzz_at_the_table(fuzzer, next(games.pregame(fuzzer.rng)), 2, one_device=True)
    counts.update(fuzzer.counts)
    counts["form classes"] = len(set(form_classes()) - never_cleaned(fuzzer))
    counts["routes posted to"] = len(fuzzer.posted_to & POST_ROUTES)
    fuzzer.raise_faults()
    assert any(move == "roll" for _, _, move, _, _ in fuzzer.met), "no real dice were asked for"
    assert any(button == ("hand",) for *_, button in fuzzer.met), "no device was passed"
    assert never_cleaned(fuzzer) == set()
    assert POST_ROUTES - fuzzer.posted_to == set(), POST_ROUTES - fuzzer.posted_to


@large_only
@pytest.mark.parametrize("game", games.GAMES)
def test_games_at_random_steps(fuzzer, counts, game):
    rng, fuzzer.tries = fuzzer.rng, 3
    for _ in range(4):
        position = rng.choice(list(games.positions(game, rng)))
        fuzzer.met.clear()
        visit(fuzzer, position, rng.choice(position.held))
        if game is not games.campaign:
            one_device = rng.random() < 0.5 and (game is not games.battle or position.state.board.alone)
            fuzz_at_the_table(fuzzer, position, 4, real_dice=rng.random() < 0.5, one_device=one_device)
    counts.update(fuzzer.counts)
    fuzzer.raise_faults()


@large_only
@pytest.mark.parametrize("game", games.GAMES)
def test_every_value_in_every_move(fuzzer, counts, game):
    fuzzer.tries = 0
    fuzz_every_move(fuzzer, game, games.GAMES[game], swept=True)
    counts.update(fuzzer.counts)
    fuzzer.raise_faults()
    assert fuzzer.counts["values put to the rules"]


def spoiled_but_readable(files, read, own_error, rng):
    while True:
        data = junk.spoiled_structure(original := rng.choice(files), rng)
        with suppress(own_error):
            if read(data) != read(original):
                return data


@large_only
@pytest.mark.parametrize(
    ("url", "field", "files", "read", "own_error", "elsewhere"),
    [
        ("/armies/import/", "file", samples.lists, read_list, Unreadable, ["/armies/", "/games/new/"]),
        ("/campaigns/new/", "map", samples.maps, read_map, BadMap, ["/campaigns/"]),
    ],
    ids=["lists", "maps"],
)
def test_what_an_odd_file_makes_can_be_shown(
    fuzzer, counts, owner, url, field, files, read, own_error, elsewhere
):
    visitor = Visitor.like(owner)
    form = next(
        form for form in visitor.get(url).page.forms if any(each.name == field for each in form.controls)
    )
    for _ in range(40 if field == "file" else 10):
        data = spoiled_but_readable(files(), read, own_error, fuzzer.rng)
        pairs = [pair for pair in form.untouched if pair[0] != "preview"] + [(field, junk.File(data))]
        with undone():
            made = fuzzer.send(visitor, "POST", url, junk.multipart(pairs), {"Content-Type": junk.MULTIPART})
            if made.leads_to:
                fuzzer.counts["odd files taken in"] += 1
                # A guest's way to a new campaign leads past their private link.
                page = unquote(made.leads_to.rpartition("?next=")[2])
                links = fuzzer.send(visitor, "GET", page, after=short(data)).page.links
                for link in [*elsewhere, *{link for link in links if link.startswith(page)}]:
                    fuzzer.send(visitor, "GET", link, after=short(data))
    counts.update(fuzzer.counts)
    fuzzer.raise_faults()
    assert fuzzer.counts["odd files taken in"]
