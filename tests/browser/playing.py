"""What the browser tests of the pregame share."""

from playwright.sync_api import expect


def tap(page, name):
    """Press the button that sends a move, and wait for the answer."""
    with page.expect_response(lambda r: r.request.method == "POST" and not r.url.endswith("/judge/")):
        page.get_by_role("button", name=name).click()
    expect(page.locator("form.htmx-request")).to_have_count(0)


def open_menu(page, panel=""):
    """Opens the game's menu, and the panel with that id."""
    for fold in filter(None, ("menu", panel)):
        if page.locator(f"#{fold}").get_attribute("open") is None:
            page.locator(f"#{fold} > summary").click()


def status(page):
    return expect(page.locator("#status"))


def on_screen(page, across, up):
    """Where a point of the table is, given in inches from the player's left and own edge."""
    table = page.locator("[data-editor] .table > svg").first
    table.evaluate("svg => svg.scrollIntoView({block: 'center'})")
    return table.evaluate(
        """(svg, [x, y]) => {
            const at = new DOMPoint(x, svg.dataset.depth - y).matrixTransform(svg.getScreenCTM());
            return [at.x, at.y];
        }""",
        [across, up],
    )


def drag(page, start, end):
    """With a finger on a phone, and with the mouse elsewhere."""
    (x, y), (u, v) = on_screen(page, *start), on_screen(page, *end)
    if page.viewport_size["width"] < 600:
        session = page.context.new_cdp_session(page)
        for kind, points in (
            ("Start", [(x, y)]),
            ("Move", [((x + u) / 2, (y + v) / 2)]),
            ("Move", [(u, v)]),
            ("End", []),
        ):
            touches = [{"x": px, "y": py} for px, py in points]
            session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    else:
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(u, v, steps=3)
        page.mouse.up()


def position(page, suffix=""):
    return tuple(float(page.locator(f'[data-editor] [name="{axis}{suffix}"]').input_value()) for axis in "xy")


def drag_to(page, end, suffix=""):
    drag(page, position(page, suffix), end)
