"""Whatever replaces an earlier roll is counted, and costs nothing that was typed."""

import pytest

from core.engine.models import Game
from tests.battles.banzai.test_pages import CLASH, move, state

CARDS = {"oda_left_1": "red cavalry", "oda_left_1_at": "11-1", "anti_right_1": "blue infantry"}


@pytest.fixture
def url(owner):
    return owner.post("/banzai/", CLASH).url


def test_an_aftermath_rolled_again_is_counted_for_everybody(url, owner, stranger):
    link = f"/banzai/shared/{Game.objects.get().spectator_key}/"
    for _ in range(2):  # One tap, sent twice.
        owner.post(url, move("aftermath", victor=1))
    assert state().rolled_again == 0 and "olled again" not in stranger.get(link).text
    owner.post(url, move("aftermath", victor=1, nonce="second"))
    owner.post(url, move("roll", tap="cards"))
    page = stranger.get(link).text
    assert "The aftermath was rolled again once." in page and "Rolled again 2 times in all." in page


def test_cards_entered_again_are_counted_since_figures_and_leaders_are_rolled_afresh(url, owner):
    owner.post(f"{url}cards/", move("cards", **CARDS))
    assert state().rolled_again == 0
    owner.post(f"{url}cards/", move("cards", **CARDS, nonce="second"))
    assert state().rolled_again == 1


def test_entered_cards_are_still_in_their_form_after_new_troops_are_dealt(url, owner):
    owner.post(f"{url}cards/", move("cards", **CARDS))
    for part in ("troops", "everything"):
        owner.post(url, move("roll", tap=part))
        assert not state().setup.troops.entered
        assert '"11-1" selected' in owner.get(f"{url}cards/").text
