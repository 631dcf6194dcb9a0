"""Names for the battle's choices and rolls."""

from battles.companion.rules.moves import find_command
from battles.companion.rules.state import Board, Doubles, Due

DOUBLES: dict[Doubles, str] = {"draw": "Is a draw", "both-die": "Kills both", "again": "Is rolled again"}


def due_in_words(board: Board, due: Due) -> tuple[str, str]:
    """What has come up, and what its button says."""
    command = find_command(board, due.command)
    leader, on_his, on_generals = command.leader, command.rating, board.general(due.side).rating
    return {
        "maku": (f"{leader} is in his maku. He needs {on_his} or less.", "Roll for the maku"),
        "delayed": (f"{leader}'s clan is delayed. It needs {on_generals} or less.", "Roll for the clan"),
        "leader-killed": (f"{leader} is dead. His clan needs {on_his} or less.", "Test their duty"),
        "clan-broken": (f"{leader}'s clan is broken. It needs {on_his} or less.", "Test their duty"),
        "subversion": (f"{leader} has blundered. On 5 or 6 he is the one who was bribed.", "Check the bribe"),
        "feigned-flight": (f"{leader} sees the enemy flee. He needs {on_his} or less.", "Roll to hold firm"),
        "ambush": (f"{leader} is ambushed. He needs {on_his} or less.", "Roll to hold firm"),
    }[due.kind]
