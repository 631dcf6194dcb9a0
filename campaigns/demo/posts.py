"""The demo's letters, stories and photos."""

import itertools
import random
import uuid
from collections.abc import Iterator

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns import services
from campaigns.demo import words
from campaigns.demo.pictures import SEASONS, draw_table
from campaigns.drawing.crests import crests_of
from campaigns.game_type import CAMPAIGN_TYPE
from campaigns.models import Campaign
from campaigns.presenters.letters import NAMED, Thread
from campaigns.rules.state import Battle
from campaigns.rules.times import TURNS_A_YEAR
from clubs.letters import services as letters
from clubs.stories import services as stories

RECENT = 4  # How many of the latest battles have stories.


def write_letters(campaign: Campaign) -> None:
    game = campaign.game
    sides = {house.name: side for side, house in enumerate(services.board_of(game).map.houses)}
    for author, to, text in words.LETTERS:
        seat = game.sides[sides[author]][0]
        thread = Thread(CAMPAIGN_TYPE.present(game, seat.player), (NAMED | sides)[to])
        letters.send(seat, thread.number, thread.readers, text, uuid.uuid4().hex)


def tell_stories(campaign: Campaign) -> None:
    """Of the latest battles, the latest raid, and the latest battle with a contingent."""
    records = [turn.record for turn in campaign.turns.all()]
    fought = [(record.serial, battle) for record in records for battle in record.battles]
    raided = [(raid.raid_turn or 0, raid) for record in records for raid in record.raids]
    helped = [(serial, battle) for serial, battle in fought if battle.contingents]
    chosen = dict.fromkeys([*helped[-1:], *fought[-RECENT:], *raided[-1:]])
    texts = itertools.cycle(words.VICTORIES), itertools.cycle(words.DEFEATS)
    for place, (serial, battle) in enumerate(chosen):
        _tell(campaign, serial, battle, *texts, photos=2 if place == 0 else 1)


def _tell(
    campaign: Campaign, serial: int, battle: Battle, won: Iterator[str], lost: Iterator[str], photos: int
) -> None:
    game, loser, rng = campaign.game, battle.loser, random.Random(serial * 1000 + battle.number)
    assert loser is not None
    board, winner = services.board_of(game), battle.enemy_of(loser)
    accounts = {battle.sides[0]: words.RAID} if battle.is_raid else {winner: next(won), loser: next(lost)}
    accounts |= {each.clan: words.CONTINGENT for each in battle.contingents[:1]}
    first, second = (crests_of(board.map.houses)[side].colour for side in battle.sides)
    season = (serial - 1) % TURNS_A_YEAR * len(SEASONS) // TURNS_A_YEAR
    files = [SimpleUploadedFile("table.jpg", draw_table((first, second), season, rng)) for _ in range(photos)]
    for side, text in accounts.items():
        author = campaign.club.members.get(player=game.sides[side][0].player_id)
        byline = stories.Byline(author, game, serial, battle.number, side, battle.city, battle.is_raid)
        enemy = board.clan_name(winner if side == loser else loser)
        stories.write(byline, text.format(city=battle.city, enemy=enemy))
        stories.add_photos(byline, files)
        files = []
