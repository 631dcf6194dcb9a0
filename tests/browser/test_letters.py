"""Two players plot by letter, and one leaves their clan to the other."""

from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.browser.playing import tap
from tests.browser.test_honour import as_player
from tests.campaigns.club import MORI, TAKEDA, Club
from tests.campaigns.test_seating import in_days


def test_letters_arrive_live_and_spare_a_draft(visit):
    club = Club().begin()
    mori = as_player(visit, club.clients[MORI], f"{club.url}letters/?with={TAKEDA}")
    takeda = as_player(visit, club.clients[TAKEDA], club.url)
    mori.set_viewport_size({"width": 360, "height": 640})
    expect(mori.get_by_role("button", name="Send")).to_be_in_viewport(ratio=1)

    # Enter confirms a word that is being composed, and is never more than a new line.
    box, keys = mori.get_by_label("To Takeda"), mori.context.new_cdp_session(mori)
    box.focus()
    keys.send("Input.imeSetComposition", {"text": "どうめい", "selectionStart": 4, "selectionEnd": 4})
    keys.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    keys.send("Input.insertText", {"text": "同盟"})
    box.press("Enter")
    expect(box).to_have_value("同盟\n")
    tap(mori, "Send")
    expect(box).to_have_value("")
    expect(mori.locator("#letter-list li")).to_have_count(1)
    box.fill("Half a thought")

    takeda.get_by_role("link", name="Letters (unread letters)").click()
    takeda.get_by_role("link", name="Mori (unread letters)").click()
    expect(takeda.locator("#letter-list")).to_contain_text("New")
    takeda.get_by_label("To Mori").fill("At dawn, then.")
    tap(takeda, "Send")
    expect(mori.locator("#letter-list li").first).to_contain_text("At dawn, then.")
    expect(box).to_have_value("Half a thought")
    expect(box).to_be_focused()
    look_at(mori, "letters")
    takeda.get_by_label("Remove this letter").click()
    tap(takeda, "Remove for everyone")
    expect(mori.locator("#letter-list li")).to_have_count(1)

    mori.get_by_role("link", name="More", exact=True).click()
    expect(mori.locator(".tabs .unread")).to_have_count(0)
    mori.get_by_text("Go away for a while").click()
    mori.get_by_label("Back on").fill(in_days(14))
    mori.get_by_label("Leave my clan to").select_option(label="Chen (Takeda)")
    mori.get_by_label("My deputy may see").check()
    tap(mori, "Go away")
    takeda.get_by_role("button", name="Play Mori").click()
    expect(takeda.locator("#acting")).to_contain_text("You are deputy for Mori")
    mori.get_by_role("button", name="I am back").click()
    expect(takeda.locator("#acting")).to_have_count(0)
