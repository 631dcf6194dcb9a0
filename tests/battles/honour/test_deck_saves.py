"""The deck editor, sent twice or from two devices."""

import re

import pytest

from battles.companion.models import FormationDeck
from tests.battles.honour.test_decks import TIGER, new_deck


def hidden(response):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="(\w*)"', response.text))


def test_a_deck_is_made_once_and_deleted_once(owner):
    form = hidden(owner.get("/decks/")) | {"name": "Ours"}
    assert len({owner.post("/decks/", form).url for _ in range(2)}) == 1
    url = FormationDeck.objects.get().get_absolute_url()
    form = hidden(owner.get(url)) | {"delete": ""}
    assert [owner.post(url, form).status_code for _ in range(2)] == [302, 302]


def test_a_new_card_that_is_sent_again_after_a_change_is_not_made_twice(owner):
    url = new_deck(owner, empty="")
    form = hidden(owner.get(url + "cards/new/")) | TIGER
    owner.post(url + "cards/new/", form)
    owner.post(url + "cards/1/", TIGER | {"name": "Dragon"})
    owner.post(url + "cards/new/", form)
    assert [card.name for card in FormationDeck.objects.get().deck.cards] == ["Dragon"]


@pytest.mark.parametrize("button", [{}, {"remove": ""}])
def test_a_stale_page_shows_both_texts_before_it_replaces_a_card(owner, button):
    url = new_deck(owner, empty="")
    owner.post(url + "cards/new/", TIGER)
    url += "cards/1/"
    phone, laptop = hidden(owner.get(url)), hidden(owner.get(url))
    owner.post(url, laptop | TIGER | {"history": "From the laptop"})
    refused = owner.post(url, phone | TIGER | {"history": "From the phone"} | button)
    assert FormationDeck.objects.get().cards[1].history == "From the laptop"
    assert "From the laptop" in refused.text and "From the phone</textarea>" in refused.text
    owner.post(url, hidden(refused) | TIGER | {"history": "From both"})
    assert FormationDeck.objects.get().cards[1].history == "From both"


def test_a_card_whose_deck_was_deleted_elsewhere_can_be_saved_in_another(owner):
    gone, other = new_deck(owner), new_deck(owner, empty="")
    form = hidden(owner.get(gone + "cards/new/")) | TIGER
    owner.post(gone, {"delete": ""})
    refused = owner.post(gone + "cards/new/", form)
    assert "uphill</textarea>" in refused.text
    assert f'formaction="{other}cards/new/"' in refused.text
    owner.post(other + "cards/new/", hidden(refused) | TIGER)
    assert FormationDeck.objects.get().cards[1].name == TIGER["name"]
