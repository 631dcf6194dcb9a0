"""The page that a limit answers with."""

from playwright.sync_api import expect

from core.limits.allowances import FOR_MODEL, Allowance
from core.limits.models import Tally
from tests.browser.looking import look_at


def test_a_refused_form_names_its_limit_and_is_sent_again_by_reloading(visit, settings, monkeypatch):
    settings.PLAYERS_PER_ADDRESS = 1
    monkeypatch.setitem(FOR_MODEL, "honour.KeptDeck", Allowance("new decks", 2))
    page = visit("/battles/decks/", width=360, color_scheme="dark")
    for name in ("First", "Second", "Typed with care"):
        page.goto("/battles/decks/")
        page.locator("input[name=name]").fill(name)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("One network may have 2 new decks an hour.")
    look_at(page, "limit")
    assert "429" in page.errors.pop()
    Tally.objects.all().delete()
    page.reload()
    expect(page.locator("h1")).to_contain_text("Typed with care")
