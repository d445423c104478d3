"""A plain program is contained with all that it starts, and any forfeit carries the right reason.

Every forbidden access is aimed at a file, a listener or a process that the test made.
"""
import json
import os
import signal
import socket
import statistics
import subprocess

import pytest

import users
from harness import wait_until
from players import (descendants, forfeit, is_finished, log_of, play, read_games, shell_player,
                     state_of)

box, installation = users.box, users.installation

SMALL_GAME = ["--game", "dots-and-boxes", "--option", "size=2x2", "--clock", 100]
RESIGN = "echo '@fault is done'"


def python(box, code):
    """A shell command that runs the code."""
    box.file("bot/act.py", "import os, sys, time\n" + code)
    return "/usr/bin/python3 act.py"


def first_turn(box, command, *flags):
    """What the shell command prints on a player's first turn."""
    game, = play(box, shell_player(box, f"{command}; {RESIGN}"), "random", "--clock", 100, *flags)
    assert "is done" in forfeit(game)[1]
    return log_of(game)


@pytest.mark.parametrize("on_go, ending, words", [
    ("kill -SEGV $$", "CRASH", "was killed by SIGSEGV"),
    ("kill -KILL $$", "CRASH", "was killed by SIGKILL"),
    ("kill -TERM 0", "CRASH", "was killed by SIGTERM"),
    ("exit 3", "CRASH", "exited with status 3"),
    ("exit 137", "CRASH", "exited with status 137"),
    ("sleep 100 & kill -KILL $!; exit 137", "CRASH", "exited with status 137"),
    ("sleep 100 & exit 3", "CRASH", "exited with status 3"),
    ("exec >&-; sleep 0.1; exit 3", "CRASH", "exited with status 3"),
    ("move=d4", "ILLEGAL_MOVE", "d4 is taken"),
    ("cat /dev/zero", "CRASH", "a line of over 1 MB"),
    ("while :; do sleep 100 & done", "CRASH", "its limit of 256 processes and threads"),
    ("for name in a b c d e f; do cat /dev/zero >$name; done; sleep 100", "CRASH",
     "wrote over its limit of 256 MB of files"),
    ("for n in 3 4 5 6 7; do eval \"exec $n>a\"; rm a; cat /dev/zero >&$n; done; sleep 100",
     "CRASH", "wrote over its limit of 256 MB of files"),
])
def test_a_fault_forfeits_with_its_reason(box, on_go, ending, words):
    game, = play(box, shell_player(box, on_go), "random", "--clock", 100)
    assert forfeit(game)[0] == f"ENDING_{ending}" and words in forfeit(game)[1]
    assert not any(box.temporary.iterdir())


@pytest.mark.parametrize("on_go", ["while :; do :; done", "sleep 100", "(true); sleep 100",
                                   "(while :; do :; done)", "kill -STOP $$"])
def test_a_program_that_hangs_loses_on_time(box, on_go):
    game, = play(box, shell_player(box, on_go), "random", "--move-time", "50ms")
    assert forfeit(game)[0] == "ENDING_TIMEOUT" and "had 50ms" in forfeit(game)[1]


def test_memory_is_limited_for_all_its_processes_together(box):
    hold = python(box, "held = b'x' * (40 << 20); time.sleep(100)")
    game, = play(box, shell_player(box, f"{hold} & {hold} & {hold}"), "random", "--clock", 100,
                 "--max-memory", 100)
    assert "used over its limit of 100 MB of memory" in forfeit(game)[1]


def test_memory_that_is_shared_or_only_reserved_does_not_count(box):
    code = """import mmap
reserved = mmap.mmap(-1, 8 << 30, flags=mmap.MAP_PRIVATE, prot=0)
held = b'x' * (40 << 20)
os.fork(); os.fork(); time.sleep(0.3); print('alive')"""
    assert "alive" in first_turn(box, python(box, code), "--max-memory", 100)


def test_nothing_outside_its_own_files_can_be_read_or_changed(box):
    secret, own = box.file("secret"), box.file("bot/own")
    box.environment["GRADES"] = "precious"
    log = first_turn(box, f"""cat {secret} ../../secret; ls .. {box.path}; env
        cat /proc/{os.getpid()}/cmdline; ln {secret} hard; ln -s {secret} soft; cat hard soft
        for file in {secret} soft {own}; do (echo >$file); chmod 0 $file; rm -f $file; done""")
    assert "precious" not in log and "pytest" not in log and "xdg" not in log
    for file in (secret, own):
        assert file.read_text() == "precious" and file.stat().st_mode & 0o777 == 0o666


def test_it_works_in_a_copy_of_its_own_files_that_is_thrown_away(box):
    debug = box.file("bot/logs/debug.txt", "old\n")
    with open(box.file("bot/book"), "a") as book:
        book.truncate(100 << 20)
    assert first_turn(box, """echo new >>logs/debug.txt; cat logs/debug.txt; head -c 8 book; echo
        printf '#!/bin/sh\\necho ran' >logs/run; chmod +x logs/run; mv logs/run .; ./run
        mkdir -p a/b/c; chmod 0 a/b""").split() == ["old", "new", "precious", "ran"]
    assert debug.read_text() == "old\n" and not any(box.temporary.iterdir())


def test_a_log_that_grows_too_long_costs_no_game(box):
    assert "File too large" in first_turn(box, "cat /dev/zero >>debug.txt")


def test_no_connection_can_be_made(box):
    with socket.create_server(("127.0.0.1", 0)) as tcp, \
            socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as local:
        local.bind(str(box.path / "socket"))
        os.chmod(box.path / "socket", 0o777)
        log = first_turn(box, python(box, f"""from socket import *
for reach in (lambda: create_connection({tcp.getsockname()}),
              lambda: socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'x', '{box.path}/socket')):
    try: reach()
    except OSError: print('denied')"""))
    assert log.split() == ["denied", "denied"]


def test_it_can_signal_its_own_children_and_no_other_process(box):
    bystander = subprocess.Popen(["sleep", "600"], start_new_session=True, **box.identity)
    box.processes.append(bystander)
    log = first_turn(box, f"""exec 2>/dev/null
        kill -KILL {bystander.pid} || echo denied; kill -KILL -{bystander.pid} || echo denied
        sleep 100 & kill -KILL $!; wait $!; echo $?; timeout 0.05 sleep 100; echo $?""")
    assert log.split() == ["denied", "denied", "137", "124"] and bystander.poll() is None


def test_pythons_multiprocessing_works(box):
    assert first_turn(box, python(box, """from multiprocessing import *
def think(best, queue): best.value = 7; queue.put(1); time.sleep(100)
best, queue = Value('i'), Queue()
child = Process(target=think, args=(best, queue))
child.start(); queue.get(); child.terminate(); child.join()
with Pool(2) as pool: print(best.value, child.exitcode, pool.map(abs, [-1]))""")) == "7 -15 [1]\n"


def test_a_shell_whose_children_keep_ending_can_always_fork(box):
    assert first_turn(box, "for n in $(seq 100); do true | true | true; done; echo ok") == "ok\n"


@pytest.mark.parametrize("flags", [[], ["--trusted"]])
def test_a_childs_time_is_charged_after_it_has_ended(box, flags):
    think = python(box, "while time.process_time() < 0.2: pass")
    game, = play(box, shell_player(box, f'[ "$done" ] && {RESIGN}; {think}; done=1'), "random",
                 "--clock", 100, *flags)
    assert int(game["moves"][0]["charged_us"]) >= 150_000


def test_a_child_that_has_left_its_parent_and_group_gets_no_cpu_off_turn(box):
    watcher = python(box, """while True:
    with open('new', 'w') as file: print(time.process_time(), file=file)
    os.rename('new', 'used')""")
    player = shell_player(box, "read -r used <used; echo $used",
                          before=f"(setsid {watcher} &); until [ -e used ]; do sleep 0.01; done")
    game, = play(box, player, box.plugin("sleeps", 100), *SMALL_GAME)
    used = list(map(float, log_of(game).split()))
    assert statistics.median(b - a for a, b in zip(used, used[1:])) < 0.04


def start_stuck_game(box, on_go):
    """A match, and the process that its player is waiting for."""
    match = box.start("match", shell_player(box, on_go), "random", "--games", 1, "--clock", 1000,
                      "--openings", "none", "--out", "games.jsonl", "--json")

    def sleeper():
        for file in box.temporary.glob("*/pid"):
            return file.read_text().endswith("\n") and int(file.read_text())
    return match, wait_until(sleeper)


@pytest.mark.parametrize("victim", ["referee", "nobody"])
def test_no_process_and_no_file_outlives_the_game(box, victim):
    match, _ = start_stuck_game(box, f"""(setsid sleep 1000 &); mkfifo go; echo $$ >pid
                                         read -r line <go; {RESIGN}""")
    children = descendants(match.pid)
    assert len(children) >= 3
    if victim == "referee":
        match.kill()
    else:
        next(box.temporary.glob("*/go")).write_text("\n")
    wait_until(lambda: not any(map(state_of, children)) and not any(box.temporary.iterdir()))


@pytest.mark.parametrize("on_go", ["echo $$ >pid; read -r line",
                                   "sleep 1000 & echo $! >pid; wait $!; exit"])
def test_a_game_in_which_a_process_is_killed_from_outside_is_played_again(box, on_go):
    calm = box.file("bot/calm", "")
    match, pid = start_stuck_game(box, f"[ -s calm ] || {{ {on_go}; }}")
    calm.write_text("yes")
    os.kill(pid, signal.SIGKILL)
    assert json.loads(match.communicate()[0])["games"] == 1
    assert all(map(is_finished, read_games(box.path / "games.jsonl")))
