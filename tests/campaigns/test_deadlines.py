"""Deadlines on real PostgreSQL: in races, in crashes, and across clock changes and outages."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import OperationalError, connection, transaction
from django.utils import timezone
from psycopg.conninfo import make_conninfo

from campaigns import services
from campaigns.deadlines import RETRY_AFTER, Timekeeper
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.orders import GiveOrder, marches_open
from campaigns.rules.state import Order
from campaigns.rules.times import Times
from core.engine import services as engine
from core.engine.models import Game
from core.runtime import jobs as background
from tests.campaigns.club import ODA, Club
from tests.sengoku.conftest import folder, serve  # noqa: F401
from tests.sengoku.hosting import CHECKOUT, PATIENCE, environment, eventually

# It stops with the turn written but not committed, until its standard input closes.
HALFWAY = """
import sys
from sengoku.commands.site import open_site
with open_site():
    from campaigns.deadlines import Timekeeper
    from core.engine.services import acted
    acted.connect(lambda **signal: (print("halfway", flush=True), sys.stdin.read()), weak=False)
    Timekeeper().pass_deadlines()
"""


@pytest.fixture
def clock(monkeypatch):
    class Clock(datetime):
        """Stands in for `datetime` where Django reads the time, and so for models' defaults too."""

        at = datetime(2027, 3, 15, 12, tzinfo=UTC)

        @classmethod
        def now(cls, tz):
            return cls.at

    monkeypatch.setattr(timezone, "datetime", Clock)
    return Clock


def database_url():
    ours = connection.settings_dict
    return make_conninfo(dbname=ours["NAME"], user=ours["USER"], host=ours["HOST"], port=ours["PORT"])


def just_due(monkeypatch):
    """A campaign whose first deadline struck within the last minute."""
    now = timezone.now()
    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: now - timedelta(hours=23))
        return Club(times=Times(weekdays=tuple(range(7)), at=now.time().replace(microsecond=0))).begin()


def turns(club):
    campaign = club.campaign
    deadlines = campaign.game.log.filter(kind="deadline").count()
    assert campaign.turns.filter(serial__gt=0).count() == deadlines == club.board.serial - 1
    return deadlines


def oda_marched(club):
    entry = club.campaign.game.log.get(chapter=1, side=ODA, kind__in=("march", "hold"))
    return entry.kind == "march"


def in_thread(pool, work):
    def closing():
        try:
            return work()
        finally:
            connection.close()

    return pool.submit(closing)


def others(condition):
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute(f"SELECT count(*) FROM pg_stat_activity WHERE {condition}")
        return cursor.fetchone()[0]


def test_an_order_never_marked_ready_is_carried_out(db, clock):
    club = Club().begin()
    club.do(ODA, GiveOrder(Order(marches_open(club.board, ODA)[0])))
    clock.at = club.campaign.due - timedelta(seconds=1)
    Timekeeper().pass_deadlines()
    assert turns(club) == 0
    clock.at = club.campaign.due
    Timekeeper().pass_deadlines()
    assert turns(club) == 1
    assert oda_marched(club)


@pytest.mark.parametrize("start", [datetime(2027, 3, 15, tzinfo=UTC), datetime(2027, 10, 18, tzinfo=UTC)])
def test_a_weekly_deadline_keeps_its_local_time_across_a_clock_change(db, clock, start):
    clock.at = start
    club, keeper, fired = Club(times=Times("Europe/London")).begin(), Timekeeper(), []
    for hour in (24 * day + hour for day in range(21) for hour in range(18, 22)):
        clock.at, due = start + timedelta(hours=hour), club.campaign.due
        keeper.pass_deadlines()
        if club.campaign.due != due:
            fired.append(clock.at)
    assert [f"{at.astimezone(ZoneInfo('Europe/London')):%a %H:%M}" for at in fired] == ["Sun 20:00"] * 3
    assert {at.hour for at in fired} == {19, 20}
    assert turns(club) == 3
    assert str(club.board.when(club.board.due)).endswith("2027, 20:00 (Europe/London)")


def test_after_three_weeks_off_one_turn_is_resolved_after_a_days_grace(db, clock):
    club, keeper = Club().begin(), Timekeeper()
    back = club.campaign.due + timedelta(weeks=3)
    for later, resolved in [(0, 0), (0.1, 0), (23.9, 0), (24, 1), (24.1, 1), (48, 1)]:
        clock.at = back + timedelta(hours=later)
        keeper.pass_deadlines()
        assert turns(club) == resolved
    assert club.campaign.game.log.filter(kind="grace").count() == 1


def test_a_broken_campaign_stops_no_other_and_is_left_alone_for_a_while(db, clock, caplog):
    broken, sound, keeper = Club().begin(), Club().begin(), Timekeeper()
    state = broken.campaign.game.state
    Game.objects.filter(pk=broken.id).update(state='{"secrets": "a sealed order"}')
    clock.at = sound.campaign.due
    for _ in range(3):
        keeper.pass_deadlines()
    assert turns(sound) == 1
    assert len(caplog.records) == 1
    assert broken.id in caplog.text
    assert "a sealed order" not in caplog.text

    Game.objects.filter(pk=broken.id).update(state=state)
    clock.at += RETRY_AFTER
    keeper.pass_deadlines()
    assert turns(broken) == 1


def test_a_deadline_that_does_not_move_is_not_tried_over_and_over(db, clock, monkeypatch):
    clock.at, keeper, ticks = Club().begin().campaign.due, Timekeeper(), []
    monkeypatch.setattr(services, "act", lambda *action: ticks.append(action))
    for _ in range(3):
        keeper.pass_deadlines()
    assert len(ticks) == 1


def test_a_process_killed_halfway_leaves_exactly_one_next_turn(transactional_db, monkeypatch, folder):  # noqa: F811
    club = just_due(monkeypatch)
    with subprocess.Popen(
        [sys.executable, "-c", HALFWAY],
        cwd=CHECKOUT,
        env=environment(folder, DATABASE_URL=database_url()),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as doomed:
        assert doomed.stdout.readline() == b"halfway\n"
        Timekeeper().pass_deadlines()  # It passes by, and does not wait.
        assert turns(club) == 0
        doomed.kill()
    eventually(lambda: not others("state = 'idle in transaction'"))
    assert turns(club) == 0
    with ThreadPoolExecutor(4) as pool:
        for each in [in_thread(pool, Timekeeper().pass_deadlines) for _ in range(4)]:
            each.result()
    assert turns(club) == 1


@pytest.mark.parametrize("first", ["order", "deadline"])
def test_an_order_changed_as_the_deadline_strikes_is_wholly_in_or_refused(
    transactional_db, monkeypatch, first
):
    club = just_due(monkeypatch)
    change = GiveOrder(Order(marches_open(club.board, ODA)[0]))
    moment = CAMPAIGN.moment(club.seen(ODA))

    def order():
        engine.act(CAMPAIGN, club.id, ODA, change, moment=moment)

    with ThreadPoolExecutor(1) as pool:
        if first == "order":
            with transaction.atomic():
                order()
                in_thread(pool, Timekeeper().pass_deadlines).result(PATIENCE)
            Timekeeper().pass_deadlines()
        else:
            with transaction.atomic():
                Timekeeper().pass_deadlines()
                late = in_thread(pool, order)
                eventually(lambda: others("wait_event_type = 'Lock'"))
            with pytest.raises(engine.MovedOn):
                late.result()
    assert turns(club) == 1
    assert oda_marched(club) == (first == "order")
    assert club.seen(ODA).secrets.order == Order()


def test_a_connection_lost_in_mid_turn_is_not_held_against_the_campaign(transactional_db, monkeypatch):
    club, real = just_due(monkeypatch), services.act

    def cut_off(*arguments):
        monkeypatch.setattr(services, "act", real)
        real(*arguments)
        connection.cursor().execute("SELECT pg_terminate_backend(pg_backend_pid())")

    monkeypatch.setattr(services, "act", cut_off)
    with background.run_in_background([background.Job("Deadlines", Timekeeper().pass_deadlines, 0.01)]):
        eventually(lambda: club.board.serial == 2)
    assert turns(club) == 1


def test_a_chore_tells_of_an_outage_once_and_a_stuck_one_does_not_hold_up_a_stop(caplog, monkeypatch):
    monkeypatch.setattr(background, "LONGEST_STOP", 0.05)
    rounds, stuck, released = [], threading.Event(), threading.Event()

    def work():
        rounds.append(True)
        if len(rounds) < 4:
            raise OperationalError
        stuck.set()
        released.wait(PATIENCE)
        rounds.clear()

    with background.run_in_background([background.Job("Sweeping", work, 0)]):
        assert stuck.wait(PATIENCE)
    assert len(rounds) == 4
    released.set()
    assert caplog.messages == ["Sweeping failed, and will be tried again: the database does not answer."]


def test_a_real_server_passes_a_deadline(transactional_db, monkeypatch, serve):  # noqa: F811
    served = serve(DATABASE_URL=database_url())
    club = just_due(monkeypatch)
    eventually(lambda: club.board.serial == 2)
    assert served.stop() == 0
    assert turns(club) == 1
    assert served.said.endswith("Ctrl-C stops it.\n")
