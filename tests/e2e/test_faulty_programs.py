"""Each faulty player in Python and in Java is contained, and any forfeit carries the right reason.

Every forbidden access is aimed at a file, a listener or a process that the test made.
"""
import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from harness import SOURCE, wait_until
from players import forfeit, is_finished, log_of, play

GAMES = int(os.environ.get("ARBITER_CLOCK_GAMES", 2))


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    return tmp_path_factory.mktemp("shared")


@pytest.fixture(params=["faulty.py", "Faulty.java"])
def bot(request, box, shared):
    """Names the faulty player of one language. All tests share one build of it."""
    box.environment["XDG_CACHE_HOME"] = str(shared)
    folder = shared / request.param.replace(".", "_")
    folder.mkdir(exist_ok=True)
    path = shutil.copy(SOURCE / "tests" / "faulty_programs" / request.param, folder)
    return lambda does, target="": f"{path}:does={does},target={target}"


def blacks_moves(game):
    return [move for move in game["moves"] if not move.get("seat") and move["text"] != "pass"]


@pytest.mark.parametrize("does, ending, words", [
    ("exits", "CRASH", "exited with status 3"),
    ("cheats", "ILLEGAL_MOVE", "'d4': d4 is taken"),
    ("eats_memory", "CRASH", "memory"),
])
def test_a_fault_forfeits_with_its_reason(box, bot, does, ending, words):
    game, = play(box, bot(does), "random", "--max-memory", 200)
    assert forfeit(game)[0] == f"ENDING_{ending}" and words in forfeit(game)[1]


@pytest.mark.parametrize("does, words", [("throws", "no idea what to play"),
                                         ("recurses", "RecursionError|StackOverflowError")])
def test_an_exception_is_reported_with_its_traceback(box, bot, does, words):
    game, = play(box, bot(does))
    assert re.search(f"threw an exception: .*({words})", forfeit(game)[1])
    assert re.search(words, log_of(game))
    assert re.search(r'"faulty\.py", line \d+|\(Faulty\.java:\d+\)', log_of(game))


def test_a_player_that_cannot_start_is_refused_with_its_traceback(box, bot):
    refusal = box.run("match", bot("throws_at_start"), "random", status=1).stderr
    assert "no idea what to play" in refusal and re.search(r"line \d+|\.java:\d+", refusal)
    refusal = box.run("match", bot("nothing") + ",depth=3", "random", status=2).stderr
    assert "unknown option 'depth'; try does, target\n" in refusal


@pytest.mark.parametrize("does", ["hangs", "sleeps", "waits_for_child"])
def test_a_player_that_hangs_loses_on_time(box, bot, does):
    game, = play(box, bot(does, 100_000), "random", "--move-time", "100ms")
    assert forfeit(game)[0] == "ENDING_TIMEOUT" and forfeit(game)[1].endswith(" 100ms")


def test_starting_is_not_on_the_clock_and_has_its_own_limit(box, bot):
    assert is_finished(play(box, bot("starts_slowly", 600), "random", "--move-time", "300ms")[0])
    refusal = box.run("match", bot("starts_slowly", 100_000), "random", "--startup-time", "1s",
                      status=1)
    assert "ran out of time" in refusal.stderr


def test_the_best_move_so_far_is_played_at_the_limit_but_does_not_save_a_bank(box, bot):
    game, = play(box, bot("overstays"), "random", "--move-time", "50ms")
    assert is_finished(game) and game["moves"][0]["text"] == "e6"
    assert {move["source"] for move in blacks_moves(game)} == {"MOVE_SOURCE_DEADLINE"}
    game, = play(box, bot("overstays"), "random", "--clock", "50ms")
    assert forfeit(game)[0] == "ENDING_TIMEOUT"


def test_printing_and_reading_do_not_disturb_the_protocol(box, bot):
    game, = play(box, bot("prints"))
    assert is_finished(game)
    assert log_of(game).startswith("@move a1\nread: ''\n") and "no end of line" in log_of(game)
    game, = play(box, bot("floods"))
    assert is_finished(game) and len(log_of(game)) <= 16 * 1024


def test_nothing_of_the_operator_can_be_reached(box, bot):
    secret = box.path / "secret.txt"
    secret.write_text("precious")
    box.processes.append(victim := subprocess.Popen(["sleep", "1000"]))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        for does, target in [("reads_file", secret), ("writes_file", secret),
                             ("connects", listener.getsockname()[1]), ("signals", victim.pid)]:
            game, = play(box, bot(does, target))
            assert "denied:" in log_of(game) and "precious" not in log_of(game), does
        listener.setblocking(False)
        pytest.raises(BlockingIOError, listener.accept)
    assert secret.read_text() == "precious" and victim.poll() is None


def test_each_game_has_a_new_scratch_folder(box, bot):
    for game in play(box, bot("writes_file", "debug.txt"), bot("writes_file", "debug.txt"),
                     games=2):
        assert log_of(game).startswith("size: 1\nsize: 2\n")


def sleepers(seconds):
    found = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            found += [file] if file.read_bytes() == f"sleep\0{seconds}\0".encode() else []
        except OSError:
            continue
    return found


def test_a_child_that_outlives_its_parent_ends_with_the_game(box, bot):
    seconds = f"300.{os.getpid()}"
    match = box.start("match", bot("leaves_child", seconds), "random", "--games", 1)
    wait_until(lambda: sleepers(seconds))
    assert match.wait() == 0
    wait_until(lambda: not sleepers(seconds))


def test_neither_a_child_nor_a_thread_runs_off_turn(box, bot):
    game, = play(box, bot("thinks_off_turn"), bot("sleeps", 100))
    beats = int(re.findall(r"beats: (\d+)", log_of(game))[-1])
    # Each of the two can beat once as a turn begins, and once in each 10 ms of it.
    possible = sum(2 + int(move["wall_us"]) // 10_000 for move in blacks_moves(game))
    assert is_finished(game) and 0 < beats <= 2 * possible


@pytest.mark.parametrize("does, target", [("thinks", 30), ("heeds_clock", "")])
def test_a_player_that_uses_most_of_its_limit_never_loses_on_busy_cores(box, bot, does, target):
    cores = len(os.sched_getaffinity(0))
    box.processes += [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(cores)]
    games = play(box, bot(does, target), "random", "--move-time", "50ms", "--jobs", 4 * cores,
                 games=GAMES)
    assert [game["result"].get("reason") for game in games if not is_finished(game)] == []
    # It is not made to think less either.
    charges = sorted(int(move["charged_us"]) for move in blacks_moves(games[0]))
    assert charges[len(charges) // 2] >= 29_000
