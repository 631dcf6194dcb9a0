"""What only the table shows, read from the chips that go with a selection."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from django.http import QueryDict
from django.utils.translation import gettext as _

from armies.rules.combat.attacks import Attack
from battles.companion.rules.combat.forecast import NEEDS, SAVES
from battles.companion.rules.combat_state import Change, Cover

Choice = TypeVar("Choice", bound=str)
HANDFULS = range(31)


@dataclass(frozen=True)
class Group:
    """Chips of which at most one is on. The page also sends which one it drew on, as `NAME-was`."""

    name: str
    labels: Mapping[str, str]
    chosen: str


@dataclass(frozen=True)
class Menu:
    name: str
    label: str
    choices: Iterable[tuple[int, str]]
    chosen: int | None
    blank: str


class Chips:
    """Reads options, and collects the chips that it read them from, to be drawn in that order."""

    def __init__(self, options: QueryDict, prefix: str = "") -> None:
        self.options, self.prefix = options, prefix
        self.groups: list[Group] = []
        self.menus: list[Menu] = []

    def one_of(self, name: str, labels: Mapping[Choice, str], likely: Choice | None = None) -> Choice | None:
        name = self.prefix + name
        was = self.options.get(f"{name}-was")
        on = [each for each in labels if each in self.options.getlist(name)]
        # Of two, the one that was not on before has just been tapped.
        chosen = min(on, key=lambda each: each == was) if on else likely if was is None else None
        self.groups.append(Group(name, {str(key): label for key, label in labels.items()}, chosen or ""))
        return chosen

    def tick(self, name: str, label: str, likely: bool = False) -> bool:
        return bool(self.one_of(name, {"on": label}, "on" if likely else None))

    def cover(self, likely: Cover) -> Cover:
        labels: dict[Cover, str] = {"light": _("Cover"), "building": _("Building")}
        return self.one_of("cover", labels, likely if likely in labels else None) or "none"

    def number(self, name: str, among: Iterable[int]) -> int | None:
        given = self.options.get(self.prefix + name)
        return next((each for each in among if str(each) == given), None)

    def menu(
        self, name: str, label: str, choices: Mapping[int, str], blank: str, likely: int | None = None
    ) -> int | None:
        if self.prefix + name in self.options or likely not in choices:
            likely = self.number(name, choices)
        self.menus.append(Menu(self.prefix + name, label, choices.items(), likely, blank))
        return likely

    def change(self) -> Change:
        return Change(self.number("dice", HANDFULS), self.number("need", NEEDS), self.number("save", SAVES))

    def offer_change(self, ours: Attack) -> None:
        scores = {score: f"{score}+" for score in NEEDS}
        self.menu("dice", _("Dice"), {count: str(count) for count in HANDFULS}, f"({ours.dice})")
        self.menu("need", _("To hit"), scores, f"({ours.need}+)")
        self.menu("save", _("To save"), scores | {SAVES[-1]: _("No save")}, f"({ours.save_need}+)")
