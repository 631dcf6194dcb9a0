"""After a restore, no seed that may have been revealed rolls another die."""

import hashlib
import json

import pytest

from core.engine import seeds, services
from core.engine.models import Game
from sengoku.cli import main
from tests.core.test_checkable_dice import AIKO, BEN, by_the_manual, export, hidden
from tests.core.throwing import drawn, faces, installed, menu_of, offer_field, posted, throw  # noqa: F401
from tests.dice_game.rules import THROWING, Table
from tests.visitors import undone


@pytest.fixture
def game(owner, opponent):
    game = services.start(THROWING, Table(), [owner.player, opponent.player])
    seeds.take_seed(game, 0, posted(seed=AIKO, commitment=game.commitment))
    throw(game, count=3)
    return game


@pytest.fixture
def verdict(tmp_path, capsys):
    def verdict(exported):
        (tmp_path / "game.json").write_text(json.dumps(exported))
        return main(["verify", str(tmp_path / "game.json")]), capsys.readouterr().out

    return verdict


def restored(game):
    seeds.reseed_unfinished_games()
    game.refresh_from_db()
    return game.seed


def test_a_game_rolls_on_from_new_seeds_and_every_roll_still_verifies(game, owner, stranger, verdict):
    first, second = game.seed, restored(game)
    assert first != second
    assert game.log.last().message.params == {"roll": 4}
    assert hidden(menu_of(game, 0)) == {"commitment": game.commitment}
    owner.post(f"/dice/{game.pk}/seed/", {"seed": BEN, "commitment": game.commitment})
    throw(game, count=20)
    third = restored(game)
    shown = stranger.get(f"/dice/{game.spectator_key}/").text + json.dumps(export(stranger, game))
    assert not any(seed in shown for seed in (first, second, third))
    assert hashlib.sha256(bytes.fromhex(first)).hexdigest() in shown
    throw(game, count=2, last=True)

    used = [(first, AIKO)] * 3 + [(second, BEN)] * 20 + [(third, "")] * 2
    assert faces(game) == [by_the_manual(*pair, "", n, 6)[0] for n, pair in enumerate(used, 1)]
    status, said = verdict(export(stranger, game))
    assert status == 0
    for words in "All 25 rolls match", "took over at roll 4", "took over at roll 24", "a part in 2 rolls":
        assert words in said
    assert "All 25 rolls match" in stranger.get(f"/dice/{game.spectator_key}/").text


def test_the_same_backup_restored_twice_gives_two_seeds(game):
    with undone():
        once = restored(game)
    assert restored(game) != once


def test_finished_games_and_real_dice_are_left_alone(game, owner):
    throw(game, last=True)
    services.start(THROWING, Table(), [owner.player, None], real_dice=True)
    before = list(Game.objects.order_by("pk").values())
    assert seeds.reseed_unfinished_games() == 0
    assert list(Game.objects.order_by("pk").values()) == before


def test_an_offer_that_was_spent_after_the_backup_names_another_seed(owner):
    def made_from(offer):
        game = services.start(THROWING, Table(), [owner.player, None])
        seeds.take_seed(game, 0, posted(**offer))
        return game.commitment

    for _ in range(2):
        offer = hidden(offer_field())
        with undone():
            assert made_from(offer) == offer["commitment"]
        seeds.reseed_unfinished_games()
        assert made_from(offer) != offer["commitment"]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file["log"].pop(1), "do not change at the rolls where the log says"),
        (lambda file: file["earlier"][0].update(last_roll=2), "do not change at the rolls"),
        (lambda file: file["earlier"][0].update(server_seed=AIKO), "not the one that it committed to"),
        (lambda file: file["earlier"][0].update(server_seed=None), "cannot be checked yet"),
    ],
)
def test_a_change_of_seeds_cannot_be_hidden_or_moved(game, stranger, verdict, spoil, words):
    restored(game)
    throw(game, last=True)
    spoil(file := export(stranger, game))
    status, said = verdict(file)
    assert (status, words in said) == (1, True)


def test_on_one_device_the_check_shows_the_one_seed_as_that_of_both(owner):
    game = services.start(THROWING, Table(), [owner.player, owner.player], one_device=True)
    seeds.take_seed(game, 0, posted(seed=AIKO, commitment=game.commitment))
    page = owner.get(f"/dice/{game.spectator_key}/").text
    assert "No seed" not in page
    assert "The device that both players share" in page
