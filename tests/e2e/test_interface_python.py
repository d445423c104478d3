"""The toronto-csc384 and tjhsst interfaces, with small programs that have the students' habits."""
import json

import pytest

from fields import write_files

# Never flushes, and never exits. The first %s reads the greeting, and the second may spoil a move.
AGENT = """
import sys
from othello_shared import get_possible_moves, get_score, play_move

def run_ai():
    print("Othello AI")
    %s
    while True:
        status, dark, light = input().split()
        if status != "FINAL":
            board = eval(input())
            assert get_score(board) == (int(dark), int(light)) and hash(board)
            moves = get_possible_moves(board, color)
            i, j = max(moves, key=lambda m: get_score(play_move(board, color, *m))[color - 1])
            print("considering", len(moves), "moves")
            %s
            print(i, j)

run_ai()
"""
TORONTO = 'color, *told = map(int, input().split(",")); print("told", told, file=sys.stderr)'
COLUMBIA = "color = int(input())"

# Finds the legal moves on a board of either size, and is followed by a body for best_strategy.
STRATEGY = """
import sys, time
args = sys.argv[1:]
assert not args or len(args[0]) == 64
calls = []

def moves(board, player):
    width = 8 if len(board) == 64 else 10
    def at(x, y):
        return board[y * width + x] if 0 <= x < width and 0 <= y < width else "."
    for square in range(len(board)):
        for dx, dy in [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]:
            x, y, run = square %% width + dx, square // width + dy, 0
            while at(x, y) not in ".?" + player:
                x, y, run = x + dx, y + dy, run + 1
            if board[square] == "." and run and at(x, y) == player:
                yield square

if __name__ == "__main__":
    raise SystemExit("run as a script")
%s
class Strategy:
    %s
    def best_strategy(self, board, player, best_move, still_running%s):
        calls.append(board)
        assert len(calls) == 1 and still_running.value
        print(19)
        %s
"""
PLAY = "best_move.value = min(moves(board, player))"
FLAGS = "uses_10x10_board = uses_10x10_moves = True"


def strategy(body=PLAY, flags="", more="", top=""):
    return STRATEGY % (top, flags, more, body)


def games_of(box, files, interface, *flags, games=2):
    write_files(box.path / "entry", files)
    box.run("match", "./entry", "easy", "--interface", interface, "--games", games, "--out",
            "games.jsonl", *flags)
    return list(map(json.loads, (box.path / "games.jsonl").read_text().splitlines()))


def finished(games):
    assert [game["result"].get("reason", "") for game in games] == [""] * len(games)
    assert {game["result"]["ending"] for game in games} == {"ENDING_FINISHED"}
    return games


def test_a_toronto_agent_is_found_among_the_courses_files_and_told_its_options(box):
    files = {"agent.py": AGENT % (TORONTO, ""), "agent_old.py": AGENT % ("1 / 0", ""),
             "randy_ai.py": AGENT % ("1 / 0", ""), "othello_gui.py": "import tkinter"}
    games = finished(games_of(box, files, "toronto-csc384:depth=-1,ordering=1"))
    assert "told [-1, 0, 0, 1]" in games[0]["seats"][0]["log"]
    assert games[0]["seats"][0]["clock"]["move_limit_us"] in ("10000000", 10000000)


def test_a_columbia_agent_gets_the_colour_alone(box):
    files = {"ab1234_ai.py": AGENT % (COLUMBIA, ""), "randy_ai.py": AGENT % ("1 / 0", "")}
    finished(games_of(box, files, "toronto-csc384"))


@pytest.mark.parametrize("fault, reason, logged", [
    ("i = j = None", "None None", "considering"),
    ("i, j = None", "exited with status 1", "TypeError")])
def test_a_toronto_agents_fault_is_named(box, fault, reason, logged):
    game, = games_of(box, {"agent.py": AGENT % (TORONTO, fault)}, "toronto-csc384", games=1)
    assert reason in game["result"]["reason"] and logged in game["result"]["fault"]["log_tail"]


@pytest.mark.parametrize("source", [
    strategy(PLAY + "; 1 / 0"),
    strategy("assert seconds == 5; " + PLAY, more=", seconds"),
    strategy("assert len(board) == 100 and player in ('x', 'o'); " + PLAY, FLAGS),
    strategy("assert len(board) == 100 and player in ('@', 'o'); " + PLAY, FLAGS),
    strategy("assert len(board) == 100; board = board.replace('@', 'x'); "
             "player = 'x' if player == '@' else 'o'; " + PLAY),
    strategy("assert len(board) == 64; board = board.replace('x', '@'); "
             "player = '@' if player == 'x' else 'o'; " + PLAY),
    strategy("assert player in ('@', 'o'); board[0] = '?'; " + PLAY),
    strategy(top="print(list(moves(sys.argv[1], sys.argv[2])))"),
], ids=["throws", "seconds", "flags", "flags-@", "legacy", "own-@", "legacy-list", "script"])
def test_a_tjhsst_strategy_plays_whole_games(box, source):
    finished(games_of(box, {"my bot.py": source, "notes.py": "# class Strategy"}, "tjhsst"))


@pytest.mark.parametrize("files", [
    {"bot.py": strategy("assert len(board) == 100 and core.OthelloCore().initial_board()[45] == "
                        "core.BLACK; " + PLAY, top="import Othello_Core as core")},
    {"bot.py": strategy(PLAY + "; assert player in ('@', 'o'); board[0] = '?'")},
    {"bot.py": strategy("assert player != 'o' or 'x' in board; " + PLAY, FLAGS, top='# "@"')},
    {"bot.py": strategy(top="import os; open(os.path.dirname(__file__) + '/book.txt')"),
     "book.txt": ""},
    {"bot.py": strategy(top="import helpers"), "helpers.py": strategy("1 / 0")},
], ids=["core", "list after a fallback", "a leftover @", "__file__", "a helper with a Strategy"])
def test_a_tjhsst_strategy_throws_in_no_turn_of_its_games(box, files):
    for game in finished(games_of(box, files, "tjhsst")):
        seat, = (index for index, seat in enumerate(game["seats"]) if seat["name"] != "easy")
        assert game["seats"][seat]["log"].count("Traceback") < 5  # those of the trials


def test_the_courses_random_player_never_replaces_an_agent_that_looks_like_a_copy(box):
    files = {"agent (1).py": AGENT % (TORONTO, ""), "randy_ai.py": AGENT % ("1 / 0", "")}
    finished(games_of(box, files, "toronto-csc384", games=1))


def test_a_tjhsst_strategy_that_never_returns_has_its_last_move_played(box):
    source = strategy(f"best_move.value = 0; {PLAY}; board.count('.') % 16 > 1 or time.sleep(1e6)")
    finished(games_of(box, {"bot.py": source}, "tjhsst", "--move-time", "500ms", games=1))


def test_a_slow_legacy_strategy_is_told_apart_by_failing_on_the_current_board(box):
    source = strategy("assert 'x' not in board and player == '@'; time.sleep(2.5); " + PLAY)
    write_files(box.path, {"bot.py": source})
    assert "played d3" in box.run("plugin", "replay", "./bot.py", "--interface", "tjhsst").stdout


def test_a_tjhsst_strategy_sees_still_running_drop(box):
    wait = "\n        while still_running.value: time.sleep(0.001)\n        print('stopped')"
    write_files(box.path, {"bot.py": strategy(wait + "\n        " + PLAY)})
    out = box.run("plugin", "replay", "./bot.py", "--interface", "tjhsst", "--clock", 20).stdout
    assert "stopped" in out and "played d3" in out


@pytest.mark.parametrize("body, reason", [
    ("best_move.value = missing()", "NameError: name 'missing' is not defined"),
    ("best_move.value = None", "TypeError"),
    ("return 19", "returned without setting best_move.value"),
    ("best_move.value = 64", "square 64"),
    ("time.sleep(1e6)", "time"),
])
def test_a_tjhsst_strategys_fault_is_named(box, body, reason):
    game, = games_of(box, {"bot.py": strategy(body)}, "tjhsst", "--move-time", "1s", games=1)
    assert reason in game["result"]["reason"] and game["result"]["loser"] == 0
    if "Error" in reason:
        assert 'bot.py", line' in game["result"]["fault"]["log_tail"]
