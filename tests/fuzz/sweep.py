"""Every junk value in every field of a move, which is too many to draw a page for.

So each is first put to the move's form and the rules alone. The site is sent those that raise, and a few
of those that stand.
"""

import random

from django.http import QueryDict

from core.engine.dice import RandomDice
from core.engine.forms import MoveForm
from core.engine.game import Refused
from tests.fuzz import junk
from tests.visitors import URLENCODED, undone

MOST_FIELDS, SENT_A_FIELD, LONGEST = 8, 3, 6000


def sweep(fuzzer, position, visitor, form):
    def send(pairs):
        with undone():
            fuzzer.post(visitor, form.url, junk.body_of(pairs)[0], {"Content-Type": URLENCODED}, form.url)

    fuzzer.last_cleaned, rng = None, fuzzer.rng
    send(form.untouched)
    if not isinstance(bound := fuzzer.last_cleaned, MoveForm):
        return
    fillings = [fuzzer.filled_in(form) for _ in range(20)]
    sound = next((each for each in fillings if outcome(position, bound, each) == "stands"), fillings[0])
    for name in rng.sample(list(bound.fields), min(MOST_FIELDS, len(bound.fields))):
        found = {"stands": [], "raises": [], "refused": []}
        for value in values_for(name, dict(sound).get(name, "")):
            pairs = [pair for pair in sound if pair[0] != name] + [(name, value)]
            found[outcome(position, bound, pairs)].append(pairs)
            fuzzer.counts["values put to the rules"] += 1
        for each in found.values():
            for pairs in rng.sample(each, min(len(each), 1 if each is found["refused"] else SENT_A_FIELD)):
                send(pairs)


def values_for(name, usual):
    texts = [each for each in junk.TEXTS if len(each) < LONGEST]
    if name != "tap":
        return texts
    words = usual.split() or [""]
    return [" ".join([*words[:at], text, *words[at + 1 :]]) for at in range(len(words) + 1) for text in texts]


def outcome(position, bound, pairs):
    form = type(bound)(bound.seen, bound.moment, bound.player, QueryDict(junk.urlencoded(pairs)), bound.about)
    try:
        if not form.is_valid():
            return "refused"
        position.rules.apply(position.state, bound.seen.viewer, form.action(), RandomDice(random.Random(0)))
    except Refused:
        return "refused"
    except Exception:
        return "raises"
    return "stands"
