"""A line that buys something: a unit, an option for the unit above, or a stratagem."""

import re
from collections.abc import Sequence
from dataclasses import replace

from armies.formats.draft import Draft
from armies.formats.list_file import Unreadable, quoted
from armies.formats.names import NAMES, is_nothing, unknown, words_of
from armies.formats.text_lines import EXACT, Figures, Line, figures_in, priced
from core.text.messages import Message, Value

# From this many, a bare number may well count figures.
FEWEST_FIGURES = 6

# Each word, with the phrase that it stands in.
Words = list[tuple[str, str]]


def read_entry(draft: Draft, text: str, line: Line) -> None:
    name = line.name(EXACT) if EXACT in text else ""
    if found := re.search(r'["“]([^"”]*)["”]', text):
        text, name = text.replace(found[0], " "), line.as_typed(found[1])
    text, struck = re.subn(r"~~|\[/?s]", "", " ".join(text.replace(EXACT, " ").split()))
    if struck and not draft.ask(Message("list.struck-out"), {"keep": Message("list.as.kept")}):
        return
    if _read_as_exported(draft, text, name):
        return
    parts = re.split(r"(?i)(?:[,;&]|\+(?= )|\band\b)(?![^(]*\))", text)
    # One word, such as "bows", is more likely an option, unless it is literally a unit's name.
    units, names = draft.units, [figures_in(part).words for part in parts]
    whole = [each for each in names if units.is_literal(each) or units.leading(words_of(each))[1] > 1]
    if len(whole) < 2:
        _read_one(draft, figures_in(text), name)
    elif draft.ask(Message("list.several-units"), {"apart": Message("list.as.separate")}):
        for at, part in enumerate(filter(words_of, parts)):
            _read_one(draft, figures_in(part), "" if at else name)


def _read_as_exported(draft: Draft, text: str, name: str) -> bool:
    """Reads a line of exact names or ids, since a club's may hold a number or an option's word."""
    bare, points = priced(text)
    found = re.fullmatch(r"(?:([1-9]\d*)x )?([^()]+?)(?: \((.*)\))?", bare.strip())
    count, entry, options = found.groups("") if found else ("", "", "")
    type, taken = draft.units.named(entry), tuple(map(draft.options.named, filter(None, options.split(", "))))
    if not type or entry not in (f"{{{type}}}", draft.units.names[type]) or len({*taken} - {""}) < len(taken):
        return False
    draft.add_unit(type, int(count or 1), taken, name, points if (points or 0) >= 10 else None)
    return True


def read_stratagems(draft: Draft, text: str) -> None:
    known = draft.stratagems
    for item in re.split(r"(?i)[,;+&/]|\band\b", text):
        # An id in curly brackets may hold a number that is no count.
        exact = re.search(r"\{.*\}", item)
        figures = figures_in(item.replace(exact[0], "") if exact else item)
        if not is_nothing(name := exact[0] + figures.words if exact else figures.words):
            id = known.named(name) or draft.suggest("stratagem", name, known.near(name), item)
            if id:
                draft.add_stratagem(id, _count(draft, figures), figures.points)


def _read_one(draft: Draft, figures: Figures, name: str) -> None:
    above, asked = draft.unit, len(draft.questions)
    # Brackets do not end a name, since "Ashigaru (Yari)" is one.
    phrases = re.split(r"[][(),;:+&]| [-–—] ", figures.words)
    words = [(word, phrase) for phrase in phrases for word in words_of(phrase)] or [("", draft.typed)]
    meant, rest = _meant(draft, figures, words) or _asked(draft, words)
    match meant.split():
        case ["option", id] if above:
            taken = tuple(dict.fromkeys((*above.options, id)))
            draft.put(replace(above, options=_options(draft, rest, taken)))
        case ["unit", id]:
            draft.unit, taken = None, _options(draft, rest, ())
            prices = [draft.catalogue.option[each].points for each in taken]
            # The price of an option that is still unknown could be anything.
            doubtful = figures.others if len(draft.questions) > asked else [*prices, sum(prices)]
            if count := _count(draft, figures, draft.catalogue.unit[id].points + sum(prices), doubtful):
                draft.add_unit(id, count, taken, name, figures.points)


def _meant(draft: Draft, figures: Figures, words: Words) -> tuple[str, Words] | None:
    """What a line surely begins with, such as "unit ronin", and the words after that."""
    units, options, above = draft.units, draft.options, draft.unit
    head, bare = words[0][1], [word for word, _ in words]
    (unit, used), (option, option_used) = units.leading(bare), options.leading(bare)
    # A word that only units have, even misspelt, rules an option out.
    is_unit = units.is_literal(head) or {*map(units.corrected, bare)} & (units.words - options.words)
    if option and not is_unit:
        if not above and draft.questions and draft.questions[-1].answer is None:
            return "", []  # It waits for the answer about its unit.
        entry = draft.catalogue.option[option]
        if not above or above.type not in entry.units or {*figures.counts} - {above.count}:
            return None
        # "Bows" could be archers too.
        is_plain = not unit or (options.is_literal(head) and draft.army.faction in (entry.factions or ()))
        return (f"option {option}", words[option_used:]) if is_plain and option not in above.options else None
    if used == 1 and not figures.counts:
        # Alone, "Cavalry" or "Archers:" may be a heading, and "Yari" the weapon of the unit above.
        is_named = units.is_literal(head.split()[0]) and not draft.typed.endswith(":")
        if bare[0] == "mounted" or (bare[0] in NAMES["weapons"] and not is_named):
            return None
    for word, phrase in words[used : used + 1]:
        # "Peasants with Tepo" only begins like "Peasants".
        runs_on = phrase == head or units.corrected(word) in units.words
        if runs_on and options.corrected(word) not in options.words:
            return None
    return (f"unit {unit}", words[used:]) if unit else None


def _asked(draft: Draft, words: Words) -> tuple[str, Words]:
    """Asks the player what a line begins with, and answers in the form that `_meant` does."""
    units, options, head, bare = draft.units, draft.options, words[0][1], [word for word, _ in words]
    hints = units.near(" ".join(word for word in bare if word in units.words or word not in options.words))
    ids = filter(None, (*hints, units.leading(bare)[0]))
    choices: dict[str, Value] = {f"unit {id}": units.names[id] for id in ids}
    if above := draft.unit:
        for id, name in options.near(" ".join(bare)).items():
            choices[f"option {id}"] = Message("list.as.option", option=name, unit=units.names[above.type])
    reason = unknown("unit", head, choices.values())
    if options.named(head) and not units.is_literal(head):
        reason = Message("list.maybe-option", text=quoted(head.strip()))
    elif units.named(head):
        reason = Message("list.maybe-unit", text=quoted(head.strip()))
    draft.unit, meant = None, draft.ask(reason, choices)
    kind, _, id = meant.partition(" ")
    known = options if kind == "option" else units
    own = {word for spelling, each in known.ids.items() if each == id for word in spelling}
    rest = [each for each in words if each[1] != head or options.corrected(each[0]) in options.words]
    return meant, [each for each in rest if known.corrected(each[0]) not in own]


def _options(draft: Draft, words: Words, taken: tuple[str, ...]) -> tuple[str, ...]:
    known = draft.options
    while words:
        phrase, (id, used) = words[0][1], known.leading([word for word, _ in words])
        if not id:
            used = next((at for at, each in enumerate(words) if each[1] != phrase), len(words))
            hints = known.near(" ".join(word for word, _ in words[:used]))
            id = "" if is_nothing(phrase) else draft.suggest("option", phrase, hints, phrase)
        if id in taken:
            draft.ask(Message("list.taken-twice", name=quoted(known.names[id])), part=phrase)
        elif id:
            taken += (id,)
        words = words[used:]
    return taken


def _count(draft: Draft, figures: Figures, each: int = 0, prices: Sequence[int] = ()) -> int:
    """How many the line buys, or 0 until that is known. `prices` are figures that may be no counts."""
    others = (n for n in figures.others if not (figures.counts and n in prices))
    count, *more = sorted({*figures.counts, *others}) or [1]
    if not count:
        raise Unreadable("list.bad-count")
    if more:
        raise Unreadable("list.two-counts", one=count, other=more[0])
    may_be_price = not figures.counts and count in prices
    is_sure = figures.is_marked or count == 1 or not each or figures.points == count * each
    if is_sure or (count < FEWEST_FIGURES and not may_be_price):
        return count
    reason = Message("list.maybe-price" if may_be_price else "list.maybe-figures", number=count)
    return int(draft.ask(reason, {str(n): Message("list.as.units", count=n) for n in (1, count)}) or 0)
