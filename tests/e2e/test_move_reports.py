"""What players report with their moves: how it arrives, where it is shown, and who may see it."""
import re

import pytest

from api import PERSON, PROGRAM, Referee, operator
from harness import BUILD, SANITIZED, SOURCE, wait_until
from players import faulty, is_finished, play, read_games, shell_player
from test_engine_seats import scripted
from test_sdks import write

REPORTS = faulty("reports")


def usual_report(move):
    return {"depth": 6, "nodes": "5120", "score": -2.5, "line": [move["text"]],
            "figures": [{"name": "table_hits", "value": 0.25}]}


def chosen(game, seat=0):
    return [move for move in game["moves"]
            if move["seat"] == seat and move["source"].endswith(("UNSPECIFIED", "DEADLINE"))]


PYTHON = """
import arbiter
from arbiter.reversi import Position

def choose(position: Position, turn):
    move = position.legal_moves()[0]
    print("turn", len(turn.history), end="\\n\\nunfinished")
    turn.report(depth=1, nodes=None)
    turn.report(depth=6, nodes=5120, score=-2.5, line=[move], **{"table hits": 0.25})
    return move

arbiter.play(choose)
"""

JAVA = """
import arbiter.*;
import arbiter.reversi.*;

class Bot {
  String choose(Position position, Turn turn) {
    System.out.print("turn " + turn.history().size() + "\\n\\nunfinished");
    turn.report("depth", 6);
    turn.report("nodes", 5120);
    turn.report("score", -2.5);
    turn.report("table hits", 0.25);
    turn.reportLine(turn.legalMoves().subList(0, 1));
    return turn.legalMoves().get(0);
  }
  public static void main(String[] args) { Arbiter.play(Bot.class); }
}
"""


@pytest.mark.parametrize("language", ["c", "python", "java"])
def test_each_move_has_its_report_and_its_part_of_the_log(box, language):
    sources = {"python": PYTHON, "java": JAVA}
    player = REPORTS if language == "c" else write(box, language, sources[language])
    game, = play(box, player, "random", "--clock", 600)
    assert is_finished(game) and len(chosen(game)) > 10
    assert all(move["report"] == usual_report(move) for move in chosen(game))
    assert not any("report" in move for move in chosen(game, 1))
    for index, move in enumerate(box.json("games", "show", 1)["moves"]):
        printed = move["seat"] == 0 and move["source"] == "MOVE_SOURCE_UNSPECIFIED"
        assert move["log"] == (f"turn {index}\n\nunfinished\n" if printed else "")


def test_a_program_reports_in_lines_and_one_that_cannot_be_read_is_logged(box):
    lines = ("echo '@report depth=6 nodes=5120'; echo '@report score=-2.5 depth=six'; "
             'echo "@report table_hits=+0.25 line $move"')
    game, = play(box, shell_player(box, lines))
    assert chosen(game) and all(move["report"] == usual_report(move) for move in chosen(game))
    assert set(game["seats"][0]["log"].splitlines()) == {"@report score=-2.5 depth=six"}


def test_the_bot_in_the_manual_reports_and_a_match_prints_the_means(box):
    page = (SOURCE / "docs" / "engine-author.md").read_text()
    (box.path / "mine.cpp").write_text(re.search(r"```cpp\n(.*?)```", page, re.S)[1])
    flags = ("match", "./mine.cpp", "random", "--games", 4, "--seed", 1)
    own, silent = box.json(*flags, "--out", "games.jsonl")["players"]
    reports = [move["report"] for game in read_games(box.path / "games.jsonl")
               for move in game["moves"] if "report" in move]
    nodes = sum(int(report["nodes"]) for report in reports) / len(reports)
    assert own["reported"]["depth"] == 3 and own["reported"]["nodes"] == pytest.approx(nodes)
    assert 1 < own["reported"]["choices"] < 20 and silent["reported"] == {}
    assert re.search(r"depth +nodes +score +nodes/s +choices\nmine +3 ", box.run(*flags).stdout)
    assert "Mean" not in box.run("match", "random", "random", "--games", 2).stdout


@pytest.mark.parametrize("game, player, figures", [
    ("reversi", "champion:depth=4", {"depth", "nodes", "score"}),
    ("reversi", "ladder:level=6", {"depth", "nodes", "score"}),
    ("qubic", "cubist", {"depth", "nodes", "score"}),
    ("dots-and-boxes", "boxer", {"nodes", "score"})])
def test_the_shipped_searchers_report(box, game, player, figures):
    result = box.json("match", player, "random", "--game", game, "--games", 1, "--clock", "2+0.01")
    assert figures <= set(result["players"][0]["reported"])


@pytest.mark.parametrize("protocol", ["plugin", "gtp", "nboard"])
def test_the_champions_line_is_legal_and_its_last_score_is_the_result(box, protocol):
    if SANITIZED and protocol != "plugin":
        pytest.skip("a sanitized engine cannot run confined")
    engine = f"{protocol}:cmd={BUILD}/bin/arbiter-engine {protocol} --depth 4,read={BUILD}"
    plugin = "champion:depth=4,solve=14"
    game, = play(box, plugin if protocol == "plugin" else engine, plugin)
    scored = [move for move in chosen(game) if "report" in move]
    assert all(move["report"]["line"][0] == move["text"] for move in scored)
    assert scored[-1]["report"]["score"] == game["result"]["scores"][0] * 2 - 64
    assert scored[5]["report"]["depth"] == 4 and len(scored[5]["report"]["line"]) > 1
    with (box.path / "lines.txt").open("w") as lines:
        for move in scored:
            before = [earlier["text"] for earlier in game["moves"][:game["moves"].index(move)]]
            print(*before, *move["report"]["line"], file=lines)
    box.run("games", "verify", "lines.txt")


@pytest.mark.parametrize("protocol, on_go, report", [
    ("nboard", "echo search F5-D6 0.5 0 2; echo search F5-F6-PA -1.25 0 8@73%; "
     "echo search D3 4 0 9; echo nodestats 77 0.1; echo === F5//0.2",
     {"depth": 8, "nodes": "77", "score": -1.25, "line": ["f5", "f6", "pass"]}),
    ("nboard", "echo nodestats 35805 0.00; echo === f5 -1.00 0.0", {"nodes": "35805", "score": -1}),
    ("nboard", "echo search F5 2 0 100%; echo === F5", {"depth": 60, "score": 2, "line": ["f5"]}),
    ("gtp", "echo 'Depth: 8, nodes: 5,120, eval: +2.5, PV: F5 D6 (0.1 s)' >&2; echo = F5",
     {"depth": 8, "nodes": "5120", "score": 2.5, "line": ["f5", "d6"]}),
    ("gtp", "echo @report book=1 >&2; echo = F5", {"figures": [{"name": "book", "value": 1}]}),
    ("gtp", "echo the score is not known >&2; echo = F5", None)])
def test_an_engines_remarks_are_read(box, protocol, on_go, report):
    game, = play(box, scripted(box, protocol, on_go))
    assert game["moves"][0].get("report") == (report and {"line": [], "figures": [], **report})


def test_a_move_at_the_deadline_has_what_was_reported_before_it(box):
    game, = play(box, faulty("reports", 2), "random", "--move-time", "30ms", "--game", "qubic")
    assert chosen(game) and all(move["report"] == usual_report(move) for move in chosen(game))


def test_too_much_is_cut_down_and_costs_nothing(box):
    game, = play(box, faulty("reports", 1))
    report = game["moves"][0]["report"]
    assert is_finished(game) and report["depth"] == 6 and report["line"] == ["}{"] * 32
    assert [figure["name"] for figure in report["figures"]] == [
        "not_a_name__that_is_far_", *(f"{letter}_name_of_just_24_bytes_" for letter in "abcdefg")]
    box.run("games", "export", "--out", "game.pgn")
    assert box.json("games", "verify", "game.pgn")["valid"] == 1


def test_a_long_game_keeps_only_its_first_reports(box):
    box.run("match", faulty("reports", 1), "--game", "blackjack", "--option", "rounds=500",
            "--games", 1, "--clock", 600, "--out", "games.jsonl")
    game, = read_games(box.path / "games.jsonl")
    kept = ["report" in move for move in chosen(game)]
    assert is_finished(game) and 500 < sum(kept) < len(kept) and all(kept[:sum(kept)])


def test_a_line_that_a_program_began_as_it_started_stays_whole(box):
    game, = play(box, shell_player(box, "echo ' ready' >&2", before="printf loading >&2"))
    assert game["seats"][0]["log"].startswith("loading ready\n ready\n")
    assert (game["moves"][0]["log_begin"], game["moves"][0]["log_end"]) == (0, 1)


def test_a_remark_is_not_joined_to_an_unfinished_line_of_errors(box):
    game, = play(box, shell_player(box, "echo thinking", before="printf loading >&2"))
    assert game["seats"][0]["log"].startswith("loading\nthinking\n")


def test_a_log_that_lost_its_start_still_fits_its_moves(box):
    player = shell_player(box, 'seq 60 >&2; echo "playing $move" >&2')
    play(box, player, "random", "--max-log", 1)
    moves = [move for move in box.json("games", "show", 1)["moves"] if move["log"]]
    assert 2 < len(moves) < 10
    assert all(move["log"].endswith(f"\nplaying {move['text']}\n") for move in moves)
    assert all(move["log"].startswith("1\n2\n") for move in moves[1:])
    brief = box.run("games", "show", 1).stdout
    assert "(58 earlier lines, which --logs shows)\n     | 59\n" in brief
    assert "     | 1\n     | 2\n" in box.run("games", "show", 1, "--logs").stdout


def test_games_show_puts_a_report_and_a_log_beside_the_move(box):
    play(box, REPORTS)
    shown = box.run("games", "show", 1, "--graph").stdout
    assert re.search(r" 1 +Black +d3 .* 6 +5120 +-2.5 +table_hits=0.25 +d3\n +\| turn 0\n", shown)
    assert "Black's expected lead, in discs: * by champion, o by its own score" in shown
    assert "White's expected lead" not in shown


@pytest.mark.parametrize("first", ["black", "white"])
def test_pgn_carries_reports_there_and_back(box, first):
    game, = play(box, REPORTS, REPORTS, "--option", f"first={first}", openings="random:4")
    box.run("games", "export", "--out", "game.pgn")
    text = (box.path / "game.pgn").read_text()
    assert re.search(r"3\. .. \{depth=6 nodes=5120 score=-2.5 table_hits=0.25 line ..\} ", text)
    (box.path / "game.pgn").write_text(text.replace("\n2. ", " {line of play} {a=b}\n2. "))
    box.run("games", "import", "game.pgn")
    imported, = [game for game in box.json("games", "list")["games"] if game["id"] > 1]
    box.run("games", "export", imported["id"], "--out", "back.jsonl")
    back, = read_games(box.path / "back.jsonl")
    for before, after in zip(game["moves"], back["moves"], strict=True):
        assert ("report" in before) == ("report" in after)
    assert all(move["report"] == usual_report(move) for move in back["moves"] if "report" in move)


def test_nobody_sees_a_report_until_the_game_is_over(box):
    server = box.serve()
    visitor = Referee(server)
    person, = visitor.create(PERSON, "ladder:level=4")
    person.move("f5")
    wait_until(lambda: len(person.view().moves) == 2)
    owner, stream = operator(box, server), person.WatchGame()
    for game in (person.view(), person.view(move_count=2), person.GetRecord().record,
                 next(stream).game, owner.GetGame(game_id=person.game_id).game):
        assert not game.moves[1].HasField("report")
    person.UndoMove()
    assert not any(move.HasField("report") for move in person.GetRecord().record.undone)
    person.RedoMove()
    person.ResignGame()
    assert visitor.GetGame(game_id=person.game_id).game.moves[1].report.depth == 2


def test_a_tournaments_reports_are_the_operators(box):
    (box.path / "cup.toml").write_text(
        f'games = 2\n[[entry]]\nplayer = "{REPORTS}"\n[[entry]]\nplayer = "medium"\n')
    box.run("tournament", "run", "cup.toml")
    server = box.serve()
    game_id = Referee(server).ListGames().games[0].id
    for caller, sees in ((Referee(server), False), (operator(box, server), True)):
        for game in (caller.GetGame(game_id=game_id).game, caller.GetRecord(game_id=game_id).record,
                     caller.ListRecords().records[0]):
            assert any(move.HasField("report") for move in game.moves) == sees
            assert any(move.log_end for move in game.moves) == sees


def test_a_distant_program_reports_through_grpc_and_join(box):
    server = box.serve()
    seat, = Referee(server).create(PROGRAM, "random")
    seat.MakeMove(turn=0, move="f5", report={"depth": 3, "nodes": -1, "score": float("inf"),
                                             "line": ["f5", "\x1b[2J", "d6"]})
    seat.ResignGame()
    report = seat.view().moves[0].report
    assert (report.depth, list(report.line)) == (3, ["f5"]) and len(report.ListFields()) == 2
    box.run("join", REPORTS, "--against", "random", "--referee", server.addresses["grpc"])
    joined = Referee(server).ListRecords(name="reports").records[0]
    assert joined.moves[0].report.nodes == 5120
