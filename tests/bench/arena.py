"""A class uploads in the last minute, and the server is killed half way through.

Each student uploads C++ source of another strength, and then follows the arena as the page does.
Prints whether every receipt was honoured, how quick the page's calls were, and the time until every
upload is checked, has a rank, and has a settled rating.

Example: /usr/bin/python3 tests/bench/arena.py --students 200
"""
import argparse
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Callable

import grpc
import websocket

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from arenas import Arena, messages  # noqa: E402
from harness import Sandbox  # noqa: E402
from web_client import CallError, PageSocket  # noqa: E402

REFRESH = 2.0  # seconds between one student's looks at the arena
GRACE = 5.0  # seconds from the last upload's start to the deadline
SOURCE = """#include <arbiter/reversi/player.hpp>
using namespace arbiter::reversi;
Square choose(const Position& position, arbiter::Turn& turn) {
  Square best = turn.random().pick(position.legal_moves());
  if (turn.random().below(%d) >= %d) return best;
  const auto replies = [&](Square move) { return position.play(move).legal_moves().size(); };
  for (const Square move : position.legal_moves()) {
    if (replies(move) < replies(best)) best = move;
  }
  return best;
}
ARBITER_PLAYER(choose)
"""


class Term(Arena):
    listeners = ("grpc", "http")


def until_served(call: Callable[[], Any]) -> Any:
    """Tries again while the server is away, as a student would."""
    while True:
        try:
            return call()
        except grpc.RpcError as failure:
            if failure.code() != grpc.StatusCode.UNAVAILABLE:
                raise
            time.sleep(0.1)


def follow(arena: Term, ids: list[str], times: list[float], done: threading.Event) -> None:
    """Each of these students asks for their own entry, in turn."""
    while not done.is_set():
        for who in ids:
            began = time.monotonic()
            try:
                arena[who].GetArena()
                times.append(time.monotonic() - began)
            except grpc.RpcError:
                pass  # the server is away
            if done.wait(began + REFRESH / len(ids) - time.monotonic()):
                return


def watch(arena: Term, pause: float, times: list[float], done: threading.Event) -> None:
    """Asks for the leaderboard through the page's socket."""
    while not done.wait(0.1):
        try:
            page = PageSocket(arena.server.addresses["http"])
            while not done.is_set():
                began = time.monotonic()
                page.call("GetLeaderboard", arena=arena.name)
                times.append(time.monotonic() - began)
                done.wait(began + pause - time.monotonic())
        except (OSError, ValueError, CallError, websocket.WebSocketException):
            pass  # the server is away


def describe(what: str, times: list[float]) -> None:
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    print(f"{what}: {len(times)} calls, median {1000 * cuts[49]:.0f} ms, "
          f"99% within {1000 * cuts[98]:.0f} ms, slowest {1000 * max(times):.0f} ms")


def measure(box: Sandbox, students: int, seconds: float) -> None:
    ids = [f"s{number:03}" for number in range(students)]
    arena = Term(box, roster="id\n" + "\n".join(ids), baselines=["random", "easy"], clock="10+0.1")
    members = [arena[who] for who in ids]
    began = time.monotonic()
    arena.operator.UpdateArena(deadline_ms=int(1000 * (time.time() + seconds + GRACE)))
    upload_times: list[float] = []
    entry_times: list[float] = []
    board_times: list[float] = []

    def upload(number: int) -> Any:
        time.sleep(max(0, began + seconds * number / students - time.monotonic()))
        start = time.monotonic()
        source = (SOURCE % (students, number)).encode()
        receipt = until_served(lambda: members[number].send(source, "bot.cpp"))
        upload_times.append(time.monotonic() - start)
        return receipt

    done = threading.Event()
    sockets = min(students, 20)
    with ThreadPoolExecutor(students + 2 * sockets) as pool:
        try:
            for first in range(sockets):
                pool.submit(follow, arena, ids[first::sockets], entry_times, done)
                pool.submit(watch, arena, REFRESH * sockets / students, board_times, done)
            uploads = [pool.submit(upload, number) for number in range(students)]
            time.sleep(seconds / 2)
            arena.kill()
            print(f"killed with {sum(one.done() for one in uploads)} receipts given", flush=True)
            arena.start()
            receipts = [one.result() for one in uploads]
            last_upload = time.monotonic()
            for goal, is_reached in [
                ("checked", lambda board: board.pending == 0),
                ("ranked", lambda board: all(row.rank for row in board.rows)),
                ("settled", lambda board: board.idle),
            ]:
                while not is_reached(board := arena.operator.GetLeaderboard().leaderboard):
                    time.sleep(0.5)
                print(f"all {goal} {time.monotonic() - last_upload:.0f} s after the last upload, "
                      f"with {board.games} games", flush=True)
        finally:
            done.set()

    honoured = 0
    for member, receipt in zip(members, receipts):
        version = member.GetVersion(number=receipt.number).version
        honoured += (version.state, version.hash) == (messages.VERSION_STATE_ACCEPTED, receipt.hash)
    print(f"{honoured} of {len(receipts)} receipts honoured")
    describe("uploads, with the restart", upload_times)
    describe("a student's own entry, over gRPC", entry_times)
    describe("the leaderboard, through the page's socket", board_times)
    if honoured != students:
        raise SystemExit("an upload was lost")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=60, help="over which they upload")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        box = Sandbox(Path(folder))
        try:
            measure(box, arguments.students, arguments.seconds)
        finally:
            box.close()


if __name__ == "__main__":
    main()
