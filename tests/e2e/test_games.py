"""`arbiter games`, on files and on a database."""
import json
import os
import resource
import shutil
import subprocess

import pytest

WIPEOUT = "e6f4e3f6g5d6e7f5c5"
CLUB = f"""[Event "Club night"]
[Black "Zoë \\"Z\\" [x]"]
[White "Bob"]
[Result "64-0"]
{WIPEOUT}

[Black "Bob"]
[White "Cy"]
1. F5 D6
"""


def write(box, name, text):
    (box.path / name).write_text(text)
    return name


def exported(box, name, *arguments):
    box.run("games", "export", "--out", name, *arguments)
    return (box.path / name).read_text()


def listed(box, *arguments):
    return box.json("games", "list", *arguments)["games"]


@pytest.mark.parametrize("form", ["pgn", "wtb"])
def test_all_public_tournament_games_verify(box, data, form):
    files = [data / f"games/WTH_{year}.{form}" for year in (1985, 2005)]
    assert box.json("games", "verify", *files) == {"games": 5153, "valid": 5153, "unfinished": 8}


def test_a_list_says_which_of_two_players_of_one_name_won(box):
    box.run("games", "import", write(box, "one.txt", WIPEOUT))
    assert "the first won 64-0" in box.run("games", "list").stdout


def test_wthor_gives_the_same_games_and_players_as_its_pgn(box, data):
    def without_events(text):
        return [line for line in text.splitlines() if not line.startswith("[Event")]

    box.run("games", "import", data / "games/WTH_1985.wtb")
    text = exported(box, "out.pgn")
    assert text.startswith('[Event "Championnat de France"]')
    assert without_events(text) == without_events((data / "games/WTH_1985.pgn").read_text())


def test_wthor_names_are_found_in_any_letter_case(box, data):
    for name in ("WTH_1985.wtb", "WTH.JOU"):
        shutil.copy(data / "games" / name, box.path / name.lower())
    box.run("games", "import", "wth_1985.wtb")
    shown = box.run("games", "show", 1).stdout
    assert "Genthon Philippe" in shown and "Event: event 2" in shown


def test_verify_names_the_file_the_game_and_the_move_and_counts_the_rest(box):
    write(box, "some.txt", f"{WIPEOUT}\nf5d6a1\nf5\n")
    done = box.run("games", "verify", "some.txt", "--json", status=1)
    assert json.loads(done.stdout) == {"games": 3, "valid": 2, "unfinished": 1}
    assert "some.txt: game 2 (line 2): move 3: a1 flips nothing for Black" in done.stderr


@pytest.mark.parametrize("name, text, status, message", [
    ("missing.pgn", None, 1, "cannot read missing.pgn"),
    ("empty.ggf", "", 1, "empty.ggf: it holds no games"),
    ("games.doc", "f5", 2, "games.doc: a file of games ends in"),
])
def test_verify_refuses_a_file_that_it_cannot_use(box, name, text, status, message):
    if text is not None:
        write(box, name, text)
    assert message in box.run("games", "verify", name, status=status).stderr


def test_imported_games_are_listed_and_an_unfinished_one_is_suspended(box):
    assert box.json("games", "import", write(box, "club.pgn", CLUB))["games"] == 2
    assert [game["status"] for game in listed(box)] == ["STATUS_SUSPENDED", "STATUS_OVER"]
    assert [game["names"] for game in listed(box, "--name", "Cy")] == [["Bob", "Cy"]]
    assert [game["id"] for game in listed(box, "--event", "Club night")] == [1]
    assert len(listed(box, "--status", "over")) == len(listed(box, "--limit", 1)) == 1
    assert 'Zoë "Z" [x] won 64-0' in box.run("games", "list").stdout


def test_an_imported_game_is_not_taken_for_ones_own_to_resume(box):
    box.run("games", "import", write(box, "club.pgn", CLUB))
    assert "no game to resume" in box.run("play", "--as", "Cy", "--resume", status=1).stderr


def test_one_bad_game_keeps_every_file_out(box):
    files = write(box, "club.pgn", CLUB), write(box, "bad.txt", "f5\nf5f5\n")
    assert "nothing was stored" in box.run("games", "import", *files, status=1).stderr
    assert listed(box) == []


def test_an_import_that_runs_out_of_disk_says_how_many_games_are_stored(box):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2 << 20, 2 << 20))

    write(box, "many.pgn", f'[Note "{"x" * 1000}"]\n1. f5\n' * 4000)
    process = box.start("games", "import", "many.pgn", stderr=subprocess.PIPE,
                        preexec_fn=small_disk)
    message = process.communicate()[1]
    stored = len(listed(box))
    assert process.returncode == 1 and 0 < stored < 4000
    assert f"stored were {stored} games, and the same command stores the rest" in message


@pytest.mark.parametrize("form", ["jsonl", "txt", "pgn", "ggf"])
def test_an_export_survives_being_imported_elsewhere(box, form):
    box.run("games", "import", write(box, "club.pgn", CLUB))
    first = exported(box, f"first.{form}")
    box.run("games", "import", f"first.{form}", "--db", "other.db")
    assert exported(box, f"second.{form}", "--db", "other.db") == first


def test_export_takes_ids_or_filters(box):
    box.run("games", "import", write(box, "club.pgn", CLUB))
    assert exported(box, "out.txt", 2, 1) == f"f5d6\n{WIPEOUT}\n"
    assert exported(box, "out.txt", "--name", "Cy") == "f5d6\n"


@pytest.mark.parametrize("arguments, status", [([1, 99], 1), (["--name", "nobody"], 1),
                                               (["--game", "bagels"], 2)])
def test_a_failed_export_leaves_the_old_file(box, arguments, status):
    box.run("games", "import", write(box, "club.pgn", CLUB))
    box.run("games", "export", "--out", "club.pgn", *arguments, status=status)
    assert (box.path / "club.pgn").read_text() == CLUB
    assert sorted(os.listdir(box.path)) == ["club.pgn", "xdg"]


def test_show_goes_move_by_move_with_times_and_the_position(box):
    box.run("games", "import", write(box, "one.ggf", "(;PB[Ada]PC[Paris]B[f5//1.5]W[d6];)"))
    shown = box.run("games", "show", 1).stdout
    assert ["1", "Black", "f5", "1500.000"] in [line.split() for line in shown.splitlines()]
    assert "Black: Ada" in shown and "Site: Paris" in shown and "Result: suspended" in shown
    assert "d6" not in box.run("games", "show", 1, "--move", 1).stdout
    assert box.run("games", "show", 1, "--boards").stdout.count("a b c d e f g h") == 2
    assert "has 2 moves" in box.run("games", "show", 1, "--move", 3, status=2).stderr
    box.run("games", "show", 2, status=1)


def test_show_prints_a_fault_report_and_logs_as_harmless_text(box):
    box.run("games", "import", write(box, "one.txt", "f5"))
    game = json.loads(exported(box, "one.jsonl"))
    game["status"] = "STATUS_OVER"
    game["seats"][1]["log"] = "thinking \x1b[2J"
    game["result"] = {"ending": "ENDING_CRASH", "winner": 0, "loser": 1, "reason": "it fell over",
                      "fault": {"log_tail": "last words", "replay_command": "try again"}}
    box.run("games", "import", write(box, "crash.jsonl", json.dumps(game)))
    shown = box.run("games", "show", 2, "--logs").stdout
    for text in ("Black won (crash)", "it fell over", "last words", "try again", r"\x1b[2J"):
        assert text in shown


def test_only_the_operator_imports_into_a_running_referee(box):
    address = box.serve("--db", "served.db").addresses["grpc"]
    remote = ("games", "import", write(box, "club.pgn", CLUB), "--referee", address)
    assert "nothing was stored" in box.run(*remote, status=1).stderr
    box.run(*remote, "--token-file", "served.db.token")
    assert len(listed(box, "--referee", address)) == 2
