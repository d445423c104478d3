"""A visitor learns no log, path, command, hash, seed or deal, by any way out of the referee."""
import json
import resource
import shutil
import subprocess

import grpc
import pytest

from api import PERSON, PROGRAM, Referee, operator, record, refused
from course import Peer
from fields import FAULTY, RANDOM, hand_in
from harness import Server
from web_client import CallError, PageSocket, fetch

SEED = 7654321098
LISTENERS = ("grpc", "http")


def over_grpc(referee, method, **request):
    """All that a call gives, as text, whether it is answered or refused."""
    try:
        answer = getattr(referee, method)(**request)
        return str(answer if hasattr(answer, "DESCRIPTOR") else list(answer))
    except grpc.RpcError as error:
        return error.details()


def over_the_bridge(page, method, **request):
    try:
        return json.dumps(list(page.responses(page.start(method, **request))))
    except CallError as error:
        return str(error)


def requests_for(games):
    """Each request that reads a tournament named "class", its games, or the referee's plugins."""
    yield from [("ListTournaments", {}), ("ListGames", {}), ("ListRecords", {}),
                ("ListPlugins", {})]
    for method in ("GetTournament", "WatchTournament"):
        yield method, {"name": "class", "with_cross_table": True}
    for game in games:
        yield "GetRecord", {"game_id": game.id}
        yield "GetGame", {"game_id": game.id, "with_scene": True}
        yield "GetGame", {"game_id": game.id, "with_scene": True, "move_count": 1}
        yield "WatchGame", {"game_id": game.id, "with_scene": True}


def all_that_a_visitor_reads(server, games):
    referee, page = Referee(server), PageSocket(server.addresses["http"])
    texts = []
    for method, request in requests_for(games):
        texts += [over_grpc(referee, method, **request), over_the_bridge(page, method, **request)]
    texts += [fetch(server.addresses["http"], f"/games/{game.id}.{extension}").text
              for game in games for extension in ("jsonl", "pgn", "ggf", "txt")]
    return "\n".join(texts)


def test_a_tournament_shows_a_visitor_its_results_and_nothing_private(box):
    folder = hand_in(box, {"ann.so": RANDOM, "twin.so": RANDOM, "bob.so": FAULTY / "crashes.so",
                           "cy.so": FAULTY / "throws.so"})
    (folder / "dee.cpp").write_text("#error my private idea\n")
    (box.path / "engine.sh").write_text(
        'while read -r command rest; do echo "engine chatter" >&2\n'
        '  case $command in genmove) echo "? engine excuse" ;; *) echo = ;; esac; echo; done\n')
    (box.path / "openings.txt").write_text("Exam openings\nf5 d6\nf5 f6\n")
    box.run("tournament", "run", "class", "--games", 2, "--seed", SEED, "--openings",
            box.path / "openings.txt", "--baseline", f"gtp:cmd=sh {box.path}/engine.sh")
    (box.path / "plugins").mkdir()
    shutil.copy(FAULTY / "crashes_while_loading.so", box.path / "plugins")
    server = box.serve("--plugins", box.path / "plugins", listeners=LISTENERS)

    instructor = operator(box, server)
    games = instructor.ListRecords().records
    seats = [seat for game in games for seat in game.seats]
    standings = instructor.GetTournament(name="class").tournament.standings
    secrets = {str(box.path), "engine.sh", "cmd=", "plugin replay", "about to crash", "SIGSEGV",
               "no idea what to play", "engine chatter", "engine excuse", "my private idea",
               "Exam openings", "identical", str(SEED), *(row.version for row in standings),
               *(game.event_key for game in games), *(str(game.chance_seed) for game in games),
               *(seat.content_hash for seat in seats), *(str(seat.seed) for seat in seats)}
    shown = "\n".join(over_grpc(instructor, method, **request)
                      for method, request in requests_for(games))
    assert [secret for secret in secrets if secret not in shown] == []

    public = all_that_a_visitor_reads(server, games)
    assert [secret for secret in secrets if secret in public] == []
    assert "bob crashed" in public and "it cannot play" in public
    assert [game.moves for game in Referee(server).ListRecords().records] == [
        game.moves for game in games]


@pytest.mark.parametrize("game", ["blackjack", "battleship"])
def test_the_deals_of_a_finished_tournament_are_for_the_operator(box, game):
    hand_in(box, {"ann.so": RANDOM})
    box.run("tournament", "run", "class", "--game", game, "--games", 2, "--baseline", "easy")
    server = box.serve(listeners=LISTENERS)
    games = operator(box, server).ListRecords().records
    visitor = Referee(server)
    assert len(visitor.ListGames().games) == len(games) > 0
    assert not visitor.ListRecords().records
    for played in games:
        with refused("PERMISSION_DENIED"):
            visitor.GetRecord(game_id=played.id)
        assert fetch(server.addresses["http"], f"/games/{played.id}.jsonl").status == 403
        for view in (visitor.GetGame(game_id=played.id, with_scene=True).game,
                     visitor.GetGame(game_id=played.id, with_scene=True, move_count=2).game,
                     next(visitor.WatchGame(game_id=played.id, with_scene=True)).game):
            assert view.result == played.result
            assert not (view.moves or view.view or view.scene.panels or view.scene.tallies)


def test_a_live_game_tells_its_players_and_spectators_only_that_a_plugin_crashed(box):
    server = box.serve("--plugins", FAULTY)
    visitor = Referee(server)
    person, = visitor.create(PERSON, "crashes")
    streams = [person.WatchGame(), visitor.WatchGame(game_id=person.game_id),
               operator(box, server).WatchGame(game_id=person.game_id)]
    for stream in streams:
        next(stream)
    person.play_out()
    own, spectators, operators = (list(stream)[-1].game.result for stream in streams)
    assert "about to crash" in operators.fault.log_tail and "SIGSEGV" in operators.reason
    assert "choose" in operators.fault.backtrace
    for result in own, spectators, person.GetRecord().record.result:
        assert result.reason == "crashes crashed" and not result.fault.backtrace
        assert not result.fault.log_tail and not result.fault.replay_command


def test_a_program_reads_the_report_of_its_own_fault(box):
    program, = Referee(box.serve()).create(PROGRAM, "random")
    program.move("a1")
    result = program.view().result
    assert result.ending == record.ENDING_ILLEGAL_MOVE and "a1" in result.reason
    assert result.fault.position and program.GetRecord().record.seats[0].seed


def test_a_visitors_own_match_has_its_seeds_but_not_the_plugins_logs(box):
    visitor = Referee(box.serve("--plugins", FAULTY))
    responses = list(visitor.PlayMatch(players=["crashes", "random"], settings={"games": 2},
                                       with_records=True))
    games = [game for response in responses for game in response.records]
    assert len(games) == 2 and all(game.chance_seed for game in games)
    assert "about to crash" not in str(responses) and "replay" not in str(responses)
    assert not visitor.GetRecord(game_id=games[0].id).record.chance_seed


def test_an_error_gives_the_path_to_the_log_and_not_to_the_visitor(box):
    shutil.copy(RANDOM, box.path / "mine.so")
    server = Server(box.start("serve", "--grpc", "127.0.0.1:0", "--plugins", FAULTY,
                              stderr=subprocess.PIPE), ["grpc"])
    person, = operator(box, server).create(PERSON, str(box.path / "mine.so"))
    person.referee = Referee(server)
    assert str(box.path) not in str(person.GetRecord())
    person.LeaveGame()
    (box.path / "mine.so").unlink()
    with refused("DATA_LOSS", "a player does not load or start; the referee's log says why"):
        person.ResumeGame()
    with refused("DATA_LOSS", "a player does not load or start; the referee's log says why"):
        person.referee.create(PERSON, "crashes_while_loading")
    with refused("PERMISSION_DENIED"):
        person.referee.SetLevel(name="ada", level=9)
    server.process.terminate()
    log = server.process.stderr.read()
    assert "mine.so" in log and "crashes_while_loading" in log
    assert "SetLevel from 127.0.0.1 was refused" in log


def test_a_visitor_is_told_that_the_disk_is_full_but_not_where_the_database_is(box):
    server = box.serve()
    person, other = Referee(server).create(PERSON, PERSON)
    person.move("f5")
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, 1))
    said = over_grpc(other, "MakeMove", turn=other.view().turn, move="d6")
    assert "full" in said and "arbiter.db" not in said


def test_the_gateway_inside_the_server_tells_a_client_no_more_than_a_visitor_sees(box):
    peer = Peer(box.serve("--easy", FAULTY / "throws.so", listeners=["telnet"]).port("telnet"))
    peer.send("local-AI", "easy", "e3")
    said = "\n".join(peer.rest())
    assert "White wins" in said and "no idea" not in said and str(FAULTY) not in said
