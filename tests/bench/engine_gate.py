#!/usr/bin/python3
"""Tests each file of weights against the one before it, by SPRT in the referee.

    tests/bench/engine_gate.py training/{1..8}.weights

Both sides search to depth 4 from the balanced openings. It exits with 1 at the first file that is
not shown to be stronger.
"""
import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

BUILD = Path(os.environ.get("ARBITER_BUILD", Path(__file__).resolve().parents[2] / "build"))


def champion_with(weights: str, plugin: Path) -> str:
    """A copy of the plugin reads the data folder beside it."""
    shutil.copy(BUILD / "lib/arbiter/plugins/champion.so", plugin)
    plugin.with_suffix(".data").mkdir()
    shutil.copy(weights, plugin.with_suffix(".data") / "weights.zst")
    return f"{plugin}:depth=4"


def is_stronger(new: str, old: str) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        result = json.loads(subprocess.check_output([
            str(BUILD / "bin/arbiter"), "match", champion_with(new, folder / "new.so"),
            champion_with(old, folder / "old.so"), "--openings", "balanced", "--games", "2000",
            "--sprt", "0,20", "--reuse", "--seed", "1", "--db", f"{folder}/games.db", "--json"]))
    lead = result["remark"] if result["error"] is None else (
        f"{result['elo']:+.0f} ± {result['error']:.0f} Elo")
    print(f"{new} against {old}: {result['verdict']} after {result['games']} games, {lead}",
          flush=True)
    return result["verdict"] == "H1"


if __name__ == "__main__":
    if len(sys.argv) < 3:
        raise SystemExit(__doc__)
    for file in sys.argv[1:]:  # The engine says what is wrong with one that does not load.
        if subprocess.run([BUILD / "bin/arbiter-engine", "analyze", "--depth", "1", "--weights",
                           file], stdout=subprocess.DEVNULL).returncode != 0:
            raise SystemExit(2)
    if not all(is_stronger(new, old) for old, new in itertools.pairwise(sys.argv[1:])):
        raise SystemExit(1)
