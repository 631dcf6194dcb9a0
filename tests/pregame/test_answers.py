"""A move is answered from what it left in memory, and its page is told nothing more."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.onlookers import said_in
from tests.pregame.table_talk import usual_game

FRAGMENT = {"HX-Request": "true"}
ARMY = r'(?s)<details class="card" id="(army-\d)" data-keep="\w*">(.*?)</details>'


def test_the_answer_to_each_move_is_what_a_refresh_would_show(match, monkeypatch):
    counts = []

    def play(seat, move, rolls=(), **fields):
        match.dice.extend(rolls)
        client, form = match.clients[seat], match.filled_in(move, **fields)
        with CaptureQueriesContext(connection) as queries:
            answer = client.post(match.url, form, headers=FRAGMENT)
        counts.append(len(queries))
        assert said_in(answer) == said_in(client.get(match.url, headers=FRAGMENT)), move

    monkeypatch.setattr(match, "play", play)
    list(usual_game(match))
    assert match.board.step == "battle"
    # The session, the player, the game, its seats, a receipt, the state, the log and a signal,
    # the log again for the page, and two for a savepoint. A roll adds a count and an insert.
    assert min(counts) <= 11
    assert max(counts[2:]) <= 13


def parts_of(answer):
    """The groups of cards and the lines of the log, by id."""
    cards = re.findall(
        r'id="(cards|last-cards)" data-keep="\w*">(.*?)</div>\s*(?:<section[^>]*id="log"|</aside>)',
        answer.text,
        re.S,
    )
    lines = re.findall(r'<li id="(line-\d+)" data-keep="\w*">(.*?)</li>', answer.text)
    cards = [(id, re.sub(ARMY, "", html)) for id, html in cards] + re.findall(ARMY, answer.text)
    return {id: re.sub(r'(csrfmiddlewaretoken" value=)"\w+"', "", html.strip()) for id, html in cards + lines}


def test_an_answer_leaves_out_only_what_the_page_already_shows(match, stranger):
    left_out = set()
    pages = [(client, match.url) for client in match.clients] + [(stranger, match.watch)]
    shown = [client.get(url) for client, url in pages]
    for _ in usual_game(match):
        for n, (client, url) in enumerate(pages):
            header = re.search(r'"Sengoku-Shown": "([^"]*)"', shown[n].text)[1]
            sent = parts_of(client.get(url, headers=FRAGMENT | {"Sengoku-Shown": header}))
            before, shown[n] = parts_of(shown[n]), client.get(url)
            if not sent["cards"]:
                sent |= {id: "" for id in before if id.startswith("army")}
            assert {id: html or before[id] for id, html in sent.items()} == parts_of(shown[n])
            left_out |= {id for id, html in sent.items() if not html}
    assert left_out >= {"cards", "last-cards", "line-1", "army-0"}


def test_a_page_that_claims_more_lines_than_there_are_gets_them_all(match, owner):
    page = owner.get(match.run_to("placement").url)
    stamp = re.search(r'"Sengoku-Shown": "\d+ (\w+)', page.text)[1]
    for claim in "9999", "-1", "9" * 5000, "":
        answer = owner.get(match.url, headers=FRAGMENT | {"Sengoku-Shown": f"{claim} {stamp}"})
        assert parts_of(answer) == parts_of(page)
