"""A set-up, as its page lists it."""

from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from battles.banzai.rules import cards, tables
from battles.banzai.rules.board import Hex
from battles.banzai.rules.clash import NAMES, SIDES, Clash
from battles.banzai.rules.game import State
from battles.banzai.rules.leaders import Post
from battles.banzai.rules.setup import SetUp
from battles.banzai.rules.troops import deck_name
from core.engine.presenter import Presenter
from core.text.messages import Message

TYPES = {
    "naginata": gettext_lazy("Naginata samurai"),
    "cavalry": gettext_lazy("Cavalry"),
    "spears": gettext_lazy("Yari spears"),
    "gunners": gettext_lazy("Gunners"),
    "archers": gettext_lazy("Archers"),
}


@dataclass(frozen=True)
class Piece:
    """A unit, or a daimyo on his own."""

    name: str
    mark: str
    at: Hex
    ground: Message | None
    figures: int | None = None
    lost: int = 0
    leader: str = ""


class Army:
    """One side's part of a set-up."""

    def __init__(self, clash: Clash, setup: SetUp, side: int) -> None:
        self.side, self.name, self.key = side, NAMES[side], ("for-oda", "against-oda")[side]
        self.counters = clash.forces[side].counters
        self.deck = deck_name(side, setup.decks[side])
        self.hand = setup.hands[side]
        self.command = cards.command_cards(clash, side)
        self.command_sum = _command_sum(cards.command_terms(clash, side))
        posts = [post for post in setup.posts if post.side == side]
        self.pieces = _pieces(clash, setup, side, posts)
        self.removed = sum(piece.lost for piece in self.pieces)
        self.sitting_out = [post.leader.name for post in posts if not setup.hex_of(post)]


class SetUpPage(Presenter[State]):
    has_secrets = may_abandon = allows_rematch = False

    @property
    def clash(self) -> Clash:
        assert self.seen.clash
        return self.seen.clash

    @property
    def setup(self) -> SetUp:
        assert self.seen.setup
        return self.seen.setup

    @property
    def title(self) -> str:
        side, forces = self.clash.attacker, self.clash.forces
        fields = {"army": NAMES[side], "ours": forces[side].counters, "theirs": forces[1 - side].counters}
        return _("%(army)s attacks, %(ours)d against %(theirs)d") % fields

    @cached_property
    def armies(self) -> list[Army]:
        return [Army(self.clash, self.setup, side) for side in SIDES]

    @property
    def box(self) -> list[tuple[str, Message, list[Hex]]]:
        """Each type of tile in use, its name, and its hexes: the river's downstream, the others by row."""
        terrain = self.setup.terrain
        tiles = terrain.river + tuple(sorted(terrain.land, key=lambda tile: tile.at))
        found = ((type, [t.at for t in tiles if t.type == type]) for type in (*tables.RIVER, *tables.BATCHES))
        return [(type, tables.term(type), hexes) for type, hexes in found if hexes]


def _command_sum(terms: list[tuple[int, Message]]) -> str:
    written = "1" + "".join(f" {'+' if n > 0 else '−'} {abs(n)} {why}" for n, why in terms)
    return _("%(sum)s, but never below 1") % {"sum": written} if sum(n for n, why in terms) < 0 else written


def _pieces(clash: Clash, setup: SetUp, side: int, posts: list[Post]) -> list[Piece]:
    ground = {tile.at: tables.term(tile.type) for tile in setup.terrain.land}
    led = {post.unit: post.leader.name for post in posts}
    pieces = [
        Piece(_("Daimyo"), "D", at, ground.get(at), leader=post.leader.name)
        for post in posts
        if post.named_hex and (at := setup.hex_of(post))
    ]
    for number, unit in sorted(enumerate(setup.troops.units), key=lambda each: setup.stands[each[0]]):
        if unit.side == side:
            at, lost = setup.stands[number], setup.lost[number]
            name, mark, figures = str(TYPES[unit.type]), unit.type[0].upper(), clash.figures - lost
            pieces.append(Piece(name, mark, at, ground.get(at), figures, lost, led.get(number, "")))
    return pieces
