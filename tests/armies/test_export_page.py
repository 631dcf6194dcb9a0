"""Taking a list away."""

import json
import re
from dataclasses import replace
from html import unescape

import pytest

from armies.formats import FORMATS, read_list
from tests.armies.building import EXAMPLES, example

TAKEDA = example("takeda.json")


def shown(response):
    return unescape(re.search(r"<textarea[^>]*>\n(.*)</textarea>", response.text, re.DOTALL)[1])


def test_each_format_is_shown_as_it_is_downloaded(takeda, owner):
    for format in FORMATS:
        url = f"{takeda.url}export/?format={format}"
        download = owner.get(f"{url}&download=1").content
        assert shown(owner.get(url)) == download.decode("utf-8-sig")
        assert download.startswith(b"\xef\xbb\xbf") == (format == "csv")
        assert read_list(download).army == TAKEDA
    assert owner.get(f"{takeda.url}export/?format=pdf").status_code == 404


def test_without_stratagems_an_export_is_that_of_a_list_that_has_none(save, takeda, owner):
    bare = save(replace(TAKEDA, stratagems=()))
    for format in FORMATS:
        query = f"export/?format={format}&download=1"
        assert owner.get(f"{takeda.url}{query}&stratagems=no").content == owner.get(bare.url + query).content
    assert "Total: 707 pts" in shown(owner.get(f"{takeda.url}export/?stratagems=no"))


def test_nobody_else_can_export_a_list(takeda, outsider, stranger):
    for path in ("export/", "export/?download=1", "export.json"):
        assert [client.get(takeda.url + path).status_code for client in (outsider, stranger)] == [404, 404]


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("武田 Ōtomo ?/\\&:#%*", "filename*=utf-8''sengoku-%E6%AD%A6%E7%94%B0-%C5%8Dtomo.json"),
        ("</textarea><b>x</b>", 'filename="sengoku-textarea-b-x-b.json"'),
        ("=1+1", 'filename="sengoku-1-1.json"'),
        ("..", 'filename="sengoku.json"'),
    ],
)
def test_any_name_stays_text(save, owner, name, file):
    url = save(replace(TAKEDA, name=name)).url
    export, page = owner.get(f"{url}export.json"), owner.get(f"{url}export/")
    assert export["Content-Disposition"] == f"attachment; {file}"
    assert json.loads(export.content)["name"] == read_list(shown(page).encode()).army.name == name
    assert "<b>x" not in page.text


def test_the_schema_is_open_to_all_and_describes_the_examples(stranger):
    schema = stranger.get("/api/v1/army.schema.json").json()
    assert schema["properties"]["format"]["const"] == "sengoku-army/1"
    assert (schema["required"], schema["additionalProperties"]) == (["format", "faction"], False)
    assert schema["properties"]["name"]["maxLength"] == 120
    assert json.loads((EXAMPLES / "takeda.json").read_bytes()).keys() < schema["properties"].keys()
