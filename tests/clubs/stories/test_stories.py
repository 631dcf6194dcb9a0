import io
import json
import zipfile

import pytest
from django.test import Client

from campaigns import services as campaigns
from campaigns.rules import contingents, raids, reports, stand_ins
from campaigns.rules.alliances import OfferAlliance
from campaigns.rules.state import Outcome
from clubs import members
from clubs.models import Club as ClubRow
from clubs.stories import services
from clubs.stories.models import Photo, Story, stamp_of
from core.engine import live
from sengoku.personal.deletion import delete_player
from tests.campaigns.club import MORI, ODA, TAKEDA, Club
from tests.clubs.stories.pictures import SVG, VIDEO, bomb, plain, sideways, upload
from tests.conftest import guest_client

BATTLE, RAID = "battles/1-1/", "battles/1-101/"
WORDS = "The ford held until dusk."


def at_battle():
    """Oda, who organises, meets Mori at Settsu. Takeda looks on."""
    club = Club().begin({ODA: "Kyoto", MORI: "Fukuyama"})
    club.march({ODA: "Settsu", MORI: "Settsu"})
    return club


@pytest.fixture
def club(db):
    return at_battle()


def tell(club, seat=MORI, text=WORDS, photos=(), at=BATTLE, **fields):
    sent = {"text": text, "photos": list(photos)} | fields
    return club.clients[seat].post(f"{club.url}{at}story/", sent, follow=True)


def shades(*numbers):
    return [upload(plain(number), f"{number}.png") for number in numbers]


def remove(client, **fields):
    return client.post(f"/stories/{Story.objects.get().pk}/remove/", {"back": "/campaigns/"} | fields)


def test_both_players_tell_it_and_the_club_reads_it(club):
    tell(club, MORI, "<b>We</b> stood.\r\nThen ran.", [upload(sideways())])
    tell(club, ODA)
    page = club.clients[TAKEDA].get(club.url + BATTLE).text
    assert "Ben, for Mori" in page and "&lt;b&gt;We&lt;/b&gt; stood.\nThen ran." in page
    assert "Aiko, for Oda" in page and WORDS in page
    assert Photo.objects.get().small_url in page
    assert "story-form" not in page and "Remove" not in page
    assert tell(club, TAKEDA).status_code == tell(club, at="battles/1-2/").status_code == 404


def test_a_partner_and_a_stand_in_tell_it_under_their_own_names(club):
    partner, stand_in = club.clients["partner"], club.clients["stand-in"] = (
        guest_client("Emil"),
        guest_client("Fumi"),
    )
    campaigns.add_partner(club.id, MORI, partner.player)
    members.join(club.campaign.club, stand_in.player)
    club.do(ODA, stand_ins.NameStandIn(1, stand_in.player.pk))
    for seat in ODA, MORI:
        club.do(seat, reports.OfferDice(1))
    tell(club, "partner")
    page = tell(club, "stand-in", photos=shades(1)).text
    assert "Emil, for Mori" in page and "Fumi, for Oda" in page


def test_the_player_of_a_contingent_tells_it_too(db):
    club = Club(house_rules=("contingents",)).begin({ODA: "Kyoto", MORI: "Fukuyama", TAKEDA: "Sekigahara"})
    club.do(ODA, OfferAlliance(TAKEDA))
    club.do(TAKEDA, OfferAlliance(ODA))
    club.march()
    club.march({TAKEDA: "Omi"})
    club.march({ODA: "Settsu", MORI: "Settsu", TAKEDA: "Kyoto"})
    club.do(TAKEDA, contingents.SendContingent(1, ("AX",)))
    assert "Chen, for Takeda" in tell(club, TAKEDA, at=f"battles/{club.board.serial}-1/").text


def test_a_story_can_be_told_after_the_campaigns_end(db):
    club = Club(seats=(ODA, MORI), years=1).begin({ODA: "Kyoto", MORI: "Fukuyama"})
    club.march({ODA: "Settsu", MORI: "Settsu"})
    for seat in ODA, MORI:
        club.do(seat, reports.OfferDice(1))
    while club.board.step != "over":
        club.pass_deadline()
    assert WORDS in tell(club, photos=shades(1)).text
    assert Photo.objects.count() == 1


def test_bad_photos_are_named_and_the_text_and_good_photos_are_kept(club):
    bad = [upload(bomb(50_000), "bomb.png"), upload(VIDEO, "charge.mov"), upload(SVG, "<i>.svg")]
    page = tell(club, photos=[*shades(1), *bad, *shades(2)]).text
    for said in "bomb.png has 2500 megapixels", "charge.mov is a video", "&lt;i&gt;.svg is an SVG", WORDS:
        assert said in page
    assert Photo.objects.count() == 2


def test_a_text_that_is_too_long_comes_back_and_its_photo_is_kept(club):
    answer = tell(club, text="a" * 2001, photos=shades(1))
    assert answer.status_code == 422 and "a" * 2001 in answer.text
    assert "A story may have 2000 characters, and this has 2001." in answer.text
    assert (Story.objects.get().text, Photo.objects.count()) == ("", 1)


def test_nothing_at_all_makes_no_story(club):
    assert "Write a few words, or choose a photo." in tell(club, text=" ").text
    assert "is a video" in tell(club, text="", photos=[upload(VIDEO)]).text
    assert not Story.objects.exists()


def test_a_story_and_a_club_are_held_to_their_quotas(club, monkeypatch):
    page = tell(club, photos=shades(*range(7))).text
    assert "6.png was left out: a story has room for 6 photos." in page
    assert "The club has room for 994 more." in page
    monkeypatch.setattr(services, "PHOTOS_A_CLUB", 7)
    assert "2.png was left out: the club has all its 7 photos." in tell(club, ODA, photos=shades(1, 2)).text
    assert Photo.objects.count() == 7
    tell(at_battle(), photos=shades(1))
    assert Photo.objects.count() == 8


def test_a_networks_hourly_quota_costs_the_photo_and_not_the_text(club, settings):
    settings.PLAYERS_PER_ADDRESS = 1
    settings.HOURLY_QUOTAS = settings.HOURLY_QUOTAS | {"stories.Photo": (1, "Only %(limit)s.")}
    page = tell(club, photos=shades(1, 2)).text
    assert "2.png was left out. Only 1." in page and WORDS in page


def test_a_post_that_comes_twice_has_one_effect(club):
    for _ in range(2):
        page = tell(club, photos=shades(*range(6)), shown=stamp_of("")).text
    assert (Story.objects.count(), Photo.objects.count(), "left out" in page) == (1, 6, False)


def test_a_stale_page_adds_photos_but_does_not_undo_newer_words_unasked(club):
    tell(club)
    tell(club, text="", photos=shades(1), shown=stamp_of(""))
    refused = tell(club, text="Other words.", shown=stamp_of(""))
    assert "changed this story on another page" in refused.text and "Other words." in refused.text
    assert (Story.objects.get().text, Photo.objects.count()) == (WORDS, 1)
    assert '<input type="hidden" name="shown" id=' in refused.text
    tell(club, text="Other words.", shown="")
    assert Story.objects.get().text == "Other words."


def test_only_members_see_it_until_the_club_opens_its_page(club, monkeypatch):
    before, signalled = club.spectator.get(club.watch + BATTLE).text, []
    monkeypatch.setattr(live, "signal", lambda game, listeners: signalled.extend(listeners))
    tell(club, photos=shades(1))
    assert len(signalled) >= 3 and None not in signalled
    photo, outsider, member = Photo.objects.get(), guest_client("Emil"), guest_client("Fumi")
    members.join(club.campaign.club, member.player)

    def sees(client):
        statuses = {client.get(url).status_code for url in (photo.url, photo.small_url)}
        return WORDS in client.get(club.watch + BATTLE).text, statuses

    assert club.spectator.get(club.watch + BATTLE).text == before
    assert sees(club.spectator) == sees(outsider) == (False, {404})
    assert sees(member) == (True, {200})
    ClubRow.objects.update(is_open=True)
    assert sees(club.spectator) == (True, {200})


def test_a_photo_is_served_safely_and_a_kept_copy_is_checked_each_time(club):
    tell(club, photos=shades(1))
    photo, client = Photo.objects.get(), club.clients[TAKEDA]
    answer = client.get(photo.url)
    assert answer.content == bytes(photo.full)
    assert (answer["Content-Type"], answer["X-Content-Type-Options"]) == ("image/webp", "nosniff")
    assert (answer["Cache-Control"], answer["Cross-Origin-Resource-Policy"]) == (
        "private, no-cache",
        "same-origin",
    )
    assert "default-src 'none'" in answer["Content-Security-Policy"]
    kept = {"If-None-Match": answer["ETag"]}
    assert [each.get(photo.url, headers=kept).status_code for each in (client, Client())] == [304, 404]


@pytest.mark.parametrize("seat", [MORI, ODA])
def test_its_author_or_an_organiser_removes_a_photo_or_all_of_it(club, seat):
    tell(club, photos=shades(1, 2))
    story, (first, second) = Story.objects.get(), Photo.objects.all()
    assert remove(club.clients[TAKEDA]).status_code == remove(guest_client("Emil")).status_code == 404
    for _ in range(2):
        assert remove(club.clients[seat], photo=first.pk, back="//elsewhere.invalid/").url == "/#stories"
    assert list(Photo.objects.all()) == [second]
    for _ in range(2):
        again = club.clients[seat].post(f"/stories/{story.pk}/remove/", {"back": club.url})
        assert again.url == f"{club.url}#stories"
    assert not Story.objects.exists() and not Photo.objects.exists()


def test_a_download_has_ones_own_stories_and_deletion_takes_them(club):
    tell(club, photos=shades(1))
    tell(club, ODA, "Theirs.", shades(2))
    own = Photo.objects.first()
    with zipfile.ZipFile(io.BytesIO(club.clients[MORI].get("/you/everything.zip").getvalue())) as files:
        assert len([name for name in files.namelist() if name.startswith("stories/")]) == 2
        assert json.loads(files.read("stories/001-settsu/story.json"))["text"] == WORDS
        assert files.read("stories/001-settsu/photo-1.webp") == bytes(own.full)
    delete_player(club.clients[MORI].player)
    assert [story.text for story in Story.objects.all()] == ["Theirs."]
    assert club.clients[ODA].get(own.url).status_code == 404


def test_a_story_goes_when_its_author_leaves_the_club(club):
    tell(club, photos=shades(1))
    members.leave(Story.objects.get().author)
    assert not Story.objects.exists() and not Photo.objects.exists()


def at_raid():
    club = Club(house_rules=("raids",)).begin()
    club.do(ODA, raids.OfferRaid(MORI))
    club.do(MORI, raids.OfferRaid(ODA))
    assert WORDS in tell(club, at=RAID).text
    return club


def test_a_raids_story_is_in_the_gazette_of_the_turn_that_settled_it(db):
    club = at_raid()

    def gazettes(client, home):
        return [WORDS in client.get(f"{home}chronicle/{serial}/").text for serial in (1, 2)]

    club.march()
    assert gazettes(club.clients[TAKEDA], club.url) == [True, False]
    club.do(ODA, reports.Report(101, Outcome(ODA)))
    club.do(MORI, reports.Confirm(101, Outcome(ODA)))
    club.march()
    assert gazettes(club.clients[TAKEDA], club.url) == [False, True]
    assert gazettes(club.spectator, club.watch) == [False, False]


def test_the_story_of_a_raid_that_was_called_off_can_still_be_removed(db):
    club = at_raid()
    club.do(ODA, raids.CallOffRaid(101))
    page = club.clients[MORI].get(club.url + RAID).text
    assert WORDS in page and "Remove the whole story" in page
    assert WORDS not in club.spectator.get(club.watch + RAID).text
