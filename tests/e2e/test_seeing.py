"""What the operator can see of a server: its log, its health and its metrics."""
import re
import resource
import subprocess

import pytest
import websocket

from api import PERSON, record, refused
from course import STEADY, Peer
from harness import SOURCE, wait_until
from served import Served
from web_client import CallError, PageSocket, fetch


def test_the_log_tells_of_starts_connections_games_refusals_and_the_stop_and_of_no_secret(box):
    server = Served(box)
    visitor = server.caller()
    created = visitor.CreateGame(seats=[PERSON, {"open": True}])
    person, = visitor.create(PERSON, "random")
    person.ResignGame()
    with refused("PERMISSION_DENIED"):
        visitor.ResignGame(game_id=created.game_id, seat_token=person.token)
    with refused("PERMISSION_DENIED"):
        server.caller(server.token[:-1]).ListGames()
    Peer(server.port("telnet"))
    fetch(server.site, f"/metrics?token={server.token}")
    server.process.terminate()
    server.process.wait()
    log = server.log()
    for words in ["is serving the database", "gRPC connection from 127.0.0.1",
                  "telnet connection from 127.0.0.1", "HTTP connection from 127.0.0.1",
                  "game 2 of reversi was opened by 127.0.0.1", "game 2 has stopped: resigned",
                  "ResignGame from 127.0.0.1 was refused", "refused with status 401", "stopped\n"]:
        assert words in log
    for secret in (server.token[:-1], person.token, created.invitations[0].code):
        assert secret not in log


def test_a_key_that_is_pasted_back_as_the_comment_that_it_came_in_is_not_logged(box):
    server = Served(box)
    peer = Peer(server.port("telnet"))
    peer.send("claim ada")
    while not (line := peer.line()).startswith("; key "):
        pass
    peer.send(line)
    wait_until(lambda: "comments: key " in server.log())
    assert line.split()[-1] not in server.log()


def test_a_flood_of_one_message_is_counted_and_hides_no_other(box):
    server = Served(box)
    visitor = server.caller()
    sent = 0

    def refusal_is_logged_with_a_count():
        nonlocal sent
        sent += 1
        with refused("PERMISSION_DENIED"):
            visitor.SetLevel(name="ada", level=2)
        return server.log().endswith("more like this were left out)\n")

    while not refusal_is_logged_with_a_count():
        pass
    left_out = int(re.search(r"\((\d+) more like this", server.log())[1])
    assert server.log().count("was refused") + left_out == sent
    assert server.metric('arbiter_call_errors_total{kind="refused",method="SetLevel"}') == sent
    visitor.create(PERSON, "random")
    wait_until(lambda: "was opened by" in server.log())


def test_metrics_are_for_the_operator_and_health_is_for_anyone(box):
    server = Served(box)
    for headers in ({}, {"Authorization": "Bearer guess"}, {"Authorization": "Bearer "}):
        page = fetch(server.site, "/metrics", **headers)
        assert page.status == 401 and "arbiter_" not in page.text
    assert fetch(server.site, "/healthz", Host="a-container").text == "ok\n"
    person, = server.caller().create(PERSON, "random")
    assert server.quota("used", "games") == 1 < server.quota("limit", "games")
    person.ResignGame()
    wait_until(lambda: server.metric('arbiter_games_total{outcome="resigned"}') == 1)
    assert server.metric('arbiter_calls_total{method="CreateGame"}') == 1


def test_on_a_full_disk_health_says_so_reading_works_and_visitors_see_no_path(box):
    server = Served(box, "--easy", STEADY, stderr=subprocess.PIPE)  # a file would be full too
    process = server.process
    visitor = server.caller()
    over, = visitor.create({"name": "ada"}, "random")
    over.ResignGame()
    black, white = visitor.create(PERSON, PERSON)
    assert black.view().status == record.STATUS_PLAYING  # so its start has been stored
    assert server.health() == (200, "ok", True)

    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    with refused("INTERNAL", "the referee's disk may be full"):
        black.move("f5")
    wait_until(lambda: server.health() == (503, "the referee's disk may be full", False))
    wait_until(lambda: not visitor.ListGames(status=record.STATUS_PLAYING).games)
    shown = [visitor.ListGames(), visitor.ListRecords(), over.GetRecord(), white.view(),
             visitor.GetProfile(name="ada"), visitor.ListTournaments(), list(over.WatchGame()),
             fetch(server.site, f"/games/{over.game_id}.pgn").text]
    assert [game.status for game in shown[0].games] == [record.STATUS_SUSPENDED, record.STATUS_OVER]
    with pytest.raises(CallError, match="disk may be full") as failure:
        PageSocket(server.site).call("CreateGame", seats=[{}, {"player": "random"}])
    peer = Peer(server.port("telnet"))
    peer.send("local-AI", "easy", "e3")
    assert "arbiter.db" not in str([shown, failure.value, peer.rest()])

    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    wait_until(lambda: server.health() == (200, "ok", True))
    process.terminate()
    log = process.stderr.read()
    assert re.search("not healthy: .*arbiter.db", log) and "healthy again" in log
    assert "MakeMove from 127.0.0.1 failed" in log


def test_a_proxy_may_drop_the_port_from_host(box):
    site = Served(box, "--http-host", "games.example").site
    assert PageSocket(site, host="games.example", origin="https://games.example:8443")
    for host, origin in [("games.example", "https://games.example.org"),
                         ("games.example", "https://games.example:1@other.example"),
                         ("games.example:8443", "https://games.example:9000")]:
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            PageSocket(site, host=host, origin=origin)


def test_the_systemd_unit_goes_on_when_a_player_is_killed_for_memory():
    unit = (SOURCE / "clients/cli/system/arbiter.service").read_text()
    assert "\nOOMPolicy=continue\n" in unit
