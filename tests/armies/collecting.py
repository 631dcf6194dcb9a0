"""Short ways to write down a collection of whole units, and to read one back."""

from armies.collection import change_holdings, holdings_of
from armies.rules.holdings import Line


def set_owned(player, counts):
    change_holdings(player, lambda held: held.with_lines({key: Line(count) for key, count in counts.items()}))


def owned_by(player_id):
    return {key: line.owned for key, line in holdings_of(player_id).lines.items()}
