"""A turn's news, the weightiest first.

Battles, cities and sieges are read from the turn's record, and deaths from the kinds of its log lines,
since the first release logged only English.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from campaigns.gazette.daimyo import DEATHS, daimyo
from campaigns.rules.position import Position
from campaigns.rules.sieges import surrenders_in
from campaigns.rules.state import Battle, Board, Record
from campaigns.rules.times import year_and_turn
from core.engine.log import Line
from core.text.messages import Message

# The order of the front page. Headlines in one row keep the order in which they happened.
IMPORTANCE = (
    "shogun shogun-shared",
    "spirit",
    "kyoto-battle",
    "kyoto-taken",
    "out vassal revolt-won",
    "falls murdered perishes dies",
    "capital-taken capital-retaken",
    "revolt revolt-crushed sworn",
    "rout upset sally-won",
    "win defence dear-win destroyed",
    "winter muster gathering",
    "draw battle-ahead",
    "freed released alliance-ended alliances-over",
    "city-taken",
    "alliance ninja-fails rally starved",
    "raid-won raid-beaten raid-drawn",
    "siege-begun contingent",
    "siege-goes-on",
    "marches quiet",
)
RANKS = {f"gazette.{name}": rank for rank, row in enumerate(IMPORTANCE) for name in row.split()}
# Events between two clans: the headline, its detail, and the field that names the second clan.
DEALINGS = {
    "campaign.vassal.made": ("gazette.vassal", "gazette.serves", "lord"),
    "campaign.vassal.sworn": ("gazette.sworn", "gazette.serves", "lord"),
    "campaign.vassal.freed": ("gazette.freed", "gazette.is-free", "lord"),
    "campaign.vassal.released": ("gazette.released", "gazette.lord-fell", "lord"),
    "campaign.revolt.declared": ("gazette.revolt", "gazette.revolt-terms", "lord"),
    "campaign.revolt.won": ("gazette.revolt-won", "gazette.is-free", "lord"),
    "campaign.revolt.lasted": ("gazette.revolt-won", "gazette.outlasted", "lord"),
    "campaign.revolt.crushed": ("gazette.revolt-crushed", "gazette.still-serves", "lord"),
    "campaign.alliance.made": ("gazette.alliance", "gazette.allies", "clan"),
    "campaign.alliance.ended": ("gazette.alliance-ended", "gazette.enemies", "clan"),
}


@dataclass(frozen=True)
class Headline:
    title: Message
    details: tuple[Message, ...] = ()
    side: int | None = None  # Whose crest it bears.
    battle: tuple[int, int] | None = None  # The turn and number of the battle or raid that it leads to.


class Reporter:
    """Reads one turn. It counts deaths as it goes, so each headline names whoever led at that moment."""

    def __init__(
        self, board: Board, before: Position, record: Record, lines: Sequence[Line], deaths: Counter[int]
    ) -> None:
        self.board, self.before, self.record, self.lines = board, before, record, lines
        self.deaths, self.after = deaths.copy(), record.position
        self.sides = {house.name: side for side, house in enumerate(board.map.houses)}
        self.fought = [battle for battle in record.battles if battle.applied]
        self.taken = {city for city, owner in self.after.owners.items() if owner != before.owners[city]}
        # How a side's leader died, should the log go on to say that he did.
        self.fates: dict[int, Headline] = {}

    def headlines(self) -> list[Headline]:
        found = [headline for line in self.lines for headline in self.told_by(line)]
        found += [*self.battles_ahead(), *self.sieges(), *self.raids(), *self.season()]
        if not found or (len(found) < 3 and any(march.kind == "march" for march in self.record.marches)):
            found.append(self.marches())
        return sorted(dict.fromkeys(found), key=lambda headline: RANKS[headline.title.code])

    def daimyo(self, side: int) -> Message | str:
        return daimyo(self.board.clan_name(side), self.deaths[side])

    def say(self, code: str, side: int, other: int | None = None, **more: Any) -> Message:
        """A sentence that may name either daimyo or either house."""
        more |= {"one": self.daimyo(side), "clan": self.board.clan_name(side)}
        if other is not None:
            more |= {"other": self.daimyo(other), "enemy": self.board.clan_name(other)}
        return Message(code, **more)

    def told_by(self, line: Line) -> Iterator[Headline]:
        side, code, fields = line.side, line.message.code, line.message.params
        if line.kind == "result" and self.fought:
            yield from self.battle(self.fought.pop(0))
        elif code == "campaign.alliance.all-ended":
            yield Headline(Message("gazette.alliances-over"))
        elif side is None:
            return
        elif code in DEALINGS:
            title, detail, field = DEALINGS[code]
            other = self.sides[str(fields[field])]
            yield Headline(self.say(title, side, other), (self.say(detail, side, other),), side)
        elif line.kind in DEATHS:
            yield self.death(side, line)
        elif line.kind == "city":
            yield from self.cities(side, line)
        elif line.kind == "ninja" and fields.get("clan"):
            yield from self.ninja(code, side, self.sides[str(fields["clan"])])
        elif line.kind == "destroyed":
            if city := fields.get("city"):
                self.fates[side] = Headline(self.say("gazette.falls", side, city=city))
            yield Headline(self.say("gazette.destroyed", side), (self.quoted(line),), side)
        elif line.kind == "starved":
            self.fates[side] = Headline(self.say("gazette.perishes", side))
            yield Headline(self.say("gazette.starved", side), (self.quoted(line),), side)
        elif code == "campaign.rally":
            yield Headline(self.say("gazette.rally", side, city=fields["city"]), (self.quoted(line),), side)
        elif line.kind == "out":
            yield Headline(self.say("gazette.out", side), (self.quoted(line),), side)
        elif line.kind == "spirit":
            yield Headline(self.say("gazette.spirit", side), (self.quoted(line),), side)

    def quoted(self, line: Line) -> Message:
        if line.stored_text:
            return Message("engine.verbatim", text=str(line))
        return Message(line.message.code, **line.message.params, who=line.who)

    def battle(self, battle: Battle) -> Iterator[Headline]:
        outcome, city, link = battle.outcome, battle.city, (self.record.serial, battle.number)
        assert outcome
        winner = battle.sides[0] if outcome.winner is None else outcome.winner
        loser, details = battle.enemy_of(winner), []
        for side in loser, winner:
            n = battle.sides.index(side)
            army, lost = battle.armies[n], outcome.lost[n]
            code = "gazette.losses" if lost else "gazette.no-losses"
            details.append(self.say(code, side, lost=len(lost), count=len(army)))
            if outcome.leader_died[n] or any(army[place].leader for place in lost):
                self.fates[side] = Headline(self.say("gazette.falls", side, city=city), battle=link)
        if city in self.taken and self.after.owners[city] == outcome.winner and not self.is_seat(city):
            self.taken.remove(city)
            details.append(self.say("gazette.changes-hands", winner))
        title = self.say(self.verdict(battle), winner, loser, city=city)
        yield Headline(title, tuple(details), outcome.winner, link)
        yield from self.contingents(battle)

    def verdict(self, battle: Battle) -> str:
        outcome = battle.outcome
        assert outcome
        if outcome.winner is None:
            return "gazette.draw"
        ours = battle.sides.index(outcome.winner)
        size, enemy_size = len(battle.armies[ours]), len(battle.armies[1 - ours])
        lost, enemy_lost = len(outcome.lost[ours]), len(outcome.lost[1 - ours])
        holds = battle.owner == outcome.winner
        verdicts = {
            "gazette.kyoto-battle": battle.city == self.board.map.kyoto,
            "gazette.sally-won": battle.sally and holds,
            "gazette.upset": size + 2 <= enemy_size,
            "gazette.rout": 3 * enemy_lost >= enemy_size and enemy_lost > 3 * lost,
            "gazette.dear-win": lost >= max(enemy_lost, 3),
            "gazette.defence": holds,
        }
        return next((code for code, fits in verdicts.items() if fits), "gazette.win")

    def contingents(self, battle: Battle) -> Iterator[Headline]:
        for sent in battle.contingents:
            title = self.say("gazette.contingent", sent.clan, sent.helps, city=battle.city)
            detail = self.say("gazette.lends", sent.clan, count=len(sent.elements))
            yield Headline(title, (detail,), sent.clan, (self.record.serial, battle.number))

    def battles_ahead(self) -> Iterator[Headline]:
        for battle in self.record.battles:
            if battle.outcome and not battle.applied:
                yield from self.battle(battle)
            elif not battle.applied:
                size, enemy_size = map(len, battle.armies)
                title = self.say("gazette.battle-ahead", *battle.sides, city=battle.city)
                detail = self.say("gazette.strengths", *battle.sides, size=size, enemy_size=enemy_size)
                yield Headline(title, (detail,), battle.sides[0], (self.record.serial, battle.number))
                yield from self.contingents(battle)

    def raids(self) -> Iterator[Headline]:
        for raid in self.record.raids:
            if raid.outcome:
                (raider, raided), winner = raid.sides, raid.outcome.winner
                code = {raider: "gazette.raid-won", raided: "gazette.raid-beaten", None: "gazette.raid-drawn"}
                side = raider if winner is None else winner
                title = self.say(code[winner], side, raid.enemy_of(side), city=raid.city)
                yield Headline(title, (), side, (raid.raid_turn or self.record.serial, raid.number))

    def ninja(self, code: str, sender: int, target: int) -> Iterator[Headline]:
        if code == "campaign.ninja.fails":
            detail = self.say("gazette.plot-of", target, sender)
            yield Headline(self.say("gazette.ninja-fails", target), (detail,), target)
            return
        killed = code == "campaign.ninja.kills"
        dead, other = (target, sender) if killed else (sender, target)
        detail = self.say("gazette.sent-by" if killed else "gazette.backfired", dead, other)
        self.fates[dead] = Headline(self.say("gazette.murdered", dead), (detail,))

    def death(self, side: int, line: Line) -> Headline:
        fate = self.fates.pop(side, None) or Headline(self.say("gazette.dies", side))
        self.deaths[side] += 1
        code = "gazette.disputed" if line.message.code == "campaign.heir.disputed" else "gazette.heir"
        heir = Message("gazette.no-heir" if line.kind == "no-heir" else code, heir=self.daimyo(side))
        return Headline(fate.title, (*fate.details, heir), side, fate.battle)

    def is_seat(self, city: str) -> bool:
        """Whether it is Kyoto, or a capital that its own house has just lost or won."""
        holders = {self.before.owners[city], self.after.owners[city]} - {None}
        capitals = {self.board.capital(side) for side in holders if side is not None}
        return city == self.board.map.kyoto or city in capitals

    def cities(self, side: int, line: Line) -> Iterator[Headline]:
        """What the side took and kept. A city that changed hands with no such line was given, not taken."""
        fields = line.message.params
        named = (fields.get("city"), *(many if isinstance(many := fields.get("cities"), tuple) else ()))
        for city in self.after.cities_of(side):
            if city in self.taken and (line.stored_text or city in named):
                self.taken.remove(city)
                yield self.city(city, side, self.before.owners[city])

    def city(self, city: str, side: int, loser: int | None) -> Headline:
        code, details = "gazette.city-taken", []
        if loser is not None and city == self.board.capital(loser):
            code = "gazette.capital-taken"
            if left := self.after.clans[loser].capital_clock:
                details.append(self.say("gazette.clock", side, loser, count=left))
        elif loser is not None:
            details.append(self.say("gazette.taken-from", side, loser))
        if city == self.board.capital(side):
            code = "gazette.capital-retaken"
        if city == self.board.map.kyoto:
            code = "gazette.kyoto-taken"
            details.append(self.say("gazette.guard", side))
        return Headline(self.say(code, side, loser, city=city), tuple(details), side)

    def sieges(self) -> Iterator[Headline]:
        pressed = {line.side for line in self.lines if line.kind == "siege"}
        for siege in self.after.sieges:
            side, owner, details = siege.besieger, self.after.owners[siege.city], []
            if side not in pressed:
                continue
            if owner is not None:
                details.append(self.say("gazette.held-by", side, owner))
            if siege.city == self.board.map.kyoto and (
                left := surrenders_in(siege.turns, self.record.serial)
            ):
                details.append(Message("gazette.surrenders", count=left))
            code = "gazette.siege-begun" if siege.turns == 1 else "gazette.siege-goes-on"
            yield Headline(self.say(code, side, city=siege.city), tuple(details), side)

    def season(self) -> Iterator[Headline]:
        board, serial = self.board, self.record.serial
        held = {side: len(self.after.cities_of(side)) for side in self.after.in_play}
        holder = self.after.owners[board.map.kyoto]
        kyoto = () if holder is None else (self.say("gazette.holds-kyoto", holder, city=board.map.kyoto),)
        year, turn = year_and_turn(serial)
        if board.shogun and serial == board.serial:
            ones, first = tuple(map(self.daimyo, board.shogun)), board.shogun[0]
            title = self.say("gazette.shogun-shared" if ones[1:] else "gazette.shogun", first, ones=ones)
            ends = tuple(self.say("gazette.ends-with", side, count=held[side]) for side in board.shogun)
            yield Headline(title, ends, first)
        elif not serial:
            code = "gazette.muster" if board.serial else "gazette.gathering"
            yield Headline(Message(code, count=len(held)), kyoto)
        elif turn == "winter":
            most = max(held.values())
            clans = tuple(board.clan_name(side) for side in held if held[side] == most)
            cities = Message("campaign.cities", count=most)
            leads = Message("gazette.leads", clans=clans, count=len(clans), cities=cities)
            yield Headline(Message("gazette.winter", year=year), (leads, *kyoto))

    def marches(self) -> Headline:
        marches = [march for march in self.record.marches if march.kind == "march"]
        if not marches:
            return Headline(Message("gazette.quiet"))
        details = tuple(self.say("gazette.march", march.clan, city=march.target) for march in marches)
        return Headline(Message("gazette.marches"), details)
