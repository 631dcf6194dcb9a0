"""Three players, one on a phone, go from an invitation through a whole year to a Shogun."""

from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.browser.playing import status, tap


def test_a_full_year_with_three_players(visit, dice):
    oda = visit("/campaigns/", timezone_id="Europe/London")
    mori, takeda = visit("/", width=360), visit("/", color_scheme="dark")
    gather(oda, mori, takeda)
    players = (oda, mori, takeda)

    # Turn 1. Mori is at Settsu's gates, and the siege fails.
    mori.locator("#theatre").get_by_role("button", name="Settsu").click()
    expect(
        mori.locator("#orders").get_by_role("button", name="March on Settsu", pressed=True)
    ).to_be_visible()
    mori.get_by_text("Standing preferences").click()
    mori.get_by_label("Give up first").select_option("BW")
    look_at(mori, "orders")
    tap(mori, "I am ready")
    expect(oda.locator("#players li", has_text="Mori")).to_contain_text("Ready")
    tap(takeda, "March on Gifu Yours")
    tap(takeda, "I am ready")
    look_at(oda, "orders")
    dice += [2]
    tap(oda, "I am ready")
    expect(takeda.locator("#last-turn")).to_contain_text(
        "Mori fails to take Settsu, needing 5, and loses 1 BW."
    )

    # Turn 2. Oda marches to the relief, and they fight it out on a table.
    tap(oda, "March on Settsu Yours")
    ready(players, 2)
    fight(oda, mori, takeda)

    # Turn 3. An alliance, from the next turn.
    for page in takeda, mori:
        page.get_by_role("link", name="Clans", exact=True).click()
    tap(takeda, "Offer an alliance: Mori")
    look_at(mori, "clans")
    tap(mori, "Accept: Takeda")
    expect(takeda.locator("#alliances")).to_contain_text("Allied from the next turn")
    for page in takeda, mori:
        page.get_by_role("link", name="Map", exact=True).click()
    for turn in range(3, 8):
        ready(players, turn)

    winter(oda, mori, takeda)
    vote(oda, mori, takeda)
    assert dice == []


def gather(oda, mori, takeda):
    look_at(oda, "campaigns-empty")
    oda.get_by_role("link", name="Start a campaign").click()
    expect(oda.get_by_role("radio", name="Club war")).to_be_checked()
    expect(oda.locator("#when")).to_contain_text("Europe/London")
    oda.get_by_label("As written").check()
    oda.get_by_label("Your name").fill("Aiko")
    oda.get_by_label("Your clan").select_option(label="Oda")
    oda.get_by_text("Change the name, map, rules or deadlines").click()
    oda.get_by_label("Stay neutral").check()
    oda.get_by_label("Years, at most").fill("1")
    expect(oda.locator("#when b")).to_have_text("1 game year")
    look_at(oda, "setup")
    oda.get_by_role("button", name="Start, and invite").click()
    oda.get_by_role("link", name="I have saved my link").click()
    look_at(oda, "gathering")

    for page, name, clan in (mori, "Ben" + "w" * 37, "Mori"), (takeda, "Chen", "Takeda"):
        page.goto(oda.get_by_label("Invitation link").input_value())
        page.get_by_label("Your name").fill(name)
        page.get_by_role("radio", name=clan).check()
        look_at(page, "join")
        page.get_by_role("button", name="Take this clan").click()
        page.get_by_role("link", name="I have saved my link").click()

    for element in "Less: Bows", "More: Musket skirmishers":
        mori.get_by_role("button", name=element).click()
    expect(mori.locator(".limits .broken")).to_have_text("Musket skirmishers 2 (up to 1)")
    look_at(mori, "campaign-muster")
    for element in "Less: Musket skirmishers", "More: Bows":
        mori.get_by_role("button", name=element).click()
    expect(mori.locator(".limits .broken")).to_have_count(0)
    expect(oda.locator("#players")).to_contain_text("Chen")
    tap(oda, "Begin the campaign")
    for page in mori, takeda, oda:
        # The news moves the button, and would do so in mid-click.
        expect(page.locator("#campaign-head")).not_to_contain_text("Gathering")
        tap(page, "Seal my army")
    status(mori).to_contain_text("Your move: give orders.")
    status(mori).to_contain_text("20:00 (Europe/London)")


def ready(players, turn):
    for page in players:
        expect(page.locator("#campaign-head")).to_contain_text(f"turn {turn}")
        tap(page, "I am ready")


def fight(oda, mori, takeda):
    status(mori).to_contain_text("Your move: fight at Settsu.")
    look_at(mori, "battles")
    mori.goto("/")
    look_at(mori, "home-waiting")
    mori.locator("#waiting").get_by_role("link").click()
    for page in oda, mori:
        page.get_by_role("link", name="Settsu: Oda v Mori").click()
    expect(mori.locator("#armies")).to_contain_text("If Mori loses, it retreats to Fukuyama.")
    look_at(oda, "battle")

    oda.get_by_text("Report the result").click()
    oda.get_by_label("Oda won").check()
    for _ in range(2):
        oda.get_by_role("button", name="More: Mori: Ashigaru lost").click()
    tap(oda, "Send the report")
    expect(mori.locator("#reported")).to_contain_text("Mori loses 2 AX")
    mori.get_by_text("Dispute it").click()
    mori.get_by_label("Oda won").check()
    mori.get_by_role("button", name="More: Mori: Ashigaru lost").click()
    look_at(mori, "battle")
    tap(mori, "Send the report")

    # The organiser is a party to it, so the third player decides.
    status(takeda).to_contain_text("settle the dispute at Settsu")
    takeda.get_by_role("link", name="Settsu: Oda v Mori").click()
    takeda.get_by_label("As Mori reports").check()
    look_at(takeda, "dispute")
    tap(takeda, "Vote")
    for page in oda, mori, takeda:
        status(page).to_contain_text("a win for Oda; Oda loses nothing; Mori loses 1 AX")
        page.get_by_role("link", name="Back to the map").click()
    expect(mori.locator("#last-turn")).to_contain_text("Mori retreats from Settsu to Fukuyama.")

    oda.get_by_role("link", name="More", exact=True).click()
    look_at(oda, "club")
    oda.get_by_role("link", name="Organiser").click()
    oda.get_by_text("Extend the deadline").click()
    tap(oda, "Extend")
    expect(oda.locator("#acts")).to_contain_text("Oda extends every deadline now running by 24 hours.")
    look_at(oda, "organiser")
    oda.get_by_role("link", name="Map", exact=True).click()


def winter(oda, mori, takeda):
    status(mori).to_contain_text("Your move: plan the winter.")
    mori.get_by_role("button", name="More: Volley muskets").click()
    mori.get_by_label("Winter quarters").select_option("Hiroshima")
    look_at(mori, "winter")
    takeda.locator("#ninja summary").click()
    tap(takeda, "Buy a ninja")
    expect(takeda.locator("#ninja")).to_contain_text("1 ninja and 0 replacements")
    for page in mori, takeda, oda:
        tap(page, "I am ready")
    expect(oda.locator("#this-turn")).to_contain_text("Mori buys 1 DM.")
    expect(oda.locator("#this-turn")).to_contain_text("Mori winters at Hiroshima.")


def vote(oda, mori, takeda):
    # After the last year, Oda's four cities are the most.
    expect(mori.locator("#shogun")).to_contain_text("Oda")
    look_at(mori, "ballot")
    for page, clan in (oda, "Mori"), (mori, "Takeda"), (takeda, "Mori"):
        page.get_by_role("radio", name=clan).check()
        tap(page, "Cast my vote")
    expect(mori.locator("#spirit")).to_contain_text("Ben")
    look_at(mori, "campaign-over")
