"""Players that search a game with the referee's own rules, and mcts."""
import re
from pathlib import Path

import pytest

from api import PERSON, Referee
from harness import Sandbox
from players import is_finished, read_games

HERE = Path(__file__).parent
MANUAL = (HERE / "../../docs/search.md").read_text()


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A folder with a library of rules, and the manual's two bots."""
    box = Sandbox(tmp_path_factory.mktemp("search"))
    source = (HERE / "dice_race.cpp").read_text()
    for name, text in ("race", source), ("alone", "#define ALONE\n" + source):
        (box.path / f"{name}.cpp").write_text(text)
        box.run("rules", "build", f"{name}.cpp", "-o", f"{name}.so")
    for language, name in ("cpp", "flat.cpp"), ("python", "flat.py"):
        (box.path / "bots" / language).mkdir(parents=True)
        (box.path / "bots" / language / name).write_text(
            re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1])
    box.run("plugin", "build", "bots/cpp/flat.cpp", "-o", "flat.so")
    yield box.path
    box.close()


def games_of(box, *arguments, games=2):
    box.run("match", *arguments, "--games", games, "--seed", 3, "--clock", "60", "--jobs", 1,
            "--out", "games.jsonl")
    played = read_games(box.path / "games.jsonl")
    assert len(played) == games and all(map(is_finished, played))
    return [[move["text"] for move in game["moves"]] for game in played]


def score(box, *arguments, games):
    first = box.json("match", *arguments, "--games", games, "--seed", 1,
                     "--clock", 60)["players"][0]
    assert (first["timeouts"], first["crashes"], first["illegal"]) == (0, 0, 0)
    return (first["wins"] + first["draws"] / 2) / games


@pytest.mark.parametrize("game", [
    ["race.so", "--option", "goal=9"], ["race.so", "--trusted"],
    ["dots-and-boxes", "--option", "size=2x2", "--openings", "random:3", "--reuse"],
    ["reversi", "--option", "size=4", "--option", "goal=fewest"]], ids=" ".join)
def test_the_bots_of_the_manual_play_the_same_games_in_both_languages(box, made, game):
    flags = ["random", "--game", made / game[0] if game[0].endswith(".so") else game[0], *game[1:]]
    assert (games_of(box, made / "flat.so", *flags)
            == games_of(box, made / "bots/python/flat.py", *flags))


def test_a_state_in_python_is_copied_whole_and_refuses_illegal_moves(box, made):
    (box.path / "bot.py").write_text("""
import copy, arbiter
from arbiter.search import State

def choose(state: State, turn):
    assert (state.view(), state.legal_moves()) == (turn.view, turn.legal_moves)
    for other in state.copy(), copy.copy(state), copy.deepcopy(state):
        other.apply("leap")
        assert other.is_chance() and other.legal_moves() == [] and not state.is_chance()
    try:
        state.apply("fly")
    except ValueError as error:
        assert "'fly' is not a legal move" in str(error) and state.view() == turn.view
        end = state.play("walk")
        assert end.winner() == (state.seat if end.is_over() else None)
        assert end.scores()[state.seat] == state.scores()[state.seat] + 1
        return "walk"

arbiter.play(choose)
""")
    games_of(box, "bot.py", "random", "--game", made / "race.so", "--option", "goal=5")


def test_a_game_with_secrets_refuses_searchers_and_hands_out_no_rules(box, made):
    for player in "mcts", made / "bots/python/flat.py":
        refusal = box.run("match", player, "random", "--game", "battleship", status=2).stderr
        assert "cannot play battleship, which has secrets" in refusal
    for game, offered in ("battleship", False), ("qubic", True):
        plugins = box.json("plugin", "list", "--game", game)["plugins"]
        assert ("mcts" in [plugin["name"] for plugin in plugins]) == offered
    (box.path / "look.py").write_text("""
import os, arbiter
found = os.path.exists("/proc/self/fd/5")

def choose(view: str, turn):
    raise arbiter.Forfeit(f"found rules: {found}")

arbiter.play(choose)
""")
    for game, found in ("battleship", False), ("qubic", True):
        report = box.run("match", "look.py", "random", "--game", game, "--games", 2)
        assert f"found rules: {found}" in report.stdout + report.stderr


def test_a_game_without_players_gets_mcts_for_levels_hints_and_reviews(box, made):
    race = ["--game", made / "race.so"]
    assert score(box, "medium", "random", *race, games=60) > 0.65
    games_of(box, "easy", "medium", *race)
    (box.path / "rules").mkdir()
    (box.path / "rules/race.so").write_bytes((made / "race.so").read_bytes())
    referee = Referee(box.serve("--rules", "rules"))
    seat = referee.create(PERSON, "easy", game="dice-race", options={"goal": "1"})[0]
    assert seat.GetHint().move == "walk"
    seat.move("walk")
    turn, = referee.ReviewGame(game_id=seat.view().id)
    assert (turn.scores[0].move, turn.scores[0].score, turn.scores[0].exact) == ("walk", 1, True)
    assert turn.scores[1].score < 0.5


def test_mcts_plays_for_the_best_score_when_it_is_alone(box, made):
    games = games_of(box, "mcts:playouts=2000", "--game", made / "alone.so", games=4)
    assert [moves[0] for moves in games] == ["leap"] * 4


def test_mcts_repeats_its_games_and_gains_by_playouts(box):
    flags = ["mcts:playouts=300", "mcts:level=easy", "--game", "connect-four"]
    assert games_of(box, *flags) == games_of(box, *flags)
    assert score(box, *flags, games=20) >= 0.8


def test_mcts_finds_the_only_defence_and_a_win_in_three(box):
    for moves, wanted in ("1 7 2 7 3", "4"), ("4 4 3 3", "[25]"):
        replay = box.run("plugin", "replay", "mcts:playouts=3000", "--game", "connect-four",
                         "--moves", moves, "--clock", "600")
        assert re.search(f"3000 played {wanted}\\b", replay.stdout), replay.stdout


def test_searchers_pass_the_check_and_play_a_tournament(box, made):
    race = ["--game", made / "race.so", "--option", "goal=6"]
    box.run("plugin", "check", "mcts:ms=5", *race)
    players = box.json("tournament", "run", made / "bots", *race, "--games", 2)["players"]
    assert [player["games"] for player in players] == [2, 2]


@pytest.mark.parametrize("fault", ["throws", "refuses", "lists"])
@pytest.mark.parametrize("player", ["flat.so", "bots/python/flat.py"])
def test_a_fault_of_the_rules_inside_a_search_blames_no_player(box, made, player, fault):
    report = box.run("match", made / player, made / player, "--game", made / "race.so", "--option",
                     f"fault={fault}", "--games", 2, "--jobs", 1, status=1)
    assert "in a player's search" in report.stderr and "the fourth turn" in report.stderr
    assert "forfeit" not in report.stdout


WALKERS = {"walker.py": """
import arbiter
from arbiter.search import State

def choose(state: State, turn):
    while not state.is_over():
        state.apply("walk")
    return "walk"

arbiter.play(choose)
""", "walker.cpp": """
#include <arbiter/search.hpp>

std::string choose(const arbiter::GameState& start, arbiter::Turn&) {
  for (arbiter::GameState state = start; !state.is_over();) state.apply("walk");
  return "walk";
}

ARBITER_PLAYER(choose)
"""}


@pytest.mark.parametrize("player", WALKERS)
def test_rules_that_crash_or_hang_on_one_line_of_a_search_blame_no_player(box, made, player):
    (box.path / player).write_text(WALKERS[player])
    for fault in "crashes", "hangs":
        report = box.run("plugin", "replay", player, "--game", made / "race.so", "--option",
                         f"fault={fault}", "--move-time", "100ms", status=1)
        assert "in a player's search" in report.stderr and "walk walk" in report.stderr
    report = box.run("match", player, player, "--game", made / "race.so", "--option",
                     "fault=crashes", "--games", 1, status=1)
    assert "in a player's search" in report.stderr and "forfeit" not in report.stdout


@pytest.mark.parametrize("moves", ["walk leap 3", "fly", "leap 9", ""])
def test_a_player_that_only_says_the_rules_failed_forfeits(box, made, moves):
    (box.path / "bot.py").write_text(f"""
import os
import arbiter

def choose(view, turn):
    with open(os.environ["ARBITER_TRACE"], "w") as trace:
        print("search", *("move " + move for move in (turn.history + {moves.split()})[::-1]),
              sep="\\n", file=trace)
    raise arbiter.Forfeit("the rules failed, so I say")

arbiter.play(choose)
""")
    result = box.json("match", "bot.py", "random", "--game", made / "race.so", "--games", 2)
    assert result["players"][0]["crashes"] == 2
