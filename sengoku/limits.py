"""Which of the site's models and routes `core.limits` watches. docs/hosting/security.md lists them."""

from django.utils.translation import gettext_lazy as _

# By model: how many new rows an hour for each of the players who may share an address, and the refusal.
HOURLY_QUOTAS = {
    "accounts.Submission": (200, _("One network may have %(limit)s forms that make something an hour.")),
    "accounts.User": (5, _("One network may have %(limit)s new accounts an hour.")),
    "armies.ArmyList": (40, _("One network may have %(limit)s new lists an hour.")),
    "armies.StoredCatalogue": (20, _("One network may have %(limit)s new versions of catalogues an hour.")),
    "clubs.ClubCatalogue": (5, _("One network may have %(limit)s new catalogues an hour.")),
    "clubs.Edition": (40, _("One network may have %(limit)s changes to catalogues an hour.")),
    "honour.FormationDeck": (5, _("One network may have %(limit)s new decks an hour.")),
    "letters.Letter": (120, _("One network may have %(limit)s new letters an hour.")),
    "play.Game": (30, _("One network may have %(limit)s new games an hour.")),
    "campaigns.Campaign": (4, _("One network may have %(limit)s new campaigns an hour.")),
    "stories.Photo": (12, _("One network may have %(limit)s new photos an hour.")),
}

# The processor time that these take is counted for each address.
SLOW_ROUTES = {
    "download_data",
    "armies:validate",
    "armies:import",
    "armies:fill",
    "armies:catalogues",
    "armies:catalogue",
    "armies:shared_catalogue",
    "armies:catalogue_version",
    "battles:decks",
    "armies:muster",
    "armies:matchups",
    "engine:check",
    "engine:export",
    "campaigns:new",
    "campaigns:estimate",
    "campaigns:story",
    "campaigns:export",
    "campaigns:watch_export",
    "campaigns:watch_picture",
}
