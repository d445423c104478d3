"""Damaged rows are named and passed over, and `arbiter db` checks, backs up and salvages."""
import json
import os
import random
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing

import pytest

from api import PERSON, Referee, record, refused
from harness import SOURCE, wait_until

PAGE = 4096
OLD_DATABASE = SOURCE / "tests/compat/v1/games.db"
CUP = """
name = "cup"
games = 4
[[entry]]
name = "one"
player = "random"
[[entry]]
name = "two"
player = "easy"
"""


def sql(box, statement, *values, database="a.db"):
    with closing(sqlite3.connect(box.path / database)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def listed(box, *flags, database="a.db"):
    return [game["id"] for game in box.json("games", "list", "--db", database, *flags)["games"]]


def exported(box, database):
    box.run("games", "export", "--db", database, "--out", "all.jsonl")
    return {int(json.loads(line)["id"]): line for line in (box.path / "all.jsonl").open()}


def problems(box, database="a.db"):
    return box.json("db", "check", "--db", database, status=1)["problems"]


def run_cup(box, database="a.db"):
    (box.path / "cup.toml").write_text(CUP)
    result = box.run("tournament", "run", "cup.toml", "--db", database, "--json")
    return json.loads(result.stdout), result.stderr


def fill(box, games=300):
    """Imported games, of which every tenth spills over several pages."""
    notes = "".join(f'[Note{number} "{"x" * 1000}"]\n' for number in range(12))
    (box.path / "many.pgn").write_text("".join(
        f'[Black "b{number}"]\n[Site "{"s" * 300}"]\n{"" if number % 10 else notes}1. f5 d6\n'
        for number in range(games)))
    box.run("games", "import", "many.pgn", "--db", "a.db")


def zero_pages(path, numbers):
    with open(path, "r+b") as file:
        for number in numbers:
            file.seek((number - 1) * PAGE)
            file.write(bytes(PAGE))


def pages_of(box, table, kind):
    return [number for number, in sql(
        box, "SELECT pageno FROM dbstat WHERE name = ? AND pagetype = ?", table, kind)]


BAD_BLOBS = pytest.mark.parametrize(
    "blob", ["x'ffffffff'", "x''", "zeroblob(900)", "substr({}, 1, 21)"])


@BAD_BLOBS
def test_a_damaged_game_is_named_and_passed_over(box, blob):
    first, _ = run_cup(box)
    sql(box, f"UPDATE games SET record = {blob.format('record')} WHERE id = 2")
    for command in ("games", "list"), ("games", "export", "--out", "out.pgn"):
        assert "game 2 is damaged" in box.run(*command, "--db", "a.db").stderr
    assert listed(box) == listed(box, "--name", "ONE", "--event", "cup") == [4, 3, 1]
    assert list(exported(box, "a.db")) == [1, 3, 4]
    assert "game 2 is damaged" in box.run("games", "show", 2, "--db", "a.db", status=1).stderr
    assert problems(box) == ["game 2 cannot be read"]

    again, said = run_cup(box)
    assert "game 2" in said and again == first and listed(box) == [5, 4, 3, 1]
    assert "damaged" not in run_cup(box)[1]


def test_a_game_with_an_impossible_move_is_left_out_of_an_export(box):
    run_cup(box)
    game = record.GameRecord.FromString(sql(box, "SELECT record FROM games WHERE id = 3")[0][0])
    game.moves[5].text = "z9"
    sql(box, "UPDATE games SET record = ? WHERE id = 3", game.SerializeToString())
    said = box.run("games", "export", "--out", "out.ggf", "--db", "a.db").stderr
    assert "game 3 is damaged" in said and "move 6" in said
    assert box.json("games", "verify", "out.ggf")["valid"] == 3
    assert "game 3 is damaged: move 6" in problems(box)[0]


def test_a_damaged_game_that_was_under_way_stops_neither_a_command_nor_the_server(box):
    server = box.serve("--db", "a.db")
    broken, sound = (Referee(server).create(PERSON, PERSON)[0] for _ in range(2))
    sound.move("f5")
    server.process.kill()
    server.process.wait()
    sql(box, "UPDATE games SET record = x'ff' WHERE id = ?", broken.game_id)
    said = box.run("match", "random", "random", "--games", 1, "--db", "a.db").stderr
    assert f"game {broken.game_id} is damaged" in said
    referee = Referee(box.serve("--db", "a.db"))
    assert referee.ListGames().damaged_game_ids == [broken.game_id]
    referee.ResumeGame(game_id=sound.game_id, seat_token=sound.token)
    with refused("DATA_LOSS", f"game {broken.game_id} is damaged"):
        referee.ResumeGame(game_id=broken.game_id, seat_token=broken.token)


def test_the_games_on_a_zeroed_page_are_named_and_the_rest_are_listed(box):
    fill(box)
    zero_pages(box.path / "a.db", [pages_of(box, "games", "leaf")[3]])
    lost = set(range(1, 301)) - set(listed(box))
    assert 0 < len(lost) < 15
    said = box.run("games", "list", "--db", "a.db").stderr
    assert all(f"game {game} is damaged" in said for game in lost)
    assert {f"game {game} cannot be read" for game in lost} <= set(problems(box))


@pytest.mark.parametrize("columns", [["standings"], ["summary"], ["summary", "standings"]])
@pytest.mark.parametrize("blob", ["x'ffff'", "x''"])
def test_damaged_standings_are_rebuilt_from_the_games(box, columns, blob):
    def damage():
        for column in columns:
            sql(box, f"UPDATE tournaments SET {column} = {blob}")

    def untimed():
        cup = referee.GetTournament(name="cup", with_cross_table=True).tournament
        cup.summary.started_ms = cup.summary.updated_ms = 0
        return cup

    first, _ = run_cup(box)
    referee = Referee(box.serve("--db", "a.db"))
    before = untimed()
    damage()
    assert problems(box) == ["the standings of 'cup' are damaged"]
    assert referee.ListTournaments().tournaments[0].games == 4
    assert untimed() == before and box.json("db", "check", "--db", "a.db")["ok"]
    damage()
    again, said = run_cup(box)
    assert again == first and "rebuilt" in said and listed(box) == [4, 3, 2, 1]


def test_damaged_standings_of_version_1_are_counted_from_the_games(box):
    def points():
        cup = referee.GetTournament(name="cup").tournament
        return {standing.tally.name: (standing.rank, standing.points) for standing in cup.standings}

    shutil.copy(OLD_DATABASE, box.path / "a.db")
    referee = Referee(box.serve("--db", "a.db"))
    before = points()
    sql(box, "UPDATE tournaments SET standings = x'ff'")
    assert points() == before and len(before) == 2


def test_a_damaged_profile_is_rebuilt_from_the_games(box):
    def resign():
        seat, = referee.create({"name": "ada"}, "adaptive")
        seat.move("f5")
        seat.ResignGame()

    referee = Referee(box.serve("--db", "a.db"))
    box.run("players", "set", "ada", "--level", 3, "--db", "a.db")
    for _ in range(5):
        resign()
    sql(box, "UPDATE profiles SET profile = x'ff'")
    assert problems(box) == ["the profile of 'ada' at reversi is damaged"]
    profile, = referee.ListProfiles().profiles
    assert (profile.level, profile.losses) == (2, 5)
    resign()
    assert referee.GetProfile(name="ada").profile.losses == 6
    assert box.json("db", "check", "--db", "a.db")["ok"]


def test_a_lost_counter_never_gives_a_new_game_the_id_of_a_stored_one(box):
    fill(box, 3)
    sql(box, "DELETE FROM game_ids")
    box.run("match", "random", "random", "--games", 1, "--db", "a.db")
    assert listed(box) == [4, 3, 2, 1]


def test_a_backup_while_games_are_played_is_sound_private_and_has_all_that_was_acknowledged(box):
    referee = Referee(box.serve("--db", "a.db"))
    told = []
    games = referee.PlayMatch(players=["random"] * 2, settings={"games": 10_000}, with_records=True)

    def follow():
        with refused("CANCELLED"):
            for update in games:
                told.extend(game.id for game in update.records)

    follower = threading.Thread(target=follow)
    follower.start()
    before = set(wait_until(lambda: list(told)))
    box.run("db", "backup", "b.db", "--db", "a.db")
    assert box.json("db", "check", "--db", "a.db")["ok"]
    games.cancel()
    follower.join()
    assert [path.name for path in box.path.glob("b.db*")] == ["b.db"]
    assert (box.path / "b.db").stat().st_mode & 0o777 == 0o600
    assert box.json("db", "check", "--db", "b.db")["ok"]
    assert before <= set(listed(box, database="b.db"))


@pytest.mark.parametrize("command", ["backup", "salvage"])
def test_a_copy_replaces_no_file_and_makes_up_no_database(box, command):
    fill(box, 2)
    (box.path / "notes.txt").write_text("Not a database, but long enough for a header. " * 9)
    for target in "a.db", "notes.txt":
        before = (box.path / target).read_bytes()
        assert "exists already" in box.run("db", command, target, "--db", "a.db", status=1).stderr
        assert (box.path / target).read_bytes() == before
    assert "no database x.db" in box.run("db", command, "b.db", "--db", "x.db", status=1).stderr
    assert "notes.txt" in box.run("db", command, "b.db", "--db", "notes.txt", status=1).stderr
    assert "no/b.db" in box.run("db", command, "no/b.db", "--db", "a.db", status=1).stderr
    assert not [*box.path.glob("[bx].db*"), *box.path.glob("arbiter-*")]


def test_an_old_database_is_backed_up_before_it_is_upgraded_and_a_check_leaves_it_old(box):
    def dump(database):
        with closing(sqlite3.connect(box.path / database)) as connection:
            return [*connection.iterdump(), *connection.execute("PRAGMA user_version")]

    shutil.copy(OLD_DATABASE, box.path / "a.db")
    before = dump("a.db")
    (box.path / "a.db.v1-backup").write_text("an earlier one")
    assert box.json("db", "check", "--db", "a.db")["ok"] and dump("a.db") == before
    assert "a.db.v1-backup-2" in box.run("games", "list", "--db", "a.db").stderr
    assert dump("a.db.v1-backup-2") == before != dump("a.db")
    assert box.json("db", "check", "--db", "a.db")["ok"] and listed(box, "--name", "ada")
    assert (box.path / "a.db.v1-backup").read_text() == "an earlier one"
    assert len(list(box.path.glob("*backup*"))) == 2


def salvage(box, database="a.db"):
    before = (box.path / database).read_bytes()
    (box.path / "saved.db").unlink(missing_ok=True)
    report = box.json("db", "salvage", "saved.db", "--db", database)
    assert (box.path / database).read_bytes() == before
    assert box.json("db", "check", "--db", "saved.db")["games"] == report["games"]
    return report


def test_salvage_of_a_sound_database_keeps_every_row_of_every_table(box):
    shutil.copy(OLD_DATABASE, box.path / "a.db")
    assert salvage(box)["games"] == len(listed(box))
    fill(box)
    run_cup(box)
    box.run("players", "claim", "ada", "--db", "a.db")
    assert salvage(box)["lost_pages"] == 0
    for table, in sql(box, "SELECT name FROM sqlite_schema WHERE type = 'table'"):
        everything = f"SELECT * FROM {table} ORDER BY 1, 2"
        if table == "games":  # protobuf writes a map in any order
            assert exported(box, "saved.db") == exported(box, "a.db")
        elif table != "game_ids" and not table.startswith(("arena", "checkpoints")):
            # The tests of arenas and of resuming a match fill those, and salvage them.
            assert sql(box, everything, database="saved.db") == sql(box, everything) != [], table


def test_salvage_loses_nothing_with_the_header_and_the_pages_that_lead_to_the_games(box):
    fill(box)
    whole = exported(box, "a.db")
    zero_pages(box.path / "a.db", [1, *pages_of(box, "games", "internal")])
    assert "db salvage" in box.run("games", "list", "--db", "a.db", status=1).stderr
    assert problems(box)
    assert salvage(box)["lost_games"] == [] and exported(box, "saved.db") == whole


@pytest.mark.parametrize("seed", range(4))
def test_salvage_keeps_exactly_the_games_whose_pages_are_left(box, seed):
    fill(box)
    whole = exported(box, "a.db")
    # SQLite's own account of which pages hold each game. An overflow page's path names its cell.
    pages, first = {}, 1
    tree = sql(box, "SELECT path, pageno, pagetype, ncell FROM dbstat WHERE name = 'games'")
    for leaf, number, _, cells in sorted(row for row in tree if row[2] == "leaf"):
        for cell in range(cells):
            pages[first + cell] = {number, *(row[1] for row in tree
                                             if row[0].startswith(f"{leaf}{cell:03x}+"))}
        first += cells
    count = (box.path / "a.db").stat().st_size // PAGE
    chance = random.Random(seed)
    gone = set(chance.sample(range(2, count), 12))
    zero_pages(box.path / "a.db", gone)
    if seed % 2:
        end = chance.randrange(count // 2, count)
        os.truncate(box.path / "a.db", end * PAGE + 2)
        gone |= set(range(end + 1, count + 1))
    assert problems(box)
    report = salvage(box)
    left = {game: line for game, line in whole.items() if not pages[game] & gone}
    assert exported(box, "saved.db") == left and len(left) < len(whole)
    assert report["lost_pages"] == len(gone) and set(report["lost_games"]) <= set(whole) - set(left)
    assert report["lost_games"]


def test_salvage_rebuilds_lost_standings_and_profiles_so_that_a_rerun_plays_nothing(box):
    first, _ = run_cup(box)
    box.run("play", "--as", "ada", "--db", "a.db", typed="f5\nresign\n")
    zero_pages(box.path / "a.db", [page for table in ("tournaments", "tournament_names", "profiles")
                                   for page in pages_of(box, table, "leaf")])
    report = salvage(box)
    assert (report["tournaments"], report["profiles"], report["claimed_names"]) == (1, 1, 1)
    assert box.json("players", "show", "ada", "--db", "saved.db")["losses"] == 1
    assert run_cup(box, "saved.db")[0] == first and len(listed(box, database="saved.db")) == 5


def test_salvage_takes_in_the_log_of_a_killed_referee_but_refuses_beside_a_live_one(box):
    server = box.serve("--db", "a.db")
    black, _ = Referee(server).create(PERSON, PERSON)
    black.move("f5")
    assert "stop it first" in box.run("db", "salvage", "b.db", "--db", "a.db", status=1).stderr
    server.process.kill()
    server.process.wait()
    zero_pages(box.path / "a.db", [1])
    assert salvage(box)["games"] == 1
    black.referee = Referee(box.serve("--db", "saved.db"))
    black.ResumeGame()
    assert [move.text for move in black.view().moves] == ["f5"]


def test_the_draft_of_a_killed_command_is_cleared_away_and_that_of_a_live_one_is_not(box):
    def start_writing(name):
        before = set(box.path.glob(".arbiter-*"))
        process = box.start("match", "random", "random", "--games", 1_000_000, "--jobs", 1,
                            "--out", name, stderr=subprocess.DEVNULL)
        return process, wait_until(lambda: set(box.path.glob(".arbiter-*")) - before)

    _, kept = start_writing("live.pgn")
    killed, _ = start_writing("killed.pgn")
    killed.kill()
    killed.wait()
    (box.path / f"arbiter-{'0' * 32}" / "objects").mkdir(parents=True)
    (box.path / "arbiter-master").mkdir()
    box.run("match", "random", "random", "--games", 1, "--out", "next.pgn")
    assert set(box.path.glob("*arbiter-*")) == {*kept, box.path / "arbiter-master"}
