"""Bots in Python and in Java, as their authors write them."""
import re
import shutil

import pytest

from folders import java_bot, python_bot
from harness import SOURCE
from players import forfeit, is_finished, log_of, play

EXTENSIONS = {"c++": "cpp", "python": "py", "java": "java"}
both_languages = pytest.mark.parametrize("language", ["python", "java"])


def write(box, language, text):
    path = box.path / "mine" / f"mine.{EXTENSIONS[language]}"
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def examples(language):
    page = (SOURCE / "docs" / f"{language}.md").read_text()
    return [text for text in re.findall(f"```{language}\n(.*?)```", page, re.S)
            if "rbiter.play(" in text]


PERFT = {"python": """
import arbiter
from arbiter.reversi import Position

def perft(position, depth):
    if depth == 0 or position.is_over():
        return 1
    if position.must_pass():
        return perft(position.passed(), depth - 1)
    return sum(perft(position.play(move), depth - 1) for move in position.legal_moves())

def choose(position: Position, turn):
    if len(turn.history) == 0:
        turn.log("from the start:", perft(Position.start(), 7))
    turn.log(perft(position, 3), position.final_lead())
    return turn.random.pick(position.legal_moves())

arbiter.play(choose)
""", "java": """
import arbiter.*;
import arbiter.reversi.*;

class Bot {
  long perft(Position position, int depth) {
    if (depth == 0 || position.isOver()) return 1;
    if (position.mustPass()) return perft(position.pass(), depth - 1);
    long leaves = 0;
    for (Square move : position.legalMoves()) leaves += perft(position.play(move), depth - 1);
    return leaves;
  }

  Square choose(Position position, Turn turn) {
    if (turn.history().isEmpty()) turn.log("from the start: " + perft(Position.start(), 7));
    turn.log(perft(position, 3) + " " + position.finalLead());
    return turn.random().pick(position.legalMoves());
  }

  public static void main(String[] args) { Arbiter.play(Bot.class); }
}
""", "c++": """
#include <arbiter/reversi/player.hpp>
using namespace arbiter::reversi;

long perft(Position position, int depth) {
  if (depth == 0 || position.is_over()) return 1;
  if (position.must_pass()) return perft(position.pass(), depth - 1);
  long leaves = 0;
  for (Square move : position.legal_moves()) leaves += perft(position.play(move), depth - 1);
  return leaves;
}

Square choose(const Position& position, arbiter::Turn& turn) {
  using std::to_string;
  if (turn.history().empty()) turn.log("from the start: " + to_string(perft(Position::start(), 7)));
  turn.log(to_string(perft(position, 3)) + " " + to_string(position.final_lead()));
  return turn.random().pick(position.legal_moves());
}

ARBITER_PLAYER(choose)
"""}


def test_perft_agrees_in_every_position_of_whole_games(box):
    logs = {}
    for language, text in PERFT.items():
        source = write(box, language, text)
        games = play(box, source, source, "--clock", "100s", "--jobs", 1, games=4)
        logs[language] = [seat["log"] for game in games for seat in game["seats"]]
        source.unlink()
    assert logs["c++"][0].startswith("from the start: 55092\n")
    assert logs["python"] == logs["c++"] == logs["java"]


@both_languages
def test_the_examples_of_the_manual_play_whole_games(box, language):
    assert len(examples(language)) >= 2
    for text in examples(language):
        source = write(box, language, text)
        assert is_finished(play(box, source, "random", "--move-time", "100ms")[0])


@both_languages
def test_a_bot_is_checked_and_replayed_and_knows_its_game(box, language):
    hint = box.run("plugin", "new", "mine", "--language", language, "--game", "qubic").stdout
    check, match = re.findall(r"^  arbiter (.*)", hint, re.M)
    box.run(*check.split())
    box.run(*match.split(), "--games", 2)
    source = check.split()[-1]
    replay = box.run("plugin", "replay", source, "--game", "qubic", "--moves",
                     "1a1 2a1 1a2 2a2 1a3 3c2")
    assert "1a4" in replay.stdout
    assert "plays qubic, not reversi" in box.run("match", source, "random", status=2).stderr


@both_languages
def test_a_bot_joins_another_referee(box, language):
    box.run("plugin", "new", "mine", "--language", language)
    address = box.serve().addresses["grpc"]
    seats = [box.start("join", player, "--referee", address, "--games", 1)
             for player in (f"mine/mine.{EXTENSIONS[language]}", "random")]
    assert [seat.wait() for seat in seats] == [0, 0]
    assert re.search(r"\d+-\d+", seats[0].stdout.read())


@pytest.mark.parametrize("game", ["checkers", "connect-four", "qubic", "dots-and-boxes"])
def test_a_position_of_any_board_game_can_be_a_key(box, game):
    package = game.replace("-", "")
    parse = "Position.parse(view)"
    bots = {"bot.py": python_bot(f"len({{{parse}, {parse}}})",
                                 f"from arbiter.{game.replace('-', '_')} import Position"),
            "Bot.java": java_bot(
                f"new java.util.HashSet<>(java.util.List.of({parse}, {parse})).size()",
                f"import arbiter.{package}.Position;")}
    for bot, source in bots.items():
        (box.path / bot).write_text(source)
        assert "report=1\n" in box.run("plugin", "replay", bot, "--game", game).stdout


def test_a_python_bot_has_the_systems_packages_its_own_files_and_repeatable_luck(box):
    source = write(box, "python", """
import random
import numpy
import arbiter
import helper

print("loading", helper.WORD, open("weights.txt").read(), end="")

def choose(view, turn):
    moves = view.legal_moves()
    return random.choice([moves[numpy.random.randint(len(moves))], moves[0]])

arbiter.play(choose)
""")
    source.with_name("helper.py").write_text("WORD = 'these'")
    source.with_name("weights.txt").write_text("weights")
    first, again = (play(box, source)[0] for _ in range(2))
    assert is_finished(first) and log_of(first) == "loading these weights\n"
    assert [move["text"] for move in first["moves"]] == [move["text"] for move in again["moves"]]


def test_a_python_bot_may_have_workers_that_print_defaults_and_numpy_moves(box):
    source = write(box, "python", """
import multiprocessing
import numpy
import arbiter

def lead(position):
    print(".", end="")
    return position.disc_lead()

class Bot:
    def __init__(self, sign=-1):
        self.sign = +sign

    def choose(self, position, turn):
        moves = position.legal_moves()
        leads = pool.map(lead, [position.play(move) for move in moves])
        return numpy.array(moves)[numpy.argmax(self.sign * numpy.array(leads))]

pool = multiprocessing.Pool(2)
arbiter.play(Bot)
""")
    assert is_finished(play(box, source)[0])


def test_a_python_bot_that_returns_nothing_is_told_so(box):
    source = write(box, "python", "import arbiter\narbiter.play(lambda view, turn: None)\n")
    assert forfeit(play(box, source)[0]) == ("ENDING_CRASH", "mine returned without giving a move")


def test_an_error_while_a_python_bot_is_imported_is_shown_with_its_line(box):
    source = write(box, "python", "import arbiter\nimport nowhere\narbiter.play(print)\n")
    refusal = box.run("match", source, "random", status=1).stderr
    assert '"mine.py", line 2' in refusal and "No module named 'nowhere'" in refusal.split("\n")[0]


def test_an_error_while_a_java_class_is_loaded_is_shown_with_its_line(box):
    source = write(box, "java", examples("java")[0].replace(
        "class Bot {", 'class Bot { static int depth = Integer.parseInt("deep");'))
    refusal = box.run("match", source, "random", status=1).stderr
    assert "(mine.java:6)" in refusal and "NumberFormatException" in refusal.split("\n")[0]


def test_a_tournament_gives_the_same_games_whole_and_in_shards(box):
    for name, language in ("ann", "python"), ("bob", "java"):
        box.run("plugin", "new", f"class/{name}", "--language", language)
    flags = ["class", "--games", 4, "--seed", 2]
    box.run("tournament", "run", *flags, "--db", "one.db", "--out", "whole.txt")
    box.run("tournament", "plan", *flags, "--shards", 2, "--to", "work")
    shutil.rmtree(box.path / "class")
    (box.path / "work").rename(box.path / "moved")
    for shard in 0, 1:
        box.run("tournament", "shard", "moved", shard)
    box.run("tournament", "merge", "moved", "--out", "shards.txt")
    whole = (box.path / "whole.txt").read_text()
    assert len(re.findall("[a-h][1-8]", whole)) > 150
    assert (box.path / "shards.txt").read_text() == whole
