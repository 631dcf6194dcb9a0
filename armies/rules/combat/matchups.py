"""One fresh unit against another, with nothing else on the table."""

from dataclasses import dataclass

from armies.rules.army import Army, Unit
from armies.rules.catalogue import Catalogue
from armies.rules.combat.attacks import Shot, Stance, band_at, likely_cover, melee, shooting
from armies.rules.combat.fighters import Fighter
from armies.rules.combat.figures import Figures
from armies.rules.combat.odds import MeleeOdds, Odds, melee_odds, odds
from armies.rules.profiles import Profile, profile_of

# The foe is of no faction, so it has only the options that are compulsory for all.
NOBODYS = Army("", "")


@dataclass(frozen=True)
class Matchup:
    """All as our unit sees it. None is a thing that cannot happen, such as a charge by cannon."""

    foe: Profile
    charging: MeleeOdds | None
    charged: MeleeOdds | None
    shooting: Odds | None


@dataclass(frozen=True)
class Matchups:
    profile: Profile
    # From how far it shoots, or 0 if it does not.
    inches: int
    rows: tuple[Matchup, ...]


def matchups_of(unit: Unit, army: Army, catalogue: Catalogue) -> Matchups:
    """Sets a unit, with its options, against every kind in the catalogue, as it comes."""
    figures, ours = catalogue.figures, Fighter(profile_of(unit, army, catalogue))
    inches = min(figures.close_range + 1, ours.reach(figures))
    band, rows = band_at(figures, ours, inches), []
    for entry in catalogue.units:
        foe = Fighter(profile_of(Unit(0, entry.id), NOBODYS, catalogue))
        charging = None if ours.arm == "cannon" else charge_odds(figures, ours, foe)
        theirs = None if foe.arm == "cannon" else charge_odds(figures, foe, ours)
        charged = theirs and MeleeOdds(theirs.lose, theirs.draw, theirs.win)
        volley = odds(shooting(figures, ours, foe, Shot(band, likely_cover(foe)))) if band else None
        rows.append(Matchup(foe.profile, charging, charged, volley))
    return Matchups(ours.profile, inches, tuple(rows))


def charge_odds(figures: Figures, charger: Fighter, target: Fighter) -> MeleeOdds:
    """The first round, as the charger sees it, against the front of a target that stands."""
    charging, standing = Stance(charging=True), Stance(cover=likely_cover(target))
    return melee_odds(
        [melee(figures, charger, target, charging, standing)],
        [melee(figures, target, charger, standing, charging)],
    )
