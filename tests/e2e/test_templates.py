"""What `arbiter plugin new` writes."""
import pytest

from players import is_finished, read_games

GAMES = ["reversi", "bagels", "battleship", "blackjack", "cribbage", "dots-and-boxes", "qubic",
         "connect-four", "checkers"]
EXTENSIONS = {"c++": "cpp", "python": "py", "java": "java"}


@pytest.mark.parametrize("game", GAMES)
def test_the_template_of_each_language_plays_the_same_games(box, game):
    """So the three SDKs agree on the view, its helpers and the generator."""
    moves = {}
    for language, extension in EXTENSIONS.items():
        name = f"my-{extension}"
        box.run("plugin", "new", name, "--language", language, "--game", game)
        source, = (box.path / name).iterdir()
        assert source.name == f"{name}.{extension}"
        opponent = [] if game == "blackjack" else ["random"]
        box.run("match", source, *opponent, "--game", game, "--games", 4, "--jobs", 1, "--seed", 5,
                "--out", "games.jsonl")
        games = read_games(box.path / "games.jsonl")
        assert len(games) == 4 and all(map(is_finished, games))
        moves[language] = [[move["text"] for move in record["moves"]] for record in games]
    assert moves["python"] == moves["c++"] == moves["java"]


def test_an_unknown_language_is_refused(box):
    refusal = box.run("plugin", "new", "mine", "--language", "cobol", status=2)
    assert "try c++, python or java" in refusal.stderr and not (box.path / "mine").exists()
