from django.apps import AppConfig
from django.db.models.signals import post_delete


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns import club_history, club_hook, fights, meetings, services
        from campaigns.game_type import CAMPAIGN_TYPE
        from campaigns.notices import outbox, topic
        from clubs import hook, signals
        from core.engine.game_type import register
        from core.engine.services import acted

        register(CAMPAIGN_TYPE)
        hook.register(club_hook.ClubCampaigns())
        signals.member_leaving.connect(club_hook.give_up_clans)
        acted.connect(club_hook.note_replaced)  # While the player is still in the seat.
        acted.connect(services.sync_rows)
        acted.connect(fights.on_campaign_action)  # It asks who is seated now.
        acted.connect(club_history.on_action)
        acted.connect(fights.report_result)
        acted.connect(outbox.on_action)  # Late, so that notices see the seats as the action left them.
        acted.connect(meetings.on_action)  # Last, since it may run an action of its own.
        signals.meetings_changed.connect(meetings.on_meetings_changed)
        post_delete.connect(club_hook.on_delete, sender="campaigns.Campaign")
        post_delete.connect(topic.on_delete, sender="campaigns.Campaign")
