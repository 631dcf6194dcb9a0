"""Junk in the ways into a campaign is refused with the form, and not with a bare error."""

import pytest

from tests.campaigns.club import Club
from tests.campaigns.test_entry import SETUP


@pytest.mark.parametrize("junk", ["\0", "9" * 5000, "-1"], ids=["NUL", "huge", "negative"])
def test_junk_in_setting_up_and_joining(owner, junk):
    everywhere = dict.fromkeys(
        [*SETUP, "name", "kept_map", "size", "parts", "house_rules", "cities_to_win"], junk
    )
    assert owner.post("/campaigns/new/", everywhere).status_code == 422
    assert "the rest is suggested" in owner.get("/campaigns/new/estimate/", everywhere).text
    assert owner.post(f"/campaigns/join/{Club().campaign.invitation_key}/", everywhere).status_code == 422
