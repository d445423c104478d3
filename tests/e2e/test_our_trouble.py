"""What goes wrong with the machine or the referee costs a player nothing."""
import json
import os
import resource
import shutil
import signal
import statistics
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from fields import RANDOM, hand_in
from folders import python_bot
from harness import BUILD, SANITIZED, SOURCE, wait_until
from players import descendants, faulty, forfeit, is_finished, log_of, play, send

TEMPLATE = SOURCE / "sdk/template/reversi.cpp"


def read_proc(pid, name):
    with suppress(OSError):
        return Path(f"/proc/{pid}/{name}").read_text()
    return ""


def running(parent, program):
    return [pid for pid in descendants(parent.pid) if read_proc(pid, "comm") == program + "\n"]


def start_tournament(box):
    hand_in(box, {"ann.so": RANDOM, "bob.cpp": TEMPLATE})
    return box.start("tournament", "run", "class", "--games", 2, "--json", stderr=subprocess.PIPE)


def hosts_of_a_game(parent):
    def hosts_of_the_game():
        """The same two hosts are seen twice only once the game is under way."""
        launcher_and_hosts = descendants(parent.pid)
        time.sleep(0.05)
        return descendants(parent.pid) == launcher_and_hosts and launcher_and_hosts[2:]

    return wait_until(hosts_of_the_game)


def kill_hosts_of_a_game(parent):
    send(hosts_of_a_game(parent), signal.SIGKILL)


@pytest.mark.parametrize("flags", [[], ["--trusted"]])
def test_a_game_whose_host_is_killed_from_outside_is_played_again(box, flags):
    match = box.start("match", faulty("sleeps", 60), "random", "--games", 1, "--json", *flags,
                      stderr=subprocess.PIPE)
    kill_hosts_of_a_game(match)
    output, log = match.communicate()
    result = json.loads(output)
    assert "killed by SIGKILL (killed) from outside" in log
    assert result["games"] == 1 and not any(player["crashes"] for player in result["players"])


def test_a_game_whose_host_is_stopped_for_good_is_played_again(box):
    match = box.start("match", faulty("sleeps", 60), "random", "--games", 1, "--json",
                      "--move-time", "300ms", "--startup-time", "2s", stderr=subprocess.PIPE)
    send(hosts_of_a_game(match), signal.SIGSTOP)
    output, log = match.communicate()
    result = json.loads(output)
    assert "was stopped from outside for too long" in log
    assert result["games"] == 1 and not any(player["timeouts"] for player in result["players"])


def test_a_void_game_costs_no_points(box):
    (box.path / "rubric.toml").write_text(
        "extra_games = 0\nfaults = { points = 7 }\n"
        f"baseline = [{{ player = '{faulty('sleeps', 40)}', score = 50, points = 0 }}]")
    grade = box.start("grade", RANDOM, "--rubric", "rubric.toml", "--results", "-", "--games", 2,
                      "--jobs", 1, stderr=subprocess.PIPE)
    kill_hosts_of_a_game(grade)
    output, log = grade.communicate()
    assert "is void, and is played again" in log
    assert json.loads(output)["score"] == 7 and "none of its 2 games" in output


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_plugin_cannot_void_a_game_by_killing_itself(box, number):
    game, = play(box, faulty("kills_itself", int(number)))
    assert forfeit(game)[0] == "ENDING_CRASH" and number.name in forfeit(game)[1]


def test_a_plugin_cannot_void_a_game_by_stopping_itself(box):
    game, = play(box, faulty("kills_itself", int(signal.SIGSTOP)), "random", "--move-time", "50ms")
    assert forfeit(game)[0] == "ENDING_TIMEOUT" and "had 50ms" in forfeit(game)[1]


def test_a_plugin_cannot_have_the_kernel_kill_it(box):
    game, = play(box, faulty("kills_itself"))
    assert is_finished(game) and set(log_of(game).splitlines()) == {"it was denied"}


@pytest.mark.parametrize("program", ["cc1plus", "g++"])
def test_a_compiler_that_is_killed_runs_again(box, program):
    tournament = start_tournament(box)
    send(wait_until(lambda: running(tournament, program)), signal.SIGKILL)
    result = json.loads(tournament.communicate()[0])
    assert result["excluded"] == [] and result["games"] == 2


def test_a_compiler_that_is_always_killed_stops_the_run(box):
    tournament = start_tournament(box)
    wait_until(lambda: send(running(tournament, "cc1plus"), signal.SIGKILL)
               or tournament.poll() is not None)
    assert tournament.returncode == 1 and "Killed" in tournament.communicate()[1]


def test_time_for_which_a_build_is_suspended_does_not_count(box):
    (box.path / "bot.c").write_text("".join(f"int f{n}(int x) {{ return x * {n}; }}\n"
                                            for n in range(200)))
    build = box.start("plugin", "build", "bot.c", "--time", "2s")
    wait_until(lambda: running(build, "cc1") or build.poll() is not None)
    stopped = [build.pid, *descendants(build.pid)]
    send(stopped, signal.SIGSTOP)
    time.sleep(2.2)
    send(stopped, signal.SIGCONT)
    assert build.wait() == 0


def test_a_tournament_needs_no_temporary_folder(box):
    box.environment["TMPDIR"] = str(box.path / "missing")
    assert json.loads(start_tournament(box).communicate()[0])["excluded"] == []


def test_a_compiler_without_room_for_its_files_stops_the_run(box):
    hand_in(box, {"ann.so": RANDOM})
    (box.path / "class/bob.c").write_text("char table[32 << 20] = {1};\n")
    tournament = box.start(
        "tournament", "run", "class", stderr=subprocess.PIPE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (16 << 20,) * 2))
    assert "the compiler cannot write in" in tournament.communicate()[1]
    assert tournament.returncode == 1


def test_a_python_bot_that_finds_our_disk_full_does_not_forfeit(box):
    (box.path / "bot.py").write_text(python_bot("open('debug.txt', 'a').write('x' * 6_000_000)"))
    (box.path / "small").mkdir()
    on_small_disk = ["unshare", "-rm", "sh", "-c",
                     'mount -t tmpfs -o size=4m none small && TMPDIR=$PWD/small exec "$@"', "sh"]
    if subprocess.run([*on_small_disk, "true"], cwd=box.path).returncode:
        pytest.skip("this user cannot mount a small disk")
    done = subprocess.run([*on_small_disk, BUILD / "bin/arbiter", "match", "bot.py", "random",
                           "--games", "1"], cwd=box.path, env=box.environment, text=True,
                          capture_output=True)
    assert done.returncode == 1 and "No space left" in done.stderr
    assert {game["result"]["ending"] for game in box.json("games", "list")["games"]} == \
        {"ENDING_VOID"}


@pytest.mark.parametrize("words", ["No space left on device",
                                   "g++: fatal error: Killed signal terminated program cc1plus"])
def test_a_source_that_quotes_our_trouble_is_still_excluded(box, words):
    hand_in(box, {"ann.so": RANDOM, "cy.so": RANDOM})
    (box.path / "class/bob.c").write_text(f"#error {words}\n")
    excluded, = box.json("tournament", "run", "class", "--games", 1)["excluded"]
    assert "does not compile: bob.c:1" in excluded["reason"]


@pytest.mark.parametrize("source", [
    '#line 1 "x\\ng++: fatal error: Killed signal terminated program cc1plus\\n"\n#error\n',
    '#line 1 "collect2: fatal error: ld terminated with signal 9 [Killed]"\n#error\n',
    '#include "/dev/stdout"\n',
    '__asm__(".include \\"/dev/stderr\\"");\n'])
def test_a_source_cannot_make_its_fault_look_like_ours(box, source):
    hand_in(box, {"ann.so": RANDOM, "cy.so": RANDOM})
    (box.path / "class/bob.c").write_text(source)
    excluded, = box.json("tournament", "run", "class", "--games", 1)["excluded"]
    assert "does not compile" in excluded["reason"]


@pytest.mark.parametrize("stage", ["as", "ld"])
@pytest.mark.parametrize("script", ["kill -9 $$", None])
def test_an_assembler_or_linker_that_is_killed_or_missing_stops_the_run(box, stage, script):
    tools = box.path / "tools"
    tools.mkdir()
    for name in {"as", "ld"} - {stage}:
        (tools / name).symlink_to(shutil.which(name))
    if script:
        (tools / stage).write_text(f"#!/bin/sh\n{script}\n")
        (tools / stage).chmod(0o755)
    box.environment["PATH"] = str(tools)
    hand_in(box, {"ann.so": RANDOM})
    (box.path / "class/bob.c").write_text("int x;\n")
    run = box.run("tournament", "run", "class", "--trusted", status=1)
    assert "the compiler failed" in run.stderr


def test_an_engine_that_is_killed_behind_a_script_loses_no_game(box):
    (box.path / "engine.sh").write_text("""
        while read -r command rest; do
          if [ "$command" = genmove ]; then sh -c 'kill -9 $$'; exit; fi
          printf '= 2\\n\\n'
        done""")
    run = box.run("match", "gtp:cmd=sh engine.sh", "random", "--games", 1, "--openings", "none",
                  status=1)
    assert "an engine exited with status 137" in run.stderr


@pytest.mark.parametrize("target", [None, "thread"])
def test_a_plugin_that_heeds_should_stop_thinks_as_long_on_a_busy_machine(box, target):
    core = {min(os.sched_getaffinity(0))}
    on_one_core = {"preexec_fn": lambda: os.sched_setaffinity(0, core)}
    box.processes += [subprocess.Popen(["sh", "-c", "while :; do :; done"], **on_one_core)
                      for _ in range(3)]
    match = box.start("match", faulty("heeds_clock", target), "random", "--games", 1,
                      "--game", "dots-and-boxes", "--option", "size=2x2", "--openings", "none",
                      "--move-time", "200ms", "--out", "games.jsonl", **on_one_core)
    assert match.wait() == 0
    game = json.loads((box.path / "games.jsonl").read_text())
    # Its share is 180 ms. By the wall it would get a quarter of that.
    assert is_finished(game) and statistics.median(map(float, log_of(game).split())) > 100


def test_a_plugin_that_sleeps_is_told_to_stop_in_time(box):
    game, = play(box, faulty("heeds_clock", "sleep"), "random", "--game", "dots-and-boxes",
                 "--option", "size=2x2", "--clock", "1")
    assert is_finished(game)


@pytest.mark.skipif("undefined" in SANITIZED, reason="it needs a pipe to check a virtual call")
def test_too_few_descriptors_name_the_limit_and_the_jobs_that_work(box):
    def match(limit, *flags):
        process = box.start(
            "match", "random", "random", "--games", 40, *flags, stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (limit, limit)))
        return process.communicate()[1], process.returncode

    for limit in (24, 30, 36):
        message, status = match(limit)
        assert status == 0 or "ulimit -n" in message and str(limit) in message
    message, status = match(60, "--jobs", 20)
    assert status == 1 and "(ulimit -n) is 60" in message
    assert match(60, "--jobs", message.split("--jobs")[1].strip())[1] == 0
    assert match(60)[1] == 0


def test_time_left_falls_by_the_time_that_the_turn_has_used(box):
    (box.path / "bot.cpp").write_text("""
        #include <arbiter/player.hpp>
        using namespace std::chrono_literals;
        std::string_view choose(const arbiter::AnyView&, arbiter::Turn& turn) {
          while (*turn.time_left() > 9950ms) continue;
          turn.log(turn.time_used() >= 50ms ? "they agree" : "they differ");
          return turn.legal_moves().front();
        }
        ARBITER_PLAYER(choose, "Thinks for 50 ms")""")
    box.run("plugin", "build", "bot.cpp")
    assert "they agree" in box.run("plugin", "replay", "bot.so", "--clock", 10).stdout
