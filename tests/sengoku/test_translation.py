"""All text is marked for translation, and the rules' codes and their sentences agree."""

import ast
import random
import re
from functools import cache
from string import Formatter

import pytest
from django.template import engines
from django.utils import translation
from jinja2 import nodes

from battles.sonae.forms.new_battle import LORDS
from core.notices.mail import send_due
from core.notices.models import Mail, Subscription
from core.text.messages import SENTENCES, Message
from tests import pseudo
from tests.campaigns.club import MORI, ODA, Club
from tests.fuzz import games
from tests.pseudo import ROOT, unmarked
from tests.sengoku.test_routes import ROUTES
from tests.visitors import undone
from tests.world import NAMES, World

TYPED = (*NAMES, "Aiko", "Ben", "Dara", "chen", "Fuzz", "at Shitaragahara")
TYPED += ("The road to Kyoto", "Duel", "West", "Iga Ninja", "Shuriken", "takeda army")
# The names that a new sonae battle suggests.
TYPED += ("Kawanakajima", *" ".join(LORDS).split())
# What the battle's random players type.
TYPED += ("Taro", "Fine ruse", "in the wood", "across the marsh")
NAMESPACES = {code.partition(".")[0] for code in SENTENCES} - {"throwing"}  # Before tests add their own.
APPS = ("core", "armies", "pregame", "battles", "clubs", "campaigns", "sengoku")


@pytest.fixture(scope="session")
def catalogue(tmp_path_factory):
    pseudo.write_catalogue(folder := tmp_path_factory.mktemp("locale"))
    return folder


@pytest.fixture
def found(db, settings, catalogue):
    """Where each unmarked text was first seen. The site speaks the made-up language meanwhile."""
    settings.LOCALE_PATHS, settings.LANGUAGE_CODE = [catalogue], pseudo.LANGUAGE
    settings.SENDS_MAIL, settings.PLAYERS_PER_ADDRESS = True, 10_000
    yield {}
    translation.deactivate()


def read(found, visitor, url, pressed):
    """A page, and the answer to each kind of its forms, sent as it stands and with every field spoiled."""
    answers = [visitor.get(url)]
    for form in answers[0].page.forms:
        fields = dict(form.untouched)
        kind = re.sub(r"[\w-]{20,}|\d+", "", f"{form.url} {fields.get('move')} {form.button[:1]}")
        if form.method == "POST" and kind not in pressed:
            pressed.add(kind)
            spoiled = {each.name: "-1" for each in form.controls if each.kind != "hidden"}
            for sent in form.untouched, [*(fields | spoiled).items()]:
                with undone():
                    answer = answers[0].visitor.post(form.url, sent)
                    answers.append(answer.visitor.get(answer.leads_to) if answer.leads_to else answer)
    for answer in answers:
        assert answer.status != 500, f"{answer.url}: {answer.fault!r}"
        if answer.headers.get("Content-Type", "").startswith(("text/html", "image/svg")):
            found |= {text: answer.url for text in unmarked(answer.text, TYPED) if text not in found}


def report(found):
    return "\n".join(f"{where}: {text[:200]}" for text, where in found.items())


def test_the_check_tells_marked_text_from_unmarked(found):
    page = '<p title="Hint">{{ _("Close") }} Takeda, Aiko <b>and friends</b> {{ _("Never extracted") }}</p>'
    drawn = engines["jinja2"].from_string(page).render()
    assert list(unmarked(drawn, TYPED)) == ["Hint", "and friends", "Never extracted"]
    assert str(Message("engine.roll-off-tie", prize="x")) == pseudo.pseudo(
        "The roll-off for {} is a tie."
    ).format("x")


def test_no_page_has_unmarked_text(found):
    world, pressed = World(), set()
    for path in "/nowhere/", *map(world.path, ROUTES.values()):
        for who in "owner", "other", "stranger":
            with undone():
                read(found, world.visitors[who], path, pressed)
    assert not found, report(found)


@pytest.mark.parametrize("game", games.GAMES)
def test_no_step_of_a_game_has_unmarked_text(found, game):
    met, pressed = set(), set()
    for number in range(6):
        for position in games.positions(game, random.Random(number)):
            for seat in position.held:
                board = getattr(position.state, "board", position.state)
                offers = {(getattr(board, "step", ""), move) for move in position.moves(seat) or [None]}
                if not offers <= met:
                    met |= offers
                    with undone():
                        url, visitors = position.stored(real_dice=number == 1 and game is not games.campaign)
                        for page in position.pages():
                            read(found, visitors[seat], url + page, pressed)
    assert len(met) > 5
    assert not found, report(found)


def test_no_branch_of_a_template_has_unmarked_text():
    environment, found = engines["jinja2"].env, {}
    for file in sorted((ROOT / "templates").rglob("*.*")):
        html = " ".join(
            each.data for each in environment.parse(file.read_text()).find_all(nodes.TemplateData)
        )
        found |= dict.fromkeys(unmarked(html), file.relative_to(ROOT))
    assert not found, report(found)


def test_no_script_holds_a_sentence():
    scripts = [file for file in (ROOT / "static").rglob("*.js") if "vendor" not in file.parts]
    sentence = re.compile(r"""["`]([A-Z][a-z]+(?:[ ,][^"`]*)?[.…]|[A-Z][a-z]+ [a-z][^"`]*)["`]""")
    found = {
        text: file.relative_to(ROOT)
        for file in scripts
        for text in sentence.findall(re.sub(r"(?m)^\s*(//|/\*).*", "", file.read_text()))
    }
    assert scripts
    assert not found, report(found)


@cache
def source():
    files = [file for app in APPS for file in (ROOT / app).rglob("*.py")]
    return [
        (file.relative_to(ROOT), node) for file in files for node in ast.walk(ast.parse(file.read_text()))
    ]


def fields_of(code):
    entry = SENTENCES[code]
    texts, counted = ([entry], set()) if isinstance(entry, str) else (entry, {"count"})
    return {field for text in texts for _, field, _, _ in Formatter().parse(text) if field} - {
        "who"
    } | counted


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def test_every_code_has_a_sentence_and_is_given_its_fields():
    faults, calls = [], 0
    for file, node in source():
        name = isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", ""))
        if name in ("Message", "Refused", "Unreadable", "log") and node.args:
            given = {each.arg for each in node.keywords}
            for code in literals(node.args[0]):
                calls += 1
                if code not in SENTENCES:
                    faults.append(f"{file}:{node.lineno}: no sentence for {code}")
                elif None not in given and (missing := fields_of(code) - given):
                    faults.append(f"{file}:{node.lineno}: {code} lacks {missing}")
    assert calls > 100
    assert not faults, "\n".join(faults)


def test_no_text_is_marked_inside_an_f_string():
    """Before Python 3.12, Babel does not look there."""
    inside = [
        f"{file}:{node.lineno}"
        for file, node in source()
        if isinstance(node, ast.JoinedStr) and re.search(r"\b(_|n?p?gettext)\(['\"]", ast.unparse(node))
    ]
    assert inside == []


def test_every_sentence_is_used():
    # No longer logged, but stored games have them.
    retired = {"battle.command", "battle.re-roll"}
    used = retired | {code for _, node in source() for code in literals(node)}
    for file in (ROOT / "templates").rglob("*.*"):
        used |= set(re.findall(r"[a-z]+\.[\w.-]+", file.read_text()))
    # Such as f"pregame.area.{area}".
    families = tuple(
        start
        for _, node in source()
        if isinstance(node, ast.JoinedStr) and node.values
        for start in literals(node.values[0])
        if re.fullmatch(r"[a-z]+\.[\w.-]+", start)
    )
    # A roll with the players' own dice adds ".own" to its code.
    used |= {f"{code}.own" for code in used}
    ours = [code.removesuffix(".theirs") for code in SENTENCES if code.partition(".")[0] in NAMESPACES]
    unused = [code for code in ours if code not in used and not code.startswith(families)]
    assert not unused, unused


def test_two_readers_of_one_campaign_each_get_their_own_language(db, settings, catalogue, mailoutbox):
    settings.LOCALE_PATHS, settings.SENDS_MAIL = [catalogue], True
    settings.LANGUAGES = [("en", "English"), (pseudo.LANGUAGE, "Made up")]
    club, languages = Club().begin(), {ODA: "en", MORI: pseudo.LANGUAGE}
    for side, language in languages.items():
        club.clients[side].defaults["HTTP_ACCEPT_LANGUAGE"] = language
        club.clients[side].post(club.url + "notices/", {"do": "mail", "address": f"{language}@example.org"})
    Subscription.objects.update(confirmed=True)
    Mail.objects.all().delete()
    with translation.override(pseudo.LANGUAGE):  # The language of whoever ends the turn is nobody else's.
        club.pass_deadline()
        send_due()
    for side, language in languages.items():
        texts = [mail.body for mail in mailoutbox if mail.to == [f"{language}@example.org"]]
        texts += [
            club.clients[side].get(club.url, headers=each).text for each in ({}, {"HX-Request": "true"})
        ]
        assert [bool(re.search("[ａ-ｚ]", text)) for text in texts] == [language != "en"] * 3
    translation.deactivate()
