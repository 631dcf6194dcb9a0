"""The page that a limit answers with."""

from playwright.sync_api import expect

from core.limits.models import Tally
from sengoku.limits import HOURLY_QUOTAS
from tests.browser.looking import look_at


def test_a_refused_form_names_its_limit_and_is_sent_again_by_reloading(visit, settings, monkeypatch):
    settings.PLAYERS_PER_ADDRESS = 1
    monkeypatch.setitem(HOURLY_QUOTAS, "honour.FormationDeck", (2, HOURLY_QUOTAS["honour.FormationDeck"][1]))
    page = visit("/decks/", width=360, color_scheme="dark")
    for name in ("First", "Second", "Typed with care"):
        page.goto("/decks/")
        page.locator("input[name=name]").fill(name)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("One network may have 2 new decks an hour.")
    look_at(page, "limit")
    assert "429" in page.errors.pop()
    Tally.objects.all().delete()
    page.reload()
    expect(page.locator("h1")).to_contain_text("Typed with care")
