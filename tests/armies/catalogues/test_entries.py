"""Adding, changing and removing each kind of entry."""

import pytest
from django.utils.html import strip_tags

from armies.catalogues.entry_forms import FORMS
from armies.catalogues.forms import PricesForm
from armies.catalogues.glossary import explained_option, special_rule
from armies.rules.amendments import KINDS, Draft, entries
from armies.rules.catalogue import Catalogue, SpecialRule
from armies.rules.comparison import catalogue_changes
from armies.rules.perks import perks_of
from armies.rules.profiles import profile_of
from armies.rules.restrictions import judge
from core.engine.game import Refused
from tests.armies.building import CATALOGUE, army_of, unit
from tests.armies.catalogues.keeper import NINJA
from tests.armies.catalogues.test_editor import faults

RULE = {"name": "Blood Oath", "text": "It never retires."}
OPTION = {"name": "Armour", "points": 4, "units": ["ronin"]}
GOOD = {
    "unit": NINJA | {"cap": 3},
    "option": OPTION | {"weapon": "Club"},
    "stratagem": {"name": "Fires", "points": 10, "effect": "Smoke."},
    "leader": {"rating": 9, "points": 60},
    "faction": {"name": "Date"},
    "rule": RULE,
}


def said(before, now):
    return [str(change) for change in catalogue_changes(before, now)]


def shown(form):
    return {name: field.initial for name, field in form.fields.items()}


def test_saving_any_standard_entry_untouched_changes_nothing():
    for kind in KINDS:
        for id in entries(kind, CATALOGUE):
            form = FORMS[kind](CATALOGUE, shown(FORMS[kind](CATALOGUE, id=id)), id)
            assert form.is_valid(), (id, form.errors)
            assert form.amended() is CATALOGUE, id


def test_each_kind_is_added_and_removed_without_a_trace(keeper):
    first = keeper.catalogue
    for kind in KINDS:
        (id,) = entries(kind, keeper.save(f"new-{kind}/", **GOOD[kind])).keys() - entries(kind, first).keys()
        assert said(first, keeper.catalogue)
        now = keeper.save(f"{kind}s/{id}/", do="remove")
        assert now.model_dump(exclude={"version"}) == first.model_dump(exclude={"version"})


def test_a_standard_unit_changes_goes_and_comes_back_under_its_own_id(keeper):
    now = keeper.save("units/ronin/", name="Strays", melee=7, special="Brave", factions=["oda", "mori"])
    assert said(CATALOGUE, now) == [
        "Ronin is called Strays.",
        "Strays has another profile: Battle line, ronin; Yari, Sword; melee 7, morale 4+, stamina 4; Brave.",
        "Strays: only for Oda and Mori, at most 2 (instead of at most 2).",
    ]
    assert faults(army_of("mori", unit("ronin")), now) == []
    (broken,) = judge(army_of("hojo", unit("ronin")), now).violations
    assert (broken.code, str(broken.message)) == ("unit-not-allowed", "Hojo cannot field Strays.")
    assert [cap.unit for cap in keeper.save("units/ronin/", do="remove").caps] == ["monks"]
    assert keeper.add(name="ronin").id == "ronin"


def test_a_new_faction_fields_and_takes_only_what_is_ticked(keeper):
    units = ["hatamoto-foot", "peasants", "mounted-samurai"]
    now = keeper.save("new-faction/", name="Date", units=units, options=["ferocious-charge"])
    date = now.faction["club-date"]
    assert {each.id for each in now.units if each.open_to(date)} == set(units)
    assert faults(army_of(date.id, unit("peasants"), unit("mounted-samurai", "ferocious-charge")), now) == []
    assert faults(army_of(date.id, unit("samurai-yari", "naginata")), now) == [
        "unit-not-allowed",
        "option-not-allowed",
    ]
    assert str(perks_of(date, now)) == "Fields Peasants; Ferocious Charge for horse"
    for faction in CATALOGUE.factions:
        assert [u.open_to(faction) for u in now.units] == [u.open_to(faction) for u in CATALOGUE.units]
        assert now.option["naginata"].open_to("samurai-yari", faction.id)


def test_removing_factions_and_options_removes_every_mention_of_them(keeper):
    now = keeper.save("remove/", faction=["uesugi", "ikko-ikki", "takeda"], option=["bows"])
    assert (now.minimums, now.caps[1].raised, now.option["sharpshooters"].horse_need) == ((), {}, None)
    (broken,) = judge(army_of("oda", unit("mounted-samurai", "ferocious-charge")), now).violations
    assert str(broken.message) == "Mounted Samurai cannot take Ferocious Charge."


def test_an_option_changes_a_profile_and_stays_compulsory_under_the_first_fire_house_rule(keeper):
    changes = {"melee": 2, "morale": -4, "stamina": 1, "weapon": "Club", "replaces": "Yari"}
    now = keeper.save("new-option/", **OPTION, **changes, compulsory="on")
    army = army_of("oda", ronin := unit("ronin"), house_rules=("first-fire-optional",))
    profile = profile_of(ronin, army, now)
    assert (profile.melee, profile.morale, profile.stamina, profile.weapons) == (8, 2, 5, ("Club", "Sword"))
    assert judge(army, now).points == 40 + 28 + 40 + 37 + 4
    assert "melee +2; saves 4 better; stamina +1" in said(CATALOGUE, now)[-1]


def test_a_rule_follows_its_new_name_and_a_standard_one_outlives_the_clubs_wording(keeper):
    (rule,) = keeper.save("new-rule/", name="Oath", text="Line one,\r\nline two.", units=["cannon"]).rules
    assert rule.text == "Line one, line two."
    keeper.save("units/ronin/", special="oath 3+, Brave")
    keeper.save("options/obstacle/", gains="Oath")
    now = keeper.save(f"rules/{rule.id}/", name="Vow")
    had = now.unit["cannon"].special, now.unit["ronin"].special, now.option["obstacle"].gains
    assert had == (("Vow",), ("Vow 3+", "Brave"), "Vow")
    now = keeper.save("new-rule/", name="brave", text="Ours.")
    assert special_rule("Brave", now.figures, now.rules).meaning == "Ours."
    now = keeper.save("remove/", rule=[each.id for each in now.rules])
    assert (now.unit["ronin"].special, now.option["obstacle"].gains) == (("Brave",), None)


def test_another_lists_ambush_is_a_reminder_unless_the_keeper_says_it_is_ours(keeper):
    keeper.save("remove/", stratagem=["ambush", "guides"])
    keeper.save("new-stratagem/", **GOOD["stratagem"] | {"name": "Ambush"})
    now = keeper.save("new-stratagem/", **GOOD["stratagem"], played_as="guides")
    assert [each.id for each in now.stratagems[-2:]] == ["club-ambush", "guides"]


def test_ticks_from_two_tabs_merge_and_a_box_that_has_gone_is_forgotten(keeper):
    first, second = keeper.tab("options/obstacle/"), keeper.tab("options/obstacle/")
    first(units=["ashigaru-teppo", "ronin"])
    keeper.save("units/monks/", do="remove")
    assert second(units=["ashigaru-teppo", "peasants-teppo", "cannon", "monks"]).status_code == 302
    assert set(keeper.catalogue.option["obstacle"].units) == {"ashigaru-teppo", "ronin", "cannon"}


def test_a_stale_page_neither_overwrites_nor_removes_and_keeps_its_typing(keeper):
    path = "stratagems/ambush/"
    edit, remove, several, prices = map(keeper.tab, (path, path, "remove/", "prices/"))
    keeper.save(path, effect="Theirs.")
    page = edit(effect="Mine.", points=5)
    assert "changed to Theirs. in another tab" in page.text
    assert "\nMine.</textarea>" in page.text
    for page in remove(do="remove"), several(stratagem=["ambush"]):
        assert "Ambush was changed in another tab" in page.text
    assert keeper.catalogue.version == 2
    keeper.save(path, do="remove")
    page = prices(stratagem_ambush=1, unit_ronin=41)
    assert "“Ambush: points” is gone" in page.text
    assert (page.context["form"]["unit_ronin"].value(), keeper.catalogue.version) == ("41", 3)
    assert remove(do="remove").status_code == 302
    page = edit(effect="Mine.")
    assert "removed in another tab" in page.text
    assert "\nMine.</textarea>" in page.text


@pytest.mark.parametrize(
    ("path", "fields", "words"),
    [
        ("new-faction/", {"name": "ODA"}, "has that name already"),
        ("new-faction/", {"name": "Date", "units": ["ronin"]}, "a daimyo needs hatamoto"),
        ("factions/ikko-ikki/", {"units": ["ronin"]}, "would need at least 2 of Peasants"),
        ("new-leader/", {"rating": "8", "points": "1"}, "has that rating already"),
        ("new-rule/", RULE | {"name": "Fast, loud"}, "Leave out the comma"),
        ("new-rule/", RULE | {"text": "x" * 1001}, "at most 1000 characters"),
        ("new-option/", OPTION | {"replaces": "Yari"}, "Name the weapon"),
        ("new-option/", OPTION | {"horse_need": "sharpshooters"}, "needs an option itself"),
        ("remove/", {"leader": ["7", "8"]}, "needs a clan leader"),
        ("remove/", {"faction": list(CATALOGUE.faction)}, "needs a faction"),
        ("remove/", {"unit": ["hatamoto-foot", "hatamoto-mounted"]}, "a daimyo needs hatamoto"),
    ],
)
def test_bad_input_is_explained_and_saves_nothing(keeper, path, fields, words):
    page = keeper.tab(path)(**fields)
    assert (page.status_code, keeper.catalogue.version) == (422, 1)
    assert words in page.text
    assert all(page.context["form"][name].value() in (typed, str(typed)) for name, typed in fields.items())


@pytest.mark.parametrize("kind", ["", *KINDS])
def test_whatever_a_field_accepts_makes_a_catalogue_that_can_be_read(kind):
    make = FORMS.get(kind, PricesForm)
    good = shown(make(CATALOGUE)) | GOOD.get(kind, {"name": "Ours"})
    assert make(CATALOGUE, good).is_valid()
    # Fields of one family are built alike.
    for name in {name.split("_")[0]: name for name in good}.values():
        for value in "", "-1", "0", "10001", "9" * 5000, "1.5", "٣", "a\0", "a\nb", ",", "x" * 200, "\ud800":
            form = make(CATALOGUE, good | {name: value})
            if not form.is_valid():
                assert form.errors.keys() <= {name, "cap"}
            elif (name, value) != ("units", ""):
                amended = form.amended()
                assert Catalogue.model_validate_json(amended.model_dump_json()) == amended


@pytest.mark.parametrize(
    ("count", "text", "code"), [(101, "", "catalogue-full.rules"), (70, "侍" * 1000, "catalogue-too-large")]
)
def test_a_catalogue_stays_small_enough_for_a_list_to_carry(count, text, code):
    draft = Draft(CATALOGUE)
    for n in range(count):
        draft.put("rule", SpecialRule(name=str(n), text=text))
    with pytest.raises(Refused, check=lambda refused: refused.code == f"army.{code}"):
        draft.finish()


def test_morale_may_be_typed_as_a_book_prints_it(keeper):
    assert keeper.add(morale="5+").morale == 5
    refused = keeper.tab("new-unit/")(**NINJA | {"name": "Monkeys", "morale": "7+"})
    assert refused.context["form"].errors == {"morale": ["Enter 6 or less."]}


def test_a_card_says_what_a_clubs_option_does(keeper):
    keeper.save("new-option/", **OPTION | {"name": "<Plates>"}, gains="Brave", melee=1, morale=-1)
    now = keeper.save("new-option/", **OPTION | {"name": "Banner"})
    plates, banner = (explained_option(option, now.rules) for option in now.options[-2:])
    assert strip_tags(plates) == "&lt;Plates&gt; (Brave, melee +1, saves 1 better)"
    assert "<button" in plates
    assert banner == ""
    assert strip_tags(explained_option(now.option["bows"], now.rules)) == "Bows"
