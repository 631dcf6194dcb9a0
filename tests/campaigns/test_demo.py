from campaigns.demo import LEAST_ARMY, SIDES, add_demo
from campaigns.rules.game import CAMPAIGN
from core.engine.services import view_of


def test_the_demo_has_armies_a_pregame_and_a_campaign_in_its_second_year(stranger):
    demo = add_demo()
    home = stranger.post(f"/carry-on/{demo.players[0].guest_key}/", follow=True)
    assert "Your move: seal the bids." in home.text
    assert "Year 2, turn 3" in home.text
    assert "Takeda at Nagashino" in stranger.get("/armies/").text
    assert [turn.serial for turn in demo.campaign.turns.all()] == list(range(11))
    demo.campaign.game.refresh_from_db()
    armies = view_of(CAMPAIGN, demo.campaign.game, None).board.position.armies
    assert min(len(armies[seat].elements) for seat in SIDES) >= LEAST_ARMY
