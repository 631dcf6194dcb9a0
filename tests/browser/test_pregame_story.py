"""Two guests, one on a phone, go from nothing to a printed battle sheet and a confirmed result."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.browser.playing import drag_to, on_screen, open_menu, position, status, tap
from tests.browser.test_builder import button, expect_saved, opened


def test_the_whole_story(visit, dice, tmp_path):
    aiko, ben = visit("/", width=360), visit("/")
    look_at(aiko, "home")
    look_at(ben, "home")

    build_armies(aiko, ben)
    muster(aiko, ben, dice)
    bid(aiko, ben)
    roll_tables(aiko, ben, dice)
    select_terrain(aiko, ben, dice)
    place_terrain(aiko, ben, dice)
    plan(aiko, ben, dice)
    print_sheets(aiko, ben, tmp_path)
    record_result(aiko, ben)
    assert dice == []


def build_armies(aiko, ben):
    """Aiko adds a gun to a starter list, and Ben begins from nothing."""
    for page in aiko, ben:
        page.get_by_role("link", name="Build an army").click()
    aiko.get_by_role("button", name="Takeda at Nagashino").click()
    add_units(aiko, ["Light Cannon"])
    expect_saved(aiko, 757 + 17)

    ben.get_by_role("radio", name="Tokugawa").check()
    button(ben, "Start building").click()
    opened(ben, "Clan 1").get_by_label("Leader of clan 1").fill("Honda Tadakatsu")
    add_units(ben, ["Samurai with Yari", "Ashigaru with Teppo"])
    button(ben, "Add a clan").click()
    opened(ben, "Clan 2").get_by_label("Leader of clan 2").fill("Sakai Tadatsugu")
    add_units(ben, ["Ronin"])
    button(opened(ben, "Stratagems"), "One more Operation Woodpecker").click()
    expect_saved(ben, 40 + 37 + 40 + 47 + 27 + 1 + 40 + 37 + 25)


def add_units(page, names):
    button(page, "Add units").last.click()
    for name in names:
        button(page, f"Add {name}").click()
    page.keyboard.press("Escape")


def muster(aiko, ben, dice):
    aiko.get_by_role("link", name="Play a pregame").first.click()
    aiko.locator("#more > summary").click()
    aiko.get_by_label("Your name").fill("Aiko")
    look_at(aiko, "new")
    aiko.get_by_role("button", name="774 points").click()
    status(aiko).to_contain_text("Waiting for an opponent")
    expect(aiko.locator("#invitation")).to_contain_text("--lan")
    expect(aiko.locator("#invitation .qr")).to_be_visible()
    look_at(aiko, "muster")

    ben.goto(aiko.get_by_label("Invitation link").input_value())
    ben.locator("#more > summary").click()
    ben.get_by_label("Your name").fill("Ben")
    look_at(ben, "invitation")
    dice += [5, 2, 6, 5]  # The generals, then the chests.
    ben.get_by_role("button", name="Tokugawa army").click()
    for page in aiko, ben:
        status(page).to_have_text("Your move: seal the bids.")
        expect(page.locator("#chests p", has_text="Aiko")).to_contain_text("600 koku")


def bid(aiko, ben):
    for area in "Shinobi", "Logistics", "Weapons", "Ninja":
        aiko.get_by_role("button", name=f"More: {area}").click()
    expect(aiko.locator(".purse")).to_have_text("200 of 600 koku left")
    aiko.get_by_role("textbox", name="Terrain").fill("99")

    ben.get_by_role("textbox", name="Dirty tricks").fill("250")
    ben.get_by_role("textbox", name="Subversion").fill("150")
    tap(ben, "Seal my bids")
    tap(ben, "Lose 100 koku, and seal")
    status(ben).to_have_text("Waiting for Aiko to seal the bids.")
    look_at(ben, "bids")

    # Ben's seal reaches Aiko's page, and leaves alone what she is typing.
    expect(aiko.locator("#latest")).to_contain_text("Ben seals an allocation.")
    expect(aiko.get_by_role("textbox", name="Terrain")).to_be_focused()
    tap(aiko, "Seal my bids")
    expect(aiko.locator("#bids-terrain_error")).to_contain_text("at least 100 koku")
    expect(aiko.get_by_role("textbox", name="Terrain")).to_have_value("99")
    look_at(aiko, "bids")
    aiko.get_by_role("checkbox", name="Terrain").uncheck()
    tap(aiko, "Seal my bids")
    tap(aiko, "Lose 200 koku, and seal")


def roll_tables(aiko, ben, dice):
    status(ben).to_have_text("Waiting for Aiko to choose three tables.")
    aiko.get_by_role("checkbox", name="Shinobi").uncheck()
    for area in "Logistics", "Weapons", "Ninja":
        aiko.get_by_role("checkbox", name=area).check()
    look_at(aiko, "choice")
    dice += [3, 6, 2, 3, 5]  # A free unit; 2 + 3 re-rolls; one victim.
    dice += [6, 4]  # A leader may defect; garrison duty.
    tap(aiko, "Keep these three")
    expect(ben.locator("#reveal")).to_contain_text("5 re-rolls")

    aiko.get_by_label("Free unit 1").select_option(label="Ashigaru with Teppo")
    look_at(aiko, "logistics")
    tap(aiko, "Add to my army")
    aiko.get_by_role("radio", name="Ronin").check()
    tap(aiko, "Send to garrison")
    aiko.get_by_role("radio", name="Honda Tadakatsu").check()
    tap(aiko, "Send the ninja")


def select_terrain(aiko, ben, dice):
    for kind in "Forest", "River", "Rice paddy", "Marsh":
        aiko.get_by_role("button", name=f"More: {kind}").click()
    look_at(aiko, "selection")
    tap(aiko, "Select these")
    for kind in "River", "Steep hill", "Field", "Gentle hill":
        ben.get_by_role("button", name=f"More: {kind}").click()
    look_at(ben, "selection")
    dice += [5, 2]  # Aiko keeps the river.
    tap(ben, "Select these")
    ben.get_by_role("button", name="More: Built-up area").click()
    dice += [6, 1]  # And places first.
    tap(ben, "Done")


def place_terrain(aiko, ben, dice):
    def place(page, kind, roll, at, reply=1):
        dice.extend([roll, reply])
        tap(page, f"Roll for {kind}")
        drag_to(page, at)
        expect(page.locator(".verdict")).to_have_text("That is legal.")
        tap(page, "Place it here")

    dice += [1, 1]
    look_at(aiko, "piece")
    tap(aiko, "Roll for river")
    for suffix, point in ((0, (52, 0)), (4, (60, 48)), (2, (58, 32)), (1, (50, 16))):
        drag_to(aiko, point, suffix)
    expect(aiko.locator(".verdict")).to_have_text("That is legal.")
    look_at(aiko, "river")
    tap(aiko, "Place it here")

    # The hill is put across the river, refused, and then walked off it by keys.
    dice += [3, 5]
    tap(ben, "Roll for steep hill")
    drag_to(ben, (17, 17))
    expect(ben.locator(".verdict")).to_contain_text("It overlaps River 1.")
    look_at(ben, "placement")
    tap(ben, "Place it here")
    expect(ben.get_by_role("alert")).to_contain_text("It overlaps River 1.")
    for key in ["Shift+ArrowRight"] * 5 + ["[", "[", "+"]:
        ben.get_by_role("application").press(key)
    assert position(ben) == pytest.approx((32, 17), abs=0.2)
    expect(ben.get_by_label("Turn")).to_have_value("10")
    expect(ben.get_by_label("Length")).to_have_value("10.5")
    tap(ben, "Place it here")

    # From Aiko's side the same hill is on the far right of the middle.
    status(aiko).to_have_text("Your move: reply to a piece.")
    assert position(aiko) == pytest.approx((40, 31), abs=0.2)
    drag_to(aiko, (36, 34))
    look_at(aiko, "reply")
    tap(aiko, "Move it here")

    place(aiko, "forest", 3, (20, 18))
    place(ben, "built-up area", 5, (72, 16))
    place(aiko, "rice paddy", 4, (14, 48))
    place(ben, "field", 6, (34, 30))
    place(aiko, "marsh", 5, (72, 10), reply=6)
    look_at(ben, "remove")
    ben.locator("#army-1 > summary").click()
    expect(ben.locator("#army-1")).to_contain_text("Honda Tadakatsu · rating 7")
    tap(ben, "Leave it")
    place(ben, "gentle hill", 1, (28, 0))


def plan(aiko, ben, dice):
    march, ambush = (aiko.get_by_role("group", name=name) for name in ("Flank March", "Ambush"))
    march.get_by_label("Troops").select_option(label="The clan of Baba Nobuharu")
    march.get_by_label("Where").select_option(label="On my left flank")
    ambush.get_by_label("Troops").select_option(label="Samurai with Yumi (Anayama Nobutada)")
    aiko.touchscreen.tap(*on_screen(aiko, 18, 18))
    expect(ambush.get_by_label("Where")).to_have_value("3-in")
    look_at(aiko, "plans")
    tap(aiko, "Seal my plans")

    ben.get_by_label("Troops").select_option(label="The clan of Sakai Tadatsugu")
    ben.get_by_label("Where").select_option(label="In Forest 3")
    tap(ben, "Seal my plans")

    drag_to(aiko, (30, 4))
    look_at(aiko, "maku")
    tap(aiko, "Set it here")
    dice += [4, 2]  # Ben loses the roll-off, and deploys first.
    tap(ben, "Set it here")
    expect(aiko.locator(".order li").first).to_have_text("Ben deploys the clan of Honda Tadakatsu.")
    look_at(aiko, "deployment")


def print_sheets(aiko, ben, folder):
    for page in aiko, ben:
        open_menu(page)
        page.get_by_role("link", name="The battle sheet").click()
        effects = page.locator("#effects")
        for words in (
            "Aiko has 5 re-rolls",
            "he defects",
            "without one unit of Ronin",
            "Honda Tadakatsu at rating 7",
        ):
            expect(effects).to_contain_text(words)
        expect(page.locator("#game")).not_to_contain_text("Flank March")
        page.get_by_role("link", name="Add my secrets").click()
        look_at(page, "sheet")
    expect(ben.locator("#game")).not_to_contain_text("Flank March")

    pdf = Path(os.environ.get("SCREENSHOTS", folder)) / "sheet.pdf"
    aiko.pdf(path=pdf, format="A4")
    if shutil.which("pdftotext"):
        text = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True, check=True).stdout
        table, armies, secrets = text.strip("\f").split("\f")
        assert "Order of deployment" in table
        assert "Yamagata Masakage" in armies
        assert "marches round your left flank" in " ".join(secrets.split())
        assert "flank" not in (table + armies).lower()
        assert "Order of deployment" not in secrets

    for page in aiko, ben:
        page.get_by_role("link", name="Back to the game").click()
        open_menu(page, "unaided")
        tap(page, "My army is on the table")
    expect(aiko.locator("#effects")).to_contain_text("The clan of Sakai Tadatsugu hides in Forest 3.")
    expect(ben.locator("#effects")).to_contain_text("Ambush, revealed")
    expect(ben.locator("#game")).not_to_contain_text("Flank March")


def record_result(aiko, ben):
    open_menu(aiko, "report")
    aiko.get_by_label("I won").check()
    aiko.get_by_label("Units I lost").fill("3")
    aiko.get_by_label("Units my opponent lost").fill("8")
    aiko.get_by_label("My opponent's general was killed").check()
    tap(aiko, "Record the result")
    expect(ben.get_by_role("row", name="Ben Lost 8 Killed")).to_be_visible()
    expect(aiko.locator("#report")).to_be_hidden()
    look_at(ben, "result")
    tap(ben, "Confirm the result")
    status(aiko).to_have_text("Aiko won the battle.")
    aiko.goto("/pregames/")
    expect(aiko.get_by_role("link", name="Aiko v Ben")).to_be_visible()
    look_at(aiko, "pregames")
