"""Each kind of fault names its function, file and line, in each language, wherever it is shown."""
import json
import random
import re
import shlex
import subprocess

import pytest

from buggy import JAVA, PLUGIN, PROGRAM, PYTHON, PYTHON_HELPER, place
from fields import write_files
from harness import Sandbox
from players import FAULTY, is_finished, log_of, play, read_games, shell_player

SHORT = "--move-time", "300ms"
STUCK = "spin", "sleep", "sum"


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """A box for all the tests, so that each bot is built once."""
    box = Sandbox(tmp_path_factory.mktemp("desk"))
    box.environment["TMPDIR"] = str(tmp_path_factory.mktemp("scratch"))
    write_files(box.path, {"mine.cpp": PLUGIN, "program/bot.cpp": PROGRAM, "java/Mine.java": JAVA,
                           "python/zoë.py": PYTHON, "python/helpers/deep.py": PYTHON_HELPER})
    subprocess.run(["/usr/bin/g++", "-std=c++20", "-O2", "-g", "bot.cpp", "-o", "bot"],
                   cwd=box.path / "program", check=True)
    box.run("plugin", "build", "mine.cpp")
    yield box
    box.close()


def fault(box, player, bug, *flags):
    """The reason, the lines of the backtrace and the log."""
    clock = SHORT if bug.startswith(STUCK) else ()
    game, = play(box, player + bug, "random", *clock, *flags)
    result = game["result"]
    assert result["ending"] == ("ENDING_TIMEOUT" if clock else "ENDING_CRASH"), result
    return result["reason"], result["fault"]["backtrace"].splitlines(), log_of(game)


def has_call(calls, function, where):
    return f"{function} {where}" in map(str.strip, calls)


IN_CPP = [
    ("null", "SIGSEGV (segmentation fault): it used a null pointer", "weight", "null"),
    ("null-thread", "it used a null pointer", "weight", "null"),
    ("null-cout", "it used a null pointer", "weight", "null"),
    ("call", "it used a null pointer", "misbehave", "call"),
    ("overflow", "its stack overflowed", "search", "overflow"),
    ("overflow-thread", "its stack overflowed", "search", "overflow"),
    ("assert", "SIGABRT", "misbehave", "assert"),
    ("assert-thread", "SIGABRT", "misbehave", "assert"),
    ("divide", "it divided by zero", "misbehave", "divide"),
    ("throw", "", "misbehave", "throw"),
    ("throw-thread", "", "misbehave", "throw"),
    ("at", "", "misbehave", "uncaught"),
    ("spin", "ran out of time", "spin", "spin"),
    ("spin-thread", "ran out of time", "spin", "spin"),
    ("sleep-cout", "ran out of time", "misbehave", "sleep"),
]


@pytest.mark.parametrize("bug, words, function, mark", IN_CPP + [
    ("exit", "exited with status 3", "misbehave", "exit"),
    ("socket", "tried to use the network", "misbehave", "socket"),
    ("socket-thread", "tried to use the network", "misbehave", "socket"),
    ("chmod", "'my book.txt'", "misbehave", "chmod"),
])
def test_a_plugins_fault_has_its_line_and_its_last_words(desk, bug, words, function, mark):
    reason, calls, log = fault(desk, "./mine.cpp:bug=", bug)
    assert words in reason and has_call(calls, function, place("mine.cpp", PLUGIN, mark)), calls
    assert "last words" in log and len(calls) < 12 and "/" not in "".join(calls)
    if not bug.endswith("-thread"):
        assert calls[-1] == "Mine::choose " + place("mine.cpp", PLUGIN, "choose")


@pytest.mark.parametrize("bug, words, function, mark", IN_CPP)
def test_a_cpp_programs_fault_has_its_line_and_its_last_words(desk, bug, words, function, mark):
    reason, calls, log = fault(desk, "program:cmd=./bot,dir=program,bug=", bug)
    assert words in reason and has_call(calls, function, place("bot.cpp", PROGRAM, mark)), calls
    assert "last words" in log and len(calls) < 12 and "/" not in "".join(calls)


@pytest.mark.parametrize("bug, words", [
    ("null", "SIGSEGV"), ("null-thread", "SIGSEGV"), ("abort", "SIGABRT"),
    ("assert", "AssertionError"), ("divide", "ZeroDivisionError"), ("throw", "no idea"),
    ("throw-thread", "returned without giving a move"), ("spin", "ran out of time"),
    ("spin-thread", "ran out of time"), ("sleep", "ran out of time"), ("sum", "ran out of time"),
    ("socket", "Operation not permitted"), ("open", "/my book.txt"),
])
def test_a_python_bots_fault_has_its_line_and_its_last_words(desk, bug, words):
    reason, calls, log = fault(desk, "./python:bug=", bug)
    where = place("zoë.py", PYTHON, bug.removesuffix("-thread"))
    assert words in reason and has_call(calls, "misbehave", where), calls
    assert "last words" in log and "/" not in "".join(calls)


@pytest.mark.parametrize("bug, words", [
    ("null", "NullPointerException"), ("divide", "by zero"), ("throw", "no idea"),
    ("throw-thread", "returned without giving a move"), ("spin", "ran out of time"),
    ("spin-thread", "ran out of time"), ("sleep", "ran out of time"), ("open", "/my book.txt"),
])
def test_a_java_bots_fault_has_its_line_and_its_last_words(desk, bug, words):
    reason, calls, log = fault(desk, "./java:bug=", bug)
    where = place("Mine.java", JAVA, bug.removesuffix("-thread"))
    assert words in reason and has_call(calls, "Mine.misbehave", where), calls
    assert "last words" in log


@pytest.mark.parametrize("player, first", [
    ("./mine.cpp", "search " + place("mine.cpp", PLUGIN, "overflow")),
    ("./python", "search " + place("helpers/deep.py", PYTHON_HELPER, "overflow")),
    ("./java", "Mine.search " + place("Mine.java", JAVA, "overflow")),
])
def test_a_runaway_recursion_is_folded(desk, player, first):
    _, calls, _ = fault(desk, player + ":bug=", "overflow")
    assert calls[0] == first and re.fullmatch(r"\.\.\. (\d{3,} )?more calls", calls[1]), calls
    assert len(calls) < 8


@pytest.mark.parametrize("flags", [(), ("--trusted",)])
def test_inlined_calls_are_shown_in_order(desk, flags):
    _, calls, _ = fault(desk, "./mine.so:bug=", "null", *flags)
    assert calls[:3] == [f"{function} {place('mine.cpp', PLUGIN, mark)}" for function, mark in [
        ("weight", "null"), ("Engine::evaluate", "evaluate"), ("misbehave", "misbehave")]]


def test_a_crash_before_the_game_has_its_line(desk):
    refusal = desk.run("match", "./mine.cpp:bug=early", "random", status=1).stderr
    assert "while starting" in refusal.splitlines()[0]
    assert "weight " + place("mine.cpp", PLUGIN, "null") in refusal


def test_a_best_move_at_the_deadline_is_no_fault(desk):
    game, = play(desk, "./mine.cpp:bug=best", "random", "--move-time", "20ms")
    assert is_finished(game) and "fault" not in game["result"]


def test_each_command_that_shows_a_fault_shows_where_it_was(desk):
    where = "weight " + place("mine.cpp", PLUGIN, "null")
    played = desk.run("match", "./mine.cpp", "random", "--games", 1, "--out", "games.jsonl").stdout
    game, = read_games(desk.path / "games.jsonl")
    again = desk.run(*shlex.split(game["result"]["fault"]["replay_command"])[1:]).stdout
    for shown in played, again, desk.run("games", "show", game["id"]).stdout:
        assert "Where it was" in shown and where in shown


def test_a_tournaments_reports_name_each_students_own_file(desk):
    write_files(desk.path / "class", {"ada.cpp": PLUGIN, "bob/src/my bot.cpp": PLUGIN})
    desk.run("tournament", "run", "class", "--games", 2, "--faults", "faults",
             "--feedback", "feedback")
    for student, file in ("ada", "ada.cpp"), ("bob", "src/my bot.cpp"):
        report = (desk.path / "faults" / f"{student}.txt").read_text()
        assert "weight " + place(file, PLUGIN, "null") in report
        assert "submitted" not in report and str(desk.path) not in report
    game = desk.json("games", "list", "--name", "ada")["games"][0]
    assert re.search(r"weight \((ada|src/my bot)\.cpp:\d+\)",
                     desk.run("plugin", "replay", "--id", game["id"]).stdout)


def test_gradescopes_results_have_the_line(desk):
    (desk.path / "rubric.toml").write_text(
        'baseline = [{ player = "random", score = 50, points = 9 }]')
    desk.run("grade", "mine.cpp", "--rubric", "rubric.toml", "--results", "results.json",
             "--games", 2)
    output = json.loads((desk.path / "results.json").read_text())["output"]
    assert "weight " + place("mine.cpp", PLUGIN, "null") in output


def test_a_makefile_without_debug_flags_gives_lines_too(box):
    write_files(box.path / "team", {
        "Makefile": "PLAYERNAME = bot\nbot: src/wrapper.cpp\n\t$(CXX) -O2 $< -o $@\n",
        "src/wrapper.cpp": '#include <cstdio>\nint* volatile nowhere;\nint main() {\n'
                           'std::puts("ready"); std::fflush(stdout); std::getchar();\n'
                           'std::printf("3 2\\n"); return *nowhere; }\n'})
    game, = play(box, "./team:interface=caltech-cs2")
    assert game["result"]["fault"]["backtrace"] == "main (src/wrapper.cpp:5)"
    assert not game["moves"] and "3 2" in log_of(game)


def test_a_plugin_without_debug_information_still_has_its_functions(box):
    game, = play(box, f"{FAULTY}/crashes.so")
    calls = game["result"]["fault"]["backtrace"].splitlines()
    assert "choose" in calls[0] and "compile it with -g" in calls[-1]


def test_broken_debug_information_changes_no_verdict(desk):
    (desk.path / "noise").write_bytes(random.Random(1).randbytes(100_000))
    for section in ".debug_info", ".debug_line", ".debug_abbrev":
        subprocess.run(["objcopy", "--decompress-debug-sections", "mine.so", "broken.so"],
                       cwd=desk.path, check=True)
        subprocess.run(["objcopy", "--update-section", f"{section}=noise", "broken.so"],
                       cwd=desk.path, check=True)
        reason, calls, _ = fault(desk, "./broken.so:bug=", "null")
        assert "SIGSEGV" in reason and "Engine::evaluate" in "".join(calls)


@pytest.mark.parametrize("first", [":", "cd .. && mv .work old && ln -s {} .work || exit 2"],
                         ids=["by its path", "with a link as its working folder"])
def test_any_program_can_say_where_it_was_but_cannot_have_a_private_file_read(desk, box, first):
    private = desk.path / "program/bot"
    symbols = subprocess.run(["nm", private], text=True, capture_output=True, check=True).stdout
    address = int(re.search(r"(\w+) T main$", symbols, re.M)[1], 16)
    lines = rf"address {address} {private}\nat think (play.sh:7)\nend\n"
    (box.path / "bot/.arbiter-above").mkdir(parents=True)  # so that it works in an inner folder
    script = f"""{first.format(private.parent)}; printf '{lines}' > "$ARBITER_TRACE"; exit 1"""
    game, = play(box, shell_player(box, script))
    assert "status 1" in game["result"]["reason"]
    assert game["result"]["fault"]["backtrace"] == "? (bot)\nthink (play.sh:7)"


def test_a_program_that_will_not_say_where_it_is_stuck_still_loses_on_time(box):
    player = shell_player(box, "while :; do :; done", before='echo listening > "$ARBITER_TRACE"')
    game, = play(box, player, "random", "--move-time", "50ms")
    assert game["result"]["ending"] == "ENDING_TIMEOUT"
    assert not game["result"]["fault"]["backtrace"]
