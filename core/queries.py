"""For the few queries of every edit and move. The ORM takes five times as long to write one as to run it."""

import json
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import psycopg
from django.db import connection, models

Model = TypeVar("Model", bound=models.Model)


def rows(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    """Each connection plans a statement once. `jsonb` comes back as text."""
    with connection.cursor() as cursor:
        # Django's own cursor writes the values into the statement, which could then not be prepared.
        cursor.cursor = prepared = psycopg.Cursor(connection.connection)
        # Left on, it would make psycopg keep the text of the ORM's last hundred statements too.
        prepared.connection.prepare_threshold = 0
        try:
            cursor.execute(sql, parameters)
        finally:
            prepared.connection.prepare_threshold = None
        return [] if prepared.rownumber is None else prepared.fetchall()


class Table(Generic[Model]):
    """A model's rows, read and written without the ORM's compiler. It sends no signals."""

    def __init__(self, model: type[Model], without: Sequence[str] = ()) -> None:
        self.model, self.name = model, model._meta.db_table
        self._fields = [field for field in model._meta.concrete_fields if field.name not in without]
        self._names = [field.attname for field in self._fields]
        self._json = [at for at, field in enumerate(self._fields) if isinstance(field, models.JSONField)]
        # Named, since a prepared `SELECT *` fails once a migration has added a column.
        self.columns = ", ".join(f"{self.name}.{field.column}" for field in self._fields)

    def read(self, row: Sequence[Any]) -> Model:
        """From a row that begins with `columns`."""
        values = list(row[: len(self._names)])
        for at in self._json:
            values[at] = json.loads(values[at])
        return self.model.from_db(connection.alias, self._names, values)

    def where(self, condition: str, *parameters: Any) -> list[Model]:
        found = rows(f"SELECT {self.columns} FROM {self.name} WHERE {condition}", *parameters)
        return [self.read(row) for row in found]

    def insert(self, new: Model) -> None:
        """The database gives the row an id, which `new` is not told."""
        values = self._values(new, adding=True)
        places = ", ".join(["%s"] * len(values))
        rows(f"INSERT INTO {self.name} ({', '.join(values)}) VALUES ({places})", *values.values())

    def update(self, stored: Model) -> None:
        values = self._values(stored, adding=False)
        changes = ", ".join(f"{column} = %s" for column in values)
        rows(f"UPDATE {self.name} SET {changes} WHERE id = %s", *values.values(), stored.pk)

    def _values(self, instance: Model, adding: bool) -> dict[str, Any]:
        values = {}
        for at, field in enumerate(self._fields):
            if not field.primary_key:
                value = field.pre_save(instance, adding)
                values[field.column] = json.dumps(value) if at in self._json else value
        return values
