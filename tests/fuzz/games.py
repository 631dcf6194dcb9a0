"""Games at every step, played at random with no database, and stored where one is worth a visit."""

import itertools
from dataclasses import dataclass, replace
from datetime import timedelta

from django.utils import timezone

from battles.companion.rules.from_pregame import battle_after
from battles.companion.rules.game import BATTLE
from battles.companion.rules.honour_state import HonourTerms
from battles.companion.rules.muster import new_battle
from battles.companion.rules.queued_state import Clash
from battles.companion.rules.state import Terms
from battles.sonae import simulation as sonae
from battles.sonae.rules import deployment
from battles.sonae.rules.game import SONAE
from campaigns.membership import found_club
from campaigns.models import RECORD, Campaign, Turn
from campaigns.rules import gathering, seats
from campaigns.rules.clock import Tick, next_due
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.map import japan
from campaigns.rules.settings import HOUSE_RULES, Settings
from campaigns.rules.state import CLOCK
from campaigns.rules.times import Times
from campaigns.rules.turn import awaited
from campaigns.seating.rows import add_seat
from core.accounts.models import Player
from core.engine import services
from core.engine.dice import RandomDice
from core.engine.game import Refused, Rules
from core.engine.lineup import Lineup
from core.engine.models import Seat
from pregame.rules.game import PREGAME
from tests.battles import soak as battles
from tests.battles.sonae.soak import random_scenario
from tests.campaigns.rules import chaos
from tests.conftest import guest_client
from tests.pregame.rules import soak as pregames
from tests.pregame.table_talk import save_list
from tests.visitors import Visitor

MOST_STEPS = 400
PLACES = {PREGAME.kind: "games", BATTLE.kind: "games", SONAE.kind: "sonae", CAMPAIGN.kind: "campaigns"}


@dataclass(frozen=True)
class Position:
    rules: Rules
    state: object
    held: tuple = (0, 1)  # The seats that have a player.
    size: int = 2
    records: tuple = ()
    partner: bool = False  # The first side has a second player.

    @property
    def step(self):
        return getattr(getattr(self.state, "board", self.state), "step", "")

    def moves(self, seat):
        return self.rules.moves(self.rules.view(self.state, seat))

    def with_partner(self):
        lineups = [Lineup((0, self.size)), Lineup((1,))]
        return replace(self, state=self.rules.reseat(self.state, lineups, False), partner=True)

    def stored(self, real_dice=False, one_device=False):
        """Gives its address, and the visitor in each seat."""
        first = guest_client("Aiko")
        clients = {
            seat: first if one_device or seat == self.held[0] else guest_client("Ben") for seat in self.held
        }
        players = [clients[seat].player if seat in clients else None for seat in range(self.size)]
        if self.partner:
            # The visitor is the one who came second, and has a list to bring clans from.
            players = [Player.objects.create(name="Dara"), *players[1:], Seat(side=0, player=first.player)]
            save_list(first)
        game = services.start(self.rules, self.state, players, real_dice=real_dice, one_device=one_device)
        if self.rules is CAMPAIGN:
            board = self.state.board
            away = [each.side for each in board.absences if each.side not in self.held]
            for side in away:
                game.seats.filter(side=side).update(player=Player.objects.create(name="Ben"))
            for side in *board.shared, *(each.side for each in board.absences if each.deputy):
                game.forget_seats()
                add_seat(game, side, Player.objects.create(name="Ben").pk)
            game.forget_seats()
            campaign = Campaign.objects.create(game=game, club=found_club(game))
            Turn.objects.bulk_create(
                Turn(campaign=campaign, serial=each.serial, content=RECORD.dump_python(each, mode="json"))
                for each in self.records
            )
        visitors = {seat: Visitor.like(client) for seat, client in clients.items()}
        return f"/{PLACES[game.kind]}/{game.pk}/", visitors

    def pages(self):
        """Those with forms, under its address."""
        if self.rules is not CAMPAIGN:
            return ["build/", ""] if self.rules is PREGAME and self.state.board.step == "muster" else [""]
        board = self.state.board
        fights = [f"battles/{board.serial}-{each.number}/" for each in board.battles if not each.applied]
        fights += [f"battles/{each.raid_turn}-{each.number}/" for each in board.open_raids]
        return [*fights, "", "clans/", "letters/", "club/", "organiser/", f"club/armies/{self.held[-1]}/"]


def pregame(rng):
    number = rng.randrange(1000)
    terms = pregames.in_a_scenario(replace(pregames.terms_for(number), real_table=rng.random() < 0.5), number)
    for before, _, _, after, _ in pregames.run(terms, rng):
        yield Position(PREGAME, before)
        if before.board.step == "deployment" or (before.board.step == "muster" and before.secrets[0].army):
            yield Position(PREGAME, before).with_partner()
        if after.board.step == "over":
            yield Position(PREGAME, after)


def battle(rng):
    honour = HonourTerms(referee=rng.random() < 0.5) if rng.random() < 0.6 else None
    if rng.random() < 0.4:
        state = new_battle(Terms(honour=honour), alone=False)
    else:
        before = battles.random_pregame(rng.random(), battles.scenario_for(rng.randrange(18)))
        computer = rng.random() < 0.5
        state = battle_after([PREGAME.view(before, side) for side in (0, 1)], computer, computer)
        state = replace(state, board=replace(state.board, terms=replace(state.board.terms, honour=honour)))
    held = (0, 1, 2) if honour and honour.referee else (0, 1)
    clashed = False
    while True:
        yield Position(BATTLE, state, held, 3)
        if state.board.step == "ready":
            yield Position(BATTLE, state, held, 3).with_partner()
        if state.board.units and state.board.step == "battle" and not clashed:
            clashed, clash = True, Clash(state.board.units[0].id, 9, 0, "phone")
            yield Position(BATTLE, replace(state, board=replace(state.board, clashes=(clash,))), held, 3)
        choices = (
            (seat, battles.choose(BATTLE.view(state, seat), rng)) for seat in rng.sample(held, len(held))
        )
        choice = state.board.step != "over" and next((each for each in choices if each[1]), None)
        if not choice:
            return
        state, _ = BATTLE.apply(state, *choice, RandomDice(rng))


def sonae_battle(rng):
    scenario = random_scenario(rng, most_sonae=3, last_turn=6)
    state = deployment.new_battle(scenario, mapped=rng.random() < 0.6, deploying=rng.random() < 0.7)
    yield Position(SONAE, state)
    for step in sonae.fought(state, rng, rng.choices(list(sonae.PLAYERS.values()), k=2)):
        yield Position(SONAE, step.after)


def campaign(rng):
    rules = tuple(rule for rule in HOUSE_RULES if rng.random() < 0.5)
    settings = Settings(house_rules=rules, years=rng.choice((1, 2)), unplayed="neutral")
    state, dice = gathering.new_campaign("Fuzz", japan(), settings, Times(), 0), RandomDice(rng)
    now, records = timezone.now(), {}
    for seat in rng.sample(range(1, 6), 4):
        state, _ = CAMPAIGN.apply(state, seat, seats.TakeClan(), dice, now)
    for _ in range(MOST_STEPS):
        board = state.board
        records |= {each.serial: each for each in board.records}
        held = tuple(seat for seat, clan in enumerate(board.position.clans) if clan.control == "player")
        yield Position(CAMPAIGN, state, held, len(board.position.clans), tuple(records.values()))
        if board.step == "over":
            return
        seat = rng.choice((awaited(board) if rng.random() < 0.75 else ()) or held)
        deed, now = chaos.any_action(CAMPAIGN.view(state, seat), now, rng), now + timedelta(minutes=5)
        if (due := next_due(board)) and (deed is None or rng.random() < 0.03):
            seat, deed, now = CLOCK, Tick(), max(now, due)
        try:
            state, _ = CAMPAIGN.apply(state, seat, deed, dice, now) if deed else (state, ())
        except Refused:
            continue


def positions(game, rng):
    return itertools.islice(game(rng), MOST_STEPS)


# With the packages that hold each one's forms.
GAMES = {
    pregame: ("pregame.",),
    battle: ("battles.companion.",),
    sonae_battle: ("battles.sonae.",),
    campaign: ("campaigns.",),
}
