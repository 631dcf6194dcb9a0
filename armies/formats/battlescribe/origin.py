"""Which game a roster is for, and which catalogue and faction of ours it is read against."""

import re
from collections.abc import Mapping

from armies.formats.battlescribe import ids
from armies.formats.battlescribe.escaping import unescaped
from armies.formats.battlescribe.parsing import Node
from armies.formats.draft import Draft
from armies.formats.facts import catalogue_mark
from armies.formats.list_file import Unreadable, quoted
from armies.formats.names import Vocabulary, plain, words_of
from armies.rules.catalogue import Catalogue, standard_catalogue
from core.text.messages import Message

# Somebody else's data for this game. "Test of Honour: The Samurai Miniatures Game" is another game.
_THIS_GAME = re.compile(r"\b(?:pike (?:and |n )?shot(?:te)?|sengoku|daimyos?)\b|^(?!.*\bgame\b).*\bsamurai\b")


def is_ours(roster: Node) -> bool:
    return roster["gameSystemId"].startswith(ids.OURS)


def check_game(roster: Node) -> None:
    name = roster["gameSystemName"].strip()
    if is_ours(roster) or _THIS_GAME.search(plain(name[:200])):
        return
    if name:
        raise Unreadable("list.roster.other-game", name=quoted(name))
    # A roster need not name its game. Then only its units can tell.
    units = Vocabulary("unit", standard_catalogue())
    if not any(map(units.named, _names(roster))):
        raise Unreadable("list.roster.unnamed-game", id=quoted(roster["gameSystemId"]))


def catalogue_for(roster: Node, draft: Draft) -> Catalogue | None:
    """Gives None while the player has yet to say which."""
    held = list({each.fingerprint: each for each in (standard_catalogue(), *draft.catalogues)}.values())
    fitting = _by_id(roster, held, draft) if is_ours(roster) else _by_names(roster, held)
    if len(fitting) == 1:
        return fitting[0]
    marked = {catalogue_mark(each): each for each in fitting}
    labels = {
        mark: Message("list.roster.as.catalogue", name=each.name, version=each.version, mark=mark)
        for mark, each in marked.items()
    }
    return marked.get(draft.ask(Message("list.roster.which-catalogue"), labels, must=True))


def _by_id(roster: Node, held: list[Catalogue], draft: Draft) -> list[Catalogue]:
    stamps = {force["id"] for force in roster.each("force") if re.fullmatch(r"force-\w{16}", force["id"])}
    named = [each for each in held if ids.system_id(each) == roster["gameSystemId"]]
    revision = roster["gameSystemRevision"].strip()
    version = int(revision) if re.fullmatch(r"[0-9]{1,9}", revision) else 0
    same = [each for each in named if each.version == version]
    if exact := [each for each in same if not stamps or ids.force_id(each) in stamps]:
        return exact
    # Two catalogues may share a name, so one that we stamped gives way only to a later version.
    # New Recruit counts revisions in its own way, so any version will do for an app's.
    others = [each for each in named if each.version > version or not stamps]
    if not others:
        prefix = str(Message("list.battlescribe.club-system", catalogue=""))
        name = quoted(unescaped(roster["gameSystemName"]).removeprefix(prefix))
        raise Unreadable("list.roster.no-catalogue", name=name, version=version)
    newest = max(each.version for each in others)
    draft.remark("list.roster.other-version", made=version, read=newest)
    return [each for each in others if each.version == newest]


def _by_names(roster: Node, held: list[Catalogue]) -> list[Catalogue]:
    """The standard catalogue, and before it the newest of any club's that knows more of the units."""
    standard, *clubs = held
    names = _names(roster)

    def known(catalogue: Catalogue) -> int:
        return sum(map(bool, map(Vocabulary("unit", catalogue).named, names)))

    newest = {each.name: each for each in sorted(clubs, key=lambda each: each.version)}
    least = known(standard)
    return [*(each for each in newest.values() if known(each) > least), standard]


def _names(roster: Node) -> list[str]:
    """Enough of the selections' names to tell what sort of army it is."""
    return [*dict.fromkeys(node["name"] for node in roster.below("selection"))][:200]


def faction_for(roster: Node, draft: Draft) -> str:
    """Gives "" while the player has yet to say which."""
    known, forces = draft.factions, list(roster.below("force"))
    by_id = {ids.faction_of(force["catalogueId"], draft.catalogue) or "" for force in forces} - {""}
    # Other data sets have a catalogue to each house, or one for all with the house as a selection.
    found = (
        by_id
        or {*map(known.named, _names(roster))} - {""}
        or _named_in(known, *(force[key] for force in forces for key in ("catalogueName", "name")))
    )
    if not found and not is_ours(roster) and len(found := _named_in(known, roster["name"])) == 1:
        draft.remark("list.faction-from-title")
    if len(found) == 1:
        return found.pop()
    choices: Mapping[str, str] = {id: name for id, name in known.names.items() if id in found or not found}
    draft.typed = next((force["catalogueName"] for force in forces), draft.typed)
    why = "list.roster.several-factions" if found else "list.roster.no-faction"
    return draft.ask(Message(why), choices, must=True)


def _named_in(known: Vocabulary, *texts: str) -> set[str]:
    """The factions that stand anywhere in some names, as in "Japan - Takeda Clan"."""
    worded = [words_of(text[:200]) for text in texts]
    found = {known.leading(words[at:])[0] for words in worded for at in range(len(words))} - {"other"}
    return (found | {*map(known.named, texts)}) - {""}
