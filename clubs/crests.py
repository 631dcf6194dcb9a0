"""The crests from which a member chooses."""

from collections import Counter
from collections.abc import Iterable

from django.utils.translation import pgettext_lazy

CREST_FILE = "campaigns/crests.svg"
CRESTS = {
    "sun": pgettext_lazy("crest", "Sun"),
    "moon": pgettext_lazy("crest", "Moon"),
    "fan": pgettext_lazy("crest", "Fan"),
    "coins": pgettext_lazy("crest", "Coins"),
    "mountain": pgettext_lazy("crest", "Mountain"),
    "wheel": pgettext_lazy("crest", "Wheel"),
    "tortoise": pgettext_lazy("crest", "Tortoiseshell"),
    "waves": pgettext_lazy("crest", "Waves"),
    "star": pgettext_lazy("crest", "Star"),
    "gate": pgettext_lazy("crest", "Gate"),
    "arrow": pgettext_lazy("crest", "Arrow"),
    "eye": pgettext_lazy("crest", "Snake's eye"),
    "plum": pgettext_lazy("crest", "Plum blossom"),
    "nail": pgettext_lazy("crest", "Nail puller"),
    "bars": pgettext_lazy("crest", "Bars"),
    "drum": pgettext_lazy("crest", "Drum"),
    "chequer": pgettext_lazy("crest", "Chequer"),
    "swirl": pgettext_lazy("crest", "Swirl"),
    "pine": pgettext_lazy("crest", "Pine"),
    "cross": pgettext_lazy("crest", "Cross"),
}


def least_used(taken: Iterable[str]) -> str:
    uses = Counter(taken)
    return min(CRESTS, key=lambda crest: uses[crest])
