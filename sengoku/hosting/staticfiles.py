"""Static files, fingerprinted and compressed once for each version of them."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from core.runtime.host import make_folder

# django-htmx also ships htmx 4 and a dozen extensions.
UNUSED = ["*-4.js", "*-4.min.js", "htmx-2.js", "hx-*"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # Every page asks for a dozen, and none changes while the site is served.
        self.url = cache(self.url)  # type: ignore[has-type]


def collect() -> None:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = make_folder(Path(settings.STATIC_ROOT)) / ".collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command("collectstatic", interactive=False, clear=True, verbosity=0, ignore_patterns=UNUSED)
        stamp.write_text(digest.hexdigest())
