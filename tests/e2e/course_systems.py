"""Exports and rosters as course systems write them, and grades as those systems read them back."""
import csv
import io
import json
import re
import zipfile
from dataclasses import dataclass, field


@dataclass
class Student:
    """Each system knows a student by a number of its own."""
    number: int
    first: str
    last: str
    files: dict = field(default_factory=dict)
    earlier: dict = field(default_factory=dict)  # what they handed in before
    late: bool = False

    name = property(lambda self: f"{self.first} {self.last}")
    canvas_id = property(lambda self: str(4000 + self.number))
    moodle_id = property(lambda self: str(70 + self.number))
    sid = property(lambda self: f"00{91000 + self.number}")
    email = property(lambda self: f"s{self.number}@school.example")
    github = property(lambda self: f"coder-{self.number}")


def zipped(files):
    """The content may be text, bytes, or the path of a file. A name may be a ZipInfo."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return packed.getvalue()


def as_bytes(content):
    if isinstance(content, str):
        return content.encode()
    return content if isinstance(content, bytes) else content.read_bytes()


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def uploadable(files):
    """A web form takes no folders."""
    return {"project.zip": zipped(files)} if any("/" in name for name in files) else files


class Canvas:
    @staticmethod
    def export(students):
        files = {}
        for student in students:
            label = re.sub(r"\W", "", student.last + student.first).lower()
            start = f"{label}_{'LATE_' * student.late}{student.canvas_id}"
            earlier = uploadable(student.earlier)
            # The newer files have more digits in their ids, and so come first by name.
            for index, (name, content) in enumerate(earlier.items()):
                files[f"{start}_{90000 + 10 * student.number + index}_{name}"] = content
            for index, (name, content) in enumerate(uploadable(student.files).items()):
                name = name.replace(".", "-1.", 1) if name in earlier else name
                files[f"{start}_{100000 + 10 * student.number + index}_{name}"] = content
        return files

    @staticmethod
    def roster(students):
        return [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Essay (76)",
                 "Othello (77)", "Current Score"],
                ["", "", "", "", "", "Manual Posting", "", ""],
                ["    Points Possible", "", "", "", "", "10.00", "50.00", "(read only)"],
                *([f"{one.last}, {one.first}", one.canvas_id, one.sid, one.email, "AI 1", "9.00",
                   "", "90.00"] for one in students)]

    @staticmethod
    def imported(path, students):
        """Each student's share of the points, or None, and their note."""
        head, possible, *rows = csv.reader(path.read_text().splitlines(), strict=True)
        assert head[:5] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
        assert [title for title in head[5:] if "Final Score" not in title] == ["Othello (77)"]
        assert "Points Possible" in possible[0] and float(possible[5]) == 50
        assert [row[1:3] for row in rows] == [[one.canvas_id, one.sid] for one in students]
        return [(float(row[5]) / 50 if row[5] else None, row[6]) for row in rows]


class Moodle:
    @staticmethod
    def export(students):
        files = {}
        for student in students:
            start = f"{student.name}_{student.moodle_id}_assignsubmission"
            for name, content in uploadable(student.files).items():
                files[f"{start}_file_/{name}"] = content
                files[f"{start}_onlinetext_/onlinetext.html"] = "<p>Here it is.</p>"
        return files

    @staticmethod
    def roster(students):
        return [["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade",
                 "Grade can be changed", "Last modified (submission)", "Last modified (grade)",
                 "Feedback comments"],
                *([f"Participant {one.moodle_id}", one.name, one.email,
                   "Submitted for grading" + " - 3 hours 5 mins late" * one.late
                   if one.files else "No submission - Assignment is overdue by: 2 days",
                   "", "20.00", "Yes", "Monday, 2 March 2026, 9:15 AM", "-", ""]
                  for one in students)]

    @staticmethod
    def imported(path, students):
        rows = read_csv(path)
        assert [row["Identifier"] for row in rows] == [f"Participant {one.moodle_id}"
                                                       for one in students]
        assert all(row["Last modified (grade)"] == "-" for row in rows)
        assert all(0 <= float(row["Grade"] or 0) <= 20 for row in rows)
        return [(float(row["Grade"]) / 20 if row["Grade"] else None, row["Feedback comments"])
                for row in rows]


class Gradescope:
    """It imports no file of grades, so they go to a spreadsheet."""

    @staticmethod
    def export(students, teams=None):
        files, metadata = {}, "---\n"
        for number, team in enumerate(teams or ([one] for one in students if one.files), 500):
            metadata += f"submission_{number}:\n  :submitters:\n"
            for one in team:
                metadata += (f"  - :name: {json.dumps(one.name, ensure_ascii=False)}\n"
                             f"    :sid: '{one.sid}'\n    :email: {one.email}\n")
            metadata += "  :created_at: 2026-03-02 09:15:00.000000000 Z\n  :score: 0.0\n...\n"
            files |= {f"submission_{number}/{name}": text for name, text in team[0].files.items()}
        files["submission_metadata.yml"] = metadata
        return {f"assignment_12_export/{name}": content for name, content in files.items()}

    @staticmethod
    def roster(students):
        return [["First Name", "Last Name", "SID", "Email", "Status", "Lateness (H:M:S)"],
                *([one.first, one.last, one.sid, one.email, "Graded" if one.files else "Missing",
                   ("03:05:00" if one.late else "00:00:00") if one.files else ""]
                  for one in students)]

    @staticmethod
    def imported(path, students):
        return from_spreadsheet(path, [one.sid for one in students])


class Classroom:
    @staticmethod
    def export(students):
        return {f"othello-submissions/othello-{one.github}/{name}": content
                for one in students if one.files
                for name, content in {".git/HEAD": "ref: refs/heads/main\n", **one.files}.items()}

    @staticmethod
    def roster(students):
        return [["identifier", "github_username", "github_id", "name", "late"],
                *([one.email, one.github if one.files else "", "", one.name, "yes" * one.late]
                  for one in students)]

    @staticmethod
    def imported(path, students):
        return from_spreadsheet(path, [one.email for one in students])


def from_spreadsheet(path, ids):
    def share(row):
        if "grade" in row:
            return float(row["grade"]) / float(row["out_of"]) if row["grade"] else None
        return float(row["score"]) / 100 if row["score"] else None

    rows = read_csv(path)
    assert [row["id"] for row in rows] == ids
    return [(share(row), row["problem"] + "late" * bool(row["late"])) for row in rows]


SYSTEMS = [Canvas, Moodle, Gradescope, Classroom]


def download(box, system, students, files=None):
    """Writes export.zip and roster.csv, and returns the command that grades them."""
    (box.path / "export.zip").write_bytes(zipped(files or system.export(students)))
    (box.path / "roster.csv").write_text(as_csv(system.roster(students)))
    return ("tournament", "run", "export.zip", "--roster", "roster.csv", "--name", system.__name__,
            "--assignment", "Othello", "--gradebook", "upload.csv", "--format", "gauntlet",
            "--baseline", "random", "--games", 2)
