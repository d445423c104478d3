"""With a roster, nothing public and no classmate's page gives a student away."""
import json

import pytest

from api import Referee
from classes import BROKEN, QUICK, WORKS, by_id, small_class
from course_systems import Moodle, download, write_files
from fields import stored_games
from folders import c_bot
from harness import wait_until
from test_leaks import LISTENERS, all_that_a_visitor_reads


@pytest.mark.parametrize("extension, source", [
    ("py", BROKEN), ("c", c_bot("*(char* volatile*)0"))])
def test_feedback_names_no_file_of_a_classmate_with_the_same_program(box, extension, source):
    write_files(box.path, {f"class/{id}.{extension}": source for id in ("ann5002", "bob5003")})
    (box.path / "roster.csv").write_text("id,name\nann5002,Ann\nbob5003,Bob\n")
    box.run("tournament", "run", "class", "--roster", "roster.csv", *QUICK, "--feedback", "pages",
            "--faults", "faults")
    for own, other in ("Ann", "bob5003"), ("Bob", "ann5002"):
        for report in f"pages/{own}.html", f"faults/{own}.txt":
            text = (box.path / report).read_text()
            assert f".{extension}:" in text and other not in text


def test_pseudonyms_are_stable_and_secret_and_names_are_shown_on_request(box):
    students = small_class()
    command = (*download(box, Moodle, students), "--seed", 1, "--html", "report.html")

    def pseudonyms(*flags):
        entries = by_id(box.json(*command, *flags))
        return [entries[one.moodle_id]["pseudonym"] for one in students]

    def public_words():
        games = Referee(server).ListGames().games
        assert len(games) == 6
        report = (box.path / "report.html").read_text()
        text = all_that_a_visitor_reads(server, games) + report[report.index('id="tournament"'):]
        return [word for word in private + first if word in text]

    command = tuple("class" if word == "Moodle" else word for word in command)
    elsewhere = pseudonyms("--db", "other.db")
    first = pseudonyms()
    assert len(set(first + elsewhere)) == 10
    server = box.serve(listeners=LISTENERS)
    private = ["Twin", "Sample", "Show", "Essay", "school.example", "Participant"]
    for flags in (), ("--names",), ():
        assert pseudonyms(*flags) == first and stored_games(box) == 6
        # The web bridge keeps a reply for a second.
        wait_until(lambda: public_words() == (private[:4] if flags else first))
    shown = Referee(server).GetTournament(name="class").tournament
    assert not shown.HasField("roster")
    assert [entry.name for entry in shown.excluded] == sorted(first[3:])


def test_a_tournament_that_had_a_roster_keeps_it(box):
    write_files(box.path, {"class/ann.so": WORKS, "roster.csv": "id,name\nann,Ann\n"})
    command = "tournament", "run", "class", *QUICK
    plan = "tournament", "plan", "class", *QUICK, "--shards", 1, "--to"
    box.run(*plan, "old")
    first = box.json(*command, "--roster", "roster.csv")
    for without in command, (*plan, "new"), ("tournament", "merge", "old"):
        assert "give --roster again" in box.run(*without, status=1).stderr
    assert box.json(*command, "--roster", "roster.csv") == first


def test_a_plan_that_gains_a_roster_gets_a_new_seed(box):
    write_files(box.path, {"class/ann.so": WORKS, "roster.csv": "id,name\nann,Ann\n"})

    def seed(*flags):
        box.run("tournament", "plan", "class", *QUICK, "--shards", 1, "--to", "work", *flags)
        return json.loads((box.path / "work/plan.json").read_text())["spec"]["settings"]["seed"]

    assert seed() != seed("--roster", "roster.csv") == seed("--roster", "roster.csv")
