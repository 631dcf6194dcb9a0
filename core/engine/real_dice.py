"""Real dice on a page: what a player is asked, and what their answer means."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.http import QueryDict

from core.engine import waiting
from core.engine.dice import Die
from core.engine.game import Refused, Viewer
from core.engine.log import Line, add_line
from core.engine.models import Game, Seat, WaitingRoll
from core.text.words import counted, of_another

# The field that marks a post as an answer, and names the question that it answers.
ASKED = "roll_asked"
DICE_SOLD = (4, 6, 8, 10, 12, 20, 100)
MOST_BUTTONS = 20


def take_answer(game: Game, seats: Sequence[Seat], seat: int, roll: WaitingRoll, answer: QueryDict) -> bool:
    """Enter, confirm or reject the roll, and say whether it now stands."""
    if not waiting.may_answer(game, seats, seat):
        raise Refused(f"That roll is not yours to {'confirm' if roll.entered else 'enter'}.")
    if not roll.entered:
        roll.entered = faces_in(answer, roll)
        if waiting.played_alone(game, seats):
            return True
    elif answer.get("verdict") == "confirm":
        return True
    elif answer.get("verdict") == "reject":
        faces, purpose = ", ".join(map(str, roll.entered)), of_another(roll.purpose)
        text = f"has {seats[roll.roller]} enter the roll for {purpose} again: it was not {faces}."
        add_line(game, "roll-rejected", seat, text)
        roll.entered, roll.rejections = [], roll.rejections + 1
    else:
        raise Refused("Say whether that is what the dice show.")
    waiting.keep(game, seats, roll)
    return False


def faces_in(data: QueryDict, roll: WaitingRoll) -> list[int]:
    faces = []
    for index in range(roll.count):
        typed = data.get(f"face{index}", "").strip()
        which = "the die" if roll.count == 1 else f"die {index + 1} of {roll.count}"
        if not typed:
            raise Refused(f"Say what {which} shows.")
        if not (typed.isdecimal() and len(typed) < 10 and 1 <= int(typed) <= roll.sides):
            raise Refused(f"Give a whole number from 1 to {roll.sides} for {which}.")
        faces.append(int(typed))
    return faces


def instruction(sides: int, count: int) -> str:
    """How to get this roll from dice that a wargamer owns."""
    if sides == 6:
        return (
            "Roll a die, and tap what it shows." if count == 1 else f"Roll {count} dice, and tap each face."
        )
    times = f" Do that {counted(count, 'time')}." if count > 1 else ""
    if sides == 2:
        return f"Roll a D6: 1 to 3 counts as 1, and 4 to 6 as 2.{times}"
    if sides == 3:
        return f"Roll a D6: 1 or 2 counts as 1, 3 or 4 as 2, and 5 or 6 as 3.{times}"
    if sides < 6:
        return f"Roll a D6, and roll again while it shows more than {sides}.{times}"
    slips = f"raw one of {sides} numbered slips.{times}"
    die = next((each for each in DICE_SOLD if each >= sides), None)
    if die is None:
        return f"D{slips}"
    return f"Roll a D{die}{'' if die == sides else f', again while it shows more than {sides}'}. Or d{slips}"


def question(game: Game, seats: Sequence[Seat], viewer: Viewer, posted: QueryDict) -> dict[str, Any]:
    """What a page may show of the waiting roll, which is all but the action."""
    roll = WaitingRoll.objects.defer("action", "action_type", "seat").filter(game=game).first()
    if roll is None or game.roll_awaited_from is None:
        return {}

    def own(seat: int) -> bool:
        return seat == viewer and not game.one_device

    def worded(seat: int, purpose: str) -> str:
        return purpose if own(seat) else of_another(purpose)

    typed = posted if posted.get(ASKED) == roll.asked else QueryDict()
    return {
        "asked": roll.asked,
        "yours": waiting.may_answer(game, seats, viewer),
        "awaited": str(seats[game.roll_awaited_from]),
        "roller": str(seats[roll.roller]),
        "own": own(roll.roller),
        "for_computer": seats[roll.roller].computer,
        "purpose": worded(roll.roller, roll.purpose),
        "sides": roll.sides,
        "instruction": instruction(roll.sides, roll.count),
        "faces": [str(face) for face in range(1, roll.sides + 1)] if roll.sides <= MOST_BUTTONS else [],
        "typed": [typed.get(f"face{index}", "") for index in range(roll.count)],
        "entered": roll.entered,
        # With nobody to confirm it, a face is picked and then sent, so that a slip can be put right.
        "one_tap": roll.count == 1 and not waiting.played_alone(game, seats),
        "rejected": roll.rejections > 0,
        "lines": [
            Line(
                0,
                "roll",
                str(seats[seat]),
                f"rolled for {of_another(purpose)}.",
                tuple(Die(each["face"], each["sides"]) for each in dice),
            )
            for (seat, purpose), dice in groupby(roll.so_far, lambda each: (each["seat"], each["purpose"]))
        ],
    }
