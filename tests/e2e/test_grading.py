"""What an instructor takes away: the entries' names, the gradebook and the fault reports."""
import csv
import os

import pytest

from fields import FAULTY, LADDER, RANDOM, hand_in
from harness import BUILD, SANITIZED

CRASHES = FAULTY / "crashes.so"


def gradebook(box, *flags):
    box.run("tournament", "run", *flags, "--games", 2, "--gradebook", "class/grades.csv")
    with open(box.path / "class/grades.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    by_name = {row["name"]: row for row in rows}
    assert len(by_name) == len(rows)
    return by_name


@pytest.mark.parametrize("file, player, name, student", [
    ("medium.so", "medium", "medium", "medium.so"),
    ("Easy/bot.so", "Easy", "Easy", "Easy (2)"),
    ("random.so", "random", "random", "random.so"),
    ("ladder:level=1.so", "ladder:level=1", "ladder:level=1", "ladder:level=1.so"),
    ("ladder.so", LADDER, "ladder", "ladder.so"),
])
def test_a_submission_never_takes_the_place_of_a_player(box, file, player, name, student):
    hand_in(box, {file: CRASHES, "ann.so": RANDOM})
    rows = gradebook(box, "class", "--anchor", player, "--anchor-rating", 1500)
    assert set(rows) == {"ann", name, student}
    assert (rows[name]["status"], rows[name]["crashes"]) == ("baseline", "0")
    assert (rows[student]["status"], rows[student]["crashes"]) == ("played", "4")


def test_a_submission_never_takes_the_name_of_a_listed_entry(box):
    hand_in(box, {"Dice.so": CRASHES})
    (box.path / "cup.toml").write_text('submissions = "class"\nbaselines = ["Dice"]\n'
                                       '[[entry]]\nname = "Dice"\nplayer = "random"')
    rows = gradebook(box, "cup.toml")
    assert (rows["Dice"]["status"], rows["Dice.so"]["crashes"]) == ("baseline", "2")


def test_a_baseline_may_lie_among_the_submissions_unless_its_name_is_shared(box):
    hand_in(box, {"reference.so": LADDER, "ann.so": RANDOM})
    assert gradebook(box, "class", "--baseline", "reference")["reference"]["status"] == "baseline"
    hand_in(box, {"reference/bot.so": CRASHES})
    refused = box.run("tournament", "run", "class", "--baseline", "reference", status=2)
    assert "more than one submission is named 'reference'" in refused.stderr


def test_every_submission_has_a_row_under_the_name_on_the_roster(box):
    folder = hand_in(box, {"e0123456.so": RANDOM, "am2041.so": LADDER, "=cmd().so": RANDOM,
                           "lost.data/book": RANDOM, "am2041.data/book": RANDOM})
    for name in "zed.zip", "tara.tar.gz", "pia.rb", "pia.pdf", "e0123456.pdf", ".DS_Store":
        (folder / name).write_text("not C++")
    flags = ("class", "--baseline", "random", "--db", "class/t.db", "--html", "class/report.html")
    rows = gradebook(box, *flags)
    assert set(rows) == {"e0123456", "am2041", "'=cmd()", "random", "zed", "tara", "pia", "lost"}
    assert gradebook(box, *flags) == rows
    for name, words in {"zed": "damaged", "tara": "damaged", "pia": "C++", "lost": "data"}.items():
        assert rows[name]["status"] == "excluded" and words in rows[name]["problem"]
        assert rows[name]["score"] == ""
    low, score, high = (float(rows["am2041"]["score vs random" + end])
                        for end in (" low", "", " high"))
    assert 0 <= low <= score <= high <= 100 and low < high
    assert list(rows["zed"])[17:20] == ["mean", "score vs random", "problem"]


@pytest.mark.skipif(bool(SANITIZED), reason="a sanitized engine cannot run confined")
def test_an_engines_fault_report_names_no_path_of_the_server(box):
    (box.path / "engine").write_text(
        f"#!/bin/sh\nsed -u 's/genmove.*/quit/' | {BUILD}/bin/arbiter-engine gtp --depth 1\n")
    (box.path / "engine").chmod(0o755)
    (box.path / "cup.toml").write_text(
        'games = 1\nbaselines = ["random"]\n[[entry]]\nname = "e"\nplayer = "gtp:cmd=./engine"')
    box.run("tournament", "run", "cup.toml", "--faults", "faults")
    report = (box.path / "faults/e.txt").read_text()
    assert "replay gtp:cmd=./mine " in report and str(box.path) not in report


def test_fault_reports_follow_the_field_and_spare_other_files(box):
    folder = hand_in(box, {"ann.so": CRASHES, "bob.so": RANDOM, "cy.so": RANDOM,
                           "notes.so": RANDOM})
    faults = box.path / "faults"
    faults.mkdir()
    (faults / "notes.txt").write_text("my own notes\n")
    command = ("tournament", "run", "class", "--games", 2, "--faults", "faults")
    box.run(*command)
    report = (faults / "ann.txt").read_text()
    assert "arbiter plugin replay ./mine.so " in report and str(box.path) not in report
    (faults / "bob, kept for his appeal.txt").write_text((faults / "bob.txt").read_text())
    (faults / "dee.txt").write_text("dee in the tournament another\n")
    (folder / "bob.so").unlink()
    box.run(*command)
    assert set(os.listdir(faults)) == {"ann.txt", "cy.txt", "notes.txt", "notes (2).txt",
                                       "dee.txt", "bob, kept for his appeal.txt"}
    (folder / "notes.so").unlink()
    box.run(*command)
    assert not (faults / "notes (2).txt").exists()
    assert (faults / "notes.txt").read_text() == "my own notes\n"
