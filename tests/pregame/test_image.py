import re
from dataclasses import replace
from xml.etree import ElementTree

from django.conf import settings
from django.template.loader import render_to_string

from pregame.presenters.image import CONTOURS, Image
from tests.pregame.table_talk import Match

SVG = "{http://www.w3.org/2000/svg}"


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_the_image_stands_alone_and_faces_whoever_saves_it(match, owner, opponent, stranger, outsider):
    match.run_to("battle")
    response = owner.get(f"{match.url}table.svg")
    svg = response.content.decode()
    assert response["Content-Type"].startswith("image/svg+xml")
    assert re.fullmatch(r'attachment; filename="table-[\w-]+\.svg"', response["Content-Disposition"])
    assert {"Forest 1", "Field 2", "River 3", "Near maku", "12″", "A table of 72″ × 48″"} <= set(texts(svg))
    assert "Marsh" not in svg and "href" not in svg
    assert set(re.findall(r"url\(#([\w-]+)\)", svg)) <= set(re.findall(r'id="([\w-]+)"', svg))
    # The forest stands 20″ from the host's left and 18″ from their edge.
    assert "translate(20.0 30.0)" in svg
    assert "translate(52.0 18.0)" in opponent.get(f"{match.url}table.svg").content.decode()
    assert stranger.get(f"{match.watch}table.svg").content == response.content
    assert outsider.get(f"{match.url}table.svg").status_code == 404
    assert f'href="{match.watch}table/"' in stranger.get(match.watch).content.decode()


def test_a_players_own_ambush_is_not_in_it(match, owner):
    match.run_to("plans")
    before = owner.get(f"{match.url}table.svg").content
    match.play(0, "plans", troops0="none", troops1=match.clan(0, 0).id, where1="1-in")
    assert match.seen(0).secrets.plans[1].spot
    assert owner.get(f"{match.url}table.svg").content == before


def test_any_name_stays_text(match):
    board = match.run_to("plans").board
    image = Image(replace(board, pieces=()), 0, ["<b>武田&\x08\uffff", "W" * 40])
    assert f"<b>武田&   v {'W' * 40}" in texts(render_to_string("pregame/image.svg", {"image": image}))
    assert image.title.size * 40 < image.inside


def test_with_nothing_to_draw_it_leads_back_to_the_game(owner, opponent, dice):
    match = Match(owner, opponent, dice)
    for end in ("table/", "table.svg"):
        assert owner.get(match.url + end, follow=True).request["PATH_INFO"] == match.url


def test_its_hills_have_the_colours_of_the_pages():
    css = (settings.STATICFILES_DIRS[0] / "pregame/table.css").read_text()
    for kind, fills in CONTOURS.items():
        assert tuple(re.findall(rf"\.{kind} .*?fill: (#\w+)", css)) == fills
