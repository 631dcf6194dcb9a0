"""Deleting a player who shares a side."""

from core.engine.models import Game
from tests.core.test_game_type import play, team
from tests.core.throwing import installed  # noqa: F401


def test_a_side_keeps_its_game_and_secrets_until_its_last_player_is_deleted(owner, opponent):
    url, partner = team(owner, opponent)
    play(owner, url, "note", text="ambush")
    assert "will go on." in owner.get("/you/delete/").text
    owner.post("/you/delete/", {"sure": "on"})
    assert Game.objects.get().abandoned_by is None
    assert "ambush" in partner.get(url).text

    assert "will be abandoned" in partner.get("/you/delete/").text
    partner.post("/you/delete/", {"sure": "on"})
    game = Game.objects.get()
    assert game.abandoned_by == 0
    assert "ambush" not in str(game.state) + str(list(game.log.values()))
