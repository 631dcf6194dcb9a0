"""Every route, asked for by everybody, against a table of who should be let in.

All five are given every id, since an id is no secret: a spectator's page has its game's. All but the
spectator are given every key. The spectator has only the public links, and tries them for the rest.
"""

import asyncio
import itertools
import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import reverse

from core.engine.live import stream_path
from core.live.topics import LIVE_PREFIX
from sengoku.hosting.server import Server
from tests.routes import BLANK, named_routes, routes
from tests.visitors import rows_written, undone
from tests.world import ADDRESS, NAMES, WEBHOOK_TOKEN, World

NOBODY = frozenset()
OWNER = frozenset({"owner"})
PLAYERS = OWNER | {"opponent"}
ACCOUNTS = frozenset({"other"})
SIGNED_IN = PLAYERS | ACCOUNTS | {"spectator"}
ALL = SIGNED_IN | {"stranger"}
INVITED = ALL - {"spectator"}  # Whoever was sent that private link.

# Who may GET, who may POST, and where. A word that ends in a colon is the namespace of those after it.
TABLE = [
    (ALL, NOBODY, "home health favicon rules credits you account_inactive"),
    (ALL, NOBODY, "offline: manifest worker index"),
    (ALL, ALL, "account_signup account_login account_logout"),
    (ALL, ALL, "offline: clear app"),
    (NOBODY, ALL, "leave"),
    (NOBODY, SIGNED_IN, "rename_player revoke_carry_on"),
    (SIGNED_IN, NOBODY, "keep_your_place"),
    (SIGNED_IN, SIGNED_IN, "merge_guest"),
    (ACCOUNTS, ACCOUNTS, "account_change_password"),
    (INVITED, INVITED, "carry_on reset_password"),
    (SIGNED_IN, NOBODY, "download_data"),
    (SIGNED_IN, SIGNED_IN, "delete_player"),
    (ALL, NOBODY, "engine: check export"),
    (NOBODY, PLAYERS, "engine: seed arrived"),
    # Lists and catalogues
    (ALL, NOBODY, "armies: index schema shared"),
    (ALL, ALL, "armies: new import collection shared_copy catalogues shared_catalogue"),
    (ALL, ALL, "armies: muster"),
    (NOBODY, ALL, "armies: starter validate"),
    (SIGNED_IN, NOBODY, "armies: deleted"),
    (OWNER, NOBODY, "armies: versions exports export print matchups"),
    (OWNER, OWNER, "armies: edit delete erase version fill share list_catalogue"),
    (OWNER, OWNER, "armies: catalogue catalogue_version catalogue_prices catalogue_new_unit catalogue_unit"),
    (OWNER, OWNER, "armies: catalogue_figures catalogue_remove"),
    (
        OWNER,
        OWNER,
        "armies: catalogue_new_option catalogue_new_stratagem catalogue_new_rule",
    ),
    (OWNER, OWNER, "armies: catalogue_new_leader catalogue_new_faction catalogue_option catalogue_stratagem"),
    (OWNER, OWNER, "armies: catalogue_leader catalogue_faction catalogue_rule"),
    (NOBODY, OWNER, "armies: copy bring_back catalogue_share catalogue_delete"),
    # Pregames
    (ALL, NOBODY, "pregame: index watch watch_sheet watch_table watch_table_svg"),
    (ALL, ALL, "pregame: new"),
    (INVITED, INVITED, "pregame: invitation"),
    (PLAYERS, NOBODY, "pregame: sheet table table_svg"),
    (PLAYERS, PLAYERS, "pregame: game build abandon"),
    (NOBODY, PLAYERS, "pregame: judge keep rematch battles: from_pregame"),
    (NOBODY, NOBODY, "pregame: hidden_troops"),  # Only against the computer.
    # Battles
    (ALL, NOBODY, "battles: index watch watch_report print_starter_deck sonae: watch banzai: watch"),
    (ALL, ALL, "battles: new decks sonae: index new banzai: index aids"),
    (INVITED, INVITED, "battles: invitation sonae: invitation"),
    (PLAYERS, NOBODY, "battles: report copy army_sheet sonae: preview"),
    (PLAYERS, PLAYERS, "battles: game sonae: game"),
    (NOBODY, PLAYERS, "battles: rematch sonae: rematch"),
    (NOBODY, OWNER, "banzai: delete"),
    (OWNER, NOBODY, "battles: print_deck"),
    (OWNER, OWNER, "battles: deck new_card card banzai: game cards"),
    # Clubs. The owner is the organiser, and the member in a route.
    (INVITED, INVITED, "clubs: invitation"),
    (INVITED, NOBODY, "clubs: calendar"),
    (PLAYERS, NOBODY, "clubs: club"),
    (PLAYERS, OWNER, "clubs: meetings member"),
    (NOBODY, PLAYERS, "clubs: reply"),
    (OWNER, OWNER, "clubs: settings"),
    # Campaigns. The owner is the organiser.
    (ALL, NOBODY, "campaigns: index estimate japan calendar watch watch_clans watch_club watch_battle"),
    (ALL, NOBODY, "campaigns: watch_organiser watch_chronicle watch_turn watch_poster watch_export"),
    (ALL, NOBODY, "campaigns: watch_letters watch_picture"),
    (ALL, ALL, "campaigns: new"),
    (INVITED, INVITED, "campaigns: invitation share"),
    (INVITED, INVITED, "notices: subscription"),
    (PLAYERS, NOBODY, "campaigns: chronicle turn poster export"),
    (PLAYERS, PLAYERS, "campaigns: game letters clans club organiser battle notices"),
    (NOBODY, PLAYERS, "campaigns: next_season seat fight story report_story"),
    (PLAYERS, NOBODY, "stories: photo small_photo"),
    (NOBODY, OWNER, "stories: remove"),
    (OWNER, OWNER, "campaigns: correct_army"),
    (NOBODY, OWNER, "campaigns: delete"),
]


def expectations():
    for get, post, words in TABLE:
        namespace = ""
        for word in words.split():
            if word.endswith(":"):
                namespace = word
            else:
                yield namespace + word, {"GET": get, "POST": post}


EXPECTED, ROUTES = dict(expectations()), named_routes()
KEYS = {"key", "token"}
TOKENS = KEYS | {"id"}


@pytest.fixture
def world(db, settings):
    settings.SENDS_MAIL = True
    return World()


def test_the_table_has_each_route_once_and_nothing_else():
    assert len(ROUTES) == len(list(routes())), "two routes have one name"
    assert sorted(name for name, _ in expectations()) == sorted(ROUTES)


def is_refusal(answer):
    to_sign_in = (answer.leads_to or "").startswith(reverse("account_login") + "?")
    return answer.status in (403, 404, 405, 410) or to_sign_in


def tokens_of(world, names=TOKENS):
    """Each id and key, and the beginning of a route that takes it."""
    return {
        value: beginning
        for beginning, blanks in world.blanks.items()
        for name, value in blanks.items()
        if name in names and isinstance(value, str)
    }


class Walk:
    def __init__(self, world):
        self.world, self.faults, self.written = world, [], rows_written()
        self.private_keys = tokens_of(world, KEYS).keys() - world.public.values()
        # What the owner's own pages would post to each path, so that a refused post is one that could work.
        self.posts = defaultdict(dict)

    def visit(self, name, method, who):
        route, allowed = ROUTES[name], who in EXPECTED[name][method]
        paths = [self.world.path(route)]
        bodies = list(self.posts[paths[0]].values())[:1] if method == "POST" else []
        if who == "spectator" and any(key in paths[0] for key in self.private_keys):
            paths = [self.world.path(route, key=key, token=key) for key in self.world.public.values()]
        for path, body in itertools.product(paths, bodies or [()]):
            with undone():
                visitor = self.world.visitors[who]
                answer = visitor.get(path) if method == "GET" else visitor.post(path, body)
            before, self.written = self.written, rows_written()
            faults = [
                f"was shown {each}"
                for each in self.leaked(answer, route, who, allowed)
                if each not in str(body)
            ]
            if answer.status >= 500 or is_refusal(answer) == allowed:
                faults.append(f"got {answer.status}, and should be {'let in' if allowed else 'refused'}")
            if self.written != before and not (allowed and method == "POST"):
                faults.append("changed a row")
            self.faults += [f"{method} {route} as {who}: {fault}" for fault in faults]
        if (who, method) == ("owner", "GET"):
            for form in answer.page.forms:
                self.posts[form.url].setdefault(str(form.controls), form.untouched)

    def leaked(self, answer, route, who, allowed):
        world, hidden = self.world, {WEBHOOK_TOKEN}
        if who != "owner":
            hidden |= {*world.lists, *self.private_keys}
            if not (allowed and route.startswith("/mail/")):
                hidden.add(ADDRESS)
            # With no link in hand, nothing of the owner's is shown at all.
            if not allowed or (who != "opponent" and "<" not in route):
                hidden |= {*NAMES, *tokens_of(world)}
        if who == "opponent":
            hidden -= {world.opponent.player.name, world.blanks["/campaigns/join/"]["key"]}
        said = answer.text + str(answer.headers)
        return sorted(each for each in hidden if each in said and each not in answer.url)


def test_each_route_lets_in_those_that_it_should_and_no_others(world):
    walk = Walk(world)
    for method, name, who in itertools.product(("GET", "POST"), ROUTES, world.visitors):
        walk.visit(name, method, who)
    assert not walk.faults, "\n".join(walk.faults)


def test_a_key_or_an_id_opens_nothing_of_another_kind(world):
    """Asked by the owner, who has a right to each thing at its own address."""
    owner, tokens, opened = world.visitors["owner"], list(tokens_of(world)), []
    games, evening = world.games.values(), [world.games["pregames"], world.games["battles"]]
    alike = [
        ("/armies/<slug:id>/", set(world.lists)),
        ("/dice/<slug:id>/", {game.pk for game in games}),
        ("/games/<slug:id>/arrived/", {game.pk for game in games}),
        ("/games/<slug:id>/", {game.pk for game in evening}),
        ("/games/watch/", {game.spectator_key for game in evening}),
        ("/games/join/", {world.blanks[f"/{kind}/join/"]["key"] for kind in ("pregames", "battles")}),
        ("/dice/<slug:key>/", {game.spectator_key for game in games}),
    ]
    for name, route in ROUTES.items():
        ask = owner.get if "owner" in EXPECTED[name]["GET"] else owner.post
        for blank in TOKENS.intersection(BLANK.findall(route)):
            fitting = {world.blanks_of(route)[blank]}.union(
                *(same for at, same in alike if route.startswith(at))
            )
            for token in tokens:
                if token not in fitting:
                    with undone():
                        answer = ask(world.path(route, **{blank: token}))
                    if answer.status not in (404, 410):
                        opened.append((route, tokens_of(world)[token], answer.status))
    assert opened == []


def stream_statuses(requests):
    """What the server's own router answers to each (method, path), from a client that then hangs up."""

    async def status(server, method, path):
        sent = []

        async def receive():
            return {"type": "http.disconnect"}

        async def send(message):
            sent.append(message)

        scope = {
            "method": method,
            "path": path,
            "raw_path": path.encode(),
            "query_string": b"",
            "headers": [],
        }
        await server.route(scope, receive, send)
        return sent[0]["status"]

    async def statuses():
        server = Server()
        return {await status(server, *request) for request in requests}

    # Playwright may have an event loop on this thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, statuses()).result()


def test_each_is_given_their_own_live_stream_and_can_make_no_other(world):
    pages = {
        "pregames": ("pregame:game", "pregame:watch"),
        "battles": ("battles:game", "battles:watch"),
        "sonae": ("sonae:game", "sonae:watch"),
        "banzai": ("banzai:game", "banzai:watch"),
        "campaigns": ("campaigns:game", "campaigns:watch"),
    }
    given, forged = set(), {LIVE_PREFIX + token for token in tokens_of(world)}
    for kind, (played, watched) in pages.items():
        game = world.games[kind]
        public = stream_path(game.pk, None)
        seats = {seat.player_id: seat.listener for seat in game.seats.exclude(player=None)}
        for who, visitor in world.visitors.items():
            seat = seats.get(getattr(world, who).player.pk) if who in PLAYERS else None
            own = set() if seat is None else {stream_path(game.pk, seat)}
            for name, expected in (played, own), (watched, {public}):
                page = visitor.get(world.path(ROUTES[name]))
                assert set(re.findall(f'{LIVE_PREFIX}[^"]+', page.text)) == expected, (name, who)
            given |= own | {public}
        for seat in seats.values():
            forged |= {public.replace(".all", f".{seat}"), f"{LIVE_PREFIX}{game.pk}.{seat}"}
        forged |= {public.replace(game.pk, other.pk) for other in world.waiting.values()}
    assert stream_statuses([("GET", path) for path in given]) == {200}
    assert stream_statuses([*(("GET", path) for path in forged), *(("POST", path) for path in given)]) == {
        404
    }
