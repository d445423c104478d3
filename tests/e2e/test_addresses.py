"""Whom the referee takes a caller for, and many callers at one address."""
from pathlib import Path

import pytest

from api import PERSON
from course import STEADY
from harness import Server, wait_until
from served import Served, allow_many_sockets, telnet_game
from web_client import PageSocket, fetch


def test_only_a_front_end_with_the_token_may_name_its_clients(box):
    server = Served(box)
    pretender = server.caller()
    pretender.metadata = [("arbiter-client", "10.9.9.9 one"), ("arbiter-proxy-token", "guess")]
    pretender.create(PERSON, "random")
    page = PageSocket(server.site, header=["X-Forwarded-For: 10.9.9.9"])
    page.call("CreateGame", seats=[{}, {"player": "random"}])
    assert telnet_game(server.port("telnet"), source="127.0.0.2")[1]
    gateway = Server(box.start("gateway", "--telnet", "127.0.0.1:0", "--easy", STEADY,
                               *server.as_operator), ["telnet"])
    assert telnet_game(gateway.port("telnet"), source="127.0.0.3")[1]
    openers = [line.split()[-1] for line in server.log().splitlines() if "was opened by" in line]
    assert openers == ["127.0.0.1", "127.0.0.1", "127.0.0.2", "127.0.0.3"]


def test_a_trusted_proxy_is_believed_only_about_the_hop_that_it_added(box):
    server = Served(box, "--trusted-proxy", "127.0.0.1", "--trusted-proxy", "10.0.0.1")
    for hops, sender in [("6.6.6.6, 10.1.1.1", "10.1.1.1"), ("10.2.2.2:555,10.0.0.1", "10.2.2.2"),
                         ("2001:db8::7", "2001:db8::"), ("6.6.6.6, unknown", "127.0.0.1")]:
        page = PageSocket(server.site, header=[f"X-Forwarded-For: {hops}"])
        game = page.call("CreateGame", seats=[{}, {"player": "random"}])["gameId"]
        wait_until(lambda: f"game {game} of reversi was opened by {sender}\n" in server.log())
    failed = box.run("serve", "--http", "127.0.0.1:0", "--trusted-proxy", "nginx", status=2)
    assert "'nginx' is not an IP address" in failed.stderr


def test_grpc_on_the_wildcard_takes_ipv4_and_ipv6(box):
    port = Server(box.start("serve", "--grpc", "0.0.0.0:0"), ["grpc"]).port("grpc")
    has_ipv6 = Path("/proc/net/if_inet6")
    hosts = ["127.0.0.1"] + ["[::1]"] * (has_ipv6.exists() and " lo" in has_ipv6.read_text())
    for host in hosts:
        box.run("games", "list", "--referee", f"{host}:{port}")


@pytest.mark.parametrize("proxied", [False, True])
def test_a_class_of_300_in_browsers_fits_the_defaults(box, proxied):
    allow_many_sockets()
    server = Served(box, *(["--trusted-proxy", "127.0.0.1"] if proxied else []))
    pages = []
    for number in range(300):
        address = f"10.0.{number // 200}.{number % 200 + 1}"
        for _ in range(8):
            assert fetch(server.site, "/watch", "HEAD",
                         **{"X-Forwarded-For": address}).status != 429
        page = PageSocket(server.site, header=[f"X-Forwarded-For: {address}"])
        for _ in range(2):
            created = page.call("CreateGame", seats=[{}, {"player": "random"}])
        seat = {"gameId": created["gameId"], "seatToken": created["tickets"][0]["seatToken"]}
        assert next(page.responses(page.start("WatchGame", **seat)))
        pages.append(page)
    assert server.quota("used", "streams") == 300
    assert "refused" not in server.log() and "make room" not in server.log()
