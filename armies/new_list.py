"""The form on the page of armies that begins a list, on any catalogue that the player knows."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from armies.catalogues.services import newer_versions, newest_catalogues
from armies.forms import NewListForm
from armies.rules.comparison import title
from core.accounts.models import Player
from core.ui.forms import pick_one


class AnyCatalogueForm(NewListForm):
    def __init__(self, player: Player | None, sent: QueryDict, bound: bool) -> None:
        """Unless it is `bound`, what was sent is only shown again, with its catalogue's factions."""
        offered = {each.key: each for each in newest_catalogues(player)}
        usual = next(iter(offered))
        # A page that did not ask showed the standard catalogue's factions.
        key = sent.get("catalogue", "standard" if bound else usual).replace("\0", " ")
        if player and key not in offered and (newer := newer_versions(player.pk, [key]).get(key)):
            key = newer.id
        self.withdrawn = key not in offered
        key = usual if self.withdrawn else key
        self.catalogue = offered[key].catalogue
        values = sent.dict() | {"catalogue": key}
        super().__init__(self.catalogue, values if bound else None, _("Empty for no limit."))
        self.initial = values
        if len(offered) > 1:
            label = _("%(catalogue)s · %(standing)s")
            choices = [
                (each.key, label % {"catalogue": title(each.catalogue), "standing": each.standing})
                for each in offered.values()
            ]
            self.fields["catalogue"] = pick_one(_("Catalogue"), choices, str, widget=forms.Select)

    def clean(self) -> None:
        if self.withdrawn:
            gone = _("That catalogue is no longer shared with you. Start again to build on %(catalogue)s.")
            self.add_error(None, gone % {"catalogue": self.catalogue.name})
