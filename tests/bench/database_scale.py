"""Time of each list, and of start-up, with a small database and a large one.

usage: /usr/bin/python3 database_scale.py FOLDER [SMALL LARGE]     after ./dev build

The sizes are in games, 100000 and 1000000 by default, for which FOLDER needs 4 GB. The databases
are written as Arbiter 1.0 would have, and then upgraded. Each time is a median, and the two sizes
take turns.
"""
import random
import shutil
import sqlite3
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from api import Referee, record  # noqa: E402
from harness import SOURCE, Sandbox  # noqa: E402

GAMES_IN_A_TOURNAMENT = 20_000
LISTS = [
    ("ListGames", {}),
    ("ListGames", {"name": "student 7"}),
    ("ListGames", {"name": "nobody"}),
    ("ListGames", {"event": "cup 0"}),
    ("ListGames", {"event": "none"}),
    ("ListGames", {"event": "cup 0", "name": "student 7"}),
    ("ListGames", {"event": "cup", "name": "student 7"}),
    ("ListGames", {"game": "qubic"}),
    ("ListGames", {"status": record.STATUS_SUSPENDED}),
    ("ListGames", {"status": record.STATUS_SUSPENDED, "name": "student 7"}),
    ("ListRecords", {}),
    ("ListRecords", {"name": "nobody"}),
    ("ListProfiles", {}),
    ("ListTournaments", {}),
]


def rows(played: list, count: int) -> Iterator[tuple]:
    chance = random.Random(1)
    for number in range(count):
        game = chance.choice(played)
        game.event = f"cup {number // GAMES_IN_A_TOURNAMENT}"
        for seat in game.seats:
            seat.name = f"student {chance.randrange(100)}"
        names = "".join(f"\n{seat.name}\n" for seat in game.seats)
        yield game.game, game.status, names, game.event, game.SerializeToString()


def fill(box: Sandbox, played: list, count: int) -> str:
    name = f"{count}.db"
    shutil.copy(SOURCE / "tests/compat/v1/games.db", box.path / name)
    with closing(sqlite3.connect(box.path / name)) as database, database:
        database.executemany("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, 0, ?)",
                             rows(played, count))
    began = time.monotonic()
    box.run("players", "list", "--db", name)
    print(f"{count} games: {(box.path / name).stat().st_size / 1e6:.0f} MB, "
          f"backed up and upgraded in {time.monotonic() - began:.1f} s", flush=True)
    (box.path / f"{name}.v1-backup").unlink()
    return name


def compare(what: str, work: Callable[[int], object], repeats: int) -> None:
    times: list[list[float]] = [[], []]
    for size in [0, 1] * repeats:
        began = time.perf_counter()
        work(size)
        times[size].append(1000 * (time.perf_counter() - began))
    small, large = map(statistics.median, times)
    print(f"{what:<58}{small:8.2f} ms{large:8.2f} ms{large / small:7.2f}", flush=True)


def measure(box: Sandbox, counts: list[int]) -> None:
    box.run("match", "random", "random", "--games", 20, "--db", "played.db")
    with closing(sqlite3.connect(box.path / "played.db")) as database:
        played = [record.GameRecord.FromString(row[0])
                  for row in database.execute("SELECT record FROM games")]
    files = [fill(box, played, count) for count in counts]
    print(f"{'':<58}{counts[0]:11}{counts[1]:11}  ratio")
    compare("arbiter games list --limit 1, from start to exit",
            lambda size: box.run("games", "list", "--limit", 1, "--db", files[size]), 15)
    referees = [Referee(box.serve("--db", name, "--log-level", "warning"),
                        (box.path / f"{name}.token").read_text().strip()) for name in files]
    for method, fields in LISTS:
        compare(f"{method} {fields}", lambda size: getattr(referees[size], method)(**fields), 101)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 4):
        raise SystemExit(__doc__)
    folder = Path(sys.argv[1]).resolve()
    folder.mkdir(parents=True)
    sandbox = Sandbox(folder)
    try:
        measure(sandbox, [int(word) for word in sys.argv[2:]] or [100_000, 1_000_000])
    finally:
        sandbox.close()
