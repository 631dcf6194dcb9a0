"""The builder answers an edit with what changed, and never leaves a page stale."""

import random
import re
from collections import Counter
from html.parser import HTMLParser
from itertools import zip_longest

import pytest

from tests.armies.building import example
from tests.armies.catalogues.keeper import Keeper
from tests.armies.collecting import set_owned

VOID = {"input", "br", "link", "meta", "img"}


class Elements(HTMLParser):
    """HTML as a flat list of tags and texts, with the span of each element that has an id."""

    def __init__(self, html):
        super().__init__()
        self.items, self.spans, self.top, self.open = [], {}, [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if attributes.get("name") in ("csrfmiddlewaretoken", "shown"):
            del attributes["value"]
        if tag not in VOID:
            id = attributes.get("id") or attributes.get("hx-swap-oob")
            self.top += [] if self.open else [id]
            self.open.append((id, len(self.items)))
        self.items.append((tag, attributes))

    def handle_endtag(self, tag):
        self.items.append((f"/{tag}", {}))
        id, start = self.open.pop()
        self.spans[id] = slice(start, len(self.items))

    def handle_data(self, text):
        if text.strip():
            self.items.append(("", {"text": " ".join(text.split())}))

    def __getitem__(self, id):
        return self.items[self.spans[id]]


class Tab:
    """An open builder, which applies each answer as builder.js does."""

    def __init__(self, builder):
        self.builder, self.items = builder, Elements(builder.page())["builder"]

    def span(self, id, within=slice(None)):
        (start,) = (at for at in range(len(self.items))[within] if self.items[at][1].get("id") == id)
        depth = 0
        for at, (tag, _) in enumerate(self.items[start:], start):
            depth += -1 if tag.startswith("/") else bool(tag and tag not in VOID)
            if not depth:
                return slice(start, at + 1)
        raise AssertionError(f"#{id} is never closed.")

    def do(self, do, **fields):
        version = self.items[self.span("tally")][0][1]["data-version"]
        answer = Elements(self.builder.do(do, version=version, **fields))
        # Rows are removed and placed first.
        for id in sorted(answer.top, key=lambda id: (":" not in id, not id.startswith("delete:"))):
            match id.replace("#", "").replace(":", " ").split():
                case [("beforeend" | "beforebegin") as where, other]:
                    row = answer[id][1:-1]
                    if any(each.get("id") == row[0][1]["id"] for _, each in self.items):
                        del self.items[self.span(row[0][1]["id"])]
                    at = self.span(other).stop - 1 if where == "beforeend" else self.span(other).start
                    self.items[at:at] = row
                case ["delete", parent, child]:
                    del self.items[self.span(child, self.span(parent))]
                case _:
                    self.items[self.span(id)] = answer[id]
        return answer.top

    def assert_fresh(self, after):
        """Only the note of what was just undone or redone is not on a page that is drawn afresh."""
        shown, note = list(self.items), self.span("stepped")
        del shown[note.start + 1 : note.stop - 1]
        fresh = Elements(self.builder.page())["builder"]
        different = [pair for pair in zip_longest(shown, fresh) if pair[0] != pair[1]]
        assert not different, (after, different[:3])

    def edits(self, rng):
        """One edit of each kind that the page offers."""
        fields = [each for _, each in self.items if each.get("name") in ("do", "was")]
        kinds = {}
        for field, following in zip(fields, [*fields[1:], {}], strict=True):
            if field["name"] == "do" and "disabled" not in field:
                typed = {}
                if following.get("name") == "was":
                    values = TYPED.get(field["value"][4:].split("-")[0], ["Aki", "Sora", ""])
                    typed = {"was": following["value"], "value": rng.choice(values)}
                kinds.setdefault(re.sub(r"\d+| \w{20}", "", field["value"])[:9], []).append(
                    (field["value"], typed)
                )
        return [rng.choice(each) for each in kinds.values()]


TYPED = {
    "faction": ["tokugawa", "ikko-ikki", "other"],
    "limit": ["", "300", "900", "x"],
    "rating": ["7", "8"],
}
ALWAYS = ["tally", "stepped", "undo", "redo"]


@pytest.mark.parametrize("file", ["takeda.json", "ikko-ikki.json", "illegal.json"])
def test_after_any_edit_the_page_is_as_if_drawn_afresh(save, owner, file):
    rng, catalogue, answers = random.Random(file), None, Counter()
    if file == "takeda.json":
        set_owned(owner.player, {"ronin": 1, "ashigaru-yari": 3})
        keeper = Keeper(owner)
        catalogue = keeper.save(name="Leeds")
        keeper.save(unit_ronin=50)
    tab = Tab(save(example(file), catalogue))
    for _ in range(50):
        do, typed = rng.choice(tab.edits(rng))
        parts = tab.do(do, **typed)
        if not any("data-refused" in attributes for _, attributes in tab.items):
            tab.assert_fresh(do)
        answers[parts == ["builder"]] += 1
    assert answers[False] >= 15 and answers[True] > 0, answers


def test_a_count_sends_its_row_and_the_sums_that_follow_it(takeda):
    parts = Tab(takeda).do("count 13 more")
    assert parts == ["strength", "makeup", "offer-ronin", "points-11", "drop-11", "part-13", *ALWAYS]


def test_a_unit_that_moves_is_taken_from_one_list_and_added_to_the_other(takeda):
    tab = Tab(takeda)
    assert {"delete:#units-11 #part-13", "beforeend:#units-2"} < set(tab.do("move-unit 13 2"))
    tab.assert_fresh("move")


def test_a_dragged_unit_sends_only_its_own_row(takeda):
    tab = Tab(takeda)
    for do, row in ("move-unit 13 6 9", "beforebegin:#part-9"), ("move-unit 9 6 8", "beforebegin:#part-8"):
        assert [part for part in tab.do(do) if part.startswith(("before", "part-", "units-"))] == [row]
        tab.assert_fresh(do)


def test_a_name_sends_only_its_row(takeda):
    assert Tab(takeda).do("set unit-13", value="Dogs", was="") == ["part-13", *ALWAYS]


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda builder: builder.do("add-unit 2 cannon"),
        lambda builder: builder.do("count 13 more", key="lost"),
        lambda builder: set_owned(builder.client.player, {"ronin": 1}),
        lambda builder: builder.client.post(f"{builder.url}share/", {"do": "make"}),
    ],
    ids=["another tab", "a lost answer", "the collection", "sharing"],
)
def test_a_page_that_is_behind_gets_the_whole_builder(takeda, meanwhile):
    tab = Tab(takeda)
    meanwhile(takeda)
    assert tab.do("count 13 more", key="lost") == ["builder"]
    tab.assert_fresh("count")
