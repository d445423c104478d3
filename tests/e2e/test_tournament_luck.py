"""Which openings, deals and seeds a tournament's entries meet."""
import json

import pytest

from fields import FAULTY, LADDER, RANDOM, hand_in, stored_games

BY_CLOCK = FAULTY / "moves_by_clock.so"


def rows(box, *flags):
    result = box.json("tournament", "run", "class", *flags)
    return {player.pop("name"): player for player in result["players"]}


def resubmit(path):
    path.write_bytes(path.read_bytes() + b"mended")


@pytest.mark.parametrize("games", [2, 3])
@pytest.mark.parametrize("style", ["round-robin", "gauntlet"])
def test_identical_entries_that_play_at_random_get_equal_rows(box, style, games):
    hand_in(box, {"ann.so": RANDOM, "bob.so": LADDER, "cy.so": RANDOM})
    players = rows(box, "--format", style, "--games", games, "--baseline", "easy")
    assert players["ann"] == players["cy"]


@pytest.mark.parametrize("style", ["round-robin", "gauntlet"])
def test_identical_entries_that_go_by_the_clock_get_equal_rows_even_if_one_is_late(box, style):
    hand_in(box, {"bob.so": BY_CLOCK, "cy.so": RANDOM, "dee.so": BY_CLOCK})
    flags = ("--format", style, "--games", 3, "--baseline", "easy")
    players = rows(box, *flags)
    assert players["bob"] == players["dee"]
    hand_in(box, {"ann.so": BY_CLOCK})
    players = rows(box, *flags)
    assert players["ann"] == players["bob"] == players["dee"]
    stored = stored_games(box)
    assert rows(box, *flags) == players and stored_games(box) == stored


def test_identical_entries_that_go_by_the_clock_get_equal_rows_from_shards(box):
    hand_in(box, {"ann.so": BY_CLOCK, "bob.so": RANDOM, "cy.so": BY_CLOCK})
    box.run("tournament", "plan", "class", "--games", 4, "--shards", 3, "--to", "work")
    for shard in range(3):
        box.run("tournament", "shard", "work", shard)
    merged = box.json("tournament", "merge", "work")["players"]
    assert box.json("tournament", "merge", "work")["players"] == merged
    players = {player.pop("name"): player for player in merged}
    assert players["ann"] == players["cy"]
    assert rows(box, "--games", 4) == players and stored_games(box) == 12


def test_each_identical_entry_has_the_shared_games_under_its_own_name(box):
    crashes = FAULTY / "crashes.so"
    hand_in(box, {"alma.so": crashes, "bob.so": RANDOM, "cyril.so": crashes})
    rows(box, "--games", 2, "--faults", "faults", "--out", "games.jsonl")
    assert box.json("games", "verify", "games.jsonl")["valid"] == 6
    for game in map(json.loads, (box.path / "games.jsonl").read_text().splitlines()):
        result = game["result"]
        assert result["reason"].startswith(game["seats"][result["loser"]]["name"] + " ")
    for name in ("alma", "cyril"):
        assert (box.path / f"faults/{name}.txt").read_text().count(f"{name} forfeited") == 3


def test_the_table_gives_a_score_against_a_baseline_with_its_interval(box):
    # The baseline loses every game, and a list never repeats an opening, whatever the build.
    hand_in(box, {"ann.so": RANDOM})
    table = box.run("tournament", "run", "class", "--games", 4, "--baseline", FAULTY / "cheats.so",
                    "--openings", "balanced")
    assert "Score vs cheats (95%)" in table.stdout and "100.0% (51..100)" in table.stdout


@pytest.mark.parametrize("game, replayed", [("cribbage", 4), ("blackjack", 6)])
def test_a_resubmission_meets_no_deal_that_has_been_played(box, game, replayed):
    folder = hand_in(box, {"ann.so": RANDOM, "bob.so": RANDOM, "cy.so": RANDOM})

    def deals():
        rows(box, "--game", game, "--games", 2, "--out", "games.jsonl")
        games = map(json.loads, (box.path / "games.jsonl").read_text().splitlines())
        return {game["chance_seed"] for game in games
                if any(seat["name"] == "bob" for seat in game["seats"])}

    before = deals()
    resubmit(folder / "bob.so")
    assert before and before.isdisjoint(deals())
    assert stored_games(box) == 6 + replayed


@pytest.mark.parametrize("style", ["swiss", "knockout"])
def test_renaming_the_entries_changes_no_result(box, style):
    def results(names):
        for number, name in enumerate(names):
            (hand_in(box, {}) / f"{name}.so").write_bytes(RANDOM.read_bytes() + b"%d" % number)
        players = rows(box, "--format", style, "--games", 1, "--seed", 1, "--name", names)
        return [players[name] for name in names]

    (box.path / "class").mkdir()
    assert results("abcde") == results("edcba")
