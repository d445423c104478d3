"""Moodle's participants, groups, grading worksheet and gradebook."""
from classes import CRASHES, WORKS, small_class
from course_systems import Gradescope, Moodle, Student, as_csv, download, read_csv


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
