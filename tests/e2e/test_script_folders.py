"""Folders of Python and Java as students keep them play as they are written."""
import pytest

from folders import java_bot, python_bot, refusal_of, report_of, write

READ = 'java.nio.file.Files.readString(java.nio.file.Path.of("weights.txt"))'


def java_board(name, head=""):
    return f'{head}\npublic class Board {{ public static String name = "{name}"; }}\n'


HABITS = {
    "Python with modules, data, a backup and a test": (
        {"bot.py": python_bot("search.name", "import search"),
         "search.py": "name = open('weights.txt').read()\nopen('debug.txt', 'a').write('x')\n",
         "weights.txt": "heavy", "old/bot.py": python_bot("'old'"), "old/search.py": "name = 1",
         "test_bot.py": "import pytest\n" + python_bot("'test'"), "python2.py": "print 'x'",
         "__pycache__/search.cpython-311.pyc": "stale"}, "heavy"),
    "Python with a package": (
        {"main.py": python_bot("name", "from engine.search import name"), "engine/__init__.py": "",
         "engine/search.py": "from .board import name", "engine/board.py": "name = 'new'"}, "new"),
    "Python that is one package": (
        {"engine/__init__.py": "", "engine/board.py": "name = 'new'",
         "engine/main.py": python_bot("name + board.name",
                                      "from .board import name\nfrom engine import board")},
        "newnew"),
    "Python that imports the folder it is in": (
        {"game/bot.py": python_bot("board.name", "from game import board"),
         "game/board.py": "name = 'new'", "README.md": ""}, "new"),
    "Python with another name for the SDK": (
        {"bot.py": python_bot(1).replace("import arbiter", "import arbiter as sdk").replace(
            "arbiter.play", "if __name__ == '__main__':\n    sdk.play"),
         "board.py": "import arbiter as sdk\ndef step(board):\n    board.play(1)\n"}, "1"),
    "Python that imports all of the SDK": (
        {"bot.py": python_bot(1, "from arbiter import *").replace("arbiter.play", "play"),
         "board.py": "from arbiter import *\ndef play(move): pass\n"}, "1"),
    "Python with a #! line, and a log beside its module": (
        {"bot.py": "#!/usr/bin/env python3\n" + python_bot("log.size", "import log"),
         "log.py": "#!/usr/bin/env python3\nimport pathlib\n"
                   "size = (pathlib.Path(__file__).resolve().parent / 'a.log').write_text('x')"},
        "1"),
    "Python in a folder beside the course's example": (
        {"example.py": python_bot(0), "mybot/bot.py": python_bot(1)}, "1"),
    "Python in src": (
        {"src/bot.py": python_bot("open('weights.txt').read() + board.name", "import board"),
         "src/board.py": "name = 'new'", "src/weights.txt": "heavy", "notes.txt": ""}, "heavynew"),
    "Python in src, with an empty folder for its log": (
        {"src/bot.py": python_bot("open('logs/debug.txt', 'a').write('x')"), "src/logs/": ""}, "1"),
    "Python below src, with a file and a folder of one name": (
        {"src/ann/bot.py": python_bot("open('book').read()"), "src/ann/book": "near",
         "src/book/first.txt": "far"}, "near"),
    "Python that is run in src": (
        {"src/bot.py": python_bot("open('../data/w.txt').read()", "open('../debug.txt', 'a')"),
         "data/w.txt": "heavy"}, "heavy"),
    "Python with a string that is too long for a name": (
        {"bot.py": python_bot(1, f"WORDS = '../{'ab' * 200}'")}, "1"),
    "Python that imports what looks like a backup": (
        {"bot.py": python_bot("name", "from old.board import name"),
         "old/board.py": "name = 'wanted'"}, "wanted"),
    "Java with data, a backup and a test": (
        {"Bot.java": java_bot(f"Board.name + {READ}"), "Board.java": java_board("new"),
         "weights.txt": "heavy", "old/Bot.java": java_bot('"old"'),
         "old/Board.java": java_board("old"), "Board.class": "stale",
         "BoardTest.java": "import org.junit.Test;\nclass BoardTest {}"}, "newheavy"),
    "Java with packages": (
        {"src/main/java/edu/ann/Bot.java":
         java_bot("Board.name", "package edu.ann;\nimport edu.ann.rules.*;"),
         "src/main/java/edu/ann/rules/Board.java": java_board("new", "package edu.ann.rules;"),
         "pom.xml": "<project/>"}, "new"),
    "Java with a static import, and data beside a class": (
        {"src/main/java/ann/Bot.java": java_bot(
            'Board.name + (char) Bot.class.getResourceAsStream("w.txt").read()',
            "package ann;\nimport static arbiter.Arbiter.play;").replace("Arbiter.play(", "play("),
         "src/main/java/ann/Board.java": java_board("new", "package ann;"),
         "src/main/java/ann/w.txt": "7"}, "new7"),
    "Java saved on Windows under another name": (
        {"Ann Lee.java": "\ufeff" + java_bot("Board.name").replace("\n", "\r\n"),
         "Board.java": java_board("né").encode("cp1252")}, "né"),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_folder_plays_as_it_is_written(box, habit):
    files, expected = HABITS[habit]
    write(box, "ann", files)
    assert report_of(box, "./ann") == expected


@pytest.mark.parametrize("habit, main", [
    ("Python with modules, data, a backup and a test", "bot.py"),
    ("Python with a package", "main.py"),
    ("Java with data, a backup and a test", "Bot.java")])
def test_a_file_that_is_named_directly_brings_what_it_uses(box, habit, main):
    files, expected = HABITS[habit]
    write(box, "ann", files)
    assert report_of(box, f"ann/{main}") == expected


@pytest.mark.parametrize("files, words", [
    ({"bot.py": python_bot(1, "def broken(:")}, ["it does not compile: bot.py:2: SyntaxError"]),
    ({"bot.py": python_bot(1, "import board"), "board.py": "\n\nif x\n"},
     ["SyntaxError", 'board.py", line 3']),
    ({"bot.py": python_bot(1, "import no_such_module")},
     ["No module named 'no_such_module'", 'bot.py", line 2']),
    ({"Bot.java": java_bot("missing")}, ["it does not compile: Bot.java:7: error: cannot find"]),
    ({"a.py": python_bot(1), "b.py": python_bot(2)}, ["could be the player: 'a.py', 'b.py'"]),
    ({"a.py": "", "b.py": ""}, ["none of its files calls arbiter.play"]),
])
def test_an_error_is_reported_with_its_file_and_line(box, files, words):
    write(box, "ann", files)
    refusal = refusal_of(box, "./ann")
    assert all(text in refusal for text in words) and "xdg" not in refusal, refusal
