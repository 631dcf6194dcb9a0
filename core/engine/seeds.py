"""A game's seeds: the server's, to which it is bound first, and then one from each player's browser."""

import re
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core.engine.fair import ROLLERS, commitment_to
from core.engine.log import add_line
from core.engine.models import Game, OfferSalt, SpentOffer
from core.engine.seats import locked_game
from core.text.messages import Message

SEED = re.compile(r"[0-9a-f]{64}")


def new_seed() -> str:
    return secrets.token_hex(32)


def new_offer() -> tuple[str, str]:
    """A nonce for the form of a game that is not yet made, and the commitment to the seed that it names."""
    month = _month()
    nonce = month + new_seed()[len(month) :]
    return nonce, commitment_to(_seed_named(nonce))


def lapsed_offers() -> QuerySet[SpentOffer]:
    """Spent offers that would not be honoured anyway, with a month to spare for a clock put back."""
    return SpentOffer.objects.filter(nonce__lt=_month(ago=2))


def _month(ago: int = 0) -> str:
    """A nonce begins with it, so that a spent one need not be kept for ever."""
    day = timezone.now()
    for _ in range(ago):
        day -= timedelta(days=day.day)
    return f"{day:%Y%m}"


def _seed_named(nonce: str) -> str:
    salt = "".join(OfferSalt.objects.values_list("salt", flat=True))
    return salted_hmac(f"sengoku.play.seeds{salt}", nonce, algorithm="sha256").hexdigest()


@transaction.atomic
def take_seed(game: Game, side: int, data: QueryDict) -> bool:
    """Takes a side's seed from a form with `seed_field`. Call it before that side's first action.

    A seed is taken only from a browser that was shown this game's commitment. Says whether it was.
    """
    locked = locked_game(game.pk)
    if not locked.seed or locked.seed_revealed or side not in ROLLERS:
        return False
    rolled = locked.roll_count
    if game.just_started and not rolled:
        _honour_offer(locked, data.get("seed_nonce", ""))
        game.seed, game.just_started = locked.seed, False
    seed = data.get("seed", "")
    if not SEED.fullmatch(seed) or data.get("commitment") != locked.commitment:
        return False
    game.forget_seats()
    row = locked.seats.filter(pk=locked.sides[side][0].pk, seed="", computer=False)
    return bool(row.update(seed=seed, seed_from_roll=rolled + 1))


def _honour_offer(game: Game, nonce: str) -> None:
    """Gives the game the seed that its form offered, but only once: a game's end reveals its seed."""
    is_recent = nonce.startswith((_month(), _month(ago=1)))
    if is_recent and SEED.fullmatch(nonce) and SpentOffer.objects.get_or_create(nonce=nonce)[1]:
        game.seed = _seed_named(nonce)
        game.save(update_fields=["seed"])


@transaction.atomic
def reseed_unfinished_games() -> int:
    """Replaces every secret seed, since one in a backup may have been revealed later. Returns how many."""
    OfferSalt.objects.all().delete()
    OfferSalt.objects.create(salt=secrets.token_hex(32))
    games = Game.objects.filter(seed_revealed=False).exclude(seed="").defer("state")
    for game in games.select_for_update(no_key=True):
        rolled = game.roll_count
        players = [{"seed": first.seed, "seed_from_roll": first.seed_from_roll} for first, *_ in game.sides]
        game.earlier_seeds.append({"server_seed": game.seed, "last_roll": rolled, "players": players})
        game.seed = new_seed()
        game.save(update_fields=["seed", "earlier_seeds"])
        # The server chose this seed knowing the players' seeds, so their browsers add new ones.
        game.seats.update(seed="", seed_from_roll=rolled + 1)
        add_line(game, Message("engine.reseeded", roll=rolled + 1))
    return games.count()
