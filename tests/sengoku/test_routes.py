"""Every view is closed unless it is listed here."""

from django.urls import resolve

from tests.routes import paths

OPEN = {
    *("home", "health", "rules", "credits", "you", "carry_on"),
    *("account_signup", "account_login", "account_logout", "account_inactive", "campaigns:mail"),
    *("armies:index", "armies:new", "armies:import", "armies:starter", "armies:validate"),
    *("armies:collection", "armies:shared", "armies:shared_copy", "armies:schema"),
    *("armies:catalogues", "armies:shared_catalogue"),
    *("offline:manifest", "offline:worker", "offline:shelf", "offline:clear"),
    *("pregame:index", "pregame:new", "pregame:invitation", "pregame:watch", "pregame:watch_sheet"),
    *("pregame:watch_table", "pregame:watch_table_svg", "play:check", "play:export"),
    *("battles:index", "battles:new", "battles:invitation", "battles:watch", "battles:watch_report"),
    *("battles:decks", "battles:print_starter_deck"),
    *("sonae:index", "sonae:new", "sonae:invitation", "sonae:watch"),
    *("banzai:index", "banzai:aids", "banzai:shared"),
    *("campaigns:index", "campaigns:new", "campaigns:estimate", "campaigns:invitation", "campaigns:japan"),
}


def test_a_stranger_is_let_into_nothing_else(stranger):
    found = {path: resolve(path) for path in paths()}
    # Whatever lies under a spectator's link is open to whoever has the link.
    others = {path: match for path, match in found.items() if not path.startswith("/watch/campaigns/1/")}
    opened = {match.view_name for match in others.values() if not getattr(match.func, "login_required", True)}
    assert opened == OPEN
    for path, match in found.items():
        if match.view_name not in OPEN:
            assert stranger.get(path).status_code == 404, path
            assert stranger.post(path).status_code in (404, 405), path
