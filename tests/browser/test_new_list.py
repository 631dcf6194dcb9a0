from playwright.sync_api import expect

from armies.formats.catalogue_file import write_catalogue
from armies.models import ArmyList
from armies.rules.catalogue import Catalogue, standard_catalogue
from tests.browser.looking import look_at


def test_a_list_is_begun_on_an_imported_catalogue_with_a_faction_of_its_own(visit):
    standard = standard_catalogue()
    factions = [*standard.factions, {"id": "club-date", "name": "Date"}]
    ashford = Catalogue.model_validate(standard.model_dump() | {"name": "Ashford", "factions": factions})
    page = visit("/armies/catalogues/", width=360)
    file = {"name": "ashford.json", "mimeType": "application/json", "buffer": write_catalogue(ashford)}
    page.get_by_label("Its file").set_input_files(file)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("heading", name="Ashford")).to_be_visible()

    page.goto("/armies/")
    date = page.get_by_role("radio", name="Date")
    expect(date).to_have_count(0)
    page.get_by_role("radio", name="Takeda").check()
    page.get_by_label("Points limit").fill("650")
    page.get_by_label("Catalogue").select_option(ashford.fingerprint)
    expect(date).to_be_visible()
    expect(page.get_by_role("radio", name="Takeda")).to_be_checked()
    expect(page.get_by_text("Ferocious Charge for horse")).to_be_visible()
    look_at(page, "armies-choosing")
    date.check()
    page.get_by_role("button", name="Start building").click()
    expect(page.locator("#catalogue")).to_contain_text("Ashford")
    army = ArmyList.objects.get().army
    assert (army.faction, army.limit) == ("club-date", 650)
