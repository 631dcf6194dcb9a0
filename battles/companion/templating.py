"""Functions and filters for the battle's templates."""

from armies.rules.phrases import troops_label
from battles.companion.diagrams import DIAGRAMS, Block
from battles.companion.presenters import commands
from battles.companion.presenters.attack import templating  # noqa: F401
from battles.companion.presenters.honour import hero_of
from battles.companion.presenters.lines import clan_stamp, lines_by_command, pips
from battles.companion.presenters.offline import offline_of
from battles.companion.presenters.selection import selection_of
from battles.companion.presenters.solo import solo_step, temperament_of
from battles.companion.presenters.victory import finding
from battles.companion.rules.cards import ORDER_NAMES, Card, Order
from battles.companion.rules.honour.pips import PIP_DIE_NAMES
from battles.companion.rules.honour_state import PipDie
from battles.companion.rules.victory import verdict
from battles.companion.starting import last_sequel
from core.engine.game import digest
from core.text.messages import Message
from core.ui.jinja import template_filter, template_global

# With more characters than this, a card is printed in smaller type.
WORDY = 340

template_global(clan_stamp)
template_global(digest)
template_global(finding)
template_global(verdict)
template_global(commands.re_roll_of)
template_global(commands.unchanged_roll)
template_global(commands.OrderPresenter)
template_global(commands.DuePresenter)
template_global(hero_of)
template_global(last_sequel)
template_global(lines_by_command)
template_global(pips)
template_global(offline_of)
template_global(selection_of)
template_global(solo_step)
template_global(temperament_of)
template_global(troops_label)


@template_filter
def diagram(card: Card) -> tuple[Block, ...]:
    return DIAGRAMS[card.diagram][1] if card.diagram in DIAGRAMS else ()


@template_filter
def is_wordy(card: Card) -> bool:
    parts = (card.name, *card.restrictions, card.prose("bonus"), card.reward or "", card.prose("history"))
    return len(" ".join(map(str, parts))) > WORDY


@template_filter
def order_name(order: Order) -> Message:
    return ORDER_NAMES[order]


@template_filter
def pip_die(die: PipDie) -> Message:
    return PIP_DIE_NAMES[die]
