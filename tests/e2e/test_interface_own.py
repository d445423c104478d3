"""Interfaces that an instructor adds, taken from the manual, and the commands that use them."""
import json
import re

import pytest

from fields import write_files
from harness import SOURCE

SUSTECH_BOT = """
import time
import numpy

class AI:
    def __init__(self, size, colour, seconds):
        self.colour, self.candidate_list = colour, []

    def flips(self, board, row, column, down, across):
        line = [board[row + n * down, column + n * across] for n in range(1, 8)
                if 0 <= row + n * down < 8 and 0 <= column + n * across < 8] + [0]
        return line[0] == -self.colour and next(d for d in line if d != line[0]) == self.colour

    def go(self, board):
        self.candidate_list = [(0, 0)]
        self.candidate_list += [
            square for square in zip(*numpy.where(board == 0))
            if any(self.flips(board, *square, a, b) for a in (-1, 0, 1) for b in (-1, 0, 1))]
        %s
"""
ITU_CLASSES = {
    "IOthelloAI.java": "public interface IOthelloAI { Position decideMove(GameState s); }",
    "Position.java": "public class Position { int col, row; }",
    "GameState.java": """
public class GameState {
  final int[][] board;
  final int me;
  public GameState(int[][] board, int me) { this.board = board; this.me = me; }
  int at(int x, int y) { return x < 0 || x > 7 || y < 0 || y > 7 ? 0 : board[x][y]; }
  public boolean allows(int x, int y) {
    for (int way = 0; way < 9 && at(x, y) == 0; way++) {
      int dx = way % 3 - 1, dy = way / 3 - 1, n = 1;
      while (at(x + n * dx, y + n * dy) == 3 - me) n++;
      if (n > 1 && at(x + n * dx, y + n * dy) == me) return true;
    }
    return false;
  }
}"""}
ITU_BOT = """
public class OthelloAI7 implements IOthelloAI {
  public Position decideMove(GameState state) {
    Position move = new Position();
    for (int i = 1; !state.allows(move.col, move.row); i++) { move.col = i % 8; move.row = i / 8; }
    System.out.println("my move");
    return move;
  }
}"""


@pytest.fixture(autouse=True)
def examples(box):
    manual = (SOURCE / "docs/interfaces.md").read_text()
    files = dict(re.findall(r"^`(\w+/[\w/.]+)`:\n\n```\w+\n(.*?)^```", manual, re.M | re.S))
    assert len(files) == 4
    write_files(box.path, {**files, "class/ann.py": SUSTECH_BOT % ""})


def forfeits(result):
    return sum(row["timeouts"] + row["crashes"] + row["illegal"] for row in result["players"])


def test_the_sustech_example_plays_the_last_candidate_even_at_the_deadline(box):
    checked = box.run("plugin", "check", "class/ann.py", "--interface", "./sustech").stdout
    assert "passed every check" in checked and "100ms" not in checked
    write_files(box.path, {"slow.py": SUSTECH_BOT % "time.sleep(1e6)"})
    run = box.run("plugin", "replay", "./slow.py", "--interface", "sustech", "--move-time", 2)
    assert "played e6, its best at the deadline" in run.stdout


def test_the_itu_example_compiles_an_entry_against_the_instructors_classes(box):
    write_files(box.path / "itu/provided", ITU_CLASSES)
    write_files(box.path / "bob/src", {
        "OthelloAI7.java": ITU_BOT, "GameState.java": "the student's own copy",
        "DumAI.java": ITU_BOT.replace("OthelloAI7", "DumAI").replace("return move", "return null")})
    result = box.json("match", "./bob", "easy", "--interface", "./itu", "--games", 2)
    assert result["games"] == 2 and forfeits(result) == 0


def test_a_tournament_file_names_interfaces_for_shards_and_a_change_is_a_new_version(box):
    write_files(box.path, {
        "sdk.py": "import arbiter\narbiter.play(lambda view, turn: turn.legal_moves[0])",
        "course/cup.toml": 'submissions = "../class"\ninterface = "../sustech:seconds=3"\n'
                           'games = 2\nbaselines = ["easy"]\n'
                           '[[entry]]\npath = "../sdk.py"\ninterface = "none"'})
    box.run("tournament", "plan", "course/cup.toml", "--shards", 1, "--to", "work")
    box.run("tournament", "shard", "work", 0)
    result = box.json("tournament", "merge", "work")
    assert result["games"] == 6 and forfeits(result) == 0

    def changed(*flags):
        versions = {row["version"] for row in result["players"]}
        again = box.json("tournament", "run", "course/cup.toml", *flags)
        return [row["name"] for row in again["players"] if row["version"] not in versions]

    assert changed() == []
    assert changed("--interface", "sustech:seconds=4") == ["ann"]
    with open(box.path / "sustech/adapter.py", "a") as adapter:
        adapter.write("# mended")
    assert changed() == ["ann"]


def test_an_interface_with_its_own_build_takes_a_lone_source_file(box):
    write_files(box.path, {
        "c/interface.toml": 'names = ["*.cpp"]\nbuild = "build.sh"\nadapter = "adapter.py"',
        "c/build.sh": 'g++ "$1" -o player',
        "c/adapter.py": "import arbiter\nfrom arbiter.adapter import Process\n"
                        "arbiter.play(lambda view, turn: Process('./player').expect('..')[0])",
        "bob.cpp": '#include <cstdio>\nint main() { std::puts("f5"); }'})
    assert "played f5" in box.run("plugin", "replay", "./bob.cpp", "--interface", "./c").stdout


def test_it_grades_one_submission(box):
    write_files(box.path, {"rubric.toml": "build = { points = 4 }\nfaults = { points = 6 }"})
    run = box.run("grade", "class/ann.py", "--interface", "sustech", "--rubric", "rubric.toml",
                  "--results", "-", "--games", 2)
    assert json.loads(run.stdout)["score"] == 10


def test_it_joins_another_referee(box):
    out = box.run("join", "class/ann.py", "--interface", "sustech", "--against", "easy",
                  "--referee", box.serve().addresses["grpc"]).stdout
    assert re.search(r"ann\S* \w+ as Black against easy: \d+-\d+", out)


@pytest.mark.parametrize("name, text, entry", [
    ("class/bob.py", SUSTECH_BOT % "", "sustech/class"), ("rubric.toml", "", "class"),
    ("export.zip", "", "class"), ("grades.csv", "Student,Grade\n", "class")],
    ids=["an entry", "a rubric", "an export", "a roster"])
def test_an_interface_shares_its_folder_with_nothing_that_is_private(box, name, text, entry):
    write_files(box.path / "sustech", {name: text})
    run = box.run("tournament", "run", entry, "--interface", "sustech", "--baseline", "easy",
                  status=1)
    assert f"which holds '{name}'; give the interface a folder of its own" in run.stderr


def test_a_missing_package_stops_the_run_and_excludes_nobody(box):
    toml = box.path / "sustech/interface.toml"
    toml.write_text(toml.read_text().replace("/numpy", "/absent"))
    run = box.run("tournament", "run", "class", "--interface", "sustech", "--baseline", "easy",
                  "--baseline", "random", status=1)
    assert "python3-numpy" in run.stderr and not run.stdout


@pytest.mark.parametrize("interface, message", [
    ("caltech", "unknown interface 'caltech'; try caltech-cs2, tjhsst, toronto-csc384"),
    ("toronto-csc384:dept=3", "unknown option 'dept'; try caching, depth"),
    ("toronto-csc384:depth=deep", "option depth must be a whole number"),
    ("toronto-csc384:caching=2", "option caching must be one of 0, 1"),
])
def test_a_wrong_name_or_option_is_the_instructors_mistake(box, interface, message):
    for command in ("tournament", "run", "class", "--baseline"), ("match", "class/ann.py"):
        assert message in box.run(*command, "easy", "--interface", interface, status=2).stderr


@pytest.mark.parametrize("old, new, message", [
    ("marker", "marks", "line 3: unknown key 'marks'"),
    (r"class\s", "class(", "line 3: marker: it must be a regular expression"),
    ('"adapter.py"', '"../class/ann.py"', "line 5: adapter: it must be the name of a file beside"),
    ('adapter = "adapter.py"', "", "it names no `adapter`"),
    ('"5s"', '"soon"', "line 6: move_time"),
])
def test_a_mistake_in_the_file_is_named_with_its_line(box, old, new, message):
    toml = box.path / "sustech/interface.toml"
    toml.write_text(toml.read_text().replace(old, new))
    error = box.run("match", "class/ann.py", "easy", "--interface", "sustech", status=1).stderr
    assert "sustech/interface.toml: " + message in error
