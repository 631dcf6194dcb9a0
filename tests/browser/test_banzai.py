"""A clash entered on a phone, followed on a wide screen, and printed."""

import random
import shutil

from playwright.sync_api import expect

from battles.banzai.rules import tables
from battles.banzai.rules.game import BANZAI
from core.engine import services
from core.engine.dice import RandomDice
from core.engine.models import Game
from tests.battles.banzai.fullest import fullest
from tests.browser.looking import look_at
from tests.browser.playing import open_menu
from tests.browser.test_printing import PAPERS, printed


def test_a_clash_is_set_up_shared_rolled_again_and_printed(visit, monkeypatch):
    dice = RandomDice(random.Random(4))
    monkeypatch.setattr(services, "server_dice", lambda seeded=None: dice)
    phone = visit("/banzai/", 360)
    phone.locator("#oda").get_by_label("Soldier counters").fill("7")
    phone.get_by_label("Oda leader 1: name", exact=True).fill("Nobunaga")
    phone.get_by_label("Oda leader 1: rank", exact=True).select_option("daimyo")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    phone.get_by_role("button", name="Set up the battle").click()
    expect(phone.locator("#verdict")).to_contain_text("belongs on the hex board")
    expect(phone.locator("#army-against-oda")).to_contain_text("3 figures removed")

    wide = visit(phone.get_by_label("Link to this set-up").input_value(), color_scheme="dark")
    before = wide.locator("#tiles").text_content()
    phone.get_by_role("heading", name="Roll again").click()
    phone.get_by_role("button", name="Terrain").click()
    expect(wide.locator("#change")).to_contain_text("New terrain")
    expect(phone.locator("#change")).to_contain_text("New terrain")
    assert before != wide.locator("#tiles").text_content() == phone.locator("#tiles").text_content()

    phone.get_by_role("button", name="Is this dragon card playable?").click()
    expect(phone.locator("#solo .log")).to_contain_text("The dragon card is")
    phone.get_by_label("Rear").check()
    expect(phone.locator("#count-answer")).to_contain_text("Roll 3 dice, and 2 more apart")
    look_at(phone, "banzai-setup")
    setup = phone.url

    phone.goto("/banzai/aids/")
    phone.get_by_role("button", name="May this event be used?").click()
    expect(phone.locator("#solo .log")).to_contain_text("The event may")
    phone.route("**/banzai/aids/*", lambda route: route.fulfill(status=503))
    phone.get_by_role("button", name="May this event be used?").click()
    expect(phone.locator("#solo .notice")).to_contain_text("nothing was rolled")
    phone.get_by_label("Rear").check()
    expect(phone.locator("#count-answer")).to_contain_text("were not counted")
    phone.unroute("**/banzai/aids/*")
    phone.get_by_role("button", name="May this event be used?").click()
    expect(phone.locator("#solo .log")).to_have_count(2)
    expect(phone.locator("#solo .notice")).to_have_count(0)
    phone.errors[:] = [error for error in phone.errors if "503" not in error]

    Game.objects.update(state=BANZAI.dump(fullest()))
    wide.reload()
    assert wide.evaluate("document.documentElement.scrollWidth") <= 1280
    if shutil.which("pdftotext"):
        wide.evaluate("document.body.style.fontFamily = 'DejaVu Sans, Verdana'")
        for paper in PAPERS:
            (page,) = printed(wide, paper, "banzai")
            assert page.count("Sitting out") == 2
            assert all(f"× {type}" in page for type in (*tables.RIVER, *tables.BATCHES))

    # The page hears that its set-up is gone before the answer to its own post arrives.
    def answer_late(route):
        response = route.fetch(max_redirects=0)
        expect(wide.locator("#tiles")).to_have_count(0)
        route.fulfill(response=response)

    phone.goto(setup)
    phone.route("**/delete/", answer_late)
    open_menu(phone, "delete")
    phone.get_by_role("button", name="Delete it").click()
    expect(phone.get_by_role("button", name="Set up the battle")).to_be_visible()
    for each in phone, wide:
        each.errors[:] = [error for error in each.errors if "404" not in error]
