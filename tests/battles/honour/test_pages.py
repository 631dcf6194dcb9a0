"""The layer on the battle's page, by plain posts."""

import re

from battles.companion.game_type import BATTLE_TYPE
from battles.companion.models import FormationDeck
from battles.companion.rules.actions import HONOUR_ACTIONS
from battles.companion.rules.cards import Card
from battles.companion.rules.game import BATTLE
from battles.companion.rules.honour.pips import RollPips, SetPips
from battles.companion.rules.honour.terms import SetHonour
from core.engine.models import Game
from tests.battles.honour.field import BABA, CARD, LANCERS, RIDERS, Field
from tests.battles.honour.test_whole_games import states
from tests.battles.rules.fighting import Fight
from tests.battles.test_page import post, stored

FORMS = [form for form in BATTLE_TYPE.forms if form.name.startswith("honour_")]
TERMS = {"award": 2, "order_cost": 1, "signal_needs": 3, "signal_step": 12, "signal_combat": 1, "crossing": 2}
TERMS |= {"hero_succeeds": 9, "hero_fails": 5, "pip_die": "d4"} | {f"successor{n}": "d6" for n in range(1, 7)}


def board():
    game = Game.objects.get()
    return BATTLE.load(game.state, game.format).board


def test_every_move_has_a_form_that_is_drawn_and_survives_bad_input(owner):
    assert {form.makes for form in FORMS} == {row.cls for row in HONOUR_ACTIONS.values()}
    examples = {SetHonour: Field(begun=False).state}
    for seed in range(18):
        for _, state, _, _ in states(seed):
            moves = BATTLE.moves(BATTLE.view(state, 0))
            # Pips have no buttons until they are rolled.
            examples = dict.fromkeys(set(moves) - {SetPips if RollPips in moves else None}, state) | examples
    field = Field()
    for form in FORMS:
        field.state = examples[form.makes]
        url = stored(field, [owner.player, None, None])
        page = owner.get(url).text
        assert f'name="move" value="{form.name}"' in page
        assert f'form="tap-{form.name}"' in page or not form.only_buttons or form.name == "honour_switch"
        sent = {"move": form.name, "moment": re.search(r'name="moment" value="(\w+)"', page)[1]}
        odd = dict.fromkeys(("tap", "command", "hero", "test", "deck", "side"), "9" * 30 + " 7 x")
        response = owner.post(url, sent | odd)
        assert response.status_code == 422 and re.search('role="alert"|errorlist', response.text), form.name


def test_honour_is_switched_on_and_a_deck_is_frozen_into_the_battle(owner, opponent):
    kept = FormationDeck(owner=owner.player, name="<b>Club</b>")
    kept.save_cards({1: Card("Tiger", "attack", "+1")})
    url = stored(Fight().plan(), [owner.player, opponent.player, None])
    post(owner, url, "honour_switch", tap="on")
    assert post(opponent, url, "honour_terms", **TERMS, deck=kept.pk).status_code == 422
    refused = post(owner, url, "honour_terms", **TERMS | {"hero_fails": 11}, deck=kept.pk)
    assert "fail on a lower score" in refused.text and 'value="11"' in refused.text
    post(owner, url, "honour_terms", **TERMS, deck=kept.pk, referee="on")
    kept.delete()
    page = opponent.get(url).text
    assert "&lt;b&gt;Club" in page and "Tiger" in page and "Send this link to the referee" in page
    post(opponent, url, "honour_terms", **TERMS | {"award": 3}, deck="as-set")
    terms = board().terms.honour
    assert (terms.deck.cards[0].name, terms.scores.award, terms.scores.pip_die) == ("Tiger", 3, "d4")


def test_the_referee_judges_and_spectators_read_the_ledger(owner, opponent, outsider, stranger):
    url = stored(Field(referee=True), [owner.player, opponent.player, outsider.player])
    post(owner, url, "honour_award", side=0, deed="<i>A ruse</i>", points=2)
    assert "Award it" in outsider.get(url).text and "Award it" not in opponent.get(url).text
    post(outsider, url, "honour_judge", tap="1 1")
    page = stranger.get(f"/games/watch/{Game.objects.get().spectator_key}/").text
    assert "&lt;i&gt;A ruse" in page and "<b>2</b> Aiko" in page and "tap-honour" not in page


def test_a_refused_signal_keeps_what_was_typed_and_rolls_nothing(owner, opponent, dice):
    url = stored(Field().pips(), [owner.player, opponent.player, None])
    order = {"command": BABA, "order": f"card-{CARD['Arrowhead']}", "by": "drum", "distance": "14,5"}
    refused = post(owner, url, "honour_order", **order).text
    assert "Tick this if it is true" in refused and 'value="14,5"' in refused
    assert "Enter a number of inches" in post(owner, url, "honour_order", **order | {"distance": "nan"}).text
    dice.extend([4, 6, 6])
    post(owner, url, "honour_order", **order, meets="on")
    post(owner, url, "honour_feat", hero=RIDERS, feat="charge", target=LANCERS, placed="on")
    assert board().honour.leader(BABA).card == CARD["Arrowhead"]
    assert "may charge Lancers (Amakasu) for no pips" in opponent.get(url).text


def test_the_army_sheet_lists_each_hero(owner, outsider):
    url = stored(Field(), [owner.player, None, None])
    post(owner, url, "honour_name", hero=RIDERS, called="Taro")
    url += "heroes/"
    page = owner.get(url).text
    assert (page.count("Hero: Taro"), page.count("Has a hero")) == (1, 3)
    assert outsider.get(url).status_code == 404
    assert owner.get(stored(Fight(), [owner.player, None, None]) + "heroes/").status_code == 404
