"""A rubric turns a tournament's results into grades."""
import re
import shutil
from subprocess import PIPE

import pytest

from fields import FAULTY, LADDER, RANDOM, hand_in, stored_games

# Games follow from the hashes of the plugins, so these tests count only on results that hold for
# any build. CHEATS loses every game, and a copy of the baseline scores exactly 50% against it.
CHEATS = FAULTY / "cheats.so"
WHOLE = """\
extra_games = 20
[build]
points = 10
[faults]
points = 20
each = 1.5
[[baseline]]
player = "./random.so"
score = 50
points = 30
[[baseline]]
player = "./random.so"
score = "99.5 %"
points = 25
[[rank]]
top = 1
points = 15
"""


def run(box, *flags, rubric=WHOLE, baseline=RANDOM):
    (box.path / "rubric.toml").write_text(rubric)
    shutil.copy(baseline, box.path / "random.so")
    return box.json("tournament", "run", "class", "--rubric", "rubric.toml", "--games", 4,
                    "--seed", 5, *flags)


def grades(result):
    return {row["name"]: row["grade"] for row in result["players"] + result["excluded"]}


def points(grade):
    return [line["points"] for line in grade["lines"]]


def hand_in_class(box):
    hand_in(box, {"ann.so": LADDER, "bo.so": RANDOM, "bo's twin.so": RANDOM,
                  "cy.so": FAULTY / "crashes.so"})
    (box.path / "class/di.so").write_text("not a library")


def test_each_line_of_the_rubric_gives_its_points(box):
    hand_in(box, {"ann.so": RANDOM, "cy.so": CHEATS, "di.so": __file__})
    found = grades(run(box, baseline=CHEATS))
    assert found["random"] is None
    assert [line["title"] for line in found["ann"]["lines"]] == [
        "Builds and starts", "Plays without a fault", "At least 50% against random",
        "At least 99.5% against random", "In the top 1"]
    assert points(found["ann"]) == [10, 20, 30, 25, 15]
    assert points(found["cy"]) == [10, 11, 30, 0, 0]  # it loses 6 of its 8 games by a fault
    assert points(found["di"]) == [0, 0, 0, 0, 0]
    for name in ("ann", "cy", "di"):
        assert (found[name]["points"], found[name]["out_of"]) == (sum(points(found[name])), 100)


def test_an_entry_that_is_not_on_the_roster_takes_no_students_rank(box):
    hand_in(box, {"ann.so": CHEATS, "../winner.so": RANDOM})
    (box.path / "roster.csv").write_text("id\nann\n")
    (box.path / "rubric.toml").write_text("[[rank]]\ntop = 1\npoints = 5\n")
    (box.path / "cup.toml").write_text(
        f'submissions = "class"\nroster = "roster.csv"\nrubric = "rubric.toml"\ngames = 2\n'
        f'baselines = ["{CHEATS}"]\n[[entry]]\npath = "winner.so"')
    found = grades(box.json("tournament", "run", "cup.toml"))
    assert found["ann"]["points"] == 5 and found["winner"] is None


def test_a_bye_earns_no_rank_for_one_who_lost_every_game(box):
    hand_in(box, {"ann.so": LADDER, "bo.so": RANDOM, "cy.so": FAULTY / "crashes.so"})
    result = run(box, "--format", "swiss", "--rounds", 3, rubric="[[rank]]\ntop = 3\npoints = 5\n")
    assert {name: grade["points"] for name, grade in grades(result).items()} == \
        {"ann": 5, "bo": 5, "cy": 0}


def test_a_close_score_gets_extra_games_that_stay_out_of_the_standings(box):
    hand_in_class(box)
    graded = run(box, "--out", "games.jsonl")
    plain = box.json("tournament", "run", "class", "--baseline", "./random.so", "--games", 4,
                     "--seed", 5, "--db", "plain.db")
    bo, cy = (grades(graded)[name] for name in ("bo", "cy"))
    assert (bo["baselines"][0]["games"], bo["baselines"][0]["extra_games"]) == (24, 20)
    assert bo["close"] and bo["lines"][2]["close"] and not bo["lines"][3]["close"]
    assert not cy["lines"][2]["close"] and cy["baselines"][0]["games"] < 24
    assert [{**row, "grade": None} for row in graded["players"]] == plain["players"]
    assert graded["games"] == plain["games"] == len((box.path / "games.jsonl").open().readlines())
    assert stored_games(box) == graded["games"] + graded["extra_games"]
    listed = box.run("games", "list").stdout
    assert "superseded" not in listed and listed.count("(extra)") == graded["extra_games"]

    assert run(box) == graded
    assert stored_games(box) == graded["games"] + graded["extra_games"]


@pytest.mark.parametrize("flags", [
    ("--format", "round-robin"), ("--format", "gauntlet"), ("--format", "swiss", "--rounds", 2),
    ("--game", "blackjack")])
def test_grades_are_the_same_with_any_jobs_and_in_shards(box, flags):
    hand_in(box, {"bo.so": RANDOM, "twin.so": RANDOM, "cy.so": FAULTY / "crashes.so"})
    (box.path / "class/di.so").write_bytes(RANDOM.read_bytes() + b"another version")
    alone = grades(run(box, *flags, "--jobs", 1, "--db", "one.db"))
    assert alone["bo"]["baselines"][0]["extra_games"] > 0
    assert alone["bo"]["baselines"] == alone["twin"]["baselines"]
    assert grades(run(box, *flags, "--jobs", 3, "--db", "three.db")) == alone

    box.run("tournament", "plan", "class", "--rubric", "rubric.toml", "--games", 4, "--seed", 5,
            *flags, "--shards", 1, "--to", "work")
    while "played 0 games" not in box.run("tournament", "shard", "work", 0).stdout:
        pass
    assert grades(box.json("tournament", "merge", "work")) == alone


@pytest.mark.parametrize("format", ["round-robin", "swiss", "knockout"])
def test_identical_entries_that_never_repeat_a_game_get_one_grade(box, format):
    hand_in(box, {f"{name}.so": FAULTY / "moves_by_clock.so" for name in "abc"})
    found = grades(run(box, "--format", format))
    assert found["a"]["baselines"][0]["games"] >= 4
    assert found["a"] == found["b"] == found["c"]
    if format != "round-robin":
        assert "none of its 4 games against the baselines" in found["a"]["lines"][1]["detail"]


def test_a_resubmission_changes_no_other_score_against_a_baseline(box):
    hand_in_class(box)
    before = grades(run(box))
    hand_in(box, {"cy.so": FAULTY / "moves_by_clock.so"})
    after = grades(run(box))
    assert points(after["cy"])[1] == 20
    for name in ("ann", "bo", "di"):
        assert after[name]["baselines"] == before[name]["baselines"]


def test_a_tournament_file_names_a_rubric_whose_paths_are_its_own(box):
    hand_in(box, {"ann.so": CHEATS, "bo.so": RANDOM, "../staff/reference.so": RANDOM})
    (box.path / "staff/marks.toml").write_text(
        'out_of = 4\n[[baseline]]\nplayer = "reference.so"\nscore = 50\npoints = 5')
    (box.path / "cup.toml").write_text('submissions = "class"\nrubric = "staff/marks.toml"')
    printed = box.run("tournament", "run", "cup.toml", "--seed", 1).stdout
    assert re.search(r"Grade \(of 4\) +vs reference +Close\nbo ", printed), printed
    assert re.search(r"\nann +0 +0.0% of 10\b", printed), printed
    assert re.search(r"\nbo +5 +50.0% of 50 +At least 50% against reference", printed), printed


@pytest.mark.parametrize("rubric, message", [
    ("[build]\npoint = 10", "line 2: unknown key 'point'; try points"),
    ("[build]\npoints = -1", "line 2: points: it must be a number from 0"),
    ("\n[build]\n", "line 2: [build] needs points"),
    ("build = 10", "line 1: build: it must be a table, begun with [build]"),
    ("[build\npoints = 1", "line 1: not TOML"),
    ("[baseline]\nplayer = 'random'", "line 1: baseline: it must be tables, each begun with [["),
    ("[[baseline]]\nplayer = 'random'\nscore = 0.6\npoints = 1",
     'line 3: score: it must be a percentage, so write "60%" or "0.6%"'),
    ("[[baseline]]\nplayer = 'random'\nscore = 101\npoints = 1", "line 3: score: it must be a per"),
    ("[[baseline]]\nplayer = 'random'\nscore = nan\npoints = 1", "line 3: score: it must be a per"),
    ("[[baseline]]\nscore = 60\npoints = 1", "line 1: [[baseline]] needs a player"),
    ("[[baseline]]\nscore = 60\nplayer = 'mediun'\npoints = 1", "line 3: "),
    ("[[baseline]]\nscore = 60\nplayer = 'absent.so'\npoints = 1", "line 3: cannot find"),
    ("[[baseline]]\nplayer = 'easy'\nscore = 60\npoints = 1\n" * 2, "line 5: [[baseline]] repeats"),
    ("[[rank]]\ntop = 2.5\npoints = 1", "line 2: top: it must be a whole number"),
    ("[build]\npoints = 1\n[late]\npoints = 1\npercent = 10", "line 3: [late] needs either"),
    ("[build]\npoints = 1\nextra_games = 4", "line 3: unknown key 'extra_games'"),
    ("", "it gives no points"),
])
def test_a_mistake_is_refused_with_its_line_before_any_game(box, rubric, message):
    hand_in(box, {"ann.so": RANDOM, "bo.so": RANDOM})
    (box.path / "rubric.toml").write_text(rubric)
    process = box.start("tournament", "run", "class", "--rubric", "rubric.toml", stderr=PIPE)
    assert "rubric.toml: " + message in process.communicate()[1]
    assert process.returncode != 0 and stored_games(box) == 0


def test_a_class_in_which_nobody_can_play_is_not_graded(box):
    (hand_in(box, {"ann.so": __file__, "bo.so": __file__}).parent / "rubric.toml").write_text(
        WHOLE.replace("./random.so", "random")
        + "[[baseline]]\nplayer = 'easy'\nscore = 60\npoints = 1")
    failure = box.run("tournament", "run", "class", "--rubric", "rubric.toml", status=1)
    assert "fewer than two entries can play\nann: " in failure.stderr
