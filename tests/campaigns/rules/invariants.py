"""What must hold of every campaign, in every state and across every action."""

import itertools

from campaigns.rules.clock import next_due
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.state import view
from campaigns.rules.turn import awaited
from tests.campaigns.rules.raiding import check_contingents, check_raids
from tests.campaigns.rules.seating import check_seating


def check_state(state):
    board, position = state.board, state.board.position
    assert set(position.owners) == set(board.map.neighbours)
    assert set(position.owners.values()) <= {None, *position.in_play}
    assert position.in_play
    assert not position.players or board.organiser in position.players
    for seat, (clan, secrets) in enumerate(zip(position.clans, state.secrets, strict=True)):
        assert len(secrets.ninja) + len(secrets.winter.bought) <= clan.reserve
        assert clan.capital_clock in (None, 1, 2)
        assert clan.capital_clock is None or position.owners[board.capital(seat)] != seat
        if clan.army:
            _check_army(board, seat, clan)
    assert len({siege.city for siege in position.sieges}) == len(position.sieges)
    for siege in position.sieges:
        assert position.armies[siege.besieger].city == siege.city
        assert not position.friendly(siege.besieger, siege.city)
    assert {seat for pair in position.alliances + board.next_alliances for seat in pair} <= set(
        position.in_play
    )
    assert all(
        position.clans[seat].control == "computer" and seat in position.in_play for seat in board.vacant
    )
    assert not board.challenge or board.challenge.candidate in set(position.players) - {board.organiser}
    _check_bonds(board)
    check_seating(board)
    check_raids(board)
    check_contingents(board)
    _check_nothing_is_stuck(state)


def _check_bonds(board):
    position = board.position
    for seat, clan in enumerate(position.clans):
        assert not clan.out or not (board.has_rule("vassals") and board.has_rule("disputed-succession"))
        if clan.pledge:
            assert board.has_rule("vassals") and {seat, clan.pledge.lord} <= set(position.in_play)
            assert position.clans[clan.pledge.lord].lord is None
        if clan.lord is None:
            assert not clan.in_revolt and not clan.freed_next_turn
            continue
        assert board.has_rule("vassals") and {seat, clan.lord} <= set(position.in_play)
        assert position.clans[clan.lord].lord is None and seat not in board.shogun
        assert position.hostile(seat, clan.lord) == clan.in_revolt
        assert not any(position.bound(*each) for each in board.next_alliances + board.offers)


def _check_army(board, seat, clan):
    army, position = clan.army, board.position
    assert clan.in_play
    assert sum(element.leader for element in army.elements) == 1
    guard = sorted(element.type for element in army.elements if element.kyoto)
    assert guard in ([], ["AX"], ["CV"], ["AX", "CV"])
    assert not guard or position.owners[board.map.kyoto] == seat
    assert not army.inside or (position.owners[army.city] == seat and position.enemies_in(seat, army.city))


def _check_nothing_is_stuck(state):
    board = state.board
    # Only an organiser who sits alone, with nobody to keep waiting, has no deadline.
    alone = board.step == "gathering" and len(board.position.players) == 1
    assert (next_due(board) is None) == (alone or board.step == "over")
    assert all(CAMPAIGN.moves(view(state, seat)) for seat in awaited(board))
    assert bool(board.shogun) == (board.step in ("ballot", "over"))
    assert board.serial <= board.settings.years * 8


def check_turn(board, before, record):
    """A finished turn, against the position that it started from."""
    after, winter = record.position, record.serial % 8 == 0
    cut_short = len(after.in_play) == 1
    levy = (8 if winter else 4) if board.has_rule("rally") and not cut_short else 0
    assert not levy or all(len(after.armies[seat].elements) >= levy for seat in after.in_play)
    at_kyoto = [each for each in record.battles if each.city == board.map.kyoto and each.loser is not None]
    for seat, army in after.armies.items():
        was = before.clans[seat].army
        if winter:
            assert cut_short or after.owners[army.city] == seat or not after.cities_of(seat)
            continue
        if _is_levy(army, levy):
            continue
        # A march and a retreat at the most, and only Kyoto adds to an army before winter.
        kinds = {march.kind for march in record.marches if march.clan == seat}
        sent_home = "rally" in kinds or any(each.loser == seat for each in at_kyoto)
        assert sent_home or board.map.marches_from(was.city)[army.city] <= 2
        assert any(each.outcome.winner == seat for each in at_kyoto) or _own(army) <= _own(was)
        assert record.serial not in before.clans[seat].holds_in or not kinds & {"march", "checked"}
    if not winter and not cut_short:
        in_the_field = [seat for seat, army in after.armies.items() if not army.inside]
        # A change of lord, or a capital given back, can leave new enemies together until the next turn.
        upheaval = board.has_rule("vassals") and (
            at_kyoto or any(clan.capital_clock == 1 for clan in before.clans)
        )
        for one, other in () if upheaval else itertools.combinations(in_the_field, 2):
            assert after.armies[one].city != after.armies[other].city or not after.hostile(one, other)
        for seat in after.in_play:
            assert (after.owners[board.capital(seat)] == seat) == (after.clans[seat].capital_clock is None)
    assert not winter or cut_short or not after.sieges
    assert set(after.in_play) <= set(before.in_play)
    assert all(battle.outcome and battle.applied for battle in record.battles)


def _is_levy(army, levy):
    """Whether it may have been filled up, or raised afresh."""
    return len(army.elements) == levy


def _own(army):
    return sum(not element.kyoto for element in army.elements)
