"""`arbiter match` and `arbiter stats`."""
import json
import os
import pty
import re
import signal

import pytest

from fields import FAULTY
from harness import BUILD, PATIENCE

SET_POSITION = "X" + "-" * 26 + "OX------XO" + "-" * 27 + "X"


def games_in(box, name):
    return [json.loads(line) for line in (box.path / name).read_text().splitlines()]


def moves_of(game, source=None):
    return [move["text"] for move in game["moves"] if source in (None, move.get("source"))]


def test_a_match_ends_with_a_table_and_prints_the_seed_that_repeats_it(box):
    first = box.run("match", "medium", "random").stdout
    assert "10 games of reversi" in first and "medium " in first and "Logistic Elo" in first
    seed = first.split("seed ")[1].split()[0]
    again = box.run("match", "medium", "random", "--seed", seed).stdout
    speed = r" +nodes/s| +\d+(?=\n\nLogistic)"
    assert re.sub(speed, "", again) == re.sub(speed, "", first)


def test_a_seed_gives_the_same_games_in_the_same_order_at_any_number_of_jobs(box):
    for name, flags in ("one.txt", ["--jobs", 1]), ("many.txt", ["--jobs", 5, "--reuse"]):
        box.run("match", "random", "random", "--games", 40, "--seed", 3, "--out", name, *flags)
    games = (box.path / "one.txt").read_text().splitlines()
    assert games == (box.path / "many.txt").read_text().splitlines()
    assert len(set(games)) == 40


def test_each_opening_is_played_from_both_sides(box):
    (box.path / "book.txt").write_bytes(b"\xef\xbb\xbfF5D6\r\n\r\nf5 f6\r\n")
    result = box.json("match", "easy", "random", "--games", 4, "--openings", "book.txt",
                      "--out", "games.jsonl")
    games = games_in(box, "games.jsonl")
    assert {("".join(moves_of(game)[:2]), game["seats"][0]["name"]) for game in games} == {
        (opening, name) for opening in ("f5d6", "f5f6") for name in ("easy", "random")}
    assert result["moves"] == sum(len(game["moves"]) for game in games)
    easy, random = result["players"]
    assert (easy["name"], easy["wins"], sum(result["pairs"])) == ("easy", random["losses"], 2)


def test_a_test_stops_at_the_same_game_at_any_number_of_jobs(box):
    one, many = (box.json("match", "ladder:level=3", "random", "--sprt", "0,50", "--seed", 1,
                          "--jobs", jobs) for jobs in (1, 4))
    for result in one, many:
        del result["players"][0]["reported"]["nodes_per_second"]
    assert one == many
    assert (one["verdict"], one["model"], one["finished"]) == ("H1", "normalized", True)
    assert one["llr"] > 2.94 and one["games"] < 200


def test_the_first_forfeit_of_a_kind_is_reported_in_full(box):
    printed = box.run("match", FAULTY / "crashes.so", "random").stdout
    assert printed.count("SIGSEGV") == 1 and "about to crash" in printed
    assert "a b c d e f g h" in printed and "arbiter plugin replay" in printed
    assert box.json("match", "random", FAULTY / "cheats.so")["players"][1]["illegal"] == 10


def test_both_games_of_a_pair_get_the_same_deals(box):
    box.run("match", "random", "random", "--game", "cribbage", "--games", 4, "--out", "g.jsonl")
    deals = [moves_of(game, "MOVE_SOURCE_CHANCE")[0] for game in games_in(box, "g.jsonl")]
    assert deals[0] == deals[1] != deals[2] == deals[3]


def test_players_of_a_game_with_one_seat_are_compared_on_the_same_deals(box):
    flags = ["--game", "blackjack", "--games", 3, "--seed", 1]
    both = box.json("match", "random", "random", *flags, "--out", "g.jsonl")
    games = games_in(box, "g.jsonl")
    seeds = [game["chance_seed"] for game in games]
    assert seeds[0::2] == seeds[1::2] and len(set(seeds)) == 3
    first = both["players"][0]
    assert first["wins"] + first["draws"] + first["losses"] == 3
    alone = box.json("match", "random", *flags)["players"][0]
    assert alone["mean"] == pytest.approx(sum(g["result"]["scores"][0] for g in games[::2]) / 3)


@pytest.mark.parametrize("arguments, status, words", [
    (["nobody", "random"], 2, "unknown player 'nobody'"),
    (["./absent.so", "random"], 1, "absent.so"),
    (["random"], 2, "reversi needs two players"),
    (["random", "random", "--games", "0"], 2, "--games must be"),
    (["random", "random", "--clock", "soon"], 2, "'soon' is not a clock"),
    (["random", "random", "--seed", "-1"], 2, "--seed must be"),
    (["random", "random", "--option", "width=9"], 2, "unknown option 'width'"),
    (["random", "random", "--openings", "bad.txt"], 1, "bad.txt: line 2: move 2: f5 is taken"),
    (["random", "random", "--openings", "absent.txt"], 1, "absent.txt"),
    (["random", "random", "--openings", "sharp"], 2, "unknown openings 'sharp'"),
    (["random", "random", "--sprt", "5,0"], 2, "ELO0 below ELO1"),
    (["random", "random", "--out", "games.doc"], 2, "games.doc"),
    (["random", "random", "--openings", "set.obf", "--out", "g.txt"], 2, "from a set position"),
    (["random", "random", "--option", f"position={SET_POSITION}", "--out", "g.txt"], 2,
     "from a set position"),
    (["random", "random", "--game", "cribbage", "--reuse"], 2, "--reuse is refused"),
])
def test_bad_input_stops_with_one_line_before_any_game(box, arguments, status, words):
    (box.path / "bad.txt").write_text("f5d6\nf5f5\n")
    (box.path / "set.obf").write_text(f"f5d6\n{SET_POSITION}\n")
    refused = box.run("match", *arguments, status=status)
    assert words in refused.stderr and refused.stderr.count("\n") == 1 and refused.stdout == ""


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_prints_the_result_so_far(box):
    ours, theirs = pty.openpty()
    process = box.start("match", "random", "random", "--games", 1000000, "--json", "--out", "g.txt",
                        stderr=theirs, start_new_session=True)
    os.close(theirs)
    shown = b""
    while b" left" not in shown:
        shown += os.read(ours, 4096)
    os.killpg(process.pid, signal.SIGINT)
    result = json.loads(process.communicate(timeout=PATIENCE)[0])
    os.close(ours)
    assert b"[----" in shown and process.returncode == 1 and not result["finished"]
    assert 0 < result["games"] == len((box.path / "g.txt").read_text().splitlines())
    assert [player["crashes"] for player in result["players"]] == [0, 0]


def test_a_visitor_may_match_only_the_referees_own_plugins_and_within_limits(box):
    remote = ["--referee", box.serve().addresses["grpc"]]
    played = box.json("match", "random", "easy", "--jobs", 9, *remote)
    assert played["games"] == 10 and "2 jobs" in played["warnings"][0]
    path = BUILD / "lib/arbiter/plugins/random.so"
    for arguments in [path, "easy"], ["random", "easy", "--games", 10001]:
        assert "operator's token" in box.run("match", *arguments, *remote, status=1).stderr
    token = ["--token-file", box.path / "xdg/arbiter/arbiter.db.token"]
    assert box.json("match", path, "easy", *remote, *token)["games"] == 10


def test_stats_works_from_counts_and_gives_null_for_what_is_unbounded(box):
    found = box.json("stats", "--wdl", "21404,40708,21184", "--sprt", "0.5,2.5",
                     "--model", "logistic")
    assert [found[key] for key in ("elo", "error", "los", "llr", "model")] == pytest.approx(
        [0.918, 1.687, 85.680, -1.5719, "logistic"], abs=0.001)
    assert box.json("stats", "--pairs", "0,0,0,0,5550", "--sprt", "-5,0")["elo"] is None
    assert "no game" in box.run("stats", "--wdl", "0,0,0").stdout
    assert "needs 3 counts" in box.run("stats", "--wdl", "1,2", status=2).stderr


def test_a_players_name_may_be_in_any_letter_case(box):
    assert box.json("match", "RANDOM", "Easy", "--games", 2)["games"] == 2


def test_a_player_that_is_not_utf8_gets_one_clear_line(box):
    [line] = box.run("match", "./a\udcff.so", "easy", status=2).stderr.splitlines()
    assert "must be UTF-8" in line
