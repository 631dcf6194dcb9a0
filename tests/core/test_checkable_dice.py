"""Dice that follow from seeds: the method, who is bound when, and what the checker finds."""

import copy
import hashlib
import itertools
import json
import random
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from core.engine import endings, live, seeds, services
from core.engine.fair import PlayerSeed, bytes_for, face_from, face_of
from core.engine.game import Refused
from core.engine.log import read_log
from core.engine.models import Game, Seat
from core.engine.seeds import take_seed
from pregame.rules.game import PREGAME
from pregame.rules.random_player import choose
from sengoku.cli import main
from tests.core.throwing import drawn, faces, installed, menu_of, offer_field, posted, throw  # noqa: F401
from tests.dice_game.rules import THROWING, Table
from tests.pregame.table_talk import TERMS, Match, moment_on, save_list

SERVER, AIKO, BEN = "00" * 31 + "01", "a" * 64, "b" * 64


def by_the_manual(server, first, second, number, sides):
    """The manual, with HMAC itself written out from its definition. Gives the face and the attempt."""
    key = bytes.fromhex(server).ljust(64, b"\0")
    width = next(k for k in range(1, 33) if 256**k >= sides)
    for attempt in itertools.count():
        message = f"{first}:{second}:{number}:{attempt}".encode()
        inner = hashlib.sha256(bytes(b ^ 0x36 for b in key) + message).digest()
        value = int(hashlib.sha256(bytes(b ^ 0x5C for b in key) + inner).hexdigest()[: 2 * width], 16)
        if value < 256**width // sides * sides:
            break
    return value % sides + 1, attempt


@pytest.mark.parametrize("sides", [6, 7, 129, 1000, 9_000_000])
def test_faces_are_those_of_the_written_method(sides):
    added = [PlayerSeed(0, AIKO, 1), PlayerSeed(1, BEN, 50)]
    expected = [by_the_manual(SERVER, AIKO, BEN if n >= 50 else "", n, sides) for n in range(1, 600)]
    assert [face_of(SERVER, added, n, sides) for n in range(1, 600)] == [face for face, _ in expected]
    assert any(attempt for _, attempt in expected), "no draw was rejected"


def test_the_manuals_example():
    """The faces were worked out with `openssl dgst`."""
    added = [PlayerSeed(0, AIKO, 1), PlayerSeed(1, BEN, 1)]
    assert [face_of(SERVER, added, number, 6) for number in range(1, 7)] == [2, 4, 5, 4, 3, 3]


def test_every_face_is_exactly_as_likely():
    for sides in [*range(1, 258), 1000]:
        width = bytes_for(sides)
        counts = Counter(face_from(value.to_bytes(width, "big"), sides) for value in range(256**width))
        assert counts.pop(None, 0) < sides
        assert counts == dict.fromkeys(range(1, sides + 1), 256**width // sides)


def hidden(html):
    return dict(re.findall(r'name="(seed_nonce|commitment)" value="(\w+)"', html))


def export(client, game):
    return client.get(f"/dice/{game.spectator_key}/export/").json()


@pytest.fixture
def game(owner, opponent):
    return services.start(THROWING, Table(), [owner.player, opponent.player])


@pytest.fixture
def verify(tmp_path, capsys):
    def verify(content):
        file = tmp_path / "game.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return main(["verify", str(file)]), capsys.readouterr().out

    return verify


def test_a_whole_pregame_verifies_and_tells_no_secret(owner, opponent, stranger, verify, monkeypatch):
    monkeypatch.setattr(seeds, "new_seed", lambda: SERVER)
    monkeypatch.setattr(seeds, "_month", lambda ago=0: SERVER[:6])
    monkeypatch.setattr(seeds, "salted_hmac", partial(seeds.salted_hmac, secret="the same game every time"))
    offer = hidden(owner.get("/games/new/").text)
    saved = save_list(owner, stratagems=("flank-march",))
    url = owner.post("/games/new/", TERMS | offer | {"seed": AIKO, "name": "Aiko", "army": saved.pk}).url
    game = Game.objects.get()
    invitation = f"/games/join/{game.seats.get(number=1).invitation_key}/"
    page = opponent.get(invitation)
    assert hidden(page.text) == {"commitment": offer["commitment"]}
    entry = {"seed": BEN, "name": "Ben", "army": "starter-tokugawa", "moment": moment_on(page)}
    opponent.post(invitation, hidden(page.text) | entry)

    check, watch = f"/dice/{game.spectator_key}/", f"/games/watch/{game.spectator_key}/"
    watched = [stranger.get(path).text for path in (watch, check, check + "export/")]
    assert all(offer["commitment"] in text and game.pk not in text for text in watched[1:])
    assert not any(game.seed in text for text in [*watched, owner.get(url).text])
    status, said = verify(export(stranger, game))
    assert (status, "cannot be checked yet" in said) == (1, True)

    rng = random.Random(1)
    while (board := services.view_of(PREGAME, game := Game.objects.get(), None).board).step != "battle":
        assert not game.seed_revealed
        seat = board.awaited[0]
        services.act(PREGAME, game.pk, seat, choose(services.view_of(PREGAME, game, seat), rng))

    file = export(stranger, game)
    assert hashlib.sha256(bytes.fromhex(file["server_seed"])).hexdigest() == offer["commitment"]
    assert len(file["rolls"]) >= 6
    for number, roll in enumerate(file["rolls"], 1):
        assert roll["face"] == by_the_manual(file["server_seed"], AIKO, BEN, number, roll["sides"])[0]
    assert "flank march" not in json.dumps(file).lower().replace("-", " ")
    status, said = verify(file)
    assert status == 0
    for words in said, stranger.get(check).text:
        assert f"All {len(file['rolls'])} rolls match" in words


def test_a_post_that_makes_a_game_and_rolls_is_bound_by_its_form(owner):
    offer = hidden(owner.get("/games/new/").text)
    entry = TERMS | offer | {"seed": AIKO, "name": "Aiko", "army": "starter-takeda", "opponent": "computer"}
    first, second = (Game.objects.get(pk=owner.post("/games/new/", entry).url.split("/")[-2]) for _ in "ab")
    assert first.commitment == offer["commitment"]
    assert [roll.face for roll in first.rolls.all()[:4]] == [
        by_the_manual(first.seed, AIKO, "", number, 6)[0] for number in (1, 2, 3, 4)
    ]
    # The first game's end would foretell the second's dice.
    assert second.commitment != offer["commitment"]
    assert second.seats.get(number=0).seed == ""


def test_a_commitment_that_has_been_shown_is_never_replaced(game):
    before = game.commitment
    assert not take_seed(Game.objects.get(), 1, posted(seed=BEN, **hidden(offer_field())))
    assert Game.objects.get().commitment == before


def test_a_late_seed_counts_from_the_next_roll_and_is_final(game, owner, outsider, monkeypatch, verify):
    throw(game, count=2)
    signals, path = [], f"/dice/{game.pk}/seed/"
    monkeypatch.setattr(live, "signal", lambda game_id, viewers: signals.extend(viewers))
    assert path in menu_of(game, 0)
    assert game.pk not in menu_of(game, None) + drawn("dice_card", game, None)
    assert outsider.post(path, {"seed": BEN, "commitment": game.commitment}).status_code == 404
    for seed in "", "xyz", "\0" * 64, BEN + "\n", AIKO, BEN:
        assert owner.post(path, {"seed": seed, "commitment": game.commitment}).status_code == 204
    assert signals == [0]
    card = drawn("dice_card", game, 0)
    assert path not in menu_of(game, 0)
    assert "from roll 3 on" in card
    assert "Ben's browser has added no seed" in card

    throw(game, count=20, last=True)
    assert faces(game) == [by_the_manual(game.seed, AIKO * (n > 2), "", n, 6)[0] for n in range(1, 23)]
    status, said = verify(export(owner, game))
    assert (status, "No player's seed had a part in the first 2 rolls" in said) == (0, True)


def test_a_refused_action_uses_up_no_roll(game):
    with pytest.raises(Refused):
        throw(game, count=5, refused=True)
    assert not game.rolls.exists()
    throw(game, sides=1_000_000)
    assert faces(game) == [by_the_manual(game.seed, "", "", 1, 1_000_000)[0]]


def test_a_die_that_the_rules_do_not_log_is_logged_all_the_same(game, owner, verify):
    throw(game, logged=False, last=True)
    assert [line.text for line in read_log(game, game.side_names)] == ["rolls for their luck."]
    assert verify(export(owner, game))[0] == 0


def test_abandoning_reveals_the_seed_and_nothing_follows_a_reveal(game, owner):
    other = services.start(THROWING, Table(), [owner.player, None])
    assert other.seed != game.seed
    endings.abandon(THROWING, other.pk, 0)
    assert export(owner, other)["server_seed"] == other.seed
    throw(game, last=True)
    assert not take_seed(game, 0, posted(seed=AIKO, commitment=game.commitment))
    Game.objects.filter(pk=game.pk).update(state=THROWING.dump(Table()))
    with pytest.raises(Refused) as refusal:
        throw(game)
    assert refusal.value.code == "engine.seed-revealed"


def test_a_game_from_before_seeds_goes_on_and_says_so(owner, opponent):
    match = Match(owner, opponent, [])
    Game.objects.update(seed="")
    match.play(0, "army", army="starter-takeda")
    match.play(1, "army", army="starter-tokugawa")
    assert match.board.sides[0].chest
    check = f"/dice/{match.game.spectator_key}/"
    assert all("cannot be checked" in owner.get(path).text for path in (match.url, check))
    assert owner.get(check + "export/").status_code == 404


def test_a_game_with_no_last_die_has_no_seed(owner):
    assert services.start(replace(THROWING, last_die_rolled=None), Table(), [owner.player]).seed == ""


@pytest.fixture
def finished(game, owner):
    Seat.objects.filter(number=0).update(seed=AIKO)
    for seat in 0, 1, 0:
        throw(game, seat, count=2)
    throw(game, sides=10**9, last=True)
    return export(owner, game)


def test_the_page_finds_an_altered_roll(finished, game, stranger):
    game.rolls.filter(number=3).update(face=finished["rolls"][2]["face"] % 6 + 1)
    page = stranger.get(f"/dice/{game.spectator_key}/").text
    assert "The dice do not check out." in page
    assert page.count(">differs<") == 1


def test_each_kind_of_tampering_fails_verify_in_its_own_words(finished, verify):
    def turn(*dice):
        for die in dice:
            die["face"] = die["face"] % 6 + 1

    tamperings = {
        "Roll 2 (your luck) is recorded as": lambda f: turn(f["rolls"][1], f["log"][0]["dice"][0]),
        "Roll 3 is missing": lambda f: f["rolls"].pop(2),
        "Rolls 3 to 4 are missing": lambda f: (f["rolls"].pop(2), f["rolls"].pop(2), f["log"].pop(1)),
        "shows roll 7, which is missing": lambda f: f["rolls"].pop(),
        "Roll 1 is out of order": lambda f: f["rolls"].insert(1, f["rolls"].pop(0)),
        "Roll 7 is there twice": lambda f: f["rolls"].append(f["rolls"][-1]),
        'Line 2 of the log ("throws.") shows': lambda f: turn(f["log"][1]["dice"][0]),
        "Roll 7 (your luck) is in no line of the log": lambda f: f["log"].pop(),
        "uses roll 7 a second time": lambda f: f["log"].append(f["log"][-1]),
        "shows a 9 that was never rolled": lambda f: f["log"][0]["dice"].append({"face": 9, "sides": 10}),
        "not the one that it committed to": lambda f: f.update(server_seed=SERVER),
        "but the seeds give": lambda f: f["players"][0].update(seed=BEN),
        "only a player's browser": lambda f: f["players"][0].update(computer=True),
        "There is no commitment": lambda f: f.pop("commitment"),
        "real dice": lambda f: f.update(dice="real"),
        "'sengoku-game/2'": lambda f: f.update(format="sengoku-game/2"),
        "rolls[0].sides": lambda f: f["rolls"][0].update(sides=0),
        "server_seed: It should be 64 hex digits": lambda f: f.update(server_seed="abc"),
    }
    assert verify(finished)[0] == 0
    for words, tamper in tamperings.items():
        tamper(file := copy.deepcopy(finished))
        status, said = verify(file)
        assert (status, words in said) == (1, True), said


def test_verify_reads_a_file_however_it_was_saved(finished, verify):
    finished["players"][0]["name"] = "Ōtomo é\x1b[2J"
    text = json.dumps(finished, indent="\t", ensure_ascii=False, sort_keys=True).replace("\n", "\r\n")
    for encoding in "utf-8-sig", "utf-16", "utf-16-be", "cp1252":
        status, said = verify(text.encode(encoding, "replace"))
        assert (status, "\x1b" in said) == (0, False)


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\xfe\0", b"<html>", b"[]", b"[" * 100_000, b"9" * 5000, b'{"format": "sengoku-army/1"}'],
    ids=lambda content: repr(content[:8]),
)
def test_verify_says_when_a_file_is_no_export(verify, content):
    status, said = verify(content)
    assert (status, "not an exported game" in said) == (1, True)


def test_verify_needs_no_django(finished):
    code = "import sys; sys.modules['django'] = None; from sengoku.cli import main; sys.exit(main())"
    done = subprocess.run(
        [sys.executable, "-c", code, "verify", "-"],
        input=json.dumps(finished),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "All 7 rolls match" in done.stdout) == (0, True), done.stderr
