"""The rules page, and the links to it."""

import re
from pathlib import Path

from core.ui.templating import explained

ROOT = Path(__file__).parents[2]
CAMPAIGN_RULINGS = {*range(43, 71), *range(100, 107)}


def rulings_on(page):
    return set(re.findall(r'<li id="(R\w+)"><b>Our ruling', page.text))


def test_every_ruling_of_the_list_the_pregame_and_the_battle_is_marked_as_ours(stranger):
    assert {f"R{number}" for number in range(1, 43)} <= rulings_on(stranger.get("/rules/"))


def test_each_ruling_is_linked_from_where_it_applies_and_no_link_dangles(stranger):
    apps = "armies", "pregame", "battles", "campaigns"
    folders = [*apps, *(f"templates/{each}" for each in (*apps, "catalogues", "engine"))]
    sources = [
        path
        for folder in folders
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".toml")
    ]
    # Several numbers may share one string.
    named = (each for path in sources for each in re.findall(r'"((?:R\d+[a-z]? ?)+)"', path.read_text()))
    linked = {number for each in named for number in each.split()}
    page = stranger.get("/rules/")
    assert linked <= rulings_on(page)
    for group in re.findall(r'<ul class="rulings plain">.*?</ul>', page.text, re.S):
        numbers = set(re.findall(r'<li id="(R\w+)"', group))
        # A campaign's page has one "Why?" for a topic, which leads to the list of its rulings.
        is_campaign = all(int(re.sub(r"\D", "", each)) in CAMPAIGN_RULINGS for each in numbers)
        assert numbers & linked if is_campaign else numbers <= linked, numbers - linked


def test_a_term_explains_itself_and_the_text_around_it_stays_text(stranger):
    assert explained("<i>Nagae Yari</i> & kokum") == (
        '&lt;i&gt;<button type="button" class="term" popovertarget="term-nagae-yari">Nagae Yari</button>'
        "&lt;/i&gt; &amp; kokum"
    )
    assert explained("Nagae Yari). <") == f'<span class="unbroken">{explained("Nagae Yari")}).</span> &lt;'
    page = stranger.get("/rules/").text
    assert set(re.findall(r'popovertarget="([\w-]+)"', page)) <= set(
        re.findall(r' id="([\w-]+)" popover', page)
    )


def test_the_credits_name_the_booklet_that_we_follow_and_its_successor(stranger):
    for text in stranger.get("/credits/").text, (ROOT / "README.md").read_text():
        assert re.search(
            r"follow \S*Armies of the Daimyos.*Tim Greene.*not follow.*Wars of the Samurai", text
        )
        assert "fan-made Sengoku" not in text


def test_a_browser_that_shows_a_plain_file_finds_an_icon(stranger):
    assert stranger.get("/favicon.ico", follow=True)["Content-Type"] == "image/svg+xml"
