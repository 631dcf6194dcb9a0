from clubs import hook
from clubs.models import Club


def lock(club_id: str) -> Club | None:
    """Returns None if the club is gone. Its campaigns are locked first, as in their own actions."""
    hook.campaigns.lock(club_id)
    return Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
