"""The taps that choose whose dice are used, and that roll the tray."""

from battles.companion.forms.taps import YES, LastingTap
from battles.companion.rules import tray


class TrayTap(LastingTap):
    name, makes = "tray", tray.RollTray
    handfuls = range(1, tray.MOST_DICE + 1)


FORMS = (LastingTap.of("own-dice", tray.ChooseDice, lambda own: (YES[own],)), TrayTap)
