"""A tournament that is run again counts the right games, and only those."""
import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from api import Referee, record
from fields import FAULTY, LADDER, RANDOM, hand_in, ladder_file, stored_games
from harness import BUILD, PATIENCE, SOURCE, wait_until


def run(box, *arguments):
    """The standings, and what was said on standard error."""
    done = box.run("tournament", "run", *arguments, "--json")
    return json.loads(done.stdout), done.stderr


def superseded(box, *flags):
    return {game["id"] for game in box.json("games", "list", *flags)["games"] if game["superseded"]}


@pytest.mark.parametrize("flags", [["--max-memory", 512], ["--max-threads", 2], ["--trusted"],
                                   ["--startup-time", "9s"], ["--reuse"]])
def test_a_changed_limit_plays_the_games_again_and_the_old_limit_gets_its_own_back(box, flags):
    source = ladder_file(box, 2, games=2)
    first, _ = run(box, source)
    assert "do not count" in run(box, source, *flags)[1]
    assert stored_games(box) == 4 and superseded(box) == {1, 2}
    assert run(box, source)[0] == first
    assert stored_games(box) == 4 and superseded(box) == {3, 4}


def test_settings_that_change_no_result_replay_nothing(box):
    source = ladder_file(box, 2, games=2)
    run(box, source)
    assert "do not count" not in run(box, source, "--jobs", 1, "--max-log", 1)[1]
    assert stored_games(box) == 2


def test_a_shard_must_have_the_limits_of_its_plan(box):
    planned = box.run("tournament", "plan", ladder_file(box, 2, games=2), "--shards", 1,
                      "--to", "work", "--max-memory", 512)
    assert "shard work K --max-memory=512" in planned.stdout
    assert "--max-memory 512" in box.run("tournament", "shard", "work", 0, status=2).stderr
    box.run("tournament", "shard", "work", 0, "--max-memory=512")
    assert box.json("tournament", "merge", "work") == run(box, "cup.toml", "--max-memory", 512)[0]
    assert stored_games(box) == 2


def test_the_games_of_a_changed_or_withdrawn_entry_are_superseded(box):
    folder = hand_in(box, {"ann.so": RANDOM, "bob.so": RANDOM, "cy.so": LADDER})
    (box.path / "club.pgn").write_text('[Event "class"]\n1. f5\n')
    box.run("games", "import", "club.pgn")
    run(box, "class", "--games", 2)
    assert superseded(box) == set()
    bobs = {game["id"] for game in box.json("games", "list", "--name", "bob")["games"]}
    shutil.copy(LADDER, folder / "bob.so")
    run(box, "class", "--games", 2)
    assert superseded(box) == bobs and box.run("games", "list").stdout.count("(superseded)") == 4
    (folder / "cy.so").unlink()
    assert run(box, "class", "--games", 2)[0]["games"] == 2
    assert len(superseded(box)) == 8


def two_folders_of_one_name(box):
    hand_in(box, {f"{course}/submissions/{name}.so": RANDOM
                  for course in "ab" for name in ("ann", "bob")})
    return "class/a/submissions", "class/b/submissions"


def test_a_second_folder_of_the_same_name_is_another_tournament(box):
    one, other = two_folders_of_one_name(box)
    first, _ = run(box, one, "--games", 2)
    second, said = run(box, other, "--games", 4)
    assert (first["name"], second["name"]) == ("submissions", "submissions-2")
    assert "another folder" in said and first["seed"] != second["seed"]
    (box.path / "link").symlink_to("class/a")
    assert run(box, "link/submissions/", "--games", 2)[0] == first
    assert run(box, other, "--games", 4)[0] == second
    assert stored_games(box) == 6 and superseded(box) == set()


def test_a_merge_does_not_overwrite_another_folders_tournament(box):
    one, other = two_folders_of_one_name(box)
    first, _ = run(box, one, "--games", 2)
    plan = ("--games", 2, "--shards", 1, "--to", "work", "--db", "cluster.db")
    box.run("tournament", "plan", other, *plan)
    assert "another tournament" in box.run("tournament", "plan", one, *plan, status=1).stderr
    box.run("tournament", "shard", "work", 0)
    assert box.json("tournament", "merge", "work")["name"] == "submissions-2"
    assert run(box, one, "--games", 2)[0] == first and stored_games(box) == 4


def test_a_folder_that_has_moved_goes_on_under_its_given_name(box):
    folder = hand_in(box, {"ann.so": RANDOM, "bob.so": LADDER})
    first, _ = run(box, "class", "--games", 2)
    folder.rename(box.path / "moved")
    assert run(box, "moved", "--name", "class", "--games", 2)[0] == first
    assert stored_games(box) == 2


def test_a_run_has_its_name_to_itself_while_its_entries_get_ready(box):
    # The engine says that it is being started, and then waits to be let go.
    engine = box.path / "engine"
    engine.write_text(f"#!/bin/sh\ntouch {box.path}/started\n"
                      f"until [ -e {box.path}/go ]; do sleep 0.05; done\n"
                      f"exec {BUILD}/bin/arbiter-engine gtp --depth 1\n")
    engine.chmod(0o755)
    (box.path / "cup.toml").write_text(
        'games = 1\nbaselines = ["random"]\n[[entry]]\nname = "e"\nplayer = "gtp:cmd=./engine"')
    command = ("tournament", "run", "cup.toml", "--trusted", "--startup-time", f"{PATIENCE}s")
    first = box.start(*command)
    wait_until((box.path / "started").exists)
    assert "running already" in box.run(*command, status=1).stderr
    first.kill()
    first.wait()
    (box.path / "go").touch()
    assert box.json(*command)["finished"]


def swap_the_winner(game):
    game.result.winner = 1 - game.result.winner


def blame_the_winner(game):
    game.result.winner, game.result.loser = 1 - game.result.winner, game.result.winner


def drop_a_move(game):
    del game.moves[0]


DAMAGE = pytest.mark.parametrize("second, damage", [
    (LADDER, swap_the_winner), (LADDER, blame_the_winner), (LADDER, drop_a_move),
    (FAULTY / "crashes.so", swap_the_winner), (FAULTY / "crashes.so", blame_the_winner)])


def damaged(data, damage):
    game = record.GameRecord.FromString(data)
    damage(game)
    return game.SerializeToString()


@DAMAGE
def test_a_stored_game_whose_result_does_not_fit_its_moves_is_played_again(box, second, damage):
    hand_in(box, {"a.so": RANDOM, "b.so": second})
    flags = ("class", "--games", 2, "--seed", 1)
    sound, _ = run(box, *flags)
    with closing(sqlite3.connect(box.path / "xdg/arbiter/arbiter.db")) as database, database:
        data, = database.execute("SELECT record FROM games WHERE id = 1").fetchone()
        database.execute("UPDATE games SET record = ? WHERE id = 1", [damaged(data, damage)])
    again, said = run(box, *flags)
    assert again == sound and "damaged" in said and "game 1" in said
    assert "damaged" not in run(box, *flags)[1]
    assert stored_games(box) == 3 and superseded(box) == {1}


@DAMAGE
def test_such_a_game_in_a_journal_is_played_again_by_its_shard(box, second, damage):
    hand_in(box, {"a.so": RANDOM, "b.so": second})
    flags = ("class", "--games", 1, "--seed", 1)
    box.run("tournament", "plan", *flags, "--shards", 1, "--to", "work")
    box.run("tournament", "shard", "work", 0)
    journal, = box.path.glob("work/games/*")
    data = damaged(journal.read_bytes()[2:], damage)  # after its length, a varint of two bytes
    journal.write_bytes(bytes([len(data) % 128 + 128, len(data) // 128]) + data)
    assert "missing shard 0" in box.run("tournament", "merge", "work", status=1).stderr
    assert "played 1 game" in box.run("tournament", "shard", "work", 0).stdout
    assert box.json("tournament", "merge", "work") == run(box, *flags, "--db", "one.db")[0]


def test_a_tournament_of_version_1_is_shown_and_says_so_before_it_is_played_again(box):
    for name in "games.db", "cup.toml":
        shutil.copy(SOURCE / "tests/compat/v1" / name, box.path)
    flags = ("--event", "cup", "--db", "games.db")
    old = {game["id"] for game in box.json("games", "list", *flags)["games"]}
    assert len(old) == 2 and superseded(box, *flags) == set()
    referee = Referee(box.serve("--db", "games.db"))
    stored = referee.GetTournament(name="cup").tournament
    assert [standing.tally.games for standing in stored.standings] == [2, 2]

    (box.path / "other").mkdir()
    shutil.copy(box.path / ladder_file(box, 2, games=1), box.path / "other")
    unnamed, said = run(box, "other/cup.toml", "--db", "games.db")
    assert unnamed["name"] == "cup-2" and "Arbiter 1.0" in said
    assert referee.GetTournament(name="cup").tournament == stored

    process = box.start("tournament", "run", SOURCE / "tests/compat/v1/cup.toml",
                        "--db", "games.db", stderr=subprocess.STDOUT)
    said = process.communicate(timeout=PATIENCE)[0].splitlines()[0]
    assert "Arbiter 1.0" in said and "played again" in said
    assert process.returncode == 0 and superseded(box, *flags) == old


def test_slurm_gets_a_failed_shard_again_and_the_standings_are_those_of_one_run(box):
    """With stand-ins for Slurm's commands. slurm_cluster.py uses the real ones."""
    stand_ins = {"squeue": "", "sbatch": """
        for word; do case $word in --array=*) shards=${word#*=};; --wrap=*) job=${word#*=};; esac
        done
        [ -e failed ] || { touch failed; shards=0; }
        for shard in $(echo $shards | tr , ' '); do SLURM_ARRAY_TASK_ID=$shard sh -c "$job"; done
        """}
    for name, script in stand_ins.items():
        (box.path / name).write_text(f"#!/bin/sh\n{script}\n")
        (box.path / name).chmod(0o755)
    box.environment["PATH"] = f"{box.path}{os.pathsep}{box.environment['PATH']}"
    flags = (ladder_file(box, 3, games=2, seed=3), "--max-memory", 512)
    result, said = run(box, *flags, "--slurm", "--shards", 2, "--to", "shared 'folder'")
    assert "Submitting shards 0, 1\n" in said and "Submitting shard 1\n" in said
    assert result == run(box, *flags, "--db", "one.db")[0]
    (box.path / "sbatch").write_text("#!/bin/sh\necho no such partition >&2; exit 1\n")
    failed = box.run("tournament", "run", *flags, "--games", 4, "--slurm", status=1)
    assert "sbatch failed: no such partition" in failed.stderr


def test_the_stored_settings_give_the_jobs_that_memory_allows(box):
    run(box, ladder_file(box, 2, games=1), "--max-memory", 1000000)
    assert Referee(box.serve()).GetTournament(name="cup").tournament.settings.jobs == 1
