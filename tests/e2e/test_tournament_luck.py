"""Which openings, deals and seeds a tournament's entries meet."""
import json

import pytest

from fields import LADDER, RANDOM, hand_in, stored_games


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


def test_the_table_gives_a_score_against_a_baseline_with_its_interval(box):
    hand_in(box, {"ann.so": LADDER})
    table = box.run("tournament", "run", "class", "--games", 4, "--baseline", "random", "--seed", 1)
    assert "Score vs random (95%)" in table.stdout and "100.0% (51..100)" in table.stdout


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
