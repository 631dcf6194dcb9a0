"""Good files, for the fuzzer to spoil."""

from functools import cache
from importlib import resources

from armies.formats import FORMATS
from armies.formats.battlescribe.roster import write_ros
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.starters import starters


@cache
def lists():
    """Each starter in each format, and one on a club's catalogue, which JSON carries whole."""
    standard = standard_catalogue()
    club = Catalogue.model_validate(standard.model_dump() | {"name": "Our club's"})
    written = [write(army, standard) for army in starters().values() for write in FORMATS.values()]
    return [text.encode() for text in written + [FORMATS["json"](starters()["takeda"], club)] * 5]


@cache
def rosters():
    """Each starter as we write it, and as if from another's data, which is read by name."""
    ours = [write_ros(army, standard_catalogue()) for army in starters().values()]
    return ours + [each.replace(b'Id="', b'Id="x').replace(b"::", b"::x") for each in ours]


def maps():
    return [resources.files("campaigns.rules").joinpath("japan.json").read_bytes()]
