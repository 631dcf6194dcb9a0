"""Loads templates without their indentation, which every row of every page would send again."""

import re

from django.template import Origin
from django.template.loaders import filesystem


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        return re.sub(r"\n +", "\n", source) if origin.name.endswith(".html") else source
