"""Measures how much `arbiter tune` gains for a bot with three poor weights, and how long it takes.

It fails unless the run takes under five minutes, the SPRT that it prints accepts the result, and a
match of fixed length puts the gain above 100 Elo.

Example: /usr/bin/python3 tests/bench/tuning.py
"""
import argparse
import json
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from referee import ARBITER

BOT = Path(__file__).with_name("three_weights.cpp")
PARAMETERS = ["disc=5.0,-10,10", "corner=10,0,100", "mobility=0,-10,20"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", default="4000")
    parser.add_argument("--depth", default="4")
    parser.add_argument("--jobs", default="2")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        def run(*words: str) -> Any:
            return json.loads(subprocess.check_output([ARBITER, *words, "--json"], cwd=folder))

        began = time.monotonic()
        tuned = run("tune", f"{BOT}:depth={flags.depth}", "--games", flags.games, "--jobs",
                    flags.jobs, "--db", "games.db", *(f"--parameter={p}" for p in PARAMETERS))
        seconds = time.monotonic() - began
        print(f"{tuned['games']} games in {seconds:.1f} s, with the build: {tuned['parameters']}")

        test_words = shlex.split(tuned["command"])[1:]
        test = run(*test_words)
        print(f"SPRT: {test['verdict']} after {test['games']} games")

        # A test that stops early overstates the Elo.
        at = test_words.index("--sprt")
        match = run(*test_words[:at], "--games", "1000", *test_words[at + 2:])
        if match["error"] is None:
            print("1,000 games:", match["remark"])
            is_large = match["players"][0]["wins"] > 900
        else:
            print(f"1,000 games: {match['elo']:+.0f} +/- {match['error']:.0f} Elo")
            is_large = match["elo"] - match["error"] >= 100
    sys.exit(0 if seconds < 300 and test["verdict"] == "H1" and is_large else 1)


if __name__ == "__main__":
    main()
