"""The game's page under strain: lost connections, small screens, no script, and real scenery."""

import re
import shutil
import subprocess

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.browser.playing import drag, drag_to, position, status, tap
from tests.conftest import guest_client
from tests.pregame.table_talk import Match


@pytest.fixture
def begin(site, dice):
    return lambda **terms: Match(guest_client("Aiko"), guest_client("Ben"), dice, **terms)


@pytest.fixture
def sit(visit, site):
    def sit(match, seat, width=360, **options):
        page = visit("/healthz", width, **options)
        name = settings.SESSION_COOKIE_NAME
        page.context.add_cookies(
            [{"name": name, "value": match.clients[seat].cookies[name].value, "url": site.url}]
        )
        page.goto(match.url)
        return page

    return sit


def test_a_restarted_server_loses_nothing_and_the_page_catches_up(begin, sit, site):
    match = begin().run_to("allocation")
    aiko = sit(match, 0)
    aiko.get_by_role("textbox", name="Ninja").fill("550")
    site.stop()
    aiko.get_by_role("button", name="Seal my bids").click()
    expect(aiko.locator("#unsent")).to_be_visible()
    match.play(1, "bids", weapons=100)
    site.start()

    expect(aiko.locator("#latest")).to_contain_text("Ben seals an allocation.")
    match.dice.extend([1, 1])
    tap(aiko, "Seal my bids")
    expect(aiko.locator("#unsent")).to_be_hidden()
    assert match.board.sides[0].bids["ninja"] == 550
    aiko.errors[:] = [error for error in aiko.errors if "net::" not in error and "htmx:" not in error]


def test_a_move_made_during_a_refresh_waits_its_turn(begin, sit):
    match = begin().run_to("allocation")
    aiko, held = sit(match, 0), []
    aiko.get_by_role("textbox", name="Ninja").fill("600")
    aiko.route(f"**{match.url}", lambda route: held.append(route), times=1)
    match.play(1, "bids")
    while not held:
        aiko.wait_for_timeout(20)
    match.dice.append(1)
    aiko.get_by_role("button", name="Seal my bids").click()
    held[0].continue_()
    expect(aiko.locator("#reveal")).to_contain_text("Ninja")


def test_a_browser_that_was_signed_out_is_told_so(begin, sit):
    match = begin().run_to("allocation")
    aiko = sit(match, 0)
    aiko.context.clear_cookies()
    match.play(1, "bids")
    expect(aiko.get_by_role("heading", name="Sign in to see this")).to_be_visible()
    aiko.errors[:] = [error for error in aiko.errors if "404" not in error]


def test_a_sleeping_phone_gives_up_its_stream_and_catches_up_on_waking(begin, sit, site):
    match = begin().run_to("allocation")
    aiko = sit(match, 0)
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    aiko.evaluate(hide, True)
    while site.server.streams.waiting:
        aiko.wait_for_timeout(20)
    match.play(0, "bids")
    match.play(1, "bids")
    aiko.evaluate(hide, False)
    status(aiko).to_have_text("Your move: select terrain.")


def test_a_spectator_follows_the_game(begin, visit):
    match = begin().run_to("placement")
    page = visit(match.watch, color_scheme="dark")
    match.play(0, "place", [1], x=20, y=18, width=10, height=8, angle=0)
    status(page).to_have_text("Waiting for Ben to roll for a piece.")
    expect(page.get_by_role("img", name="The table, 72 by 48 inches, Forest 1")).to_be_visible()
    look_at(page, "spectator-dark")


def test_a_piece_reaches_each_corner_of_a_phone_with_the_button_in_view(begin, sit, dice):
    for roll, corners in (1, [(5, 3.5), (67, 3.5)]), (4, [(5, 44.5), (67, 44.5)]):
        match = begin().run_to("piece")
        match.play(0, "piece", [roll], kind="forest")
        aiko = sit(match, 0, color_scheme="dark")
        for x, y in corners:
            drag_to(aiko, (0 if x < 36 else 72, y))
            assert position(aiko) == (x, y)
            expect(aiko.locator(".verdict")).to_have_text("That is legal.")
            expect(aiko.get_by_role("button", name="Place it here")).to_be_in_viewport(ratio=1)
        look_at(aiko, "corner-dark")
        dice.append(1)
        tap(aiko, "Place it here")
        assert match.board.pieces[0].final.centre == corners[-1]


def test_handles_size_and_turn_a_piece_and_a_refresh_leaves_it_be(begin, sit):
    match = begin().run_to("placement")
    aiko = sit(match, 0, width=1280)
    drag_to(aiko, (24, 16))
    handle = aiko.locator(".handles circle").first
    x = float(handle.get_attribute("cx"))
    stalk = x - 24 - 5
    drag(aiko, (x, 16), (24, 16 + 3 + stalk))
    expect(aiko.get_by_label("Turn")).to_have_value("90")
    expect(aiko.get_by_label("Length")).to_have_value("6")

    placed = position(aiko)
    with aiko.expect_response(
        lambda response: response.request.method == "GET" and response.url.endswith(match.url)
    ):
        aiko.evaluate("dispatchEvent(new Event('online'))")
    expect(aiko.locator("#game.htmx-request")).to_have_count(0)
    assert position(aiko) == placed
    expect(aiko.locator(".hand ellipse")).to_have_attribute("rx", "3")


def test_on_the_real_table_the_page_rolls_and_each_button_says_what_was_done(begin, sit, dice):
    match = begin(scenery="real").run_to("piece")
    aiko, ben = sit(match, 0), sit(match, 1, width=1280)
    dice += [2, 5]
    tap(aiko, "Roll for forest")
    expect(aiko.locator("#place")).to_contain_text("on either short edge, in Ben's half")
    expect(aiko.locator(".table .lit")).to_have_count(2)
    look_at(aiko, "real-table")
    tap(aiko, "I have placed it")
    expect(ben.locator("#reply")).to_contain_text("It may be moved up to 12″")
    look_at(ben, "real-table")
    tap(ben, "I have moved it")

    for seat, kind in (1, "field"), (0, "river"), (1, "marsh"):
        match.play(seat, "piece", [1], kind=kind)
        match.play(seat, "place", [1])
    match.play(0, "plans", troops0="none", troops1=match.clan(0, 0).id, where1="1-behind")
    match.play(1, "plans", troops0="none")
    status(aiko).to_have_text("Your move: set the maku.")
    tap(aiko, "I have set it")
    match.play(1, "maku", [1, 2])
    status(aiko).to_have_text("Your move: deploy.")
    aiko.locator("#menu > summary").click()
    aiko.get_by_role("link", name="The battle sheet").click()
    aiko.get_by_role("link", name="Add my secrets").click()
    expect(aiko.locator("#secrets")).to_contain_text("The clan of Yamagata Masakage waits behind Forest 1.")
    look_at(aiko, "real-sheet")


def test_a_piece_can_be_placed_with_no_script(begin, sit, dice):
    match = begin().run_to("placement")
    aiko = sit(match, 0, java_script_enabled=False)
    aiko.get_by_text("Type the position").click()
    aiko.get_by_label("From your left").fill("30")
    aiko.get_by_label("From your edge").fill("15")
    dice.append(1)
    aiko.get_by_role("button", name="Place it here").click()
    status(aiko).to_have_text("Waiting for Ben to roll for a piece.")
    assert match.board.pieces[0].final.centre == (30, 15)


@pytest.mark.parametrize("width", [360, 1280])
def test_the_rules_explain_a_term_on_a_tap(visit, width):
    page = visit("/rules/", width)
    look_at(page, "rules")
    page.get_by_role("button", name="koku", exact=True).first.click()
    expect(page.get_by_role("dialog", name="Koku")).to_contain_text("A year's rice")


def test_the_longest_names_do_not_widen_a_phone(site, sit, dice):
    match = Match(guest_client("W" * 40), guest_client("武" * 40), dice, other_limit=900).run_to("battle")
    match.play(0, "report", winner="0", lost0=1, lost1=2)
    bidding = Match(*match.clients, dice).run_to("allocation")
    bidding.play(0, "bids", ninja=100)
    bidding.play(1, "bids", [1])
    page = sit(match, 0)
    for url in match.url, bidding.url, f"{match.url}sheet/":
        page.goto(url)
        page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, url


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_ten_pieces_and_the_effects_print_on_one_page(begin, sit, tmp_path):
    rules = ["steps-of-25", "owner-picks-delay", "first-fire-optional", "peasants-either"]
    match = begin(width=144, depth=96, house_rules=rules).run_to("allocation")
    match.play(0, "bids", subversion=100, weapons=100)
    match.play(1, "bids", [6, 6, 6, 6, 6], **{"dirty-tricks": 100})
    match.play(0, "delay", clan=match.clan(0, 0).id)
    match.play(0, "selection", **{"rice-paddy": 4, "built-up": 1})
    match.play(1, "selection", [6, 1], **{"rice-paddy": 3, "gentle-hill": 2})
    for n in range(10):
        match.play(n % 2, "piece", [3], kind=match.board.sides[n % 2].to_place[0])
        match.play(n % 2, "place", [1], x=20 + 10 * n, y=20, width=10.5, height=7.5, angle=135)
    match.play(0, "plans", troops0=match.clan(0, 1).id, where0="left", troops1="none")
    match.play(1, "plans", troops0="none")
    match.play(0, "maku", x=72, y=6)
    match.play(1, "maku", [2, 1], x=72, y=6)

    page = sit(match, 0)
    page.goto(f"{match.url}sheet/")
    # Twice the usual table, so twice the usual 2.7″.
    tag, ground = (page.locator(part).first.bounding_box() for part in (".tag circle", ".ground"))
    assert tag["width"] / ground["width"] * 144 == pytest.approx(5.4, abs=0.3)
    for paper in "A4", "Letter":
        page.pdf(path=tmp_path / "sheet.pdf", format=paper)
        text = subprocess.check_output(["pdftotext", tmp_path / "sheet.pdf", "-"], text=True)
        first, _armies = text.strip("\f").split("\f")
        assert "House rules" in first
        assert "Rice paddy 10" in first
        assert re.findall(r"(?m)^[,.]", text) == []


def test_why_still_works_if_its_script_comes_after_the_first_refresh(begin, visit):
    match, page, held = begin().run_to("placement"), visit("/healthz"), []
    page.route("**/engine/why.*js", lambda route: held.append(route))
    page.goto(match.watch, wait_until="commit")
    page.wait_for_selector("#menu-scripts", state="attached")
    page.wait_for_function("() => !document.querySelector('#menu-scripts script')")
    held[0].continue_()
    page.wait_for_load_state()
    assert page.errors == []
