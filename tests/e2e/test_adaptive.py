"""The adaptive level through whole games, with a new referee for each."""
import re

import pytest

# Black's moves that get each result from the ladder at a level, when the seed is 1.
GAMES = {
    (3, "W"): "e6f5g5d7f3h3h1g4g6h6e3h8g7f8g2f1e2d1e8c8d3",
    (3, "D"): "e6f5g5d7f3h3h1g4g6h6e3h8e1g7c4c7d2d3b7c3c8c2b4a5b3b6a7b2c1b1",
    (5, "W"): "e6c3f6c5a3d6c6b5a4d3d7c8f8e8f7d1b8a8a6a1b2c2f1h8g1g7h6h2f3h3h4g5",
    (9, "W"): "e6c3d3b4c1d2f6a3e3c5e1d7f2b5g3f3f5h4g4c7a6h6b6f1h1f8b8a8a1h8b2f7g8",
}
ENDINGS = {"W": "you win", "D": "a draw", "L": "you lose"}


def play(box, level, results, *arguments, first=()):
    """Plays a game for each letter, resigning for an L, and gives the last one's output."""
    for result in results:
        moves = ["resign"] if result == "L" else re.findall("..", GAMES[level, result])
        output = box.run("play", "--as", "ada", "--seed", 1, *arguments,
                         typed="\n".join([*first, *moves])).stdout
        assert f"Level {level} of 9" in output and ENDINGS[result] in output
    return output


def profile(box):
    return box.json("players", "show", "ada")


def test_five_wins_at_level_three_and_then_one_in_five_end_at_level_four(box):
    box.run("players", "set", "ada", "--level", 3)
    assert "one more win" in play(box, 3, "WWWW")
    assert "Up to level 5" in play(box, 3, "W")
    assert "Down to level 4" in play(box, 5, "LWLLL")
    assert [profile(box)[key] for key in ("level", "wins", "draws", "losses")] == [4, 6, 0, 4]


@pytest.mark.parametrize("level, results, then", [
    (3, "WWWLL", 3),
    (3, "WWLLL", 3),
    (3, "WWWDL", 4),
    (3, "WDDLL", 3),
    (3, "WDLLL", 2),
    (1, "LLLLL", 1),
    (9, "WWWWW", 9),
])
def test_the_level_moves_only_beyond_forty_or_sixty_percent(box, level, results, then):
    box.run("players", "set", "ada", "--level", level)
    play(box, level, results)
    assert profile(box)["level"] == then


def test_a_hint_an_undo_or_a_chosen_opponent_leaves_the_level_alone(box):
    box.run("players", "set", "ada", "--level", 3)
    play(box, 3, "LLLL")
    assert "does not move the level" in play(box, 3, "L", first=["hint"])
    assert "does not move the level" in play(box, 3, "L", first=["f5", "undo"])
    assert "does not move the level" in play(box, 3, "L", "--against", "ladder:level=3")
    assert "Down to level 2" in play(box, 3, "L")
