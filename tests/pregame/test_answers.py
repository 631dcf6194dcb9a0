"""A move is answered from what it left in memory, and its page is told nothing more."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.onlookers import said_in
from tests.pregame.table_talk import usual_game

FRAGMENT = {"HX-Request": "true"}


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
    # Two for the player, one to find the game, two to lock it, a receipt, the state, the log and a signal,
    # the log again for the page, and a savepoint that only a test needs.
    assert min(counts) <= 12
    assert max(counts[2:]) <= 14
