"""Honour and heroes on a phone, and its cards on paper."""

import os
from pathlib import Path

from django.conf import settings
from playwright.sync_api import expect

from battles.companion.models import FormationDeck
from battles.companion.rules.cards import LONGEST, Card
from tests.battles.honour.field import BABA, Field
from tests.battles.test_page import stored
from tests.browser.looking import look_at

OVERFLOWING = "cards => cards.filter(card => card.scrollHeight > card.clientHeight + 1).length"


def as_player(visit, client, path):
    page, name = visit("/healthz", width=360), settings.SESSION_COOKIE_NAME
    page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": page.url}])
    page.goto(path)
    return page


def test_a_signal_and_a_challenge_by_thumb(visit, owner, opponent, dice):
    url = stored(Field(), [owner.player, opponent.player, None])
    page, other = as_player(visit, owner, url), as_player(visit, opponent, url)
    baba, order, feat = (page.locator(id) for id in (f"#commander-{BABA}", "#honour-order", "#honour-feat"))
    dice.extend([3, 4, 1, 2])
    page.get_by_role("button", name="Roll pips").tap()
    expect(baba).to_contain_text("4 pips")

    baba.get_by_role("link", name="Order", exact=True).tap()
    expect(order.get_by_label("Inches from the daimyo")).to_be_hidden()
    order.get_by_label("Order and formation").select_option(label="Attack in Wheel")
    expect(order.get_by_label("meets these restrictions")).to_be_hidden()
    order.get_by_label("Conch").tap()
    order.get_by_role("button", name="Send the order").tap()
    expect(order).to_contain_text("A signal needs his distance")
    order.get_by_label("Inches from the daimyo").fill("14")
    look_at(page, "honour-order")
    order.get_by_role("button", name="Send the order").tap()
    expect(page.get_by_role("heading", name="A misread signal")).to_be_in_viewport()
    page.get_by_role("button", name="Yes: he forms it").tap()
    expect(baba).to_contain_text("Arrowhead")
    expect(order).not_to_have_attribute("open", "")

    baba.get_by_role("link", name="Hero").tap()
    feat.get_by_label("Challenge", exact=True).tap()
    feat.get_by_label("Against whom").select_option(label="Amakasu")
    feat.get_by_label("I have measured").tap()
    feat.get_by_role("button", name="Spend 1 pip and act").tap()
    other.get_by_role("button", name="Refuse").tap()
    other.locator("#honour-morale").get_by_label("Sohei").select_option("shaken")
    other.get_by_role("button", name="Mark the outcome").tap()
    expect(page.locator("#honour-ledger .totals")).to_have_text("1 Aiko-1 Ben")
    expect(page.get_by_text("fails its morale test").first).to_be_attached()


def test_the_fullest_cards_print_nine_to_a_sheet_with_nothing_cut_off(visit, owner):
    words = {part: ("Wide words " * 30)[:longest] for part, longest in LONGEST.items()} | {"diagram": "wheel"}
    limits = {"least_units": 20, "least_horse": 20, "least_lost": 99, "outnumbered": True, "steady": True}
    fullest = Card(order="engage", then="attack", turns=9, pips=9, **words, **limits)
    kept = FormationDeck(owner=owner.player, name="Ours")
    kept.save_cards(dict(enumerate((fullest, *Field().board.terms.honour.deck.cards))))
    page = as_player(visit, owner, kept.get_absolute_url() + "print/")
    page.emulate_media(media="print")
    assert page.locator(".formation").evaluate_all(OVERFLOWING) == 0
    for paper in ("A4", "Letter"):
        folder = os.environ.get("SCREENSHOTS")
        pdf = page.pdf(format=paper, path=folder and Path(folder) / f"cards-{paper}.pdf")
        assert pdf.count(b"/Type /Page\n") == 2
