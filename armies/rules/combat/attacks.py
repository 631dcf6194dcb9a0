"""What a unit rolls when it shoots or strikes, and why."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from armies.rules.combat.fighters import Fighter
from armies.rules.combat.figures import Figures
from core.engine.game import Refused
from core.text.messages import Message

# Within close range; up to half range; beyond. Only cannon tell the last two apart.
Band = Literal["close", "medium", "long"]
Cover = Literal["none", "light", "building"]
BANDS: tuple[Band, ...] = ("close", "medium", "long")
# A club's profile can hold any number, and every die is rolled and drawn.
MOST_DICE = 60

# Whether it applies, the code that words it, and what it adds to each die.
_Term = tuple[bool, str, int]


@dataclass(frozen=True)
class Shot:
    """What only the table shows of a volley."""

    band: Band = "medium"
    cover: Cover = "none"
    unclear: bool = False
    enfilade: bool = False
    closing: bool = False


@dataclass(frozen=True)
class Stance:
    """What only the table shows of one unit in a melee."""

    charging: bool = False  # Or countercharging.
    flanked: bool = False  # It is engaged in its flank or rear.
    cover: Cover = "none"
    # It is flanked by another unit, and this enemy is to its front.
    fronting: bool = False


IN_THE_OPEN, FACING = Shot(), Stance()


@dataclass(frozen=True)
class Attack:
    """Change its dice or scores, or add the weapons table's re-rolls, with `dataclasses.replace`."""

    kind: Literal["shoot", "melee"]
    dice: int
    need: int
    save_need: int
    re_rolls: int = 0  # How many misses are rolled again.
    reasons: tuple[Message, ...] = ()
    disorder_on: int = 0  # The face that disorders the target. 0 in melee.
    jams_on: int = 0  # How many 1s put it out of action. 0 for all but cannon.
    result_die: int = 0  # The sides of the die that Swordsmen add to the result, or 0.

    def to_re_roll(self, faces: Sequence[int]) -> list[int]:
        """The places of the misses to roll again: the lowest first, and none twice (R99)."""
        misses = [place for place, face in enumerate(faces) if face < self.need]
        return sorted(misses, key=faces.__getitem__)[: self.re_rolls]

    def hits(self, faces: Iterable[int]) -> int:
        return sum(face >= self.need for face in faces)

    def unsaved(self, saves: Iterable[int]) -> int:
        return sum(face < self.save_need for face in saves)

    def disorders(self, faces: Iterable[int]) -> bool:
        return bool(self.disorder_on) and any(face >= max(self.disorder_on, self.need) for face in faces)

    def jams(self, faces: Sequence[int]) -> bool:
        return 0 < self.jams_on <= faces.count(1)


def band_at(figures: Figures, shooter: Fighter, inches: float) -> Band | None:
    """None is out of range."""
    reach = shooter.reach(figures)
    if not reach or inches > reach:
        return None
    return "close" if inches <= figures.close_range else "medium" if inches <= reach / 2 else "long"


def likely_cover(unit: Fighter) -> Cover:
    """R96: a unit that bought an obstacle is probably behind it."""
    return "light" if unit.has("Linear Obstacle") else "none"


def why_not_shoot(shooter: Fighter, shot: Shot = IN_THE_OPEN) -> Message | None:
    if not shooter.weapon:
        return Message("combat.cannot-shoot")
    return Message("combat.no-closing-fire") if shot.closing and shooter.weapon == "bow" else None


def shooting(figures: Figures, shooter: Fighter, target: Fighter, shot: Shot = IN_THE_OPEN) -> Attack:
    if reason := why_not_shoot(shooter, shot):
        raise Refused(reason)
    band = "close" if shot.closing else shot.band  # R131
    cannon, bow = shooter.weapon == "cannon", shooter.weapon == "bow"
    dice, reasons = _shoot_dice(figures, shooter, band), []
    if shot.enfilade and not bow:
        dice *= figures.enfilade_times
        reasons.append(Message("combat.enfilade", times=figures.enfilade_times))
    if shooter.first_fire and shooter.has("First Fire") and figures.first_fire_dice:
        dice += figures.first_fire_dice
        reasons.append(Message("combat.first-fire", count=figures.first_fire_dice))
    to_hit = (
        (band == "close" and not bow, "combat.hit.close", figures.shoot_close),
        (not shooter.steady, _unsteady(shooter), figures.shoot_unsteady),
        _hard_to_see(figures, target, shot),
        (cannon and band == "long", "combat.hit.long", figures.shoot_long),
    )
    need = _score(figures, figures.hit_on, to_hit, reasons)
    re_rolls = figures.sharpshooters_re_rolls if shooter.has("Sharpshooters") else 0
    if re_rolls:
        reasons.append(Message("combat.sharpshooters", count=re_rolls))
    to_save = (
        *_protection(figures, target, shot.cover),
        (bow, "combat.save.bows", figures.save_bows),
        (cannon, "combat.save.cannon", figures.save_cannon_long if band == "long" else figures.save_cannon),
    )
    save_need = _score(figures, target.profile.morale, to_save, reasons)
    jams_on = figures.cannon_ones if cannon else 0
    dice = min(dice, MOST_DICE)
    return Attack("shoot", dice, need, save_need, re_rolls, tuple(reasons), figures.disorder_on, jams_on)


def melee(
    figures: Figures, striker: Fighter, target: Fighter, mine: Stance = FACING, theirs: Stance = FACING
) -> Attack:
    """One unit's blows. Both sides strike at once, each as it stood before the round."""
    dice, charging, reasons = striker.profile.melee, mine.charging, []
    if _spears_meet(striker, mine, target):
        dice *= figures.nagae_times
        reasons.append(Message("combat.nagae-yari", times=figures.nagae_times))
    if charging and _spears_meet(target, theirs, striker):
        charging = False
        reasons.append(Message("combat.charge-blunted"))
    dice = min(dice, MOST_DICE)
    to_hit = (
        (charging, "combat.hit.charging", figures.melee_charging),
        (striker.won_last_round, "combat.hit.won", figures.melee_won),
        (not striker.steady, _unsteady(striker), figures.melee_unsteady),
        (striker.skirmishing, "combat.hit.skirmishing", figures.melee_skirmishers),
        (mine.flanked, "combat.hit.flanked", figures.melee_flanked),
    )
    need = _score(figures, figures.hit_on, to_hit, reasons)
    re_rolls = figures.tough_re_rolls if striker.has("Tough Fighters") else 0
    if charging and striker.has("Ferocious Charge"):
        re_rolls = dice
        reasons.append(Message("combat.ferocious-charge"))
    elif re_rolls:
        reasons.append(Message("combat.tough-fighters", count=re_rolls))
    to_save = (
        *_protection(figures, target, theirs.cover),
        (striker.has("Double-Handed Weapons"), "combat.save.double-handed", figures.save_double_handed),
    )
    save_need = _score(figures, target.profile.morale, to_save, reasons)
    result_die = figures.swordsmen_die if striker.has("Swordsmen") and target.arm == "foot" else 0
    if result_die:
        reasons.append(Message("combat.swordsmen", sides=result_die))
    return Attack("melee", dice, need, save_need, re_rolls, tuple(reasons), result_die=result_die)


def support(figures: Figures, behind: bool = False, flanks: int = 0) -> int:
    """What a side's supports add to its result."""
    return behind * figures.support_behind + min(flanks, 2) * figures.support_flank


def _shoot_dice(figures: Figures, shooter: Fighter, band: Band) -> int:
    dice = shooter.shoot_dice
    if shooter.profile.shoot == "3-2-1" and shooter.arm == "cannon":
        dice = figures.cannon_close_dice, figures.cannon_medium_dice, figures.cannon_long_dice
    return dice[min(BANDS.index(band), len(dice) - 1)]


def _hard_to_see(figures: Figures, target: Fighter, shot: Shot) -> _Term:
    """These are one line of the table, so only the worst counts (R131)."""
    terms = (
        (target.skirmishing, "combat.hit.skirmishers", figures.shoot_skirmishers),
        (target.arm == "cannon", "combat.hit.cannon", figures.shoot_at_cannon),
        (shot.unclear, "combat.hit.unclear", figures.shoot_unclear),
    )
    return min(terms, key=lambda term: (not term[0], term[2]))


def _unsteady(unit: Fighter) -> str:
    return "combat.hit.shaken" if unit.shaken else "combat.hit.disordered"


def _protection(figures: Figures, target: Fighter, cover: Cover) -> tuple[_Term, ...]:
    return (
        (cover == "light", "combat.save.light", figures.save_light),
        (cover == "building", "combat.save.building", figures.save_building),
        (target.has("Fanatics") and not target.shaken, "combat.save.fanatics", figures.save_fanatics),
    )


def _spears_meet(unit: Fighter, stance: Stance, foe: Fighter) -> bool:
    in_front = stance.fronting or not stance.flanked
    return foe.arm == "horse" and in_front and unit.steady and unit.has("Nagae Yari")


def _score(figures: Figures, base: int, terms: Iterable[_Term], reasons: list[Message]) -> int:
    """The face that is needed (R95). Adds to `reasons` each term that counted."""
    for applies, code, by in terms:
        if applies and by:
            base -= by
            reasons.append(Message(code, by=by))
    return max(figures.always_fails + 1, min(base, figures.always_succeeds))
