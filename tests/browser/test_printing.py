"""Rosters and cards on real pages: Chromium prints them, and pdftotext reads them back."""

import os
import re
import shutil
import subprocess
from dataclasses import replace
from itertools import count, cycle
from pathlib import Path

import pytest
from django.conf import settings
from playwright.sync_api import expect

from armies.models import ArmyList
from armies.rules.army import Army, Clan, General, Unit
from armies.rules.restrictions import judge
from tests.armies.building import CATALOGUE, example
from tests.browser.looking import look_at

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")

PAPERS = ("A4", "Letter")
WIDE_FACES = """() => {
  const printout = document.querySelector(".printout");
  printout.style.fontFamily = "DejaVu Sans, Verdana";
  printout.style.setProperty("--serif", "DejaVu Serif, Verdana");
}"""


@pytest.fixture
def open_list(visit, site, owner):
    page, name = visit("/credits/", 360), settings.SESSION_COOKIE_NAME
    page.context.add_cookies([{"name": name, "value": owner.cookies[name].value, "url": site.url}])

    def open_list(army, tail="print/"):
        page.goto(ArmyList.create(owner.player, army).get_absolute_url() + tail)
        return page

    return open_list


def printed(page, paper, name):
    """The text of each page. SCREENSHOTS names a folder for the PDF."""
    folder = os.environ.get("SCREENSHOTS")
    pdf = page.pdf(format=paper, path=folder and Path(folder) / f"{name}-{paper}.pdf")
    text = subprocess.run(["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True, check=True).stdout
    return text.decode().split("\f")[:-1]


def squeezed(text):
    return re.sub(r"\s", "", text)


def great_host():
    """2,000 points with no two lines alike, every unit named, stratagems and notes."""
    ids = count(2)
    kinds = cycle(
        [
            ("ashigaru-yari", ("superbly-drilled",)),
            ("ashigaru-teppo", ("obstacle",)),
            ("samurai-yari", ("naginata",)),
            ("ashigaru-yumi", ()),
            ("mounted-samurai", ()),
            ("ashigaru-teppo-skirmishers", ()),
            ("cannon", ()),
        ]
    )

    def unit():
        id, (type, options) = next(ids), next(kinds)
        return Unit(id, type, 1, options, f"Banner {id}")

    clans = tuple(Clan(next(ids), "Honda Tadakatsu", 8, tuple(unit() for _ in range(8))) for _ in range(6))
    general = General("Tokugawa Ieyasu", (Unit(1, "hatamoto-mounted"),))
    army = Army(
        "The Eastern Army", "tokugawa", 2050, general, clans, ("ambush", "guides"), notes="Hold the ford."
    )
    assert 1950 <= judge(army, CATALOGUE).points <= 2050
    return army


@needs_poppler
def test_a_roster_fits_one_page_of_either_paper_in_a_wide_face(open_list):
    for name, army in ("roster-800", example("takeda.json")), ("roster-2000", great_host()):
        page = open_list(army, "print/?stratagems=1")
        page.evaluate(WIDE_FACES)
        for paper in PAPERS:
            (text,) = printed(page, paper, name)
            assert "rolled rating" in text and "Catalogue: Sengoku, version 1" in text
            assert "Edit the list" not in text


@needs_poppler
def test_the_paper_does_not_tell_that_there_are_secrets(open_list):
    plain = replace(example("takeda.json"), stratagems=(), notes="")
    cunning = replace(plain, stratagems=("ambush",) * 3, notes="Hide in the wood.")
    assert printed(open_list(plain), "A4", "plain") == printed(open_list(cunning), "A4", "plain")


@needs_poppler
def test_cards_come_eight_to_a_page_and_all_of_one_size(open_list):
    army = example("takeda.json")
    page = open_list(army, "print/?show=cards")
    page.evaluate(WIDE_FACES)
    for paper in PAPERS:
        cards = [text.count("Stamina") for text in printed(page, paper, "cards")]
        assert cards == [min(8, left) for left in range(army.unit_count, 0, -8)]
    page.emulate_media(media="print")
    sizes = page.locator(".unit-card").evaluate_all(
        "all => all.map(card => [card.offsetWidth, card.offsetHeight].map(px => Math.round(px * 25.4 / 96)))"
    )
    assert sizes == [[88, 63]] * army.unit_count


@needs_poppler
def test_forty_long_names_are_neither_split_nor_cut_off(open_list):
    names = [f"{n:02}{'W' * 50} {'Long ' * 12}end{n:02}" for n in range(40)]
    units = tuple(Unit(n + 2, "samurai-yari", 1, ("naginata",), name) for n, name in enumerate(names))
    page = open_list(Army("N" * 120, "oda", clans=(Clan(1, "L" * 120, 7, units),)), "print/?show=both")
    page.evaluate(WIDE_FACES)
    for paper in PAPERS:
        pages = [squeezed(text) for text in printed(page, paper, "long")]
        # Once in the roster and once on a card, each time whole and on a page with all its rules.
        assert [sum(squeezed(name) in text for text in pages) for name in names] == [2] * 40
        for text in pages:
            whole = sum(squeezed(name) in text for name in names)
            assert text.count("SamuraiwithYari") == text.count("Battleline") == whole
            assert text.count("Double-HandedWeapons") - ("Specialrules" in text) == whole
            assert text.count("49points") in (0, whole)
        assert "N" * 120 in pages[0]
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_list_is_read_shared_and_copied_on_a_phone(open_list, visit):
    takeda = example("takeda.json")
    page = open_list(replace(takeda, clans=takeda.clans[:1], notes="Hide in the wood."))
    expect(page.locator("#secrets")).to_contain_text("Your stratagems and notes are left out")
    page.get_by_role("link", name="Include stratagems and notes").tap()
    page.get_by_role("link", name="Both").tap()
    expect(page.locator("#notes")).to_contain_text("Hide in the wood.")
    look_at(page, "print")
    page.locator("#roster").get_by_role("button", name="Tough Fighters").first.tap()
    expect(page.get_by_role("dialog")).to_contain_text("The rulebook decides.")

    page.goto(page.url.split("print/")[0] + "share/")
    page.get_by_role("button", name="Make a link").tap()
    link = page.get_by_label("Link to the list").input_value()
    look_at(page, "share")

    friend = visit(link, color_scheme="dark")
    look_at(friend, "shared")
    friend.get_by_role("button", name="Take a copy").click()
    expect(friend.get_by_text("This copy is yours.")).to_be_visible()
