"""Partners see each other's drafts, and any of them can seal (R119)."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.engine import live
from core.engine.models import Draft
from tests.partners import add_partner, draft_on, edit_draft, press


@pytest.fixture
def chen(match, owner):
    match.run_to("allocation")
    return add_partner(owner, match.url, "Chen")


def test_each_edit_reaches_the_side_alone_and_the_last_to_a_field_stands(
    match, owner, opponent, chen, monkeypatch
):
    heard, stamp = [], re.compile(r'data-form="(move-\w+)"')
    monkeypatch.setattr(live, "signal", lambda game_id, viewers: heard.extend(viewers))
    before = stamp.search(owner.get(match.url).text)[1]
    edit_draft(owner, match.url, "bids", ninja="317", terrain="100")
    edit_draft(chen, match.url, "bids", terrain="283")
    page = owner.get(match.url).text
    assert draft_on(owner, match.url)[1] == {"ninja": ["317"], "terrain": ["283"]}
    assert 'name="terrain" value="283"' in page
    assert ("Draft by <b>Chen</b>" in page, "Draft by" in chen.get(match.url).text) == (True, False)
    assert f'id="{before}"' in page, "a new stamp would replace the form that is being typed in"
    assert heard == [0, 2, 0, 2]
    assert (draft_on(opponent, match.url), match.seen(0).secrets.bids) == (None, None)


def test_ticks_made_at_once_all_stand(match, owner, chen):
    edit_draft(owner, match.url, "bids", back=["ninja", "terrain"])
    was = {"was-back": ["ninja", "terrain"]}
    edit_draft(owner, match.url, "bids", back=["terrain"], **was)
    edit_draft(chen, match.url, "bids", back=["ninja", "terrain", "weapons"], **was)
    assert draft_on(owner, match.url)[1] == {"back": ["terrain", "weapons"]}


def test_a_partner_seals_for_the_side_and_a_late_edit_does_not_undo_it(match, owner, chen):
    basis, _ = draft_on(owner, match.url)
    edit_draft(owner, match.url, "bids", ninja="317")
    assert chen.post(match.url, match.filled_in("bids", ninja=400)).status_code == 302
    edit_draft(owner, match.url, "bids", basis, ninja="319")
    assert 'name="ninja" value="400"' in owner.get(match.url).text
    assert (match.board.awaited, Draft.objects.count()) == ((1,), 0)


@pytest.mark.parametrize("ending", ["the other side seals", "the partner leaves", "the game is abandoned"])
def test_a_draft_is_deleted_when_its_moment_passes(match, owner, chen, ending):
    match.play(0, "bids")
    edit_draft(chen, match.url, "bids", ninja="317")
    assert Draft.objects.count() == 1
    if ending == "the other side seals":
        match.play(1, "bids")
    elif ending == "the partner leaves":
        press(chen, match.url, "out 2")
    else:
        owner.post(match.url, {"abandon": "yes"})
    assert Draft.objects.count() == 0


def test_only_the_forms_own_fields_are_kept_and_only_so_much(match, owner, chen):
    edit_draft(chen, match.url, "bids", ninja="'><b>\0" + "9" * 999, moment="x", terrain=["1"] * 99)
    edit_draft(chen, match.url, "plans", troops0="1")
    _, values = draft_on(owner, match.url)
    assert values == {"ninja": ["'><b>" + "9" * 195], "terrain": ["1"] * 20}
    assert ("'><b>9" in owner.get(match.url).text, Draft.objects.count()) == (False, 1)


def test_a_lone_player_has_no_draft_and_pays_for_none(match, owner):
    match.run_to("allocation")
    with CaptureQueriesContext(connection) as queries:
        assert draft_on(owner, match.url) is None
        edit_draft(owner, match.url, "bids", "x", ninja="317")
        match.play(0, "bids")
    assert [each["sql"] for each in queries if Draft._meta.db_table in each["sql"]] == []
