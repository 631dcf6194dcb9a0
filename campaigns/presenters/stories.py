"""The stories of a battle, and of a turn, for those who may read them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.lookup import find_battle
from campaigns.models import Turn
from campaigns.presenters.page import CampaignPage
from campaigns.rules.state import Battle
from clubs.models import Club, Member
from clubs.stories import photos, services
from clubs.stories.forms import StoryForm
from clubs.stories.models import PHOTOS_A_STORY, Photo, Story
from clubs.stories.services import Byline
from core.accounts.identity import find_player
from core.limits.responses import grouped


@dataclass(frozen=True)
class Told:
    id: str
    number: int
    title: str
    url: str  # The battle's page.
    author: str
    side: int
    clan: str
    text: str
    photos: list[Photo]
    removable: bool


def title_of(fought: Battle | Story) -> str:
    title = _("The raid on %(city)s") if fought.is_raid else _("The battle of %(city)s")
    return title % {"city": fought.city}


def battle_url(page: CampaignPage, serial: int, number: int) -> str:
    """Not by `page.url`, which for a stand-in with no clan is the spectators' link."""
    if page.player:
        return reverse("campaigns:battle", args=[page.game.pk, serial, number])
    return reverse("campaigns:watch_battle", args=[page.game.spectator_key, serial, number])


def reader(request: HttpRequest, page: CampaignPage) -> tuple[Club, Member | None]:
    """A member with no clan in this campaign comes by the spectators' link, so the page has no player."""
    club = Club.objects.get(campaigns=page.game.pk)
    return club, club.member(find_player(request))


def byline_of(page: CampaignPage, member: Member | None, serial: int, battle: Battle) -> Byline | None:
    """None for one who had no part in the battle, or has left the club."""
    side = next((side for side in (page.side, *page.held) if side in battle.parties), None)
    if member is None or side is None:
        return None
    return Byline(member, page.game, serial, battle.number, side, battle.city, battle.is_raid)


def writing(byline: Byline, form: StoryForm, club: Club) -> dict[str, Any]:
    """What stories/form.html needs."""
    return {
        "form": form,
        "url": reverse("campaigns:story", args=[byline.game.pk, byline.serial, byline.number]),
        "is_open": club.is_open,
        "most": PHOTOS_A_STORY,
        "left": grouped(services.photos_left(byline.author)),
        "largest": photos.LARGEST_FILE,
        "too_large": photos.too_large(),
    }


def story_context(request: HttpRequest, page: CampaignPage, serial: int, battle: Battle) -> dict[str, Any]:
    """What stories/section.html needs."""
    club, member = reader(request, page)
    if not (member or club.is_open):
        return {}
    stories = list(services.stories_of(page.game.pk).filter(serial=serial, number=battle.number))
    context: dict[str, Any] = {"stories": _told(page, member, stories)}
    if byline := byline_of(page, member, serial, battle):
        own = next((story for story in stories if story.author == member), None)
        context["writing"] = writing(byline, StoryForm(own), club)
    return context


def unfought_context(request: HttpRequest, page: CampaignPage, serial: int, number: int) -> dict[str, Any]:
    """A raid that lapsed or was called off keeps its stories, which can be read and removed."""
    club, member = reader(request, page)
    stories = services.stories_of(page.game.pk).filter(serial=serial, number=number)
    return {"stories": _told(page, member, stories)} if member or club.is_open else {}


def turn_stories(request: HttpRequest, page: CampaignPage, serial: int) -> list[Told]:
    """A raid's are with the turn that settled it, and until then with the turn in which it was agreed."""
    club, member = reader(request, page)
    if not (member or club.is_open):
        return []
    settled = _raids_settled(page, serial)
    stories = services.stories_of(page.game.pk).filter(Q(serial=serial) | Q(number__in=settled))
    here = [story for story in stories if story.number in settled or not _is_settled_raid(page, story)]
    return _told(page, member, here)


def _is_settled_raid(page: CampaignPage, story: Story) -> bool:
    raid = story.is_raid and find_battle(page.game.pk, page.board, story.serial, story.number)
    return bool(raid and raid.outcome)


def _raids_settled(page: CampaignPage, serial: int) -> list[int]:
    stored = Turn.objects.filter(campaign=page.game.pk, serial=serial).values_list(
        "content__raids", flat=True
    )
    numbers = [raid["number"] for raids in stored for raid in raids or ()]
    return numbers + [
        raid.number for raid in page.board.raids if raid.outcome and serial == page.board.serial
    ]


def _told(page: CampaignPage, member: Member | None, stories: Iterable[Story]) -> list[Told]:
    return [
        Told(
            id=story.pk,
            number=story.number,
            title=title_of(story),
            url=battle_url(page, story.serial, story.number),
            author=str(story.author),
            side=story.side,
            clan=page.names[story.side],
            text=story.text,
            photos=list(story.photos.all()),
            removable=services.may_remove(member, story),
        )
        for story in stories
    ]
