"""From a pregame's battle sheet to a recorded result: on two phones, and alone against the computer."""

import re
from dataclasses import replace

from django.conf import settings
from playwright.sync_api import expect

from pregame.models import Record
from pregame.rules.state import Ambush, Piece, Result, Secrets
from tests.battles.ways import board_of, deployed
from tests.browser.looking import look_at
from tests.browser.playing import open_menu, status, tap
from tests.pregame.table_talk import save_list


def phone(visit, site, client, path, **options):
    """The client's player, on a phone."""
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": client.session.session_key, "url": site.url}
    page = visit("/healthz", 360, **options)
    page.context.add_cookies([cookie])
    page.goto(path)
    return page


def record(page, result):
    open_menu(page, "report")
    page.get_by_label(result).check()
    tap(page, "Record the result")


def test_two_phones(visit, site, owner, opponent, dice):
    lists = save_list(owner).pk, save_list(opponent).pk
    pregame = deployed(owner, opponent, lists)
    aiko = phone(visit, site, owner, f"/games/{pregame.pk}/sheet/")
    ben = phone(visit, site, opponent, f"/games/{pregame.pk}/", color_scheme="dark")
    expect(ben.locator("#companion-start")).to_be_visible()
    aiko.get_by_role("button", name="On to the battle").click()
    expect(ben.locator("#begin")).to_be_visible()

    tap(aiko, "Aiko")
    status(ben).to_contain_text("Turn 1: Aiko to move")
    dice += [2, 3, 6, 2, 1, 1]
    aiko.locator("#roll-due").click()
    expect(aiko.locator("#end-turn")).to_be_visible()
    aiko.locator("#army-0 h2").get_by_text("A", exact=True).click()
    aiko.get_by_label("More", exact=True).click()
    aiko.get_by_label("Challenge", exact=True).click()
    tap(aiko, "Challenge B")
    ben.locator("#roll-due").click()
    expect(ben.locator("#roll-due")).to_have_count(0)
    ben.locator("#army-1 .troop .name").last.click()
    ben.locator("#mark-destroyed").click()
    expect(aiko.locator("#last")).to_contain_text("is destroyed")

    record(aiko, "Aiko won")
    status(aiko).to_have_text("Waiting for Ben to confirm the result.")
    status(ben).to_have_text("Your move: confirm the result.")
    tap(ben, "Confirm")
    status(aiko).to_have_text("Aiko wins the field.")
    assert board_of(pregame).result == Result(0, (0, 1), (False, False))
    assert dict(Record.objects.values_list("army_list", "outcome")) == {lists[0]: "won", lists[1]: "lost"}

    ben.get_by_role("link", name="Battle report").click()
    ben.get_by_role("link", name="BBCode").click()
    expect(ben.locator("#report")).to_have_value(re.compile(r"\[\*\]Aiko took the head of B\."))
    look_at(ben, "battle-report")
    # As on a club's own network, where plain HTTP has no clipboard API.
    ben.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    ben.get_by_role("button", name="Copy").click()
    expect(ben.get_by_role("button", name="Copied")).to_be_visible()


def test_alone_against_the_computer(visit, site, owner, dice):
    def with_an_ambush(state):
        board = replace(state.board, terms=replace(state.board.terms, real_table=True))
        state = state.with_board(replace(board, pieces=(Piece(1, 1, "forest", 3, "standing"),)))
        army = replace(state.secrets[1].army, stratagems=("ambush",))
        return state.with_secrets(1, Secrets(army, plans=(Ambush(board.sides[1].army.clans[2].id, 1, "in"),)))

    mine = save_list(owner).pk
    pregame = deployed(owner, None, (mine, ""), change=with_an_ambush)
    page = phone(visit, site, owner, f"/games/{pregame.pk}/sheet/")
    page.get_by_role("button", name="On to the battle").click()
    tap(page, "Aiko")
    dice += [6, 5]
    page.locator("#roll-due").click()
    expect(page.locator("#end-turn")).to_be_visible()
    expect(page.locator("#game")).not_to_contain_text("lies in wait")
    page.get_by_text("Look for hidden troops").click()
    page.get_by_label("Forest 1").check()
    tap(page, "Look")
    expect(page.locator("#last")).to_contain_text("The clan of C lies in wait in Forest 1")

    record(page, "The computer won")
    status(page).to_have_text("The computer wins the field.")
    assert (board_of(pregame).step, Record.objects.get(army_list=mine).outcome) == ("over", "lost")


def test_typing_in_an_army_on_a_phone(visit):
    page = visit("/", 360)
    # Among the widest fonts that a phone falls back on.
    page.evaluate("document.body.style.fontFamily = 'DejaVu Sans, Verdana'")
    assert page.evaluate("[...document.querySelectorAll('.masthead')].every(m => m.scrollWidth <= 360)")
    page.get_by_role("link", name="Games", exact=True).click()
    look_at(page, "battles")
    page.get_by_role("link", name="Start with honour").click()
    page.get_by_role("button", name="Muster the armies").click()
    page.get_by_label("Commanders and units").fill("Kenshin:\nKakizaki: 2 sohei cavalry (30)")
    tap(page, "Read it back")
    expect(page.locator(".errorlist")).to_contain_text("Line 2: A unit's strength is from 1 to 20.")
    look_at(page, "battle-muster")
    page.get_by_label("Commanders and units").fill("Kenshin:\nKakizaki: 2 sohei cavalry (3)")
    tap(page, "Read it back")
    tap(page, "Bring this army")
    expect(page.locator("#brought")).to_contain_text("Sohei cavalry 2 · monks, horse, strength 3")
