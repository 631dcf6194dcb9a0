"""The engine's own pages, in a game that has one small template."""

from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.core.throwing import installed  # noqa: F401


def test_a_new_game_is_found_hosted_joined_watched_and_played_again(visit, dice):
    dice += [4, 2]
    aiko = visit("/", width=360)
    aiko.get_by_role("listitem").filter(has_text="Dice").get_by_role("link", name="Play").click()
    aiko.get_by_role("link", name="Start a game").click()
    aiko.get_by_label("Your name").fill("Aiko")
    look_at(aiko, "dice-game-new")
    aiko.get_by_role("button", name="Start the game").click()
    ben = visit(aiko.locator("#invitation-link").input_value())
    watcher = visit(aiko.locator("#spectator-link").input_value())
    ben.get_by_label("Your name").fill("Ben")
    ben.get_by_role("button", name="Take the seat").click()
    expect(aiko.get_by_role("heading", level=1)).to_have_text("Aiko v Ben")

    aiko.get_by_label("A secret note").fill("ambush")
    aiko.get_by_role("button", name="Note it").click()
    expect(aiko.locator("#note")).to_have_text("ambush")
    aiko.get_by_role("button", name="Throw").click()
    expect(ben.locator("#total")).to_have_text("Total: 4")
    look_at(aiko, "dice-game")
    look_at(ben, "dice-game")
    ben.get_by_label("This is the last throw").check()
    ben.get_by_role("button", name="Throw").click()
    for page in aiko, ben, watcher:
        expect(page.locator("#total")).to_have_text("Total: 6")
        assert ("ambush" in page.content()) == (page is aiko)

    ben.get_by_role("button", name="Rematch").click()
    aiko.get_by_role("button", name="Go to the rematch").click()
    expect(aiko.locator("#total")).to_have_text("Total: 0")
    assert aiko.url == ben.url
    for page in aiko, ben:
        page.goto("/")
        expect(page.locator("#waiting")).to_contain_text("Aiko v Ben")
        look_at(page, "dice-game-home")
