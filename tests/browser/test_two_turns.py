"""Two whole turns of a battle on two phones, with every tap counted."""

from contextlib import contextmanager

from django.conf import settings
from playwright.sync_api import expect

from battles.companion.rules.game import BATTLE
from core.engine.models import Game
from core.engine.services import view_of
from tests.battles.attacking import Field
from tests.battles.test_page import stored
from tests.browser.looking import look_at
from tests.browser.tap_counter import TapCounter
from tests.conftest import guest_client


def marks(id):
    unit = view_of(BATTLE, Game.objects.get(), None).board.unit(id)
    return unit.casualties, *(mark for mark in ("disordered", "shaken", "destroyed") if getattr(unit, mark))


def test_a_volley_takes_three_taps_and_a_melee_five(visit, site, dice):
    field, taps = Field(), TapCounter(visit)
    clients = guest_client("Aiko"), guest_client("Ben")
    url = stored(field, [*(client.player for client in clients), None])
    teppo, horse = field.ours("ashigaru-teppo"), field.ours("mounted-samurai")
    yari, yumi = field.theirs("ashigaru-yari"), field.theirs("ashigaru-yumi")

    def sit(client, **options):
        page, name = taps.phone("/credits/", **options), settings.SESSION_COOKIE_NAME
        page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": site.url}])
        page.goto(url)
        return page

    def pick(page, *ids):
        for id in ids:
            taps.taps.append(id)
            page.locator(f"#unit-{id} .name").tap()

    def then(button):
        """The page ignores a double tap, and this button comes up where the last one was."""
        button.page.wait_for_timeout(450)
        taps.send(button)

    def number(page, row, count):
        return page.locator(f"#answer-{row}").get_by_role("button", name=str(count), exact=True)

    @contextmanager
    def taking(count, *faces):
        before = len(taps)
        dice.extend(faces)
        yield
        assert (len(taps) - before, dice) == (count, []), taps.taps[before:]

    aiko, ben = sit(clients[0]), sit(clients[1], color_scheme="dark")

    # Turn 1, on the server's dice. Two hits, of which one is saved.
    with taking(3, 6, 4, 1, 5):
        pick(aiko, teppo, yari)
        expect(aiko.locator("#attack")).to_contain_text("2 dice, 4+; saves on 5+")
        expect(aiko.locator("#odds")).to_contain_text("disorder 31%")
        taps.send(aiko.locator("#roll-attack"))
    assert marks(yari) == (1, "disordered")
    for page in aiko, ben:
        expect(page.locator("#sum")).to_contain_text("1 saved on 5+")
        expect(page.locator("#sum .die")).to_have_count(4)

    # The horse hit twice, and miss their re-roll. The bowmen save nothing, miss, and then hold.
    with taking(5, 3, 3, *[1] * 7, 1, 1, 1, 1, 1, 1, 4, 4):
        pick(aiko, horse, yumi)
        expect(aiko.locator(f"#striker-{horse}")).to_contain_text("9 dice, 3+, re-roll one; saves on 5+")
        odds = aiko.locator("#odds").inner_text()
        slow = []
        aiko.route("**/*rear=on*", lambda route: slow.append(route), times=1)
        with aiko.expect_request("**/*rear=on*"):
            taps.tap(aiko.locator(f"#chip-{horse}-rear-on"))
        expect(aiko.locator("#roll-attack")).to_be_disabled()
        slow[0].continue_()
        expect(aiko.locator("#odds")).not_to_have_text(odds)
        ben.locator(f"#unit-{teppo} .hits").tap()
        expect(aiko.locator(f"#unit-{teppo} .hits b")).to_have_text("1")
        look_at(aiko, "melee")
        taps.send(aiko.locator("#roll-attack"))
        expect(ben.locator("#sum")).to_contain_text("Aiko wins, 3 to 0.")
        taps.send(ben.locator("#roll-test"))
    assert (marks(horse), marks(yumi)) == ((0,), (2,))
    with taking(2, 5, 6):
        taps.send(aiko.locator("#end-turn"))
        then(ben.locator("#roll-due"))

    # The bowmen miss again, and take two more: one of them is excess, so a 5 breaks them.
    with taking(2, 1, 1, 1, 3, 3, *[1] * 7, 1, 1, 1, 2, 3):
        then(ben.locator("#fight-on"))
        then(ben.locator("#roll-test"))
    assert marks(yumi)[-1] == "destroyed"
    with taking(2, 5, 6):
        then(ben.locator("#end-turn"))
        taps.send(aiko.locator("#roll-due"))

    # Turn 2, on their own dice.
    for fold in "#menu", "#whose-dice":
        aiko.locator(f"{fold} > summary").tap()
    aiko.get_by_role("button", name="Our own dice").tap()
    expect(aiko.locator("#last")).to_contain_text("The players roll their own dice.")
    with taking(3):
        pick(aiko, teppo, yari)
        taps.send(number(aiko, "six", 2))
    assert marks(yari) == (3, "disordered")
    with taking(2):
        then(aiko.locator("#end-turn"))
        taps.send(ben.locator("#next .command-picks button").last)
    spears = field.board.units_of(field.board.clans(1)[1])[0].id
    with taking(5):
        pick(ben, spears, teppo)
        taps.tap(number(ben, f"caused-{spears}", 2))
        then(number(ben, f"caused-{teppo}", 1))
        taps.send(aiko.get_by_role("button", name="Retires, disordered"))
    assert (marks(spears), marks(teppo)) == ((1,), (3, "disordered", "shaken"))
    then(ben.locator("#end-turn"))
    expect(aiko.locator("#status")).to_contain_text("Turn 3")
