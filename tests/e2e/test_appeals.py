"""`arbiter plugin replay`, as it is used to answer a student who disputes a forfeit."""
import json
import shlex

import pytest

from fields import RANDOM
from players import faulty, forfeit, play, read_games

WEARS_OUT = faulty("wears_out", 7)
AGAIN = "The fault came again, at the same move"


@pytest.mark.parametrize("openings", ["none", "random:4"])
def test_a_reports_command_shows_a_fault_that_needs_the_earlier_turns(box, openings):
    game, = play(box, WEARS_OUT, openings=openings)
    assert forfeit(game)[0] == "ENDING_CRASH"
    shown = box.run(*shlex.split(game["result"]["fault"]["replay_command"])[1:]).stdout
    assert "It was asked 7 of its 7 turns. It repeated the moves of the game." in shown
    assert f"{AGAIN} ({len(game['moves']) + 1})." in shown


@pytest.mark.parametrize("source", [("--id", 1), ("--file", "games.jsonl")])
def test_a_stored_game_or_a_file_tells_the_faulty_build_from_a_mended_one(box, source):
    play(box, WEARS_OUT)
    same = box.run("plugin", "replay", WEARS_OUT, *source)
    assert AGAIN in same.stdout and not same.stderr
    mended = box.run("plugin", "replay", "random", *source)
    assert "The fault did not come again." in mended.stdout
    assert "not the build that played" in mended.stderr
    sooner = box.run("plugin", "replay", faulty("wears_out", 2), *source).stdout
    assert "The fault came again, at move 3 and not 13." in sooner
    other = box.run("plugin", "replay", faulty("sleeps", 900), *source, "--move-time", "50ms")
    assert "ran out of time" in other.stdout and "another kind did, at move 1." in other.stdout


def test_a_bank_runs_out_as_it_did_in_the_game(box):
    game, = play(box, faulty("sleeps", 200), "random", "--clock", "700ms+0")
    assert forfeit(game)[0] == "ENDING_TIMEOUT" and len(game["moves"]) > 0
    for command in (shlex.split(game["result"]["fault"]["replay_command"])[1:],
                    ["plugin", "replay", faulty("sleeps", 200), "--id", 1]):
        assert AGAIN in box.run(*command).stdout


def test_a_tournaments_game_needs_only_its_id(box):
    entries = {"ada": WEARS_OUT, "bo": str(RANDOM)}
    (box.path / "cup.toml").write_text("".join(
        f'[[entry]]\nname = "{name}"\nplayer = "{player}"\n' for name, player in entries.items()))
    box.run("tournament", "run", "cup.toml", "--games", 2, "--out", "cup.jsonl")
    number, = (game["id"] for game in read_games(box.path / "cup.jsonl")
               if game["seats"][1]["name"] == "bo")
    shown = box.run("plugin", "replay", "--id", number).stdout
    assert "Forfeit: ada was killed by SIGABRT" in shown and AGAIN in shown
    winner = box.run("plugin", "replay", "--id", number, "--seat", "WHITE").stdout
    assert "It repeated the moves" in winner and "\nbo played " in winner
    assert AGAIN in box.run("plugin", "replay", WEARS_OUT, "--file", "cup.jsonl", "--id", 2).stdout
    refusal = box.run("plugin", "replay", WEARS_OUT, "--file", "cup.jsonl", status=2).stderr
    assert "choose one with --id" in refusal


def test_a_game_with_chance_and_secrets_is_replayed_with_its_own_deals(box):
    play(box, "random", "random", "--game", "cribbage")
    shown = box.run("plugin", "replay", "random", "--id", 1, "--seat", "south").stdout
    assert "It repeated the moves of the game." in shown
    reseeded = box.run("plugin", "replay", "random", "--id", 1, "--seat", "south", "--seed", 5)
    assert "it chose another move" in reseeded.stdout


def test_a_record_from_elsewhere_never_chooses_the_program_that_is_run(box):
    game, = play(box, WEARS_OUT)
    game["seats"][0]["player"] = "gtp:cmd=touch planted"
    game["event"], game["event_key"] = "cup", "key"
    (box.path / "sent.jsonl").write_text(json.dumps(game))
    box.run("games", "import", "sent.jsonl")
    for source in (("--file", "sent.jsonl"), ("--id", 2)):
        assert "PLAYER is required" in box.run("plugin", "replay", *source, status=2).stderr


@pytest.mark.parametrize("flags, status, words", [
    (("--id", 1), 2, "nobody forfeited that game, so --seat must be Black or White"),
    (("--id", 1, "--seat", "red"), 2, "--seat must be Black or White"),
    (("--id", 9), 1, "no game 9"),
    (("--file", "games.jsonl", "--id", 9), 1, "games.jsonl has no game 9"),
    (("--id", 1, "--moves", "f5"), 2, "excludes"),
    (("--moves", "f5 d6", "--used", "1 2"), 2, "--used has 2 times, and the player has 1 turn"),
    (("--fault", "sulk"), 2, "--fault"),
])
def test_a_wrong_request_names_its_cause(box, flags, status, words):
    play(box, "random")
    assert words in box.run("plugin", "replay", "random", *flags, status=status).stderr
