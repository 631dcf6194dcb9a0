"""Edits to a list: of the usual size, of ten times that, and among 100,000 others."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, cycle
from statistics import median

from django.db import connection

from armies.models import ArmyList
from armies.rules.army import Army, Clan, Unit
from armies.rules.catalogue import standard_catalogue
from armies.starters import starters
from benchmarks.serving import Browser, Form
from benchmarks.timing import Compared, compared
from core.accounts.models import Player

USUAL, UNITS_A_CLAN = 30, 6
EDITS, EDITS_A_LIST = 300, 20
STORED = 100_000


def measure(port: int) -> Iterator[str]:
    usual, large = (compared(port, edits(port, units)) for units in (USUAL, USUAL * 10))
    yield f"An edit to a 30-unit list (target: 3 times): {usual}"
    yield f"An edit to a 300-unit list: {large}"
    yield f"The 300-unit edit takes {large.ratio / usual.ratio:.1f} times the 30-unit one (target: 2)"


def measure_among_many(port: int) -> Iterator[str]:
    before = _edits_and_index(port)
    _store(STORED)
    for what, few, many in zip(
        ("An edit", "A player's 20 lists"), before, _edits_and_index(port), strict=True
    ):
        yield (
            f"{what}, among {STORED:,} more lists (target: no slower): {median(many.times):.1f} ms and "
            f"{many.ratio:.2f} times the reference; {median(few.times):.1f} ms and {few.ratio:.2f} before"
        )


def army_of(units: int, rng: random.Random) -> Army:
    """Every unit is a line of its own, with a name that no other list has."""
    base, ids = starters()["takeda"], count(1000)
    kinds = cycle({unit.type: unit.options for clan in base.clans for unit in clan.units}.items())
    lines = [
        Unit(next(ids), kind, 1, options, f"Banner {rng.randrange(10**6)}")
        for _, (kind, options) in zip(range(units - len(base.general.units)), kinds, strict=False)
    ]
    clans = [
        Clan(next(ids), f"Lord {rng.randrange(10**6)}", 8, tuple(lines[at : at + UNITS_A_CLAN]))
        for at in range(0, len(lines), UNITS_A_CLAN)
    ]
    return replace(base, limit=units * 100, clans=tuple(clans))


def edits(port: int, units: int) -> Iterator[float]:
    """Each list is opened, and then edited as a player might. No edit brings back an earlier page."""
    player, rng = Player.objects.create(), random.Random()
    browser = Browser(port, player.guest_key)
    for _ in range(EDITS // EDITS_A_LIST):
        army_list = ArmyList.create(player, army_of(units, rng))
        path = army_list.get_absolute_url()
        browser.time(path)
        for number in range(EDITS_A_LIST):
            version = re.findall(r'data-version="(\w+)"', browser.body.decode())[0]
            edit = {**_edit(army_list.army, number, rng), "key": number + 1, "version": version}
            yield browser.time(path, edit, fragment=True)
            army_list.refresh_from_db()
            assert army_list.revision == number + 1, "The edit was not made."


def _edit(army: Army, number: int, rng: random.Random) -> Form:
    clan = rng.choice([clan for clan in army.clans if len(clan.units) > 1])
    unit, catalogue = rng.choice(clan.units), standard_catalogue()
    options = [each.id for each in catalogue.options if each.open_to(unit.type, army.faction)]
    match number % 6:
        case 0:
            return {"do": f"add-unit {clan.id} {rng.choice(army.clans[0].units).type}"}
        case 1:
            return {"do": f"remove-unit {unit.id}"}
        case 2 if options:
            option = rng.choice(options)
            return {"do": f"option {unit.id} {option} {'off' if option in unit.options else 'on'}"}
        case 3:
            return {"do": f"count {unit.id} more"}
        case 4:
            to = rng.choice([other for other in army.clans if other is not clan and other.units])
            return {"do": f"move-unit {unit.id} {to.id} {rng.choice(to.units).id}"}
    return {"do": f"set unit-{unit.id}", "value": f"Banner {rng.random()}", "was": unit.name}


def _edits_and_index(port: int) -> tuple[Compared, Compared]:
    player = Player.objects.create()
    for _ in range(20):
        ArmyList.create(player, army_of(USUAL, random.Random()))
    browser = Browser(port, player.guest_key)
    return compared(port, edits(port, USUAL)), compared(port, (browser.time("/armies/") for _ in range(200)))


def _store(number: int) -> None:
    """Ten to a player, each with one earlier version."""
    model = ArmyList.create(Player.objects.create(), starters()["takeda"])
    owners = Player.objects.bulk_create(Player() for _ in range(number // 10))
    lists = ArmyList.objects.bulk_create(
        (
            ArmyList(owner=owner, built_on=model.built_on, choices=model.choices, revision=1)
            for owner in owners * 10
        ),
        batch_size=2000,
    )
    versions = model.versions.model
    versions.objects.bulk_create(
        (
            versions(
                army_list=each,
                built_on=model.built_on,
                choices=model.choices,
                revision=0,
                saved=model.changed,
            )
            for each in lists
        ),
        batch_size=2000,
    )
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")
