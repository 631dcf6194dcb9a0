"""The bids, their reveal and each decision, on the smallest phone."""

from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.browser.playing import tap
from tests.browser.test_pregame_pages import begin, sit  # noqa: F401

SHOWN = """boxes => Object.fromEntries(
    boxes.map(box => [box.name, Number(box.value || box.placeholder)]).filter(([, koku]) => koku))"""
# Nothing lies over its middle, such as a button that sticks to the foot of the screen.
UNCOVERED = """each => {
    scrollTo(0, 0);
    const {left, right, top, bottom} = each.getBoundingClientRect();
    return bottom <= innerHeight && each.contains(document.elementFromPoint((left + right) / 2, bottom - 2));
}"""


def shown(page):
    return page.locator(".bids .number").evaluate_all(SHOWN)


def area(page, name):
    return page.get_by_role("checkbox", name=name)


def in_view(locator):
    expect(locator.first).to_be_visible()
    assert all(each.evaluate(UNCOVERED) for each in locator.all())


def test_bids_and_decisions_fit_one_screen(begin, sit, dice):  # noqa: F811
    match = begin().run_to("allocation")
    page = sit(match, 0)
    page.set_viewport_size({"width": 360, "height": 640})
    in_view(page.locator("#chests, .bids label, #step-allocation .primary"))
    look_at(page, "bids-empty")
    page.get_by_role("button", name="Odds").click()
    expect(page.get_by_role("dialog", name="The odds")).to_contain_text("defects 1 in 18")
    look_at(page, "bids-odds")
    page.keyboard.press("Escape")

    area(page, "Ninja").click()
    area(page, "Logistics").press("Space")
    assert shown(page) == {"logistics": 300, "ninja": 300}
    page.get_by_role("button", name="More: Ninja").click()
    assert shown(page) == {"logistics": 275, "ninja": 325}
    area(page, "Weapons").click()
    assert shown(page) == {"logistics": 138, "weapons": 137, "ninja": 325}
    # 275 koku back two areas, so the oldest gives way.
    area(page, "Terrain").click()
    assert shown(page) == {"weapons": 138, "ninja": 325, "terrain": 137}
    expect(page.locator(".purse")).to_contain_text("Too few koku")
    page.get_by_role("textbox", name="Ninja").fill("450")
    expect(page.locator(".purse")).to_have_text("50 koku too many")
    page.get_by_role("textbox", name="Ninja").fill("101")
    for name in "Logistics", "Dirty tricks":
        area(page, name).click()
    bids = {"logistics": 125, "weapons": 125, "ninja": 101, "dirty-tricks": 125, "terrain": 124}
    assert shown(page) == bids
    look_at(page, "bids-made")
    tap(page, "Seal my bids")
    assert {id: koku for id, koku in match.seen(0).secrets.bids.items() if koku} == bids
    look_at(page, "bids-sealed")

    # All seven areas are contested, which makes the tallest card.
    match.play(1, "bids", shinobi=200, subversion=200, terrain=200)
    in_view(page.locator("#reveal, #step-choice :is(.choice:has(:checked), .primary)"))
    look_at(page, "bids-choice")
    # A fourth tick lets the least of the suggestions go.
    area(page, "Weapons").click()
    expect(page.locator("#step-choice :checked")).to_have_count(3)
    area(page, "Weapons").click()
    page.locator("#step-choice [type=checkbox]:not(:checked)").first.click()
    expect(area(page, "Weapons")).not_to_be_checked()
    dice += [6, 6, 4, 6, 4, 1]
    tap(page, "Keep these three")
    in_view(page.locator("#reveal, #step-logistics :is(select, .primary)"))
    look_at(page, "bids-logistics")
    tap(page, "Add to my army")

    other = sit(match, 1, color_scheme="dark")
    other.set_viewport_size(page.viewport_size)
    in_view(other.locator("#reveal, #step-garrison :is(.choice:has(:checked), .primary)"))
    look_at(other, "bids-garrison")
    tap(other, "Send to garrison")
    in_view(page.locator("#step-ninja :is(.choice:has(:checked), .primary)"))
    look_at(page, "bids-ninja")
    tap(page, "Send the ninja")
    expect(other.locator("#step-selection")).to_be_visible()
    in_view(other.locator("#reveal"))
    look_at(other, "bids-revealed")
