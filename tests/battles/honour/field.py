"""A battle of honour and heroes alone, with typed armies."""

from battles.companion.rules.cards import starter_deck
from battles.companion.rules.forces import TypedCommand, TypedUnit
from battles.companion.rules.honour.ledger import totals
from battles.companion.rules.honour.pips import RollPips
from battles.companion.rules.honour_state import HonourTerms, Scores
from battles.companion.rules.marks import SetCasualties, SetMark
from battles.companion.rules.muster import TypeForce, new_battle
from battles.companion.rules.state import Terms
from battles.companion.rules.turns import Begin
from tests.battles.rules.fighting import Fight

CARD = {card.name: place for place, card in enumerate(starter_deck().cards)}
# Their ids. Each sub-commander has five units of strength 4.
SHINGEN, BABA, RIDERS, MONKS, SPEARS, RONIN, GUNS = range(1, 8)
KENSHIN, AMAKASU, LANCERS, SOHEI, LEVIES, MASTERLESS, CANNON = range(10_001, 10_008)
TROOPS = ("samurai", "monks", "ashigaru", "ronin", "ordnance")


def force(name, general, leader, *units):
    typed = tuple(
        TypedUnit(unit, troops, 4, troops == "samurai") for unit, troops in zip(units, TROOPS, strict=True)
    )
    return TypeForce(name, (TypedCommand(general), TypedCommand(leader, units=typed)))


class Field(Fight):
    def __init__(self, alone=False, referee=False, deck=None, begun=True, terms=None, ours=None, **scores):
        honour = HonourTerms(referee, deck or starter_deck(), Scores(**scores))
        self.state, self.events = new_battle(Terms(False, honour=honour, **terms or {}), alone), []
        self.do(0, ours or force("Takeda", "Shingen", "Baba", "Riders", "Monks", "Spears", "Ronin", "Guns"))
        self.do(
            1, force("Uesugi", "Kenshin", "Amakasu", "Lancers", "Sohei", "Levies", "Masterless", "Cannon")
        )
        if begun:
            self.do(0, Begin(0))

    def pips(self, daimyo=6, other=6):
        return self.do(self.board.active, RollPips(), daimyo, other)

    def round(self):
        """On to the same side's next turn."""
        return self.pass_turns(2)

    def leader(self, id=BABA):
        return self.board.honour.leader(id)

    def hero(self, id=RIDERS):
        return next(each for each in self.board.honour.heroes if each.unit == id)

    def unit(self, id):
        return next(each for each in self.board.units if each.id == id)

    def hurt(self, unit, casualties):
        return self.do(0, SetCasualties(unit, casualties))

    def mark(self, mark, *units):
        for unit in units:
            self.do(0, SetMark(unit, mark, True))
        return self

    @property
    def honour(self):
        return totals(self.board)

    @property
    def stance(self):
        """Baba's order and formation."""
        card = self.leader().card
        return self.leader().order, None if card is None else self.board.terms.honour.deck.cards[card].name
