"""A battle's report becomes the story of a campaign's battle."""

import random

import pytest

from battles.companion.rules.marks import SetMark
from battles.companion.rules.turns import Begin
from clubs.stories.models import Story
from core.engine import services
from core.engine.models import Game
from pregame.rules import computer
from pregame.rules.game import PREGAME
from tests.battles.ways import Battle
from tests.campaigns.club import MORI, ODA, TAKEDA
from tests.clubs.stories.test_stories import BATTLE, WORDS, at_battle, tell


def fought(club):
    game = Game.objects.get(pk=club.clients[ODA].post(f"{club.url}{BATTLE}fight/").url.split("/")[-2])
    while (board := services.view_of(PREGAME, game, None).board).step != "battle":
        seen = services.view_of(PREGAME, game, board.awaited[0])
        game = services.act(PREGAME, game.pk, seen.viewer, computer.choose(seen, random.Random(1)))
    battle = Battle.after(game, club.clients[ODA])
    battle.do(0, Begin(0))
    battle.do(0, SetMark(battle.board.standing(1)[0].id, "destroyed", True))
    battle.end(0)
    return battle


@pytest.fixture
def club(db):
    return at_battle()


def test_one_tap_tells_it_and_never_changes_a_story_that_has_words(club, stranger):
    battle, url = fought(club), f"{club.url}{BATTLE}story/report/"
    page = club.clients[ODA].get(battle.url).text
    assert f'action="{url}"' in page
    assert page.index("was destroyed. First blood to") < page.index("The result")
    assert url not in stranger.get(battle.watch).text
    assert club.clients[TAKEDA].post(url).status_code == 404

    for _ in range(2):
        assert club.clients[ODA].post(url).url == f"{club.url}{BATTLE}#stories"
    report = Story.objects.get().text
    assert "won the field in turn 1.\n\nTurn 1: " in report and "lost 1 unit" in report

    tell(club, MORI)
    offered = club.clients[MORI].post(url).context["writing"]["form"]
    assert offered["text"].value() == f"{WORDS}\n\n{report}"
    assert Story.objects.get(side=MORI).text == WORDS
    tell(club, MORI, offered["text"].value(), shown=offered["shown"].value())
    assert Story.objects.get(side=MORI).text == f"{WORDS}\n\n{report}"


def test_a_battle_fought_without_the_companion_has_no_report(club):
    assert "has no report" in club.clients[ODA].post(f"{club.url}{BATTLE}story/report/", follow=True).text
    assert not Story.objects.exists()
