"""Whole sonae battles, each step checked against the rules with Shapely's geometry in place of ours."""

import json
import math
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import shapely
from shapely import affinity

from battles.sonae.rules.actions import Assault, Move, Shoot
from battles.sonae.rules.deployment import new_battle, random_terrain
from battles.sonae.rules.game import SONAE
from battles.sonae.rules.scenario import Army, Lord, Scenario, sekigahara
from battles.sonae.rules.state import View
from battles.sonae.simulation import PLAYERS, fought
from pregame.rules.figures import PIECES
from pregame.rules.shapes import Table, footprint
from tests.soaking import soak


def square(spot):
    box = shapely.box(spot.x - 2, spot.y - 2, spot.x + 2, spot.y + 2)
    return affinity.rotate(box, spot.facing, origin=spot.centre)


def some_terrain(table, rng):
    box = [kind for kind, each in PIECES.items() for _ in range(each.most)]
    count = rng.randint(3, 5) * max(1, table.width * table.depth // 1700)
    return random_terrain(table, rng, rng.sample(box, min(len(box), count)))


def random_scenario(rng, most_sonae=12, last_turn=20):
    def lord(number):
        more = Counter(rng.choices(range(4), k=rng.randint(2, 8)))
        return Lord(f"Mori {number}", 1 + more[0], more[1], more[2], more[3], rng.choice((3, 4)), not number)

    table = Table(rng.choice((24, 30, 48, 72)), rng.choice((24, 36, 48)))
    first, second = (
        Army(name, tuple(map(lord, range(rng.randint(1, most_sonae))))) for name in ("East", "West")
    )
    return Scenario("Sekigahara", (first, second), table, some_terrain(table, rng), last_turn)


def play_and_check(seed, most_sonae=12, last_turn=20):
    rng = random.Random(seed)
    scenario = random_scenario(rng, most_sonae, last_turn) if seed % 3 else sekigahara()
    state = new_battle(
        replace(scenario, last_turn=last_turn),
        mapped=seed % 7 != 6,
        lower_loses=rng.random() < 0.5,
        deploying=rng.random() < 0.5,
    )
    if state.mapped and rng.random() < 0.3:
        state = state.with_side(rng.randrange(2), automatic_reactions=True)
    mustered = [Counter(each.bases) for each in state.sonae]
    check_table(state)
    kinds = Counter()
    players = rng.choices(list(PLAYERS.values()), k=2)
    for number, step in enumerate(fought(state, rng, players)):
        # No sonae can be behind more than 30 decisions in one side's turn.
        assert number < 2 + 30 * len(mustered) * 2 * last_turn, "it does not end"
        kinds.update(event.kind for event in step.events)
        check_step(step, mustered)
        assert kinds["loss"] == sum(len(each.lost) for each in step.after.sonae)
        if number % 20 == 0 or step.after.result:
            assert SONAE.load(json.loads(json.dumps(SONAE.dump(step.after))), SONAE.format) == step.after
    assert step.after.turn <= last_turn
    return kinds + Counter([step.after.result.ending])


def check_step(step, mustered):
    before, after = step.before, step.after
    assert type(step.action) in SONAE.moves(View(step.side, before))
    assert before.step == "deploy" or SONAE.moment(View(0, before)) != SONAE.moment(View(0, after))
    for sonae, bases in zip(after.sonae, mustered, strict=True):
        assert Counter(sonae.bases + sonae.lost) == bases
        assert sonae.eliminated == (len(sonae.bases) < 3 or "samurai" not in sonae.bases)
        assert (sonae.spot is not None) == (after.mapped and sonae.in_play)
        filling = after.choice and (after.choice.kind, after.choice.sonae) == ("gap", sonae.id)
        assert sonae.eliminated or len(sonae.front) == (2 if filling else 3)
    if [each.spot for each in before.sonae] != [each.spot for each in after.sonae]:
        check_table(after)
    if before.mapped and isinstance(step.action, Move | Assault):
        check_path(before, after, before.acting.sonae, step.action)
    if before.mapped and isinstance(step.action, Shoot):
        check_shot(before, before.sonae[before.acting.sonae], before.sonae[step.action.target])


def check_table(board):
    spots = [each.spot for each in board.sonae if each.spot]
    for spot in spots:
        if not (3 < spot.x < board.table.width - 3 and 3 < spot.y < board.table.depth - 3):
            assert square(spot).difference(board.table.box.area).area < 1e-4, "off the table"
    for one, other in combinations(spots, 2):
        if math.dist(one.centre, other.centre) < 6:
            assert shapely.intersection(square(one), square(other), grid_size=1e-6).area < 1e-4, "overlap"


def check_path(before, after, id, action):
    start, end = before.sonae[id].spot, after.sonae[id].spot
    if not end:
        return
    if isinstance(action, Assault):
        assert square(end).distance(square(before.sonae[action.target].spot)) < 0.02
    path = shapely.LineString([start.centre, end.centre])
    assert path.length <= 6.03
    for other in before.sonae:
        if other.spot and other.id != id and math.dist(other.spot.centre, start.centre) < 12 and path.length:
            assert path.distance(square(other.spot)) > 1.98, "through another"
    if path.length > 3.03:
        most = shapely.LineString([start.centre, path.interpolate(path.length - 0.03)])
        for piece in before.terrain:  # To stand exactly on a bank is not to cross it.
            assert not piece.difficult or most.intersection(footprint(piece.shape)).length < 1e-6


def check_shot(board, sonae, target):
    assert 0 < square(sonae.spot).distance(square(target.spot)) <= 12.001
    line = shapely.LineString([sonae.spot.centre, target.spot.centre])
    for other in board.sonae:
        if other.spot and other not in (sonae, target):
            assert line.intersection(square(other.spot).buffer(-1e-4)).is_empty
    for piece in board.terrain:
        if piece.hides and line.intersects(footprint(piece.shape)):
            assert line.boundary.distance(footprint(piece.shape)) < 0.01


if __name__ == "__main__":
    soak(play_and_check, 1000, __doc__)
