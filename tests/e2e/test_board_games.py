"""Connect Four and Checkers, whose rules are libraries like anybody's."""
import pytest

from api import PERSON, Referee, refused
from players import read_games

PERFT = {"connect-four": [7, 49, 343, 2401, 16807, 117649, 823536, 5686266],
         "checkers": [7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680]}


class TwoPeople:
    def __init__(self, box, game):
        self.referee = Referee(box.serve())
        self.seats = self.referee.create(PERSON, PERSON, game=game)

    def play(self, moves):
        for move in moves.split(","):
            self.seats[self.view().to_move].move(move)

    def view(self):
        return self.seats[0].view(with_scene=True)


@pytest.mark.parametrize("game", PERFT)
def test_perft_is_the_published_one(box, game):
    for depth, leaves in enumerate(PERFT[game], 1):
        assert box.json("rules", "perft", game, depth)["leaves"] == leaves


def test_a_quicker_win_at_connect_four_scores_more_and_the_review_is_exact(box):
    game = TwoPeople(box, "connect-four")
    game.play("1,1,1,1,1,1")
    for move, reason in ("1", "column 1 is full"), ("8", "not a column"):
        with refused("INVALID_ARGUMENT", reason):
            game.play(move)
    game.play("4,4,3,3,5,6,2")
    assert list(game.view().result.scores) == [15, 0]
    turn = next(game.referee.ReviewGame(game_id=game.view().id, first_move=10))
    assert (turn.scores[0].score, turn.scores[0].exact, turn.loss) == (16, True, 1)  # by column 2


def test_checkers_reads_moves_as_books_and_people_write_them(box):
    game = TwoPeople(box, "checkers")
    for move, reason in [("11", "not a move"), ("11-33", "not a square"), ("11-14", "cannot make"),
                         ("22-18", "has no piece on 22")]:
        with refused("INVALID_ARGUMENT", reason):
            game.play(move)
    game.play("12-16,23 18, 10 - 14 ,26-23,14-17,21-14,6-10,18-15")
    for move, reason in [("10x26", "say which way: 10x17x26 or 10x19x26"), ("10x17", "to its end"),
                         ("1-6", "a capture must be made")]:
        with refused("INVALID_ARGUMENT", reason):
            game.play(move)
    game.play("10X19X26")
    assert list(game.view().scene.tallies) == ["11", "10"]
    assert [move.text for move in game.seats[0].GetRecord().record.moves][1:6] == [
        "23-18", "10-14", "26-23", "14-17", "21x14"]


def test_checkers_takes_the_ends_of_a_capture_if_only_one_fits(box):
    game = TwoPeople(box, "checkers")
    game.play("10-15,23-18,12-16,21-17,9-14,17x10,7x23,26x12")
    assert [move.text for move in game.seats[0].GetRecord().record.moves][6:] == [
        "7x14x23", "26x19x12"]


def test_hard_plays_connect_four_out_to_the_exact_score(box, data):
    """The tests of agents ask it for the score of every one of these positions."""
    wanted = dict(line.split() for path in sorted((data / "connect-four").iterdir())
                  for line in path.read_text().splitlines()[:8])
    (box.path / "openings.txt").write_text("".join(" ".join(line) + "\n" for line in wanted))
    box.run("match", "hard", "hard", "--game", "connect-four", "--openings", "openings.txt",
            "--games", 2 * len(wanted), "--clock", "1h", "--out", "games.jsonl")
    found = {}
    for game in read_games(box.path / "games.jsonl"):
        played = "".join(move["text"] for move in game["moves"])
        opening, = filter(played.startswith, wanted)
        red, yellow = game["result"]["scores"]
        found[opening] = str(int(yellow - red if len(opening) % 2 else red - yellow))
    assert found == wanted


def test_jumper_beats_mcts_at_fixed_efforts(box):
    first, _ = box.json("match", "jumper:depth=8", "mcts:playouts=100", "--game", "checkers",
                        "--games", 6, "--seed", 1, "--clock", "1h")["players"]
    assert first["wins"] == 6
