"""A move is answered from what it left in memory, and its page is told nothing more."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.onlookers import said_in
from tests.pregame.table_talk import usual_game

FRAGMENT = {"HX-Request": "true"}


def test_the_answer_to_each_move_is_what_a_refresh_would_show(match, monkeypatch):
    counts, headers = [], FRAGMENT | {"Sengoku-Game": f"pregame {match.id}"}

    def play(seat, move, rolls=(), **fields):
        match.dice.extend(rolls)
        client, form = match.clients[seat], match.filled_in(move, **fields)
        with CaptureQueriesContext(connection) as queries:
            answer = client.post(match.url, form, headers=headers)
        counts.append(len(queries))
        assert said_in(answer) == said_in(client.get(match.url, headers=FRAGMENT)), move

    monkeypatch.setattr(match, "play", play)
    list(usual_game(match))
    assert match.board.step == "battle"
    # The session, the player, the game, its seats, a receipt, the state, the log and a signal,
    # the log again for the page, and two for a savepoint. A roll adds a count and an insert.
    assert min(counts) <= 11
    assert max(counts[2:]) <= 13


def test_a_refresh_draws_the_menu_and_the_armies_only_while_they_are_open(match, owner):
    url = match.run_to("placement").url
    telling = {"menu": "Abandon this game", "army-0": "Baba Nobuharu", "army-1": "Honda Tadakatsu"}

    def drawn(headers):
        page = owner.get(url, headers=headers).text
        return {id for id, words in telling.items() if words in page}

    assert drawn({}) == set(telling)
    assert drawn(FRAGMENT) == set()
    assert drawn(FRAGMENT | {"Sengoku-Open": "menu army-1"}) == {"menu", "army-1"}
