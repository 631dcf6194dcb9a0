"""Match-ups: the odds that the rules of combat give, and that a battle then shows."""

import re
from collections import Counter
from fractions import Fraction
from html import unescape
from itertools import product

from armies.rules.catalogue import Catalogue
from armies.rules.combat.matchups import matchups_of
from armies.rules.combat.odds import MeleeOdds
from tests.armies.building import CATALOGUE, army_of, unit
from tests.battles.attacking import OURS, THEIRS, Field
from tests.battles.test_attack_pages import Dock
from tests.battles.test_page import stored
from tests.battles.ways import Battle


def against(foe, type, *options, faction="mori", catalogue=CATALOGUE):
    rows = matchups_of(unit(type, *options), army_of(faction), catalogue).rows
    return dict(zip(catalogue.unit, rows, strict=True))[foe]


def result(dice, hit, save, re_rolls=0, swordsmen=False):
    """The chance of each score, die by die. The first misses are rolled again."""
    hits, unsaved, scores = Fraction(7 - hit, 6), Fraction(save - 1, 6), Counter({(0, re_rolls): Fraction(1)})
    for _ in range(dice):
        before, scores = scores, Counter()
        for (score, left), chance in before.items():
            again = (1 - hits) * bool(left)
            for spent, rolled, lands in (0, 1 - again, hits), (1, again, again * hits):
                scores[score + 1, left - spent] += chance * lands * unsaved
                scores[score, left - spent] += chance * (rolled - lands * unsaved)
        scores = +scores
    faces = (1, 2, 3) if swordsmen else (0,)
    return [(score + face, chance / len(faces)) for (score, _), chance in scores.items() for face in faces]


def round_of(ours, theirs):
    chances = Counter()
    for (mine, one), (yours, other) in product(ours, theirs):
        chances[(mine > yours) - (mine < yours)] += one * other
    return MeleeOdds(chances[1], chances[0], chances[-1])


def test_a_small_melee_worked_by_hand():
    # Charging skirmishers hit on 4+, standing ones on 5+, and both save on 5+: 1/3 against 2/9.
    row = against("ashigaru-yumi-skirmishers", "ashigaru-teppo-skirmishers")
    assert row.charging == MeleeOdds(Fraction(7, 27), Fraction(16, 27), Fraction(4, 27))
    assert row.charged == MeleeOdds(Fraction(4, 27), Fraction(16, 27), Fraction(7, 27))


def test_melees_agree_with_counting_the_dice():
    # Long spears double their dice, and the horse lose their charge and its ferocity.
    row = against("ashigaru-yari", "mounted-samurai", "ferocious-charge", faction="takeda")
    assert row.charging == round_of(result(9, 4, 5, 1), result(10, 4, 4))
    assert row.charged == round_of(result(9, 4, 5, 1), result(10, 3, 4))
    row = against("ronin", "mounted-samurai", "ferocious-charge", faction="takeda")
    assert row.charging == round_of(result(9, 3, 4, 9), result(6, 4, 4, 1))
    # Monks save at +1 as Fanatics, and each side's naginata take 1 off the other's save.
    row = against("monks", "samurai-yari", "naginata")
    assert row.charged == round_of(result(6, 4, 4, 1, swordsmen=True), result(6, 3, 5, 1))
    row = against("ashigaru-yumi", "ashigaru-teppo", "obstacle")
    assert row.charged == round_of(result(3, 4, 5), result(3, 3, 4))
    assert row.charging == round_of(result(3, 3, 5), result(3, 4, 5))


def test_shooting_gives_the_worked_cases():
    teppo = against("ashigaru-yari", "ashigaru-teppo").shooting
    assert (teppo.mean, teppo.disorder) == (Fraction(2, 3), Fraction(11, 36))
    assert against("ashigaru-yari", "ashigaru-yumi").shooting.mean == Fraction(1, 2)
    # Tokugawa teppo have First Fire without asking. Cannon roll 2 dice, and are saved only on a 6.
    assert against("ashigaru-yari", "ashigaru-teppo", faction="tokugawa").shooting.mean == 1
    assert against("ashigaru-yari", "cannon").shooting.mean == Fraction(5, 6)
    assert against("ronin", "mounted-samurai").shooting is None
    assert against("ronin", "mounted-samurai", "bows", faction="shimazu").shooting.mean == Fraction(1, 6)


def test_cannon_never_charge():
    assert against("ronin", "cannon").charging is None
    assert against("cannon", "ronin").charged is None


def test_a_clubs_figures_and_options_count():
    drill = {"id": "drill", "name": "Drill", "points": 1, "units": ["ashigaru-teppo"], "melee": 2}
    figures = CATALOGUE.figures.model_dump() | {"melee_charging": 2, "firearm_range": 5}
    club = Catalogue.model_validate(CATALOGUE.model_dump() | {"options": [drill], "figures": figures})
    row = against("ashigaru-yumi", "ashigaru-teppo", "drill", catalogue=club)
    assert row.charging == round_of(result(5, 2, 5), result(3, 4, 5))
    # Every shot is then at close range.
    assert row.shooting.mean == 2 * Fraction(4, 6) * Fraction(4, 6)


def table(builder, path):
    html = builder.client.get(f"{builder.url}match-ups/{path}", headers={"HX-Request": "true"}).text
    assert "<html" not in html
    rows = re.findall(r'<bdi translate="no">(.*?)</bdi>(.*?)</tr>', html, re.DOTALL)
    return {name: re.findall(r"[<>]?\d+%", unescape(re.sub("<[^>]*>", " ", cells))) for name, cells in rows}


def test_the_table_shows_what_a_battle_shows(takeda, owner, opponent):
    field = Field()
    battle = Battle(stored(field, [owner.player, opponent.player, None]), owner, opponent)
    for ours, theirs in zip(OURS, ("samurai-yari", "ashigaru-yumi", *THEIRS), strict=False):
        shown = table(takeda, f"{ours}/")[CATALOGUE.unit[theirs].name]
        ids = field.ours(ours), field.theirs(theirs)
        melee = re.search(r"(\S+%) · Draw \S+% · \D*?(\S+%)", Dock(battle, 0, *ids, kind="melee").text)
        assert shown[:2] == list(melee.groups())
        if CATALOGUE.unit[ours].shoot:
            assert "A casualty {} · disorder {}".format(*shown[4:]) in Dock(battle, 0, *ids).text


def test_the_builder_only_links_to_it_and_it_is_a_page_too(save):
    builder = save(army_of("takeda", unit("mounted-samurai", "ferocious-charge")))
    page = builder.page()
    assert "Charged" not in page
    id, link = re.findall(r'id="(odds-\d+)" data-load="([^"]*)"', page)[-1]
    whole = builder.client.get(unescape(link)).text
    assert all(text in whole for text in ("<html", "With Ferocious Charge.", f'id="{id}"', "Why?"))
    assert "Shooting" not in whole
    assert len(table(builder, "mounted-samurai/?line=%22")) == len(CATALOGUE.units)
    for path in "ninja/", "ronin/?options=wings":
        assert builder.client.get(f"{builder.url}match-ups/{path}").status_code == 404
