"""Keeps a catalogue through its pages, by plain posts."""

from armies.catalogues.models import ClubCatalogue

NINJA = {"name": "Iga Ninja", "troops": "ashigaru", "type": "Skirmishers", "weapons": "Shuriken, Sword"}
NINJA |= {"melee": 4, "shoot": "1", "morale": 4, "stamina": 2, "special": "Small Unit", "points": 33}


def as_shown(page):
    """What a browser would send if nothing were touched."""
    values = {field.name: field.value() for field in page.context["form"]}
    sent = {name: value for name, value in values.items() if value is not None and value is not False}
    return sent | {"version": page.context["catalogue"].version}


class Keeper:
    def __init__(self, client):
        self.client = client
        self.url = client.post("/armies/catalogues/").url.removesuffix("prices/")
        self.id = self.url.split("/")[-2]

    @property
    def club(self):
        return ClubCatalogue.objects.get(id=self.id)

    @property
    def catalogue(self):
        return self.club.catalogue

    def tab(self, path="prices/"):
        """Opens a form, and gives a way to send it later."""
        shown = as_shown(self.client.get(self.url + path))
        return lambda **fields: self.client.post(self.url + path, shown | fields)

    def save(self, path="prices/", **fields):
        response = self.tab(path)(**fields)
        assert response.status_code == 302, response.context["form"].errors
        return self.catalogue

    def add(self, **fields):
        return self.save("new-unit/", **NINJA | fields).units[-1]

    def share(self):
        self.client.post(self.url + "share/")
        return self.club.shared_path
