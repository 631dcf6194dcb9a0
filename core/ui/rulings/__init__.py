"""Our rulings, where the published rules are silent or unclear: a file to a game.

Pages link to them by number, so none is renumbered.
"""

import tomllib
from functools import cache
from importlib import resources


@cache
def rulings() -> dict[str, dict[str, str]]:
    """By the section of /rules/ that lists them, then by number."""
    files = (file for file in resources.files(__package__).iterdir() if file.name.endswith(".toml"))
    return {name: found for file in files for name, found in tomllib.loads(file.read_text("utf-8")).items()}
