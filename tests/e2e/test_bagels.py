"""Bagels and codebreaker, through the referee."""
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest

from api import PERSON, Referee, record, refused

ONE_ROUND = {"game": "bagels", "options": {"rounds": "1"}}


@pytest.fixture
def referee(box):
    return Referee(box.serve())


def last_view(referee, *players):
    game_id = referee.CreateGame(seats=[{"player": name} for name in players], **ONE_ROUND).game_id
    *_, last = referee.WatchGame(game_id=game_id)
    assert last.game.result.ending == record.ENDING_FINISHED
    return last.game


def test_all_720_secrets_take_3576_guesses_and_none_over_six(referee):
    def guesses_for(secret):
        moves = last_view(referee, "codebreaker", f"codebreaker:secret={secret}").moves
        assert [move.text for move in moves[-2:]] == [secret, "FFF"]
        return len(moves) // 2

    with ThreadPoolExecutor(4) as pool:
        counts = list(pool.map(guesses_for, map("".join, permutations("0123456789", 3))))
    assert (len(counts), sum(counts), max(counts)) == (720, 3576, 6)


def test_an_evasive_responder_makes_the_best_guesser_work(referee):
    view = last_view(referee, "codebreaker", "codebreaker:answers=evasive")
    assert view.moves[1].text == "P"
    assert view.result.scores[1] in (5, 6)


def test_a_bad_guess_is_refused_and_costs_no_turn(referee):
    guesser, = referee.create(PERSON, "codebreaker:secret=395", **ONE_ROUND)
    for guess, reason in (("112", "repeats"), ("12", "2 digits"), ("abc", "not a number")):
        with refused("INVALID_ARGUMENT", reason):
            guesser.move(guess)
    view = guesser.play_out(lambda view: "395")
    assert (list(view.result.scores), view.result.winner) == ([6, 1], 0)
