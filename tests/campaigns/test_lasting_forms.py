"""The organiser's forms, half filled in while a turn resolves."""

import pytest

from tests.campaigns.club import MORI, ODA, Club
from tests.pregame.table_talk import errors_in


@pytest.fixture
def club(db):
    return Club().begin()


def shown(club):
    return club.clients[ODA].get(club.url + "organiser/").context["forms"]


def test_only_what_is_about_this_turn_is_emptied(club):
    before = shown(club)
    club.march()
    emptied = {name for name, form in shown(club).items() if form.stamp != before[name].stamp}
    assert emptied == {"extend"}


def test_an_award_begun_in_one_turn_is_made_once_in_the_next(club):
    award = club.filled_in("honour", moment=shown(club)["honour"].moment, clan=MORI, points=2, reason="Haiku")
    for _ in range(2):
        club.march()
        assert club.clients[ODA].post(club.url + "organiser/", award).status_code == 302
        assert club.board.position.clans[MORI].honour == 2


def test_its_faults_are_still_shown(club):
    refused = club.post(ODA, "honour", "organiser/", moment=shown(club)["honour"].moment, clan=MORI, points=2)
    assert errors_in(refused) == {"reason": "Give a reason. Everyone will see it."}


def test_one_players_typing_is_not_kept_for_another(club):
    stamps = {
        client.get(club.url + "club/").context["forms"]["leave"].stamp
        for client in list(club.clients.values())[1:]
    }
    assert len(stamps) == 2


def test_an_order_cannot_claim_to_outlast_its_turn(club):
    refused = club.post(ODA, "march", moment=shown(club)["honour"].moment, city="Settsu")
    assert (refused.status_code, club.seen(ODA).secrets.order.march) == (422, None)
