"""Plays one tournament with and without an audience on the web page, and compares the runs.

Example: /usr/bin/python3 tests/bench/spectators.py --spectators 200
"""
import argparse
import json
import os
import selectors
import socket
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import Sandbox, wait_until  # noqa: E402
from web_client import PageSocket  # noqa: E402

NAME = "lecture"
REFRESH = 2.0  # seconds between the page's requests for the newest games
BOARDS = 4
END = b"TOURNAMENT_STATE_FINISHED"


class Spectator:
    """Asks for what the tournament's page asks for, and takes in the bytes without parsing them."""

    def __init__(self, address, **options):
        self.page = PageSocket(address, **options)
        self.boards = []
        self.tail = b""
        self.bytes = 0
        self.saw_end = False

    def follow(self):
        self.page.start("WatchTournament", name=NAME, withCrossTable=True)

    def refresh(self, games):
        for board in self.boards:
            self.page.socket.send(f"{board} cancel")
        self.page.start("ListGames", event=NAME, pageSize=BOARDS)
        self.boards = [self.page.start("WatchGame", gameId=game["id"], withScene=True)
                       for game in games]

    def read(self):
        data = self.page.socket.sock.recv(1 << 20)
        assert data, "a spectator who reads was disconnected"
        self.bytes += len(data)
        self.saw_end |= END in self.tail + data
        self.tail = data[-len(END):]


def follow(address, count, tournament):
    """Until each reader has seen the end. Gives the bytes that they read."""
    scout = PageSocket(address)
    tiny_buffer = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)]
    audience = [Spectator(address, sockopt=tiny_buffer)]  # who never reads
    audience += [Spectator(address) for _ in range(count - 1)]
    readers = selectors.DefaultSelector()
    for spectator in audience[1:]:
        readers.register(spectator.page.socket.sock, selectors.EVENT_READ, spectator)
    process = tournament()
    wait_until(lambda: scout.call("ListTournaments")["tournaments"])
    for spectator in audience:
        spectator.follow()

    start = time.monotonic()
    refreshed = 0
    while not all(spectator.saw_end for spectator in audience[1:]):
        assert not process.poll(), "the tournament failed"
        for key, _ in readers.select(REFRESH / count):
            key.data.read()
        if time.monotonic() > start + refreshed * REFRESH / count:
            if refreshed % 20 == 0:
                games = scout.call("ListGames", event=NAME, pageSize=BOARDS)["games"]
            audience[refreshed % count].refresh(games)
            refreshed += 1
    return sum(spectator.bytes for spectator in audience)


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def run(box, spectators, games):
    """The games' moves, and the run's figures."""
    server = box.serve("--token-file", "token", listeners=("grpc", "http"))
    entries = ", ".join(f'"ladder:level={level}"' for level in range(2, 10))
    (box.path / "field.toml").write_text(f"baselines = [{entries}]\n")
    started = []

    def tournament():
        started.append(box.start(
            "tournament", "run", "field.toml", "--name", NAME, "--games", games, "--seed", 1,
            "--referee", server.addresses["grpc"], "--token-file", "token", "--out", "games.jsonl"))
        return started[0]

    own_cpu = time.process_time()
    read = follow(server.addresses["http"], spectators, tournament) if spectators else 0
    own_cpu = time.process_time() - own_cpu
    process = started[0] if started else tournament()
    process.communicate()
    assert process.returncode == 0
    records = [json.loads(line) for line in (box.path / "games.jsonl").read_text().splitlines()]
    span = (max(int(record["ended_ms"]) for record in records) -
            min(int(record["started_ms"]) for record in records)) / 1000
    moves = [[move["text"] for move in record["moves"]] for record in records]
    return moves, {"seconds": span, "server CPU": cpu_seconds(server.process),
                   "audience CPU": own_cpu, "MB read": read / 1e6}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spectators", type=int, default=200)
    parser.add_argument("--games", type=int, default=150, help="for each of the 28 pairings")
    parser.add_argument("--runs", type=int, default=3)
    flags = parser.parse_args()
    played, seconds = [], {0: [], flags.spectators: []}
    for spectators in list(seconds) * flags.runs:
        with tempfile.TemporaryDirectory() as folder:
            box = Sandbox(Path(folder))
            try:
                moves, figures = run(box, spectators, flags.games)
            finally:
                box.close()
        played.append(moves)
        seconds[spectators].append(figures["seconds"])
        print(f"{spectators:4} spectators, {len(moves)} games:",
              ", ".join(f"{name} {value:.2f}" for name, value in figures.items()), flush=True)
    alone, watched = map(statistics.median, seconds.values())
    same = all(moves == played[0] for moves in played)
    print(f"watched / alone: {watched / alone:.2f}; the games are {'' if same else 'NOT '}the same")
    return 0 if same else 1


if __name__ == "__main__":
    sys.exit(main())
