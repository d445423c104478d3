"""A class in three languages goes from each course system's export to its grades in one command.

Set ARBITER_CLASS_SIZE=150 for a class of full size.
"""
import os

import pytest

from course_systems import SYSTEMS, Student, download, read_csv
from fields import stored_games
from harness import Sandbox

CPP_HEAD = """#include <arbiter/reversi/player.hpp>
using namespace arbiter::reversi;
"""
CPP_CHOOSE = """Square choose(const Position& position, arbiter::Turn&) {
  int left = place() % position.legal_moves().size();
  for (const Square move : position.legal_moves()) {
    if (left-- == 0) return move;
  }
  throw 0;
}
ARBITER_PLAYER(choose)
"""
CPP_PLACE = "int place() { return NUMBER; }\n"
PYTHON = """import arbiter
from helper import PLACE


def choose(position, turn):
    moves = list(position.legal_moves())
    return moves[PLACE % len(moves)]


if __name__ == "__main__":
    arbiter.play(choose)
"""
JAVA = """import arbiter.*;
import arbiter.reversi.*;

class Bot {
  Square choose(Position position, Turn turn) {
    return position.legalMoves().get(Helper.PLACE % position.legalMoves().size());
  }

  public static void main(String[] args) {
    Arbiter.play(Bot.class);
  }
}
"""
JAVA_HELPER = "class Helper { static final int PLACE = NUMBER; }\n"
ESSAY = {"write-up.pdf": "%PDF-1.4"}

# What happens to the submission, its files, and the files that were handed in before.
HABITS = [
    ("plays", {"bot.py": PYTHON, "helper.py": "PLACE = NUMBER", **ESSAY}, {"bot.py": "1 / 0"}),
    ("plays", {"Bot.java": JAVA, "Helper.java": JAVA_HELPER}, {"Bot.java": "class Bot {"}),
    ("plays", {"bot.cpp": CPP_HEAD + '#include "board.cpp"\n' + CPP_CHOOSE, "board.cpp": CPP_PLACE,
               **ESSAY}, {}),
    ("plays", {"othello/src/bot.cpp": CPP_HEAD + '#include "board.hpp"\n' + CPP_CHOOSE,
               "othello/src/board.cpp": CPP_PLACE, "othello/include/board.hpp": "int place();\n",
               "othello/old/bot.cpp": CPP_HEAD + CPP_PLACE + CPP_CHOOSE,
               "othello/test_board.cpp": "int place();\nint main() { return place(); }\n",
               "othello/CMakeLists.txt": "project(othello)\n", "othello/build/CMakeCache.txt": "",
               "othello/build/CMakeFiles/3.25.1/CompilerIdCXX/CMakeCXXCompilerId.cpp":
                   "int main() {}\n",
               "__MACOSX/othello/src/._bot.cpp": "\0\5\26\7", "othello/report.docx": "PK"}, {}),
    ("plays", {"hw/agent.py": PYTHON, "hw/helper.py": "PLACE = NUMBER", "hw/old/agent.py": PYTHON,
               "hw/test_agent.py": "import agent\n", "__MACOSX/hw/._agent.py": "\0\5"}, {}),
    ("plays", {"src/Bot.java": JAVA, "src/Helper.java": JAVA_HELPER, "old/Bot.java": JAVA,
               "test/BotTest.java": "class BotTest { public static void main(String[] a) {} }",
               **ESSAY}, {}),
    ("crashes", {"bot.py": PYTHON, "helper.py": "PLACE = None  # NUMBER"}, {}),
    ("does not build", {"bot.cpp": "#error unfinished NUMBER\nARBITER_PLAYER(choose)\n"}, {}),
    ("is missing", {}, {}),
]
SIZE = int(os.environ.get("ARBITER_CLASS_SIZE", len(HABITS)))
RUBRIC = """
[build]
points = 10
[faults]
points = 20
[[baseline]]
player = "random"
score = 50
points = 10
[late]
percent = 50
"""


def made_up_class():
    """Every third student has a namesake, and every fifth is late."""
    students = []
    for number in range(SIZE):
        _, files, earlier = HABITS[number % len(HABITS)]
        files = {name: text.replace("NUMBER", str(number)) for name, text in files.items()}
        last = "Twin" if number % 3 == 0 else f"O'Sample-{number}"
        students.append(Student(number, "Zoë", last, files, earlier, late=number % 5 == 1))
    return students


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    """One database for all the systems, so that each program is built once."""
    sandbox = Sandbox(tmp_path_factory.mktemp("term"))
    (sandbox.path / "rubric.toml").write_text("extra_games = 0" + RUBRIC)
    yield sandbox
    sandbox.close()


def grade(box, system, students):
    """The rows of the spreadsheet, once the import file is seen to agree with them."""
    box.run(*download(box, system, students), "--rubric", "rubric.toml", "--seed", 3,
            "--spreadsheet", "all.csv")
    rows = read_csv(box.path / "all.csv")
    for row, (share, note) in zip(rows, system.imported(box.path / "upload.csv", students)):
        assert share == (pytest.approx(float(row["grade"]) / 40) if row["grade"] else None)
        assert row["problem"][:20] in note
    return rows


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_class_is_graded_and_a_regrade_changes_one_row(term, system):
    students = made_up_class()
    rows = grade(term, system, students)
    for student, row in zip(students, rows, strict=True):
        fate = HABITS[student.number % len(HABITS)][0]
        if fate == "is missing":
            assert (row["grade"], row["problem"]) == ("", "no submission")
            continue
        assert bool(row["problem"]) == (fate == "does not build"), row["problem"]
        points = {"plays": 30, "crashes": 10, "does not build": 0}[fate]
        points += 10 * (float(row["score"] or 0) >= 50)
        assert float(row["grade"]) == points / (2 if student.late else 1), row

    # The student whose program crashed has mended it.
    upload, games = (term.path / "upload.csv").read_text().splitlines(), stored_games(term)
    students[6].earlier = students[6].files
    students[6].files = {**students[6].files, "helper.py": "PLACE = 1000"}
    again = grade(term, system, students)
    assert stored_games(term) == games + 2
    assert float(again[6]["grade"]) > float(rows[6]["grade"])
    own = ("name", "pseudonym", "grade", "wins", "draws", "losses", "problem")
    assert [number for number in range(SIZE)
            if any(rows[number][key] != again[number][key] for key in own)] == [6]
    if system.__name__ in ("Canvas", "Moodle"):
        assert len(set((term.path / "upload.csv").read_text().splitlines()) - set(upload)) == 1


def test_an_export_may_hold_programs_for_the_courses_own_interface(box):
    strategy = """
class Strategy:
    def best_strategy(self, board, player, best_move, still_running):
        best_move.value = board.index("%s")
"""
    students = [Student(1, "Ada", "Sample", {"othello.py": strategy % "x"}, {"othello.py": "("}),
                Student(2, "Bo", "Sample", {"hw/ai.py": strategy % "o", "hw/notes.pdf": "%PDF"})]
    results = box.json(*download(box, SYSTEMS[0], students), "--interface", "tjhsst",
                       "--move-time", "5s")
    assert {player["name"]: player["illegal"] for player in results["players"]} == {
        "Sample, Ada": 2, "Sample, Bo": 2, "random": 0}
