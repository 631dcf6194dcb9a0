import os
import struct
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.browser.test_pregame_pages import begin, sit  # noqa: F401


def test_the_table_is_saved_as_a_png_or_failing_that_an_svg(begin, sit):  # noqa: F811
    page = sit(begin().run_to("battle"), 0)
    page.locator("#menu > summary").click()
    page.get_by_role("link", name="Save the table as an image").click()
    page.evaluate("() => { HTMLCanvasElement.prototype.toBlob = done => done(null) }")
    page.get_by_role("button", name="Save as PNG").click()
    expect(page.get_by_role("alert")).to_contain_text("Save the SVG instead")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save as SVG").click()
    assert saved.value.suggested_filename == "table-aiko-v-ben.svg"

    page.reload()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save as PNG").click()
    png = saved.value.path().read_bytes()
    assert saved.value.suggested_filename == "table-aiko-v-ben.png"
    assert png[1:4] == b"PNG" and struct.unpack(">I", png[16:20]) == (2400,)
    assert len(png) > 100_000, "A blank picture packs far smaller."
    if folder := os.environ.get("SCREENSHOTS"):
        (Path(folder) / "saved-table.png").write_bytes(png)
    look_at(page, "save-table")
