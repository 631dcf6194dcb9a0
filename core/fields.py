"""Model fields that store a dataclass as JSON, and a way to find the fields that point at a model."""

from typing import Any

from django.db import models
from pydantic import TypeAdapter

from core.text.messages import Message


class DataclassField(models.JSONField):
    """Reads and takes the values that a subclass's `adapter` describes."""

    adapter: TypeAdapter[Any]

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return self.to_python(super().from_db_value(value, expression, connection))

    def to_python(self, value: Any) -> Any:
        return None if value is None else self.adapter.validate_python(value)

    def get_prep_value(self, value: Any) -> Any:
        return None if value is None else self.adapter.dump_python(self.to_python(value), mode="json")

    def value_to_string(self, obj: models.Model) -> Any:
        return self.get_prep_value(self.value_from_object(obj))


class MessageField(DataclassField):
    adapter = TypeAdapter(Message)


def keys_to(model: type[models.Model]) -> list[Any]:
    """Every foreign key, of any app's model, that points at this one."""
    relations = model._meta.get_fields(include_hidden=True)
    return [each.field for each in relations if isinstance(each, models.ManyToOneRel)]
