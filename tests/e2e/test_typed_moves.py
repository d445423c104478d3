"""Moves, openings, positions and clocks are taken in every form, wherever they are given."""
import gzip
import json

import pytest

from harness import SOURCE
from players import is_finished, play

CASES = SOURCE / "tests/referee/core/formats/cases"
WHOLE_GAME = "e6f4e3f6g5d6e7f5c5"
ROWS = ["--------"] * 2 + ["---O----", "---OO---", "---***--"] + ["--------"] * 3
POSITION = "".join(ROWS).replace("*", "X")
GGS_BOARD = f"8 {' '.join(ROWS)} O"
SPELLINGS = ["f5d6c3", "F5 D6 C3", "1. f5 d6 2. c3", "+f5-d6+c3", "f5,d6,c3", "ｆ５ｄ６ｃ３"]


def opening_of(game):
    return "".join(m["text"] for m in game["moves"] if m["source"] == "MOVE_SOURCE_OPENING")


def test_a_replay_takes_moves_in_every_spelling(box):
    boards = {box.run("plugin", "replay", "random", "--moves", moves, "--seed", 1)
              .stdout.rsplit(" in ", 1)[0] for moves in SPELLINGS}
    assert len(boards) == 1 and "\n3 . . X " in boards.pop()


def test_the_engine_takes_moves_in_every_spelling_and_a_ggs_board(box):
    def analysis(*words):
        return json.loads(box.run("analyze", *words, "--depth", 1, "--json",
                                  program="arbiter-engine").stdout)
    for moves in SPELLINGS:
        assert [step["move"] for step in analysis(moves)["review"]] == ["f5", "d6", "c3"]
    assert analysis("--position", GGS_BOARD) == analysis("--position", POSITION + " O")


@pytest.mark.parametrize("save", [
    str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    lambda text: text.replace("\n", "\r").replace("F5", "f5").encode("utf-8-sig")])
def test_an_opening_keeps_its_name(box, save):
    (box.path / "named.txt").write_bytes(save((CASES / "named-openings.txt").read_text()))
    games = play(box, "random", games=4, openings="named.txt")
    assert {(opening_of(game), game["tags"]["Opening"]) for game in games} == {
        ("f5d6c3", "First line"), ("f5f6", "Second line")}


@pytest.mark.parametrize("name, text, opening", [
    ("a.pgn", '[Black "a"]\n1. f5 d6 *', "f5d6"),
    ("a.GGF.gz", "(;GM[Othello]B[f5]W[f6];)", "f5f6"),
    ("a.csv", f"id,winner,moves\n7,1,{WHOLE_GAME}", "e6f4e3f6"),
    ("a.csv", "f5,d6,c3,Tiger", "f5d6c3"),
    ("a.txt.gz", f"{WHOLE_GAME} 64-0", "e6f4e3f6"),
])
def test_openings_come_from_any_file_of_games(box, name, text, opening):
    (box.path / name).write_bytes(gzip.compress(text.encode()) if "gz" in name else text.encode())
    assert opening_of(play(box, "random", openings=name)[0]) == opening


@pytest.mark.parametrize("line", [f"{POSITION} O; D6:+2; F6:+0;", GGS_BOARD])
def test_games_start_from_positions_and_can_be_exported(box, line):
    (box.path / "a.obf").write_text(line + "\n")
    game, = play(box, "easy", openings="a.obf")
    assert is_finished(game) and game["moves"][0]["seat"] == 1
    assert game["options"]["position"] == POSITION.lower() + "o"
    for name in ("out.pgn", "out.ggf"):
        box.run("games", "export", "--out", name)
        assert box.json("games", "verify", name) == {"games": 1, "valid": 1, "unfinished": 0}


def test_a_gtp_engine_is_refused_set_positions_before_any_game(box):
    (box.path / "a.obf").write_text(f"f5d6\n{POSITION} O\n")
    engine = "gtp:cmd=gtp-rhino -b 0 -m 1 -e 2 -w 2"
    (box.path / "cup.toml").write_text(
        f'openings = "a.obf"\n[[entry]]\nname = "rhino"\nplayer = "{engine}"\n'
        '[[entry]]\nname = "easy"\nplayer = "easy"\n')
    for command in (["match", engine, "easy", "--openings", "a.obf"],
                    ["tournament", "run", "cup.toml"]):
        assert "rhino cannot start from the set positions" in box.run(*command, status=2).stderr
    assert box.json("games", "list")["games"] == []


@pytest.mark.parametrize("typed", ["F5", "ｆ５", "1. f5", "+f5"])
def test_a_person_may_type_a_move_in_every_spelling(box, typed):
    shown = box.run("play", "--as", "ada", typed=f"PA\n{typed}\nquit\n").stdout
    assert "has a move and may not pass" in shown
    box.run("games", "export", "--out", "a.txt")
    assert (box.path / "a.txt").read_text().startswith("f5")


@pytest.mark.parametrize("first, second", [("utf-8", "cp1252"), ("cp1252", "utf-8")])
def test_a_file_that_mixes_encodings_is_refused_and_not_misread(box, first, second):
    game = '[Black "Zoë"]\n[White "Al"]\n\n1. f5 d6\n\n'
    (box.path / "a.pgn").write_bytes(game.encode(first) + game.encode(second))
    result = box.run("games", "verify", "a.pgn", status=1)
    assert "mixes encodings" in result.stdout + result.stderr


def test_a_packed_file_that_is_cut_short_is_refused(box):
    (box.path / "a.txt.gz").write_bytes(gzip.compress(b"f5d6\n" * 100)[:-6])
    assert "cut short" in box.run("games", "verify", "a.txt.gz", status=1).stderr


@pytest.mark.parametrize("files", [("WTHOR.JOU", "WTHOR.TRN"), ("wthor.jou", "Wthor.trn")])
def test_wthor_names_come_from_the_federations_files(box, files):
    header = bytes(4) + bytes([1]) + bytes(11)
    (box.path / "a.wtb").write_bytes(header + (bytes(8) + bytes([56])).ljust(68, b"\0"))
    assert "no WTHOR.JOU" in box.run("games", "verify", "a.wtb").stderr
    (box.path / files[0]).write_bytes(header + "Zoë".encode("cp1252").ljust(20, b"\0"))
    (box.path / files[1]).write_bytes(header + b"Paris".ljust(26, b"\0"))
    box.run("games", "import", "a.wtb")
    box.run("games", "export", "--out", "a.jsonl")
    game = json.loads((box.path / "a.jsonl").read_text())
    assert (game["seats"][0]["name"], game["event"]) == ("Zoë", "Paris")


def test_a_wthor_list_of_names_that_ends_early_is_named_once(box):
    header = bytes(4) + bytes([1]) + bytes(11)
    (box.path / "a.wtb").write_bytes(header + bytes([0, 0, 1, 0, 2, 0, 0, 0, 56]).ljust(68, b"\0"))
    (box.path / "WTHOR.JOU").write_bytes(header + b"Al".ljust(20, b"\0"))
    (box.path / "WTHOR.TRN").write_bytes(header + b"Paris".ljust(26, b"\0"))
    warning, = box.run("games", "verify", "a.wtb").stderr.splitlines()
    assert "WTHOR.JOU ends before player 1" in warning


@pytest.mark.parametrize("clock, bank, increment", [("1:30+1", 90, 1), ("0+5", 5, 5)])
def test_a_clock_may_have_minutes_or_no_bank(box, clock, bank, increment):
    game, = play(box, "random", "random", "--clock", clock)
    told = game["seats"][0]["clock"]
    assert (int(told["bank_us"]), int(told["increment_us"])) == (bank * 10**6, increment * 10**6)
