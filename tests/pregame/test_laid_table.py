"""What the players are told to fetch, to measure and to deploy."""

import itertools
from dataclasses import replace

import pytest

from pregame.presenters.deploying import named_turns
from pregame.presenters.laying import Laying
from pregame.rules.shapes import Ellipse, River
from pregame.rules.state import FlankMarch, Piece
from tests.pregame.rules.playing import (
    army,
    at_plans,
    at_selection,
    on_to_plans,
    seal_plans,
    set_makus,
    won_by,
)
from tests.pregame.table_talk import Match

NAMES = ["Aiko", "Ben"]


def laying(side, *shapes):
    pieces = tuple(
        Piece(number, 0, "river" if isinstance(shape, River) else "forest", 1, "standing", final=shape)
        for number, shape in enumerate(shapes, 1)
    )
    removed = Piece(len(pieces) + 1, 0, "marsh", 1, "removed", placed=Ellipse(9, 9, 4, 4))
    return Laying(replace(at_plans().board, pieces=(*pieces, removed)), side, NAMES)


def distances(laid):
    return [[str(gap.words) for gap in mark.gaps] for piece in laid.pieces for mark in piece.marks]


def test_distances_run_from_the_nearest_edges_as_the_viewer_stands():
    shapes = Ellipse(20.4, 17.5, 10, 8), River(((72, 10), (50, 30), (40, 48)))
    assert distances(laying(0, *shapes)) == [
        ["20″ from left", "18″ from near"],
        ["right edge", "10″ from near"],
        ["22″ from right", "18″ from far"],
        ["32″ from right", "far edge"],
    ]
    assert distances(laying(1, *shapes))[:2] == [
        ["20″ from right", "18″ from far"],
        ["left edge", "10″ from far"],
    ]


def test_the_shelf_counts_what_stands_with_its_sizes():
    river = River(((0, 0), (30, 40), (30, 48)))
    shelf = laying(0, Ellipse(10, 30, 6, 11.6), river, Ellipse(60, 30, 4, 4)).shelf
    assert [(str(each.counted), [str(size) for size in each.sizes]) for each in shelf] == [
        ("2 forests", ["12″ × 6″", "4″ × 4″"]),
        ("1 river", ["58″ × 3″"]),
    ]
    (alike,) = laying(0, Ellipse(10, 30, 6, 4), Ellipse(60, 30, 4, 6)).shelf
    assert [str(size) for size in alike.sizes] == ["6″ × 4″ each"]


@pytest.mark.parametrize("y", [1, 12])
def test_the_figures_of_pieces_in_a_row_stay_apart_and_on_the_frame(y):
    laid = laying(0, *(Ellipse(x, y, 2, 2) for x in (3, 6, 9, 12)))
    left = [tape for tape in laid.tapes if tape.end[0] == 0]
    assert sorted(tape.inches for tape in left) == [3, 6, 9, 12]
    places = sorted(tape.figure_at[1] for tape in left)
    assert all(after - before > 3 for before, after in itertools.pairwise(places))
    assert places[-1] <= 48
    assert all(tape.bend[1] == tape.start[1] and 0 < tape.bend[0] < 2 for tape in left)


def turns(game, commander=lambda side, clan: None, reader=None):
    return [message.worded(who=name) for name, message in named_turns(game.board, NAMES, commander, reader)]


def test_the_order_names_each_clan_that_starts_on_the_table():
    game = on_to_plans(at_selection(army(clans=[1]), army(stratagems=["flank-march"])))
    first, second, third = (clan.leader for clan in game.board.sides[1].army.clans)
    seal_plans(game, [], [FlankMarch(game.clan(1, first).id, "left")])
    assert turns(set_makus(game, *won_by(0))) == [
        f"Ben deploys the clan of {second}.",
        "Aiko deploys the clan of A.",
        f"Ben deploys the clan of {third}.",
    ]


def test_partners_who_deploy_in_one_turn_are_each_named():
    game = set_makus(seal_plans(on_to_plans(at_selection(army(), army(clans=[1])))), *won_by(1))
    last = game.clan(0, "C").id

    def commander(side, clan):
        return "Chie" if (side, clan) == (0, last) else None

    assert turns(game, commander)[2:] == ["Aiko deploys the clan of B.", "Chie deploys the clan of C."]
    assert turns(game, commander, reader="Chie")[3] == "You deploy the clan of C."


def test_a_spectator_is_told_whose_edge_to_stand_at(match, opponent, stranger):
    match.run_to("deployment")
    theirs, watched = opponent.get(match.url).text, stranger.get(match.watch).text
    assert "<td>20″ from right</td><td>18″ from far</td>" in theirs
    assert "<td>20″ from left</td><td>18″ from near</td>" in watched
    assert "standing at Aiko's edge" in watched


def test_a_real_table_has_nothing_to_fetch_or_measure(owner, opponent, dice):
    match = Match(owner, opponent, dice, scenery="real").run_to("selection")
    match.play(0, "selection", forest=2)
    match.play(1, "selection", [6, 1], forest=2)
    for seat in 0, 1, 0, 1:
        match.play(seat, "piece", [1], kind="forest")
        match.play(seat, "place", [1])
    match.play(0, "plans", troops0="none", troops1="none")
    match.play(1, "plans", troops0="none")
    match.play(0, "maku")
    match.play(1, "maku", [2, 1])
    page = owner.get(match.url).text
    assert ("4 forests" in page, "Who deploys what" in page) == (True, True)
    assert ("From the shelf" in page, "Where it goes" in page) == (False, False)
