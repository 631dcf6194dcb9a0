"""Pages while the database is away, and when it is back."""

from contextlib import contextmanager

import psycopg
from django.db import connection
from playwright.sync_api import expect

from core.runtime import outage
from tests.browser.looking import look_at
from tests.browser.test_builder import button, expect_saved, open_takeda, opened
from tests.browser.test_pregame_pages import begin, sit  # noqa: F401
from tests.campaigns.test_deadlines import database_url
from tests.sengoku.hosting import eventually
from tests.sengoku.test_full_disk import forgotten_afterwards, refusing_writes  # noqa: F401


@contextmanager
def database_away():
    name = connection.settings_dict["NAME"]
    connection.close()
    with psycopg.connect(database_url(), dbname="postgres", autocommit=True) as other:
        other.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        try:
            other.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name])
            eventually(outage.away.is_set)
            yield
        finally:
            other.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
            eventually(lambda: not outage.away.is_set())


def test_a_bid_an_edit_and_a_form_all_outlast_it(begin, sit, visit):  # noqa: F811
    match = begin().run_to("allocation")
    game, builder, form = sit(match, 0), open_takeda(visit, width=360), visit("/games/new/", 360)
    game.get_by_role("textbox", name="Ninja").fill("550")
    form.locator("#more > summary").click()
    form.get_by_label("Your name").fill("Chen")
    with database_away():
        game.get_by_role("button", name="Seal my bids").click()
        expect(game.locator("#away")).to_be_visible()
        opened(builder, "Ashigaru with Teppo").get_by_role("checkbox").click()
        expect(builder.locator("#failure")).to_contain_text("away for a moment")
        button(form, "Pick later").click()
        expect(form.get_by_role("heading", level=1)).to_have_text("Try again in a moment")
        look_at(form, "try-again")

    expect(game.locator("#back")).to_be_visible()
    game.get_by_role("button", name="Seal my bids").click()
    expect(game.locator("#back")).to_be_hidden()
    assert match.seen(0).secrets.bids["ninja"] == 550
    expect_saved(builder, 757 + 5)
    button(form, "Send it again").click()
    expect(form.locator("#main")).to_contain_text("Chen")
    for page in game, builder, form:
        page.errors[:] = [error for error in page.errors if "503" not in error]


def test_a_full_disk_is_called_one_in_a_game_the_builder_and_a_form(begin, sit, visit):  # noqa: F811
    match = begin().run_to("allocation")
    game, builder, form = sit(match, 0), open_takeda(visit, width=360), visit("/games/new/", 360)
    game.get_by_role("textbox", name="Ninja").fill("550")
    form.locator("#more > summary").click()
    form.get_by_label("Your name").fill("Chen")
    with refusing_writes("play_game", "armies_armylist"):
        game.get_by_role("button", name="Seal my bids").click()
        expect(game.locator("#full")).to_be_visible()
        opened(builder, "Ashigaru with Teppo").get_by_role("checkbox").click()
        expect(builder.locator("#failure")).to_contain_text("disk is full")
        button(form, "Pick later").click()
        expect(form.get_by_role("heading", level=1)).to_have_text("The server's disk is full")
        look_at(form, "disk-full")

    expect(game.get_by_role("textbox", name="Ninja")).to_have_value("550")
    expect_saved(builder, 757 + 5)
    button(form, "Send it again").click()
    expect(form.locator("#main")).to_contain_text("Chen")
    for page in game, builder, form:
        page.errors[:] = [error for error in page.errors if "503" not in error]
