"""What an earlier version stored opens whole, and play goes on.

The file is a backup of the demo, taken in its campaign's third year. It is never made again:
a change that breaks this test needs a migration, or an upgrade of the game's format.
"""

from pathlib import Path

from campaigns import services
from campaigns.models import Campaign
from campaigns.rules.clock import Tick
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.state import CLOCK
from core.accounts.models import Player
from core.engine.models import Game
from core.engine.services import view_of
from tests.sengoku.test_backup import host, restore  # noqa: F401

BACKUP = Path(__file__).parent / "stored" / "third-year.zip"


def test_a_campaign_stored_in_its_third_year_opens_and_is_played_to_its_end(host, client):  # noqa: F811
    restore(BACKUP)
    campaign, player = Campaign.objects.get(), Player.objects.get(name="Demo Oda")
    client.post(f"/carry-on/{player.guest_key}/")
    assert all(f">{points}<" in client.get("/armies/").text for points in (757, 767, 595))
    assert "Your move: seal the bids." in client.get(f"/pregames/{Game.objects.get(kind='pregame').pk}/").text
    url = f"/campaigns/{campaign.pk}/"
    assert "Year 3, turn 3" in client.get(url).text
    for page in (
        "clans/",
        "club/",
        "organiser/",
        "export.json",
        *(f"chronicle/{serial}/" for serial in range(19)),
    ):
        assert client.get(url + page).status_code == 200, page

    while campaign.due:
        services.act(campaign.pk, CLOCK, Tick(), now=campaign.due)
        campaign = Campaign.objects.get()
    board = view_of(CAMPAIGN, campaign.game, None).board
    assert board.step == "over"
    assert board.shogun
    assert campaign.turns.count() == board.serial + 1
