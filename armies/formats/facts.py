"""The lines that speak of the whole list: its name, faction, limit, totals, catalogue and house rules."""

import hashlib
import re
from dataclasses import replace

from armies.formats.draft import Draft, checked
from armies.formats.list_file import Unreadable, quoted
from armies.formats.names import is_nothing, near, plain, unknown, words_of
from armies.formats.stated import Stated
from armies.formats.text_lines import FIGURE, PTS, SEPARATORS, Line, number_in, priced
from armies.rules.army import GENERAL, HOUSE_RULES
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.limits import HIGHEST_LIMIT, LONGEST_NAME
from armies.rules.points import total_points
from core.engine.game import Refused

_POINTS = re.compile(rf"(?i)(?<![\w,/])(\d[\d,/ ]*){PTS}")
_SET_OFF = re.compile(rf"(?i)(?:[(\[]|[,:…]| [-–—=|]|\.\.) ?\d[\d,/ ]*{PTS} ?[)\]]?$")


def read_title(draft: Draft, value: str, line: Line, is_bare: bool = False) -> None:
    """Reads the name, less any points that are set off. A figure alone stays, as it may be a year."""
    cut = _SET_OFF.search(value)
    name = value[: cut.start()].rstrip(SEPARATORS) if cut else value
    draft.give("name", name=checked(line.as_typed(name) if is_bare else line.name(name)))
    for figure in _POINTS.findall(value)[-1:] if cut or is_bare else ():
        read_points(draft, figure)
    # "Oda against Takeda" does not say whose list it is.
    named = {draft.factions.named(word) for word in words_of(value)} - {""}
    if not draft.army.faction and named == {draft.factions.leading_in(value)}:
        draft.army = replace(draft.army, faction=named.pop())


def read_points(draft: Draft, value: str, heading: str = "") -> None:
    """Reads a total, a limit, both as in "218/400", or the price of what is above."""
    if re.search(r"[^\W\d_]", re.sub(rf"(?i){PTS}|out of|of|each", "", value)):
        raise Unreadable("list.bad-total")
    points, *more = [number_in(each) for each in re.findall(FIGURE, value)] or [None]
    is_total = heading == "total" or not draft.lines or bool(more)
    if len(more) == 1:
        draft.implied_limit = more[0]
    elif points and heading != "total" and points >= total_points(draft.army, draft.catalogue):
        is_total = True
        # A round figure that the list has not reached is its limit.
        if points % 25 == 0 or (heading and not draft.lines):
            draft.implied_limit, points = points, None
    if points is not None:
        above = (draft.command or GENERAL) if is_total else next(reversed(draft.lines))
        draft.stated.append(Stated(draft.line, above, points, is_total))


def read_limit(draft: Draft, value: str) -> None:
    limit = number_in(value) if re.fullmatch(rf"(?i){FIGURE}(?:{PTS})?\.?", value) else None
    if not is_nothing(value) and (limit is None or limit > HIGHEST_LIMIT):
        raise Unreadable("list.bad-limit", most=HIGHEST_LIMIT)
    draft.give("limit", limit=limit)


def read_faction(draft: Draft, value: str, line: Line) -> None:
    known, (text, points) = draft.factions, priced(value, bare=True)
    id = known.named(value) or known.named(text)
    if not id and (found := re.fullmatch(r"(?i)other(?: house)? ?[-–—:,(] ?(.+?)\)?", text)):
        id = known.named("other")
        draft.give("house", house=checked(line.name(found[1])))
    elif not id:
        hints = known.near(text)
        id = draft.ask(unknown("faction", text, hints.values()), hints | known.names, must=True)
        if id == "other" and not hints and not draft.army.house:
            draft.army = replace(draft.army, house=checked(line.name(text[:LONGEST_NAME])))
    draft.give("faction", faction=id)
    if points is not None and not known.named(value):
        read_points(draft, str(points))


def catalogue_mark(catalogue: Catalogue) -> str:
    """Tells apart two catalogues of one name and version, in a format that cannot carry them."""
    return hashlib.sha256(catalogue.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:8]


def read_catalogue(draft: Draft, value: str) -> None:
    found = re.fullmatch(r"(?i)(.*?),? ?\(?\bv(?:ersion)? ?(\d{1,5})(?:, ?([0-9a-f]{8}))?\)?", value)
    name, version, mark = found.groups("") if found else (value, "", "")
    held = {catalogue_mark(each): each for each in (standard_catalogue(), *draft.catalogues)}
    alike = (each for each in held.values() if plain(each.name) == plain(name))
    named = [each for each in alike if int(version or each.version) == each.version]
    catalogue = held.get(mark.lower()) if mark else named[0] if len(named) == 1 else None
    if not catalogue:
        code = "list.no-catalogue.version" if version else "list.no-catalogue"
        raise Refused(code, name=quoted(name), version=version)
    if catalogue != draft.catalogue and (draft.lines or draft.given & {"faction", "catalogue"}):
        raise Refused("list.catalogue-misplaced")
    draft.given.add("catalogue")
    draft.use(catalogue)


def read_house_rules(draft: Draft, value: str) -> None:
    known = {plain(id): id for id in HOUSE_RULES}
    for item in re.split(r"[,;]", value):
        if (rule := known.get(plain(item))) and rule not in draft.army.house_rules:
            draft.army = replace(draft.army, house_rules=(*draft.army.house_rules, rule))
        elif not rule and not is_nothing(item):
            draft.ask(unknown("house-rule", item, [known[each] for each in near(item, known)]), part=item)
