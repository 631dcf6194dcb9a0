"""With the browser's text at 200%, nothing runs off a phone's screen."""

import os
from pathlib import Path

from tests.browser.test_every_page import become, path_of, reader_of
from tests.world import World

PAGES = """home you rules account_login armies:index armies:edit armies:import armies:exports armies:print
    armies:share pregame:new pregame:game pregame:sheet battles:new battles:game battles:report sonae:game
    banzai:index banzai:game campaigns:new campaigns:game campaigns:chronicle campaigns:notices"""
# The outermost of those that stick out, but for what is in a box that scrolls or clips.
STICKING_OUT = """() => {
    const out = each => each.checkVisibility() && each.getBoundingClientRect().right > 360.5;
    const boxed = each => each !== document.body
        && (getComputedStyle(each).overflowX !== "visible" || boxed(each.parentElement));
    const found = [...document.querySelectorAll("body *")]
        .filter(each => out(each) && !out(each.parentElement) && !boxed(each.parentElement));
    const width = document.documentElement.scrollWidth;
    const said = each => each.outerHTML.replace(/\\s+/g, " ").slice(0, 110);
    return width > 360 ? `${width} px: ${found.slice(0, 3).map(said).join(" | ")}` : "";
}"""


def test_each_main_page_fits_360_px(visit, site, settings):
    settings.SENDS_MAIL = True
    world, page, faults = World(), visit("/healthz", 360), []
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    for name in PAGES.split():
        path = path_of(world, name)
        become(page, site, reader_of(world, path))
        page.goto(path)
        assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"large-{name.replace(':', '-')}.png")
        if fault := page.evaluate(STICKING_OUT):
            faults.append(f"{name}: {fault}")
    assert not faults, "\n".join(faults)
