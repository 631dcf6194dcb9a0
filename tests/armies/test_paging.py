import html
import re

import pytest
from django.utils import timezone

from armies.models import ArmyList
from tests.armies.many import counting_reads, save_many


def pages_from(client, path):
    """The names on each page, by following Next."""
    pages = []
    path, _, query = path.partition("?")
    while query is not None:
        text = client.get(f"{path}?{query}").text
        pages.append(re.findall(r"<b>Host (\d+)</b>", text))
        link = re.search(r'rel="next" href="[^?]*\?([^"]*)"', text)
        query = link and html.unescape(link[1])
    return pages


def test_the_index_reads_only_its_page(owner):
    save_many(owner.player, 60)
    with counting_reads() as read:
        owner.get("/armies/")
    assert len(read) == 24


@pytest.mark.parametrize(
    ("query", "numbers"),
    [("", range(59, -1, -1)), ("sort=name", range(60)), ("q=host+00&sort=name", range(60))],
)
def test_next_leads_through_every_list_in_order(owner, query, numbers):
    save_many(owner.player, 60)
    pages = pages_from(owner, f"/armies/?{query}")
    assert [len(page) for page in pages] == [24, 24, 12]
    assert [int(name) for page in pages for name in page] == list(numbers)


def test_deleted_lists_are_paged_too(owner):
    save_many(owner.player, 30)
    ArmyList.objects.update(deleted=timezone.now())
    first, second = pages_from(owner, "/armies/deleted/")
    assert sorted(map(int, first + second)) == list(range(30))


@pytest.mark.parametrize("number", ["0", "x", "9" * 30, "%00"])
def test_a_page_that_is_not_there_gives_one_that_is(owner, number):
    save_many(owner.player, 30)
    pages = pages_from(owner, "/armies/")
    text = owner.get(f"/armies/?page={number}&deleted={number}").text
    assert len(pages) == 2
    assert re.findall(r"<b>Host (\d+)</b>", text) in pages
