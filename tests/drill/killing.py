"""The drill itself: volleys of moves, a kill in the midst of one, and the checks afterwards."""

import os
import random
import signal
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import connection

from core.engine.models import Game
from sengoku.hosting.environment import SERVER_NAME
from tests.drill.tables import KINDS, Battles
from tests.drill.watching import CATCH_UP_SECONDS, Stream
from tests.sengoku.hosting import CHECKOUT, SENGOKU, Served, eventually, postgres_processes

VICTIMS = ("app", "PostgreSQL", "both")
ACKNOWLEDGED = (200, 302)
WRITING = "SELECT count(*) FROM pg_stat_activity WHERE application_name = %s AND backend_xid IS NOT NULL"


class Drill:
    def __init__(self, folder, seed, plant=None):
        self.folder, self.rng, self.port = folder, random.Random(seed), 0
        self.command = (sys.executable, "-m", "tests.drill.planted", plant) if plant else SENGOKU
        self.counts, self.moves, self.recoveries = Counter(), Counter(), {victim: [] for victim in VICTIMS}
        self.streams, self.spectator, self.servers = {}, None, []

    def serve(self):
        self.served = Served(
            self.folder, f"--port={self.port}", command=self.command, PYTHONPATH=str(CHECKOUT)
        )
        self.servers.append(self.served)
        self.served.wait_until_serving()
        self.port = self.served.port

    def run(self, kills, most_between):
        self.tables = [kind(random.Random(self.rng.random())) for kind in KINDS]
        self.play()
        for number in range(kills):
            if number % len(VICTIMS) == 0:
                victims = self.rng.sample(VICTIMS, len(VICTIMS))
            fates = self.crash(victim := victims.pop())
            for _ in range(self.rng.randint(1, most_between)):
                self.play()
            print(
                f"{number + 1:3} {victim:10} back in {self.recoveries[victim][-1]:4.1f} s: {fates}",
                flush=True,
            )
        assert not any("Traceback" in served.said for served in self.servers), "A server logged a fault."

    def play(self):
        """A move at every table at once, with nothing killed."""
        moves = self.prepare()
        began = time.monotonic()
        with ThreadPoolExecutor(len(moves)) as pool:
            statuses = list(pool.map(lambda move: move.send(self.port), moves))
        for move, status in zip(moves, statuses, strict=True):
            assert status in ACKNOWLEDGED, f"{move} was answered with {status}."
            assert move.is_in(), f"{move} was acknowledged, and is not there."
            if move.whole.get("log") != move.before.get("log"):
                self.expect_signal(move.table, began)

    def crash(self, victim):
        moves = self.prepare()
        # Counted in moves that have committed, so that the kills are spread alike on a slow machine.
        commits, delay = self.rng.randrange(len(moves)), self.rng.uniform(0, 0.01)
        with ThreadPoolExecutor(len(moves)) as pool:
            answers = [pool.submit(move.send, self.port) for move in moves]
            while not all(each.done() for each in answers):
                if _writing() and sum(move.table.is_past(move.before) for move in moves) >= commits:
                    break
                time.sleep(0.001)
            time.sleep(delay)
            self.counts["kills with a transaction open"] += bool(_writing())
            killed = self.kill(victim)
            self.recover(victim)
            self.recoveries[victim].append(time.monotonic() - killed)
        fates = Counter(self.settle(move, each.result()) for move, each in zip(moves, answers, strict=True))
        self.counts.update(fates)
        self.counts["kills in a volley that resolved a campaign's turn"] += any(
            move.before.get("chronicle") != move.table.rows().get("chronicle") for move in moves
        )
        for table in self.streams:
            # Not a signal that was on its way as the kill came.
            self.expect_signal(table, killed + 0.1)
        if self.spectator:
            assert self.spectator.has_caught_up(), "The page in Chromium did not catch up."
            self.counts["times that the page in Chromium caught up"] += 1
        return ", ".join(f"{count} {fate}" for fate, count in sorted(fates.items()))

    def prepare(self):
        moves = [table.next_move() for table in self.tables]
        self.moves.update(map(str, moves))
        for table in self.tables:
            old = self.streams.get(table)
            if table.stream and not (old and old.path == table.stream):
                if old:
                    old.closed = True
                self.streams[table] = Stream(self.port, table.stream)
                self.expect_signal(table, 0)
            if self.spectator and isinstance(table, Battles):
                self.spectator.watch(f"/games/watch/{Game.objects.get(pk=table.id).spectator_key}/")
        return moves

    def kill(self, victim):
        doomed = [] if victim == "PostgreSQL" else [self.served.process.pid]
        if victim != "app":
            doomed += postgres_processes(self.served.data)
        for pid in doomed:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        return time.monotonic()

    def recover(self, victim):
        """Only the app is started from here. PostgreSQL is its business."""
        connection.close()
        if victim != "PostgreSQL":
            self.served.process.wait()
            self.serve()

        def answers():
            status = self.served.get("/healthz").status
            assert status in (200, 503), f"/healthz was answered with {status}."
            # A new connection may get through a moment before the server has cleared out its dead ones.
            return status == 200 and self.served.said.count("is away") == self.served.said.count("is back")

        eventually(answers)

    def settle(self, move, status):
        assert status in (*ACKNOWLEDGED, 503, None), f"{move} was answered with {status}."
        was_in = move.is_in()
        assert was_in or status not in ACKNOWLEDGED, f"{move} was acknowledged, and is not there."
        if not was_in:
            self.send_again(move)
            assert move.is_in(), f"{move} was sent again, and is not there."
        rows = move.table.rows()
        self.send_again(move)
        assert move.table.rows() == rows, f"{move} was sent again, and had a second effect."
        return "acknowledged" if status in ACKNOWLEDGED else f"unanswered and {'in' if was_in else 'out'}"

    def send_again(self, move):
        status = move.send(self.port)
        assert status in ACKNOWLEDGED, f"{move} was sent again, and answered with {status}."

    def expect_signal(self, table, since):
        deadline = time.monotonic() + CATCH_UP_SECONDS
        while self.streams[table].heard <= since:
            assert time.monotonic() < deadline, f"The {table.kind}'s stream heard nothing."
            time.sleep(0.01)

    def report(self):
        print(f"\nNothing was lost in {sum(map(len, self.recoveries.values()))} kills.")
        print(f"{self.moves.total():6} moves, of {len(self.moves)} kinds")
        print(f"{sum(table.games for table in self.tables):6} games and lists")
        for what, count in sorted(self.counts.items()):
            print(f"{count:6} {what}")
        for victim, seconds in self.recoveries.items():
            if seconds:
                middle, most = statistics.median(seconds), max(seconds)
                print(f"{len(seconds):6} kills of {victim}: back in {middle:.1f} s, and {most:.1f} s at most")
        print(", ".join(f"{move} {count}" for move, count in sorted(self.moves.items())))


def _writing():
    with connection.cursor() as cursor:
        cursor.execute(WRITING, [SERVER_NAME])
        return cursor.fetchone()[0]
