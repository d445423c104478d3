"""The players and the template that come with each game."""
import json

import pytest

GAMES = ["bagels", "dots-and-boxes", "qubic", "battleship", "cribbage", "blackjack",
         "connect-four", "checkers"]


def match(box, game, *arguments):
    """The first player's results. Nobody may forfeit."""
    players = box.json("match", "--game", game, "--seed", 1, *arguments)["players"]
    for player in players:
        assert (player["timeouts"], player["crashes"], player["illegal"]) == (0, 0, 0), player
    return players[0]


@pytest.mark.parametrize("game", GAMES)
def test_easy_and_medium_play_whole_games(box, game):
    tally = match(box, game, "medium", "easy", "--games", 4)
    assert tally["wins"] + tally["draws"] + tally["losses"] == 4


@pytest.mark.parametrize("game", GAMES)
def test_hard_beats_random(box, game):
    assert match(box, game, "hard", "random", "--games", 4, "--clock", "3+0.02")["wins"] == 4


@pytest.mark.parametrize("game", GAMES)
def test_the_template_builds_and_plays(box, game):
    box.run("plugin", "new", "mine", "--game", game)
    box.run("plugin", "build", "mine/mine.cpp", "-o", "mine.so")
    assert match(box, game, "./mine.so", "random", "--games", 6)["wins"] > 0


@pytest.mark.parametrize("size, scores", [("2x2", [3, 1]), ("3x3", [3, 6])])
def test_hard_plays_small_boards_perfectly(box, size, scores):
    match(box, "dots-and-boxes", "hard", "hard", "--option", f"size={size}", "--out", "out.jsonl")
    games = map(json.loads, (box.path / "out.jsonl").read_text().splitlines())
    assert [game["result"]["scores"] for game in games] == [scores] * 10
