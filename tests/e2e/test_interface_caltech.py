"""The caltech-cs2 interface, and what follows when programs play only from the start."""
import json
import shutil

import pytest

from fields import write_files

CALTECH = "--interface", "caltech-cs2"

# Keeps its own board, so it goes wrong unless it hears of every move and is asked for every pass.
WRAPPER = r"""
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include "board.h"
#if !__has_include(<Eigen/Dense>) || DEPTH != 4
#error the build lost Eigen or a flag
#endif

int main(int, char** argv) {
  const int me = std::strcmp(argv[1], "Black") == 0 ? 1 : 2;
  char style[16];
  if (std::fscanf(std::fopen("data/style.txt", "r"), "%15s", style) != 1) return 1;
  std::fclose(std::fopen("team.log", "a"));
  board[3][3] = board[4][4] = 2;
  board[3][4] = board[4][3] = 1;
  std::printf("4 4\n");
  std::fflush(stdout);
  for (int x, y, ms; std::scanf("%d %d %d", &x, &y, &ms) == 3; std::fflush(stdout)) {
    std::fprintf(stderr, "%d ms\n", ms);
    if (x >= 0 && !play(x, y, 3 - me)) std::abort();
    if (style[0] == 'c') std::abort();
    int square = 0;
    while (square < 64 && !play(square % 8, square / 8, me)) ++square;
    if (style[0] == 'o') std::printf("8 0\n");
    if (square < 64) std::printf("thinking\n%d %d\n", square % 8, square / 8);
    if (square == 64) std::printf(style[0] == 'n' ? "0 0\n" : "-1 -1\n");
  }
}
"""
BOARD = """
static int board[8][8];
static int at(int x, int y) { return x < 0 || x > 7 || y < 0 || y > 7 ? 0 : board[x][y]; }
static bool play(int x, int y, int side) {
  if (board[x][y]) return false;
  for (int way = 0; way < 9; ++way) {
    int dx = way % 3 - 1, dy = way / 3 - 1, n = 1;
    if (way == 4) continue;
    while (at(x + n * dx, y + n * dy) == 3 - side) ++n;
    if (n == 1 || at(x + n * dx, y + n * dy) != side) continue;
    while (n--) board[x + n * dx][y + n * dy] = side;
  }
  return board[x][y] != 0;
}
"""
MAKEFILE = """
CC = g++
CFLAGS = -ansi -DDEPTH=4
PLAYERNAME = Team_Bot
all: testgame $(PLAYERNAME)
$(PLAYERNAME): obj/wrapper.o
\t$(CC) -o $@ $^
obj/%.o: %.cpp
\t$(CC) -c $(CFLAGS) $< -o $@
testgame: testgame.cpp
\tfalse
"""


def team(box, name, style="first", **files):
    write_files(box.path / name, {
        "Makefile": MAKEFILE, "wrapper.cpp": WRAPPER, "board.h": BOARD, "data/style.txt": style,
        "testgame.cpp": "int main() {}", "testminimax.cpp": "int main() {}",
        "java/Makefile": "all:\n\tjavac *.java\n", "Team_Bot": "built on another machine", **files})
    (box.path / name / "obj").mkdir()
    return f"./{name}"


def games_of(box, *arguments):
    box.run("match", *arguments, *CALTECH, "--out", "games.jsonl")
    return list(map(json.loads, (box.path / "games.jsonl").read_text().splitlines()))


def test_it_plays_whole_games_with_its_own_passes_on_the_courses_clock(box):
    first = team(box, "first")
    games = games_of(box, first, first, "--games", 1)
    assert games[0]["result"]["ending"] == "ENDING_FINISHED"
    assert "pass" in [move["text"] for move in games[0]["moves"]]
    assert 950_000 < int(games[0]["seats"][0]["log"].split()[0]) <= 960_000


def test_a_program_for_an_older_compiler_builds_and_may_start_slowly(box):
    board = BOARD + """
#include <unistd.h>
static volatile int largest;
__attribute__((noinline)) int fill() { largest = std::numeric_limits<int>::max(); sleep(1); }
static struct Tables { Tables() { fill(); } } tables;
"""
    old = team(box, "old", Makefile=MAKEFILE.replace("-ansi", "-ansi -O2"), **{"board.h": board})
    shown = box.run("plugin", "replay", old, *CALTECH, "--startup-time", "500ms").stdout
    assert "played d3" in shown


def test_a_move_in_place_of_a_forced_pass_forfeits(box):
    never = team(box, "never", "never-passes")
    reason = games_of(box, never, never, "--games", 1)[0]["result"]["reason"]
    assert "played a1 when it had no legal move" in reason


@pytest.mark.parametrize("style, reason",
                         [("crash", "crashed: Aborted"), ("off", "column 8, row 0")])
def test_a_fault_is_named(box, style, reason):
    game, = games_of(box, team(box, "a", style), "easy", "--games", 1)
    assert reason in game["result"]["reason"]


def test_check_tries_only_what_it_can_be_asked_and_replay_catches_up(box):
    first = team(box, "first")
    checked = box.run("plugin", "check", first, *CALTECH).stdout
    assert "whole games" in checked and "middle" not in checked
    replay = "plugin", "replay", first, *CALTECH, "--moves"
    assert "played b3" in box.run(*replay, "d3 c3").stdout
    assert "d3 in place of f5" in box.run(*replay, "f5 d6").stdout


def test_repeated_games_narrow_no_interval_and_feed_no_test(box):
    players = team(box, "first"), team(box, "other", "first too")
    once, often = (box.json("match", *players, *CALTECH, "--games", games, "--sprt", "0,5")
                   for games in (2, 6))
    assert (once["copies"], often["copies"]) == (0, 4)
    for figure in "elo", "error", "llr":
        assert once[figure] == often[figure]


def test_a_class_plays_from_the_start_and_one_that_does_not_compile_is_told_why(box):
    team(box, "class/ann")
    team(box, "class/bob", Makefile=MAKEFILE.replace("PLAYERNAME", "EXECUTABLE"))
    team(box, "class/flo", Makefile=MAKEFILE.replace("CC = g++", "CC = g++-4.9 -w"))
    team(box, "class/cy", **{"board.h": "int play() { return missing; }"})
    shutil.make_archive(box.path / "class/di", "zip", box.path / "class", "ann")
    write_files(box.path / "class/ed", {"player.cpp": ""})
    run = "tournament", "run", "class", *CALTECH, "--baseline", "easy", "--games", 2
    result = box.json(*run)
    assert {row["name"]: row["crashes"] + row["illegal"] for row in result["players"]} == {
        "ann": 0, "bob": 0, "di": 0, "flo": 0, "easy": 0}
    problems = {entry["name"]: entry["reason"] for entry in result["excluded"]}
    assert "board.h:1" in problems["cy"] and "missing" in problems["cy"]
    assert "no Makefile that sets PLAYERNAME" in problems["ed"]
    assert "only play from the start" in box.run(*run, "--openings", "random:4", status=2).stderr


def test_similar_compares_programs_that_play_only_from_the_start(box):
    team(box, "class/1")
    team(box, "class/2", "first too")
    team(box, "class/3", "crash")
    (box.path / "roster.csv").write_text("id,name\n1,Ann\n2,Bo\n3,Cy\n4,Di\n")
    similar = "tournament", "similar", "class", "--roster", "roster.csv"
    shown = box.run(*similar, *CALTECH).stdout
    assert "Compared 2 entries" in shown and "  Ann; Bo\n    100% of" in shown
    assert "Cy: it answered too few" in shown and "Di: no submission" in shown
    assert "fewer than two entries can be compared" in box.run(*similar, status=1).stderr
