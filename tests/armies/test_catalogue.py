"""Every price and profile, as the published list gives it."""

import pytest

from armies.rules.army import Clan
from armies.rules.perks import perks_of
from armies.rules.points import points_each, total_points
from armies.rules.profiles import profile_of
from tests.armies.building import CATALOGUE, army_of, codes, flat, unit

GUARD = "Hatamoto, Elite 3+, Tough Fighters, Fanatics"
SAMURAI = "Tough Fighters, Valiant, Brave"
MONKS = "Elite 5+, Tough Fighters, Fanatics, Double-Handed Weapons"
GUNNERS = "Fanatics, Sharpshooters, First Fire, Militia"
UNITS = {
    "hatamoto-mounted": f"Mounted Hatamoto|Horse|Yari, sword|9|-|3+|4|{GUARD}|37",
    "hatamoto-foot": f"Foot Hatamoto|Battle line|Yari, sword|6|-|3+|4|{GUARD}, Swordsmen|28",
    "mounted-samurai": f"Mounted Samurai|Horse|Yari, sword|9|-|4+|4|{SAMURAI}|56",
    "samurai-yari": f"Samurai with Yari|Battle line|Yari, sword|6|-|4+|4|{SAMURAI}, Swordsmen|47",
    "samurai-yumi": f"Samurai with Yumi|Battle line|Yumi, sword|6|3|4+|4|{SAMURAI}, Swordsmen|53",
    "ronin": "Ronin|Battle line|Yari, sword|6|-|4+|4|Tough Fighters, Swordsmen, Mercenary|37",
    "monks": f"Monks|Battle line|Naginata, sword|6|-|4+|4|{MONKS}|46",
    "ashigaru-yari": "Ashigaru with Yari|Battle line|Yari, sword|5|-|5+|4|Nagae Yari|29",
    "ashigaru-teppo": "Ashigaru with Teppo|Battle line|Arquebus|3|2|5+|3||27",
    "ashigaru-teppo-skirmishers": "Teppo Skirmishers|Skirmishers|Arquebus|1|1|5+|2|Small Unit|19",
    "ashigaru-yumi": "Ashigaru with Yumi|Battle line|Bow|3|2|5+|3|Bows|27",
    "ashigaru-yumi-skirmishers": "Yumi Skirmishers|Skirmishers|Bow|1|1|5+|2|Bows|19",
    "peasants": "Peasants|Battle line|Yari, sword|4|-|6+|4|Tough Fighters, Fanatics, Militia|27",
    "peasants-teppo": f"Peasants with Teppo|Battle line|Arquebus|2|2|6+|3|{GUNNERS}|28",
    "cannon": "Light Cannon|Ordnance|Light cannon|1|3-2-1|5+|2||17",
}
FACTIONS = "oda hojo tokugawa toyotomi takeda shimazu uesugi mori imagawa other ikko-ikki".split()  # noqa: SIM905
MOUNTED = ["hatamoto-mounted", "mounted-samurai"]
ASHIGARU = [id for id in UNITS if id.startswith("ashigaru")]
OPTIONS = {
    "ferocious-charge": (5, MOUNTED, ["takeda"], "Ferocious Charge"),
    "bows": (2, MOUNTED, ["shimazu"], "Bows"),
    "sharpshooters": (
        3,
        [*MOUNTED, "ashigaru-yumi", "ashigaru-yumi-skirmishers"],
        ["shimazu"],
        "Sharpshooters",
    ),
    "naginata": (2, ["samurai-yari"], FACTIONS, "Double-Handed Weapons"),
    "superbly-drilled": (5, ASHIGARU, ["oda", "hojo", "tokugawa", "toyotomi"], "Superbly Drilled"),
    "first-fire": (1, ["ashigaru-teppo", "ashigaru-teppo-skirmishers"], ["tokugawa"], "First Fire"),
    "obstacle": (5, ["ashigaru-teppo", "peasants-teppo"], FACTIONS, "Linear Obstacle"),
}
MORI = army_of("mori")


def test_the_catalogue_holds_nothing_else():
    assert list(CATALOGUE.unit) == list(UNITS)
    assert list(CATALOGUE.option) == list(OPTIONS)
    assert list(CATALOGUE.faction) == FACTIONS


@pytest.mark.parametrize("type", UNITS)
def test_a_units_profile_and_price(type):
    shown = profile_of(unit(type), MORI, CATALOGUE)
    weapons, special = ", ".join(shown.weapons).capitalize(), ", ".join(shown.special)
    values = (shown.melee, shown.shoot or "-", f"{shown.morale}+", shown.stamina)
    row = (shown.name, shown.type, weapons, *values, special, points_each(unit(type), MORI, CATALOGUE))
    assert "|".join(map(str, row)) == UNITS[type]


@pytest.mark.parametrize("option", OPTIONS)
def test_an_option_is_open_to_just_its_units_and_factions(option):
    _, types, factions, _ = OPTIONS[option]
    allowed = {
        (type, faction)
        for type in UNITS
        for faction in FACTIONS
        if "option-not-allowed" not in codes(army_of(faction, unit(type, option)))
    }
    assert allowed == {(type, faction) for type in types for faction in factions}


@pytest.mark.parametrize("option", OPTIONS)
def test_an_option_gives_its_rule_at_full_price_allowed_or_not(option):
    price, types, _, rule = OPTIONS[option]
    for type in types:
        assert points_each(unit(type, option), MORI, CATALOGUE) == int(UNITS[type].split("|")[-1]) + price
        assert rule in profile_of(unit(type, option), MORI, CATALOGUE).special


def test_options_change_weapons_and_values():
    archers = profile_of(unit("mounted-samurai", "bows"), MORI, CATALOGUE)
    assert (archers.weapons, archers.shoot) == (("Yari", "Sword", "Bow"), "1")
    blades = profile_of(unit("samurai-yari", "naginata"), MORI, CATALOGUE)
    assert blades.weapons == ("Naginata or no-dachi", "Sword")


@pytest.mark.parametrize(("rating", "price"), [(7, 20), (8, 40)])
def test_commanders_prices(rating, price):
    assert total_points(army_of("ikko-ikki", clans=(Clan(1, rating=rating),)), CATALOGUE) == 40 + price


@pytest.mark.parametrize("id", ["flank-march", "feigned-flight", "ambush", "woodpecker", "guides"])
def test_a_stratagem_costs_25(id):
    assert total_points(army_of("ikko-ikki", clans=(), stratagems=(id,)), CATALOGUE) == 40 + 25


@pytest.mark.parametrize(
    ("listed", "house_rules", "price"),
    [
        ((), (), 28),
        (("first-fire",), (), 28),
        ((), ("first-fire-optional",), 27),
        (("first-fire",), ("first-fire-optional",), 28),
    ],
)
def test_tokugawa_teppo_pay_once_for_first_fire_unless_it_is_a_choice(listed, house_rules, price):
    teppo = unit("ashigaru-teppo", *listed)
    army = army_of("tokugawa", teppo, house_rules=house_rules)
    assert points_each(teppo, army, CATALOGUE) == price
    assert ("First Fire" in profile_of(teppo, army, CATALOGUE).special) == (price == 28)


@pytest.mark.parametrize(
    ("faction", "perks"),
    [
        (
            "tokugawa",
            (
                "semicolon",
                ("perk.option", "Superbly Drilled", (("troops.ashigaru",),)),
                ("perk.option", "First Fire", (("troops.teppo",),)),
            ),
        ),
        (
            "shimazu",
            (
                "semicolon",
                ("perk.option", "Bows", (("role.horse",),)),
                ("perk.option", "Sharpshooters", (("role.horse",), ("troops.archers",))),
            ),
        ),
        ("uesugi", ("perk.cap", 2, "Monks")),
        ("mori", ("perk.none",)),
    ],
)
def test_perks_in_a_line(faction, perks):
    assert flat(perks_of(CATALOGUE.faction[faction], CATALOGUE)) == perks
