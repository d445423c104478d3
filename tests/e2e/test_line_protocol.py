"""Programs that speak docs/protocol.md themselves."""
import re

import pytest

from harness import SOURCE
from players import forfeit, is_finished, log_of, play, read_games

FIRST = re.search(r"```sh\n(while.*?)```", (SOURCE / "docs/protocol.md").read_text(), re.S)[1]


def program(box, on_go=None, before=""):
    """The manual's player, which may answer `go` in another way."""
    text = FIRST.replace('echo "@move $move"', on_go) if on_go else FIRST
    (box.path / "first.sh").write_text(text.replace("  case", before + "\n  case"))
    return "program:cmd=sh first.sh"


@pytest.mark.parametrize("game", ["reversi", "battleship", "blackjack", "cribbage",
                                  "dots-and-boxes", "qubic"])
def test_the_manuals_player_plays_every_game(box, game):
    opponent = [] if game == "blackjack" else ["random"]
    box.run("match", program(box), *opponent, "--game", game, "--games", 2, "--out", "games.jsonl")
    assert [is_finished(record) for record in read_games(box.path / "games.jsonl")] == [True] * 2


def test_the_manuals_player_passes_the_check(box):
    box.run("plugin", "check", program(box))


def test_the_referee_sends_what_the_manual_says(box):
    player = program(box, before='echo "> $command $first $rest"') + ",name=mine,depth=4 or so"
    game, = play(box, player, "random", "--clock", "10s+100ms", "--move-time", "2s")
    lines = [line[2:] for line in log_of(game).splitlines()
             if not line.startswith(("> rule", "> library /"))]
    assert game["seats"][0]["name"] == "mine"
    assert lines[:7] == ["hello 1", "game reversi 0", "option depth=4 or so", "start", "history 0",
                         "view " + "-" * 27 + "OX------XO" + "-" * 27 + " X", "legal d3 c4 f5 e6"]
    assert re.fullmatch(r"go seed=\d+ time_left=10000000 move_limit=2000000 increment=100000 "
                        r"share=575000", lines[7])
    history = []
    for words in (line.split() for line in lines if line.startswith("history")):
        assert int(words[1]) == len(history)
        history += words[2:]
    assert len(history) > 50 and history == [move["text"] for move in game["moves"]][:len(history)]


def test_other_lines_go_to_the_log(box):
    game, = play(box, program(box, r'printf "f5\n@moves\n@ready\n@move %s\r\n" $move'))
    assert is_finished(game) and log_of(game).startswith("f5\n@moves\n@ready\n")


def test_time_tells_the_charge_so_far(box):
    game, = play(box, program(box, "sleep 0.05; echo @time; read -r _ used; echo $used; "
                                   "sleep 0.05; echo @move $move"), "random", "--clock", "100s")
    used = sum(map(int, log_of(game).split()))
    charged = sum(int(move.get("charged_us", 0)) for move in game["moves"] if not move.get("seat"))
    assert charged / 4 < used < charged * 3 / 4


@pytest.mark.parametrize("on_go, ending, words", [
    ("echo '@fault cannot read book.txt'", "CRASH", "cannot read book.txt"),
    ("echo @move", "ILLEGAL_MOVE", "''"),
    ("echo $move", "TIMEOUT", "ran out of time"),
    ("while :; do echo @time; read -r _; done", "TIMEOUT", "ran out of time"),
    ("while :; do echo @best d4; done", "ILLEGAL_MOVE", "d4 is taken"),
    ("exit 3", "CRASH", "exited with status 3"),
])
def test_a_fault_forfeits_with_its_reason(box, on_go, ending, words):
    game, = play(box, program(box, on_go), "random", "--move-time", "100ms")
    assert forfeit(game)[0] == f"ENDING_{ending}" and words in forfeit(game)[1]


@pytest.mark.parametrize("size, words", [(1 << 20, " played d3"), ((1 << 20) + 1, "over 1 MB")])
def test_a_line_may_have_a_megabyte_and_no_more(box, size, words):
    player = program(box, f"printf '%{size}s\\n@move %s\\n' x $move")
    assert words in box.run("plugin", "replay", player).stdout


def test_one_process_plays_several_games_under_reuse(box):
    player = program(box, before="[ $command = start ] && echo game $((games += 1))")
    games = play(box, player, "random", "--reuse", "--jobs", 1, games=2)
    assert log_of(games[0]) == "game 1\n" and games[1]["seats"][1]["log"] == "game 2\n"


def test_a_program_that_does_not_speak_the_protocol_is_refused_before_any_game(box):
    refusal = box.run("match", "program:cmd=cat", "random", "--startup-time", "200ms", status=1)
    assert "did not answer 'hello' with '@plays'" in refusal.stderr and not refusal.stdout


def test_a_visitor_cannot_name_a_command(box):
    address = box.serve().addresses["grpc"]
    box.environment["XDG_DATA_HOME"] = str(box.path / "visitor")
    refusal = box.run("match", program(box), "random", "--referee", address, status=1)
    assert "needs the operator's token" in refusal.stderr
