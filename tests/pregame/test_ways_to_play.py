"""The choice of opponent, the quick muster, the rematch, abandoning, and lists' records."""

import pytest
from django.template.loader import render_to_string

from armies.models import ArmyList
from core.engine import endings, live
from core.engine.models import Game
from core.engine.services import view_of
from pregame.models import Record
from pregame.records import keep_record
from pregame.rules.game import PREGAME
from tests.campaigns.club import MORI, ODA, TAKEDA, Club
from tests.pregame.table_talk import TERMS, errors_in, moment_on, save_list, send_as_read

PAPER = {"army": "paper", "faction": "oda", "general": "Nobunaga", "clans": "Shibata\nNiwa, 7"}


def host(client, **entry):
    fields = TERMS | {"army": "starter-takeda"} | entry
    return send_as_read(lambda **more: client.post("/pregames/new/", fields | more))


def record_of(army_list):
    return render_to_string("pregame/record.html", {"list": army_list})


def test_against_the_computer_play_begins_at_once_and_its_seat_cannot_be_taken(owner, outsider):
    page = owner.get(host(owner, opponent="computer").url)
    assert "Your move: seal the bids." in page.text
    assert page.context["invitations"] == []
    seat = Game.objects.get().seats.get(number=1)
    assert outsider.post(f"/pregames/join/{seat.invitation_key}/", {"army": "later"}).status_code == 410


def test_the_invitation_says_whose_dice_they_are(owner, stranger):
    page = owner.get(host(owner, dice="real").url)
    assert Game.objects.get().real_dice
    assert "Real dice, typed in" in stranger.get(page.context["invitations"][0][1].url).text


@pytest.mark.parametrize(
    ("typed", "clans"),
    [
        ("Shibata\r\n\r\n Niwa , 7\r\n", [("Shibata", 8), ("Niwa", 7)]),
        (
            "Shibata (7)\nNiwa: 8\nMaeda 7\nSassa rating 7",
            [("Shibata", 7), ("Niwa", 8), ("Maeda", 7), ("Sassa", 7)],
        ),
        ("柴田、丹羽", [("柴田", 8), ("丹羽", 8)]),
        ("Clan 1, 7\nClan 7\nLegion 9, 8", [("Clan 1", 7), ("Clan 7", 8), ("Legion 9", 8)]),
    ],
)
def test_clans_are_read_as_people_type_them(owner, typed, clans):
    host(owner, **PAPER | {"clans": typed})
    army = view_of(PREGAME, Game.objects.get(), 0).secrets.army
    assert [(clan.leader, clan.rating) for clan in army.clans] == clans


@pytest.mark.parametrize(
    ("field", "typed", "words"),
    [
        ("faction", "", "Pick your faction."),
        ("clans", " ", "at least one"),
        ("clans", "Niwa, 9", "is 7 or 8, and Niwa has 9"),
        ("clans", "7", "name before the rating"),
        ("clans", "a\0", "Null"),
        ("general", "x" * 121, "at most 120"),
        ("stratagem0", "airstrike", "Pick one of those offered."),
        ("opponent", "dog", "Pick one of those offered."),
    ],
)
def test_a_bad_quick_muster_is_refused_beside_its_field(owner, field, typed, words):
    answer = host(owner, **PAPER | {"stratagem1": "guides", field: typed})
    assert words in errors_in(answer)[field]
    assert '<option value="guides" selected' in answer.text
    assert not Game.objects.exists()


def test_paper_comes_by_invitation_or_at_the_muster_and_is_given_instructions(match, owner, opponent, dice):
    match.play(0, "army", **PAPER, stratagem0="ambush")
    assert "Niwa, 7</textarea>" in owner.get(match.url).text
    match.play(1, "army", [5, 2, 6, 6], army="starter-tokugawa")
    match.play(0, "bids", logistics=100)
    match.play(1, "bids", [2, 4], **{"dirty-tricks": 100})
    for words in "Add one free unit", "Leave one unit, never the hatamoto", "its units are on paper":
        assert words in owner.get(match.url).text
    assert "Ambush" not in opponent.get(match.url).text

    invitation = owner.get(host(owner).url).context["invitations"][0][1].url
    moment = moment_on(opponent.get(invitation))
    dice.extend([1, 1, 1, 1])
    joined = send_as_read(lambda **more: opponent.post(invitation, PAPER | {"moment": moment} | more))
    assert "Your move: seal the bids." in opponent.get(joined.url).text


@pytest.fixture
def finished(match, owner):
    """Aiko has won, with a list of her own."""
    match.saved, play = save_list(owner), match.play
    # The usual game brings a starter, and this list is a copy of it.
    match.play = lambda seat, move, rolls=(), **fields: play(
        seat, move, rolls, **fields | ({"army": match.saved.pk} if (seat, move) == (0, "army") else {})
    )
    match.run_to("battle").play(0, "report", winner=0, lost0=1, lost1=4)
    assert not Record.objects.exists()
    match.play(1, "report", winner=0, lost0=1, lost1=4)
    return match


def test_a_confirmed_result_joins_the_lists_record(finished, opponent, django_assert_num_queries):
    with django_assert_num_queries(1):
        shown = record_of(finished.saved)
    assert "<b>1</b> won · <b>0</b> drawn · <b>0</b> lost" in shown
    assert f'<a href="{finished.url}">v Ben (Tokugawa)' in shown
    assert finished.saved.pk not in opponent.get(finished.url).text


def test_a_record_is_kept_once_and_only_for_a_stored_list(match, owner):
    saved = save_list(owner)
    assert record_of(saved).strip() == ""
    for list_id in "", "gone", saved.pk, saved.pk:
        keep_record(match.game, list_id, "drawn", "<b>Ben", "", "/", 0)
    assert Record.objects.count() == 1
    assert "v &lt;b&gt;Ben" in record_of(saved)


def test_a_rematch_is_one_game_with_the_same_seats_terms_and_lists(
    finished, owner, opponent, dice, monkeypatch
):
    ArmyList.objects.get().delete()
    told = []
    monkeypatch.setattr(live, "signal", lambda game, viewers: told.extend((game, each) for each in viewers))
    url = owner.post(finished.url + "rematch/").url
    assert (finished.id, 1) in told
    assert "Aiko asked for a rematch" in opponent.get(finished.url).text
    assert "Bring the same list" in opponent.get(url).text
    dice.extend([1, 1, 1, 1])
    assert {client.post(finished.url + "rematch/").url for client in (owner, opponent, opponent, owner)} == {
        url
    }

    again = Game.objects.exclude(pk=finished.id).get()
    assert [seat.player for seat in again.seats.all()] == [owner.player, opponent.player]
    for seat in 0, 1:
        now, then = view_of(PREGAME, again, seat), finished.seen(seat)
        assert (now.board.step, now.board.terms) == ("allocation", then.board.terms)
        assert (now.secrets.army, now.secrets.list_id) == (then.secrets.army, then.secrets.list_id)

    owner.post(finished.url + "abandon/")
    endings.abandon(PREGAME, finished.id, 0)
    assert finished.game.abandoned_by is None


def test_the_computer_brings_the_same_army_to_a_rematch(owner):
    url = host(owner, **PAPER, opponent="computer").url
    owner.post(url + "abandon/")
    first, second = (
        owner.get(each).context["page"].board for each in (url, owner.post(url + "rematch/").url)
    )
    assert second.step == "allocation"
    assert [side.army for side in second.sides] == [side.army for side in first.sides]


def test_a_game_under_way_has_no_rematch_and_an_outsider_can_end_nothing(match, owner, outsider):
    assert owner.post(match.url + "rematch/").url == match.url
    assert [outsider.post(match.url + page).status_code for page in ("rematch/", "abandon/")] == [404, 404]
    assert (Game.objects.count(), match.game.abandoned_by) == (1, None)


def test_an_abandoned_game_says_so_everywhere_and_takes_no_move(match, owner, opponent, stranger):
    match.run_to("deployment")
    assert "Abandon this game?" in owner.get(match.url + "abandon/").text
    assert "Waiting for you" in opponent.get("/").text
    for client in owner, opponent:
        client.post(match.url + "abandon/")
    assert "Waiting for you" not in opponent.get("/").text
    for path in "/games/", match.url, match.url + "sheet/":
        assert "Aiko abandoned this game." in opponent.get(path).text
    watched = stranger.get(match.watch).text
    assert "Aiko abandoned this game." in watched
    assert match.url not in watched
    assert match.post(1, "deployed").status_code == 422


def test_an_abandoned_games_invitation_is_void(owner, opponent):
    url = host(owner).url
    invitation = owner.get(url).context["invitations"][0][1].url
    assert "Rematch" not in owner.post(url + "abandon/", follow=True).text
    assert opponent.post(invitation, {"army": "later"}).status_code == 410


def test_a_campaign_battle_gets_a_fresh_pregame_once_one_is_abandoned(db):
    club = Club(seats=(TAKEDA, ODA, MORI)).begin({ODA: "Settsu"})
    club.march({MORI: "Settsu"})
    client, fight = club.clients[ODA], f"{club.url}battles/1-1/fight/"
    first = client.post(fight).url
    assert "on paper" not in client.get(first).text
    client.post(first + "abandon/")
    assert client.post(first + "rematch/").url == first
    second = client.post(fight).url
    assert second != first
    assert "Your move: bring a list." in client.get(second).text
