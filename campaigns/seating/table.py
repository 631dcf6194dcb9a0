"""Who sits down to a battle's pregame: each clan's players, and those of its contingents (R124)."""

from campaigns.rules.contingents import own_army
from campaigns.rules.state import Battle, Board
from campaigns.seating import people
from core.engine.lineup import Team
from core.engine.models import Game, Seat
from core.engine.partners import MOST_SEATS


def seating(game: Game, board: Board, battle: Battle) -> tuple[list[Seat], tuple[Team, Team]]:
    """The pregame's unsaved seats, and each side's team with its players' shares of the army."""
    own = [people.fighters(game, board, side, battle) for side in battle.sides]
    seated = {seat.player_id for side in own for seat in side}
    seats: list[Seat] = []
    teams = []
    for index, clans_own in enumerate(own):
        parties = [(len(own_army(battle, index)), clans_own)]
        parties += _helpers(game, board, battle, index, MOST_SEATS - len(clans_own), seated)
        shares = {}
        for elements, players in parties:
            for player in players:
                shares[len(seats)] = elements / len(players)
                seats.append(
                    Seat(number=len(seats), side=index, player_id=player.player_id, name=player.name)
                )
        helpers = tuple(shares)[len(clans_own) :]
        teams.append(Team(shares=shares, helpers=helpers) if helpers else Team())
    return seats, (teams[0], teams[1])


def _helpers(
    game: Game, board: Board, battle: Battle, index: int, room: int, seated: set[int | None]
) -> list[tuple[int, list[Seat]]]:
    """Each contingent's size and players. All get one seat before any gets two. It adds to `seated`."""
    sent = [each for each in battle.contingents if each.helps == battle.sides[index]]
    sent.sort(key=lambda each: -len(each.elements))
    parties: list[tuple[int, list[Seat]]] = [(len(each.elements), []) for each in sent]
    waiting = [
        (place, number, seat)
        for number, each in enumerate(sent)
        for place, seat in enumerate(people.fighters(game, board, each.clan, battle))
    ]
    for _, number, seat in sorted(waiting, key=lambda each: each[:2]):
        if room and seat.player_id not in seated:
            parties[number][1].append(seat)
            seated.add(seat.player_id)
            room -= 1
    return parties
