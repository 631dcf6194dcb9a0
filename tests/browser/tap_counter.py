"""Phones of 360 x 640 whose taps are counted."""

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}
ON_TOP = """element => {
    const {x, y, width, height} = element.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    return element.contains(hit) || [...element.labels ?? []].some(label => label.contains(hit));
}"""


def expect_in_first_screen(target):
    """It is wholly in view and uncovered, on a page that has not been scrolled."""
    expect(target).to_be_visible()
    target.page.evaluate("scrollTo(0, 0)")
    expect(target).to_be_in_viewport(ratio=0.99)
    assert target.evaluate(ON_TOP), f"Something covers {target}"


class TapCounter:
    """Its length is the number of taps so far, on all its phones. `taps` says what each was."""

    def __init__(self, visit):
        self.visit, self.taps = visit, []

    def __len__(self):
        return len(self.taps)

    def phone(self, path="/", **options):
        """A newcomer's phone, already open at the page."""
        page = self.visit(path, width=PHONE["width"], **options)
        page.set_viewport_size(PHONE)
        return page

    def scan(self, shown_on, **options):
        """Another newcomer's phone scans the code that a page shows, which counts as one tap."""
        expect_in_first_screen(shown_on.locator("#invitation .qr"))
        self.taps.append("scan")
        return self.phone(shown_on.locator("#invitation-link").input_value(), **options)

    def tap(self, target):
        """Taps something in the first screen."""
        expect_in_first_screen(target)
        self.taps.append(
            target.evaluate("e => (e.labels?.[0] ?? e).textContent.replace(/\\s+/g, ' ').trim()")
        )
        target.tap()

    def send(self, button):
        """Taps a button that posts, and waits until its answer is on the page."""
        page = button.page
        with page.expect_response(
            lambda answer: answer.request.method == "POST" and _is_sent(answer)
        ) as sent:
            self.tap(button)
        if sent.value.status == 302:
            page.wait_for_url(f"**{sent.value.headers['location']}")
        expect(page.locator("form.htmx-request")).to_have_count(0)


def _is_sent(answer):
    """Tells a move or a plain form from what scripts post unasked."""
    request = answer.request
    is_move = "hx-request" in request.headers and "sengoku-draft" not in request.headers
    return request.is_navigation_request() or is_move
