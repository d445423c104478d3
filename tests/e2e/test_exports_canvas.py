"""Putting a student's program together from the loose files of Canvas's export."""
import pytest

from classes import BROKEN, CRASHES, QUICK, WORKS, by_id, small_class
from course_systems import Canvas, Student, download, read_csv, write_files, zipped
from folders import python_bot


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
    {"bot.py": python_bot(1), "old.zip": zipped({"old/bot.py": BROKEN})},
    {"project.zip": zipped({"bot.py": python_bot("open('w.txt').read()"), "w.txt": ""}),
     "training.zip": zipped({"train.py": "print(1)"})},
    {"draft.zip": zipped({"a.py": BROKEN}), "final.zip": zipped({"b.py": python_bot(1)})},
    {"draft.zip": zipped({"a.py": BROKEN}), "Archive (1).zip": zipped({"b.py": python_bot(1)})},
    {"bot-1.py": python_bot("open('w-2.txt').read()"), "w-2-1.txt": ""},
    {"bot.py": python_bot("[open(f'w-{n}.txt') for n in (1, 2)]"), "w-1.txt": "", "w-2.txt": ""}],
    ids=["a backup", "a trainer", "a draft", "as a Mac names it", "a number twice",
         "numbers that are put together"])
def test_the_files_of_one_attempt_in_canvas_make_the_program_that_was_meant(box, files):
    export = {f"sampleada_4001_{number}_{name}": files[name]
              for number, name in enumerate(files, 501)}
    entry = by_id(box.json(*download(box, Canvas, [Student(1, "Ada", "Sample")], export)))["4001"]
    assert (entry["games"], entry["crashes"]) == (2, 0)


def test_a_file_that_the_instructor_has_mended_keeps_the_late_mark(box):
    students = small_class()[:2]
    command = list(download(box, Canvas, students))
    write_files(box.path / "unpacked", {**Canvas.export(students), "4002.so": WORKS})
    command[2] = "unpacked"
    done = box.run(*command)
    assert "crashes" not in done.stdout
    assert Canvas.imported(box.path / "upload.csv", students)[1][1] == "late"
    assert '"Sample, Zoë"' in done.stderr and '"Twin, Ann"' in done.stderr  # they are identical
