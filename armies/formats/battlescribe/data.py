"""A catalogue as the files from which New Recruit and BattleScribe build lists."""

from armies.formats.battlescribe.factions import write_faction
from armies.formats.battlescribe.library import write_library
from armies.formats.battlescribe.markup import zipped
from armies.formats.battlescribe.system import write_system
from armies.rules.catalogue import Catalogue


def write_data(catalogue: Catalogue) -> dict[str, bytes]:
    """Returns the files by name. No name changes with a version, so new files replace the old."""
    factions = {f"sengoku-{each.id}.cat": write_faction(each, catalogue) for each in catalogue.factions}
    return {"sengoku.gst": write_system(catalogue), "sengoku.cat": write_library(catalogue), **factions}


def write_data_zip(catalogue: Catalogue) -> bytes:
    return zipped(write_data(catalogue))
