from django.apps import AppConfig


class SeatingConfig(AppConfig):
    name = "campaigns.seating"

    def ready(self) -> None:
        from campaigns.seating.leaving import on_member_leaving, on_merge
        from clubs.signals import member_leaving
        from core.accounts.models import merging

        member_leaving.connect(on_member_leaving)
        merging.connect(on_merge)
