"""A player is charged for its own time and for nobody else's."""
import os
import signal
import subprocess
import time

import pytest

from harness import wait_until
from players import descendants, faulty, forfeit, is_finished, play, read_games, shell_player

# For a longer run: ARBITER_CLOCK_GAMES=1000 ./dev test -R test_clocks
GAMES = int(os.environ.get("ARBITER_CLOCK_GAMES", 4))


def blacks_moves(game):
    return [move for move in game["moves"] if not move.get("seat") and move["text"] != "pass"]


@pytest.mark.parametrize("name", ["thinks", "thinks_in_thread"])
def test_a_plugin_that_uses_most_of_its_limit_never_loses_on_a_busy_machine(box, name):
    cores = len(os.sched_getaffinity(0))
    box.processes += [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(cores)]
    games = play(box, faulty(name, 16), "random", "--move-time", "20ms", "--jobs", 4 * cores,
                 games=GAMES)
    assert [game["result"].get("reason") for game in games if not is_finished(game)] == []


FORKS_TO_THINK = """import os, sys, time
for command, *words in map(str.split, sys.stdin):
    if command == "legal":
        move = words[0]
    elif command == "go":
        if os.fork() == 0:
            while time.process_time() < 0.01: pass
            os._exit(0)
        os.wait()
        print("@move", move, flush=True)
    elif command in ("hello", "start"):
        print("@plays *" if command == "hello" else "@ready", flush=True)
"""


@pytest.mark.parametrize("start, limit", [("", "18ms"), ("exec /usr/bin/python3 think.py", "38ms")],
                         ids=["sh", "python"])
def test_a_program_whose_children_think_never_loses_on_a_busy_machine(box, start, limit):
    cores = len(os.sched_getaffinity(0))
    box.processes += [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(cores)]
    player = shell_player(box, "move=$(echo $move | cat)", before=start)
    (box.path / "bot/think.py").write_text(FORKS_TO_THINK)
    games = play(box, player, "random", "--move-time", limit, "--jobs", 4 * cores, games=GAMES)
    assert [game["result"].get("reason") for game in games if not is_finished(game)] == []


@pytest.mark.parametrize("name, milliseconds, limit, with_hosts", [
    ("thinks", 16, "20ms", False),
    ("thinks", 16, "20ms", True),
    ("sleeps", 16, "200ms", False),
    ("sleeps", 16, "200ms", True),
    ("ordinary", None, "200ms", False),
])
def test_nobody_loses_while_the_referee_is_stopped(box, name, milliseconds, limit, with_hosts):
    # The opponent stays awake, since a sleeper can be charged for time that a hypervisor takes.
    match = box.start("match", faulty(name, milliseconds), faulty("thinks", 5), "--games", 2,
                      "--jobs", 2, "--move-time", limit, "--out", "games.jsonl",
                      start_new_session=True)
    wait_until(lambda: len(descendants(match.pid)) >= 5)
    stopped = [match.pid, *(descendants(match.pid) if with_hosts else [])]
    for pid in stopped:
        os.kill(pid, signal.SIGSTOP)
    time.sleep(1)
    # The referee goes last: while it runs, it takes a stopped player for one that sleeps.
    for pid in reversed(stopped):
        os.kill(pid, signal.SIGCONT)
    assert match.wait() == 0
    assert [game["result"].get("reason") for game in read_games(box.path / "games.jsonl")
            if not is_finished(game)] == []


def test_each_move_records_its_times_and_sleep_is_charged(box):
    game, = play(box, faulty("sleeps", 10))
    moves = [{key: int(move.get(f"{key}_us", 0)) for key in ("charged", "wall", "cpu", "delay")}
             for move in blacks_moves(game)]
    assert all(move["wall"] == move["charged"] + move["delay"] >= 10_000 for move in moves)
    assert sum(move["charged"] for move in moves) > 5_000 * len(moves)
    assert sum(move["cpu"] for move in moves) < 2_000 * len(moves)


@pytest.mark.parametrize("sleep", ["sleep 0.3", "read -r -t 0.3 line"], ids=["child", "itself"])
def test_a_programs_sleep_is_charged(box, sleep):
    player = shell_player(box, f'[ "$slept" ] && exit; {sleep}; slept=1')
    game, = play(box, player.replace("=sh", "=bash"))
    assert int(game["moves"][0]["charged_us"]) > 50_000


@pytest.mark.parametrize("name, target", [("answers_early", None), ("crowds", 15)])
def test_no_trick_buys_time(box, name, target):
    game, = play(box, faulty(name, target), "random", "--move-time", "5ms")
    assert forfeit(game)[0] == "ENDING_TIMEOUT" and not game.get("moves")


def test_the_best_move_so_far_is_played_at_the_deadline_and_the_game_goes_on(box):
    game, = play(box, faulty("overstays"), "random", "--move-time", "30ms")
    assert is_finished(game) and game["moves"][0]["text"] == "e6"
    assert {move["source"] for move in blacks_moves(game)} == {"MOVE_SOURCE_DEADLINE"}


def test_a_best_move_does_not_save_a_plugin_whose_bank_runs_out(box):
    game, = play(box, faulty("overstays"), "random", "--clock", "30ms")
    assert forfeit(game)[0] == "ENDING_TIMEOUT"
