"""Who may sit on a side, in a pregame and its battle (R118)."""

from dataclasses import replace

import pytest

from core.engine import partners
from core.engine.game import Refused
from core.engine.models import Game
from core.text.messages import Message
from pregame.rules.terms import Occasion
from tests.battles.ways import Battle, deployed
from tests.conftest import guest_client
from tests.partners import add_partner, codes, new_code, press, team_buttons
from tests.pregame.table_talk import TERMS, Match, save_list
from tests.visitors import Page


def host(owner, **fields):
    return owner.post("/games/new/", TERMS | {"army": "later", "name": "Aiko"} | fields).url


def names(game):
    game.refresh_from_db()
    return game.side_names[:2]


def test_each_side_is_shown_its_own_codes_one_at_a_time(owner, opponent, stranger):
    url = host(owner, team_size=3)
    against, beside = codes(owner, url)
    opponent.post(against, {"army": "later", "name": "Ben"})
    [theirs], game = codes(opponent, url), Game.objects.get()
    assert codes(owner, url) == [beside]
    for reader, path, secret in (
        (owner, url, theirs),
        (opponent, url, beside),
        (stranger, against, theirs),
        (stranger, f"/games/watch/{game.spectator_key}/", beside),
    ):
        assert secret not in reader.get(path).text
    assert "Fight beside Ben" in stranger.get(theirs).text
    assert stranger.post(theirs, {"name": "Dai"}).url == url
    guest_client().post(*codes(stranger, url), {"name": "Emi"})
    assert names(game) == ["Aiko", "Ben, Dai and Emi"]
    assert (codes(opponent, url), "add" in team_buttons(opponent, url)) == ([], False)
    opponent.post(against, {"team": "add"})
    assert game.seats.count() == 6
    with pytest.raises(Refused, match="3 players at most"):
        partners.seat_partner(game, 1, guest_client().player, "")


@pytest.mark.parametrize(
    ("against", "sides", "may_add"), [("computer", [0, 1, 0], False), ("device", [0, 1], False)]
)
def test_the_computer_and_a_shared_device_take_no_partners(owner, against, sides, may_add):
    url = host(owner, team_size=2, opponent=against)
    assert [seat.side for seat in Game.objects.get().seated] == sides
    assert ("add" in team_buttons(owner, url)) == may_add


def test_a_team_is_one_subject_in_a_sentence_and_named_in_full_in_a_list(match, owner, opponent):
    add_partner(owner, match.run_to("allocation").url, "Chen")
    assert "<b>Team Aiko</b> has a war chest" in opponent.get(match.url).text
    assert "Aiko and Chen v Ben" in opponent.get("/games/").text


def test_a_seat_is_added_once_and_closing_it_kills_its_code(match, owner, stranger):
    add = team_buttons(owner, match.url)["add"]
    for _ in range(2):
        owner.post(add, {"team": "add"})
    [code] = codes(owner, match.url)
    assert match.game.seats.count() == 3
    press(owner, match.url, "close")
    assert (codes(owner, match.url), stranger.post(code).status_code) == ([], 410)
    assert (new_code(owner, match.url) != code, match.game.seats.count()) == (True, 3)


def test_a_partner_leaves_or_is_put_out_by_their_own_captain_alone(match, owner, opponent, stranger):
    chen, dai = (add_partner(owner, match.url, name) for name in ("Chen", "Dai"))
    own, everybody = team_buttons(chen, match.url), team_buttons(owner, match.url)
    assert (list(own), list(everybody)) == (["out 2"], ["out 2", "out 3"])
    for client, asked in (chen, "out 0"), (chen, "out 3"), (owner, "out 0"), (opponent, "out 2"):
        client.post(everybody["out 2"], {"team": asked})
    assert names(match.game) == ["Aiko, Chen and Dai", "Ben"]

    press(owner, match.url, "out 3")
    seen_by_chen = new_code(chen, match.url)
    assert press(chen, match.url, "out 2").url == "/games/"
    assert [client.get(match.url).status_code for client in (chen, dai)] == [404, 404]
    assert chen.post(seen_by_chen).status_code == 410
    stranger.post(*codes(owner, match.url), {"name": "Emi"})
    owner.post(everybody["out 3"], {"team": "out 3"})  # From the page that still shows Dai.
    assert names(match.game) == ["Aiko and Emi", "Ben"]


@pytest.mark.parametrize(
    ("step", "sides"), [("muster", ["Aiko", "Ben and Chen"]), ("allocation", ["Aiko and Chen", "Ben"])]
)
def test_nobody_changes_sides_once_a_die_has_fallen(match, owner, opponent, step, sides):
    match.run_to(step)
    chen = add_partner(owner, match.url, "Chen")
    press(chen, match.url, "out 2")
    crossing = chen.post(new_code(opponent, match.url), {"name": "Chen"})
    assert ("know its secrets" in crossing.text) == (step == "allocation")
    chen.post(new_code(owner, match.url), {"name": "Chen"})
    assert names(match.game) == sides


def test_the_host_frees_the_other_side_whole_and_never_one_partner(match, owner, opponent, stranger):
    match.play(1, "army", army="starter-takeda")
    dai = add_partner(opponent, match.url, "Dai")
    unused = new_code(dai, match.url)
    owner.post(f"/games/join/{dai.player.seats.get().invitation_key}/", {"free": "yes"})
    assert names(match.game) == ["Aiko", "Ben and Dai"]
    owner.post(match.invitation, {"free": "yes"})
    assert (match.game.team(1), match.seen(1).secrets.army) == ([], None)
    assert [client.get(match.url).status_code for client in (opponent, dai)] == [404, 404]
    assert stranger.post(unused).status_code == 410


def test_starting_afresh_keeps_the_hosts_partners(owner, outsider, dice):
    match = Match(owner, outsider, dice).run_to("allocation")
    dai = add_partner(owner, match.url, "Dai")
    add_partner(outsider, match.url, "Emi")
    [form] = [each for each in Page(match.url, owner.get(match.url).text).forms if "restart" in each.button]
    url = owner.post(form.url, dict(form.untouched)).url
    assert names(Game.objects.get(abandoned_by=None)) == ["Aiko and Dai", "Player 2"]
    told = ["new game" in client.get(match.url).text for client in (dai, outsider)]
    assert told == [True, False]
    assert (dai.get(url).status_code, outsider.get(url).status_code) == (200, 404)


def test_a_pregame_and_its_battle_have_the_same_players(owner, opponent, stranger):
    pregame = deployed(owner, opponent)
    url = f"/games/{pregame.pk}/"
    chen, early_code = add_partner(owner, url, "Chen"), new_code(opponent, url)
    owner.post(f"{url}battle/")
    battle = Game.objects.get(kind="battle")
    late_code = codes(opponent, url)[0]
    stranger.post(early_code, {"name": "Dai"})
    assert guest_client().post(late_code).status_code == 410
    add_partner(chen, url, "Emi")
    press(chen, url, "out 2")
    assert names(pregame) == names(battle) == ["Aiko and Emi", "Ben and Dai"]
    assert [seat.number for seat in pregame.team(0)] == [seat.number for seat in battle.team(0)]
    assert [chen.get(url + query).status_code for query in ("", "?pregame")] == [404, 404]

    owner.post(url, {"abandon": "yes"})
    owner.post(f"{url}battle/")
    afresh = Game.objects.get(kind="battle", abandoned_by=None)
    assert afresh != battle
    assert [seat.number for seat in afresh.team(0)] == [seat.number for seat in pregame.team(0)]


def test_the_referee_cannot_join_a_side_by_the_pregames_code(owner, opponent, outsider):
    pregame = deployed(owner, opponent)
    code = new_code(owner, f"/games/{pregame.pk}/")
    owner.post(f"/games/{pregame.pk}/battle/")
    Game.objects.get(kind="battle").seats.filter(side=2).update(player=outsider.player)
    assert "another part in this game" in outsider.post(code).text
    assert names(pregame) == ["Aiko", "Ben"]


def test_a_campaign_says_who_fights_its_battle(owner, opponent):
    def for_a_campaign(state):
        terms = replace(
            state.board.terms,
            occasion=Occasion(Message("engine.verbatim", text="Owari"), "/campaigns/x/", ("oda", "takeda")),
        )
        return state.with_board(replace(state.board, terms=terms))

    pregame = deployed(owner, opponent, change=for_a_campaign)
    assert team_buttons(owner, f"/games/{pregame.pk}/") == {}
    owner.post(f"/games/join/{pregame.seated[0].invitation_key}/", {"team": "add"})
    assert pregame.seats.count() == 2


def test_a_battle_with_no_pregame_starts_two_a_side(owner, opponent):
    battle = Battle.hosted(owner, opponent, team_size=2)
    for captain, name in (owner, "Chen"), (opponent, "Dai"):
        guest_client().post(*codes(captain, battle.url), {"name": name})
    assert names(battle.game) == ["Aiko and Chen", "Ben and Dai"]


def test_a_partners_code_outlasts_the_battle_that_showed_it(owner, opponent, stranger):
    pregame = deployed(owner, opponent)
    url = owner.post(f"/games/{pregame.pk}/battle/").url
    code, battle = new_code(owner, url), Game.objects.get(kind="battle")
    for player in owner, opponent:
        player.post(f"/games/{battle.pk}/", {"abandon": "yes"})
    assert guest_client().post(code, {"name": "Chen"}).url == url
    assert names(pregame) == ["Aiko and Chen", "Ben"]
    assert f"/games/watch/{pregame.spectator_key}/" in stranger.get(code).text


def test_a_lists_notes_do_not_come_to_the_side(match, owner):
    match.play(0, "army", army=save_list(owner, notes="Ben always overreaches").pk)
    assert match.seen(0).secrets.army and "overreaches" not in match.game.state


def test_a_rematch_brings_no_list_for_a_partner_who_is_new_or_has_changed_sides(match, owner, opponent):
    match.run_to("allocation")
    dai = add_partner(opponent, match.url, "Dai")
    owner.post(f"{match.url}abandon/")
    url = owner.post(f"{match.url}rematch/").url
    assert 'id="again"' in dai.get(url).text
    assert 'id="again"' not in add_partner(opponent, url, "Emi").get(url).text
    press(dai, url, next(button for button in team_buttons(dai, url) if button.startswith("out")))
    dai.post(new_code(owner, url), {"name": "Dai"})
    assert dai.post(f"{match.url}rematch/").url == url
    assert opponent.get(url).context["page"].seen.secrets.army is None


def test_a_rematch_has_those_who_played_even_if_their_captain_is_gone(owner, opponent):
    battle = Battle.hosted(owner, opponent)
    chen = add_partner(owner, battle.url, "Chen")
    new_code(opponent, battle.url)
    owner.post("/you/delete/", {"sure": "on"})
    assert (battle.game.abandoned_by, names(battle.game)) == (None, ["Chen", "Ben"])
    assert "add" in team_buttons(chen, battle.url)
    chen.post(battle.url, {"abandon": "yes"})
    again = Battle(chen.post(f"{battle.url}rematch/").url)
    assert names(again.game) == ["Chen", "Ben"]
    assert codes(chen, again.url) == codes(opponent, again.url) == []
