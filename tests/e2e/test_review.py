"""`arbiter review` over stored games, and `arbiter suite` over positions."""
import json
import re
import shlex
import signal
import subprocess

import pytest

from api import Referee
from harness import PATIENCE, wait_until
from players import faulty, play, read_games

PLAYER = "ladder:level=3"
START = "-" * 27 + "OX------XO" + "-" * 27 + " X"
RHINO = "gtp:cmd=gtp-rhino -b 0 -m 1 -e 2 -w 2"


def cached(box):
    return sorted((box.path / "xdg/arbiter/reviews").glob("[0-9a-f]*"))


def unplayed_game(**fields):
    return json.dumps({"game": "reversi", "rules_version": 1, "seats": [{}, {}],
                       "status": "STATUS_SUSPENDED", **fields}) + "\n"


def test_a_review_adds_up_what_the_analyst_says_and_its_mistakes_can_be_put_again(box):
    games = play(box, PLAYER, "ladder:level=5", games=2, openings="random:4")
    review = box.json("review", "--name", PLAYER.upper(), "--worst", 4, "--out", "worst.obf")
    assert (review["games"], review["cached"], review["unit"]) == (2, 0, "discs")

    # The referee is asked for both seats here, so its analyst has seen other positions before.
    referee = Referee(box.serve())
    turns = [(int(game["id"]), turn) for seat, game in enumerate(games)
             for turn in referee.ReviewGame(game_id=int(game["id"]), first_move=4 - seat)
             if turn.seat == seat and turn.move_count >= 4]
    losses = [turn.loss for _, turn in turns]
    assert review["moves"] == len(losses) == sum(phase["moves"] for phase in review["phases"])
    assert review["mean_loss"] == pytest.approx(sum(losses) / len(losses))
    assert [phase["first_move"] for phase in review["phases"]] == [1, 21, 41]
    assert [move["loss"] for move in review["mistakes"]] == pytest.approx(sorted(losses)[:-5:-1])
    thrown = {(game, turn.move_count + 1) for game, turn in turns
              if 1 <= turn.scores[0].score <= turn.loss - 1}
    assert thrown and {(move["game"], move["move"]) for move in review["turning_points"]} == thrown
    assert 0 < review["time"]["used_us"] < review["time"]["allowed_us"]

    worst = review["mistakes"][0]
    again = box.run(*shlex.split(worst["command"])[1:]).stdout
    assert f"played {worst['played']} in" in again and "It reported depth=1" in again

    text = box.run("review", "--name", PLAYER, "--worst", 4, "--out", "worst.jsonl").stdout
    assert f"It lost {review['mean_loss']:.2f} discs a move" in text and worst["command"] in text
    assert re.search(r"^endgame \(41 on\) +\d+ ", text, re.M)
    for suite in ("worst.obf", "worst.jsonl"):
        best = box.json("suite", "champion:depth=10,solve=18", suite, "--move-time", "20s")
        assert best["positions"] == 4 and best["mean_loss"] < 2
        assert best["results"][0]["source"] == f"game {worst['game']}, move {worst['move']}"
        assert box.json("suite", RHINO, suite, "--move-time", "20s")["forfeits"] == 0

    first, *_ = cached(box)
    first.write_bytes(first.read_bytes()[:-9])
    again = box.json("review", "--name", PLAYER, "--worst", 4, "--jobs", 1)
    assert again == {**review, "name": PLAYER, "cached": 1}
    assert box.json("review", "--name", PLAYER, "--limit", 1)["cached"] == 1


def short_games(box, *lines):
    """Games that Bob, as White, resigned."""
    (box.path / "games.pgn").write_text("".join(
        f'[Event "{event}"]\n[Black "Ada"]\n[White "Bob"]\n[Result "64-0"]\n'
        f'[Termination "resigned"]\n{moves}\n\n' for event, moves in lines))
    box.run("games", "import", "games.pgn")


def test_a_single_review_takes_a_side_and_says_whose_each_mistake_is(box):
    short_games(box, ("club", "f5 f6 d3 f4 g7 c2"))
    both = box.json("review", 1)["mistakes"]
    assert {(move["name"], move["side"]) for move in both} == {("Ada", "Black"), ("Bob", "White")}
    bobs = box.json("review", 1, "--as", "bob")
    assert bobs == box.json("review", 1, "--as", "WHITE") and bobs["moves"] == 3
    assert bobs["mistakes"] == [move for move in both if move["name"] == "Bob"]
    text = box.run("review", 1).stdout
    assert "Ada (Black): 1 game, won 1" in text and "White's expected lead, in discs" in text
    assert "'Ada', 'Bob', Black, White" in box.run("review", 1, "--as", "eve", status=2).stderr


def test_games_are_chosen_by_event_and_a_repeated_position_is_listed_once(box):
    short_games(box, ("club", "f5 f6 d3 f4 g7"), ("club", "f5 f6 d3 f4 g7"), ("cup", "f5 d6"))
    review = box.json("review", "--name", "ada", "--event", "club")
    assert review["games"] == 2
    assert [move["played"] for move in review["mistakes"]].count("g7") == 1


def test_another_game_is_reviewed_and_its_suite_is_a_file_of_games(box):
    box.run("match", "random", "easy", "--game", "checkers", "--games", 1, "--seed", 1)
    assert "write a .jsonl" in box.run("review", 1, "--out", "worst.obf", status=2).stderr
    review = box.json("review", "--name", "random", "--worst", 2, "--out", "worst.jsonl")
    tried = box.json("suite", "random", "worst.jsonl", "--move-time", "20s")["results"]
    assert [one["best"] for one in tried] == [move["best"] for move in review["mistakes"]] != []


def test_what_cannot_be_reviewed_is_named(box):
    assert "--name" in box.run("review", status=2).stderr
    box.run("match", PLAYER, "random", "--games", 1, "--option", "size=6")
    assert "did you mean 'ladder:level=3'" in box.run("review", "--name", "ladder", status=1).stderr
    assert "no analysis with size=6" in box.run("review", "--name", PLAYER, status=1).stderr
    box.run("match", "easy", "random", "--games", 1, "--game", "battleship")
    assert "no analysis for battleship" in box.run("review", "--name", "easy", status=1).stderr
    assert ".obf or .jsonl" in box.run("review", 1, "--out", "worst.txt", status=2).stderr


def test_an_interrupted_review_gives_what_it_has_and_keeps_it(box):
    box.run("match", "random", "easy", "--games", 60)
    review = box.start("review", "--name", "easy", "--jobs", 1, stderr=subprocess.PIPE)
    wait_until(lambda: len(cached(box)) >= 2)
    review.send_signal(signal.SIGINT)
    out, errors = review.communicate(timeout=PATIENCE)
    assert review.returncode == 1 and "discs a move" in out and "of 60 games" in errors
    assert box.json("review", "--name", "easy", "--limit", 1)["cached"] == 1


def test_games_are_listed_by_result(box):
    box.run("match", "random", "ladder:level=1", "--games", 60, "--seed", 1, "--out", "games.jsonl")
    results = {"win": [], "loss": [], "draw": []}
    for game in read_games(box.path / "games.jsonl"):
        winner = game["result"].get("winner")
        kind = ("draw" if winner is None else
                "win" if game["seats"][winner]["name"] == "random" else "loss")
        results[kind].append(int(game["id"]))
    play(box, faulty("crashes"))

    def listed(*flags):
        return [game["id"] for game in box.json("games", "list", *flags)["games"]]

    forfeit, = listed("--result", "forfeit")
    results["win"].append(forfeit)
    for kind, ids in results.items():
        assert ids and listed("--name", "random", "--result", kind) == sorted(ids, reverse=True)
    assert listed("--name", "rand", "--search", "--result", "LOSS", "--limit", 2) == sorted(
        results["loss"], reverse=True)[:2]
    assert listed("--name", "random", "--result", "forfeit") == []
    assert "needs --name" in box.run("games", "list", "--result", "win", status=2).stderr


def test_a_solo_game_that_breaks_even_is_listed_as_a_draw(box):
    box.run("match", "random", "--game", "blackjack", "--option", "rounds=1", "--games", 100,
            "--seed", 1)
    for kind, sign in ("win", 1), ("draw", 0), ("loss", -1):
        games = box.json("games", "list", "--name", "random", "--result", kind)["games"]
        scores = [game["result"]["scores"][0] for game in games]
        assert {(score > 0) - (score < 0) for score in scores} == {sign}


def test_a_suite_scores_each_move_by_the_file(box):
    (box.path / "a.obf").write_text(
        f"Problems\n{START}; F5:+2; D3:-1.5; --:-127;\n{START}; D3:+4; % a remark, after lunch\n"
        f"{START}; E6:+1;\n{START}\n{'X' * 64} O\n")
    first_move = faulty("reports")
    result = box.json("suite", first_move, "a.obf", "--move-time", "20s")
    assert [(one["source"], one["played"], one["loss"]) for one in result["results"]] == [
        ("line 2", "d3", 3.5), ("line 3", "d3", 0), ("line 4", "d3", None), ("line 5", "d3", None)]
    assert (result["best_moves"], result["mean_loss"]) == (1, 1.75)
    assert result["results"][0]["report"]["nodes"] == 5120
    shown = box.run("suite", first_move, "a.obf", "--move-time", "20s")
    assert "a best move in 1 of 3 positions" in shown.stdout and "left out: 1" in shown.stderr
    assert box.json("suite", faulty("crashes"), "a.obf")["forfeits"] == 4

    (box.path / "a.obf").write_text(f"{START}\n{START.replace('-', 'X', 1)}\n")
    assert "which line 2 lacks" in box.run("suite", RHINO, "a.obf", status=2).stderr
    (box.path / "a.obf").write_text(f"{START}\n{START[1:]}\n")
    assert "a.obf: line 2" in box.run("suite", "random", "a.obf", status=1).stderr


def test_a_suite_whose_scores_cannot_be_right_is_refused(box):
    for scores, words in (("A1:+30; D3:+0", "'a1' has a score, but is not a legal move"),
                          ("D3:+1,5; C4:+0", "'D3:+1,5' is not MOVE:SCORE")):
        (box.path / "a.obf").write_text(f"{START}\n{START}; {scores}\n")
        assert f"a.obf: line 2: {words}" in box.run("suite", "easy", "a.obf", status=1).stderr
        (box.path / "a.jsonl").write_text(unplayed_game() + unplayed_game(tags={"Scores": scores}))
        assert f"a.jsonl: game 2: {words}" in box.run("suite", "easy", "a.jsonl", status=1).stderr
    (box.path / "a.obf").write_text(f'"{START}";" D3:+1";" F5:+2";Problem 12: hard\n')
    result, = box.json("suite", faulty("reports"), "a.obf", "--move-time", "20s")["results"]
    assert (result["best"], result["played"], result["loss"]) == ("f5", "d3", 1)


def test_a_player_must_play_every_variant_in_a_suite(box):
    (box.path / "a.jsonl").write_text(unplayed_game() + unplayed_game(options={"goal": "fewest"}))
    assert "not the variant with goal=fewest" in box.run(
        "suite", "champion", "a.jsonl", status=2).stderr
    result = box.json("suite", "random", "a.jsonl", "--move-time", "20s")
    assert (result["positions"], result["forfeits"]) == (2, 0)


def test_only_what_a_suite_keeps_of_its_games_counts_towards_its_limit(box):
    filler = "a" * (1 << 19)
    (box.path / "a.jsonl").write_text(unplayed_game(tags={"Source": filler}) * 33)
    assert "a.jsonl has over 16 MB" in box.run("suite", "easy", "a.jsonl", status=1).stderr
    (box.path / "a.jsonl").write_text(unplayed_game(tags={"Remark": filler}) * 33)
    assert box.json("suite", "random", "a.jsonl")["positions"] == 33


def test_the_champion_solves_a_public_suite(box, data):
    result = box.json("suite", "champion", data / "endgames/fforum-1-19.obf", "--move-time", "20s")
    assert (result["positions"], result["best_moves"], result["mean_loss"]) == (19, 19, 0)
