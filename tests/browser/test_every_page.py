"""Every page and every error page, on a phone by day and a desktop by night: axe, width and the Tab key."""

import os
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import OperationalError

from core.limits.responses import OverLimit
from tests.sengoku.test_routes import EXPECTED, ROUTES
from tests.world import World

LOOKS = {360: "light", 1280: "dark"}
# Those who see most come first. A page that sends one of them onward is tried as the next.
PEOPLE = ("owner", "other", "stranger")
# Files, fragments, and addresses that only lead onward.
NOT_PAGES = {
    *("health", "favicon", "download_data", "offline:manifest", "offline:worker", "engine:export"),
    *("offline:clear", "battles:copy", "merge_guest"),
    *("armies:new", "armies:export", "armies:shared_copy", "armies:schema"),
    *("pregame:table_svg", "pregame:watch_table_svg", "sonae:preview"),
    *("campaigns:estimate", "campaigns:japan", "campaigns:calendar", "clubs:calendar"),
    *("campaigns:export", "campaigns:watch_export"),
    *("campaigns:watch_picture", "stories:photo", "stories:small_photo"),
}

FINDINGS = """async () => {
    const {violations} = await axe.run({resultTypes: ["violations"], selectors: false});
    return violations.map(({id, nodes}) => `${id} (${nodes.length}): ${nodes[0].html.slice(0, 160)}`);
}"""
# Notes where each Tab lands. One radio button stands for its group, since the arrows reach the others.
WATCH_FOCUS = """() => {
    const said = control => control.outerHTML.slice(0, 160);
    const stop = control => control.type === "radio" ? control.name : control;
    const shown = control => control.checkVisibility({visibilityProperty: true});
    const kinds = "a[href], button, input, select, textarea, summary, [tabindex='0']";
    const controls = [...document.querySelectorAll(kinds)]
        .filter(control => shown(control) && !control.matches(":disabled, [tabindex='-1']"));
    const ringed = each => each && getComputedStyle(each).outlineStyle !== "none"
        && getComputedStyle(each).opacity !== "0" && each.getBoundingClientRect().width > 1;
    const inSight = each => [...each.getClientRects()].some(box => [0.1, 0.5, 0.9].some(down => {
        const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height * down);
        return top && (each.contains(top) || top.contains(each) || each.closest("svg")?.contains(top));
    }));
    // Past the last control a whole browser moves on to its own toolbar, so the page is given an end.
    const end = document.body.appendChild(document.createElement("button"));
    end.addEventListener("keydown", event => event.preventDefault());
    const reached = new Set(), faults = [];
    window.tabbing = {
        left: false,
        faults: () => [
            ...faults,
            ...controls.filter(each => !reached.has(stop(each))).map(each => `Tab misses ${said(each)}`),
        ],
    };
    const note = () => {
        const control = document.activeElement;
        if (control === end) tabbing.left = true;
        // The later stops inside a time or a date are ringed by the browser, out of a script's sight.
        if (tabbing.left || control === document.body || reached.has(stop(control))) return;
        reached.add(stop(control));
        const ring = [control, control.closest("label")].find(ringed);
        if (!ring) faults.push(`no focus ring on ${said(control)}`);
        else if (!inSight(ring)) faults.push(`focus is out of sight on ${said(control)}`);
    };
    for (const kind of ["keydown", "keyup"]) addEventListener(kind, note, true);
    document.querySelector(".skip").focus();
    reached.add(document.activeElement);
    return new Set(controls.map(stop)).size;
}"""
# A date has a stop for each of its parts, and a box that scrolls has one too.
SPARE_TABS = 30


def faults_of(page, name):
    width = page.viewport_size["width"]
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"every-{name.replace(':', '-')}-{width}.png", full_page=True)
    page.evaluate(AXE_SCRIPT + ";null")
    faults = page.evaluate(FINDINGS)
    if page.evaluate("document.documentElement.scrollWidth") > width:
        faults.append("scrolls sideways")
    # As a key that is held down, which takes one call.
    page.keyboard.press("+".join(["Tab"] * page.evaluate(WATCH_FOCUS)))
    for _ in range(SPARE_TABS):
        if page.evaluate("tabbing.left"):
            break
        page.keyboard.press("Tab")
    else:
        faults.append("Tab never reaches the end")
    return [f"{name} at {width}: {fault}" for fault in faults + page.evaluate("tabbing.faults()")[:3]]


@contextmanager
def failing(error):
    """The home page raises `error`. A limit answers for itself, as its middleware has it do."""
    effect = [error.response()] if isinstance(error, OverLimit) else error
    with patch("sengoku.pages.render", side_effect=effect):
        yield


def raising(error):
    def meet(page):
        with failing(error):
            return page.goto("/")

    return meet


def expired_form(page):
    page.goto("/armies/")
    page.context.clear_cookies(name=settings.CSRF_COOKIE_NAME)
    with page.expect_navigation() as arrival:
        page.locator(".starter").first.click()
    return arrival.value


ERRORS = {
    "400": raising(BadRequest()),
    "403": raising(PermissionDenied()),
    "403 for a form": expired_form,
    "404": lambda page: page.goto("/nowhere/"),
    "405": lambda page: page.goto("/armies/starters/takeda/"),
    "413": raising(OverLimit(413, "A request may be 1 MB at most.")),
    "429": raising(OverLimit(429, "One network may have 2 new decks an hour.", 600)),
    "500": raising(ZeroDivisionError()),
    "503": raising(OperationalError()),
}


NAMES = [*ERRORS, *(name for name in ROUTES if EXPECTED[name]["GET"] and name not in NOT_PAGES)]


def path_of(world, name):
    if name == "pregame:build":  # It is open only before the lists are in.
        return world.path(ROUTES[name], id=world.waiting["pregames"].pk)
    return "/" if name in ERRORS else world.path(ROUTES[name])


def reader_of(world, path):
    for who in PEOPLE:
        if world.visitors[who].get(path).status == 200:
            return world.visitors[who]
    raise AssertionError(f"{path} gives nobody a page")


def become(page, site, visitor):
    page.goto("/healthz")  # A live page would notice that its player had gone, and reload.
    page.context.clear_cookies()
    cookies = visitor.cookies
    page.context.add_cookies([{"name": key, "value": cookies[key], "url": site.url} for key in cookies])


@pytest.mark.parametrize("width", LOOKS)
def test_each_passes_axe_fits_its_screen_and_works_by_keyboard(visit, site, settings, width):
    settings.SENDS_MAIL = True
    world, page, faults, reader = World(), visit("/healthz"), [], None
    page.set_viewport_size({"width": width, "height": 740})
    page.emulate_media(color_scheme=LOOKS[width])
    for name in NAMES:
        path = path_of(world, name)
        before, reader = reader, reader_of(world, path)
        if reader is not before or name in ERRORS:
            become(page, site, reader)
        status = int(name[:3]) if name in ERRORS else 200
        assert (ERRORS[name](page) if name in ERRORS else page.goto(path)).status == status, name
        assert page.title().endswith("· Sengoku"), name
        faults += faults_of(page, name)
        page.errors[:] = [error for error in page.errors if f"status of {status}" not in error]
    assert not faults, "\n".join(faults)
