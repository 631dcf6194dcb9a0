"""A volley, or closing fire, from two selected units and their chips."""

from dataclasses import replace

from django.http import QueryDict
from django.utils.translation import gettext as _

from armies.rules.combat.attacks import Band, likely_cover
from battles.companion.presenters.attack.chips import Chips
from battles.companion.presenters.attack.panel import Panel, Question, Striker, re_rolls_spent
from battles.companion.presenters.attack.taps import as_tap
from battles.companion.rules.combat import forecast, troops
from battles.companion.rules.combat.declared import EnterVolley, Volley
from battles.companion.rules.state import Board, Unit


def volley_panel(
    board: Board, actor: int, shooter: Unit, target: Unit, options: QueryDict, closing: bool
) -> Panel:
    chips = Chips(options)
    weapon, aimed_at = troops.standing(shooter).weapon, troops.standing(target)
    volley = Volley(shooter.id, target.id, closing=closing, again=board.shot.count(shooter.id))
    if not closing:
        volley = replace(
            volley,
            range="medium" if weapon == "bow" else _band(board, chips, weapon == "cannon"),
            cover=chips.cover(likely_cover(aimed_at)),
            unclear=chips.tick("unclear", _("Not clear")),
            enfilade=weapon != "bow" and chips.tick("enfilade", _("Enfilade")),
        )
    ours = forecast.volley(board, volley)
    if "change" in options:
        chips.offer_change(ours.attack)
        volley = replace(volley, change=chips.change())
    if ours.re_rolls and not board.own_dice:
        volley = replace(volley, spare=chips.tick("spare", _("Save re-rolls")))

    striker = Striker(forecast.volley(board, volley), chips)
    odds = striker.blow.odds
    chances = (
        (_("A casualty"), odds.at_least(1)),
        (_("disorder"), odds.disorder * (not target.disordered)),
        (_("shaken"), odds.shakes(aimed_at)),
        (_("cannon lost"), odds.jam),
    )
    return Panel(
        "enter-volley" if board.own_dice else "volley",
        as_tap(volley),
        (striker,),
        tuple(each for each in chances if each[1]),
        _questions(volley, striker) if board.own_dice else (),
        forecast.why_no_volley(board, actor, volley),
        again=bool(volley.again),
    )


def _band(board: Board, chips: Chips, cannon: bool) -> Band:
    labels: dict[Band, str] = {"close": _("Within %(inches)s″") % {"inches": board.figures.close_range}}
    if cannon:
        labels["long"] = _("Over %(inches)s″") % {"inches": f"{board.figures.cannon_range / 2:g}"}
    return chips.one_of("range", labels) or "medium"


def _questions(volley: Volley, striker: Striker) -> tuple[Question, ...]:
    """One tap says both how many fell and whether the target is disordered."""
    attack, chips = striker.attack, striker.chips
    jammed = _("%(count)s or more 1s") % {"count": attack.jams_on}
    ones = 0 < attack.jams_on <= attack.dice and chips.tick("ones", jammed)
    spent, numbers = re_rolls_spent(chips, striker.blow.re_rolls), range(attack.dice + 1)

    def row(name: str, label: str, six: bool) -> Question:
        taps = tuple(as_tap(EnterVolley(volley, count, six, ones, spent)) for count in numbers)
        return Question(name, label, numbers, taps=taps)

    face = {"face": attack.disorder_on}
    return (
        row("caused", _("Casualties, no %(face)s") % face, six=False),
        row("six", _("With a %(face)s to hit") % face, six=True),
    )
