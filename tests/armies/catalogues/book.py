"""An invented list with nothing standard left in it, typed into the editor."""

from armies.catalogues.presenters import names_of
from armies.rules.amendments import KINDS
from armies.rules.catalogue import standard_catalogue

DATE, WAKO = "club-date", "club-wako"
GUARD, SPEARS, PIRATES = "club-black-guard", "club-long-spears", "club-pirates"
ARMOUR, FIRE = "club-iron-plates", "club-night-fires"
OATH_TEXT = "It never retires from its first melee. <i>"
FIRE_TEXT = "One enemy clan starts {disordered} at 100% <u>"


def type_in(keeper):
    def add(kind, **fields):
        keeper.save(f"new-{kind}/", **fields)

    add("faction", name="Date")
    add("faction", name="Wakō", daimyo="")
    foot = {"type": "Battle line", "weapons": "Yari", "melee": 5, "morale": 5, "stamina": 3}
    add("unit", name="Black Guard", troops="hatamoto", points=30, **foot)
    add("unit", name="Long Spears", troops="ashigaru", points=25, cap=6, **{f"least_{DATE}": 2}, **foot)
    add("unit", name="Pirates", troops="peasants", points=20, factions=[WAKO], **foot)
    add("rule", name="Blood Oath", text=OATH_TEXT, units=[GUARD])
    add("rule", name="Plated", text="It rattles.")
    plates = {"gains": "Plated", "melee": 1, "morale": -1, "stamina": 2}
    add("option", name="Iron Plates", points=7, units=[SPEARS], factions=[DATE], **plates)
    add("stratagem", name="Night Fires", points=15, effect=FIRE_TEXT)
    add("leader", rating=9, points=60)
    keeper.save("remove/", **{kind: list(names_of(kind, standard_catalogue())) for kind in KINDS})
    return keeper.save(name="Northern Wars")
