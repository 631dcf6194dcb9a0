"""What must hold of every campaign, in every state and across every action."""

import itertools

from campaigns.rules.clock import next_due
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.state import view
from campaigns.rules.turn import awaited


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
    _check_nothing_is_stuck(state)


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
    for seat, army in after.armies.items():
        was = before.clans[seat].army
        if winter:
            assert cut_short or after.owners[army.city] == seat or not after.cities_of(seat)
            continue
        # A march and a retreat at the most, and only Kyoto adds to an army before winter.
        assert board.map.marches_from(was.city)[army.city] <= 2
        won_kyoto = any(
            each.city == board.map.kyoto and each.outcome.winner == seat for each in record.battles
        )
        assert won_kyoto or _own(army) <= _own(was)
    if not winter and not cut_short:
        in_the_field = [seat for seat, army in after.armies.items() if not army.inside]
        for one, other in itertools.combinations(in_the_field, 2):
            assert after.armies[one].city != after.armies[other].city or not after.hostile(one, other)
        for seat in after.in_play:
            assert (after.owners[board.capital(seat)] == seat) == (after.clans[seat].capital_clock is None)
    assert not winter or cut_short or not after.sieges
    assert set(after.in_play) <= set(before.in_play)
    assert all(battle.outcome and battle.applied for battle in record.battles)


def _own(army):
    return sum(not element.kyoto for element in army.elements)
