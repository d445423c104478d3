"""A player is charged for its own time and for nobody else's."""
import os
import signal
import subprocess
import time

import pytest

from harness import wait_until
from players import (
    descendants,
    faulty,
    forfeit,
    is_finished,
    play,
    read_games,
    send,
    shell_player,
)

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


def suspend(box, player, limit, who):
    """Stops a match's processes for a second, and returns why any of its games was forfeited."""
    # The opponent stays awake, since a sleeper can be charged for time that a hypervisor takes.
    match = box.start("match", player, faulty("thinks", 16), "--games", 2, "--jobs", 2,
                      "--move-time", limit, "--out", "games.jsonl", start_new_session=True)
    wait_until(lambda: len(descendants(match.pid)) >= 5)
    time.sleep(0.15)  # for the players to load
    groups = {"referee": lambda: [match.pid], "players": lambda: descendants(match.pid)}
    stopped = []
    for name in who.split():
        stopped += groups[name]()
        send(stopped, signal.SIGSTOP)
    time.sleep(1)
    for pid in stopped:
        send([pid], signal.SIGCONT)
        time.sleep(0.3)  # so that no player is stopped too briefly to be seen
    assert match.wait() == 0
    return [game["result"].get("reason") for game in read_games(box.path / "games.jsonl")
            if not is_finished(game)]


@pytest.mark.parametrize("who", ["referee", "referee players", "players"])
@pytest.mark.parametrize("name, limit", [("thinks", "20ms"), ("sleeps", "200ms")])
def test_no_plugin_loses_by_being_suspended(box, name, limit, who):
    assert suspend(box, faulty(name, 16), limit, who) == []


def test_no_quick_plugin_loses_while_the_referee_is_suspended(box):
    assert suspend(box, faulty("ordinary"), "200ms", "referee") == []


def test_no_program_loses_by_being_suspended(box):
    player = shell_player(box, "read -r -t 0.04 line").replace("=sh", "=bash")
    assert suspend(box, player, "500ms", "players") == []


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
