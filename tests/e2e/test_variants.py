"""Reversi's variants. Whatever meets one plays it rightly, or refuses it before any game."""
import re
import shlex
import subprocess

import pytest

from fields import LADDER, RANDOM, hand_in, stored_games, write_files
from harness import SOURCE
from players import is_finished, play, read_games
from test_interface_caltech import BOARD, WRAPPER, team
from test_interface_python import AGENT, TORONTO, games_of, strategy
from test_sdks import PERFT, write

SIX = "--option", "size=6"


def options(*settings):
    return [word for setting in settings for word in ("--option", setting)]


def refusal(box, *arguments, status=2):
    before = stored_games(box)
    errors = box.run(*arguments, status=status).stderr
    assert stored_games(box) == before
    return errors


@pytest.mark.parametrize("variant", [["size=5"], ["size=12"], ["goal=fewest"],
                                     ["size=6", "goal=fewest", "passes=end"]], ids=" ".join)
def test_the_ladder_beats_random_moves(box, variant):
    ladder, random = box.json("match", "medium", "random", "--games", 20, "--seed", 1, "--reuse",
                              *options(*variant))["players"]
    assert ladder["wins"] >= 15
    assert not any(side[fault] for side in (ladder, random)
                   for fault in ("timeouts", "crashes", "illegal"))


def test_hard_is_a_player_that_can_play_the_variant_and_it_wins_four_by_four(box):
    game, = play(box, "hard", "hard:ms=60000", "--option", "size=4", "--move-time", "100s")
    assert game["seats"][0]["player"] == "ladder:ms=240" and game["result"]["winner"] == 1


def for_variants(language):
    """The program that counts perft, with the other Position."""
    text = re.sub(r".*from the start.*\n|.*len\(turn.history\).*\n", "", PERFT[language])
    return (text.replace("namespace arbiter::reversi", "namespace arbiter::reversi::variant")
            .replace("arbiter.reversi import", "arbiter.reversi_variant import")
            .replace("arbiter.reversi.*", "arbiter.reversi.variant.*"))


def test_the_three_sdks_agree_in_every_position_of_whole_games(box):
    logs = {}
    for language in PERFT:
        source = write(box, language, for_variants(language))
        games = [play(box, source, "random", "--clock", "100s", *options(*variant))[0]
                 for variant in (["size=12"], ["size=5", "goal=fewest", "passes=end"], [])]
        assert all(map(is_finished, games))
        logs[language] = [game["seats"][0]["log"] for game in games]
        source.unlink()
    assert logs["c++"][0].startswith("56 0\n")
    assert logs["python"] == logs["c++"] == logs["java"]


@pytest.mark.parametrize("language", ["c++", "python", "java"])
def test_the_template_for_a_variant_passes_its_check(box, language):
    said = box.run("plugin", "new", "mine", "--language", language, "--option", "size=4").stdout
    assert "arbiter plugin check ./mine --option size=4" in said
    box.run("plugin", "check", "./mine", "--option", "size=4")


@pytest.mark.parametrize("setting", ["size=6", "goal=fewest", "passes=end"])
def test_a_player_of_the_standard_game_refuses(box, setting):
    write_files(box.path, {"typed.py": (SOURCE / "sdk/template/reversi.py").read_text()})
    for player in "champion", "./typed.py", "gtp:cmd=true", "nboard:cmd=true", "course:port=1":
        errors = refusal(box, "match", player, "random", "--option", setting)
        assert f"only standard reversi, and not the variant with {setting}" in errors


def test_a_python_bot_with_no_annotation_plays_unless_it_imports_the_standard_game(box):
    play_first = "import arbiter\n%sarbiter.play(lambda position, turn: position.legal_moves()[0])"
    write_files(box.path, {"any.py": play_first % "",
                           "eight.py": play_first % "from arbiter.reversi import CORNERS\n"})
    assert is_finished(play(box, "./any.py", "random", "--option", "size=10")[0])
    assert "arbiter.reversi_variant" in refusal(box, "match", "./eight.py", "random", *SIX)


def test_a_tournament_leaves_out_an_entry_for_the_standard_game(box):
    hand_in(box, {"ada.so": LADDER, "bob.so": RANDOM, "old.py": SOURCE / "sdk/template/reversi.py"})
    result = box.json("tournament", "run", "class", "--games", 2, "--html", "report.html", *SIX)
    assert result["games"] == 2 and [entry["name"] for entry in result["excluded"]] == ["old"]
    assert "size=6" in result["excluded"][0]["reason"]


def test_spelling_out_the_standard_rules_changes_no_record_and_no_key(box):
    hand_in(box, {"ada.so": LADDER, "bob.so": RANDOM})
    run = "tournament", "run", "class", "--games", 2, "--seed", 1, "--out", "games.jsonl"
    box.run(*run)
    box.run(*run, *options("size=8", "goal=most", "passes=play"))
    assert stored_games(box) == 2
    assert read_games(box.path / "games.jsonl")[0]["options"] == {"first": "black"}


def test_only_json_lines_hold_a_variant(box):
    for name in "games.txt", "games.pgn", "games.ggf":
        assert "use .jsonl" in refusal(box, "match", "random", "easy", "--out", name, *SIX)
    play(box, "random", "easy", "--option", "goal=fewest")
    assert box.json("games", "verify", "games.jsonl")["valid"] == 1
    assert "use .jsonl" in refusal(box, "games", "export", 1, "--out", "one.pgn")
    play(box, "random", "easy")
    exported = box.run("games", "export", "--out", "all.pgn")
    assert "Wrote 1 game" in exported.stdout and "left out 1 game" in exported.stderr


def test_openings_must_fit_the_variant(box):
    assert "for standard reversi" in refusal(box, "match", "easy", "easy", "--openings", "balanced",
                                             *SIX)
    first, = play(box, "random", "random", "--option", "size=12")
    opening = [move["text"] for move in first["moves"][:60]]
    assert any(len(move) == 3 for move in opening)
    (box.path / "list.txt").write_text("".join(opening).upper())
    game, = play(box, "easy", "easy", "--option", "size=12", openings="list.txt")
    assert [move["text"] for move in game["moves"][:60]] == opening


def test_a_fault_report_draws_the_whole_board(box):
    write_files(box.path, {"bad.py": "import arbiter\narbiter.play(lambda view, turn: 'm13')"})
    game, = play(box, "./bad.py", "random", "--option", "size=12")
    drawing = game["result"]["fault"]["position"]
    assert "a b c d e f g h i j k l" in drawing and re.search(r"^ *12( \.){12}$", drawing, re.M)
    assert "from a1 to l12" in game["result"]["reason"]
    replay = shlex.split(game["result"]["fault"]["replay_command"])
    assert "m13" in box.run(*replay[1:]).stdout


def test_a_person_gets_hints_but_no_review_and_keeps_their_level(box):
    squares = [column + row for column in "abcd" for row in "1234"]
    played = box.run("play", "reversi", "--against", "adaptive", "--as", "ada",
                     *options("size=4", "goal=fewest"), typed="hint\n" + "\n".join(squares * 8))
    assert "Fewest discs wins" in played.stdout and re.search(r"Hint.*[a-d][1-4]", played.stdout)
    assert "other rules does not move the level" in played.stdout
    assert "no analysis with size=4" in refusal(box, "review", 1, status=1)


def test_a_toronto_program_plays_the_courses_own_rules(box):
    games = games_of(box, {"agent.py": AGENT % (TORONTO, "")}, "toronto-csc384",
                     *options("size=6", "passes=end"))
    assert all(map(is_finished, games))


@pytest.mark.parametrize("size", [6, 10])
def test_a_tjhsst_program_plays_another_size_only_if_it_finds_the_moves(box, size):
    sized = strategy().replace("8 if len(board) == 64 else 10", "round(len(board) ** 0.5)")
    assert all(map(is_finished, games_of(box, {"bot.py": sized}, "tjhsst", "--option",
                                         f"size={size}", games=1)))
    fixed = sized.replace("round(len(board) ** 0.5)", "8")
    write_files(box.path / "entry", {"bot.py": fixed})
    errors = refusal(box, "match", "./entry", "easy", "--interface", "tjhsst", "--option",
                     f"size={size}", status=1)
    assert f"no legal move on a board of size {size}" in errors


def test_a_caltech_program_plays_the_size_that_it_was_written_for(box):
    wrapper = (WRAPPER.replace("64", "36").replace("% 8", "% 6").replace("/ 8", "/ 6")
               .replace("[3]", "[2]").replace("[4]", "[3]"))
    team(box, "six", **{"wrapper.cpp": wrapper, "board.h": BOARD.replace("7", "5")})
    errors = refusal(box, "match", "./six", "easy", "--interface", "caltech-cs2", *SIX)
    assert "--interface caltech-cs2:size=6" in errors
    games = play(box, "./six", "easy", "--interface", "caltech-cs2:size=6", *SIX, games=2)
    assert all(map(is_finished, games))


def test_a_queue_pairs_only_those_who_want_the_same_rules(box):
    join = "join", "random", "--referee", box.serve().addresses["grpc"]
    waiting = box.start(*join, *SIX, stderr=subprocess.PIPE)
    seated = waiting.stderr.readline()
    assert box.start(*join, stderr=subprocess.PIPE).stderr.readline() != seated
    assert box.run(*join, *SIX).stderr.startswith(seated)
