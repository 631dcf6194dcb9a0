"""The names, profiles and special rules that both the data and a roster show."""

from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element

from armies.formats.battlescribe.ids import id_of
from armies.formats.battlescribe.markup import element, text
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.combat.sheet import special_rules
from armies.rules.phrases import UNIT_TYPES
from armies.rules.profiles import Profile
from core.text.messages import Message
from core.ui import glossary

PROFILE_TYPES = {
    "unit": ("type", "weapons", "melee", "shoot", "morale", "stamina", "special"),
    "commander": ("rating",),
}


def word(key: str) -> Message:
    return Message(f"list.battlescribe.{key}")


def system_name(catalogue: Catalogue) -> str:
    if catalogue.name == standard_catalogue().name:
        return catalogue.name
    return str(Message("list.battlescribe.club-system", catalogue=catalogue.name))


def column_id(column: str) -> str:
    return id_of("characteristic", column)


def profile_type(type: str) -> Element:
    columns = (element("characteristicType", id=column_id(c), name=word(c)) for c in PROFILE_TYPES[type])
    return element("profileType", *columns, id=id_of("profile-type", type), name=word(type))


def cells_of(profile: Profile) -> dict[str, str]:
    return {
        "type": str(UNIT_TYPES[profile.type]),
        "weapons": ", ".join(profile.weapons) or "-",
        "melee": str(profile.melee),
        "shoot": profile.shoot or "-",
        "morale": f"{profile.morale}+",
        "stamina": str(profile.stamina),
        "special": ", ".join(profile.special) or "-",
    }


def profile(type: str, owner: str, name: object, cells: Mapping[str, object], *changes: Element) -> Element:
    return element(
        "profile",
        *changes,
        *(text("characteristic", cells[c], name=word(c), typeId=column_id(c)) for c in PROFILE_TYPES[type]),
        id=id_of("profile", owner),
        name=name,
        hidden=False,
        typeId=id_of("profile-type", type),
        typeName=word(type),
    )


def rule(id: str, name: str, meaning: str) -> Element:
    return element("rule", text("description", meaning), id=id, name=name, hidden=False)


def rules_named(names: Iterable[str | None], catalogue: Catalogue) -> dict[str, Element]:
    """Returns those of the special rules whose meaning is known. A club's own words come first."""
    rules, numbered = {}, special_rules(catalogue.figures)
    for name in dict.fromkeys(filter(None, names)):
        but_for_score = (each for each in catalogue.rules if each.explains(name))
        if own := catalogue.rule.get(name.casefold()) or next(but_for_score, None):
            rules[name] = rule(id_of("rule", name), name, own.text)
        elif term := glossary.special_rule(name):
            rules[name] = rule(id_of("rule", name), name, str(numbered.get(term.id, term.meaning)))
    return rules
