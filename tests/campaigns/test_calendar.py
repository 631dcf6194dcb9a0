import json
from datetime import timedelta

import icalendar
import pytest
from django.utils import timezone

from campaigns.rules import clock
from campaigns.rules.orders import GiveOrder, marches_open
from campaigns.rules.reports import ProposeDate
from campaigns.rules.state import Order
from core.engine.models import Game
from tests.campaigns.club import ODA, TAKEDA, Club

pytestmark = pytest.mark.django_db


def fetch(club):
    response = club.spectator.get(f"{club.watch}calendar.ics")
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    assert not response.cookies
    return response.content


def events(club):
    found = icalendar.Calendar.from_ical(fetch(club)).events
    assert len({event["uid"] for event in found}) == len(found)
    return {event["summary"].removeprefix("The road to Kyoto: "): event for event in found}


def at_war():
    """Oda and Takeda meet in battle."""
    club = Club()
    board = club.board
    ours, theirs = (board.position.cities_of(seat) for seat in (ODA, TAKEDA))
    roads = board.map.neighbours
    start, other, field = next(
        (a, b, city) for a in ours for b in theirs for city in roads[a] if city in (b, *roads[b])
    )
    club.begin({ODA: start, TAKEDA: other}).march({ODA: field, TAKEDA: None if field == other else field})
    assert club.board.step == "battles"
    return club


def test_a_turn_keeps_its_event_from_expected_to_running_to_extended():
    club = Club().begin()
    before = events(club)
    assert before["deadline for year 1, turn 1"].start == club.board.due
    expected = [event.start for event in before.values() if event["status"] == "TENTATIVE"]
    assert expected == [club.board.due + timedelta(weeks=n) for n in (1, 2, 3, 4)]

    club.pass_deadline()
    club.do(ODA, clock.Extend(5))
    was, now = before["expected deadline for year 1, turn 2"], events(club)["deadline for year 1, turn 2"]
    assert (now["uid"], now["status"]) == (was["uid"], "CONFIRMED")
    assert now.start == was.start + timedelta(hours=5)
    assert now["sequence"] > was["sequence"]


def test_a_battle_shows_its_date_once_agreed_and_when_it_goes_to_dice():
    club = at_war()
    (battle,) = club.board.battles
    date = timezone.now().replace(microsecond=0) + timedelta(days=2)
    club.do(ODA, ProposeDate(1, date))
    assert not any("against" in summary for summary in events(club))
    club.do(TAKEDA, ProposeDate(1, date))
    shown = events(club)
    assert [event.start for summary, event in shown.items() if "against" in summary] == [date]
    assert shown[f"the battle of {battle.city} goes to dice"].start == battle.due.replace(microsecond=0)


def test_no_deadline_is_shown_in_a_pause_or_after_the_last_year():
    club = Club(years=1).begin()
    for _ in range(6):
        club.march()
    assert list(events(club))[1:] == ["deadline for year 1, turn 7", "expected deadline for year 1, winter"]
    club.do(ODA, clock.Pause(3))
    assert list(events(club)) == ["founded", "the pause ends"]


def test_a_secret_order_changes_no_byte():
    club = Club().begin()
    before = fetch(club)
    club.do(ODA, GiveOrder(Order(marches_open(club.board, ODA)[0])))
    assert fetch(club) == before
    assert club.spectator.get(f"/watch/campaigns/{club.id}/calendar.ics").status_code == 404


def test_it_is_well_formed_before_the_start_and_whatever_the_name():
    club = Club()
    state = json.loads(club.campaign.game.state)
    state["board"]["name"] = "武田" * 30 + " a;b,c\\d\r\nEND:VCALENDAR\x07"
    Game.objects.filter(pk=club.id).update(state=json.dumps(state))
    content = fetch(club)
    lines = content.removesuffix(b"\r\n").split(b"\r\n")
    assert all(len(line) <= 75 and line.decode().isprintable() for line in lines)
    assert (lines[:2], lines.count(b"END:VCALENDAR")) == ([b"BEGIN:VCALENDAR", b"VERSION:2.0"], 1)
    event = icalendar.Calendar.from_ical(content).events[0]
    assert event["summary"] == "武田" * 30 + " a;b,c\\d END:VCALENDAR: founded"
    assert {"UID", "DTSTAMP", "DTSTART"} <= set(event)
