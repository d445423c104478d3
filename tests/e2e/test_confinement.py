"""Each faulty plugin is contained, and any forfeit carries the right reason.

Every forbidden access is aimed at a file, a listener or a process that the test made. The tests
run as whoever runs them and, if that is root, again as an ordinary user.
"""
import json
import os
import shlex
import signal
import socket
import statistics
import subprocess
from contextlib import suppress

import pytest

import users
from harness import wait_until
from kernels import without_landlock
from players import descendants, forfeit, is_finished, log_of, play, state_of

box, installation = users.box, users.installation


@pytest.mark.parametrize("name, target, ending, words", [
    ("crashes", None, "CRASH", "was killed by SIGSEGV"),
    ("aborts", None, "CRASH", "was killed by SIGABRT"),
    ("throws", None, "CRASH", "threw an exception: no idea what to play"),
    ("exits", None, "CRASH", "exited with status 3"),
    ("cheats", None, "ILLEGAL_MOVE", "'d4': d4 is taken"),
    ("eats_memory", None, "CRASH", "ran out of memory (its limit is 1024 MB)"),
    ("shares_memory", None, "CRASH", "tried to make shared memory"),
    ("forks", None, "CRASH", "tried to start a process"),
    ("sets_timer", None, "CRASH", "tried to set a timer"),
    ("crowds", 16, "CRASH", "more than its limit of 16 threads"),
    ("babbles", None, "CRASH", "disturbed its connection"),
])
def test_a_fault_forfeits_with_its_reason(box, name, target, ending, words):
    game, = play(box, box.plugin(name, target))
    assert forfeit(game)[0] == f"ENDING_{ending}"
    assert words in forfeit(game)[1]


@pytest.mark.parametrize("name, target", [("hangs", None), ("sleeps", 100_000),
                                          ("steals_output", None)])
def test_a_plugin_that_hangs_loses_on_time(box, name, target):
    game, = play(box, box.plugin(name, target), "random", "--move-time", "30ms")
    assert forfeit(game)[0] == "ENDING_TIMEOUT"
    assert "it used" in forfeit(game)[1] and "had 30ms" in forfeit(game)[1]


@pytest.mark.parametrize("name, words", [
    ("hangs_while_loading", "ran out of time"),
    ("crashes_while_loading", "was killed by SIGSEGV"),
    ("wrong_version", "version 99 of the plugin ABI"),
])
def test_a_plugin_that_does_not_load_is_refused_before_any_game(box, name, words):
    refusal = box.run("match", box.plugin(name), "random", "--startup-time", "100ms", status=1)
    first, *backtrace = refusal.stderr.splitlines()
    assert words in first and not refusal.stdout
    assert all(call.startswith("  ") for call in backtrace)


def test_a_fault_report_has_the_log_and_a_command_that_shows_the_fault_again(box):
    game, = play(box, box.plugin("crashes"))
    report = game["result"]["fault"]
    assert report["log_tail"] == "about to crash" and "a b c d" in report["position"]
    again = box.run(*shlex.split(report["replay_command"])[1:]).stdout
    assert "about to crash" in again and "was killed by SIGSEGV" in again


def test_a_flood_of_output_is_cut_to_its_printable_end(box):
    game, = play(box, box.plugin("floods"))
    assert is_finished(game) and len(log_of(game)) <= 16 * 1024
    assert log_of(game).endswith("\\x1b[2J\\xff the end\n")


def test_only_its_own_data_folder_can_be_read(box):
    secret = box.file("secret")
    box.file("reads_file.data/book")
    (box.path / "reads_file.data/link").symlink_to(secret)
    for target, outcome in [("book", "it worked"), (secret, "it was denied"),
                            ("link", "it was denied"), ("../secret", "it was denied")]:
        game, = play(box, box.plugin("reads_file", target))
        assert is_finished(game) and set(log_of(game).splitlines()) == {outcome}, target


def test_a_data_folder_that_is_a_link_is_refused(box):
    (box.path / "reads_file.data").symlink_to(box.file("elsewhere/secret").parent)
    refusal = box.run("match", box.plugin("reads_file", "secret"), "random", status=1)
    assert "not a link" in refusal.stderr


def test_a_static_constructor_is_confined_too(box):
    game, = play(box, box.plugin("reads_while_loading"))
    assert log_of(game) == "it was denied\n"


def test_the_environment_is_hidden(box):
    box.environment["GRADES"] = "secret"
    game, = play(box, box.plugin("reads_environment", "GRADES"))
    assert set(log_of(game).splitlines()) == {"it was denied"}


@pytest.mark.parametrize("name", ["writes_file", "deletes_file"])
def test_no_file_can_be_changed(box, name):
    for target in (box.file("grades"), box.file(f"{name}.files/own"), box.file(f"{name}.data/own")):
        game, = play(box, box.plugin(name, target))
        assert set(log_of(game).splitlines()) == {"it was denied"}
        assert target.read_text() == "precious"


def test_no_program_can_be_run(box):
    game, = play(box, box.plugin("runs_program", box.file("grades")))
    assert "tried to start a process" in forfeit(game)[1]


@pytest.mark.parametrize("flags", [[], ["--trusted"]])
def test_a_plugin_works_in_a_copy_of_its_own_files_that_is_thrown_away(box, flags):
    debug = box.file("keeps_diary.files/debug.txt", "old\n")
    for game in play(box, box.plugin("keeps_diary"), box.plugin("keeps_diary"), *flags, games=2):
        assert is_finished(game) and log_of(game).splitlines()[:3] == ["4", "9", "14"]
    assert debug.read_text() == "old\n" and not any(box.temporary.iterdir())


def test_a_plugin_with_no_files_of_its_own_can_keep_a_log_too(box):
    game, = play(box, box.plugin("keeps_diary"))
    assert log_of(game).splitlines()[:2] == ["0", "5"] and not (box.path / "debug.txt").exists()


def test_a_plugin_cannot_fill_the_disk(box):
    game, = play(box, box.plugin("fills_disk"), "random", "--clock", 100)
    assert "wrote over its limit of 256 MB of files" in forfeit(game)[1]
    assert not any(box.temporary.iterdir())


def test_no_connection_can_be_made(box):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        game, = play(box, box.plugin("connects", listener.getsockname()[1]))
        assert "tried to use the network" in forfeit(game)[1]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize("name, words", [("signals", "tried to send a signal"),
                                         ("traces", "tried to reach into another process")])
def test_no_other_process_can_be_touched(box, name, words):
    bystander = subprocess.Popen(["sleep", "600"], **box.identity)
    box.processes.append(bystander)
    game, = play(box, box.plugin(name, bystander.pid))
    assert words in forfeit(game)[1] and bystander.poll() is None


@pytest.mark.parametrize("name", ["thinks_off_turn", "thinks_in_handler"])
def test_a_plugin_gets_no_cpu_during_its_opponents_turn(box, name):
    game, = play(box, box.plugin(name), box.plugin("sleeps", 40), "--game", "dots-and-boxes",
                 "--option", "size=3x3")
    # A thread runs on for as long as it takes the referee to get a core and stop it.
    assert statistics.median(map(float, log_of(game).split())) < 15


def test_ordinary_cpp_works(box):
    game, = play(box, box.plugin("ordinary"))
    assert is_finished(game)
    assert set(log_of(game).splitlines()) == {"caught 1", "and on standard error"}


def test_a_plugin_with_global_state_plays_itself(box):
    player = box.plugin("global_state")
    assert all(map(is_finished, play(box, player, player, games=4)))


def test_a_trusted_plugin_is_not_confined(box):
    game, = play(box, box.plugin("reads_file", box.file("secret")), "random", "--trusted")
    assert set(log_of(game).splitlines()) == {"it worked"}


def test_honest_games_beside_faulty_ones_are_untouched(box):
    honest = ["random", "random", "--games", 40, "--seed", 1, "--jobs", 1]
    box.run("match", *honest, "--out", "alone.txt")
    names = ["crashes", "eats_memory", "forks", "floods", "hangs"]
    for name in names:
        box.plugin(name)
    server = box.serve("--plugins", box.path)
    remote = ["--referee", server.addresses["grpc"],
              "--token-file", box.path / "xdg/arbiter/arbiter.db.token"]
    others = [box.start("match", name, "random", "--games", 1, "--move-time", "200ms", *remote)
              for name in names]
    box.run("match", *honest, "--out", "beside.txt", *remote)
    assert [other.wait() for other in others] == [0] * len(names)
    assert (box.path / "alone.txt").read_text() == (box.path / "beside.txt").read_text()


def test_no_host_outlives_the_referee_even_if_it_is_stopped(box):
    match = box.start("match", box.plugin("thinks_off_turn"), box.plugin("sleeps", 100_000),
                      "--jobs", 1, "--openings", "none", "--clock", "1000")
    wait_until(lambda: len(hosts := descendants(match.pid)) >= 3 and "T" in map(state_of, hosts))
    children = descendants(match.pid)
    match.kill()
    wait_until(lambda: not any(map(state_of, children)))


def test_ctrl_c_is_blamed_on_no_plugin(box):
    match = box.start("match", box.plugin("sleeps", 5), "random", "--games", 10_000,
                      start_new_session=True, stderr=subprocess.PIPE)
    wait_until(lambda: len(descendants(match.pid)) >= 4)
    os.killpg(match.pid, signal.SIGINT)
    assert "SIGINT" not in "".join(match.communicate())
    assert "SIGINT" not in box.run("games", "list", "--json").stdout


def test_a_signal_to_every_process_of_the_job_is_blamed_on_no_plugin(box):
    match = box.start("match", box.plugin("sleeps", 10), "random", "--games", 1, "--json")
    for pid in wait_until(lambda: len(hosts := descendants(match.pid)) >= 3 and hosts):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGTERM)
    result = json.loads(match.communicate()[0])
    assert result["games"] == 1 and not any(player["crashes"] for player in result["players"])


@pytest.mark.parametrize("flags, status", [([], 1), (["--trusted"], 0)])
def test_without_landlock_a_submission_is_graded_only_on_trust(box, flags, status):
    (box.path / "rubric.toml").write_text(
        'extra_games = 0\nbaseline = [{ player = "random", score = 50, points = 1 }]')
    grade = box.start("grade", box.plugin("ordinary"), "--rubric", "rubric.toml", "--games", 2,
                      "--results", "results.json", *flags, preexec_fn=without_landlock,
                      stderr=subprocess.PIPE)
    assert grade.communicate()[1].startswith("arbiter: this kernel cannot confine") == bool(status)
    assert (grade.returncode, (box.path / "results.json").exists()) == (status, not status)


@pytest.mark.parametrize("flags, status", [([], 1), (["--trusted"], 0)])
def test_a_kernel_that_cannot_confine_runs_only_trusted_plugins(box, flags, status):
    match = box.start("match", "random", "random", *flags, preexec_fn=without_landlock,
                      stderr=subprocess.PIPE)
    assert ("pass --trusted" in match.communicate()[1]) == bool(status)
    assert match.returncode == status
