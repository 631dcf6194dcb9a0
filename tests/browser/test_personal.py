import os
import zipfile

import pytest
from playwright.sync_api import expect

from core.accounts.models import Player, User
from core.accounts.password_reset import reset_path
from tests.battles.ways import Battle
from tests.browser.looking import look_at
from tests.campaigns.club import MORI, ODA, Club
from tests.pregame.table_talk import save_list

PASSWORD = "wind forest fire"
LOOKS = [(360, "light"), (360, "dark"), (1280, "light"), (1280, "dark")]


@pytest.mark.parametrize(("width", "theme"), LOOKS if os.environ.get("SCREENSHOTS") else LOOKS[:1])
def test_a_player_resets_a_password_takes_their_data_and_goes(visit, width, theme):
    club = Club(seats=(ODA, MORI)).begin()
    aiko, user = club.clients[ODA], User.objects.create_user("aiko", password="forgotten")
    save_list(aiko)
    Battle.hosted(aiko, club.clients[MORI])
    Player.objects.filter(pk=aiko.player.pk).update(user=user)

    link = reset_path(user)
    page = visit(link, width=width, color_scheme=theme)
    look_at(page, f"reset-{theme}")
    page.get_by_label("New password", exact=True).focus()
    for key in "Tab", "Enter":
        page.keyboard.type(PASSWORD)
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Signed in as aiko")).to_be_visible()
    look_at(page, f"you-with-data-{theme}")

    with page.expect_download() as download:
        page.get_by_role("link", name="Download everything").press("Enter")
    assert "campaigns/001-the-road-to-kyoto/view.json" in zipfile.ZipFile(download.value.path()).namelist()

    page.get_by_role("link", name="Delete everything").press("Enter")
    expect(page.get_by_text("Ben, of Mori, becomes the organiser")).to_be_visible()
    look_at(page, f"delete-player-{theme}")
    page.get_by_label("Your password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_text("You are deleted")).to_be_visible()
    assert club.board.organiser == MORI

    page.goto(link)
    look_at(page, f"reset-spent-{theme}")
    page.errors[:] = [error for error in page.errors if "410" not in error]
