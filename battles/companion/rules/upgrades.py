"""Brings a stored battle up to today's format."""

from typing import Any


def name_the_dead(stored: Any) -> Any:
    """Format 1 kept no trace of a seppuku but the successor's name."""
    slips = stored["slips"]
    kept = [slip | {"board": _with_the_dead(slip["board"])} for slip in slips["kept"]]
    return stored | {"board": _with_the_dead(stored["board"]), "slips": slips | {"kept": kept}}


def _with_the_dead(board: Any) -> Any:
    if not board["honour"]:
        return board
    commands = [
        each | {"first_leader": each["leader"].partition("Successor to ")[2]} for each in board["commands"]
    ]
    dead = [(each["side"], each["first_leader"]) for each in commands if each["first_leader"]]
    sides = [
        side | {"seppuku": [name for of, name in dead if of == number]}
        for number, side in enumerate(board["sides"])
    ]
    return board | {"commands": commands, "sides": sides}


def hold_messages(stored: Any) -> Any:
    """Format 2 held English sentences, and called the undo stack `slips`."""
    slips = stored["slips"]
    stack = [
        each | {"message": _verbatim(each["text"], each["side"]), "board": _with_messages(each["board"])}
        for each in slips["kept"]
    ]
    secrets = [
        each | {"stratagems": [_with_flank(plan) for plan in each["stratagems"]]}
        for each in stored["secrets"]
    ]
    return {"board": _with_messages(stored["board"]), "secrets": secrets, "undo": slips | {"stack": stack}}


def _with_messages(board: Any) -> Any:
    if not (honour := board["honour"]):
        return board
    heroes = [each | {"fate": _verbatim(each["fate"]) if each["fate"] else None} for each in honour["heroes"]]
    tests = [each | {"cause": _verbatim(each["who"])} for each in honour["tests"]]
    return board | {"honour": honour | {"heroes": heroes, "tests": tests}}


def _with_flank(plan: Any) -> Any:
    if plan["id"] != "flank-march" or plan["fate"] != "secret":
        return plan
    code = "battle.left-flank" if "left" in plan["where"] else "battle.right-flank"
    return plan | {"where": {"code": code, "params": {}}}


def _verbatim(text: str, side: int | None = None) -> Any:
    return {"code": "engine.verbatim" if side is None else "battle.as-logged", "params": {"text": text}}
