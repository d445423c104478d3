"""`arbiter tune`."""
import json
import shlex
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest

from fields import stored_games, write_files
from harness import PATIENCE, SOURCE, wait_until
from players import held_player

BOT = f"{SOURCE}/tests/bench/three_weights.cpp:depth=2"
WEIGHTS = ["--parameter", "disc=5.0,-10,10", "--parameter", "corner=10,0,100",
           "--parameter", "mobility=0,-10,20"]
LEVEL = "ladder", "--parameter", "level=2,1,5", "--option", "size=6"


def pairs_saved(box):
    try:
        uri = f"file:{box.path}/xdg/arbiter/arbiter.db?mode=ro"
        with closing(sqlite3.connect(uri, uri=True)) as database:
            return database.execute("SELECT max(length(results)) FROM checkpoints").fetchone()[0]
    except sqlite3.OperationalError:
        return None


def test_poor_weights_gain_over_100_elo_and_the_printed_test_confirms_it(box):
    tuned = box.json("tune", BOT, *WEIGHTS, "--games", 600, "--seed", 1, "--clock", "100")
    assert tuned["finished"] and tuned["games"] == 600 and stored_games(box) == 0
    assert [type(value) for value in tuned["parameters"].values()] == [float, int, int]
    assert [len(values) for values in tuned["history"].values()] == [61] * 3
    words = shlex.split(tuned["command"])
    assert words[:3] == ["arbiter", "match", tuned["player"]] and "--seed" not in words
    assert words[-2:] == ["--clock", "100"]
    test = box.json(*words[1:], "--seed", 2, "--reuse")
    assert test["verdict"] == "H1" and test["elo"] - test["error"] > 100


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["interrupted", "killed"])
def test_the_same_command_goes_on_to_the_result_of_an_unbroken_run(box, stop):
    run = ("tune", *held_player(box, 30), "--parameter", "x=4,0,9", "--games", 60, "--option",
           "size=4")
    process = box.start(*run, "--jobs", 1, "--json", stderr=subprocess.PIPE)
    wait_until(lambda: pairs_saved(box))
    process.send_signal(stop)
    errors = process.communicate(timeout=PATIENCE)[1]
    assert stop == signal.SIGKILL or "the same command continues it" in errors
    box.run("db", "check")
    (box.path / "hold").unlink()
    continued = box.json(*run, "--jobs", 2)
    assert 0 < continued["resumed"] < continued["games"] == 60 and pairs_saved(box) is None
    unbroken = box.json(*run, "--jobs", 3, "--seed", continued["seed"])
    assert unbroken["resumed"] == 0 and unbroken["history"] == continued["history"]
    assert len(set(continued["history"]["x"])) > 1


def test_it_plots_each_parameter_and_names_the_tuned_player(box):
    lines = box.run("tune", *LEVEL, "--games", 40, "--openings", "random:2").stdout.splitlines()
    assert lines[2].startswith("level: 2 -> ") and lines[3].startswith("  5 |")
    assert sum(line.count("*") for line in lines[3:12]) == 21
    assert lines[-3].startswith("Tuned: ladder:level=")
    assert lines[-1].endswith("--sprt 0,10 --openings random:2 --option size=6")


@pytest.mark.parametrize("player, parameter, cause", [
    ("ladder", "level=2,1,20", "from 1 to 9, not '20'"),
    ("ladder", "level=2.0,1,9", "must be a whole number"),
    ("ladder", "width=2,1,9", "unknown option 'width'"),
    ("ladder", "level=1,2,9", "the order is START,LOW,HIGH"),
    ("ladder", "level", "KEY=START,LOW,HIGH")])
def test_a_value_that_the_player_refuses_is_an_error_before_any_game(box, player, parameter, cause):
    refused = box.run("tune", player, "--parameter", parameter, status=2)
    assert cause in refused.stderr and not refused.stdout


def test_forfeits_count_as_losses_and_only_the_first_are_stored(box):
    write_files(box.path, {"bot.py": """import arbiter
class Bot:
    def __init__(self, setup):
        self.risk = setup.options.real("risk", 0, 0, 1)
    def choose(self, view: str, turn):
        assert self.risk < 0.6
        return turn.legal_moves[0]
arbiter.play(Bot)
"""})
    result = box.run("tune", "./bot.py", "--parameter", "risk=0.6,0,1", "--games", 20, "--option",
                     "size=4", "--seed", 1, "--json")
    tuned = json.loads(result.stdout)
    assert tuned["forfeits"] > 3 == stored_games(box) and tuned["parameters"]["risk"] < 0.6
    assert "AssertionError" in result.stderr and "bot.py:risk=0." in result.stderr


def test_a_game_with_one_seat_is_tuned_on_shared_deals(box):
    write_files(box.path, {"Bot.java": """class Bot {
  Bot(arbiter.Setup setup) { setup.options.real("unused", 0, 0, 1); }
  String choose(String view, arbiter.Turn turn) { return turn.legalMoves().get(0); }
  public static void main(String[] args) { arbiter.Arbiter.play(Bot.class); }
}"""})
    tuned = box.json("tune", "./Bot.java", "--parameter", "unused=0.5,0,1", "--games", 4, "--game",
                     "blackjack")
    assert tuned["games"] == 4 and tuned["parameters"] == {"unused": 0.5}


def test_only_the_operator_may_tune(box):
    remote = "--games", 4, "--referee", box.serve().addresses["grpc"]
    assert "operator's token" in box.run("tune", *LEVEL, *remote, status=1).stderr
    token = "--token-file", box.path / "xdg/arbiter/arbiter.db.token"
    assert "--token-file" in box.json("tune", *LEVEL, *remote, *token)["command"]
