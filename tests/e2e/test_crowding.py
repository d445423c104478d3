"""No visitor can take the server from the operator or from other visitors."""
import contextlib
import os
import resource

import grpc
import pytest

from api import PERSON, record, refused
from course import STEADY, Peer
from harness import PATIENCE, SANITIZED, wait_until
from players import FAULTY, descendants
from served import OPEN_SEATS, WELL, Served, finished_game, idle_connection, telnet_game
from web_client import fetch


def test_a_flood_of_games_makes_room_for_a_neighbour_and_costs_nobody_a_loss(box):
    server = Served(box, "--max-games", 6)
    player, = server.caller().create({"name": "ada"}, "random")
    flooder = server.caller()
    flood = [flooder.CreateGame(seats=OPEN_SEATS).game_id for _ in range(5)]
    with refused("RESOURCE_EXHAUSTED", "6 open games"):
        flooder.CreateGame(seats=OPEN_SEATS)
    assert server.caller(server.token).create(PERSON, "random")
    assert server.quota("dropped_total", "games") == 0

    finished_game(server.caller())
    oldest = wait_until(lambda: flooder.GetGame(game_id=flood[0]).game.result.reason)
    assert oldest == "The referee needed room for other games"
    assert player.view().status == record.STATUS_PLAYING


def test_idle_games_give_way_to_a_newcomer_at_the_same_address(box):
    server = Served(box, "--max-games", 2, "--easy", STEADY)
    port = server.port("telnet")
    playing, _ = telnet_game(port)
    idle, = server.caller().create(PERSON, "random")
    wait_until(lambda: telnet_game(port)[1])
    wait_until(lambda: idle.view().status == record.STATUS_SUSPENDED)
    playing.ask("abort", "OK")


@pytest.mark.parametrize("listener", ["grpc", "telnet", "http"])
def test_idle_connections_are_dropped_first(box, listener):
    server = Served(box, "--easy", STEADY, open_files=256)
    watched, = server.caller().create(PERSON, "random")
    stream = watched.WatchGame()
    next(stream)
    playing, _ = telnet_game(server.port("telnet"))
    idle = [idle_connection(server, listener) for _ in range(300 if listener == "grpc" else 30)]

    def is_served():
        with contextlib.suppress(OSError, grpc.RpcError):
            return (server.caller().ListGames() and fetch(server.site, "/healthz").status == 200
                    and Peer(server.port("telnet"), greeted=False).line() == "WELCOME")

    wait_until(is_served)
    while idle[0].recv(4096):
        pass
    watched.move("f5")
    assert next(stream).game.moves
    playing.ask("abort", "OK")


def test_the_operator_gets_in_when_every_visitors_connection_is_busy(box):
    server = Served(box, open_files=256)
    game = server.caller(server.token).CreateGame(seats=OPEN_SEATS).game_id
    streams = []
    with refused("RESOURCE_EXHAUSTED", "gRPC connections"):
        for _ in range(100):
            visitor = server.caller()
            streams.append((visitor, visitor.WatchGame(game_id=game)))
            next(streams[-1][1])
    assert box.json("match", "random", "random", "--games", 2, *server.as_operator)["games"] == 2


@pytest.mark.skipif(SANITIZED == "thread", reason="it needs a descriptor to match its suppressions")
def test_listeners_and_a_tournament_outlast_having_no_descriptors(box):
    server = Served(box)
    operator = server.caller(server.token)
    reports = operator.PlayMatch(players=["random", "ladder:level=1"],
                                 settings={"games": 900, "jobs": 1})
    next(reports)
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (8, usual[1]))
    waiting = [idle_connection(server, name) for name in ("grpc", "telnet", "http")]
    for words in ("waits for room", "accept a gRPC", "accept a telnet", "accept an HTTP",
                  "not healthy"):
        wait_until(lambda: words in server.log())
    check = operator.channel.unary_unary("/grpc.health.v1.Health/Check")
    wait_until(lambda: check(b"", timeout=PATIENCE) == b"\x08\x02")

    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, usual)
    assert list(reports)[-1].report.games == 900
    assert waiting[1].recv(7) == b"WELCOME"
    wait_until(lambda: server.health() == WELL)
    games = operator.ListGames(page_size=1000).games
    assert {game.result.ending for game in games} == {record.ENDING_FINISHED}


def test_a_visitors_options_cannot_take_much_memory_and_what_is_taken_is_counted(box):
    server = Served(box)
    visitor = server.caller()
    with refused("RESOURCE_EXHAUSTED", "256 MB"):
        visitor.create("champion:hash=768", PERSON)
    with refused("RESOURCE_EXHAUSTED", "256 MB"):
        next(visitor.PlayMatch(players=["champion:hash=768", "random"]))
    person, = visitor.create("champion:hash=64,depth=1", PERSON)
    wait_until(lambda: 64 <= server.quota("used", "memory_mb") < 256)
    person.ResignGame()
    assert server.quota("used", "memory_mb") == 0
    assert server.caller(server.token).create(PERSON, "champion:hash=300")


def test_a_plugin_that_a_visitor_tuned_has_the_lowest_priority_even_when_resumed(box):
    server = Served(box)

    def lowest():
        with contextlib.suppress(ProcessLookupError):
            return [os.getpriority(os.PRIO_PROCESS, pid)
                    for pid in descendants(server.process.pid)].count(19)

    usual, = server.caller().create("hard", PERSON)
    tuned, = server.caller().create("champion:threads=8,depth=1", PERSON)
    wait_until(lambda: usual.view().moves and tuned.view().moves)
    wait_until(lambda: lowest() == 1)
    tuned.LeaveGame()
    wait_until(lambda: lowest() == 0)
    tuned.ResumeGame()
    tuned.move(tuned.view().legal_moves[0])
    wait_until(lambda: len(tuned.view().moves) == 3)
    wait_until(lambda: lowest() == 1)


def test_players_that_think_for_ever_hold_few_processes_and_keep_nobody_waiting(box):
    server = Served(box, "--plugins", FAULTY)
    flooder = server.caller()
    sleeper = {"player": "sleeps:target=100000", "clock": {"bank_us": 600_000_000}}
    seats = []
    while not server.metric("arbiter_waiting_for_cores"):
        seats += flooder.create(sleeper, PERSON)
    more = [flooder.create(sleeper, PERSON) for _ in range(20)]
    finished_game(server.caller())
    assert len(descendants(server.process.pid)) < len(seats) + len(more) / 2


def test_a_flood_of_reviews_takes_turns_with_other_peoples_work(box):
    server = Served(box)
    flooder, other = server.caller(), server.caller()
    game = finished_game(other)
    flood = [flooder.ReviewGame(game_id=game) for _ in range(270)]
    wait_until(lambda: server.quota("refused_total", "long_calls") >= 270 - 32)
    assert other.create(PERSON, "random")[0].GetHint().move
    near_the_end = len(other.GetGame(game_id=game).game.moves) - 2
    assert len(list(other.ReviewGame(game_id=game, first_move=near_the_end))) > 0
    assert box.json("match", "random", "random", "--games", 2, *server.as_operator)["games"] == 2
    assert sum(not call.done() for call in flood) > 0


def test_a_visitors_matches_make_room_for_anothers(box):
    server = Served(box, "--plugins", FAULTY)
    flooder = server.caller()
    slow = {"players": ["sleeps:target=100000", "random"], "settings": {"games": 2}}
    matches = [flooder.PlayMatch(**slow) for _ in range(4)]
    for match in matches:
        next(match)
    with refused("RESOURCE_EXHAUSTED", "4 visitors' matches"):
        next(flooder.PlayMatch(**slow))
    newcomers = server.caller().PlayMatch(**slow)
    assert next(newcomers).report.games_planned == 2


def test_visitors_games_are_charged_for_the_disk_and_the_operators_are_not(box):
    server = Served(box)
    visitor = server.caller()
    visitor.create(PERSON, "random")[0].ResignGame()
    assert server.quota("used", "disk_kb") == 1
    finished_game(server.caller(server.token))
    assert server.quota("used", "disk_kb") == 1
    list(visitor.PlayMatch(players=["random", "random"], settings={"games": 4}))
    assert server.quota("used", "disk_kb") >= 5


def test_the_last_of_the_disk_is_kept_for_the_operator_and_for_games_under_way(box):
    earlier = Served(box)
    seat, = earlier.caller().create(PERSON, "random")
    seat.move("f5")
    earlier.process.terminate()
    earlier.process.wait()

    server = Served(box, "--keep-free", 1_000_000_000)
    visitor = server.caller()
    with refused("RESOURCE_EXHAUSTED", "disk is too full"):
        visitor.create(PERSON, "random")
    with refused("RESOURCE_EXHAUSTED", "disk is too full"):
        list(visitor.PlayMatch(players=["random", "random"]))
    visitor.ResumeGame(game_id=seat.game_id, seat_token=seat.token)
    assert visitor.GetGame(game_id=seat.game_id).game.status == record.STATUS_PLAYING
    assert box.json("match", "random", "random", "--games", 2, *server.as_operator)["games"] == 2
