"""From `sengoku serve` to its first page, with a private database that it must start too."""

import os
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.serving import served
from core.runtime.host import data_folder

STARTS = 7


def measure() -> Iterator[str]:
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    environment["SENGOKU_DATA_DIR"] = str(Path(data_folder()).with_name("started"))
    first, *later = (_start(environment) for _ in range(1 + STARTS))
    yield (
        f"From `sengoku serve` to the home page (target: 3 s): median {median(later):.1f} s, "
        f"slowest {max(later):.1f} s, of {STARTS}; the first run took {first:.1f} s"
    )


def _start(environment: dict[str, str]) -> float:
    began = time.perf_counter()
    with served("sengoku", "serve", "--port", "0", **environment) as server:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://127.0.0.1:{server.port}/") as answer:
            answer.read()
        return time.perf_counter() - began
