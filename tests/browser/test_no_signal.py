"""A battle with the network cut on both phones: with a worker, and on a laptop's plain HTTP."""

import pytest
from playwright.sync_api import expect

from battles.companion.rules.game import BATTLE
from battles.companion.rules.muster import Plan
from core.engine import services
from tests.battles.rules.fighting import Fight
from tests.browser.looking import look_at
from tests.browser.test_offline import holds, no_signal, sign_in, until
from tests.conftest import guest_client

# What a browser withholds from a page that came by plain HTTP.
INSECURE = """
    for (const name of ["serviceWorker", "locks", "storage", "clipboard"]) delete Navigator.prototype[name];
    for (const name of ["randomUUID", "subtle"]) delete Crypto.prototype[name];
    delete window.caches;
"""


class Table:
    def __init__(self, visit, site, plain_http):
        fight = Fight(["ambush"])
        fight.begin(Plan(fight.id("B"), "in the cedars"))
        clients = guest_client("Aiko"), guest_client("Ben")
        self.game = services.start(BATTLE, fight.state, [*(each.player for each in clients), None])
        self.units, self.phones = [each.id for each in fight.units("A")], []
        for client in clients:
            phone = visit("/credits/", 360, service_workers="block" if plain_http else "allow")
            phone.set_viewport_size({"width": 360, "height": 640})
            if plain_http:
                phone.add_init_script(INSECURE)
            sign_in(phone, site, client)
            phone.goto(f"/games/{self.game.pk}/")
            self.phones.append(phone)

    @property
    def board(self):
        self.game.refresh_from_db()
        return services.view_of(BATTLE, self.game, None).board

    def forgive_the_network(self):
        for phone in self.phones:
            phone.errors[:] = [each for each in phone.errors if "net::" not in each and "htmx:" not in each]


def hit(phone, unit, times=1):
    for _ in range(times):
        phone.locator(f"#unit-{unit} .hits").click()


def casualties(phone, unit):
    return expect(phone.locator(f"#unit-{unit} .hits b"))


def bar(phone):
    return phone.locator("#no-signal")


def come_back(phone):
    """As a phone does on finding its wifi. Left alone, the page tries again every five seconds."""
    phone.evaluate("dispatchEvent(new Event('online'))")
    expect(bar(phone)).to_be_hidden()
    until(phone, lambda: not phone.evaluate("Object.keys(localStorage).some(key => /^taps/.test(key))"))


@pytest.mark.parametrize("plain_http", [False, True], ids=["worker", "plain-http"])
def test_both_phones_play_on_and_catch_up(visit, site, plain_http):
    table = Table(visit, site, plain_http)
    aiko, ben = table.phones
    agreed, disputed, unanswered, routed, *_ = table.units
    if not plain_http:
        for phone in aiko, ben:
            until(phone, lambda phone=phone: holds(phone, 'id="figures"'))
        assert not holds(aiko, "cedars") and "cedars" in aiko.content()

    # The last mark before the signal goes is made, but its answer is lost.
    site.server.hold_back_one_post()
    hit(aiko, unanswered)
    casualties(ben, unanswered).to_have_text("1")
    aiko.evaluate("stop()")
    for phone in aiko, ben:
        phone.context.set_offline(True)
    with no_signal(site):
        hit(aiko, unanswered)
        for phone, count in (aiko, 1), (ben, 3):
            hit(phone, agreed, 2)
            hit(phone, disputed, count)
            bar(phone).get_by_role("button", name="End the turn").click()
        hit(ben, routed)
        bar(ben).get_by_role("button", name="Take back").click()
        ben.locator(f"#unit-{routed} .name").click()
        expect(bar(ben)).to_contain_text("Melee")
        bar(ben).get_by_role("button", name="Destroyed").click()
        if plain_http:
            look_at(ben, "no-signal")
        expect(bar(ben).get_by_role("button", name="End the turn")).to_be_in_viewport(ratio=1)
        for phone in () if plain_http else (aiko, ben):
            phone.reload()
            expect(phone.locator("#offline-copy")).to_be_visible()
        for text in "Rolls need the signal", "Turn 1: your move.", "No signal: 7 to send":
            expect(bar(ben).get_by_text(text)).to_be_visible()
        expect(ben.locator(f"#unit-{routed}")).to_contain_text("Destroyed")
        casualties(ben, unanswered).to_have_text("1")
        casualties(aiko, unanswered).to_have_text("2")
        hit(aiko, agreed)
    for phone in aiko, ben:
        phone.context.set_offline(False)
        come_back(phone)

    board = table.board
    assert [board.unit(id).casualties for id in (agreed, disputed, unanswered, routed)] == [3, 1, 2, 0]
    assert board.unit(routed).destroyed and (board.turn, board.active) == (1, 1)
    assert table.game.log.filter(kind="casualties").count() == 6
    for phone in aiko, ben:
        for choice in "1 as marked", "3 says Ben":
            expect(phone.locator("#clash").get_by_role("button", name=choice)).to_be_in_viewport(ratio=1)
    if not plain_http:
        look_at(aiko, "clash")
    aiko.get_by_role("button", name="3 says Ben").click()
    casualties(ben, disputed).to_have_text("3")
    expect(ben.locator("#clash")).to_have_count(0)
    table.forgive_the_network()
