"""Folders of C and C++ as students keep them play as they are written."""
import pytest

from folders import c_bot, refusal_of, report_of, write
from harness import SOURCE

WEIGHTS = c_bot('first_line("weights.txt")')
DEPTH = c_bot("VALUE(DEPTH)", "#ifndef DEPTH\n#define DEPTH 1\n#endif")
USES_BOARD = c_bot("board()", '#include "board.h"')
BOARD_H = "const char* board(void);\n"
MAIN = "int main(void) { return 0; }\n"
CMAKE = "cmake_minimum_required(VERSION 3.20)\nproject(Bot C)\n"


def board(name):
    return f'const char* board(void) {{ return "{name}"; }}\n'


NEW = {"bot.c": USES_BOARD, "board.h": BOARD_H, "board.c": board("new")}
OLD = {"bot.c": c_bot('"old"'), "board.h": BOARD_H, "board.c": board("old")}


def under(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


HABITS = {
    "data beside the source": ({"bot.c": WEIGHTS, "weights.txt": "heavy"}, "heavy"),
    "data beside the source in src": ({"src/bot.c": WEIGHTS, "src/weights.txt": "heavy"}, "heavy"),
    "data above src": ({"src/bot.c": WEIGHTS, "weights.txt": "heavy"}, "heavy"),
    "data as seen from a build folder": (
        {"bot.c": c_bot('first_line("../weights.txt")'), "weights.txt": "heavy"}, "heavy"),
    "data as seen from src": (
        {"src/bot.c": c_bot('first_line("../data/w.txt")'), "data/w.txt": "heavy"}, "heavy"),
    "data whose name is put together": (
        {"bot.c": c_bot('first_line("data/w" VALUE(3) ".txt")'), "data/w3.txt": "third"}, "third"),
    "data in another letter case": ({"bot.c": WEIGHTS, "Weights.TXT": "heavy"}, "heavy"),
    "data as seen from above its folder": (
        {"game/bot.c": c_bot('first_line("game/w.txt")'), "game/w.txt": "heavy"}, "heavy"),
    "a folder around it all": (
        {"hw3/final/bot.c": WEIGHTS, "hw3/final/weights.txt": "heavy", "report.pdf": "%PDF"},
        "heavy"),
    "src and include": ({"src/bot.c": USES_BOARD, "src/board.c": board("new"),
                         "include/board.h": BOARD_H}, "new"),
    "include, with angle brackets": (
        {"src/bot.c": c_bot("board()", "#include <game/board.h>"), "src/board.c": board("new"),
         "include/game/board.h": BOARD_H, "old/game/board.h": "#error"}, "new"),
    "a backup in old": ({**NEW, **under("old", OLD)}, "new"),
    "a backup of one file": ({**NEW, "Backup/board.c": board("old")}, "new"),
    "a backup by another name": ({**NEW, **under("v1", OLD)}, "new"),
    "a backup above src": ({**under("src", NEW), **under("first_try", OLD)}, "new"),
    "backups beside their files": (
        {**NEW, "board_old.c": board("old"), "board (1).c": board("old"),
         "bot copy.c": OLD["bot.c"]}, "new"),
    "tests with a main": ({**NEW, "try.c": board("test") + MAIN,
                           "tests/board_test.c": "#include <no_such_framework.h>\n"}, "new"),
    "a test that includes the bot": ({**NEW, "test.c": '#include "bot.c"\n' + MAIN}, "new"),
    "a main in a file that is needed": ({**NEW, "board.c": board("new") + MAIN}, "new"),
    "a main in a needed file without a header": (
        {"bot.c": c_bot("board()", BOARD_H), "rules.c": board("new") + MAIN, **under("old", OLD)},
        "new"),
    "an included source": (
        {"bot.c": c_bot("board()", '#include "board.c"'), "board.c": board("new")}, "new"),
    "an include that is commented out": (
        {**NEW, "bot.c": '// #include "board.c"\n' + USES_BOARD}, "new"),
    "what a Mac and CMake leave": (
        {**NEW, "__MACOSX/._bot.c": b"\0\5\26\7", "._board.c": b"\0\5\26\7",
         "cmake-build-debug/CMakeCache.txt": "", "cmake-build-debug/probe.c": board("probe"),
         "build/CMakeFiles/id.c": MAIN, "Write-up.docx": "PK"}, "new"),
    "a tool in Python": ({**NEW, "train.py": "import torch\n"}, "new"),
    "a Makefile": (
        {"bot.c": DEPTH, "bot.so": "stale", "bot.o": "stale", "obj/": "",
         "Makefile": "CFLAGS = -O2 -fPIC -DDEPTH=4\nbot.so: obj/bot.o\n\t$(CC) -shared -o $@ $^\n"
                     "obj/%.o: %.c\n\t$(CC) $(CFLAGS) -c -o $@ $<\n"}, "4"),
    "a Makefile that writes a header": (
        {"bot.c": '#include "depth.h"\n' + DEPTH, "depth.sh": "#!/bin/sh\necho '#define DEPTH 5'",
         "Makefile": "bot.so:\n\t./depth.sh > depth.h\n\tgcc -shared -fPIC -o $@ bot.c\n"}, "5"),
    "a Makefile for another machine": (
        {"bot.c": DEPTH, "Makefile": "bot.dylib: bot.c\n\t/opt/homebrew/bin/gcc-13 -dynamiclib \\\n"
                                     "\t  -I/Users/ann/arbiter/include -D DEPTH=4 -o $@ $<\n"},
        "4"),
    "a Makefile that picks one of two bots": (
        {"first.c": c_bot('"first"'), "second.c": DEPTH,
         "Makefile": "bot.so: second.c\n\tgcc -shared -fPIC -DDEPTH=4 -o $@ $<\n"}, "4"),
    "a Makefile whose first target is a test": (
        {"bot.c": DEPTH, "try.c": MAIN,
         "Makefile": "try: try.c bot.o\nbot.o: CFLAGS = -fPIC -DDEPTH=$(N)\ntry: N = 2\n"
                     "bot.so: N = 4\nbot.so: bot.o\n\tgcc -shared -o $@ $<\n"}, "4"),
    "a Makefile whose first target is help": (
        {"bot.c": DEPTH, "config.mk": "FLAGS = -DDEPTH=4\n",
         "Makefile": "include config.mk\nhelp:\n\t@echo make plugin\n"
                     "plugin:\n\tgcc-99 -shared $(FLAGS) -o bot.so bot.c\n"}, "4"),
    "a Makefile for another machine that picks its sources": (
        {**NEW, "bits.c": board("bits"),
         "Makefile": "bot.so: bot.c bits.c\n\tgcc-99 -shared -o $@ $^\n"}, "bits"),
    "a Makefile for another machine with flags for one file": (
        {**NEW, "board.c": "const char* board(void) { return NAME; }",
         "Makefile": "CC = gcc-99\nbot.so: bot.o board.o\n\t$(CC) -shared -o $@ $^\n"
                     "board.o: CFLAGS = -DNAME='\"flag\"'\n"}, "flag"),
    "a Makefile for another machine with a pattern": (
        {"src/bot.c": DEPTH, "Makefile": "all:\n\tgcc-99 -shared -DDEPTH=4 src/*.c -o a.so\n"},
        "4"),
    "a Makefile with a sanitizer": (
        {"bot.c": DEPTH,
         "Makefile": "bot.so:\n\tgcc -shared -fPIC -fsanitize=address -DDEPTH=4 -o $@ bot.c\n"},
        "4"),
    "a Makefile for the write-up": ({**NEW, "Makefile": "report.pdf:\n\tfalse\n"}, "new"),
    "a Makefile for the write-up above the one for the code": (
        {"src/bot.c": DEPTH, "Makefile": "report.pdf:\n\tpdflatex report\n",
         "src/MakeFile": "bot.so:\n\tgcc -shared -fPIC -DDEPTH=4 -o $@ bot.c\n"}, "4"),
    "a script": (
        {"bot.c": DEPTH, "play.sh": "arbiter match bot.so easy\n", "build.sh":
         'set -e\r\nFLAGS="-O2 -DDEPTH=4"\r\ngcc-99 -shared $FLAGS -o bot.so *.c\r\n'}, "4"),
    "a script that calls Arbiter": (
        {"src/bot.c": DEPTH, "debug.sh": "gcc -shared -DDEPTH=2 -o bot.so src/bot.c\n",
         "scripts/compile.sh": "arbiter plugin build src/bot.c -DDEPTH=4\n"}, "4"),
    "a script that gives Arbiter the folder": (
        {"src/bot.c": DEPTH, "build.sh": "arbiter plugin build . -DDEPTH=4 -o bot.so\n"}, "4"),
    "a script that gives Arbiter one of two files": (
        {**NEW, "build.sh": "arbiter plugin build bot.c -DDEPTH=4\n"}, "new"),
    "a script that first runs a test": (
        {"bot.c": DEPTH, "build.sh": "set -e\ngcc -DDEPTH=2 bot.c -o try\n./try\n"
                                     "arbiter plugin build bot.c -DDEPTH=4\n"}, "4"),
    "a script that builds only a trainer": (
        {"bot.c": DEPTH, "run.sh": "gcc -DDEPTH=2 -o train bot.c\n./train\n"}, "1"),
    "a script with all its flags in a variable": (
        {"bot.c": DEPTH, "run.sh": 'FLAGS="-shared -DDEPTH=4"\ngcc $FLAGS bot.c -o bot.so\n'}, "4"),
    "a script that builds the old version too": (
        {"bot.c": DEPTH, "old/bot.c": DEPTH, "build.sh":
         "arbiter plugin build old -o old.so\narbiter plugin build bot.c -DDEPTH=4\n"}, "4"),
    "a script whose compiler is not here": (
        {"bot.c": DEPTH, "build.sh": "gcc-99 -c -DDEPTH=4 bot.c && gcc-99 -shared bot.o\n"}, "4"),
    "a script that plays for ever": (
        {"bot.c": DEPTH, "build.sh": "set -e\ngcc -shared -DDEPTH=4 bot.c -o bot.so\n"
                                     "while true; do arbiter match bot.so hard; done\n"}, "4"),
    "a comment in GBK": ({"bot.c": "// 位置\n".encode("gbk") + DEPTH.encode()}, "1"),
    "a script for Windows": (
        {"src/bot.c": DEPTH, "build.bat": "@echo off\r\ngcc -DDEPTH=4 -o bot.dll src\\bot.c\r\n"},
        "4"),
    "scripts that build something else": (
        {"bot.c": DEPTH, "tune.sh": "gcc -DDEPTH=2 -c bot.c", "run.sh": "gcc -DN=8 -o gen gen.c",
         "build.sh": "# gcc -DDEPTH=3 -c bot.c\ngcc -c bot.c"}, "1"),
    "a script that goes on to train": (
        {"bot.c": WEIGHTS, "weights.txt": "heavy",
         "run.sh": "gcc -DN=8 -o train bot.c\n./train > weights.txt\n"}, "heavy"),
    "a Makefile in build": (
        {"src/bot.c": DEPTH,
         "build/Makefile": "bot.so:\n\tgcc -shared -fPIC -DDEPTH=4 -o $@ ../src/bot.c\n"}, "4"),
    "CMake in another letter case": (
        {"bot.c": DEPTH, "CMakelists.txt":
         CMAKE + "add_definitions(-DDEPTH=4)\nadd_library(bot SHARED bot.c)\n"}, "4"),
    "CMake": (
        {"src/bot.c": DEPTH, "build/CMakeCache.txt": "stale", "CMakeLists.txt":
         CMAKE + "find_package(Arbiter REQUIRED)\narbiter_add_plugin(bot src/bot.c)\n"
                 "target_compile_definitions(bot_plugin PRIVATE DEPTH=4)\n"}, "4"),
    "CMake of a later version, with a library of its own": (
        {**NEW, "board.c": "const char* board(void) { return NAME; }",
         "CMakeLists.txt": CMAKE.replace("3.20", "9.9") + "add_library(board SHARED board.c)\n"
         'target_compile_definitions(board PRIVATE NAME="flag")\n'
         "add_library(bot SHARED bot.c)\ntarget_link_libraries(bot board)\n"}, "flag"),
    "CMake that makes only a test": (
        {"bot.c": DEPTH, "main.c": MAIN, "CMakeLists.txt":
         CMAKE + "add_definitions(-DDEPTH=4)\nadd_executable(try main.c bot.c)\n"}, "4"),
    "CMake that compiles in the path of the data": (
        {"bot.c": c_bot('first_line(DATA "/w.txt")'), "data/w.txt": "heavy", "CMakeLists.txt":
         CMAKE + 'add_compile_definitions(DATA="${CMAKE_SOURCE_DIR}/data")\n'
                 "add_library(bot SHARED bot.c)\n"}, "heavy"),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_folder_plays_as_it_is_written(box, habit):
    files, expected = HABITS[habit]
    write(box, "ann", files)
    assert report_of(box, "./ann") == expected


@pytest.mark.parametrize("script, text", [
    ("build.sh", "cd /Users/ann && gcc -DDEPTH=4 -c bot.c"),
    ("build.sh", "gcc -DDEPTH=2 bot.c -o try && ./try && gcc -shared -DDEPTH=4 bot.c"),
    ("build.bat", "set F=-DDEPTH=4\r\ngcc %F% -c bot.c")])
def test_the_flags_of_a_script_are_never_dropped_in_silence(box, script, text):
    write(box, "ann", {"bot.c": DEPTH, script: text})
    assert "no command in it was seen" in refusal_of(box, "./ann")


def test_cpp_may_include_a_source_file_and_read_its_weights(box):
    template = (SOURCE / "sdk/template/reversi.cpp").read_text()
    reader = """#include <fstream>
#include <iostream>
bool shown = !!(std::cerr << "report=" << std::ifstream("weights.txt").rdbuf() << std::endl);
"""
    write(box, "ann", {"bot.cpp": '#include "board.cpp"\n' + template, "board.cpp": reader,
                       "weights.txt": "heavy"})
    assert report_of(box, "./ann") == "heavy"


def test_what_a_bot_appends_to_its_files_lasts_for_one_game(box):
    append = ('static const char* append(void) { FILE* file = fopen("logs/debug.txt", "a");'
              'fputs("x", file); fclose(file); return first_line("logs/debug.txt"); }')
    folder = write(box, "ann", {"bot.c": c_bot("append()", append), "logs/debug.txt": "home"})
    assert [report_of(box, "./ann") for _ in range(2)] == ["homex", "homex"]
    assert (folder / "logs/debug.txt").read_text() == "home"
    (folder / "logs/debug.txt").unlink()
    assert report_of(box, "./ann") == "x"


def test_a_source_that_is_named_directly_is_built_with_the_makefile_beside_it(box):
    write(box, "ann", HABITS["a Makefile"][0])
    assert report_of(box, "ann/bot.c") == "4"
    for source in ("ann", "ann/bot.c"):
        box.run("plugin", "build", source, "-o", "built.so")
        assert report_of(box, "built.so") == "4"


def test_a_source_that_is_named_directly_does_not_play_without_its_data(box):
    write(box, "ann", HABITS["data as seen from src"][0])
    assert "give the folder that holds both" in refusal_of(box, "ann/src/bot.c")


def test_plugin_build_takes_the_files_that_an_entry_would(box):
    for number, habit in enumerate(["src and include", "a backup in old", "an included source"]):
        write(box, f"ann{number}", HABITS[habit][0])
        box.run("plugin", "build", f"ann{number}", "--debug")
        assert report_of(box, f"ann{number}.so") == "new"


@pytest.mark.parametrize("habit, flags", [
    ("a Makefile whose first target is help", ["--debug"]),
    ("a Makefile for another machine that picks its sources", [])])
def test_plugin_build_heeds_a_makefile_as_an_entry_does(box, habit, flags):
    files, expected = HABITS[habit]
    write(box, "ann", files)
    box.run("plugin", "build", "ann", *flags)
    assert report_of(box, "ann.so") == expected


def test_flags_that_a_makefile_includes_are_not_dropped_beside_another_player(box):
    write(box, "ann", {**HABITS["a Makefile whose first target is help"][0], "other.c": WEIGHTS})
    assert "the Makefile beside it defines macros" in refusal_of(box, "ann/bot.c")


def test_plugin_build_adds_no_flags_of_the_script_that_calls_it(box):
    write(box, "ann", {"bot.c": DEPTH, "build.sh": "arbiter plugin build bot.c -DDEPTH=2 -o a.so\n"
                                                   "arbiter plugin build bot.c -o b.so\n"})
    box.run("plugin", "build", "ann/bot.c", "-o", "b.so")
    assert report_of(box, "b.so") == "1"


@pytest.mark.parametrize("files, words", [
    ({"minimax.c": c_bot('"a"'), "mcts.c": c_bot('"b"')},
     "2 files that could be the player: 'mcts.c', 'minimax.c'"),
    ({**NEW, "board2.c": board("other")}, "multiple definition of `board'; board.c:"),
    ({"bot.c": DEPTH, "Makefile": "help:\nfast:\n\tgcc -shared -DDEPTH=2 -o bot.so bot.c\n"
                                  "deep:\n\tgcc -shared -DDEPTH=6 -o bot.so bot.c\n"},
     "its Makefile has 2 targets that could make the plugin, deep, fast"),
    ({**NEW, "board.c": "", "old/board.c": "int x;"}, "Left out as backups or tests: old/board.c"),
    ({"bot.c": DEPTH, "Makefile": "all:\n\tgcc -shared -fPIC -DDEPTH=4 -o four.so bot.c\n"
                                  "\tgcc -shared -fPIC -DDEPTH=6 -o six.so bot.c\n"},
     "its Makefile makes 2 plugins, 'four.so', 'six.so'"),
    ({"bot.c": DEPTH, "build.sh": "gcc -shared -DDEPTH=2 -o weak.so bot.c\n"
                                  "gcc -shared -DDEPTH=6 -o bot.so bot.c\n"},
     "its build.sh makes several plugins"),
    ({"bot.c": DEPTH, "Makefile": "all:\n\tgcc-99 -shared -DDEPTH=2 -o weak.so bot.c\n"
                                  "\tgcc-99 -shared -DDEPTH=6 -o bot.so bot.c\n"},
     "its Makefile makes several plugins"),
    ({"bot.c": DEPTH, "Makefile": "bot.so:\n    gcc -DDEPTH=4 bot.c\n"},
     "its Makefile does not build 'bot.c': Makefile:2: *** missing separator"),
    ({"bot.c": DEPTH, "Makefile": "# Mine\rbot.so:\r\tgcc -DDEPTH=4 bot.c\r"},
     "its Makefile does not build 'bot.c'"),
    ({"bot.c": DEPTH, "Makefile": "all:\n\t+@head -c 9M /dev/zero\n"},
     "its build has over 8 MB of commands"),
    ({"bot.c": DEPTH, "Makefile": "all:\n\tmkdir -p " + "abcdefghi/" * 500},
     "its build made folders that are nested too deep"),
    ({"bot.c": "int broken(;\n" + DEPTH, "Makefile": "bot.so:\n\tgcc -DDEPTH=4 -o $@ bot.c\n"},
     "it does not compile: bot.c:1:"),
])
def test_the_author_of_an_ambiguous_or_broken_folder_is_told_why(box, files, words):
    write(box, "ann", files)
    assert words in refusal_of(box, "./ann")


def test_a_makefile_reads_and_writes_nothing_outside_its_copy(box):
    secret = write(box, "bob", {"weights.txt": "swordfish"}) / "weights.txt"
    write(box, "ann", {"bot.c": WEIGHTS, "Makefile": (
        f"bot.so:\n\t-cat {secret} > copy.txt\n\t-echo > {secret}\n\t-ln -s {secret} weights.txt\n"
        "\tgcc -shared -fPIC -o $@ bot.c\n")})
    assert report_of(box, "./ann") == "nothing" and secret.read_text() == "swordfish"
    copy, = box.path.glob("xdg/**/copy.txt")
    assert copy.read_text() == ""
