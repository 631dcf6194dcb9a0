from django.apps import AppConfig, apps
from django.db.models.signals import pre_save


class LimitsConfig(AppConfig):
    name = "core.limits"
    label = "guards"  # Its tables were made under this name.

    def ready(self) -> None:
        from core.limits import allowances

        for model in allowances.FOR_MODEL:
            pre_save.connect(allowances.count_new_row, sender=apps.get_model(model))
