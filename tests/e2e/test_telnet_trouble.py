"""The gateway under bad input, at its limits, and without its referee."""
import random
import socket
import subprocess

import pytest

from course import STEADY, Peer, pair, serve, unused_port
from harness import Server, wait_until


def plays(port):
    peer = Peer(port)
    peer.send("local-AI", "e3")
    return [peer.line(), peer.line()] == ["WHITE", "OK"]


def test_binary_and_an_endless_line_get_refusals_and_the_game_goes_on(box):
    peer = Peer(serve(box).port("telnet"))
    peer.send("local-AI", "easy")
    peer.socket.sendall(b"x" * 5_000_000)
    peer.expect("WHITE", "OK", "ILLEGAL")
    noise = bytes(byte for byte in random.Random(1).randbytes(50_000) if byte != 0xff)
    peer.socket.sendall(noise + b"\ne3\nabort\n")
    *refusals, accepted, reply, aborted = peer.rest()
    assert set(refusals) == {"ILLEGAL"} and [accepted, reply, aborted] == ["OK", "f3", "OK"]


@pytest.mark.parametrize("urgent, rest", [(b"\xff", b"\xf2"), (b"\xff\xf2", b"")])
def test_telnets_synch_leaves_nothing_in_the_line(box, urgent, rest):
    peer = Peer(serve(box).port("telnet"))
    peer.socket.sendall(urgent, socket.MSG_OOB)
    peer.socket.sendall(rest + b"easy\r\n")
    peer.expect("OK")


def test_a_client_that_never_reads_is_cut_off_and_its_opponent_told(box):
    port = serve(box).port("telnet")
    white, black = pair(port)
    white.send(*["display-on"] * 5000)
    assert plays(port)
    assert "so Black wins" in black.line()


def test_a_client_that_reads_gets_every_answer_however_many(box):
    peer = Peer(serve(box).port("telnet"))
    peer.send("display-on", *["x"] * 3000)
    peer.socket.shutdown(socket.SHUT_WR)
    assert peer.socket.makefile("rb").read().count(b"ILLEGAL\r\n") == 3000


def test_an_idle_client_is_dropped_and_its_opponent_told(box):
    port = serve(box, "--idle-timeout", "2s").port("telnet")
    white, black = pair(port)
    assert "idle" in white.rest()[0]
    assert "so Black wins" in black.rest()[0]


@pytest.mark.parametrize("flag", ["--max-connections", "--max-per-address"])
def test_a_connection_past_the_limit_is_turned_away_until_there_is_room(box, flag):
    port = serve(box, flag, 2).port("telnet")
    first, second = Peer(port), Peer(port)
    assert "too many connections" in Peer(port, greeted=False).rest()[0]
    first.close()
    wait_until(lambda: Peer(port, greeted=False).line() == "WELCOME")
    second.ask("easy", "OK")


def test_the_longest_line_has_a_flag(box):
    peer = Peer(serve(box, "--max-line", 32).port("telnet"))
    peer.ask("easy".ljust(32), "OK")
    peer.ask("easy".ljust(33), "ILLEGAL")


def test_a_gateway_outlives_its_referee(box):
    referee = box.serve("--token-file", "token")
    address = referee.addresses["grpc"]
    gateway = Server(box.start("gateway", "--telnet", "127.0.0.1:0", "--referee", address,
                               "--token-file", "token", "--easy", STEADY), ["telnet"])
    port = gateway.port("telnet")
    playing, setting_up = Peer(port), Peer(port)
    playing.send("local-AI", "easy", "e3")
    playing.expect("WHITE", "OK", "OK", "f3")
    referee.process.kill()
    referee.process.wait()
    for peer in (playing, setting_up, Peer(port)):
        [comment] = peer.rest()
        assert comment.startswith("; The referee has gone")
    Server(box.start("serve", "--grpc", address), ["grpc"])
    wait_until(lambda: plays(port))


def test_clients_are_told_when_the_server_stops(box):
    server = serve(box)
    playing, setting_up = Peer(server.port("telnet")), Peer(server.port("telnet"))
    playing.send("local-AI", "easy", "e3")
    playing.expect("WHITE", "OK", "OK", "f3")
    server.process.terminate()
    for peer in (playing, setting_up):
        assert peer.rest()[0].startswith("; ")
    assert server.process.wait() == 0


def test_a_wrong_setting_stops_the_server_with_one_message(box):
    holder, port = unused_port()
    holder.listen()
    for flags, status, message in [
        (["--telnet", f"127.0.0.1:{port}"], 1, "in use"),
        (["--telnet", "127.0.0.1:0", "--hard", "nobody"], 2, "--hard: unknown player"),
        (["--telnet", "127.0.0.1:0", "--allow-remote", "lab"], 2, "--allow-remote 'lab'"),
        (["--telnet", "127.0.0.1:0", "--idle-timeout", "soon"], 2, "'soon'"),
    ]:
        result = box.run("serve", *flags, status=status)
        assert message in result.stderr and not result.stdout


def test_a_flag_of_a_listener_that_is_not_started_gets_a_warning(box):
    server = Server(box.start("serve", "--grpc", "127.0.0.1:0", "--easy", "random", "--http-host",
                              "games", stderr=subprocess.PIPE), ["grpc"])
    server.process.terminate()
    assert [line for line in server.process.stderr if "warning" in line] == [
        "arbiter: warning: --http-host has no effect without --http\n",
        "arbiter: warning: --easy has no effect without --telnet\n"]


def test_a_gateway_without_the_token_warns_of_a_path_and_does_not_show_it(box):
    gateway = Server(box.start("gateway", "--telnet", "127.0.0.1:0", "--easy", STEADY, "--referee",
                               box.serve().addresses["grpc"], stderr=subprocess.PIPE), ["telnet"])
    peer = Peer(gateway.port("telnet"))
    peer.send("local-AI", "easy", "e3")
    assert peer.rest() == ["WHITE", "OK", "; This server's easy AI is out of order."]
    warning = next(line for line in gateway.process.stderr if " warning: " in line)
    assert "--easy" in warning and "token" in warning
