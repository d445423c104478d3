"""Games from an operator's library of rules, and `arbiter rules`."""
import hashlib
import json
import shutil

import pytest

from api import PERSON, Referee, operator, record, refused
from arenas import Arena
from course import Peer, pair, serve
from fields import FAULTY, RANDOM, hand_in
from harness import BUILD, SOURCE, wait_until

RULES = BUILD / "tests/faulty_rules"
STONES, COIN, IN_A_ROW = (RULES / name for name in ("stones.so", "coin.so", "new-game.so"))
TIC_TAC_TOE = ["--option", "size=3", "--option", "goal=3"]


def own_library(box, name="row.so", source=IN_A_ROW):
    (box.path / name).parent.mkdir(exist_ok=True)
    shutil.copy(source, box.path / name)
    return f"./{name}"


def rebuild(box, name="row.so"):
    """Gives the library another hash, as building it again after an edit would."""
    with (box.path / name).open("ab") as file:
        file.write(b"\0")


def hash_of(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def exported(box, *flags):
    box.run("games", "export", "--out", "all.jsonl", *flags)
    return [json.loads(line) for line in (box.path / "all.jsonl").read_text().splitlines()]


def listed(box, *flags):
    return box.json("games", "list", *flags)["games"]


def test_the_new_game_on_a_small_board_has_the_counts_of_tic_tac_toe(box):
    assert box.json("rules", "perft", IN_A_ROW, 9, *TIC_TAC_TOE)["leaves"] == 255_168
    assert box.run("rules", "perft", "reversi", 6).stdout == "8200\n"
    assert "has chance" in box.run("rules", "perft", "cribbage", 1, status=2).stderr


@pytest.mark.parametrize("game", [IN_A_ROW, STONES, COIN, "qubic"])
def test_sound_rules_pass_the_check(box, game):
    assert box.json("rules", "check", game)["passed"]


@pytest.mark.parametrize("fault, words", [
    ("throws", "failed in apply("), ("crashes", "was killed by SIGSEGV"),
    ("exits", "exited with status 0"), ("hangs", "hung in apply("),
    ("refuses", "which legal_moves() gave: not now"), ("no-moves", "legal_moves() is empty"),
    ("third-seat", "there is no seat 2"), ("two-words", "is not one word"),
    ("command", "also a command in the terminal"), ("question-mark", "'?' is also a command"),
    ("many-moves", "in 70000 bytes, and a player is sent 49152 at most"),
    ("eats-memory", "may use 1024 MB"),
    ("huge-view", "in view(): its answer is over the limit of 16 MB"),
    ("two-lines", "one printable line"), ("endless", "has not ended after 20000 moves"),
    ("loser-wins", "says that seat"), ("covers", "has_secrets is not set"),
    ("changes-first", "but changed the position"), ("accepts-all", "does not list"),
    ("global", "when the same moves are played again"), ("no-copy", "derive the state from"),
    ("peeks", "differs from a spectator's"), ("scene-throws", "in scene(): it threw"),
    ("bad-grid", "1 column labels and 0 row labels"), ("offers-more", "offers 'three'"),
])
def test_the_check_explains_each_fault(box, fault, words):
    done = box.run("rules", "check", STONES, "--option", f"fault={fault}", status=1)
    assert words in done.stdout and "stones failed" in done.stderr


def test_the_check_finds_a_view_that_gives_a_hidden_move_away(box):
    done = box.run("rules", "check", COIN, "--option", "leak=yes", status=1)
    assert "gives it away" in done.stdout


def test_what_is_not_a_library_of_rules_is_refused_with_the_reason(box):
    (box.path / "text.so").write_text("not a library")
    for game, words in [("./text.so", "not a library that can be loaded"), (RANDOM, "is a player"),
                        ("./absent.so", "there is no library"), ("./", "is not a file")]:
        assert words in box.run("rules", "check", game, status=1).stderr
    box.environment["RULES_CRASH_WHILE_LOADING"] = "1"
    assert "crashed in arbiter_rules()" in box.run("rules", "check", STONES, status=1).stderr
    assert "name must be" in box.run("rules", "new", "two words", status=2).stderr


@pytest.mark.parametrize("fault", ["throws", "crashes", "refuses", "no-moves", "loser-wins"])
def test_rules_that_fail_void_the_game_and_blame_no_player(box, fault):
    done = box.run("match", "random", "random", "--game", STONES, "--option", f"fault={fault}",
                   "--games", 1, status=1)
    assert "the rules in 'stones.so'" in done.stderr
    games = exported(box)
    assert len(games) == 3
    for result in (game["result"] for game in games):
        assert result["ending"] == "ENDING_VOID" and not {"winner", "loser"} & set(result)


@pytest.mark.parametrize("fault", ["throws", "crashes"])
def test_a_fault_that_a_players_search_meets_first_is_not_the_players(box, fault):
    box.run("match", "easy", "easy", "--game", STONES, "--option", f"fault={fault}", "--games", 1,
            status=1)
    assert {game["result"]["ending"] for game in listed(box)} == {"ENDING_VOID"}


def test_a_player_is_neither_passed_nor_failed_by_rules_that_fail(box):
    done = box.run("plugin", "check", "random", "--game", STONES, "--option", "fault=throws",
                   status=1)
    assert "the rules in 'stones.so'" in done.stderr and "FAILED" not in done.stdout


def test_a_replay_names_the_rules_that_fail_on_the_players_move(box):
    game = "--game", STONES, "--option", "fault=throws"
    done = box.run("plugin", "replay", "random", *game, "--moves", "two two", status=1)
    assert "the rules in 'stones.so'" in done.stderr


def test_a_player_that_crashes_under_sound_rules_forfeits(box):
    done = box.run("match", FAULTY / "crashes.so", "random", "--game", own_library(box),
                   "--games", 1)
    assert f"--game {box.path}/row.so" in done.stdout
    assert listed(box)[0]["result"]["ending"] == "ENDING_CRASH"


def test_the_game_in_the_manual_builds_and_passes_the_check(box):
    manual = (SOURCE / "docs/adding-a-game.md").read_text()
    (box.path / "nim.cpp").write_text(manual.split("```cpp\n")[1].split("```")[0])
    box.run("rules", "build", "nim.cpp", "--debug")
    box.run("rules", "check", "./nim.so")


def test_a_server_outlives_rules_that_hang_or_cannot_draw_a_persons_game(box):
    own_library(box, "games/stones.so", STONES)
    server = box.serve("--rules", "games")
    referee = Referee(server)
    for fault in "hangs", "scene-throws":
        seat, = referee.create(PERSON, "random", game="stones", options={"fault": fault})
        answered = set()
        for view in (update.game for update in seat.WatchGame(with_scene=True)):
            if view.legal_moves and view.scene.prompt and view.turn not in answered:
                answered.add(view.turn)
                seat.MakeMove(turn=view.turn, move="one")
        assert (view.result.ending, view.result.reason) == (
            record.ENDING_VOID, "The rules of the game failed")
    seat, = referee.create(PERSON, "random", game="stones")
    assert seat.play_out().result.ending == record.ENDING_FINISHED


def test_a_spectator_cannot_void_a_game(box):
    referee = Referee(box.serve("--rules", STONES))
    seat, = referee.create(PERSON, "random", game="stones", options={"fault": "scene-throws"},
                           opening=["two", "two"])
    assert "failed" in referee.GetGame(game_id=seat.game_id, with_scene=True).game.scene.news
    assert seat.play_out().result.ending == record.ENDING_FINISHED


def test_what_the_rules_print_stays_out_of_the_output(box):
    done = box.run("match", "random", "random", "--game", STONES, "--option", "fault=prints",
                   "--json")
    assert json.loads(done.stdout)["games"] == 10 and "a line from the rules" in done.stderr


def test_a_game_with_chance_and_secrets_plays_and_replays(box):
    box.run("match", "easy", "hard", "--game", COIN, "--games", 8, "--out", "coin.jsonl")
    assert box.json("games", "verify", "coin.jsonl")["valid"] == 8


@pytest.mark.parametrize("loss, words", [(rebuild, "has changed since"),
                                         (lambda box: (box.path / "row.so").unlink(), "is gone")])
def test_games_outlive_their_library_and_say_which_they_need(box, loss, words):
    hand_in(box, {"a.so": RANDOM, "b.so": RANDOM})
    box.run("tournament", "run", "class", "--game", own_library(box), "--games", 2)
    before = exported(box)
    assert {(game["rules_file"], game["rules_hash"]) for game in before} == {
        ("row.so", hash_of(IN_A_ROW))}
    assert "Result:" in box.run("games", "show", 1).stdout

    loss(box)
    assert len(listed(box, "--game", "new-game")) == 2
    assert exported(box) == exported(box, 1, 2) == exported(box, "--game", "new-game") == before
    box.run("db", "check")
    assert Referee(box.serve()).GetTournament(name="class").tournament.summary.games == 2
    for command in ["games", "show", 1], ["games", "verify", "all.jsonl"]:
        message = box.run(*command, status=1).stderr
        assert f"'row.so' with the hash {hash_of(IN_A_ROW)[:12]}" in message and words in message
        box.run(*command, "--rules", own_library(box, "kept/copy.so"))
        shutil.rmtree(box.path / "xdg/arbiter/rules")
        box.run("rules", "check", own_library(box))
        loss(box)


def test_a_shipped_game_names_its_library_and_replays_with_any_build(box):
    box.run("match", "random", "random", "--game", "qubic", "--games", 1)
    game, = exported(box)
    assert game["rules_hash"] == hash_of(BUILD / "lib/arbiter/rules/qubic.so")
    (box.path / "older.jsonl").write_text(json.dumps({**game, "rules_hash": "0" * 64}))
    assert box.json("games", "verify", "older.jsonl")["valid"] == 1


def test_a_record_cannot_make_arbiter_load_a_library(box):
    box.run("match", "random", "random", "--game", own_library(box), "--games", 1)
    game, = exported(box)
    shutil.rmtree(box.path / "xdg")
    for fields in {"rules_file": str(box.path / "row.so")}, {"rules_hash": "../../../row.so"}:
        (box.path / "sent.jsonl").write_text(json.dumps({**game, **fields}))
        assert "not been opened" in box.run("games", "verify", "sent.jsonl", status=1).stderr


def test_a_changed_library_replays_a_tournament_and_a_moved_one_does_not(box):
    hand_in(box, {"a.so": RANDOM, "b.so": RANDOM})
    (box.path / "cup.toml").write_text(f'game = "{own_library(box)}"\nsubmissions = "class"\n')

    def games_after_a_run(*flags):
        box.run("tournament", "run", "cup.toml", "--games", 2, *flags)
        return [game["superseded"] for game in listed(box)]

    assert games_after_a_run() == [False] * 2
    assert games_after_a_run("--game", own_library(box, "moved/other.so")) == [False] * 2
    rebuild(box)
    assert games_after_a_run() == [False] * 2 + [True] * 2


def test_shards_play_with_the_plans_own_copy_of_the_library(box):
    hand_in(box, {"a.so": RANDOM, "b.so": RANDOM})
    flags = ["class", "--game", own_library(box), "--games", 4, "--seed", 1]
    whole = box.json("tournament", "run", *flags, "--db", "whole.db")
    box.run("tournament", "plan", *flags, "--shards", 2, "--to", "work")
    rebuild(box)
    shutil.rmtree(box.path / "xdg")
    (box.path / "work").rename(box.path / "moved")
    for shard in 0, 1:
        box.run("tournament", "shard", "moved", shard)
    merged = box.json("tournament", "merge", "moved", "--html", "report.html")
    assert merged["players"] == whole["players"] and merged["games"] == 4


def test_a_submission_is_graded_at_a_librarys_game(box):
    (box.path / "rubric.toml").write_text("[build]\npoints = 10")
    done = box.run("grade", RANDOM, "--game", IN_A_ROW, "--rubric", "rubric.toml", "--results", "-")
    assert json.loads(done.stdout)["score"] == 10


def test_the_general_templates_play_the_same_games(box):
    moves = []
    for language in "c++", "python", "java":
        box.run("plugin", "new", f"in_{language[0]}", "--game", IN_A_ROW, "--language", language)
        box.run("match", f"./in_{language[0]}", "random", "--game", IN_A_ROW, "--games", 1,
                "--seed", 1, "--clock", 60, "--out", "one.jsonl")
        game = json.loads((box.path / "one.jsonl").read_text())
        assert game["result"]["ending"] == "ENDING_FINISHED"
        moves.append([move["text"] for move in game["moves"]])
    assert moves[0] == moves[1] == moves[2]


def test_a_person_plays_and_resumes_a_librarys_game_in_the_terminal(box):
    box.run("play", own_library(box), *TIC_TAC_TOE, "--against", "human", typed="a1\nb1\nA2\n")
    shown = box.run("play", "--resume", typed="b2\na1\na3\n").stdout
    assert "not a legal move" in shown
    assert listed(box)[0]["result"]["winner"] == 0


def test_only_the_operator_may_name_a_path(box):
    server = box.serve()
    visitor, path = Referee(server), str(IN_A_ROW)
    for call in (lambda: visitor.create(PERSON, "random", game=path),
                 lambda: visitor.JoinQueue(game=path),
                 lambda: visitor.GetGameType(game=path),
                 lambda: list(visitor.PlayMatch(players=["random"] * 2, settings={"game": path})),
                 lambda: list(visitor.PlayMatch(players=["random"] * 2,
                                                settings={"game": path, "rules_hash": "0"}))):
        with refused("PERMISSION_DENIED", "given by a path"):
            call()
    seat, = operator(box, server).create(PERSON, "random", game=path)
    assert seat.play_out().rules_hash == hash_of(IN_A_ROW)
    assert "new-game" not in [game.name for game in visitor.ListGameTypes().game_types]


def test_a_server_takes_up_a_new_library_and_clients_learn_of_it(box, tmp_path_factory):
    (box.path / "games").mkdir()
    server = box.serve("--rules", "games")
    (box.path / "games/broken.so").write_text("half of a copy")
    own_library(box, "games/row.so")
    box.environment["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("another machine"))
    remote = ["--referee", server.addresses["grpc"]]
    wait_until(lambda: "new-game" in box.run("rules", "list", *remote).stdout)

    remote += ["--game", "new-game"]
    assert "Game 1: random" in box.run("join", "random", *remote, "--against", "random").stdout
    assert box.json("match", "random", "random", *remote, "--games", 2)["games"] == 2
    assert "New Game" in box.run("play", *remote, "--against", "random", typed="a1\n").stdout


def test_a_library_may_take_a_shipped_games_name_and_old_games_keep_their_rules(box):
    box.run("match", "random", "random", "--games", 1)
    take_reversis_name(box)
    box.run("match", "random", "random", "--games", 1, "--rules", "games")
    assert [game["rules_file"] for game in exported(box)] == ["", "mine.so"]
    box.run("games", "show", 1, "--rules", "games")
    assert "left out 1 game" in box.run("games", "export", "--out", "all.pgn").stderr

    own_library(box, "games/twin.so", BUILD / "lib/arbiter/rules/reversi.so")
    assert "are both the game" in box.run("rules", "list", "--rules", "games", status=1).stderr


def test_a_librarys_game_is_reviewed_on_its_own_scale_and_named_by_its_path(box):
    box.run("match", "random", "random", "--game", IN_A_ROW, *TIC_TAC_TOE, "--games", 1)
    assert "   +1 |" in box.run("review", 1, "--as", "X").stdout
    assert "the path of a library" in box.run("rules", "check", "new-game", status=2).stderr


def take_reversis_name(box):
    own_library(box, "games/mine.so", BUILD / "lib/arbiter/rules/reversi.so")
    rebuild(box, "games/mine.so")


def test_telnet_clients_keep_the_shipped_game_when_a_library_takes_its_name(box):
    take_reversis_name(box)
    server = serve(box, "--rules", "games")
    peer = Peer(server.port("telnet"))
    peer.send("local-AI", "easy", "e3")
    peer.expect("WHITE", "OK", "OK", "f3")
    white, black = pair(server.port("telnet"))
    white.ask("e3", "OK")
    black.expect("e3")
    assert [game.rules_hash for game in Referee(server).ListGames().games] == ["", ""]


def final_of(arena):
    for student in ("ada", "bob"):
        assert not arena[student].upload().problem
    arena.run("final", "--early")
    return listed(arena.box)


def test_an_arena_keeps_its_shipped_game_when_a_library_takes_its_name(box):
    arena = Arena(box)
    arena.kill()
    take_reversis_name(box)
    arena.flags = ("--rules", "games")
    arena.start()
    assert {game["rules_hash"] for game in final_of(arena)} == {""}


def test_an_arena_finds_its_library_again_after_a_restart(box):
    arena = Arena(box, game=own_library(box))
    arena.kill()
    shutil.rmtree(box.path / "xdg/arbiter/rules")
    arena.start()
    assert {game["rules_hash"] for game in final_of(arena)} == {hash_of(box.path / "row.so")}
