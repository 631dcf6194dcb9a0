from django.apps import AppConfig
from django.db.models.signals import post_delete


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns import fights, services
        from campaigns.game_type import CAMPAIGN_TYPE
        from campaigns.notices import outbox, topic
        from core.engine.game_type import register
        from core.engine.services import acted

        register(CAMPAIGN_TYPE)
        acted.connect(services.sync_rows)
        acted.connect(fights.report_result)
        acted.connect(outbox.on_action)  # Last, so that notices see the seats as the action left them.
        post_delete.connect(topic.on_delete, sender="campaigns.Campaign")
