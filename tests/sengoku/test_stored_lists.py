"""A list stored before lists had versions or links can do all that a new one can."""

from armies.models import ArmyList
from core.accounts.models import Player
from tests.armies.conftest import Builder
from tests.sengoku.test_backup import host, restore  # noqa: F401
from tests.sengoku.test_stored import BACKUP


def test_an_old_list_is_edited_undone_and_shared(host, client):  # noqa: F811
    restore(BACKUP)
    player = Player.objects.get(name="Demo Oda")
    client.post(f"/carry-on/{player.guest_key}/")
    builder = Builder(client, player.lists.get(choices__faction="takeda"))
    before = builder.army
    assert 'id="total">782<' in builder.do("stratagem guides more")
    assert 'id="total">757<' in builder.do("undo") and builder.army == before
    client.post(f"{builder.url}share/", {"do": "make"})
    assert (
        str(757 - 25 * len(before.stratagems))
        in client.get(f"/lists/{ArmyList.objects.get(id=builder.id).share_key}/").text
    )
    for page in "print/", "fill/", "export/", "versions/", "versions/1/", "catalogue/":
        assert client.get(builder.url + page).status_code == 200, page
