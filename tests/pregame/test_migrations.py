"""What a pregame stored by seat, or as English, outlasts the upgrade."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from core.engine.models import Game
from core.text.messages import Message
from pregame.presenters.page import WRONG_PERSON


def test_a_game_that_was_called_off_is_known_by_its_code(db):
    with connection.cursor() as cursor:
        cursor.execute("CREATE SCHEMA earlier; SET LOCAL search_path TO earlier")
    old = MigrationExecutor(connection).migrate([("play", "0007_invited_seats")]).apps.get_model("play.Game")
    for id, because in enumerate([str(WRONG_PERSON), "It is closed."]):
        old.objects.create(id=id, kind="pregame", format=1, state={}, closed_because=because)
    connection.check_constraints()

    executor = MigrationExecutor(connection, lambda *progress: connection.check_constraints())
    executor.migrate(executor.loader.graph.leaf_nodes("pregame"))
    reasons = Game.objects.order_by("id").values_list("closed_because", flat=True)
    assert list(reasons) == [WRONG_PERSON, Message("engine.verbatim", text="It is closed.")]
