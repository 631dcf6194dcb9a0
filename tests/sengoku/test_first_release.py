"""What the first release stored and exported still opens, and play goes on.

The files are never made again. The values here are those that were typed in, or picked, to make them.
"""

import json
import random
import zipfile
from pathlib import Path

import pytest
from django.test import Client

from armies.formats import read_list
from armies.models import ArmyList
from battles.banzai.rules.game import BANZAI
from battles.companion.rules import random_player as battle_player
from battles.companion.rules.game import BATTLE
from battles.companion.rules.honour.hooks import waiting_for
from battles.sonae.rules.game import SONAE
from campaigns.map_file import read_map
from campaigns.models import Campaign
from campaigns.rules.clock import Tick
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.map import japan
from campaigns.rules.state import CLOCK
from core.accounts.models import Player
from core.engine import waiting
from core.engine.checking import check, read_export
from core.engine.log import line_of
from core.engine.models import Game, WaitingRoll
from core.engine.services import act, answer_roll, view_of
from pregame.models import Record
from pregame.rules import random_player as pregame_player
from pregame.rules.game import PREGAME
from tests.armies.collecting import owned_by
from tests.battles.honour.random_player import random_action
from tests.campaigns.club import TAKEDA
from tests.drill.tables import Seated
from tests.sengoku.test_backup import host, restore  # noqa: F401

STORED = Path(__file__).parent / "stored" / "first-release"
AT = json.loads((STORED / "addresses.json").read_text())
LIST_NAME = "武田 Ōtomo =1+1"


def game_at(place):
    return Game.objects.get(pk=AT[place].split("/")[2])


def holds(now, then):
    """Whether a file made now says all that one made then did. A later release may say more."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_the_backup_opens_whole_and_play_goes_on(host, settings):  # noqa: F811
    """One test, since a restore takes seconds."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    restore(STORED / "backup.zip")
    aiko, ben = Client(), Client()
    assert (
        aiko.post("/accounts/login/", {"login": "aiko", "password": "a long quiet river"}).status_code == 302
    )
    assert ben.post(AT["guest"]).status_code == 302
    for look in (
        pages_open,
        exports_are_as_they_were,
        lists_go_on,
        pregames_go_on,
        battles_go_on,
        campaigns_have_clubs,
        campaigns_go_on,
        every_game_plays_to_its_end,
    ):
        look(aiko, ben)


def pages_open(aiko, ben):
    said = {
        "list": LIST_NAME,
        "shared list": LIST_NAME,
        "catalogue": "Iga Ninja",
        "deck": "Tiger",
        "one device": "Dara",
        "computer pregame": "The computer",
        "abandoned pregame": "abandons the game",
        "battle": "Held the bridge",
        "banzai": "Nobunaga",
        "campaign at a battle": "Settsu",
    }
    for place in AT.keys() - {"guest", "club list"}:
        page = aiko.get(AT[place], follow=True)
        assert page.status_code == 200 and said.get(place, "") in page.text, place
    for path in (
        *("/", "/armies/deleted/", "/armies/collection/", "/you/everything.zip"),
        AT["finished pregame"] + "sheet/",
        AT["finished battle"] + "report/",
        AT["campaign at a battle"] + "battles/2-1/",
        AT["finished campaign"] + "chronicle/1/",
    ):
        assert aiko.get(path).status_code == 200, path
    assert "Iga Ninja" in ben.get(AT["club list"]).text
    assert "ben@example.invalid" in ben.get(AT["campaign at a battle"] + "notices/").text


def exports_are_as_they_were(aiko, ben):
    for name, path in {
        **{
            f"{kind}-dice": f"/dice/{game_at(f'finished {kind}').spectator_key}/export/"
            for kind in ("pregame", "battle", "sonae")
        },
        "campaign": AT["campaign"] + "export.json",
        "finished-campaign": AT["finished campaign"] + "export.json",
        "list-with-catalogue": AT["club list"] + "export.json",
    }.items():
        assert holds(ben.get(path).json(), json.loads((STORED / f"{name}.json").read_text())), name


def lists_go_on(aiko, ben):
    player = Player.objects.get(user__username="aiko")
    assert owned_by(player.pk) == {"ronin": 7}
    assert ArmyList.with_deleted.get(owner=player, deleted__isnull=False).army.faction == "ikko-ikki"
    assert list(Record.objects.values_list("outcome", "opponent", "faction")) == [
        ("won", "Ben 武田", "Tokugawa")
    ]
    aiko.post(AT["list"], {"do": "redo"})
    assert player.lists.get().army.stratagems[-1] == "guides"
    for _ in range(2):
        aiko.post(AT["list"], {"do": "undo"})
    assert player.lists.get().army.name == "Takeda at Nagashino"


def pregames_go_on(aiko, ben):
    moment = PREGAME.moment(view_of(PREGAME, game_at("sealed pregame"), 1))
    ben.post(AT["sealed pregame"], {"move": "bids", "moment": moment, "nonce": "later", "unspent": 750})
    assert view_of(PREGAME, game_at("sealed pregame"), None).board.sides[0].bids["ninja"] == 100

    ben.post(AT["real roll"], {"roll_asked": WaitingRoll.objects.get().asked, "verdict": "confirm"})
    assert [each.die.face for each in waiting.dice_of(WaitingRoll.objects.get())] == [4]
    assert aiko.post(AT["finished pregame"] + "rematch/").url == f"/games/{game_at('rematch').pk}/"
    make_a_move("pregame", aiko, ben)
    make_a_move("computer pregame", aiko)


def battles_go_on(aiko, ben):
    for place in "battle", "sonae":
        make_a_move(place, aiko, ben)
    before = game_at("banzai").state
    aiko.post(AT["banzai"], {"move": "aftermath", "moment": "any", "nonce": "later", "victor": 1})
    assert game_at("banzai").state != before


def campaigns_have_clubs(aiko, ben):
    for campaign in Campaign.objects.all():
        club, board = campaign.club, view_of(CAMPAIGN, campaign.game, None).board
        players = {seat.player: seat.side == board.organiser for seat in campaign.game.seated if seat.player}
        assert {member.player: member.is_organiser for member in club.members.all()} == players
        assert club.titles.count() == len(board.shogun + board.spirit)
    assert "Hall of fame" in aiko.get(game_at("campaign").campaign.club.get_absolute_url()).text


def campaigns_go_on(aiko, ben):
    assert view_of(CAMPAIGN, game_at("finished campaign"), None).board.step == "over"
    assert view_of(CAMPAIGN, game_at("campaign"), TAKEDA).secrets.order.march == "Edo"
    for place in "campaign", "campaign at a battle":
        campaign = Campaign.objects.get(game=game_at(place))
        before = view_of(CAMPAIGN, campaign.game, None).board
        act(CAMPAIGN, campaign.pk, CLOCK, Tick(), now=campaign.due)
        after = view_of(CAMPAIGN, game_at(place), None).board
        assert (after.serial, after.step) != (before.serial, before.step)
    assert "Edo" in str(line_of(game_at("campaign").log.get(side=TAKEDA, kind="march"), [""] * 9))


def every_game_plays_to_its_end(aiko, ben):
    for place in "real roll", "pregame", "computer pregame":
        play_out(place, PREGAME, pregame_player.choose)
    play_out("battle", BATTLE, with_honour)
    play_out("sonae", SONAE, SONAE.computer)
    for place in "campaign", "campaign at a battle":
        while due := Campaign.objects.get(game=game_at(place)).due:
            act(CAMPAIGN, game_at(place).pk, CLOCK, Tick(), now=due)
        assert view_of(CAMPAIGN, game_at(place), None).board.step == "over"
    assert view_of(BANZAI, game_at("banzai"), 0).aftermath
    for place in AT.keys() - {"guest", "club list"}:
        assert aiko.get(AT[place], follow=True).status_code == 200, place
    for place in "pregame", "battle", "sonae":
        exported = ben.get(f"/dice/{game_at(place).spectator_key}/export/").content
        assert check(read_export(exported)).outcome == "match", place


def with_honour(seen, rng):
    """A battle does not end while its honour layer waits for an answer."""
    if waiting_for(seen.board):
        return random_action(seen, rng)
    return battle_player.choose(seen, rng)


def play_out(place, rules, choose):
    rng = random.Random(1)
    while not rules.is_over(view_of(rules, game := game_at(place), None)):
        if roll := WaitingRoll.objects.filter(game=game).first():
            faces = {f"face{index}": str(rng.randint(1, roll.sides)) for index in range(roll.count)}
            answer_roll(
                rules, game, game.roll_awaited_from, faces | {"roll_asked": roll.asked, "verdict": "confirm"}
            )
            continue
        views = [
            view_of(rules, game, side) for side in rng.sample((0, 1), 2) if not game.sides[side][0].computer
        ]
        if rules is PREGAME:
            views = [seen for seen in views if seen.viewer in seen.board.awaited]
        side, action = next((seen.viewer, action) for seen in views if (action := choose(seen, rng)))
        act(rules, game.pk, side, action)
    assert game.abandoned_by is None and not game.log.filter(kind="roll-void"), place


def make_a_move(place, *clients):
    move = Seated(random.Random(1), AT[place], clients).next_move()
    move.client.post(move.path, move.fields)
    assert game_at(place).state != move.before["state"][0]


@pytest.mark.parametrize("suffix", ["json", "txt", "csv", "md", "bbcode"])
def test_a_list_opens(suffix):
    read = read_list((STORED / f"list.{suffix}").read_bytes())
    assert (read.army.name, read.army.faction, len(read.army.clans)) == (LIST_NAME, "takeda", 3)
    assert read.army.stratagems == ("flank-march", "ambush")
    assert sum(unit.type == "mounted-samurai" for unit in read.army.clans[1].units) == 1


def test_a_list_opens_with_its_clubs_catalogue_and_prices():
    read = read_list((STORED / "list-with-catalogue.json").read_bytes())
    ninja = read.catalogue.unit[read.army.clans[-1].units[-1].type]
    assert (read.catalogue.name, ninja.name, ninja.points) == ("Iga club", "Iga Ninja", 33)


@pytest.mark.parametrize("kind", ["pregame", "battle", "sonae"])
def test_an_exported_games_dice_still_verify(kind):
    game = read_export((STORED / f"{kind}-dice.json").read_bytes())
    assert [player.name for player in game.players[:2]] == ["Aiko", "Ben 武田"]
    assert game.rolls and check(game).outcome == "match"


def test_a_map_opens_alone_and_out_of_a_campaigns_export():
    def map_in(name):
        return read_map(json.dumps(json.loads((STORED / name).read_text())["map"]).encode())

    map = read_map((STORED / "map.json").read_bytes())
    assert (map.name, len(map.cities), len(map.houses)) == ("A club's own", 8, 2)
    assert map_in("finished-campaign.json") == map
    assert map_in("campaign.json").name == japan().name


def test_the_lists_and_dice_in_a_players_download_open():
    with zipfile.ZipFile(STORED / "everything.zip") as files:
        names = {
            read_list(files.read(each["file"])).army.name for each in json.loads(files.read("lists.json"))
        }
        games = [read_export(files.read(name)) for name in files.namelist() if name.endswith("/dice.json")]
    assert LIST_NAME in names and len(names) == 2
    assert {game.game for game in games} >= {"pregame", "battle", "sonae"}
