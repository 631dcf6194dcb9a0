"""Dice that follow from seeds, so that anybody can work them out again. The manual gives the method."""

import hashlib
import hmac
from collections.abc import Sequence
from dataclasses import dataclass

# The sides that roll. A third, such as a referee's, does not.
ROLLERS = (0, 1)


@dataclass(frozen=True)
class PlayerSeed:
    side: int
    seed: str
    from_roll: int  # The number of the first roll that it has a part in.


def commitment_to(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def bytes_for(sides: int) -> int:
    return max(1, ((sides - 1).bit_length() + 7) // 8)


def face_from(drawn: bytes, sides: int) -> int | None:
    """The face that the bytes give, or None for the few highest values, which would favour low faces."""
    value, span = int.from_bytes(drawn, "big"), 1 << 8 * len(drawn)
    return value % sides + 1 if value < span - span % sides else None


def face_of(server_seed: str, seeds: Sequence[PlayerSeed], number: int, sides: int) -> int:
    counted = {each.side: each.seed for each in seeds if each.from_roll <= number}
    attempt = 0
    while True:
        message = f"{counted.get(0, '')}:{counted.get(1, '')}:{number}:{attempt}"
        drawn = hmac.digest(bytes.fromhex(server_seed), message.encode(), "sha256")
        if face := face_from(drawn[: bytes_for(sides)], sides):
            return face
        attempt += 1
