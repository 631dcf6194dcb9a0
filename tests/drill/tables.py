"""Games to play over HTTP, and what each move must leave in the database.

Each move is first rehearsed here, in a transaction that is rolled back. That gives the rows of the whole
move, to hold against those that a server leaves.
"""

import http.client
import re
from dataclasses import dataclass
from urllib.parse import urlencode

from django.db import transaction
from django.test import Client

from armies.models import ArmyList
from armies.starters import starters
from campaigns.rules.clock import next_due
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.turn import awaited
from core.accounts.models import new_token
from core.engine.live import stream_path
from core.engine.models import Game, Receipt
from tests.battles.ways import Battle
from tests.campaigns.club import ODA, TAKEDA, Club
from tests.conftest import guest_client
from tests.drill.pages import Page
from tests.pregame.table_talk import AGREED, Match
from tests.sengoku.hosting import fetch

TRIES = 60
CSRF = "drill" * 6 + "00"
# These would end a game early, or hold it up.
SHUNNED = {"terms", "report", "date", "settle", "reopen", "concede", "automatic"}
# The computer chooses at random, so no rehearsal foretells what it leaves.
SHUNNED |= {"delegate"}


def post(port, client, path, fields, htmx=False):
    """The status of a real post as this client's player, or None if no whole answer came."""
    headers = {
        "Cookie": f"sengoku_session={client.cookies['sengoku_session'].value}; sengoku_csrf={CSRF}",
        "Content-Type": "application/x-www-form-urlencoded",
    } | ({"HX-Request": "true"} if htmx else {})
    body = urlencode(fields | {"csrfmiddlewaretoken": CSRF})
    try:
        return fetch(port, path, method="POST", body=body, headers=headers).status
    except (OSError, http.client.HTTPException):
        return None


@dataclass
class Move:
    table: "Table"
    client: Client
    path: str
    fields: dict
    htmx: bool
    before: dict
    whole: dict

    def __str__(self):
        return f"{self.table.kind} {self.fields.get('move') or self.fields['do'].split()[0]}"

    def send(self, port):
        return post(port, self.client, self.path, self.fields, self.htmx)

    def is_in(self):
        """Fails unless it is wholly in or wholly out."""
        now = self.table.rows()
        if now == self.before:
            return False
        wrong = self.table.differences(self, now)
        assert not wrong, f"{self} is half done. Wrong: {', '.join(wrong)}."
        return True


class Table:
    """One game after another, of one kind."""

    def __init__(self, rng):
        self.rng, self.games = rng, 1
        self.begin()

    def next_move(self):
        before, pages = self.rows(), {}
        for attempt in range(TRIES):
            client = self.rng.choice(self.clients)
            if not (found := self.candidate(client, pages, boldness=min(attempt / 10, 0.7))):
                continue
            with transaction.atomic():
                stands = client.post(*found).status_code == 302
                whole = stands and self.rows()
                transaction.set_rollback(True)
            if stands and whole["state"] != before["state"]:
                return Move(self, client, *found, self.rng.random() < 0.5, before, whole)
        # It is over, or its next move is beyond a random player.
        self.games += 1
        self.begin()
        return self.next_move()

    def candidate(self, client, pages, boldness):
        if client not in pages:
            pages[client] = self.forms(client)
        if not pages[client]:
            return None
        # By name first, or a page's dozen marches would crowd out its one order.
        name = self.rng.choice(sorted({form.fields["move"] for _, form in pages[client]}))
        path, form = self.rng.choice([each for each in pages[client] if each[1].fields["move"] == name])
        return path, form.filled_in(self.rng, boldness) | AGREED.get(name, {})

    def forms(self, client):
        return [
            (path, form)
            for path, page in self.pages(client)
            for form in page.moves
            if form.fields["move"] not in SHUNNED
        ]

    def pages(self, client):
        yield self.url, Page(client.get(self.url).text)

    @property
    def id(self):
        return self.url.split("/")[2]

    @property
    def stream(self):
        return stream_path(self.id, None)

    def rows(self):
        game = Game.objects.get(pk=self.id)
        return {
            "state": (game.state, game.seed_revealed),
            "log": list(game.log.values_list("chapter", "kind", "side", "message", "text", "dice", "rolls")),
            "rolls": list(game.rolls.values_list("number", "roller", "purpose", "face")),
            "receipts": set(game.receipts.values_list("key", flat=True)),
        }

    def is_past(self, rows):
        """Quick to ask, and so good for timing a kill."""
        return Receipt.objects.filter(game=self.id).count() > len(rows["receipts"])

    def differences(self, move, now):
        """The dice follow from the game's seed, so the rehearsal rolled the same."""
        return [part for part in now if now[part] != move.whole[part]]


class Seated(Table):
    """A game that is under way already."""

    kind = "game"

    def __init__(self, rng, url, clients):
        self.rng, self.url, self.clients, self.games = rng, url, clients, 1

    def begin(self):
        raise AssertionError(f"No move can be made at {self.url}.")


class Pregames(Table):
    kind = "pregame"

    def begin(self):
        self.clients = [guest_client("Aiko"), guest_client("Ben")]
        match = Match(*self.clients, dice=[])
        match.play(0, "army", army="starter-takeda")
        self.url = match.url


class Battles(Table):
    kind = "battle"

    def begin(self):
        self.clients = [guest_client("Chen"), guest_client("Dara")]
        battle = Battle.hosted(*self.clients)
        for seat, army in enumerate(("starter-takeda", "starter-tokugawa")):
            battle.play(seat, "army", army=army)
        self.url = battle.url


class SonaeBattles(Table):
    kind = "sonae"

    def begin(self):
        host, guest = self.clients = [guest_client("Emil"), guest_client("Fumi")]
        self.url = host.post("/sonae/", {"side": 0, "opponent": "phone", "name": "Emil"}).url
        guest.post(re.search(r"/sonae/join/[\w-]+/", host.get(self.url).text)[0], {"name": "Fumi"})


class Campaigns(Table):
    kind = "campaign"

    def begin(self):
        self.club = Club(seats=(ODA, TAKEDA), unplayed="computer").begin()
        self.clients, self.url = list(self.club.clients.values()), self.club.url

    def pages(self, client):
        yield self.url, (front := Page(client.get(self.url).text))
        for link in sorted({link for link in front.links if re.fullmatch(r"battles/\d+-\d+/", link)}):
            yield self.url + link, Page(client.get(self.url + link).text)

    def candidate(self, client, pages, boldness):
        """By a clan that is waited for, so that many a kill finds a turn being resolved."""
        waited_for = [each for seat, each in self.club.clients.items() if seat in awaited(self.club.board)]
        found = super().candidate(self.rng.choice(waited_for or [client]), pages, boldness)
        return found and (found[0], found[1] | {"ready": "yes"})

    def rows(self):
        campaign = self.club.campaign
        chronicle = list(campaign.turns.values_list("serial", "content"))
        return super().rows() | {"chronicle": chronicle, "deadline": campaign.due}

    def differences(self, move, now):
        """Its dice and its clock are not the rehearsal's, so its rows are held against each other."""
        board, before = self.club.board, move.before
        earlier = CAMPAIGN.load(before["state"][0], CAMPAIGN.format).board
        moved_on = (board.serial, board.step) != (earlier.serial, earlier.step)
        turns = {turn.serial: turn.record for turn in self.club.campaign.turns.all()}
        holds = {
            "state": now["state"] != before["state"],
            "receipts": now["receipts"] == move.whole["receipts"],
            "log": now["log"][: len(before["log"])] == before["log"]
            and (now["log"] != before["log"]) == (moved_on or move.whole["log"] != before["log"]),
            "chronicle": list(turns) == list(range(board.serial + (board.step in ("ballot", "over"))))
            and all(turns.get(record.serial) == record for record in board.records),
            "deadline": now["deadline"] == next_due(board),
        }
        return [part for part, held in holds.items() if not held]


class Lists(Table):
    kind, stream = "list", None
    EDITS = ("add-clan", "copy-unit 3", "count 13 more", "count 13 fewer", "stratagem guides more", "undo")

    def begin(self):
        self.clients = [guest_client("Goro")]
        self.url = ArmyList.create(self.clients[0].player, starters()["takeda"]).get_absolute_url()

    def candidate(self, client, pages, boldness):
        return self.url, {"do": self.rng.choice(self.EDITS), "key": new_token()}

    def rows(self):
        kept = ArmyList.objects.get(pk=self.id)
        return {
            "state": (kept.choices, kept.revision, kept.last_id),
            "versions": list(kept.versions.values_list("revision", "choices", "label", "way")),
            "receipts": kept.edit_keys,
        }

    def is_past(self, rows):
        return ArmyList.objects.filter(pk=self.id, revision__gt=rows["state"][1]).exists()


KINDS = (Pregames, Battles, SonaeBattles, Campaigns, Lists)
