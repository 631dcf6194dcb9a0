"""Fighting the computer from the battle sheet."""

import re

from core.engine import services
from core.engine.models import Seat
from pregame.rules.game import PREGAME
from pregame.rules.shapes import Ellipse
from pregame.rules.state import FlankMarch, Woodpecker
from tests.pregame.rules.playing import at_plans, deploy, seal_plans, set_makus, won_by

WOODS = [("forest", Ellipse(x, 24, 8, 8)) for x in (20, 50)]


def start(player, other, deployed=True):
    """Seat 1 hides its first clan in the second forest, and sends its next round the left."""
    game = at_plans(second=["woodpecker", "flank-march"], terrain=WOODS)
    plans = [Woodpecker(game.clan(1, "A").id, 2), FlankMarch(game.clan(1, "B").id, "left")]
    set_makus(seal_plans(game, second=plans), *won_by(0))
    return services.start(PREGAME, (deploy(game) if deployed else game).state, [player, other])


def test_the_sheet_says_on_request_what_each_piece_hides(owner):
    game = start(owner.player, Seat(computer=True))
    sheet = owner.get(f"/games/{game.pk}/sheet/").text
    assert "hides in" not in sheet
    asks = re.search(r'id="hidden" method="post" action="([^"]+)"', sheet)[1]
    for _ in range(2):
        sheet = owner.post(asks, follow=True).text
    assert re.findall(r"<details><summary>([^<]*)</summary><p>([^<]*)", sheet) == [
        ("Forest 1", "Nobody."),
        ("Forest 2", "Operation Woodpecker. The clan of A hides in Forest 2."),
        ("The flanks", "Flank March. The clan of B marches round its owner&#39;s left flank."),
    ]
    assert game.log.filter(kind="laid-open").count() == 1


def test_not_before_the_player_has_deployed(owner):
    game = start(owner.player, Seat(computer=True), deployed=False)
    sheet = owner.post(f"/games/{game.pk}/hidden-troops/", follow=True).text
    assert "once your army is on the table" in sheet and "hides in" not in sheet


def test_the_computer_lays_its_plans_open_but_a_person_keeps_theirs(owner, opponent):
    game = start(owner.player, Seat(computer=True))
    assert "hides in" in owner.post(f"/games/{game.pk}/hidden-troops/", follow=True).text
    game = start(owner.player, opponent.player)
    assert owner.post(f"/games/{game.pk}/hidden-troops/").status_code == 404
    sheet = owner.get(f"/games/{game.pk}/sheet/").text
    assert "hidden troops" not in sheet and "hides in" not in sheet
