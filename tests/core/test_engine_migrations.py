"""What games stored as English, and as import paths, outlasts the upgrade."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from core.engine import endings, waiting
from core.engine.dice import as_theirs
from core.engine.log import read_log
from core.engine.models import Game, WaitingRoll
from pregame.rules.game import PREGAME

AGREED = "Both players agreed to abandon this game."


def test_endings_lines_and_rolls_read_as_they_did(db):
    with connection.cursor() as cursor:
        cursor.execute("CREATE SCHEMA earlier; SET LOCAL search_path TO earlier")
    old = MigrationExecutor(connection).migrate([("play", "0007_invited_seats")]).apps.get_model
    for id, because in enumerate([AGREED, "It is “closed”.", ""]):
        game = old("play.Game").objects.create(
            id=id, kind="pregame", format=1, state={}, closed_because=because
        )
    game.seats.create(number=1)
    game.log.create(kind="roll", seat=1, text="rolls {twice}.")
    game.rolls.create(number=1, seat=1, purpose="your maku", sides=6, face=3)
    old("play.WaitingRoll").objects.create(
        game=game,
        seat=1,
        action_type="pregame.rules.placement:RollForPiece",
        action='{"kind": "forest"}',
        so_far=[{"seat": 0, "purpose": "your chest", "sides": 6, "face": 4}],
        number=3,
        roller=1,
        purpose="your chest",
        sides=6,
        count=1,
    )
    connection.check_constraints()

    executor = MigrationExecutor(connection, lambda *progress: connection.check_constraints())
    executor.migrate(executor.loader.graph.leaf_nodes("play"))
    agreed, closed, game = Game.objects.order_by("id")
    assert (agreed.ending, str(closed.ending), game.ending) == (endings.AGREED, "It is “closed”.", None)
    assert game.seats.get().side == 1
    assert [line.html for line in read_log(game, ["Aiko", "Ben"])] == ["<b>Ben</b> rolls {twice}."]
    purpose = game.rolls.get(roller=1).purpose
    assert (str(purpose), str(as_theirs(purpose))) == ("your maku", "their maku")
    roll = WaitingRoll.objects.get(action_name="roll-for-piece")
    assert waiting.action_of(PREGAME, roll).kind == "forest"
    assert [(each.roller, str(each.purpose), each.die.face) for each in waiting.dice_of(roll)] == [
        (0, "your chest", 4)
    ]
