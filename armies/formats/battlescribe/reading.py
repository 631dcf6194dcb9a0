"""Reading a roster's forces and selections as a list."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from armies.formats.battlescribe import ids, origin
from armies.formats.battlescribe.escaping import unescaped
from armies.formats.battlescribe.meanings import Meaning, Meanings
from armies.formats.battlescribe.parsing import Node
from armies.formats.battlescribe.selections import (
    Selection,
    check_size,
    is_points,
    number_of,
    points_in,
    rounded,
    selections_by_force,
    value_of,
)
from armies.formats.decoding import LARGEST_FILE
from armies.formats.draft import Draft
from armies.formats.list_file import ListFile, Remark, Unreadable, quoted
from armies.formats.stated import Stated
from armies.rules import limits
from armies.rules.army import GENERAL, HOUSE_RULES
from armies.rules.profiles import is_compulsory
from core.engine.game import Refused
from core.text.messages import Message, Value

MOST_FORCES = 2 * limits.MOST_CLANS
MOST_REMARKS = 100
_LEADERS = ("clan", "leader", "rating")


class Run(NamedTuple):
    """Selections that follow one another and are the same."""

    selection: Selection
    times: int
    meaning: Meaning


class Commander(NamedTuple):
    name: str
    rating: str
    points: float | None
    led: list[Selection]


def read_roster(roster: Node, draft: Draft) -> ListFile:
    """Raises `Unreadable`, or `Refused` for a fault on the draft's line."""
    origin.check_game(roster)
    check_size(roster)
    if not (forces := list(roster.below("force"))):
        raise Unreadable("list.roster.no-force")
    if len(forces) > MOST_FORCES:
        raise Refused(limits.TOO_MANY_CLANS)
    draft.line, draft.typed = roster.line, roster["gameSystemName"]
    if catalogue := origin.catalogue_for(roster, draft):
        draft.use(catalogue)
        RosterReader(roster, draft).read(forces)
    else:
        draft.give("faction")
    return draft.finished()


class RosterReader:
    def __init__(self, roster: Node, draft: Draft) -> None:
        self.roster, self.draft, self.meanings = roster, draft, Meanings(draft)
        self.remarked: set[Message] = set()
        # Nodes whose custom name the list has taken.
        self.named: set[Node] = set()
        # The line of an exported list that the last unit came from.
        self.last_line: str | None = None

    def read(self, forces: list[Node]) -> None:
        roster, draft = self.roster, self.draft
        if not origin.is_ours(roster) and roster["gameSystemName"]:
            self.remark("list.roster.by-name", name=quoted(roster["gameSystemName"]))
        draft.give("name", name=self.name(roster, "name"))
        draft.notes += [self.text(roster, "customNotes")] if roster["customNotes"] else []
        self.read_limit()
        draft.give("faction", faction=origin.faction_for(roster, draft))
        if origin.is_ours(roster):
            draft.give("house", house=self.name(forces[0]))
        selected = selections_by_force(roster)
        # The house rules say which options are compulsory, so they come first wherever they stand.
        for top in (each for selections in selected.values() for each in selections):
            self.read_house_rules((top, *top.below()))
        for force, selections in selected.items():
            draft.command = draft.unit = None
            self.read_beside(force, selections)
        if "general" not in draft.given and not any(each.answer is None for each in draft.questions):
            draft.line = 0
            self.remark("list.roster.no-general")
        if total := rounded(points_in(roster, "cost")):
            draft.stated.append(Stated(roster.line, GENERAL, total, is_total=True))
        self.read_the_rest(roster)
        if sum(map(len, draft.notes)) > LARGEST_FILE:
            raise Unreadable("list.too-large")

    def read_limit(self) -> None:
        limit = points_in(self.roster, "costLimit")
        # The apps write -1 for no limit. In another's data, 0 means the same.
        if limit is not None and (limit < 0 or (limit == 0 and not origin.is_ours(self.roster))):
            limit = None
        for cost in self.roster.each("costLimit"):
            self.draft.line, value = cost.line, value_of(cost)
            if is_points(cost) and (value is None or value > limits.HIGHEST_LIMIT):
                raise Refused("list.roster.bad-limit", most=limits.HIGHEST_LIMIT)
            if not is_points(cost) and (value or 0) > 0:
                self.remark("list.roster.left-out.limit", name=quoted(cost["name"].strip()))
        self.draft.line = self.roster.line
        self.draft.give("limit", limit=None if limit is None else int(limit))

    def read_house_rules(self, selections: Iterable[Selection]) -> None:
        chosen = [key for kind, key in map(self.meanings.of, selections) if kind == "house-rule"]
        rules = (rule for key in chosen for rule in HOUSE_RULES if rule == key)
        army = self.draft.army
        self.draft.army = replace(army, house_rules=tuple(dict.fromkeys((*army.house_rules, *rules))))

    def read_beside(self, holder: Node, selections: Sequence[Selection]) -> None:
        """Our data puts units below their commander. In another's they may stand beside him, in his force."""
        runs = self.runs(selections)
        kinds = [run.meaning.kind for run in runs]
        leaders = [at for at, kind in enumerate(kinds) if kind in _LEADERS]
        if len(leaders) > 1 and "unit" in kinds:
            self.draft.line = holder.line
            self.remark("list.roster.loose-units")
        # The apps sort by category, so a leader may come after his units.
        if leaders and "unit" in kinds[: leaders[0]]:
            runs.insert(0, runs.pop(leaders[0]))
        guards = "general" in kinds or not (leaders or self.draft.command)
        self.read_runs(runs, holder if len(leaders) == 1 else None, guards)

    def runs(self, selections: Sequence[Selection]) -> list[Run]:
        return [Run(each, len(list(alike)), self.meaning(each)) for each, alike in groupby(selections)]

    def meaning(self, selection: Selection) -> Meaning:
        self.at(selection)
        if (meaning := self.meanings.of(selection)).kind not in ("", "option"):
            return meaning
        kinds = {self.meanings.of(each).kind for each in selection.below() if each.node["type"] != "model"}
        # A weapon may be called like a unit, as "Archers" is, so a unit is a heading only over a commander.
        held = kinds & {"general", "clan", "leader"} if selection.node["type"] != "upgrade" else kinds
        if held - {"", "option", "rating"} and not selection.own_points:
            self.remark("list.left-out.heading", text=quoted(selection.name))
            return Meaning("heading")
        return self.meanings.ask_entry(selection)

    def read_runs(self, runs: list[Run], holder: Node | None = None, guards: bool = False) -> None:
        """A leader with no name takes that of `holder`. If `guards`, hatamoto here are the general's."""
        for selection, count, meaning in runs:
            self.at(selection)
            match meaning.kind:
                case "unit":
                    self.read_unit(selection, meaning.key, count, guards)
                case "general":
                    for _ in range(count):
                        self.read_general(selection, meaning.key)
                case "clan" | "leader" | "rating":
                    for _ in range(count):
                        self.read_clan(selection, meaning.key, holder)
                case "stratagem":
                    self.draft.add_stratagem(meaning.key, count, rounded(selection.own_points))
                    self.read_runs(self.runs(selection.children * count))
                case "faction" | "house-rule" | "heading":
                    self.read_beside(selection.node, selection.children * count)

    def commander(self, selection: Selection, rating: str, kinds: tuple[str, ...]) -> Commander:
        """Gathers him from his parts: a clan holds its leader, and a leader may hold his rating."""
        parts = [selection]
        while not rating:
            inner = next((each for each in parts[-1].children if self.meanings.of(each).kind in kinds), None)
            if inner is None:
                break
            parts.append(inner)
            rating = self.meanings.of(inner).key
        name = next((self.name(each.node) for each in parts if each.node["customName"]), "")
        led = [child for part in parts for child in part.children if all(child is not it for it in parts)]
        self.draft.line, self.draft.typed = selection.node.line, name or selection.name
        self.draft.seen[self.draft.typed] += 1
        return Commander(name, rating, rounded(sum(each.own_points for each in parts)), led)

    def read_general(self, selection: Selection, rating: str) -> None:
        draft, outer = self.draft, self.draft.command
        name, rating, points, led = self.commander(selection, rating, ("rating",))
        if "general" not in draft.given:
            draft.add_general(name, points, rating)
        elif rating := draft.ask(Message("list.roster.second-general"), self.as_clans()):
            draft.add_clan(name, rating, points)
            return self.read_runs(self.runs(led))
        draft.lead(GENERAL)
        self.read_runs(self.runs(led))
        # Units that stand beside the general are not his.
        draft.command, draft.unit = outer, None
        return None

    def read_clan(self, selection: Selection, rating: str, holder: Node | None) -> None:
        draft, ratings = self.draft, self.as_clans()
        name, rating, points, led = self.commander(selection, rating, ("leader", "rating"))
        if not name and holder and holder not in self.named:
            name = self.name(holder)
        if rating not in ratings:
            why = Message("list.roster.no-rating", name=quoted(name or selection.name))
            rating = draft.ask(why, ratings, must=True)
        # Until the rating is known, the clan still holds its units.
        draft.add_clan(name, rating or next(iter(ratings)), points if rating else None)
        self.read_runs(self.runs(led))

    def as_clans(self) -> dict[str, Value]:
        return {
            str(each): Message("list.as.clan", rating=each) for each in self.draft.catalogue.leader_points
        }

    def read_unit(self, selection: Selection, id: str, count: int, guards: bool) -> None:
        draft, others = self.draft, list[Selection]()
        options = self.options(selection, id, others)
        name, line = self.name(selection.node), ids.line_of(selection.node["id"])
        self.at(selection)
        draft.seen[draft.typed] += 1
        outer, is_guard = draft.command, guards and draft.catalogue.unit[id].troops == "hatamoto"
        if is_guard:
            draft.lead(GENERAL)
        # The apps keep a selection to each unit, where a list has one line for those that are alike.
        last = draft.unit
        if last and (last.type, last.options, last.name, self.last_line) == (id, options, name, line):
            draft.put(replace(last, count=last.count + count))
        else:
            points = selection.points - sum(each.points for each in others)
            draft.add_unit(id, count, options, name, rounded(points))
        self.last_line = line
        if is_guard:
            draft.command, draft.unit = outer, None
        self.read_runs(self.runs(others * count))

    def options(self, unit: Selection, id: str, others: list[Selection]) -> tuple[str, ...]:
        """Gives a unit's options. Any other unit or entry that stands below it is added to `others`."""
        draft, taken, waiting = self.draft, list[str](), list(reversed(unit.children))
        while waiting:
            self.at(child := waiting.pop())
            option, is_entry = self.meanings.option(child), bool(self.meanings.by_id(child).kind)
            if not option and (is_entry or child.node["type"] == "unit"):
                others.append(child)
                continue
            waiting += reversed(child.children)
            # "Bow" is an option for horse, and what archers always have.
            is_open = option and id in draft.catalogue.option[option].units
            if not (is_entry or is_open) and self.meanings.is_part(child, unit, draft.catalogue.unit[id]):
                continue
            if not (option := option or self.meanings.ask_option(child, unit)):
                continue
            entry = draft.catalogue.option[option]
            if option in taken:
                self.remark("list.roster.taken-once", option=entry.name, unit=quoted(unit.name))
            elif not (child.node["id"].endswith(ids.IMPLIED) and is_compulsory(entry, id, draft.army)):
                taken.append(option)
            if number_of(child.node) < number_of(unit.node):
                some = {"some": number_of(child.node), "all": number_of(unit.node)}
                self.remark("list.roster.some-have", option=entry.name, unit=quoted(unit.name), **some)
        return tuple(taken)

    def read_the_rest(self, parent: Node) -> None:
        """Keeps what was written on any part of the roster, or says that a list has no place for it."""
        for node in parent.children:
            self.draft.line, name = node.line, node["customName"]
            if node["customNotes"].strip():
                title = self.text(node, "customName" if name else "name")
                self.draft.notes.append(f"{title}: {self.text(node, 'customNotes')}")
                self.remark("list.roster.note-moved", name=quoted(title))
            if name.strip() and node not in self.named:
                self.remark("list.roster.left-out.name", name=quoted(name), entry=quoted(node["name"]))
            if node.tag == "tag":
                self.remark("list.roster.left-out.tag", name=quoted(node["name"]))
            if node.tag == "selection" and not number_of(node):
                self.remark("list.roster.left-out.none", name=quoted(node["name"]))
            self.read_the_rest(node)

    def at(self, selection: Selection) -> None:
        self.draft.line, self.draft.typed = selection.node.line, selection.name

    def text(self, node: Node, attribute: str) -> str:
        if "\0" in (text := unescaped(node[attribute])):
            raise Unreadable("list.unstorable", node.line, escape="U+0000")
        return text

    def name(self, node: Node, attribute: str = "customName") -> str:
        self.named.add(node)
        if fault := limits.name_fault(name := self.text(node, attribute)):
            raise Unreadable("list.roster.bad-name", node.line, name=quoted(name), fault=fault)
        return name

    def remark(self, code: str, **params: Value) -> None:
        """Says each thing once, however many selections it is true of."""
        if (message := Message(code, **params)) not in self.remarked:
            if len(self.remarked) == MOST_REMARKS:
                message = Message("list.roster.more-remarks")
            if len(self.remarked) <= MOST_REMARKS:
                self.remarked.add(message)
                self.draft.remarks.append(Remark(self.draft.line, message))
