"""What a club needs from its campaigns. They lie above it, and so register themselves here."""

from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from clubs.models import Club, Member


@dataclass(frozen=True)
class Plan:
    """What a member plays at the next meeting that they attend."""

    starts: datetime
    heading: str
    lines: list[tuple[str, str]]  # Each with its address, if it has one.


@dataclass(frozen=True)
class Listing:
    """A campaign on the club's page. Its links are empty for a reader who may not follow them."""

    name: str
    stage: str
    status: str
    is_over: bool
    url: str = ""
    join_url: str = ""
    plan: Plan | None = None


class Campaigns(Protocol):
    def exist(self, club: Club) -> bool: ...

    def lock(self, club_id: str) -> None: ...

    def listings(self, club: Club, reader: Member | None) -> list[Listing]:
        """Newest first."""

    def new_url(self, club: Club) -> str: ...

    def cost_of_leaving(self, member: Member) -> list[str]:
        """A sentence for each campaign under way in which they play."""

    def renew_invitations(self, club: Club) -> None: ...


campaigns: Campaigns


def register(supplier: Campaigns) -> None:
    global campaigns
    campaigns = supplier
