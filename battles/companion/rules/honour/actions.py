"""The actions that honour and heroes add to a battle."""

from battles.companion.rules.honour import (
    challenges,
    feats,
    formations,
    heroes,
    ledger,
    morale,
    pips,
    seppuku,
    signals,
    terms,
)

TOPICS = (terms, pips, ledger, formations, signals, morale, seppuku, heroes, challenges, feats)
ACTIONS = {name: row for topic in TOPICS for name, row in topic.ACTIONS.items()}
