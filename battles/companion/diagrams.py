"""A formation as blocks on a 100 by 48 field, with the enemy at the top."""

Block = tuple[int, int, int]  # Its centre, and its turn in degrees.


def _mirrored(*left: Block) -> tuple[Block, ...]:
    return (*left, *((100 - x, y, -angle) for x, y, angle in left if x != 50))


DIAGRAMS: dict[str, tuple[str, tuple[Block, ...]]] = {
    "yoke": ("Yoke", _mirrored((18, 14, 0), (33, 14, 0), (50, 22, 0), (26, 28, 0), (42, 38, 0))),
    "arrowhead": (
        "Arrowhead",
        _mirrored((50, 7, 0), (38, 15, -35), (26, 24, -35), (50, 21, 0), (50, 31, 0), (50, 41, 0)),
    ),
    "cranes-wing": ("Crane's Wing", _mirrored((13, 11, 50), (24, 23, 40), (36, 32, 25), (50, 37, 0))),
    "fish-scales": ("Fish Scales", _mirrored((50, 9, 0), (42, 19, 0), (34, 29, 0), (50, 29, 0), (42, 39, 0))),
    "keyhole": ("Keyhole", _mirrored((28, 10, 30), (40, 18, 40), (38, 33, 90), (50, 42, 0))),
    "flying-geese": ("Flying Geese", tuple((18 + 16 * step, 10 + 7 * step, 0) for step in range(5))),
    "half-moon": ("Half Moon", _mirrored((50, 12, 0), (35, 17, -35), (26, 30, -72), (50, 32, 0))),
    "long-snake": (
        "Long Snake",
        tuple((x, 7 + 7 * step, 0) for step, x in enumerate((46, 52, 56, 52, 46, 44))),
    ),
    "wheel": ("Wheel", _mirrored((50, 7, 0), (35, 15, -60), (35, 33, 60), (50, 41, 0))),
    "lying-dragon": (
        "Lying Dragon",
        ((20, 38, 0), (34, 29, 0), (48, 20, 0), (63, 12, 0), (76, 21, 60), (60, 32, 0)),
    ),
}
