"""What holds for the export and the gradebook of more than one course system."""
import pytest

from classes import QUICK, WORKS, small_class
from course_systems import (SYSTEMS, Canvas, Classroom, Gradescope, Moodle, Student, as_csv,
                            download, read_csv, write_files, zipped)
from folders import python_bot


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


def test_an_id_that_is_equal_by_chance_matches_nobody(box):
    students = small_class()[:2]
    for system, number in (Canvas, "4002"), (Moodle, "72"):
        command = download(box, system, students)
        (box.path / "roster.csv").write_text(f"id,name\n{number},Zoë Sample\n9,Ann Twin\n")
        refused = box.run(*command, status=1).stderr
        assert "no submission matches" in refused and "give that as the roster" in refused


def test_the_instructors_own_marks_and_comments_survive_an_import(box):
    students = small_class()
    command = download(box, Canvas, students)
    roster = Canvas.roster(students)
    roster[3][6], roster[6][6], roster[7][6] = "EX", "31.00", "-2.00"
    (box.path / "roster.csv").write_text(as_csv(roster))
    box.run(*command)
    marks = [row["Othello (77)"] for row in read_csv(box.path / "upload.csv")]
    assert (marks[1], marks[2], marks[4], marks[5]) == ("EX", "0", "31.00", "-2.00")
    command = download(box, Moodle, students)
    roster = Moodle.roster(students)
    roster[1][9], roster[4][9] = "Nice.[Arbiter: late] Well done.", "-2 for style"
    (box.path / "roster.csv").write_text(as_csv(roster))
    box.run(*command)
    notes = [note for _, note in Moodle.imported(box.path / "upload.csv", students)]
    assert (notes[0], notes[3]) == ("Nice. Well done.", "-2 for style [Arbiter: no submission]")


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


def test_no_output_replaces_the_roster(box):
    command = download(box, Canvas, small_class())
    roster = (box.path / "roster.csv").read_text()
    refused = box.run(*command, "--spreadsheet", "./roster.csv", status=2)
    assert "'./roster.csv' is read by this command" in refused.stderr
    assert (box.path / "roster.csv").read_text() == roster
