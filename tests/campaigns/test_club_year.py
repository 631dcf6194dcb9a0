"""Nine members, three of whom come once a month, play a year by their club's meetings."""

# ruff: noqa: F811

import random
from collections import Counter
from datetime import date, time, timedelta

from campaigns.deadlines import Timekeeper
from campaigns.presenters.agenda import agenda
from campaigns.rules import computer, raids, reports
from campaigns.rules.map import japan_for
from campaigns.rules.meetings import can_meet, night_of, unfought
from campaigns.rules.orders import GiveOrder
from campaigns.rules.settings import CLUB_WAR
from campaigns.rules.state import Outcome
from campaigns.rules.times import TURNS_A_YEAR
from clubs import meetings
from clubs.attendance import upcoming
from clubs.models import Member
from core.engine import services
from core.engine.dice import RandomDice
from tests.campaigns.club import Club
from tests.campaigns.test_deadlines import clock  # noqa: F401

MONTHLY = (1, 4, 7)


class Season:
    """Orders are given at home on Monday, raids are agreed on Tuesday, and the club meets on Thursday."""

    def __init__(self, clock, seed):
        self.clock, self.rng, self.tally = clock, random.Random(seed), Counter()
        self.club = Club(range(9), japan_for(10), house_rules=CLUB_WAR, unplayed="computer", years=2).begin()
        self.players = {side: client.player.pk for side, client in self.club.clients.items()}
        self.own = self.club.campaign.club
        monthly = [self.players[side] for side in MONTHLY]
        self.own.members.filter(player__in=monthly).update(comes=Member.Comes.MONTHLY)
        meetings.add(self.own, date(2027, 3, 18), time(19), "weekly")

    def wait_until(self, moment):
        while (due := self.club.campaign.due) <= moment:
            self.clock.at = due
            Timekeeper().pass_deadlines()
        self.clock.at = moment

    def play_a_week(self):
        night = next(each for each in upcoming(self.own) if each.meeting.starts > self.clock.at)
        start = night.meeting.starts
        there = [side for side, player in self.players.items() if player in night.players]
        self.wait_until(start - timedelta(days=3))
        self.give_orders()
        self.wait_until(start - timedelta(days=2))
        for side in there:
            self.find_a_game(side, start)
        self.wait_until(start + timedelta(hours=3))
        board = self.club.board
        idle = [side for side in there if not self.has_a_game(board, side, start)]
        for battle in unfought(board):
            if night_of(battle) == start:
                assert set(battle.sides) & set(self.players) <= set(there)
                self.fight(battle)
        return idle

    def give_orders(self):
        if self.club.board.step == "orders":
            for side in self.players:
                self.club.do(side, GiveOrder(*computer.orders(self.club.seen(side), self.rng)))

    def has_a_game(self, board, side, start):
        told = agenda(board, self.players[side], self.clock.at)
        assert told.start == start
        return told.items[0].is_game

    def find_a_game(self, side, start):
        board = self.club.board
        if self.has_a_game(board, side, start):
            return
        meeting = next(each for each in board.meetings if each.start == start)
        for other in raids.rivals(board, side, self.clock.at):
            if can_meet(board, meeting, side, other):
                self.club.do(side, raids.OfferRaid(other))
                if other in self.players and self.club.board.raids_agreed == board.raids_agreed:
                    self.club.do(other, raids.OfferRaid(side))
                return

    def fight(self, battle):
        outcome = Outcome(self.rng.choice(battle.sides))
        people = [side for side in battle.sides if side in self.players]
        witness = next(side for side in self.players if side not in battle.involved)
        for side in (*people, witness)[:2]:
            self.club.do(side, reports.Report(battle.number, outcome))
        self.tally["raids" if battle.is_raid else "battles"] += 1
        self.tally["monthly"] += not battle.is_raid and any(side in MONTHLY for side in people)


def test_nobody_is_out_or_idle_in_a_year_of_meetings(db, clock, monkeypatch):
    dice = RandomDice(random.Random(1))
    monkeypatch.setattr(services, "server_dice", lambda seeded=None: dice)
    season = Season(clock, seed=1)
    idle = []
    while season.club.board.serial <= TURNS_A_YEAR:
        idle.append(season.play_a_week())
        board = season.club.board
        assert all(clan.army and clan.in_play for clan in board.position.clans)
    assert not any(idle)
    assert season.tally["monthly"] and season.tally["raids"]
    passed = season.club.campaign.game.log.filter(kind="deadline")
    assert "campaign.deadline.battle" not in {entry.message.code for entry in passed}
