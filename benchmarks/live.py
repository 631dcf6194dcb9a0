"""From one player's move to the other's new fragment, on a server with 1,000 pages open."""

import asyncio
import random
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import psutil

from armies.rules.catalogue import standard_catalogue
from benchmarks import pregame
from benchmarks.serving import Browser, Form, Served
from benchmarks.timing import compared, spread
from core.accounts.models import Player
from core.engine import services
from core.engine.live import stream_path
from core.limits.connections import allow_open_files
from pregame.rules.game import PREGAME
from pregame.rules.muster import new_pregame
from pregame.rules.state import SIDES
from pregame.rules.terms import Terms

STREAMS, TABLES = 1000, 50
MOVES_A_SECOND, SECONDS = 20, 60
GIVE_UP = 10


@dataclass
class Page:
    """Does as static/engine/live.js does: one request at a time, and a fetch of itself for each signal."""

    port: int
    path: str
    headers: dict[str, str]
    queue: asyncio.Lock = field(default_factory=asyncio.Lock)
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    # When the fetch that it last finished was begun.
    fresh_as_of: float = 0
    fetched: asyncio.Condition = field(default_factory=asyncio.Condition)

    async def send(self, form: Form | None = None) -> None:
        method, body = "GET" if form is None else "POST", urlencode(form or {}, doseq=True)
        async with self.queue:
            answer, asking = await _ask(self.port, method, self.path, self.headers, body)
            await answer.readuntil(b"\r\n\r\n")
            await answer.read()
            asking.close()

    async def keep_up(self) -> None:
        while await self.stale.wait():
            self.stale.clear()
            began = time.perf_counter()
            await self.send()
            async with self.fetched:
                self.fresh_as_of = began
                self.fetched.notify_all()


def measure(server: Served, evenly: bool) -> Iterator[str]:
    allow_open_files()
    tables = [pregame.scripted(number) for number in range(TABLES)]
    pages = [[_opened(server.port, table.path, each) for each in table.players] for table in tables]
    state = new_pregame(Terms((800, 800)), standard_catalogue())
    idle = [services.start(PREGAME, state, [None, None]) for _ in range(STREAMS // 2 - TABLES)]
    streams = {stream_path(game.pk, seat): None for game in idle for seat in SIDES} | {
        stream_path(table.game.pk, seat): pair[seat]
        for table, pair in zip(tables, pages, strict=True)
        for seat in SIDES
    }
    assert sum(len(table.moves) for table in tables) >= MOVES_A_SECOND * SECONDS, "Too few tables."
    processes = [psutil.Process(server.pid), *psutil.Process(server.pid).children()]
    pace, before = _reference_time(server.port), _processor_seconds(processes)
    times, taken = asyncio.run(_play(server.port, streams, tables, pages, evenly))
    used, stolen = (now - then for now, then in zip(_processor_seconds(processes), before, strict=True))
    assert sum(table.game.receipts.count() for table in tables) == len(times), "A move was refused."
    peaks = [
        re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{each.pid}/status").read_text()) for each in processes
    ]
    peak = sum(int(found[0]) for found in peaks) * 1024 / 1e6
    yield (
        f"From a move to the opponent's fragment, with {len(streams):,} streams and "
        f"{len(times) / taken:.1f} moves a second, {'evenly' if evenly else 'at random'} "
        "(target: 95% within 150 ms): "
        f"{spread(times)}, slowest {max(times):.0f} ms, and no error"
    )
    yield f"Its {len(processes)} processes, each at its largest (target: 350 MB): {peak:.0f} MB"
    yield f"It used {used / len(times) * 1000:.0f} ms of processor time a move; {stolen:.1f} s were stolen"
    yield f"The reference took {pace:.1f} ms before, and {_reference_time(server.port):.1f} ms after"


def _opened(port: int, path: str, player: Player) -> Page:
    browser = Browser(port, player.guest_key)
    browser.time(path)
    return Page(port, path, browser.headers(True) | {"Sengoku-Page": str(player.pk)})


def _reference_time(port: int) -> float:
    """Tells whether the machine was quiet: a busy neighbour slows a virtual one, and steals no time."""
    return median(compared(port, range(100)).references)


def _processor_seconds(processes: list[psutil.Process]) -> tuple[float, float]:
    """What the processes have used, and what a virtual machine's host has kept from all of its cores."""
    return sum(sum(each.cpu_times()[:2]) for each in processes), psutil.cpu_times().steal


async def _play(
    port: int,
    streams: dict[str, Page | None],
    tables: list[pregame.Table],
    pages: list[list[Page]],
    evenly: bool,
) -> tuple[list[float], float]:
    """Moves come on time, whether or not the server has kept up. Any error ends the run."""
    rng, moves = random.Random(1), [list(reversed(table.moves)) for table in tables]
    busy, times = set[int](), list[float]()

    async def move(number: int) -> None:
        seat, form = moves[number].pop()
        other, began = pages[number][1 - seat], time.perf_counter()
        async with asyncio.timeout(GIVE_UP), asyncio.TaskGroup() as both:
            both.create_task(pages[number][seat].send(form))
            async with other.fetched:
                await other.fetched.wait_for(lambda: other.fresh_as_of > began)
            times.append((time.perf_counter() - began) * 1000)
        busy.remove(number)

    async with asyncio.TaskGroup() as open_pages:
        lasting = [open_pages.create_task(page.keep_up()) for pair in pages for page in pair]
        for path, page in streams.items():
            stream, asking = await _ask(
                port, "GET", f"{path}?{page.headers['Sengoku-Page'] if page else 0}", {}
            )
            lasting.append(open_pages.create_task(_listen(stream, asking, page)))
        while not all(page.fresh_as_of for pair in pages for page in pair):
            await asyncio.sleep(0.1)
        began = time.perf_counter()
        async with asyncio.TaskGroup() as playing:
            for due in sorted(
                n / MOVES_A_SECOND if evenly else rng.uniform(0, SECONDS)
                for n in range(MOVES_A_SECOND * SECONDS)
            ):
                await asyncio.sleep(began + due - time.perf_counter())
                while not (free := [n for n in range(len(tables)) if moves[n] and n not in busy]):
                    await asyncio.sleep(0.01)
                busy.add(number := rng.choice(free))
                playing.create_task(move(number))
        taken = time.perf_counter() - began
        for task in lasting:
            task.cancel()
    return times, taken


async def _listen(stream: asyncio.StreamReader, asking: asyncio.StreamWriter, page: Page | None) -> None:
    try:
        while line := await stream.readline():
            if page and line == b"data: changed\n":
                page.stale.set()
        raise AssertionError("A stream was closed.")
    finally:
        asking.close()


async def _ask(
    port: int, method: str, path: str, headers: dict[str, str], body: str = ""
) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    """By hand, since a client library would take from the server a good part of the two cores."""
    answer, asking = await asyncio.open_connection("127.0.0.1", port)
    lines = headers | {"Host": "127.0.0.1", "Connection": "close", "Content-Length": str(len(body))}
    head = "".join(f"{name}: {value}\r\n" for name, value in lines.items())
    asking.write(f"{method} {path} HTTP/1.1\r\n{head}\r\n{body}".encode())
    status = await answer.readline()
    assert status.split()[1:2] == [b"200"], status
    return answer, asking
