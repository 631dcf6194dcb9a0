"""A battle fought with points lists: its pregame, and the report that comes back from it."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver

from armies.formats.names import plain
from armies.rules.catalogue import Catalogue, standard_catalogue
from campaigns import services
from campaigns.lookup import find_battle
from campaigns.models import Fight
from campaigns.rules.elements import first_to_lose
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.reports import Report, result_of
from campaigns.rules.stand_ins import unsettled
from campaigns.rules.state import FIRST_RAID, Battle, Board, Outcome
from campaigns.seating import people, table
from core.accounts.models import Player
from core.engine import endings, partners
from core.engine import services as engine
from core.engine.game import Refused
from core.engine.log import add_line, dice_so_far
from core.engine.models import Game, Seat
from core.engine.seats import locked_game, tell_everyone
from core.engine.services import Acted
from core.text.messages import Message
from pregame.models import Record
from pregame.records import keep_records, winner_of
from pregame.rules import state as pregame
from pregame.rules.game import PREGAME
from pregame.rules.muster import new_pregame
from pregame.rules.terms import LIMITS, Occasion, Terms

LEAST_LIMIT = 200
UNSEATED = Message("campaign.closed-as-unseated")


def limits(board: Board, battle: Battle) -> tuple[int, int]:
    """The points that each side's list may have."""
    points = (len(army) * board.settings.points_an_element for army in battle.armies)
    first, second = (min(max(LEAST_LIMIT, each), LIMITS[-1]) for each in points)
    return first, second


def can_open(board: Board, battle: Battle, side: int) -> bool:
    return side in battle.sides and battle.status == "open" and _both_played(board, battle)


def _both_played(board: Board, battle: Battle) -> bool:
    return set(battle.sides) <= set(board.position.players)


@transaction.atomic
def open_pregame(campaign_id: str, side: int, serial: int, number: int, url: str) -> str | None:
    """The battle's pregame, made if there is none yet. None if the battle is not this side's to fight."""
    game = locked_game(campaign_id)
    board = services.board_of(game)
    battle = _awaited_battle(board, serial, number)
    if battle is None or not can_open(board, battle, side):
        return None
    which = {"campaign_id": campaign_id, "serial": serial, "number": number}
    if fight := Fight.objects.filter(**which).first():
        if fight.pregame.abandoned_by is None and _entitled(fight, game, battle):
            return fight.pregame_id
        endings.close(PREGAME, fight.pregame_id, UNSEATED)
        fight.delete()
    chosen = game.campaign.club.catalogue
    catalogue = chosen.catalogue if chosen else standard_catalogue()
    first, second = (_faction_of(board.clan_name(side), catalogue) for side in battle.sides)
    code = "campaign.raid-occasion" if battle.is_raid else "campaign.occasion"
    occasion = Occasion(Message(code, name=board.name, city=battle.city), url, (first, second))
    terms = Terms(limits=limits(board, battle), occasion=occasion)
    seats, teams = table.seating(game, board, battle)
    state = new_pregame(terms, catalogue)
    made = engine.start(PREGAME, state.with_board(replace(state.board, teams=teams)), seats)
    Fight.objects.create(**which, pregame=made)
    if fight:
        dice = dice_so_far(fight.pregame)
        _log(game, Message("campaign.pregame.fresh", city=battle.city, dice=dice), side)
        _log(made, Message("campaign.restart", city=battle.city, dice=dice), battle.sides.index(side))
    return made.pk


def _faction_of(clan: str, catalogue: Catalogue) -> str:
    """The faction of that name, as the club has it or as we do. Failing that another house, or "" for any."""
    factions = (*catalogue.factions, *standard_catalogue().factions)
    named = (each.id for each in factions if plain(each.name) == plain(clan))
    return next((id for id in (*named, "other") if id in catalogue.faction), "")


def report_result(acted: Acted[Any, Any], **signal: Any) -> None:
    if acted.game.kind == PREGAME.kind and acted.after.board.step == "over":
        _report(acted.game, pregame.enemy(acted.side))


@receiver(endings.stopped)
def on_game_stopped(game: Game, **signal: Any) -> None:
    if game.conceded and game.abandoned_by is not None:
        _report(game, game.abandoned_by)
    fight = Fight.objects.filter(Q(pregame=game) | Q(pregame__sequel__battle=game)).first()
    # The campaign's log already says why it closed a game, or how the battle was won.
    if fight and not game.conceded and game.closed_because in (None, endings.AGREED):
        campaign = fight.campaign.game
        if battle := _battle_of(fight, services.board_of(campaign)):
            what = "abandoned" if game.kind == PREGAME.kind else "companion-abandoned"
            code = f"campaign.pregame.{what}-by-{'both' if game.closed_because else 'one'}"
            _log(campaign, Message(code, city=battle.city, dice=dice_so_far(game)))


def on_campaign_action(acted: Acted[Any, Any], **signal: Any) -> None:
    """Closes a pregame whose result can no longer count, and logs in it each later verdict."""
    if acted.game.kind != CAMPAIGN.kind:
        return
    before, board = acted.before.board, acted.after.board
    if not before.battles and not before.raids:
        return
    current = Q(serial=before.serial, number__lt=FIRST_RAID) | Q(number__in=[r.number for r in before.raids])
    for fight in Fight.objects.filter(current, campaign=acted.game.pk):
        was, battle = _battle_of(fight, before), _battle_of(fight, board)
        if was and battle and was.contingents != battle.contingents and fight.pregame.abandoned_by is None:
            raise Refused("campaign.contingent.pregame-begun")
        if was is None or (was.outcome and battle and battle.outcome == was.outcome):
            continue
        if battle is None or battle.outcome or was.outcome or board.step == "over":
            _conclude(fight.pregame, board, battle, was.is_raid)
        elif not _both_played(board, battle) or not (staying := _entitled(fight, acted.game, battle)):
            endings.close(PREGAME, fight.pregame_id, UNSEATED)
        elif gone := {s.player_id for s in fight.pregame.seated if s.player_id and s not in staying}:
            # Those games are locked before the campaign.
            transaction.on_commit(partial(_unseat, fight.pregame, gone), robust=True)


def _conclude(played: Game, board: Board, battle: Battle | None, raid: bool) -> None:
    """Tells a pregame that the campaign has settled its battle, or unsettled it."""
    outcome = battle and battle.outcome
    gone = "campaign.raid.off" if raid else "campaign.left-behind"
    verdict = Message("campaign.set-aside" if battle in unsettled(board) else gone)
    if battle and outcome:
        code = "campaign.settled-by-dice" if battle.by_dice else "campaign.settled"
        verdict = Message(code, result=result_of(board, outcome))
    if endings.is_open(PREGAME, played):
        code = "campaign.closed-as-settled" if outcome else "campaign.closed"
        endings.close(PREGAME, played.pk, Message(code, verdict=verdict))
    elif played.abandoned_by is None or played.conceded:
        if battle and outcome and outcome.winner == _clan(battle, winner_of(played)):
            keep_records(played)
            _log(played, Message("campaign.campaign.upheld", verdict=verdict))
        else:
            Record.objects.filter(game=played).delete()
            _log(played, Message("campaign.campaign.overruled", verdict=verdict))
    elif battle and played.closed_because and played.closed_because.code == "campaign.closed-as-settled":
        _log(played, Message("campaign.campaign.changed", verdict=verdict))


def _report(played: Game, reporter: int) -> None:
    """A pregame's result becomes a report by the player who gave it, for the other to confirm or dispute."""
    if not (fight := Fight.objects.filter(pregame=played).first()):
        return
    game = locked_game(fight.campaign_id)
    board = services.board_of(game)
    battle = _battle_of(fight, board)
    if battle is None or battle.outcome:
        _conclude(played, board, battle, fight.number >= FIRST_RAID)
        return
    try:
        if not _entitled(fight, game, battle):
            raise Refused("campaign.changed-hands")
        with transaction.atomic():
            _log(played, Message("campaign.campaign.reported"))
            for index, outcome in _reports_from(played, battle, reporter):
                # The first of two may already have ended a dispute.
                if _awaited_battle(services.board_of(game), fight.serial, fight.number):
                    services.act(game.pk, battle.sides[index], Report(battle.number, outcome))
                    game.refresh_from_db()
    except Refused as refusal:
        _log(played, Message("campaign.campaign.refused", reason=refusal.message))


def _reports_from(played: Game, battle: Battle, reporter: int) -> list[tuple[int, Outcome]]:
    """Which side reports which outcome. A result that both confirmed replaces their earlier reports."""
    fought = engine.view_of(PREGAME, played, None).board
    outcome = in_proportion(battle, fought) if fought.result else None
    if played.conceded:
        # A concession is no way round the losses that the winner has reported, here or there.
        winner = battle.sides[pregame.enemy(reporter)]
        accounts = (battle.reports[pregame.enemy(reporter)], outcome, Outcome(winner))
        return [(reporter, next(each for each in accounts if each and each.winner == winner))]
    assert outcome
    indexes = [index for index, said in enumerate(battle.reports) if said] or [reporter]
    return [(index, outcome) for index in indexes]


def in_proportion(battle: Battle, fought: pregame.Board) -> Outcome:
    """Each army loses the share of its elements that it lost of its units, to the nearest."""
    result, lost = fought.result, []
    assert result
    for index, army in enumerate(battle.armies):
        units = fought.sides[index].army.unit_count
        count = min(len(army), (2 * len(army) * result.units_lost[index] + units) // (2 * units))
        # Only a beaten army can be wiped out (R53a).
        if count == len(army) and result.winner != pregame.enemy(index):
            count -= 1
        lost.append(tuple(sorted(first_to_lose(army)[:count])))
    return Outcome(_clan(battle, result.winner), (lost[0], lost[1]), result.general_killed)


def _clan(battle: Battle, index: int | None) -> int | None:
    return None if index is None else battle.sides[index]


def _entitled(fight: Fight, campaign: Game, battle: Battle) -> list[Seat]:
    """The pregame's seats whose players may still fight. Empty if a side has only helpers, or nobody."""
    board = services.board_of(campaign)

    def seats_of(clan: int, side: int) -> list[Seat]:
        now = (*people.players_of(campaign, board, clan), *people.fighters(campaign, board, clan, battle))
        players = {seat.player_id for seat in now}
        return [seat for seat in fight.pregame.sides[side] if seat.player_id in players]

    teams = engine.view_of(PREGAME, fight.pregame, None).board.teams
    own = [seats_of(clan, side) for side, clan in enumerate(battle.sides)]
    if not all(any(seat.number not in teams[seat.side].helpers for seat in seats) for seats in own):
        return []
    helping = [seats_of(each.clan, battle.sides.index(each.helps)) for each in battle.contingents]
    return [seat for seats in own + helping for seat in seats]


def _unseat(played: Game, players: set[int]) -> None:
    """Takes former partners out of a pregame and its battle, which go on without them."""
    for player in Player.objects.filter(pk__in=players):
        partners.unseat_partner(played, player)


def _log(game: Game, message: Message, side: int | None = None) -> None:
    add_line(game, message, side)
    tell_everyone(game)


def _battle_of(fight: Fight, board: Board) -> Battle | None:
    return find_battle(fight.campaign_id, board, fight.serial, fight.number)


def _awaited_battle(board: Board, serial: int, number: int) -> Battle | None:
    return people.battle_at(board, unsettled(board), serial, number)
