"""One of everything that the site keeps, so that every blank in every route has something behind it."""

import random
from dataclasses import replace
from datetime import time, timedelta

from django.test import Client
from django.utils import timezone

from armies import history
from armies.models import ArmyList
from armies.rules.catalogue import standard_catalogue
from armies.starters import starters
from battles.companion.rules.game import BATTLE
from battles.companion.rules.muster import BringList
from battles.companion.rules.turns import Begin
from battles.sonae.rules.game import SONAE
from campaigns.notices import outbox
from campaigns.notices.topic import topic_of
from clubs import meetings
from clubs.stories.models import Photo
from core.accounts.models import User, new_token
from core.accounts.password_reset import reset_path
from core.engine import services
from core.engine.dice import RandomDice
from core.engine.models import Game
from core.notices.discord import path_of
from core.notices.models import Subscription
from tests.armies.catalogues.keeper import Keeper
from tests.armies.collecting import set_owned
from tests.battles.banzai.test_pages import CLASH
from tests.battles.sonae.test_pages import duel
from tests.battles.ways import Battle, deployed
from tests.campaigns.club import MORI, ODA, Club
from tests.clubs.stories.pictures import plain, upload
from tests.conftest import guest_client
from tests.pregame.table_talk import TERMS
from tests.routes import BLANK
from tests.visitors import Visitor

PASSWORD = "a long quiet river"
ADDRESS = "kagetora@example.invalid"
WEBHOOK_TOKEN = "w" * 30
WEBHOOK = f"https://discord.com/api/webhooks/{'1' * 18}/{WEBHOOK_TOKEN}"
# What the owner and the opponent have typed. None of it is in any template.
NAMES = ("Kagetora", "Harunobu", "Chikumagawa", "Saigawa", "Tsutsujigasaki", "Zenkoji")


class World:
    """The owner made it all, and plays the opponent in each game. Only the other has an account."""

    def __init__(self):
        self.club = Club(seats=(ODA, MORI))
        self.owner, self.opponent = self.club.clients.values()
        self.owner.player.rename("Kagetora")
        self.opponent.player.rename("Harunobu")
        self.other, self.user = Client(), User.objects.create_user("chen", password=PASSWORD)
        self.other.force_login(self.user)
        self.other.post("/armies/starters/tokugawa/")
        self.user.refresh_from_db()
        # By a route's beginning. The longest that fits is used.
        self.blanks = {
            "/carry-on/": {"key": self.owner.player.guest_key},
            "/accounts/reset/": {"id": self.user.pk, "token": reset_path(self.user).split("/")[-2]},
        }
        # The links that are given to anybody.
        self.public = {}
        self._add_lists()
        self._add_games()
        self._add_campaign()
        self._add_club()
        self.visitors = {
            "owner": Visitor.like(self.owner),
            "opponent": Visitor.like(self.opponent),
            "spectator": Visitor.like(guest_client("Dara")),
            "other": Visitor.like(self.other),
            "stranger": Visitor(),
        }

    def blanks_of(self, route):
        if route.startswith("/games/"):
            is_battle = route.name.startswith("battles:") and route.name != "battles:from_pregame"
            route = route.replace("/games/", "/battles/" if is_battle else "/pregames/")
        return self.blanks[max(filter(route.startswith, self.blanks), key=len)] if "<" in route else {}

    def path(self, route, **instead):
        blanks = self.blanks_of(route) | instead
        return BLANK.sub(lambda blank: str(blanks[blank[1]]), route)

    def _add_lists(self):
        player, keeper = self.owner.player, Keeper(self.owner)
        keeper.save(name="Saigawa")
        unit = keeper.add()
        rule = keeper.save("new-rule/", name="Saigawa", text="Saigawa.", units=[unit.id]).rules[0]
        keeper.share()
        army = replace(starters()["takeda"], name="Chikumagawa")
        kept, deleted = ArmyList.create(player, army), ArmyList.create(player, army)
        on_club = ArmyList.create(player, army, keeper.catalogue)
        for limit in 850, 900:
            history.change(kept, replace(army, limit=limit))
        set_owned(player, {each.type: 9 for each in army.units})
        self.public |= {"list": new_token(), "catalogue": keeper.club.share_key}
        ArmyList.objects.filter(pk=kept.pk).update(share_key=self.public["list"])
        ArmyList.objects.filter(pk=deleted.pk).update(deleted=timezone.now())
        deck = self.owner.post("/decks/", {"name": "Tsutsujigasaki"}).url.split("/")[-2]
        self.lists = [kept.pk, deleted.pk, on_club.pk]
        self.blanks |= {
            "/armies/": {"id": kept.pk, "number": 1, "name": "takeda", "unit": "ashigaru-teppo"},
            "/armies/<slug:id>/bring-back/": {"id": deleted.pk},
            "/armies/<slug:id>/erase/": {"id": deleted.pk},
            "/lists/": {"key": self.public["list"]},
            "/armies/catalogues/": {"id": keeper.id, "key": self.public["catalogue"]},
            "/armies/catalogues/versions/": {"id": on_club.built_on_id},
            "/decks/": {"id": deck, "number": 1},
        }
        entries = {"unit": unit.id, "option": "bows", "stratagem": "ambush", "leader": 7, "faction": "oda"}
        for kind, entry in (entries | {"rule": rule.id}).items():
            self.blanks[f"/armies/catalogues/<slug:id>/{kind}s/"] = {"id": keeper.id, "entry": entry}

    def _add_games(self):
        owner, name = self.owner, {"name": self.owner.player.name}
        players = [owner.player, self.opponent.player]
        battle = Battle.hosted(owner, self.opponent, "?honour")
        for seat, starter in enumerate(("takeda", "tokugawa")):
            brought = BringList(starters()[starter], standard_catalogue())
            services.act(BATTLE, battle.id, seat, brought, dice=RandomDice(random.Random(seat)))
        battle.do(0, Begin(0))
        self.games = {
            "pregames": deployed(owner, self.opponent),
            "battles": battle.game,
            "sonae": services.start(SONAE, duel(), players),
            "banzai": _game_at(owner.post("/banzai/", CLASH | {"oda_1_name": "Zenkoji"}).url),
        }
        self.waiting = {
            "pregames": _game_at(owner.post("/games/new/", TERMS | name | {"army": "later"}).url),
            "battles": Battle.hosted(owner).game,
            "sonae": services.start(SONAE, duel(), [owner.player, None]),
        }
        for kind, game in self.games.items():
            self.blanks[f"/{kind}/"] = {"id": game.pk, "key": game.spectator_key}
            self.public[kind] = game.spectator_key
        for kind, game in self.waiting.items():
            self.blanks[f"/{kind}/join/"] = {"key": game.seats.get(number=1).invitation_key}
            self.public[f"{kind} with a free seat"] = game.spectator_key
        self.blanks["/dice/"] = self.blanks["/pregames/"]

    def _add_campaign(self):
        """At a battle in its first turn, with clans still free."""
        club, player = self.club, self.owner.player
        club.begin({ODA: "Kyoto", MORI: "Fukuyama"}).march({ODA: "Settsu", MORI: "Settsu"})
        game = self.games["campaigns"] = club.campaign.game
        outbox.set_webhook(game, player, path_of(WEBHOOK), "http://localhost")
        mail = Subscription.objects.create(player=player, topic=topic_of(game.pk), address=ADDRESS)
        self.public["campaigns"] = game.spectator_key
        blanks = {"id": game.pk, "key": game.spectator_key, "serial": 1, "number": 1, "clan": MORI}
        self.owner.post(f"{club.url}battles/1-1/story/", {"text": "Saigawa", "photos": upload(plain())})
        photo = Photo.objects.get(story__game=game)
        self.blanks |= {
            "/photos/": {"id": photo.pk},
            "/stories/": {"id": photo.story_id},
            "/campaigns/": blanks,
            "/watch/campaigns/": blanks,
            "/campaigns/join/": {"key": club.campaign.invitation_key},
            "/campaigns/share/": {"key": game.seats.get(player=player).invitation_key},
            "/mail/": {"key": mail.key},
        }

    def _add_club(self):
        club = self.club.campaign.club
        meetings.add(club, timezone.now().date() + timedelta(days=3), time(19), "weekly")
        member = club.member(self.owner.player)
        self.blanks |= {
            "/clubs/": {"id": club.pk, "member": member.pk, "meeting": club.meetings.first().pk},
            "/clubs/join/": {"key": club.invitation_key},
            "/clubs/calendar/": {"key": member.calendar_key},
        }


def _game_at(url):
    return Game.objects.get(pk=url.split("/")[2])
