from campaigns.demo import HOJO, MORI, ODA, SHIMAZU, add_demo
from campaigns.rules.turn import awaited
from campaigns.services import board_of
from clubs.stories.models import Photo


def test_the_demo_shows_a_club_in_the_second_year_of_its_second_season(stranger):
    demo = add_demo()
    campaign, club, board = demo.campaign, demo.campaign.club, board_of(demo.campaign.game)
    home = stranger.post(f"/carry-on/{demo.players[0].guest_key}/", follow=True)
    assert "Your move: seal the bids." in home.text
    assert "Year 2, turn 3" in home.text
    assert "Takeda at Nagashino" in stranger.get("/armies/").text

    assert [member.comes for member in club.members.all()] == ["always"] * 6 + ["monthly"] * 3
    assert {title.kind for title in club.titles.all()} == {"shogun", "spirit"}
    clans, [raid] = board.position.clans, board.open_raids
    assert (clans[HOJO].lord, clans[SHIMAZU].lord, clans[SHIMAZU].in_revolt) == (ODA, MORI, True)
    assert raid.booking.meeting == club.meetings.first().starts
    assert raid.stand_ins and board.absences[0].deputy
    assert awaited(board) == [ODA]
    records = [turn.record for turn in campaign.turns.all()]
    assert [record.serial for record in records] == list(range(11))
    assert any(battle.contingents for record in records for battle in record.battles)

    url = f"/campaigns/{campaign.pk}/"
    assert "writing to your vassal" in stranger.get(f"{url}letters/?with=4").text
    assert "Which turn?" not in stranger.get(f"{url}letters/?with={HOJO}").text
    photo = Photo.objects.filter(story__serial=10).first()
    assert photo.small_url in stranger.get(f"{url}chronicle/").text
    assert stranger.get(photo.url).status_code == 200
