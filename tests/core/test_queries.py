"""The statements that bypass the ORM must store and read what it would."""

import pytest
from django.db import connection
from django.forms.models import model_to_dict
from django.utils import timezone

from armies.models import ArmyList, Version
from armies.starters import starters
from core.accounts.models import Player
from core.queries import Table, rows

pytestmark = pytest.mark.django_db
AWKWARD = '武田 %s $1 \'); -- \\ "🏯"'


def fields_of(instance):
    return {field.attname: getattr(instance, field.attname) for field in instance._meta.concrete_fields}


def test_a_row_is_written_and_read_as_the_orm_would():
    army_list, lists = ArmyList.create(Player.objects.create(), starters()["takeda"]), Table(ArmyList)
    before = army_list.changed
    army_list.edit_keys, army_list.deleted, army_list.share_key = [AWKWARD], timezone.now(), AWKWARD
    lists.update(army_list)
    assert army_list.changed > before
    [read] = lists.where("share_key = %s", AWKWARD)
    assert fields_of(read) == fields_of(ArmyList.with_deleted.get()) == fields_of(army_list)

    version = Version(army_list=army_list, built_on=army_list.built_on, revision=70_000, saved=before)
    version.choices, version.label, version.way = army_list.choices, AWKWARD, Version.Way.REDO
    Table(Version).insert(version)
    assert model_to_dict(Version.objects.get(), exclude=["id"]) == model_to_dict(version, exclude=["id"])


def test_a_statement_is_prepared_and_outlasts_a_new_column():
    player, players = Player.objects.create(name="Aiko"), Table(Player)
    assert players.where("name = %s", "Aiko") == [player]
    prepared = [statement for (statement,) in rows("SELECT statement FROM pg_prepared_statements")]
    assert any(statement.endswith("FROM accounts_player WHERE name = $1") for statement in prepared)
    connection.check_constraints()
    connection.cursor().execute("ALTER TABLE accounts_player ADD COLUMN motto text")
    assert players.where("name = %s", "Aiko") == [player]
