"""A pregame agrees with its campaign after a correction, a concession and an upgrade."""

import re
from importlib import import_module

import pytest
from django.apps import apps

from campaigns.rules.organiser import CorrectArmy
from campaigns.rules.reports import Reopen, Settle
from campaigns.rules.seats import ReplacePlayer
from campaigns.rules.state import Outcome
from core.engine import services
from core.engine.models import Game
from core.text.messages import Message
from pregame.rules.game import PREGAME
from pregame.rules.result import ReportResult
from pregame.rules.state import Result
from tests.battles.ways import Battle
from tests.campaigns.club import IMAGAWA, MORI, ODA, TAKEDA, UESUGI, Club
from tests.campaigns.test_old_log import states_as_json
from tests.campaigns.test_tied_games import PAGE, War, outcomes


class TwoFronts(War):
    """A second battle keeps the round open, so that the first can be corrected."""

    def __init__(self):
        Club.__init__(self, seats=(TAKEDA, ODA, MORI, IMAGAWA, UESUGI))
        self.begin({ODA: "Settsu"})
        self.do(TAKEDA, CorrectArmy(UESUGI, self.board.capital(IMAGAWA), ("CV",) * 12, "CV", "A raid"))
        self.march({MORI: "Settsu"})
        assert self.board.battles[0].city == "Settsu"
        self.oda, self.mori = self.clients[ODA], self.clients[MORI]
        self.open()

    def word(self):
        """What the pregame's page says that the campaign has made of it."""
        return "".join(re.findall(r'id="campaign-word">(.*?)</p>', self.oda.get(self.page).text))


def test_a_pregame_and_its_records_follow_each_correction(db):
    war = TwoFronts().deploy()
    war.finish(winner=1)
    war.do(TAKEDA, Settle(1, Outcome(MORI)))
    assert outcomes() == ["lost", "won"]
    war.do(TAKEDA, Settle(1, Outcome(ODA)))
    assert ("a win for Oda. That stands" in war.word(), outcomes()) == (True, [])
    war.do(TAKEDA, Settle(1, Outcome(MORI)))
    assert (war.word().endswith("a win for Mori."), outcomes()) == (True, ["lost", "won"])
    war.do(TAKEDA, Reopen(1))
    assert ("result aside" in war.word(), outcomes()) == (True, [])
    for seat in ODA, MORI:
        war.play(seat, "report", PAGE, winner=MORI)
    assert outcomes() == ["lost", "won"]


def test_games_that_a_result_closed_hear_of_its_correction(db):
    war = TwoFronts().deploy()
    battle = Battle.after(war.pregame, war.oda, war.mori)
    for seat in ODA, MORI:
        war.play(seat, "report", PAGE, winner=MORI)
    assert not war.word()
    war.do(TAKEDA, Settle(1, Outcome(ODA)))
    for url in war.page, battle.url:
        assert "changed. The campaign has settled this battle as a win for Oda." in war.oda.get(url).text


def test_conceding_a_pregame_does_not_escape_the_losses_reported_in_it(db):
    war = War().deploy()
    units = services.view_of(PREGAME, war.pregame, None).board.sides[0].army.unit_count
    services.act(PREGAME, war.pregame.pk, 1, ReportResult(Result(1, (units, 0), (False, False))))
    war.abandon(war.oda, "concede")
    report = war.board.battles[0].reports[0]
    assert (report.winner, len(report.lost[0])) == (MORI, 14)


@pytest.mark.parametrize(
    ("happens", "why"),
    [
        (War.agree_to_dice, "The campaign has settled this battle, so this game is closed."),
        (lambda war: war.do(TAKEDA, ReplacePlayer(MORI)), "has left their clan"),
        (lambda war: war.play(ODA, "report", PAGE, winner=ODA), ""),
    ],
)
def test_the_upgrade_closes_what_the_first_release_left_open(db, monkeypatch, happens, why):
    war = War().deploy()
    battle = Battle.after(war.pregame, war.oda, war.mori)
    happens(war)
    Game.objects.update(abandoned_by=None, closed_because=None)
    migration = import_module("campaigns.migrations.0004_close_left_pregames")
    # It wrote text, which a later migration makes a message.
    for name in "SETTLED", "UNSEATED":
        monkeypatch.setattr(migration, name, Message("engine.verbatim", text=getattr(migration, name)))
    with states_as_json():
        migration.close_left_pregames(apps, None)
    for game in war.pregame, battle.game:
        assert (game.abandoned_by is not None, why in str(game.closed_because)) == (bool(why), True)
    assert ("goes back there as a report" in war.oda.get(war.page + "?pregame").text) == (not why)
