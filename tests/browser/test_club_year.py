"""A year of the Club war, with a letter, a vassal, a photo and a raid, as the gazette then tells it."""

# ruff: noqa: F811

from playwright.sync_api import expect

from campaigns.rules.settings import CLUB_WAR
from tests.browser.playing import status, tap
from tests.browser.test_campaign_map import sit  # noqa: F401
from tests.campaigns.club import MORI, ODA, UESUGI, Club
from tests.clubs.stories import pictures

PLOT, STORY = "I march on Kyoto at dawn.", "We reached the gates, and no further."


def test_a_year_with_a_letter_a_vassal_a_photo_and_a_raid(sit, visit):
    club = Club((ODA, UESUGI, MORI), house_rules=CLUB_WAR).begin({ODA: "Kyoto", UESUGI: "Komatsu"})
    oda, uesugi, mori = sit(club, ODA, 1280), sit(club, UESUGI, 360), sit(club, MORI, 360, "letters/")

    # Turn 1. Uesugi confides in Mori, and the organiser reads none of it.
    tab(uesugi, "Letters")
    for page, other in (uesugi, MORI), (mori, UESUGI):
        page.locator("#threads").get_by_role("link", name=club.board.clan_name(other)).click()
    uesugi.get_by_label("To Mori").fill(PLOT)
    tap(uesugi, "Send")
    expect(mori.locator("#letter-list")).to_contain_text(PLOT)
    assert PLOT not in club.clients[ODA].get(f"{club.url}letters/?with={UESUGI}").text

    # It is beaten at Kyoto, and serves Oda.
    club.march({UESUGI: "Kyoto"})
    tab(uesugi, "Map")
    for page in oda, uesugi:
        page.get_by_role("link", name="Kyoto: Oda v Uesugi").click()
    oda.get_by_text("Report the result").click()
    oda.get_by_label("Oda won").check()
    tap(oda, "Send the report")
    tap(uesugi, "Confirm the report")
    oda.get_by_role("link", name="Back to the map").click()
    oda.get_by_label("The city that you take").select_option("Shibata")
    tap(oda, "Take these")
    expect(oda.locator("#last-turn")).to_contain_text("Uesugi becomes the vassal of Oda.")

    uesugi.get_by_text("Tell the story, and add photos").click()
    uesugi.get_by_label("What happened?").fill(STORY)
    photo = {"name": "IMG_0001.JPG", "mimeType": "image/jpeg", "buffer": pictures.sideways()}
    uesugi.get_by_label("Photos").set_input_files(photo)
    tap(uesugi, "Save the story")
    expect(uesugi.locator("#stories .photos img")).to_have_count(1)

    # Turn 2. Mori, which has had no game, raids Oda.
    tab(mori, "Map")
    mori.get_by_text("Another clan").click()
    tap(mori, "Offer Oda a raid")
    tap(oda, "Accept the raid of Mori")
    for page in mori, oda:
        page.locator("#raids").get_by_role("link", name="Mori raids Oda").click()
    tap(mori, "Mori won")
    tap(oda, "Confirm the report")

    # The year runs out, and the vassal, which is still in the war, may revolt.
    while club.board.serial < 9:
        club.pass_deadline()
    tab(uesugi, "Map")
    status(uesugi).to_contain_text("Your move: give orders.")
    expect(uesugi.locator("#orders").get_by_label("revolt")).to_be_visible()

    tab(mori, "Gazette")
    expect(mori.locator("#lead")).to_contain_text("Snow closes the passes on year 1")
    expect(mori.locator("#standings tr", has_text="Uesugi Kenshin")).to_contain_text("Vassal of Oda")
    mori.get_by_label("Year 1, turn 2").click()
    expect(mori.locator("#lead")).to_contain_text("Mori Motonari raids")
    mori.get_by_label("The turn before").click()
    expect(mori.locator("#lead")).to_contain_text("Oda Nobunaga wins the great battle for Kyoto")
    expect(mori.locator("#headlines")).to_contain_text("Uesugi Kenshin bows to Oda Nobunaga")
    expect(mori.locator("#tales")).to_contain_text(STORY)
    mori.locator("#tales img").scroll_into_view_if_needed()
    mori.wait_for_function("() => document.querySelector('#tales img').naturalWidth > 0")

    stranger = visit(f"{club.watch}chronicle/1/")
    expect(stranger.locator("#lead")).to_contain_text("the great battle for Kyoto")
    assert [text for text in (PLOT, STORY) if text in stranger.content()] == []


def tab(page, name):
    page.get_by_role("navigation", name="Campaign").get_by_role("link", name=name).click()
