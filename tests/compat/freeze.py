#!/usr/bin/python3
"""Remakes the generated files in v1/ from the programs in the build folder.

Only for use before a release: afterwards those files are what users have, and never change.
"""
import json
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))

import promises  # noqa: E402
from harness import SOURCE, Sandbox  # noqa: E402
from promises import FROZEN  # noqa: E402

DATABASE = ("--db", "games.db")


def freeze_json(name, value):
    (FROZEN / name).write_text(json.dumps(value, sort_keys=True, indent=0) + "\n")


def fill_database(box):
    """A suspended game, a loss, a tournament, and a finished game of each kind."""
    play = ("play", "--as", "Ada", "--seed", 1, *DATABASE)
    box.run(*play, typed="f5\nsave game.save\nquit\n")
    box.run(*play, typed="f5\nresign\n")
    box.run("players", "set", "Ada", "--level", 4, *DATABASE)
    promises.run_tournament(box, *DATABASE)
    for template in sorted((SOURCE / "sdk/template").glob("*.cpp")):
        players = ["easy"] if template.stem == "blackjack" else ["easy", "medium"]
        box.run("match", *players, "--game", template.stem, "--games", 1, "--seed", 1, *DATABASE)


def freeze_stored_forms(box):
    fill_database(box)
    for form in ("jsonl", *promises.TEXT_FORMATS):
        box.run("games", "export", "--out", FROZEN / f"games.{form}", *DATABASE)
    answers = promises.read_database(box, "games.db")
    del answers["records"]  # games.jsonl has them
    freeze_json("answers.json", answers)
    (FROZEN / "games.db").unlink(missing_ok=True)
    sqlite3.connect(box.path / "games.db").execute("VACUUM INTO ?", [str(FROZEN / "games.db")])
    shutil.copy(box.path / "game.save", FROZEN)


def main():
    shutil.copy(SOURCE / "sdk/include/arbiter/plugin.h", FROZEN)
    shutil.rmtree(FROZEN / "template", ignore_errors=True)
    shutil.copytree(SOURCE / "sdk/template", FROZEN / "template")
    promises.compile_protos(FROZEN / "api.binpb")
    with tempfile.TemporaryDirectory() as folder:
        box = Sandbox(Path(folder))
        freeze_json("commands.json", promises.describe_commands(box))
        freeze_json("json_keys.json", promises.describe_json(box))
        freeze_stored_forms(box)


if __name__ == "__main__":
    main()
