"""A club of three, with its campaign, used through its pages."""

from django.test import Client

from clubs.models import Club
from tests.campaigns import club as campaigns
from tests.campaigns.club import MORI, ODA, TAKEDA


class Hall:
    """Aiko, of Oda, organises. Ben has Mori, and Chen Takeda."""

    def __init__(self, seats=(ODA, MORI, TAKEDA), **options):
        self.war = campaigns.Club(seats, **options)
        self.aiko, self.ben, self.chen = (self.war.clients.get(seat) for seat in (ODA, MORI, TAKEDA))
        self.id = self.war.campaign.club_id
        self.url = f"/clubs/{self.id}/"

    @property
    def club(self):
        return Club.objects.get(pk=self.id)

    @property
    def invitation(self):
        return f"/clubs/join/{self.club.invitation_key}/"

    def member(self, client):
        return self.club.member(client.player)

    def page_of(self, client):
        return self.member(client).get_absolute_url()

    def newcomer(self, name="Dara", comes="always"):
        client = Client()
        client.sent_to = client.post(self.invitation, {"name": name, "comes": comes}).url
        client.player = self.club.members.last().player
        return client

    def set(self, **fields):
        """Saves the settings, as an organiser whose page showed those of now."""
        return self.settings_tab()(**fields)

    def settings_tab(self):
        form = self.aiko.get(self.url + "settings/").context["form"]
        shown = {field.name: field.value() for field in form}
        shown |= {f"initial-{name}": value for name, value in shown.items()}
        return lambda **fields: self.aiko.post(self.url + "settings/", shown | fields)

    def organisers(self):
        return [member.name for member in self.club.members.filter(is_organiser=True)]
