"""What a reader says of a file, as codes and fields."""

import pytest

from armies.formats import Unreadable, read_list


def fields(remark):
    """A remark as one flat dict, in which an unknown name's hint is one more field."""
    message, hint = remark.message, {}
    if message.code == "list.nearest":
        message, hint = message.params["unknown"], {"hint": message.params["hint"]}
    return fault(message.code, line=remark.line, **message.params, **hint)


def fault(code, **values):
    return {"code": code, **values}


def faults_in(data, catalogues=()):
    with pytest.raises(Unreadable) as refused:
        read_list(data.encode() if isinstance(data, str) else data, catalogues)
    assert str(refused.value).strip()
    return [fields(remark) for remark in refused.value.args]


def assert_refused(data, expected, catalogues=()):
    """One of the file's faults has the expected code and fields."""
    assert expected in [{key: each.get(key) for key in expected} for each in faults_in(data, catalogues)]
