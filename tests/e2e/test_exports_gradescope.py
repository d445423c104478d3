"""Gradescope's export and its metadata."""
from classes import small_class
from course_systems import Canvas, Gradescope, download
from test_limits import capped


def test_gradescopes_submissions_go_to_canvas_by_the_schools_id(box):
    students = small_class()
    box.run(*download(box, Canvas, students, Gradescope.export(students)))
    assert Canvas.imported(box.path / "upload.csv", students)[1][0] == 0


def test_what_the_metadata_says_of_earlier_results_is_not_held_in_memory(box):
    students = small_class()[:1]
    files = Gradescope.export(students)
    files["assignment_12_export/submission_metadata.yml"] += f"  :history: [[{'1,' * (2 << 20)}]]"
    command = "arbiter", *download(box, Gradescope, students, files)
    status, errors = capped(box, " ".join(map(str, command)))
    assert status == 0, errors
