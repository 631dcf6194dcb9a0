import pytest

from battles.companion.models import FormationDeck
from battles.companion.rules.cards import MOST_CARDS, Card, starter_deck
from core.accounts.models import Player

TIGER = {"name": "<b>Tiger</b>", "order": "attack", "bonus": "+1\r\nuphill", "least_horse": "2"}


def new_deck(client, **how):
    return client.post("/decks/", {"name": "Ours"} | how).url


def test_a_stranger_reads_and_prints_the_starter_deck_and_becomes_a_guest_only_by_making_one(stranger):
    for path in ("/decks/", "/decks/starter/print/"):
        assert stranger.get(path).text.count("Sengoku's own design</footer>") == 9
    assert stranger.post("/decks/", {"name": "a\0"}).status_code == 422
    assert not Player.objects.exists()
    assert "Edit Yoke" in stranger.get(new_deck(stranger)).text
    assert FormationDeck.objects.get().deck.cards == starter_deck().cards


def test_a_card_is_written_once_changed_and_removed(owner):
    url = new_deck(owner, empty="")
    for _ in range(2):
        assert owner.post(url + "cards/new/", TIGER).status_code == 302
    assert FormationDeck.objects.get().cards == {
        1: Card("<b>Tiger</b>", "attack", "+1 uphill", least_horse=2)
    }
    owner.post(url + "cards/1/", TIGER | {"turns": 1, "then": "hold", "pips": 2})
    page = owner.get(url + "print/").text
    assert "&lt;b&gt;Tiger" in page and "next order must be Hold" in page and "+2 pips" in page
    owner.post(url + "cards/1/", {"remove": ""})
    owner.post(url + "cards/new/", TIGER)
    owner.post(url + "cards/1/", {"remove": ""})
    assert list(FormationDeck.objects.get().cards) == [2]
    owner.post(url, {"delete": ""})
    assert not FormationDeck.objects.exists()


def test_a_changed_card_is_no_longer_credited_to_us(owner):
    url = new_deck(owner)
    yoke = {part: value for part, value in vars(starter_deck().cards[0]).items() if value}
    owner.post(url + "cards/1/", yoke)
    assert FormationDeck.objects.get().cards[1].source == "original"
    owner.post(url + "cards/1/", yoke | {"pips": 4})
    assert FormationDeck.objects.get().cards[1].source == "club"


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"name": "YOKE"}, "has that name"),
        ({"name": ""}, "needs a name"),
        ({"history": "x" * 141}, "room for 140"),
        ({"history": "a\x07"}, "control character"),
        ({"order": "flee"}, "Pick one of those"),
        ({"least_units": "-1"}, "from 0 to 20"),
        ({"pips": "2"}, "come with the next order"),
        ({"then": "attack"}, "must differ"),
    ],
)
def test_a_bad_card_is_explained_and_kept_in_the_form(owner, fault, words):
    response = owner.post(new_deck(owner) + "cards/new/", TIGER | fault)
    assert response.status_code == 422 and words in response.text and "uphill" in response.text
    assert FormationDeck.objects.get().deck.cards == starter_deck().cards


def test_a_full_deck_takes_no_more(owner):
    kept = FormationDeck(owner=owner.player, name="Full")
    kept.save_cards({n: Card(str(n), "hold", "+1") for n in range(MOST_CARDS)})
    assert "from 1 to 30 cards" in owner.post(kept.get_absolute_url() + "cards/new/", TIGER).text


def test_a_deck_is_its_owners_alone(owner, outsider):
    url = new_deck(owner)
    for path in ("", "print/", "cards/new/", "cards/1/"):
        assert (owner.get(url + path).status_code, outsider.get(url + path).status_code) == (200, 404)
    assert outsider.post(url, {"delete": ""}).status_code == 404
