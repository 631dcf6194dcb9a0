from django.apps import AppConfig


class CataloguesConfig(AppConfig):
    name = "armies.catalogues"
    label = "clubs"  # Its tables were made under this name.
