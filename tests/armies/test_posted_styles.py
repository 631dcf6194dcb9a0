"""Random legal lists, typed in random mixes of the styles that players post."""

import itertools
import random
from collections import Counter

from armies import formats
from armies.rules.army import Army, Clan, General, Unit
from armies.rules.points import clan_points, points_each, total_points, unit_points
from armies.rules.restrictions import judge
from tests.armies.building import CATALOGUE

NAMES = ["", "Kenshin", "Baba Nobuharu", "Kakizaki, the Vanguard", "山県昌景", "Ii Naomasa", "Ōtomo Sōrin"]
OTHER_NAMES = {
    "hatamoto-foot": ["Hatamoto Foot Samurai"],
    "mounted-samurai": ["Mounted Samurai or Monks", "Samurai Cavalry"],
    "samurai-yari": ["Foot Samurai", "Samurai (Yari)"],
    "samurai-yumi": ["Foot Samurai with Yumi", "Samurai Archers"],
    "monks": ["Sōhei", "Warrior Monks"],
    "ashigaru-yari": ["Ashigaru Spearmen", "Spearmen"],
    "ashigaru-teppo": ["Arquebusiers", "Teppo Ashigaru"],
    "ashigaru-teppo-skirmishers": ["Ashigaru with Teppo (Skirmishers)"],
    "ashigaru-yumi": ["Archers", "Ashigaru, Bows"],
    "cannon": ["Cannon"],
    "naginata": ["Naginata", "No-dachi"],
}
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def legal_list(rng):
    ids = itertools.count(1)
    for _ in range(1000):
        faction = rng.choice([each for each in CATALOGUE.factions if each.id != "other"])

        def unit(type, count=1, faction=faction):
            open = [each.id for each in CATALOGUE.options if each.open_to(type, faction.id)]
            return Unit(next(ids), type, count, tuple(id for id in open if rng.random() < 0.4))

        types = [each.id for each in CATALOGUE.units if each.open_to(faction) and each.troops != "hatamoto"]
        clans = [
            [unit(rng.choice(types), rng.choice([1, 1, 1, 2, 3, 5])) for _ in range(rng.randint(1, 4))]
            for _ in range(rng.randint(1, 3))
        ]
        guards = (unit(rng.choice(["hatamoto-foot", "hatamoto-mounted"])),) if faction.daimyo else ()
        clans[0] += [] if faction.daimyo else [unit("peasants", 2), unit("peasants-teppo", 2)]
        army = Army(
            "",
            faction.id,
            rng.choice([None, 1500, 2000]),
            General(rng.choice(NAMES), guards),
            tuple(Clan(next(ids), rng.choice(NAMES), rng.choice([7, 8]), tuple(units)) for units in clans),
            tuple(rng.choices(list(CATALOGUE.stratagem), k=rng.randint(0, 2))),
        )
        if judge(army, CATALOGUE).legal:
            return army
    raise AssertionError("None of 1,000 random lists was legal.")


def unit_lines(unit, army, rng):
    def called(entry):
        return rng.choice([entry.name, entry.name, *OTHER_NAMES.get(entry.id, ())])

    def option(id):
        entry = CATALOGUE.option[id]
        return called(entry) + rng.choice(["", "", " +{}", " (+{})", " +{} pts", " [{}pts]"]).format(
            entry.points
        )

    name, n, each = called(CATALOGUE.unit[unit.type]), unit.count, points_each(unit, army, CATALOGUE)
    options, below = [option(id) for id in unit.options], []
    if rng.random() < 0.01:
        at = rng.randrange(1, len(name) - 1)
        name = name[:at] + name[at + 1 :]
    if options and rng.random() < 0.4:
        below = [rng.choice(["- ", "    + ", ". . ", "with ", "Upgrade: "]) + option for option in options]
    elif options:
        name += rng.choice([" ({})", ", {}", " with {}", " + {}", ": {}"]).format(", ".join(options))
    word = ["one", "two", "three", "four", "five"][n - 1]
    counts = [
        "{n}x {name}",
        "{n} x {name}",
        "{n}× {name}",
        "{name} x{n}",
        "{n} {name}",
        "{word} units of {name}",
    ]
    counts += ["{name}"] * 12 if n == 1 else []
    # A bare number of figures, which only a question can settle.
    count = "12 {name}" if n == 1 and rng.random() < 0.01 else rng.choice(counts)
    line = count.format(n=n, name=name, word=word) + rng.choice(
        [""] * 6 + [" (12 figures)", " (8 models each)"]
    )
    price = rng.choice(
        [
            "",
            "",
            " - {} pts",
            " ({})",
            " [{}pts]",
            " {}",
            " ..... {}",
            " @ {1} = {0}",
            "\n  Points Cost: {} pts",
        ]
    )
    line += price.format(unit_points(unit, army, CATALOGUE), each)
    line = rng.choice([str] * 8 + [str.upper, str.lower, lambda text: text.translate(WIDE)])(line)
    return [rng.choice(["", "  ", "- ", "* ", ". ", "• ", "[*]", "1. "]) + line, *below]


def posted(army, rng):
    faction, limit, total = CATALOGUE.faction[army.faction].name, army.limit, total_points(army, CATALOGUE)
    heads = [
        f"Faction: {faction}",
        f"Raiders\nFaction: {faction}",
        f"Army Name: Raiders\nArmy Faction: {faction}",
    ]
    if limit:
        heads = [head + rng.choice([f"\nLimit: {limit}", f"\nPoints Limit: {limit:,} pts"]) for head in heads]
        heads += [f"{faction} {limit} points", f"Raiders - {limit} pts\nFaction: {faction}"]
    elif total % 25:
        heads += [f"++ {faction} (Sengoku) [{total}pts] ++"]
    lines = [rng.choice(heads), *rng.choice([[], [""], ["", "+ Command +"]])]
    general = rng.choice(["So-Taisho", "General", "Overall Commander", "Sō-Taishō"])
    general += rng.choice([": ", " - "]) + army.general.name if army.general.name else ""
    lines += [general + rng.choice(["", " (40)", " - 40 pts"])]
    lines += [line for unit in army.general.units for line in unit_lines(unit, army, rng)]
    for clan in army.clans:
        leaders = [
            "Clan: {} (rating {})",
            "**Clan: {} (CR {})**",
            "Clan leader: {}\nCommand Rating: {}",
            "Leader - {} ({})",
        ]
        unnamed = [
            "Clan leader, Command Rating {1}",
            "Clan Leader Command Rating {1}",
            "Clan Leader [{2}pts]: Command Rating {1}",
        ]
        leader = rng.choice([*leaders, "{}, rating {}"] if clan.leader else unnamed)
        lines += rng.choice([[], [""], ["", "+ Clan +"], ["1st Battalia"]])
        lines += [leader.format(clan.leader, clan.rating, clan_points(clan, army, CATALOGUE))]
        for unit in clan.units:
            arm = (
                "THE HORSE"
                if CATALOGUE.unit[unit.type].type == "Horse"
                else rng.choice(["THE FOOT", "Infantry:"])
            )
            lines += rng.choice([[]] * 12 + [[arm], ["Notes:", "needs basing"], ["Note: needs basing"]])
            lines += unit_lines(unit, army, rng)
    bought = [CATALOGUE.stratagem[id].name for id in army.stratagems]
    lines += rng.choice(
        [
            ["Stratagems: " + ", ".join(bought)],
            [f"{each} - 25 pts" for each in bought],
            ["Stratagems:", *bought],
        ]
    )
    lines += rng.choice(
        [
            [],
            [f"Total: {total}"],
            [f"++ Total: [{total}pts] ++"],
            [f"TOTAL POINTS: {total}" + (f"/{limit}" if limit else "")],
        ]
    )
    lines += rng.choice([[], [], ["", "Any thoughts on this? Sent from my phone"]])
    return rng.choice(["\n", "\r\n"]).join(lines)


def gist(army):
    def units(units):
        return [(unit.count, unit.type, sorted(unit.options)) for unit in units]

    clans = [(clan.leader, clan.rating, units(clan.units)) for clan in army.clans]
    return army.faction, army.limit, army.general.name, units(army.general.units), clans, army.stratagems


def test_a_posted_list_reads_back_the_same_or_asks_and_is_never_misread():
    outcomes = Counter()
    for seed in range(400):
        rng = random.Random(seed)
        army = legal_list(rng)
        text = posted(army, rng)
        try:
            file = formats.read_list(text.encode())
        except formats.Unreadable:
            assert formats.review_list(text).unanswered, text
            outcomes["asked"] += 1
        else:
            assert (gist(file.army), file.recomputed) == (gist(army), ()), text
            outcomes["read"] += 1
    assert outcomes["read"] > 300 and outcomes["asked"] > 10, outcomes
