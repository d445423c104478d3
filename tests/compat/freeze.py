#!/usr/bin/python3
"""Writes the generated files of the version in the build folder into vMAJOR.MINOR.

Only for use before that version's release: afterwards they are what users have, and never change.
"""
import json
import re
import shutil
import signal
import sqlite3
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))

import promises  # noqa: E402
from api import Referee  # noqa: E402
from harness import SOURCE, Sandbox, wait_until  # noqa: E402

DATABASE = ("--db", "games.db")
TEMPLATES = SOURCE / "sdk/template"


def write_json(path, value):
    path.write_text(json.dumps(value, sort_keys=True, indent=0) + "\n")


def rows_in(box, table):
    database = sqlite3.connect(box.path / "games.db")
    return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def store_games(box):
    """A suspended game, a loss, a tournament, an import, and a finished game of each kind."""
    play = ("play", "--as", "Ada", "--seed", 1, *DATABASE)
    box.run(*play, typed="f5\nsave game.save\nquit\n")
    box.run(*play, typed="f5\nresign\n")
    box.run("players", "set", "Ada", "--level", 4, *DATABASE)
    promises.run_tournament(box, *DATABASE)
    (box.path / "import.txt").write_text("f5d6c3\n")
    box.run("games", "import", "import.txt", *DATABASE)
    for rules in box.json("rules", "list")["game_types"]:
        players = ["easy"] if rules["name"] == "blackjack" else ["easy", "medium"]
        box.run("match", *players, "--game", rules["name"], "--games", 1, "--seed", 1, *DATABASE)


def store_unfinished_match(box):
    before = rows_in(box, "games")
    match = box.start("match", "random", "champion:depth=8", "--games", 100, "--jobs", 1, *DATABASE)
    wait_until(lambda: rows_in(box, "games") > before)
    match.send_signal(signal.SIGINT)
    match.wait()


def store_arena(box, frozen):
    """A student, a team and an absentee; a refused upload, a challenge and a published final."""
    for name in ("arena.toml", "rubric.toml", "class.csv"):
        shutil.copy(promises.V1_1 / name, box.path)
    box.run("arena", "create", "arena.toml", *DATABASE)
    server = box.serve(*DATABASE)
    operator = Referee(server, (box.path / "games.db.token").read_text().strip())
    code = {who: operator.IssueCode(arena="term", id=who).account.code for who in ("ada", "di")}
    token = Referee(server).SignIn(code=code["ada"]).token
    write_json(frozen / "sign_ins.json", {"token": token, "code": code["di"]})
    (box.path / "broken.py").write_text("def choose(:\n")
    for who, path, status in (("ada", TEMPLATES / "reversi-variant.py", 0), ("ada", "broken.py", 1),
                              ("bo", TEMPLATES / "general/player.py", 0)):
        box.run("submit", "term", path, "--for", who, *DATABASE, status=status)
    operator.Challenge(arena="term", id="bo", opponent="random")
    wait_until(lambda: operator.GetLeaderboard(arena="term").leaderboard.idle)
    box.run("arena", "extend", "term", "ada", "--deadline", "2099-03-02T23:59:00Z", *DATABASE)
    box.run("arena", "final", "term", "--early", *DATABASE)
    box.run("arena", "set", "term", "--publish", *DATABASE)
    server.process.terminate()
    server.process.wait()


def drop_bundles(database):
    """A feedback page's script and style hold other people's code, which is not ours to commit."""
    for row, page in database.execute("SELECT rowid, content FROM arena_reports").fetchall():
        bare = re.sub(rb'(<style>|<script type="module">).*?(</style>|</script>)', rb"\1\2", page,
                      flags=re.DOTALL)
        database.execute("UPDATE arena_reports SET content = ? WHERE rowid = ?", [bare, row])
    database.commit()


def freeze_stored_forms(box, frozen):
    store_games(box)
    store_unfinished_match(box)
    store_arena(box, frozen)
    database = sqlite3.connect(box.path / "games.db")
    drop_bundles(database)
    tables = database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
    for table, in tables:
        assert rows_in(box, table) > 0, f"nothing would test the table {table}"
    (frozen / "games.db").unlink(missing_ok=True)
    database.execute("VACUUM INTO ?", [str(frozen / "games.db")])
    for form in ("jsonl", *promises.TEXT_FORMATS):
        box.run("games", "export", "--out", frozen / f"games.{form}", *DATABASE)
    answers = promises.read_database(box, "games.db")
    del answers["records"]  # games.jsonl has them
    write_json(frozen / "answers.json", answers)
    write_json(frozen / "arena.json", promises.read_arena(box, "games.db"))
    shutil.copy(box.path / "game.save", frozen)


def freeze_sdk(frozen):
    for folder in ("arbiter", "template"):
        shutil.rmtree(frozen / folder, ignore_errors=True)
        (frozen / folder).mkdir(parents=True)
    for header in ("plugin.h", "rules.h"):
        shutil.copy(SOURCE / "sdk/include/arbiter" / header, frozen / "arbiter")
    known = {path.read_bytes() for path in promises.HERE.glob("v*/template/*")}
    for template in {*TEMPLATES.rglob("*.cpp"), *TEMPLATES.glob("reversi.*")}:
        if template.read_bytes() not in known:
            shutil.copy(template, frozen / "template")


def main():
    with tempfile.TemporaryDirectory() as folder:
        box = Sandbox(Path(folder))
        frozen = promises.HERE / ("v" + re.search(r"\d+\.\d+", box.run("--version").stdout)[0])
        try:
            freeze_sdk(frozen)
            promises.compile_protos(frozen / "api.binpb")
            write_json(frozen / "commands.json", promises.describe_commands(box))
            write_json(frozen / "json_keys.json", promises.describe_json(box))
            freeze_stored_forms(box, frozen)
        finally:
            box.close()


if __name__ == "__main__":
    main()
