"""Real dice on a page: what a player is asked, and what their answer means."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.accounts.models import new_token
from core.engine import waiting
from core.engine.dice import as_theirs
from core.engine.game import Refused, Viewer
from core.engine.log import Line, add_line
from core.engine.models import Game, WaitingRoll
from core.text.messages import Message

# The field that marks a post as an answer, and names the question that it answers.
ASKED = "roll_asked"
DICE_SOLD = (4, 6, 8, 10, 12, 20, 100)
MOST_BUTTONS = 20


def take_answer(game: Game, side: int, roll: WaitingRoll, answer: QueryDict) -> bool:
    """Enters, confirms or rejects the roll, and says whether it now stands."""
    if not waiting.may_answer(game, side):
        raise Refused("engine.not-yours-to-confirm" if roll.entered else "engine.not-yours-to-enter")
    if not roll.entered:
        roll.entered = [_face(answer, roll, index) for index in range(roll.count)]
        if waiting.played_alone(game):
            return True
    elif answer.get("verdict") == "confirm":
        return True
    elif answer.get("verdict") == "reject":
        name, purpose = game.side_name(roll.roller), as_theirs(roll.purpose)
        add_line(
            game, Message("engine.roll-rejected", name=name, purpose=purpose, faces=tuple(roll.entered)), side
        )
        roll.entered, roll.rejections = [], roll.rejections + 1
    else:
        raise Refused("engine.no-verdict")
    waiting.save(game, roll)
    return False


def _face(answer: QueryDict, roll: WaitingRoll, index: int) -> int:
    typed = answer.get(f"face{index}", "").strip()
    die = (
        Message("engine.the-die")
        if roll.count == 1
        else Message("engine.die-of", number=index + 1, dice=roll.count)
    )
    if not typed:
        raise Refused("engine.no-face", die=die)
    if not (typed.isdecimal() and len(typed) < 10 and 1 <= int(typed) <= roll.sides):
        raise Refused("engine.no-such-face", die=die, sides=roll.sides)
    return int(typed)


def instruction(sides: int, count: int) -> str:
    """How to get this roll from dice that a wargamer owns."""
    if sides == 6 and count == 1:
        return _("Roll a die, and tap what it shows.")
    if sides == 6:
        how = ngettext(
            "Roll %(count)s die, and tap its face.", "Roll %(count)s dice, and tap each face.", count
        )
        return how % {"count": count}
    die = next((each for each in DICE_SOLD if each >= sides), None)
    if sides == 2:
        how = _("Roll a D6: 1 to 3 counts as 1, and 4 to 6 as 2.")
    elif sides == 3:
        how = _("Roll a D6: 1 or 2 counts as 1, 3 or 4 as 2, and 5 or 6 as 3.")
    elif sides < 6:
        how = _("Roll a D6, and roll again while it shows more than %(sides)s.")
    elif die is None:
        how = _("Draw one of %(sides)s numbered slips.")
    elif die == sides:
        how = _("Roll a D%(die)s. Or draw one of %(sides)s numbered slips.")
    else:
        how = _(
            "Roll a D%(die)s, again while it shows more than %(sides)s. "
            "Or draw one of %(sides)s numbered slips."
        )
    times = ngettext("Do that %(count)s time.", "Do that %(count)s times.", count)
    return (how if count == 1 else f"{how} {times}") % {"die": die, "sides": sides, "count": count}


def question(game: Game, names: Sequence[str], viewer: Viewer, posted: QueryDict) -> dict[str, Any]:
    """What a page may show of the waiting roll, which is all but the action."""
    if game.roll_awaited_from is None:
        return {}
    roll = WaitingRoll.objects.defer("action", "action_name", "side").filter(game=game).first()
    if roll is None:
        return {}
    own = roll.roller == viewer and not game.one_device
    typed = posted if posted.get(ASKED) == roll.asked else QueryDict()
    return {
        "asked": roll.asked,
        "nonce": new_token(),
        "yours": waiting.may_answer(game, viewer),
        "awaited": names[game.roll_awaited_from],
        "roller": names[roll.roller],
        "own": own,
        "for_computer": game.sides[roll.roller][0].computer,
        "purpose": roll.purpose if own else as_theirs(roll.purpose),
        "sides": roll.sides,
        "instruction": instruction(roll.sides, roll.count),
        "faces": [str(face) for face in range(1, roll.sides + 1)] if roll.sides <= MOST_BUTTONS else [],
        "typed": [typed.get(f"face{index}", "") for index in range(roll.count)],
        "entered": roll.entered,
        # With nobody to confirm it, a face is picked and then sent, so that a slip can be put right.
        "one_tap": roll.count == 1 and not waiting.played_alone(game),
        "rejected": roll.rejections > 0,
        "lines": list(_lines_so_far(roll, names)),
    }


def _lines_so_far(roll: WaitingRoll, names: Sequence[str]) -> Iterator[Line]:
    so_far = waiting.SO_FAR.validate_python(roll.so_far)
    for (side, purpose), rolled in groupby(so_far, lambda each: (each.roller, each.purpose)):
        message = Message("engine.roll.earlier", purpose=as_theirs(purpose))
        yield Line(0, "roll", side, names[side], message, tuple(each.die for each in rolled))
