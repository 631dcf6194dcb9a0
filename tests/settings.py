"""The site's own settings, with a data folder that is thrown away afterwards."""

import atexit
import gc
import os
import shutil
import tempfile

# By default the collector walks all that is imported again and again, for a tenth of the tests' time.
gc.set_threshold(50_000, 20, 100)

_scratch = tempfile.mkdtemp(prefix="sengoku-test-")
os.chmod(_scratch, 0o711)  # noqa: PTH101  Under root, PostgreSQL's user must pass through.
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ["SENGOKU_DATA_DIR"] = _scratch
for _name in ("DATABASE_URL", "SENGOKU_PUBLIC_URL", "SENGOKU_TRUSTED_PROXIES", "SENGOKU_PLAYERS_PER_ADDRESS"):
    os.environ.pop(_name, None)

from sengoku.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
