"""`arbiter grade`, and the two scripts that make it Gradescope's autograder."""
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from fields import FAULTY, LADDER, RANDOM
from harness import BUILD, PATIENCE, SANITIZED, SOURCE

SCRIPTS = BUILD / "share/arbiter/autograder"
RUBRIC = """\
extra_games = 10
build = { points = 10 }
faults = { points = 20 }
baseline = [{ player = "random", score = 50, points = 70 }]
rank = [{ top = 1, points = 5 }]
late = { percent = 10, per_day = true }
"""


def grade(box, path, *flags, rubric=RUBRIC, games=4, status=0):
    (box.path / "rubric.toml").write_text(rubric)
    done = box.run("grade", path, "--rubric", "rubric.toml", "--results", "results.json",
                   "--games", games, *flags, status=status)
    return done.stderr if status else json.loads((box.path / "results.json").read_text())


def scores(results):
    return [(test["score"], test["max_score"]) for test in results["tests"]]


def test_a_good_submission_gets_its_lines_and_a_leaderboard_entry(box):
    results = grade(box, LADDER)
    assert results["score"] == 100
    assert scores(results) == [(10, 10), (20, 20), (70, 70), (0, 0)]
    assert [column["name"] for column in results["leaderboard"]] == ["Points",
                                                                     "Score vs random (%)"]
    assert results["leaderboard"][0]["value"] == 100 and results["leaderboard"][1]["value"] > 50
    assert results["output_format"] == "text" and "points for rank" in results["output"]
    assert "seed" not in results["output"]
    assert not (box.path / "xdg").exists()


def test_the_same_program_gets_the_same_results_again(box):
    shutil.copy(SOURCE / "sdk/template/reversi.cpp", box.path / "mine.cpp")
    first, second = grade(box, "mine.cpp"), grade(box, "mine.cpp", "--jobs", 1)
    assert (first["tests"], first["leaderboard"]) == (second["tests"], second["leaderboard"])
    assert scores(first)[0] == (10, 10)


@pytest.mark.parametrize("seconds, score", [(1, 90), (86400, 90), (86401, 80), (10 ** 7, 0)])
def test_each_day_that_has_begun_costs_its_share(box, seconds, score):
    results = grade(box, LADDER, "--late", seconds)
    assert (results["score"], scores(results)[-1]) == (score, (score - 100, 0))


def test_a_fault_comes_with_its_evidence_and_no_path(box):
    results = grade(box, FAULTY / "crashes.so")
    assert results["score"] == 10
    assert "about to crash" in results["output"] and "./mine.so" in results["output"]
    assert "/tmp" not in results["output"] and str(BUILD) not in results["output"]


def test_a_course_interface_and_a_baseline_in_python_show_none_of_their_paths(box):
    shutil.copytree(BUILD / "share/arbiter/interfaces/tjhsst", box.path / "staff/ours")
    strategy = "class Strategy:\n def best_strategy(self, board, player, best_move, running):\n"
    for name in ("mine.py", "reference.py"):
        (box.path / name).write_text(strategy + "  best_move.value = 27  # " + name)
    rubric = RUBRIC.replace("random", "reference.py").replace("games = 10", "games = 0")
    results = grade(box, "mine.py", "--interface", "staff/ours/", rubric=rubric, games=2)
    assert "replay ./mine:interface=./ours " in results["output"]
    assert results["tests"][2]["name"] == "At least 50% against reference"
    assert str(box.path) not in json.dumps(results)


@pytest.mark.parametrize("files, reason", [
    ({"bot.cpp": "int broken = <b>;"}, "bot.cpp:1"),
    ({"bot.so": "not a library"}, "It could not play: "),
    ({}, "It could not play: ")])
def test_a_broken_submission_gets_results_with_the_reason(box, files, reason):
    (box.path / "submission").mkdir()
    for name, text in files.items():
        (box.path / "submission" / name).write_text(text)
    results = grade(box, "submission")
    assert results["score"] == 0 and reason in results["output"]
    assert [column["value"] for column in results["leaderboard"]] == [0, 0]


def test_trouble_that_is_not_the_students_gives_no_results(box):
    assert "cannot find the submission" in grade(box, "absent", status=1)
    assert "line 4" in grade(box, RANDOM, rubric=RUBRIC.replace("random", "absent.so"), status=1)
    assert "the time limit of 1ms passed" in grade(box, RANDOM, "--time-limit", "1ms",
                                                   games=100000, status=1)
    assert not (box.path / "results.json").exists()


@pytest.fixture
def root():
    """Gradescope's folders, which the user nobody must be able to reach."""
    if SANITIZED == "thread":
        pytest.skip("the scripts clear the environment, which names the races to pass over")
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        autograder = Path(folder) / "autograder"
        shutil.copytree(SCRIPTS, autograder / "source")
        (autograder / "submission").mkdir()
        (autograder / "results").mkdir()
        hand_in_at(autograder.parent, "2031-03-01T22:00:00.000000-08:00")
        yield autograder.parent


def hand_in_at(root, time, users=({},)):
    metadata = {"created_at": time, "users": users,
                "assignment": {"due_date": "2031-03-01T23:00:00.000000-08:00"}}
    (root / "autograder/submission_metadata.json").write_text(json.dumps(metadata))


def run_script(root, name):
    path = f"{root}/bin:{BUILD}/bin:{os.environ['PATH']}"
    return subprocess.run([root / "autograder/source" / name], capture_output=True, text=True,
                          timeout=5 * PATIENCE,
                          env={"PATH": path, "AUTOGRADER_ROOT": str(root), "TOKEN": "a secret"})


def autograde(root, flags=""):
    if os.geteuid() == 0 and not all(folder.stat().st_mode & 1 for folder in BUILD.parents):
        pytest.skip("the user nobody cannot reach this build")
    script = root / "autograder/source/run_autograder"
    script.write_text(script.read_text().replace("--games 20", "--games 2 " + flags))
    (root / "autograder/source/rubric.toml").write_text(RUBRIC.replace("games = 10", "games = 0"))
    done = run_script(root, "run_autograder")
    results = root / "autograder/results/results.json"
    assert results.exists() == (done.returncode == 0), done.stderr
    return json.loads(results.read_text()) if results.exists() else done.stderr


def test_the_autograder_takes_lateness_and_extensions_from_the_metadata(root):
    shutil.copy(FAULTY / "crashes.so", root / "autograder/submission")
    assert autograde(root)["score"] == 10
    hand_in_at(root, "2031-03-03T07:00:01.500000+00:00")
    assert autograde(root)["score"] == 8
    extension = {"assignment": {"due_date": "2031-03-04T23:00:00.000000-08:00"}}
    hand_in_at(root, "2031-03-03T07:00:01.500000+00:00", [{}, extension])
    assert autograde(root)["score"] == 10


def test_when_the_autograder_fails_it_leaves_no_results(root):
    (root / "autograder/results/results.json").write_text('{"score": 0}')
    assert "unknown" in autograde(root, "--openings balanced --option colour=red").lower()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can run Arbiter as another user")
def test_an_unconfined_program_cannot_open_the_results_or_read_the_environment(root):
    results = root / "autograder/results"
    (root / "autograder/submission/bot.cpp").write_text(f"""
        #include <cstdio>
        #include <cstdlib>
        #include <arbiter/reversi/player.hpp>
        using namespace arbiter::reversi;
        Square choose(const Position&, arbiter::Turn&) {{
          for (auto* path : {{"{results}/results.json", "{results}/draft.json"}}) {{
            std::fputs(std::fopen(path, "a") ? "open " : "shut ", stderr);
          }}
          std::fputs(std::getenv("TOKEN") ? "seen" : "hidden", stderr);
          std::abort();
        }}
        ARBITER_PLAYER(choose)""")
    assert "shut shut hidden" in autograde(root, "--trusted")["output"]


def test_setup_installs_the_package_and_refuses_a_wrong_rubric(root):
    for folder in ("bin", "usr/share/keyrings", "etc/apt/trusted.gpg.d", "etc/apt/sources.list.d"):
        (root / folder).mkdir(parents=True)
    (root / "bin/apt-get").write_text(f'#!/bin/sh\necho "$@" >> {root}/apt.log\n')
    (root / "bin/apt-get").chmod(0o755)
    for file in ("usr/share/keyrings/debian-archive-keyring.gpg", "autograder/source/debian.list",
                 "autograder/source/arbiter_2.0_amd64.deb"):
        (root / file).touch()
    done = run_script(root, "setup.sh")
    assert done.returncode == 0, done.stderr
    assert "bookworm ./arbiter_2.0_amd64.deb" in (root / "apt.log").read_text().splitlines()[-1]
    assert (root / "etc/apt/sources.list.d/debian.list").exists()

    rubric = root / "autograder/source/rubric.toml"
    rubric.write_text(rubric.read_text().replace("medium", "mediun"))
    done = run_script(root, "setup.sh")
    assert done.returncode != 0 and "rubric.toml: line 21" in done.stderr
