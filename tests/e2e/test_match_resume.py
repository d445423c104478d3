"""Continuing an interrupted match, and each player's own name and clock."""
import json
import shutil
import signal
import subprocess

import pytest

from course import StandInServer
from fields import LADDER, RANDOM, stored_games
from harness import PATIENCE, wait_until
from players import held_player, play, read_games, shell_player

QUICK = "--option", "size=4", "--clock", 100


def interrupt(box, *arguments, stop=signal.SIGINT):
    """Stops a match once it has stored a game."""
    before = stored_games(box)
    process = box.start("match", *arguments, "--json", stderr=subprocess.PIPE)
    wait_until(lambda: stored_games(box) > before or process.poll() is not None)
    process.send_signal(stop)
    return process.communicate(timeout=PATIENCE)


def moves_in(path):
    return [[move["text"] for move in game["moves"]] for game in read_games(path)]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["interrupted", "killed"])
def test_a_continued_test_ends_as_an_unbroken_one(box, stop):
    match = ("random", *held_player(box, 10), "--option", "size=6", "--sprt", "0,100", "--seed", 1,
             "--out", "games.jsonl")
    errors = interrupt(box, *match, "--jobs", 1, stop=stop)[1]
    assert stop == signal.SIGKILL or "the same command continues it" in errors
    (box.path / "hold").unlink()
    before = stored_games(box)
    continued = box.json("match", *match, "--jobs", 2)
    assert continued["verdict"] and 0 < continued["resumed"] == before < continued["games"]
    games = moves_in(box.path / "games.jsonl")
    assert box.json("match", *match) == {**continued, "resumed": 0}
    assert moves_in(box.path / "games.jsonl") == games


@pytest.mark.parametrize("game", [QUICK, ["--game", "blackjack", "--option", "rounds=1"]],
                         ids=["two seats", "one seat"])
def test_a_match_keeps_its_unguessable_seed_and_plays_no_game_twice(box, game):
    match = "random", *held_player(box, 10), *game, "--games", 20
    first = json.loads(interrupt(box, *match, "--jobs", 1)[0])
    (box.path / "hold").unlink()
    continued = box.json("match", *match)
    assert continued["seed"] == first["seed"] and continued["resumed"] >= first["games"]
    assert continued["finished"] and continued["games"] == stored_games(box)


def test_a_match_starts_again_if_told_to_or_if_a_player_has_changed(box):
    shutil.copy(RANDOM, box.path / "mine.so")
    match = "./mine.so", "easy", *QUICK, "--games", 1_000_000
    seeds = [json.loads(interrupt(box, *match, *flags)[0])["seed"]
             for flags in ([], ["--fresh"], [])]
    assert seeds[0] != seeds[1] == seeds[2]
    shutil.copy(LADDER, box.path / "mine.so")
    assert json.loads(interrupt(box, *match)[0])["resumed"] == 0


def test_a_match_starts_again_if_a_file_beside_a_programs_script_has_changed(box):
    shell_player(box, ":")
    (box.path / "bot/weights.txt").write_text("1")
    match = "program:cmd=sh bot/play.sh", "easy", *QUICK, "--games", 1_000_000
    seeds = [json.loads(interrupt(box, *match)[0])["seed"] for _ in range(2)]
    (box.path / "bot/weights.txt").write_text("20")
    assert seeds[0] == seeds[1] != json.loads(interrupt(box, *match)[0])["seed"]


def test_a_match_with_a_server_starts_again_since_that_may_have_changed(box):
    match = f"course:port={StandInServer().port}", "random", "--games", 100_000, "--jobs", 1
    first, errors = interrupt(box, *match)
    assert "continues it" not in errors
    second = json.loads(interrupt(box, *match)[0])
    assert second["resumed"] == 0 and second["seed"] != json.loads(first)["seed"]


def test_salvage_keeps_an_unfinished_match(box):
    match = "random", "easy", *QUICK, "--games", 1_000_000
    seed = json.loads(interrupt(box, *match)[0])["seed"]
    database = box.path / "xdg/arbiter/arbiter.db"
    box.run("db", "salvage", "saved.db")
    (box.path / "saved.db").replace(database)
    assert json.loads(interrupt(box, *match)[0])["seed"] == seed


def test_each_player_has_its_own_name_and_clock_in_either_seat(box):
    games = play(box, "easy", "easy", "--name1", "Slow one", "--clock", "50+1", "--clock2", "20",
                 "--move-time2", "9s", games=2)
    for seat in games[0]["seats"] + games[1]["seats"]:
        clock = [int(seat["clock"][key]) // 10**6
                 for key in ("bank_us", "increment_us", "move_limit_us")]
        assert clock == {"Slow one": [50, 1, 0], "easy": [20, 0, 9]}[seat["name"]]
    shown = box.run("match", "easy", "easy", "--clock1", "5", "--games", 2).stdout
    assert "easy (1)  5s " in shown and "easy (2)  10s+100ms" in shown


@pytest.mark.parametrize("arguments, cause", [
    (["random", "easy", "--name1", "EASY"], "both players have the name"),
    (["random", "easy", "--name2", "x" * 65], "64 bytes at most"),
    (["random", "easy", "--clock2", "soon"], "soon"),
    (["random", "--game", "blackjack", "--name2", "other"], "a player that is not there")])
def test_a_bad_name_or_clock_is_refused(box, arguments, cause):
    assert cause in box.run("match", *arguments, status=2).stderr
