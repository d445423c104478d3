"""arbiter-engine, the champion as a tool."""
import json
import os
import re
import shutil
import subprocess

import pytest

from harness import BUILD, PATIENCE, SANITIZED, SOURCE

WEIGHTS = BUILD / "lib/arbiter/plugins/champion.data/weights.zst"
START = "-" * 27 + "OX------XO" + "-" * 27
# Black's a1 takes the rest of the first rank.
LAST_MOVE = "-OOOOOOX" + "X" * 56
WIPE_OUT = "e6f4e3f6g5d6e7f5c5"
BLACK_MUST_PASS = "c4c3c2b2e6c1a1a3"


@pytest.fixture
def engine(box):
    return lambda *arguments, **options: box.run(*arguments, program="arbiter-engine", **options)


@pytest.fixture
def solve(box, engine):
    def run(content, status=0):
        (box.path / "a.obf").write_bytes(content.encode() if isinstance(content, str) else content)
        return engine("solve", "a.obf", "--json", "--hash", 1, status=status)
    return run


def answers(result):
    return [(row["move"], row["score"]) for row in map(json.loads, result.stdout.splitlines())]


def gtp(engine, *commands):
    return engine("gtp", "--depth", 2, typed="\r\n".join(commands)).stdout.split("\n\n")[:-1]


def plays(transcript):
    return [f"play {'bw'[ply % 2]} {move}" for ply, move in enumerate(re.findall("..", transcript))]


def ggf(transcript, clock="15:00"):
    moves = "".join(f"{'BW'[ply % 2]}[{move.upper()}//1]"
                    for ply, move in enumerate(re.findall("..", transcript)))
    return f"(;GM[Othello]PB[a]TI[{clock}]BO[8 {START.replace('X', '*')} *]{moves};)"


def test_perft_counts_the_published_number(engine):
    assert json.loads(engine("perft", 8, "--json").stdout)["leaves"] == 390216


def test_the_first_ffo_problems_get_their_exact_scores(engine, data):
    file = data / "endgames/fforum-1-19.obf"
    found = answers(engine("solve", file, "--json", "--threads", 2, "--hash", 4))
    lines = [line.lower() for line in file.read_text().splitlines() if line.strip()]
    assert len(found) == len(lines) == 19
    for (move, score), line in zip(found, lines):
        assert score == int(re.search(r":([-+]\d+)", line)[1])
        assert f"{move}:{score:+}" in line


def test_solve_reports_a_pass_a_finished_game_and_a_wrong_listed_score(solve):
    result = solve(f"{LAST_MOVE} X; A1:+62;\n{LAST_MOVE} O\n{'X' * 60}---- O\n")
    assert answers(result) == [("a1", 64), ("pass", -64), ("none", -64)]
    assert "line 1 lists +62" in result.stderr


@pytest.mark.parametrize("content", [
    f"\ufeff{LAST_MOVE} X;\r\n\r\n",
    f"My endgames\n% a comment\n  {LAST_MOVE.lower()}\tx",
    f"{LAST_MOVE} X;\r\n".encode("utf-16"),
    f"Endgames\r{LAST_MOVE} X\r",
    f"{LAST_MOVE} X; A1:+64;" + " B1:-2;" * 20,
    "  ".join(LAST_MOVE + "X"),
], ids=["windows", "titled", "utf-16", "old-mac", "many-scores", "spaced"])
def test_solve_reads_files_as_people_save_them(solve, content):
    assert answers(solve(content)) == [("a1", 64)]


@pytest.mark.parametrize("content, message", [
    (f"{LAST_MOVE[1:]} X\n{LAST_MOVE} X", "a.obf: line 1: a position is 64 squares"),
    (f"{LAST_MOVE} X\n\n{LAST_MOVE} Z", "a.obf: line 3: 'Z' is not"),
    ("-" * 64 + " X", "at least four discs"),
    ("", "no positions"),
])
def test_a_malformed_position_is_refused_before_anything_is_solved(solve, content, message):
    result = solve(content, status=1)
    assert message in result.stderr and not result.stdout


def test_a_missing_or_endless_file_is_refused(engine):
    assert "none.obf: No such file" in engine("solve", "none.obf", status=1).stderr
    assert "over the limit" in engine("solve", "/dev/zero", status=1).stderr


def test_damaged_weights_get_a_clear_error(box, engine):
    good = WEIGHTS.read_bytes()
    flipped = good[:100000] + bytes([good[100000] ^ 1]) + good[100001:]
    for content in (good[:-1], flipped, b"text", b""):
        (box.path / "bad").write_bytes(content)
        assert re.search("bad: .*weights", engine("bench", "--weights", "bad", status=1).stderr)


def test_wrong_calls_exit_with_2(engine):
    for call in (["perft", -1], ["bench", "--threads", 0], ["bench", "--kernel", "mmx"], [],
                 ["analyze", "--move-time", "soon"], ["analyze", "--move-time", "nan"]):
        assert engine(*call, status=2).stderr
    assert "unknown command 'slove'" in engine("slove", "a.obf", status=2).stderr


@pytest.mark.skipif(bool(SANITIZED), reason="a sanitizer has memory of its own")
def test_memory_stays_within_the_hash_and_64_mb(box):
    process = box.start("bench", "--depth", 2, "--hash", 16, "--threads", 4,
                        program="arbiter-engine")
    assert "nodes" in process.stdout.read()
    assert os.wait4(process.pid, 0)[2].ru_maxrss < (16 + 64) * 1024


@pytest.mark.skipif(bool(SANITIZED), reason="a sanitizer's memory has no limit")
@pytest.mark.parametrize("option, status, words", [("threads=64", 1, "limit of 16 threads"),
                                                   ("hash=4096", 2, "raise --max-memory")])
def test_a_champion_beyond_a_players_limits_is_refused_before_any_game(box, option, status, words):
    refused = box.run("match", f"champion:{option}", "random", status=status)
    assert words in refused.stderr and not refused.stdout


def test_the_bench_signature_is_repeatable(engine):
    runs = [json.loads(engine("bench", "--depth", 5, "--hash", 1, "--json").stdout) for _ in "ab"]
    assert runs[0]["nodes"] == runs[1]["nodes"] > 0


def test_analysis_scores_every_move_and_finds_the_losing_mistake(engine):
    report = json.loads(engine("analyze", WIPE_OUT[:-2], "--depth", 4, "--json").stdout)
    assert (report["moves"][0]["move"], report["moves"][0]["score"]) == ("c5", 64)
    worst = max(report["review"], key=lambda ply: ply["loss"])
    assert (worst["side"], worst["move"]) == ("white", "f5") and worst["loss"] > 30
    assert "The game is over: -64 for White" in engine("analyze", WIPE_OUT, "--depth", 2).stdout
    refusal = engine("analyze", "1. F5", "d6", "2.a1", status=1).stderr
    assert "move 3: a1 is not legal for Black" in refusal


def test_gtp_plays_undoes_and_refuses(engine):
    replies = gtp(engine, "7 protocol_version", "boardsize 9", "play b pass", "play b a1", "undo",
                  "dance", *plays(WIPE_OUT[:-2]), "GENMOVE Black", "final_score", "undo",
                  "final_score")
    assert replies[:6] == ["=7 2", "? unacceptable size", "? illegal move",
                           "? illegal move", "? cannot undo", "? unknown command"]
    assert replies[-4:] == ["= c5", "= B+64", "= ", "? cannot score"]


@pytest.mark.parametrize("passing", [[], ["play b pass"], ["genmove b"]])
def test_gtp_takes_a_pass_given_or_left_out(engine, passing):
    replies = gtp(engine, *plays(BLACK_MUST_PASS), *passing, "genmove w")
    assert all(reply.startswith("=") for reply in replies)
    assert re.fullmatch("= [a-h][1-8]", replies[-1])


def test_gtp_lets_either_colour_move_at_any_time(engine):
    replies = gtp(engine, "play w e3", "genmove w", "undo", "undo", "undo")
    assert re.fullmatch("= [a-h][1-8]", replies.pop(1))
    assert replies == ["= ", "= ", "= ", "? cannot undo"]


def test_gtp_counts_a_pass_after_the_end_as_a_move_to_undo(engine):
    replies = gtp(engine, *plays(WIPE_OUT), "genmove w", "undo", "final_score")
    assert replies[-3:] == ["= pass", "= ", "= B+64"]


def test_gtp_discards_control_characters_and_comments(engine):
    replies = gtp(engine, "\x04", "# hello", "3\tproto\x7fcol_\x0bversion\x00 # which?", "komi six")
    assert replies == ["=3 2", "? syntax error"]


def test_nboard_hints_and_moves_without_playing(engine):
    typed = f"set depth 3\nset game {ggf(WIPE_OUT[:-4])}\nmove F5/0/0\ngo\nmove A1\nhint 2\n"
    lines = engine("nboard", typed=typed).stdout.splitlines()
    assert any(line.startswith("=== C5/64.00") for line in lines)
    assert "status Error: a1 is not legal for Black" in lines
    played, *hints = [line for line in lines if line.startswith("search")]
    assert played == "search C5 64.00 0 3"
    assert hints[::2] == ["search C5 64.00 0 1", "search C5 64.00 0 3"] and len(hints) == 4


def test_nboard_ignores_what_it_does_not_know_and_takes_a_bare_move(engine):
    typed = "nboard 1\nset depth 1\nhi\nset contempt 100\nF5\nd6//0.5\nlearn\nanalyze\n"
    lines = engine("nboard", typed=typed).stdout.splitlines()
    assert [line.rstrip("-.0123456789") for line in lines] == [
        "set myname Champion", "learned", "analysis 2 ", "analysis 1 ", "analysis 0 "]


@pytest.mark.parametrize("command, answer", [("go", "==="), ("hint 1", "search"),
                                             ("hint 3", "search"), ("analyze", "pong 1")])
def test_a_ping_ends_a_search_that_would_take_hours(engine, command, answer):
    typed = f"nboard 2\nmove F5\n{command}\nping 1\n"
    output = engine("nboard", "--move-time", "1000m", typed=typed).stdout
    assert answer in output and output.endswith("pong 1\n")


def test_a_ping_is_heard_in_the_middle_of_a_search(box):
    process = box.start("nboard", "--move-time", "1000m", "--threads", 2,
                        program="arbiter-engine", stdin=subprocess.PIPE)
    print("hint 1\npi", end="", file=process.stdin, flush=True)
    assert any(line.endswith(" 0 10\n") for line in process.stdout)
    assert process.communicate("ng 7\n", timeout=PATIENCE)[0].endswith("status\npong 7\n")


def test_nboard_keeps_to_the_clock_of_the_game(engine):
    typed = f"set game {ggf('f5', clock='0:01')}\ngo\n"
    assert "=== " in engine("nboard", "--move-time", "1000m", typed=typed).stdout


def test_training_resumes_to_the_same_weights_and_they_play(box, engine):
    for folder, generations, threads in (("once", 2, 1), ("twice", 1, 3), ("twice", 2, 2)):
        report = engine("train", folder, "--generations", generations, "--scale", 0.01,
                        "--threads", threads).stdout
    assert report.startswith("generation 2: 200 games") and "held-out" in report
    assert "already finished" in engine("train", "twice", "--generations", 2).stderr
    assert (box.path / "once/2.weights").read_bytes() == (box.path / "twice/2.weights").read_bytes()
    scores = engine("analyze", "f5d6", "--weights", "once/2.weights", "--depth", 2, "--json").stdout
    assert len({move["score"] for move in json.loads(scores)["moves"]}) > 1


def test_training_goes_on_from_the_last_weights_alone_unless_they_are_damaged(box, engine):
    (box.path / "on").mkdir()
    shutil.copy(WEIGHTS, box.path / "on/3.weights")
    engine("train", "on", "--generations", 4, "--scale", 0.0001)
    assert sorted(os.listdir(box.path / "on")) == ["3.weights", "4.weights"]
    os.truncate(box.path / "on/4.weights", 500)
    refusal = engine("train", "on", "--generations", 4, status=1).stderr
    assert "4.weights: the weights are damaged" in refusal


def test_training_on_a_handful_of_games_makes_weights_that_load(engine):
    report = engine("train", "few", "--generations", 3, "--scale", 0.0001).stdout
    assert "generation 3: 30 games" in report


def test_weights_of_the_first_format_score_as_they_did_and_train_on(box, engine):
    (box.path / "old").mkdir()
    shutil.copy(SOURCE / "tests/plugins/champion/format-1.weights", box.path / "old/1.weights")
    scores = engine("analyze", "f5d6c3d3c4", "--depth", 1, "--weights", "old/1.weights", "--json")
    assert {move["move"]: move["score"] * 64 for move in json.loads(scores.stdout)["moves"]} == {
        "f3": 101, "b3": 58, "g5": 15, "b5": 8, "f4": -2, "g6": -3}
    report = engine("train", "old", "--generations", 2, "--scale", 0.01).stdout
    assert report.startswith("generation 2:") and (box.path / "old/2.weights").exists()


def test_new_and_shipped_openings_are_distinct_and_level(engine):
    made = engine("openings", "--count", 3, "--depth", 8).stdout.split()
    shipped = (SOURCE / "sdk/games/reversi/openings/balanced.txt").read_text().split()
    assert len(set(made)) == 3 and len(set(shipped)) == len(shipped) >= 500
    for opening in made + shipped[::100]:
        report = engine("analyze", opening, "--no-review", "--depth", 8, "--json").stdout
        assert len(opening) == 16 and abs(json.loads(report)["moves"][0]["score"]) < 5
