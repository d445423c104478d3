"""Time and memory of a double round robin of instant games, with a tenth of the entries faulty.

usage: tournament_scale.py FOLDER ENTRIES [FLAG...]     after ./dev build

The flags go to `arbiter tournament run`. A second run in the same folder has no games to play, so
with --html and the like it measures the outputs alone.
"""
import json
import os
import subprocess
import sys
import time
from pathlib import Path

BUILD = Path(os.environ.get("ARBITER_BUILD", Path(__file__).resolve().parents[2] / "build"))
FAULTS = ["crashes", "cheats", "throws", "exits"]


def hand_in(folder: Path, entries: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(entries):
        plugin = BUILD / "lib/arbiter/plugins/random.so"
        if number % 10 == 0:
            plugin = BUILD / f"tests/faulty_plugins/{FAULTS[number // 10 % len(FAULTS)]}.so"
        # A tail of its own makes each entry a version of its own.
        (folder / f"student {number:03}.so").write_bytes(plugin.read_bytes() + b"%d" % number)


def measure(folder: Path, *flags: str) -> None:
    command = [str(BUILD / "bin/arbiter"), "tournament", "run", "class", "--db", "games.db",
               "--games", "2", "--seed", "1", "--json", *flags]
    began = time.monotonic()
    with open(folder / "standings.json", "w") as out:
        _, status, usage = os.wait4(subprocess.Popen(command, cwd=folder, stdout=out).pid, 0)
    seconds = time.monotonic() - began
    if status != 0:
        raise SystemExit("the tournament failed")
    result = json.loads((folder / "standings.json").read_text())
    cpu = usage.ru_utime + usage.ru_stime
    print(f"{len(result['players'])} entries: {result['games']} games, {seconds:.1f} s, "
          f"{cpu:.1f} s of CPU ({1000 * cpu / result['games']:.2f} ms a game), "
          f"{usage.ru_maxrss / 1024:.0f} MB", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        raise SystemExit(__doc__)
    hand_in(Path(sys.argv[1]) / "class", int(sys.argv[2]))
    measure(Path(sys.argv[1]), *sys.argv[3:])
