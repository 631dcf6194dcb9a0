from django.apps import AppConfig, apps
from django.db.models.signals import pre_save


class GuardsConfig(AppConfig):
    name = "sengoku.guards"

    def ready(self) -> None:
        from sengoku.guards import allowances

        for model in allowances.FOR_MODEL:
            pre_save.connect(allowances.count_new_row, sender=apps.get_model(model))
