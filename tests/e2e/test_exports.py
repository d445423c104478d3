"""Whose each submission in a course system's export is, and what goes back to that system."""
import io
import stat
import tarfile
import zipfile

import pytest

from api import Referee
from course_systems import (SYSTEMS, Canvas, Classroom, Gradescope, Moodle, Student, as_csv,
                            download, read_csv, write_files, zipped)
from fields import FAULTY, RANDOM, stored_games
from folders import c_bot, python_bot
from harness import wait_until
from test_leaks import LISTENERS, all_that_a_visitor_reads

CRASHES = FAULTY / "crashes.so"
WORKS = RANDOM
QUICK = ("--format", "gauntlet", "--baseline", "random", "--games", 2)


def small_class():
    return [Student(1, "Zoë", "Sample", {"bot.so": WORKS, "notes.pdf": "%PDF"},
                    earlier={"bot.so": CRASHES}),
            Student(2, "Ann", "Twin", {"bot.so": CRASHES}, late=True),
            Student(3, "Ann", "Twin", {"final/bot.so": WORKS, "__MACOSX/final/._bot.so": "x"}),
            Student(4, "No", "Show"),
            Student(5, "Only", "Essay", {"essay.pdf": "%PDF"})]


def by_id(results):
    return {student["id"]: entry for entry in results["players"] + results["excluded"]
            for student in entry.get("students", [])}


@pytest.mark.parametrize("packed", [True, False])
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_student_has_a_row_and_a_stranger_is_named(box, system, packed):
    students = small_class()
    files = system.export([*students, Student(6, "Ann", "Twin", {"bot.so": WORKS})])
    command = list(download(box, system, students, files))
    if not packed:
        write_files(box.path / "unpacked", files)
        command[2] = "unpacked"
    results = box.json(*command)
    grades = system.imported(box.path / "upload.csv", students)
    assert [share is None for share, _ in grades] == [False, False, False, True, True]
    assert grades[1][0] == 0 and "no submission" in grades[3][1] and grades[4][1]
    assert ["late" in note for _, note in grades[:4]] == [False, True, False, False]
    players = [player for player in results["players"] if not player["baseline"]]
    assert sorted(player["crashes"] for player in players) == [0, 0, 2]
    assert len({player["name"] for player in players}) == 3
    assert [player["crashes"] for player in players if "Zoë" in player["name"]] == [0]
    [stranger] = results["unmatched"]
    assert any(mark in stranger for mark in ("4006", "_76_", "0091006", "coder-6"))


def test_without_a_roster_files_are_grouped_and_the_columns_are_those_of_a_folder(box):
    (box.path / "canvas.zip").write_bytes(zipped(Canvas.export(small_class())))
    write_files(box.path / "plain", {"ann.so": WORKS})
    box.run("tournament", "run", "canvas.zip", *QUICK, "--gradebook", "canvas.csv")
    box.run("tournament", "run", "plain", *QUICK, "--gradebook", "plain.csv")
    rows = read_csv(box.path / "canvas.csv")
    assert list(rows[0]) == list(read_csv(box.path / "plain.csv")[0])
    assert sorted(row["name"] for row in rows) == [
        "essayonly", "random", "samplezoë", "twinann (4002)", "twinann (4003)"]


def test_a_file_handed_in_again_replaces_its_namesake_in_a_zip(box):
    students = [Student(1, "Ada", "Sample"), Student(2, "Bo", "Sample")]
    files = {"sampleada_4001_501_work.zip": zipped({"work/lib/bot.so": CRASHES, "work/a.txt": ""}),
             "sampleada_4001_502_bot-3.so": WORKS,
             "samplebo_4002_503_draft.zip": zipped({"first.so": CRASHES}),
             "samplebo_4002_504_final.zip": zipped({"second.so": WORKS})}
    entries = by_id(box.json(*download(box, Canvas, students, files)))
    assert [entries[number]["crashes"] for number in ("4001", "4002")] == [0, 0]


@pytest.mark.parametrize("files", [
    {"othello/__init__.py": "", "othello/board.py": "SIZE = 8",
     "othello/bot.py": python_bot("SIZE", "from othello.board import SIZE")},
    {"game/w.txt": "1", "game/bot.py": python_bot("open('game/w.txt').read()")},
    {"hw/logs/": "", "hw/bot.py": python_bot("open('logs/debug.txt', 'a').name")}],
    ids=["a package", "a folder that the code names", "an empty folder"])
@pytest.mark.parametrize("system", [Canvas, Moodle])
def test_a_zip_in_an_export_plays_as_it_does_alone(box, system, files):
    students = [Student(1, "Ada", "Sample", {"work.zip": zipped(files)})]
    entry, = (one for one in box.json(*download(box, system, students))["players"]
              if not one["baseline"])
    assert (entry["games"], entry["crashes"]) == (2, 0)


BROKEN = python_bot("1 / 0")


@pytest.mark.parametrize("files", [
    {"bot.py": python_bot(1), "old.zip": zipped({"old/bot.py": BROKEN})},
    {"project.zip": zipped({"bot.py": python_bot("open('w.txt').read()"), "w.txt": ""}),
     "training.zip": zipped({"train.py": "print(1)"})},
    {"draft.zip": zipped({"a.py": BROKEN}), "final.zip": zipped({"b.py": python_bot(1)})},
    {"bot-1.py": python_bot("open('w-2.txt').read()"), "w-2-1.txt": ""},
    {"bot.py": python_bot("[open(f'w-{n}.txt') for n in (1, 2)]"), "w-1.txt": "", "w-2.txt": ""}],
    ids=["a backup", "a trainer", "a draft", "a number twice", "numbers that are put together"])
def test_the_files_of_one_attempt_in_canvas_make_the_program_that_was_meant(box, files):
    export = {f"sampleada_4001_{number}_{name}": files[name]
              for number, name in enumerate(files, 501)}
    entry = by_id(box.json(*download(box, Canvas, [Student(1, "Ada", "Sample")], export)))["4001"]
    assert (entry["games"], entry["crashes"]) == (2, 0)


def test_a_team_in_moodle_has_its_newest_program_and_its_late_mark(box):
    students = [Student(1, "Ada", "First", {"bot.so": CRASHES}),
                Student(2, "Bo", "Second", {"bot.so": WORKS}),
                Student(3, "Cy", "Late", {"bot.so": WORKS}, late=True), Student(4, "Di", "None"),
                Student(5, "Ed", "Level", {"bot.so": WORKS}),
                Student(6, "Flo", "Level", {"bot.so": WORKS})]
    command = download(box, Moodle, students)
    roster = Moodle.roster(students)
    roster[2][7], roster[5][4] = "Monday, 2 March 2026, 1:05 PM", "17"
    teams = "Team", "red", "red", "blue", "blue", "green", "green"
    (box.path / "roster.csv").write_text(as_csv([*row, team] for row, team in zip(roster, teams)))
    (box.path / "rubric.toml").write_text("build.points = 10\nfaults.points = 10\nlate.points = 5")
    box.run(*command, "--rubric", "rubric.toml")
    marks = [mark for mark, _ in Moodle.imported(box.path / "upload.csv", students)]
    assert marks == [1, 1, 0.75, 0.75, 17 / 20, None]


def test_a_name_that_is_both_a_students_id_and_another_teams_matches_nobody(box):
    write_files(box.path, {"class/2.so": WORKS, "class/1.so": WORKS,
                           "roster.csv": "id,name,team\n1,A,1\n2,B,1\n3,C,2\n4,D,2\n"})
    results = box.json("tournament", "run", "class", "--roster", "roster.csv", *QUICK)
    unmatched, = results["unmatched"]
    assert "2.so" in unmatched and "another team" in unmatched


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


def test_a_team_plays_once_and_each_member_has_its_grade(box):
    students = [Student(number, "Kim", f"Member{number}", {"bot.so": WORKS}) for number in range(3)]
    groups = Moodle.roster(students)
    for row, group in zip(groups, ["Group", "Red team", "Red team", "Blue"]):
        row.append(group)
    classroom = [["identifier", "github_username", "group_name"],
                 *([one.sid, one.github, row[-1]] for one, row in zip(students, groups[1:]))]
    canvas = [[*row, team] for row, team in
              zip(Canvas.roster(students), ["Team", "", "", "red", "red", ""])]
    for system, files, roster in [
            (Gradescope, Gradescope.export(students, [students[:2], students[2:]]), None),
            # A group's number is here another student's too.
            (Moodle, {"Red team_72_assignsubmission_file/a.so": WORKS,
                      "Blue_70_assignsubmission_file_a.so": WORKS}, groups),
            (Classroom, {"cup-red-team/a.so": WORKS, "cup-blue/a.so": WORKS}, classroom),
            (Canvas, Canvas.export(students[1:]), canvas)]:
        command = download(box, system, students, files)
        if roster:
            (box.path / "roster.csv").write_text(as_csv(roster))
        results = box.json(*command, "--spreadsheet", "all.csv")
        assert {player["name"].count("Member") for player in results["players"]} <= {0, 1, 2}
        assert len(results["players"]) == 3 and not results["excluded"] + results["unmatched"]
        first, second, third = (row["pseudonym"] for row in read_csv(box.path / "all.csv"))
        assert first == second != third


def test_a_moodle_groups_number_is_never_taken_for_a_participants(box):
    students = [Student(number, "Kim", f"Member{number}") for number in range(5)]
    roster = Moodle.roster(students)
    for row, group in zip(roster, ["Group", "Kim's R&D", "C++", "C#", "Idle", "Idle"]):
        row.append(group)
    folders = "Kims Ramp;D_73", "C++_70", "Since renamed_74"
    command = download(box, Moodle, students,
                       {f"{folder}_assignsubmission_file/a.so": WORKS for folder in folders})
    (box.path / "roster.csv").write_text(as_csv(roster))
    [stranger] = box.json(*command)["unmatched"]
    assert stranger.startswith("Since renamed")
    grades = Moodle.imported(box.path / "upload.csv", students)
    assert [share is not None for share, _ in grades] == [True, True, False, False, False]


@pytest.mark.parametrize("system", [Canvas, Moodle])
def test_a_teammates_later_write_up_does_not_replace_the_program(box, system):
    students = [Student(1, "Ada", "Coder", {"bot.so": WORKS}),
                Student(2, "Bo", "Writer", {"essay.pdf": "%PDF"}, late=True),
                Student(3, "Cy", "Absent"), Student(4, "Di", "Single", {"bot.so": WORKS})]
    roster = system.roster(students)
    teams = ["Team", *[""] * (len(roster) - 5), "red", "red", "-", "-"]
    command = download(box, system, students)
    (box.path / "roster.csv").write_text(as_csv([*row, team] for row, team in zip(roster, teams)))
    box.run(*command)
    ada, bo, cy, _ = system.imported(box.path / "upload.csv", students)
    assert ada == bo and ada[0] is not None and ada[1] == "" and cy[0] is None


def test_a_file_that_the_instructor_has_mended_keeps_the_late_mark(box):
    students = small_class()[:2]
    command = list(download(box, Canvas, students))
    write_files(box.path / "unpacked", {**Canvas.export(students), "4002.so": WORKS})
    command[2] = "unpacked"
    done = box.run(*command)
    assert "crashes" not in done.stdout
    assert Canvas.imported(box.path / "upload.csv", students)[1][1] == "late"
    assert '"Sample, Zoë"' in done.stderr and '"Twin, Ann"' in done.stderr  # they are identical


def test_a_late_penalty_without_marks_and_an_unknown_assignment_are_pointed_out(box):
    students = small_class()[:1]
    (box.path / "rubric.toml").write_text("build.points = 5\nlate.points = 1\n")
    command = *download(box, Canvas, students), "--rubric", "rubric.toml"
    said = box.run(*command).stderr
    assert "who was late" not in said and "no assignment" not in said
    download(box, Canvas, students, Gradescope.export(students))
    said = box.run(*("Otello" if word == "Othello" else word for word in command)).stderr
    assert "who was late" in said and "the roster has no assignment 'Otello'" in said


def test_extra_credit_stops_at_moodles_maximum_and_not_at_canvass(box):
    students = small_class()[:1]
    (box.path / "rubric.toml").write_text("out_of = 10\nbuild.points = 11\n")
    for system, expected in [
            (Canvas, (1.1, "")),
            (Moodle, (1, "[Arbiter: 22 with extra credit, which is over the maximum]"))]:
        box.run(*download(box, system, students), "--rubric", "rubric.toml")
        assert system.imported(box.path / "upload.csv", students) == [expected]


def test_gradescopes_submissions_go_to_canvas_by_the_schools_id(box):
    students = small_class()
    box.run(*download(box, Canvas, students, Gradescope.export(students)))
    assert Canvas.imported(box.path / "upload.csv", students)[1][0] == 0


def test_an_id_that_is_equal_by_chance_matches_nobody(box):
    students = small_class()[:2]
    for system, number in (Canvas, "4002"), (Moodle, "72"):
        command = download(box, system, students)
        (box.path / "roster.csv").write_text(f"id,name\n{number},Zoë Sample\n9,Ann Twin\n")
        refused = box.run(*command, status=1).stderr
        assert "no submission matches" in refused and "give that as the roster" in refused


def test_a_repository_is_not_taken_for_that_of_a_shorter_name(box):
    users = ("mary-ann", "Bo", "cy")
    write_files(box.path / "repos", {f"cup-{user}/a.so": WORKS for user in users})
    (box.path / "roster.csv").write_text("id,github\n1,ann\n2,bo\n3,cy\n")
    results = box.json("tournament", "run", "repos", "--roster", "roster.csv", *QUICK)
    assert by_id(results)["1"]["reason"] == "no submission"
    assert [line.split(":")[0] for line in results["unmatched"]] == ["cup-mary-ann"]


def test_the_instructors_own_marks_and_comments_survive_an_import(box):
    students = small_class()
    command = download(box, Canvas, students)
    roster = Canvas.roster(students)
    roster[3][6], roster[6][6] = "EX", "31.00"
    (box.path / "roster.csv").write_text(as_csv(roster))
    box.run(*command)
    marks = [row["Othello (77)"] for row in read_csv(box.path / "upload.csv")]
    assert (marks[1], marks[2], marks[4]) == ("EX", "0", "31.00")
    command = download(box, Moodle, students)
    roster = Moodle.roster(students)
    roster[1][9], roster[4][9] = "Nice.[Arbiter: late] Well done.", "-2 for style"
    (box.path / "roster.csv").write_text(as_csv(roster))
    box.run(*command)
    notes = [note for _, note in Moodle.imported(box.path / "upload.csv", students)]
    assert (notes[0], notes[3]) == ("Nice. Well done.", "-2 for style [Arbiter: no submission]")


def link(name, target):
    member = zipfile.ZipInfo(name)
    member.create_system, member.external_attr = 3, (stat.S_IFLNK | 0o777) << 16
    return {member: str(target)}


def tarred(name, kind, target=""):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.type, member.linkname = kind, target
        archive.addfile(member)
    return packed.getvalue()


def test_a_bad_archive_costs_only_its_author(box):
    outside = box.path / "outside"
    nested = zipped({"bot.so": WORKS})
    for _ in range(3):
        nested = zipped({"inner.zip": nested})
    bomb = zipped({"zeros": bytes(257 << 20)})
    understated = bomb.replace((257 << 20).to_bytes(4, "little"), (9).to_bytes(4, "little"))
    cases = [("leads out", zipped({"../" * 12 + str(outside): "x"})),
             ("leads out", zipped({str(outside): "x"})),
             ("is a link", zipped({**link("out", box.path), "out/outside": "x"})),
             ("is a link", tarred("hard", tarfile.LNKTYPE, "roster.csv")),
             ("not a plain file", tarred("pipe", tarfile.FIFOTYPE)),
             ("over 256 MB", bomb),
             ("the archive 'work.zip'", understated),
             ("over 10000 files", zipped({"a/" * 20 + "b": "", **dict.fromkeys(
                 map(str, range(9980)), "")})),
             ("32 folders deep", zipped({"a/" * 40 + "bot.so": WORKS})),
             ("one inside another", nested),
             ("both a file and a folder", zipped({"a": "", "a/b": ""})),
             ("damaged", zipped({"bot.so": WORKS})[:300])]
    students = [Student(number, "Bad", f"Case{number}", {"work.zip": content})
                for number, (_, content) in enumerate(cases)]
    students.append(Student(99, "Fine", "Sample", {"bot.so": WORKS}))
    box.run(*download(box, Canvas, students))
    *bad, fine = Canvas.imported(box.path / "upload.csv", students)
    for (words, _), (share, note) in zip(cases, bad):
        assert share is None and words in note
    assert fine[0] is not None and not outside.exists()


def test_a_bad_member_of_the_export_itself_costs_only_its_author(box):
    students = [Student(number, "Kim", f"Case{number}", {"bot.so": WORKS}) for number in range(4)]
    top = "assignment_12_export/submission_"
    files = {**link(top + "500/link", "bot.so"), **Gradescope.export(students),
             top + "501/../submission_503/bot.so": CRASHES, top + "502/big": bytes(257 << 20),
             "../stray": ""}
    results = box.json(*download(box, Gradescope, students, files))
    entries = [by_id(results)[one.sid] for one in students]
    for entry, words in zip(entries, ("is a link", "leads out", "over 256 MB")):
        assert words in entry["reason"]
    assert entries[3]["crashes"] == 0
    assert results["unmatched"] == ["'../stray' leads out of its folder"]


def test_an_archive_of_a_plain_folder_is_that_folder(box):
    (box.path / "class.zip").write_bytes(zipped({"class/ann.so": RANDOM, "class/bo/a.so": WORKS}))
    results = box.json("tournament", "run", "class.zip", "--games", 2)
    assert {player["name"] for player in results["players"]} == {"ann", "bo"}
    (box.path / "class.zip").write_bytes(b"PK\x03\x04")
    assert "damaged" in box.run("tournament", "run", "class.zip", status=1).stderr


def test_shards_give_the_same_import_file(box):
    students = small_class()
    command = download(box, Canvas, students)
    box.run(*command, "--seed", 5)
    whole = (box.path / "upload.csv").read_text()
    (box.path / "cup.toml").write_text(
        'submissions = "export.zip"\nroster = "roster.csv"\nassignment = "othello"\n')
    box.run("tournament", "plan", "cup.toml", *QUICK, "--seed", 5, "--shards", 1, "--to", "work")
    box.run("tournament", "shard", "work", 0)
    box.run("tournament", "merge", "work", "--gradebook", "merged.csv")
    assert (box.path / "merged.csv").read_text() == whole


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


def test_moodles_gradebook_takes_the_grades_of_gradescopes_submissions(box):
    students = small_class()[:4]
    command = download(box, Gradescope, students)
    headings = ["First name", "Last name", "ID number", "Email address"]
    people = [[one.first, one.last, one.sid, one.email] for one in students]
    (box.path / "roster.csv").write_text(
        as_csv([[*headings, "Course total (Real)"], *([*row, "-"] for row in people)]))
    box.run(*command)
    rows = read_csv(box.path / "upload.csv")
    assert list(rows[0]) == [*headings, "Othello", "Othello (Feedback)"]
    assert [[row[heading] for heading in headings] for row in rows] == people
    assert (rows[1]["Othello"], rows[3]["Othello"]) == ("0", "")
    assert rows[3]["Othello (Feedback)"] == "[Arbiter: no submission]"

    item = ["Assignment: Othello (Real)", "Assignment: Othello (Feedback)"]
    (box.path / "roster.csv").write_text(
        as_csv([[*headings, *item], *([*row, "75.00", "By hand"] for row in people)]))
    box.run(*command)
    absent = read_csv(box.path / "upload.csv")[3]
    assert [absent[heading] for heading in item] == ["75.00", "By hand [Arbiter: no submission]"]
    misnamed = ["Reversi" if word == "Othello" else word for word in command]
    assert "no real grades of the assignment 'Reversi'" in box.run(*misnamed, status=1).stderr
