"""GitHub Classroom's repositories, and other submissions that are named after their students."""
from classes import QUICK, WORKS, by_id
from course_systems import write_files, zipped
from fields import RANDOM


def test_a_name_that_is_both_a_students_id_and_another_teams_matches_nobody(box):
    write_files(box.path, {"class/2.so": WORKS, "class/1.so": WORKS,
                           "roster.csv": "id,name,team\n1,A,1\n2,B,1\n3,C,2\n4,D,2\n"})
    results = box.json("tournament", "run", "class", "--roster", "roster.csv", *QUICK)
    unmatched, = results["unmatched"]
    assert "2.so" in unmatched and "another team" in unmatched


def test_a_repository_is_not_taken_for_that_of_a_shorter_name(box):
    users = ("mary-ann", "Bo", "cy")
    write_files(box.path / "repos", {f"cup-{user}/a.so": WORKS for user in users})
    (box.path / "roster.csv").write_text("id,github\n1,ann\n2,bo\n3,cy\n")
    results = box.json("tournament", "run", "repos", "--roster", "roster.csv", *QUICK)
    assert by_id(results)["1"]["reason"] == "no submission"
    assert [line.split(":")[0] for line in results["unmatched"]] == ["cup-mary-ann"]


def test_an_archive_of_a_plain_folder_is_that_folder(box):
    (box.path / "class.zip").write_bytes(zipped({"class/ann.so": RANDOM, "class/bo/a.so": WORKS}))
    results = box.json("tournament", "run", "class.zip", "--games", 2)
    assert {player["name"] for player in results["players"]} == {"ann", "bo"}
    (box.path / "class.zip").write_bytes(b"PK\x03\x04")
    assert "damaged" in box.run("tournament", "run", "class.zip", status=1).stderr
