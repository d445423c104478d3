"""`arbiter tournament run`, and its outputs."""
import csv
import json
import shutil
import signal
import subprocess

import pytest

from api import Referee, refused
from fields import FAULTY, LADDER, RANDOM, hand_in, ladder_file, stored_games
from harness import BUILD, SANITIZED, PATIENCE, SOURCE, wait_until


def run(box, *arguments, **options):
    return box.json("tournament", "run", *arguments, **options)


def by_name(result):
    return {player["name"]: player for player in result["players"]}


def test_a_folder_of_every_kind_of_entry_is_built_played_and_reported(box):
    folder = hand_in(box, {"=1+1.so": RANDOM, "Zoë & <b>/bot.so": RANDOM, "ladder.so": LADDER,
                           "crasher.so": FAULTY / "crashes.so", "cheat.so": FAULTY / "cheats.so",
                           "José Ñ/mine.cpp": SOURCE / "sdk/template/reversi.cpp"})
    (folder / "typo.cpp").write_text("int broken(;\n")
    (folder / "corrupt.so").write_text("not a library")
    (folder / "empty").mkdir()
    (folder / "notes.txt").write_text("marks")
    done = box.run("tournament", "run", "class", "--games", 2, "--anchor", "easy", "--json",
                   "--anchor-rating", 1500, "--gradebook", "grades.csv", "--faults", "faults",
                   "--html", "report.html", "--out", "games.jsonl")
    result = json.loads(done.stdout)
    players = by_name(result)
    assert result["games"] == 42 and players["easy"]["rating"] == 1500
    assert (players["crasher"]["crashes"], players["cheat"]["illegal"]) == (11, 11)
    assert [player["rank"] for player in result["players"]][-2:] == [6, 6]
    reasons = {entry["name"]: entry["reason"] for entry in result["excluded"]}
    assert "does not compile: typo.cpp:1" in reasons["typo"]
    assert reasons["corrupt"].startswith("it does not load") and "no .cpp" in reasons["empty"]
    assert "identical: =1+1, Zoë & <b>" in done.stderr and "notes.txt" in reasons["notes"]
    assert box.json("games", "verify", "games.jsonl")["valid"] == 42

    with open(box.path / "grades.csv", encoding="utf-8-sig", newline="") as file:
        grades = {row["name"]: row for row in csv.DictReader(file)}
    assert len(grades) == 11 and grades["typo"]["status"] == "excluded" and "'=1+1" in grades
    assert (grades["crasher"]["crashes"], grades["crasher"]["score vs easy"]) == ("11", "0.00")
    crashes = (box.path / "faults/crasher.txt").read_text()
    assert "SIGSEGV" in crashes and "about to crash" in crashes and "replay ./mine.so" in crashes
    assert "no faults" in (box.path / "faults/José Ñ.txt").read_text()
    assert "<b>" not in (box.path / "report.html").read_text()


@pytest.mark.parametrize("games", [1, 2])
def test_only_the_games_of_a_changed_or_late_entry_are_played(box, games):
    hand_in(box, {"ann.so": RANDOM, "bob.so": RANDOM, "dee.so": RANDOM, "eve.so": LADDER})
    first = run(box, "class", "--games", games)
    assert run(box, "class/", "--games", games) == first and stored_games(box) == 6 * games
    shutil.copy(LADDER, box.path / "class/bob.so")
    assert run(box, "class", "--games", games)["games"] == 6 * games
    assert stored_games(box) == (6 + 3) * games
    shutil.copy(RANDOM, box.path / "class/cy.so")
    assert run(box, "class", "--games", games)["games"] == 10 * games
    assert stored_games(box) == (6 + 3 + 4) * games


def test_a_resubmission_that_only_swaps_the_names_of_two_headers_is_built_again(box):
    folder = hand_in(box, {"a.so": RANDOM, "b.so": LADDER}) / "cy"
    folder.mkdir()
    (folder / "bot.cpp").write_text(
        '#include "used.h"\n' + (SOURCE / "sdk/template/reversi.cpp").read_text())
    first, second = "// the first try\n", "#error the second try\n"
    (folder / "used.h").write_text(first)
    (folder / "spare.h").write_text(second)
    assert run(box, "class", "--games", 1)["excluded"] == []
    (folder / "used.h").write_text(second)
    (folder / "spare.h").write_text(first)
    excluded, = run(box, "class", "--games", 1)["excluded"]
    assert "the second try" in excluded["reason"]


def test_games_under_other_settings_do_not_count(box):
    source = ladder_file(box, 3, games=2)
    run(box, source)
    again = box.run("tournament", "run", source, "--move-time", "1s")
    assert "do not count" in again.stderr and stored_games(box) == 12


@pytest.mark.parametrize("style", ["round-robin", "swiss", "knockout"])
def test_a_run_that_is_killed_ends_as_an_unbroken_one(box, style):
    source = ladder_file(box, 5, format=style, games=31, seed=5)
    process = box.start("tournament", "run", source, "--jobs", 1)
    wait_until(lambda: stored_games(box) > 0)
    process.kill()
    process.wait()
    resumed = run(box, source, "--out", "resumed.txt")
    assert resumed == run(box, source, "--db", "other.db", "--out", "unbroken.txt", "--jobs", 3)
    assert (box.path / "resumed.txt").read_text() == (box.path / "unbroken.txt").read_text()
    assert stored_games(box) == resumed["games"]


def test_a_gauntlet_meets_only_the_baselines_and_a_test_stops_each_pairing(box):
    hand_in(box, {"strong.so": LADDER, "crasher.so": FAULTY / "crashes.so"})
    result = run(box, "class", "--format", "gauntlet", "--baseline", "random", "--sprt", "0,100")
    verdicts = {(test["first"], test["second"]): test["verdict"] for test in result["comparisons"]}
    assert verdicts == {("strong", "random"): "H1", ("crasher", "random"): "H0"}


def test_deterministic_players_are_warned_of_and_their_copies_are_not_evidence(box):
    hand_in(box, {"a.so": FAULTY / "thinks.so", "b.so": FAULTY / "sleeps.so"})
    flags = ["--games", 10, "--openings", "none"]
    for result in run(box, "class", *flags), box.json("match", "class/a.so", "class/b.so", *flags):
        assert result["copies"] == 8 and any("repeat" in text for text in result["warnings"])
        assert result.get("comparisons", [result])[0]["pairs"] == [0, 0, 1, 0, 0]


def test_entries_of_a_game_with_one_seat_each_play_the_same_deals_once(box):
    hand_in(box, {"a.so": RANDOM, "b.so": RANDOM, "c.so": FAULTY / "crashes.so"})
    result = run(box, "class", "--game", "blackjack", "--games", 4)
    assert result["games"] == 12 and result["players"][-1]["name"] == "c"
    assert by_name(result)["c"]["losses"] == 8 and by_name(result)["a"]["mean"] is not None


@pytest.mark.parametrize("text, flags, status, words", [
    ("games = 2\ngmes = 3\n", [], 1, "cup.toml: line 2: unknown key 'gmes'"),
    ("baselines = ['easy']\n", [], 2, "from 2 to 1000 entries"),
    ("baselines = ['easy', 'mdium']\n", [], 2, "unknown player 'mdium'"),
    ("baselines = ['easy', 'hard']\n", ["--format", "league"], 2, "unknown format 'league'"),
    ("baselines = ['easy', 'hard']\n", ["--rounds", 3], 2, "only the swiss format"),
    ("baselines = ['easy', 'hard']\n", ["--gradebook", "no/such.csv"], 1, "no/such.csv"),
    ("baselines = ['easy']\n[[entry]]\npath = 'gone.so'\n", [], 1, "fewer than two entries"),
])
def test_bad_input_is_refused_before_any_game(box, text, flags, status, words):
    (box.path / "cup.toml").write_text(text)
    assert words in box.run("tournament", "run", "cup.toml", *flags, status=status).stderr
    assert stored_games(box) == 0


def test_spectators_follow_a_run_in_another_process_until_ctrl_c_stops_it(box):
    referee = Referee(box.serve())
    source = ladder_file(box, 3, games=100000)
    process = box.start("tournament", "run", source, "--json", stderr=subprocess.PIPE)
    wait_until(lambda: referee.ListTournaments().tournaments)
    never_read = referee.WatchTournament(name="cup")
    watch = referee.WatchTournament(name="cup", with_cross_table=True)
    seen = next(update.tournament for update in watch if update.tournament.summary.games > 10)
    assert sum(seen.standings[0].games_against) == seen.standings[0].tally.games
    assert seen.summary.seconds_left > 0 and not seen.settings.HasField("seed")
    assert "running already" in box.run("tournament", "run", source, status=1).stderr

    process.send_signal(signal.SIGINT)
    result = json.loads(process.communicate(timeout=PATIENCE)[0])
    last = list(watch)[-1].tournament
    assert not result["finished"] and result["games"] == last.summary.games == stored_games(box)
    assert referee.GetTournament(name="cup").tournament.summary == last.summary
    never_read.cancel()
    with refused("PERMISSION_DENIED"):
        next(referee.RunTournament())
    with refused("NOT_FOUND"):
        referee.GetTournament(name="absent")


def test_tournaments_are_listed_newest_first_in_pages(box):
    for name in "abc":
        run(box, ladder_file(box, 2, games=1), "--name", name)
    referee = Referee(box.serve())
    first = referee.ListTournaments(page_size=2)
    rest = referee.ListTournaments(page_token=first.next_page_token)
    assert [each.name for each in [*first.tournaments, *rest.tournaments]] == list("cba")
    assert rest.next_page_token == ""


@pytest.mark.skipif(bool(SANITIZED), reason="a sanitized engine cannot run confined")
def test_an_engine_is_found_beside_its_file_replayed_once_changed_and_left_out_if_broken(box):
    (box.path / "t").mkdir()
    (box.path / "t/cup.toml").write_text('games = 2\nbaselines = ["random", "easy"]\n'
                                         '[[entry]]\nname = "e"\nplayer = "gtp:cmd=./engine"')
    script = box.path / "t/engine"

    def standings(body):
        script.write_text(f"#!/bin/sh\n{body}\n")
        script.chmod(0o755)
        return run(box, "t/cup.toml")

    engine = f"exec {BUILD}/bin/arbiter-engine gtp --depth"
    standings(f"{engine} 1")
    standings(f"{engine} 2")
    assert stored_games(box) == 6 + 4
    assert [entry["name"] for entry in standings("exit 3")["excluded"]] == ["e"]


def test_odd_names_and_our_own_folders_hold_nobody_up(box):
    hand_in(box, {"Jos\u00e9.so": RANDOM, "Jose\u0301.so": RANDOM, " .so": RANDOM,
                  "medium.so": RANDOM})
    arguments = ("tournament", "run", "class", "--db", "class/t.db", "--faults", "class/faults",
                 "--anchor", "medium", "--games", 2, "--json")
    first, second = box.run(*arguments), box.run(*arguments)
    assert first.stdout == second.stdout and len(json.loads(first.stdout)["players"]) == 5


def test_an_unknown_option_of_the_game_names_its_line(box):
    (box.path / "cup.toml").write_text('baselines = ["random", "easy"]\n[options]\ngames = 2\n')
    assert "'games' on line 3" in box.run("tournament", "run", "cup.toml", status=1).stderr


def test_another_format_overrides_a_swiss_file_and_its_rounds(box):
    cup = ladder_file(box, 2, format="swiss", rounds=1, games=2, clock="600")
    assert box.json("tournament", "run", cup, "--format", "round-robin")["games"] == 2


def test_a_workbook_is_not_replaced_by_the_gradebook(box):
    (box.path / "grades.xlsx").write_text("a term's marks")
    failed = box.run("tournament", "run", ladder_file(box, 2), "--gradebook", "grades.xlsx",
                     status=2)
    assert "the gradebook is CSV" in failed.stderr
    assert (box.path / "grades.xlsx").read_text() == "a term's marks"
