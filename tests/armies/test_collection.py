"""The collection's page, and an army raised from it."""

import io
import re
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armies.catalogues.services import take_copy
from armies.collection import change_holdings, holdings_of
from armies.models import ArmyList, Collection
from armies.rules.catalogue import Catalogue
from armies.rules.edits import new_army
from armies.rules.holdings import Holdings, Line
from armies.rules.owning import to_do
from core.accounts.models import Player
from tests.armies.building import CATALOGUE
from tests.armies.collecting import owned_by, set_owned
from tests.armies.many import FORM_TOKEN

PAGE, MUSTER = "/armies/collection/", "/armies/collection/army/"
HORSE = "kind:horsemen"


def as_shown(page):
    fields = re.findall(r'name="((?:owned-|painted-|size-|was)[^"]*)" value="([^"]*)"', page.text)
    return {name: value.replace("&amp;", "&") for name, value in fields}


def lines(client):
    return holdings_of(client.player.pk).lines


def upload(data):
    return {"file": SimpleUploadedFile("collection.json", data), "import": ""}


def club_of(count, name="club"):
    ronin = CATALOGUE.unit["ronin"].model_dump()
    units = [ronin | {"id": f"{name}-{n}", "name": f"<b>Ninja {n}</b>"} for n in range(count)]
    return Catalogue.model_validate(CATALOGUE.model_dump() | {"units": [*CATALOGUE.units, *units]})


def test_a_stranger_becomes_a_guest_by_saving_and_a_refusal_keeps_what_was_typed(stranger):
    typed = {"owned-ronin": "two", "owned-monks": "3", "painted-monks": "4", "owned-cannon": "1000"}
    refused = stranger.post(PAGE, typed)
    assert (refused.status_code, Player.objects.count()) == (422, 0)
    assert typed.items() <= as_shown(refused).items()
    assert "Enter 999 or less." in refused.text and "More are painted than the 3 owned." in refused.text
    stranger.post(PAGE, {"owned-ronin": "2", "owned-monks": "24", "painted-monks": "0", "size-monks": "12"})
    assert holdings_of(Player.objects.get().pk).lines == {"ronin": Line(2), "monks": Line(24, 0, 12)}


def test_a_box_is_added_once_however_often_it_is_asked_for_but_a_second_can_be(owner):
    for token in FORM_TOKEN, FORM_TOKEN, {}:
        owner.post(PAGE, token | {"add-box": "0", "was": "", "owned-ronin": "1"})
    assert (lines(owner)[HORSE], lines(owner)["ronin"]) == (Line(12, 0), Line(1))
    assert 'name="add-box" value="1"' in owner.get(PAGE).text
    for button, had, horsemen in ("add", 1, 24), ("add", 1, 24), ("remove", 2, 12), ("remove", 2, 12):
        owner.post(PAGE, {f"{button}-box": had})
        assert lines(owner)[HORSE].owned == horsemen


def test_an_old_page_changes_only_what_was_typed_on_it(owner):
    set_owned(owner.player, {"cannon": 2, "monks": 1})
    old = as_shown(owner.get(PAGE))
    set_owned(owner.player, {"ronin": 4, "monks": 5})
    owner.post(PAGE, old | {"owned-samurai-yari": "3", "owned-cannon": "", "painted-monks": "2"})
    assert lines(owner) == {"ronin": Line(4), "monks": Line(5, 2), "samurai-yari": Line(3)}


def test_a_number_changed_on_both_pages_is_asked_about(owner):
    old = as_shown(owner.get(PAGE))
    set_owned(owner.player, {"ronin": 4, "monks": 5})
    asked = owner.post(PAGE, old | {"owned-ronin": "2", "owned-cannon": "1"})
    assert "changed to 4 on another page" in asked.text
    assert owned_by(owner.player.pk) == {"ronin": 4, "monks": 5}
    owner.post(PAGE, as_shown(asked))
    assert owned_by(owner.player.pk) == {"ronin": 2, "monks": 5, "cannon": 1}


def test_a_row_of_an_earlier_release_keeps_its_numbers(owner):
    Collection.objects.create(owner=owner.player, counts={"ronin": 7, "ashigaru-yari": 3})
    owner.post(PAGE, as_shown(owner.get(PAGE)) | {"add-box": "0"})
    stock = holdings_of(owner.player.pk).stock(CATALOGUE)
    assert (stock.more("ronin", {}), stock.more("ashigaru-yari", {})) == (7, 3 + 4)
    assert as_shown(owner.get(PAGE))["owned-ashigaru-yari"] == "3"


def test_signing_in_keeps_the_fuller_of_each_line_and_one_box(owner, opponent):
    theirs = {"ronin": Line(12, 6, 12), "monks": Line(36, 0, 12), "cannon": Line(1), HORSE: Line(12, 5)}
    change_holdings(opponent.player, lambda held: held.with_boxes(1).with_lines(theirs))
    change_holdings(owner.player, lambda held: held.with_boxes(1))
    set_owned(owner.player, {"ronin": 2, "monks": 1})
    owner.player.take_over(opponent.player)
    joined = Holdings().with_boxes(1).with_lines(theirs | {"ronin": Line(2)})
    assert holdings_of(owner.player.pk) == joined
    owner.post(PAGE, {"owned-monks": "12"})
    assert holdings_of(owner.player.pk) == joined.with_lines({"monks": Line(12, 0, 12)})


def test_the_export_and_the_personal_download_import_for_another_player(owner, opponent):
    held = change_holdings(
        owner.player, lambda held: held.with_boxes(2).with_lines({"club-x": Line(9, 3, 4)})
    )
    exported = owner.get(f"{PAGE}?download").content
    everything = zipfile.ZipFile(io.BytesIO(owner.get("/you/everything.zip").getvalue()))
    assert everything.read("collection.json") == exported
    set_owned(opponent.player, {"ronin": 1})
    for _ in range(2):
        page = opponent.post(PAGE, upload(exported), follow=True)
        assert holdings_of(opponent.player.pk) == held.with_lines({"ronin": Line(1)})
    assert "no catalogue of yours has them yet: club-x" in page.text
    assert as_shown(page)["owned-club-x"] == "9"


def test_a_bad_file_changes_nothing_and_keeps_what_was_typed(owner):
    refused = owner.post(PAGE, upload(b'{"monks": 1, "ronin": -1}') | {"owned-cannon": "2"})
    assert "must be 0 or more" in refused.text and as_shown(refused)["owned-cannon"] == "2"
    assert "Choose a file" in owner.post(PAGE, {"import": ""}).text
    assert lines(owner) == {}


def test_the_page_of_several_full_catalogues_can_be_posted_whole(save, owner, outsider):
    lists = [save(new_army("oda", 800, club), club) for club in (club_of(85, name) for name in "abcd")]
    page = owner.get(PAGE)
    assert "40 more lines do not fit" in page.text and "<b>Ninja" not in page.text
    assert owner.post(PAGE, as_shown(page) | {"owned-ronin": "1"}).status_code == 302
    for name, each in zip("abcd", lists, strict=True):
        assert owner.post(f"{PAGE}?list={each.id}&then=list", {f"owned-{name}-84": "3"}).url == each.url
    assert owned_by(owner.player.pk) == {"ronin": 1} | {f"{name}-84": 3 for name in "abcd"}
    assert "owned-a-0" not in outsider.get(PAGE).text


def test_only_its_owner_sees_what_a_list_lacks(owner, outsider, takeda):
    set_owned(owner.player, {"ashigaru-yari": 777})
    ArmyList.objects.update(share_key="shared")
    assert "To buy: 1 unit of Mounted Hatamoto" in takeda.page()
    for client in owner, outsider:
        assert "To buy" not in client.get("/lists/shared/").text
    assert outsider.get(f"{PAGE}?list={takeda.id}").status_code == 404
    assert outsider.get(f"{PAGE}?download").json() == {}


@pytest.mark.parametrize("faction", ["tokugawa", "shimazu", "mori"])
def test_the_box_makes_a_legal_army_for_houses_with_and_without_perks(owner, faction):
    assert owner.post(f"{PAGE}?then=army", {"add-box": "0"}).url == MUSTER
    for _ in range(2):
        owner.post(MUSTER, FORM_TOKEN | {"faction": faction, "limit": "500"})
    made = ArmyList.objects.get()
    assert made.summary.verdict.legal and made.army.faction == faction
    assert not to_do(made.army, CATALOGUE, holdings_of(owner.player.pk)).buy
    assert made.army.unit_count >= 10 and len(made.army.clans) <= 3


def test_figures_that_make_no_legal_army_say_why(owner):
    assert "First say which figures" in owner.post(MUSTER, {"faction": "oda", "limit": "500"}).text
    owner.post(PAGE, {"add-box": "0"})
    assert "Peasants" in owner.post(MUSTER, {"faction": "ikko-ikki", "limit": "500"}).text
    assert "Raise the limit to" in owner.post(MUSTER, {"faction": "oda", "limit": "50"}).text
    assert "has changed" in owner.post(MUSTER, {"faction": "oda", "limit": "500", "catalogue": "old"}).text
    assert not ArmyList.objects.exists()


def test_an_army_is_raised_on_a_clubs_catalogue(owner):
    club = take_copy(owner.player, club_of(85))
    set_owned(owner.player, {"hatamoto-foot": 1, "club-84": 3})
    owner.post(MUSTER, {"faction": "oda", "limit": "250", "catalogue": club.newest_id})
    made = ArmyList.objects.get()
    assert made.catalogue == club.catalogue
    assert [(unit.type, unit.count) for unit in made.army.units] == [("hatamoto-foot", 1), ("club-84", 3)]
