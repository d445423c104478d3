"""Every kind of flood at once, against a server with few descriptors."""
import collections
import contextlib
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import websocket

from api import PERSON
from course import STEADY, Peer, Script
from fields import ladder_file
from harness import PATIENCE, wait_until
from served import (OPEN_SEATS, WELL, Served, allow_many_sockets, finished_game, idle_connection,
                    telnet_game)
from web_client import CallError, PageSocket


def silent_telnet_game(port):
    peer = Peer(port, greeted=False)
    peer.send("local-AI", "easy", "e3")
    return peer


class Floods:
    """Repeats each function on a thread of its own, and keeps open the last 300 things it made."""

    def __init__(self, *floods):
        self.stop = threading.Event()
        self.rounds = dict.fromkeys(floods, 0)
        self.pool = ThreadPoolExecutor(len(floods))
        self.running = [self.pool.submit(self.repeat, flood) for flood in floods]

    def repeat(self, flood):
        kept = collections.deque(maxlen=300)
        while not self.stop.wait(0.02):
            with contextlib.suppress(grpc.RpcError, OSError, CallError,
                                     websocket.WebSocketException):
                kept.append(flood())
            self.rounds[flood] += 1

    def end(self):
        self.stop.set()
        for flood in self.running:
            flood.result()


def test_a_tournament_and_an_honest_game_finish_during_every_flood_at_once(box):
    allow_many_sockets()
    server = Served(box, "--easy", STEADY, "--max-games", 32, open_files=256)
    flooder = server.caller()
    reviewed = finished_game(flooder)
    browser = PageSocket(server.site)
    telnet = server.port("telnet")

    def listings():
        with ThreadPoolExecutor(4) as pool:
            return list(pool.map(lambda _: flooder.ListGames(name="nobody"), range(8)))

    def large_plugin():
        return flooder.create("champion:hash=768", PERSON)

    floods = Floods(
        lambda: idle_connection(server, source="127.0.0.3"),
        lambda: idle_connection(server, "http"),
        lambda: flooder.CreateGame(seats=OPEN_SEATS),
        lambda: silent_telnet_game(telnet),
        lambda: browser.start("ReviewGame", gameId=reviewed),
        lambda: flooder.ReviewGame(game_id=reviewed),
        large_plugin,
        listings)
    try:
        # The large plugin is far slower to refuse than all the rest.
        wait_until(lambda: all(rounds >= (2 if flood is large_plugin else 50)
                               for flood, rounds in floods.rounds.items()))
        tournament = box.start("tournament", "run", ladder_file(box, 3, games=2), "--jobs", 2,
                               "--json", *server.as_operator)
        honest, script = Peer(telnet, source="127.0.0.2"), Script()
        honest.send("local-AI", "easy", *script.moves())
        honest.expect("WHITE", "OK", *script.answers())
        assert honest.line().startswith("; Game over")
        standings = json.loads(tournament.communicate(timeout=PATIENCE)[0])
    finally:
        floods.end()
    assert tournament.returncode == 0 and standings["games"] == 6

    for name in ("games", "long_calls", "telnet_connections", "new_grpc_connections"):
        assert server.quota("refused_total", name) + server.quota("dropped_total", name) > 0, name
    honest.close()
    browser.socket.close()
    flooder.channel.close()
    for name in ("long_calls", "telnet_connections"):
        wait_until(lambda: server.quota("used", name) == 0)
    wait_until(lambda: server.health() == WELL)
    newcomer = server.caller()
    finished_game(newcomer)
    assert newcomer.create(PERSON, "random")[0].GetHint().move
    assert telnet_game(telnet)[1]
    assert not re.findall(" (?:error|warning): .*", server.log())
    server.process.terminate()
    assert server.process.wait() == 0


def test_the_operator_does_not_queue_behind_another_machines_idle_connections(box):
    """If each had its half second, the command would give up long before its turn came."""
    allow_many_sockets()
    server = Served(box, open_files=256)
    idle = [idle_connection(server, source="127.0.0.3") for _ in range(1000)]
    box.run("games", "list", *server.as_operator)
    assert server.quota("dropped_total", "new_grpc_connections") > 0.9 * len(idle)
    assert "cannot accept" not in server.log()
