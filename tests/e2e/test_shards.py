"""`arbiter tournament plan`, `shard` and `merge`."""
import json
import shutil

import pytest

from fields import FAULTY, LADDER, RANDOM, hand_in, ladder_file, stored_games
from harness import wait_until


def plan(box, source, *flags, shards=3):
    return box.run("tournament", "plan", source, "--shards", shards, "--to", "work", *flags)


def test_shards_with_one_killed_and_run_again_give_the_games_of_a_single_run(box):
    hand_in(box, {"a.so": RANDOM, "b c.so": LADDER, "d.so": FAULTY / "crashes.so"})
    flags = ["--games", 100, "--seed", 2, "--baseline", "easy"]
    single = box.json("tournament", "run", "class", *flags, "--db", "one.db", "--out", "one.txt")
    plan(box, "class", *flags)
    shutil.rmtree(box.path / "class")
    folder = (box.path / "work").rename(box.path / "moved")

    victim = box.start("tournament", "shard", "moved", 1, "--jobs", 1)
    journal = wait_until(lambda: next(folder.glob("games/*shard1*"), None))
    victim.kill()
    victim.wait()
    journal.write_bytes(journal.read_bytes()[:-7])
    assert "played 200 games" in box.run("tournament", "shard", "moved", 0).stdout
    assert "missing shards 1, 2;" in box.run("tournament", "merge", "moved", status=1).stderr
    twins = [box.start("tournament", "shard", "moved", shard) for shard in (1, 2, 2)]
    assert [twin.wait() for twin in twins] == [0, 0, 0]
    assert "played 0 games" in box.run("tournament", "shard", "moved", 0).stdout

    assert box.json("tournament", "merge", "moved", "--out", "many.txt") == single
    assert (box.path / "many.txt").read_text() == (box.path / "one.txt").read_text()
    assert stored_games(box) == 600 and not list(folder.rglob("*.db"))


@pytest.mark.parametrize("settings", [{"format": "swiss", "games": 1, "rounds": 3},
                                      {"format": "knockout", "games": 2},
                                      {"format": "gauntlet", "sprt": [-100, 0]}])
def test_rounds_and_tests_go_in_waves(box, settings):
    source = ladder_file(box, 2 if "sprt" in settings else 5, seed=4, **settings)
    plan(box, source, shards=2)
    while (merge := box.start("tournament", "merge", "work", "--json")).wait() != 0:
        played = [box.run("tournament", "shard", "work", shard).stdout for shard in (0, 1)]
        assert any("played 0 " not in text for text in played)
    assert json.load(merge.stdout) == box.json("tournament", "run", source, "--db", "one.db")


def test_a_plan_keeps_the_games_that_the_database_has(box):
    hand_in(box, {"a.so": RANDOM, "b.so": LADDER})
    box.run("tournament", "run", "class")
    hand_in(box, {"late.so": FAULTY / "crashes.so"})
    assert "10 played so far" in plan(box, "class", shards=1).stdout
    assert "played 20 games" in box.run("tournament", "shard", "work", 0).stdout
    assert box.json("tournament", "merge", "work")["games"] == stored_games(box) == 30


def test_a_plan_can_be_printed_as_json(box):
    (hand_in(box, {"a.so": RANDOM, "b.so": LADDER}) / "c.so").write_text("not a plugin")
    planned = json.loads(plan(box, "class", "--games", 4, "--json").stdout)
    assert [entry["name"] for entry in planned.pop("excluded")] == ["c"]
    assert planned == {"name": "class", "game": "reversi", "format": "round-robin", "shards": 3,
                       "folder": str(box.path / "work"), "entries": 2, "games": 0,
                       "games_planned": 4}


def test_a_wrong_shard_or_folder_is_refused(box):
    plan(box, ladder_file(box, 2))
    assert "shards 0 to 2" in box.run("tournament", "shard", "work", 3, status=2).stderr
    assert "plan.json" in box.run("tournament", "merge", "elsewhere", status=1).stderr
    (box.path / "work/plan.json").write_text("{")
    assert "damaged" in box.run("tournament", "shard", "work", 0, status=1).stderr
