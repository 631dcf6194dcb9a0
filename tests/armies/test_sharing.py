"""Printing a list and sharing it, and what each keeps secret."""

import re
from dataclasses import replace
from html import unescape

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags
from markupsafe import escape

from armies.catalogues.glossary import special_rule
from armies.models import ArmyList
from armies.rules.army import Army, Clan, General, Unit
from core.accounts.models import Player
from core.ui.templating import explained
from tests.armies.building import CATALOGUE, army_of, example, unit

# 757 points, of which Flank March and Ambush are 50.
TAKEDA = replace(example("takeda.json"), notes="Hide in the wood.")


def main(response):
    assert response.status_code == 200
    return response.text.split("<main")[1].split("</main>")[0]


def words(response):
    return " ".join(unescape(strip_tags(main(response))).split())


def printed(saved, query=""):
    return saved.client.get(f"{saved.url}print/{query}")


def row(saved):
    return ArmyList.with_deleted.get(id=saved.id)


def press(saved, do, **fields):
    fields = {"do": do, "key": row(saved).share_key} | fields
    return saved.client.post(f"{saved.url}share/", fields, follow=True)


def link(saved):
    press(saved, "make")
    return f"/lists/{row(saved).share_key}/"


def copy_taken(client, url):
    return ArmyList.objects.get(id=client.post(f"{url}copy/").url.split("/")[2])


def preview(response):
    return dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)"', response.text))


def test_secrets_are_printed_only_on_request(save):
    saved = save(TAKEDA)
    hidden, shown = words(printed(saved, "?show=both")), words(printed(saved, "?stratagems=1"))
    assert "707 of 800 points" in hidden and "Your stratagems and notes are left out" in hidden
    assert "757 of 800 points" in shown
    for secret in "Flank March", "Ambush", "Hide in the wood.":
        assert secret in shown and secret not in hidden


def test_the_owner_is_told_when_only_the_stratagems_break_a_rule(save):
    page = words(printed(save(replace(TAKEDA, limit=750))))
    assert "Not legal" in page and "With them the list breaks a rule." in page
    assert "over its limit" not in page


def test_a_roster_gives_each_choice_and_only_the_rules_in_use(save):
    army = army_of(
        "tokugawa", unit("ashigaru-teppo", "obstacle", count=2), unit("ashigaru-teppo", "obstacle")
    )
    response = printed(save(army))
    # 27, with 1 for First Fire and 5 for the obstacle.
    assert "3 × Ashigaru with Teppo + First Fire + Linear Obstacle 3 2 5+ 3" in words(response)
    assert "Linear Obstacle 33 99" in words(response)
    assert "Clan 1 rating 8 leader 40 points 139" in words(response)
    assert re.findall(r"<dt>([\w ]+)", main(response)) == [
        *("Elite", "Fanatics", "First Fire", "Hatamoto", "Linear Obstacle", "Swordsmen", "Tough Fighters")
    ]


def test_each_unit_has_a_card_with_a_box_for_each_point_of_stamina(save):
    army = army_of("oda", unit("ashigaru-teppo", count=3), unit("cannon"))
    cards = main(printed(save(army), "?show=cards")).split("<article")[1:]
    assert [card.count('class="box"') for card in cards] == [4, 3, 3, 3, 2]
    assert "3 of 3" in cards[3] and "Clan 1, rating 8" in cards[3]


@pytest.mark.parametrize("count", [0, 500])
def test_the_smallest_and_largest_lists_print(save, count):
    units = tuple(Unit(n + 2, "ronin", name=str(n)) for n in range(count))
    page = main(printed(save(Army("Host", "oda", clans=(Clan(1, units=units),))), "?show=both"))
    assert page.count("<article") == page.count('class="line"') == count


def test_an_unknown_choice_of_parts_gives_the_roster(takeda):
    assert main(printed(takeda, "?show=%00x&stratagems=no")) == main(printed(takeda))


def test_only_the_owner_prints_or_shares(takeda, outsider):
    assert outsider.get(f"{takeda.url}print/").status_code == 404
    assert outsider.get(f"{takeda.url}share/").status_code == 404
    assert outsider.post(f"{takeda.url}share/", {"do": "make"}).status_code == 404
    assert "Make a link" in words(takeda.client.get(f"{takeda.url}share/"))
    assert row(takeda).share_key == ""


def test_a_link_is_made_once_and_revoked_for_good(takeda, stranger):
    before, first = row(takeda), link(takeda)
    assert link(takeda) == first
    page = main(press(takeda, "show"))
    assert first in page and "QR code" in page
    assert "Flank March" in words(stranger.get(first))

    press(takeda, "revoke")
    second = link(takeda)
    assert stranger.get(first).status_code == stranger.post(f"{first}copy/").status_code == 404
    assert "Flank March" not in words(stranger.get(second))
    assert (row(takeda).changed, row(takeda).revision) == (before.changed, before.revision)


@pytest.mark.parametrize("key", ["an-earlier-key", "", "\0"])
def test_a_stale_page_cannot_show_secrets_on_a_later_link(takeda, key):
    link(takeda)
    assert "nothing was changed" in words(press(takeda, "show", key=key))
    assert not row(takeda).share_stratagems


def test_a_deleted_list_is_not_shared(takeda, stranger):
    url = link(takeda)
    ArmyList.objects.update(deleted=timezone.now())
    assert stranger.get(url).status_code == stranger.post(f"{url}copy/").status_code == 404


def test_a_visitor_sees_the_list_as_it_is_now_and_nothing_of_its_owner(takeda, stranger):
    url = link(takeda)
    takeda.do("remove-unit 13")
    players = Player.objects.count()
    response = stranger.get(url)
    assert stranger.get(f"{url}copy/").url == url
    assert Player.objects.count() == players
    assert takeda.id not in response.text and "Aiko" not in response.text
    assert response["X-Robots-Tag"] == "noindex, nofollow"
    tags = preview(response)
    assert tags["title"] == "Takeda at Nagashino"
    assert tags["description"] == "Takeda · 670 of 800 points · 14 units"  # 707, less 37 for the ronin.
    assert tags["url"] == f"http://testserver{url}"
    assert stranger.get(tags["image"]).getvalue().startswith(b"\x89PNG")


def test_each_faction_has_a_picture():
    assert [id for id in CATALOGUE.faction if not finders.find(f"armies/previews/{id}.png")] == []


def test_lists_that_differ_only_in_secrets_give_a_visitor_the_same_bytes(save):
    plain = replace(TAKEDA, stratagems=(), notes="")
    # These break three rules, one of them the limit.
    cunning = replace(TAKEDA, stratagems=("ambush",) * 4)

    def seen(army):
        saved, visitor = save(army), Client()
        url = link(saved)
        responses = [visitor.get(url + query) for query in ("", "?show=cards", "?show=both&stratagems=1")]
        pages = [
            (sorted(each.headers), re.sub(r'value="\w{64}"', "", each.text.replace(url, "")))
            for each in responses
        ]
        copy = copy_taken(visitor, url)
        return pages, copy.army, copy.last_id, copy.revision, copy.versions.count()

    assert seen(plain) == seen(cunning)


def test_a_copy_is_a_new_guests_own_and_keeps_the_catalogue(save, stranger):
    club = CATALOGUE.model_validate(CATALOGUE.model_dump() | {"name": "Our club", "general_points": 45})
    saved = save(TAKEDA, club)
    url = link(saved)
    press(saved, "show")
    assert "762 of 800 points" in words(stranger.get(url))
    assert "Catalogue: Our club, version 1" in words(stranger.get(url))
    copy = copy_taken(stranger, url)
    assert (copy.army, copy.catalogue, copy.share_key) == (TAKEDA, club, "")
    assert copy.owner != saved.client.player

    stranger.post(copy.get_absolute_url(), {"do": "remove-unit 13"})
    copy.refresh_from_db()
    assert (copy.army.unit_count, saved.army.unit_count) == (14, 15)
    press(saved, "hide")
    assert copy_taken(stranger, url).army == replace(TAKEDA, stratagems=(), notes="")


@pytest.mark.parametrize("name", ["武田 Ōtomo ?/\\&:#%*", "<b>x</b>", '"><i>'])
def test_names_stay_text(save, stranger, name):
    clan = Clan(1, name, units=(Unit(2, "ronin", name=name),))
    saved = save(Army(name, "other", None, General(name), (clan,), house=name, notes=name))
    url = link(saved)
    shared = [press(saved, "show"), stranger.get(f"{url}?show=both")]
    for response in *shared, printed(saved, "?show=both&stratagems=1"):
        assert escape(name) in main(response) and name not in response.text
    assert unescape(preview(shared[1])["title"]) == name
    assert unescape(preview(shared[1])["description"]).startswith(name)


def test_every_special_rule_explains_itself_on_a_tap():
    names = {name for entry in CATALOGUE.units for name in entry.special}
    names |= {option.gains for option in CATALOGUE.options if option.gains}
    assert {"Small Unit", "Bows", "Elite 5+", "Linear Obstacle"} < names
    for name in names:
        term = special_rule(name, CATALOGUE.figures)
        assert re.findall(r'popovertarget="term-([\w-]+)"', explained(name)) == [term.id], name
        (sheet,) = (
            each
            for each in render_to_string("ui/glossary.html").splitlines()
            if f'id="term-{term.id}"' in each
        )
        assert term.meaning and escape(term.meaning) in sheet
        ours = name in ("Hatamoto", "Nagae Yari", "Linear Obstacle")
        assert ("The rulebook decides." in sheet) != ours, name


def test_a_clubs_own_rule_is_not_mistaken_for_one_that_it_names():
    assert special_rule("Elite Guard", CATALOGUE.figures) is None
