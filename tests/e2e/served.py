"""A server with all its listeners, as its operator sees it, and visitors for it."""
import os
import re
import resource
import socket

import grpc

from api import PERSON, Referee, record
from course import Peer
from harness import PATIENCE, Server
from web_client import fetch

LISTENERS = ("grpc", "telnet", "http")
OPEN_SEATS = [{"open": True}, {"open": True}]
WELL = (200, "ok", True)
HTTP2_GREETING = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\4\0\0\0\0\0"


class Served(Server):
    def __init__(self, box, *flags, open_files=None, stderr=None):
        # Not in a preexec_fn, which can hang in the fork of a process that has used gRPC.
        cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[:2]))  # each needs files
        limits = ("prlimit", f"--nofile={open_files}", "taskset", "-c", cores) if open_files else ()
        self.log_file = box.path / "log"
        listen = [f"--{name}=127.0.0.1:0" for name in LISTENERS]
        with self.log_file.open("w") as log:
            process = box.start("serve", *listen, "--token-file", "token", *flags,
                                stderr=stderr or log, under=limits)
        super().__init__(process, LISTENERS)
        self.site = self.addresses["http"]
        self.token = (box.path / "token").read_text().strip()
        self.as_operator = ("--referee", self.addresses["grpc"], "--token-file", "token")

    def caller(self, token=None):
        """With a connection of its own."""
        own = [("grpc.use_local_subchannel_pool", 1)]
        return Referee(self, token, grpc.insecure_channel(self.addresses["grpc"], own))

    def log(self):
        return self.log_file.read_text()

    def metric(self, name):
        text = fetch(self.site, "/metrics", Authorization=f"Bearer {self.token}").text
        found = re.search(rf"^{re.escape(name)} (\S+)$", text, re.M)
        return float(found[1]) if found else 0

    def quota(self, figure, name):
        return self.metric(f'arbiter_quota_{figure}{{quota="{name}"}}')

    def health(self):
        """What /healthz says, and whether gRPC's health service says SERVING."""
        page = fetch(self.site, "/healthz")
        with self.caller().channel as channel:
            check = channel.unary_unary("/grpc.health.v1.Health/Check")
            return page.status, page.text.strip(), check(b"", timeout=PATIENCE) == b"\x08\x01"


def allow_many_sockets():
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)


def finished_game(referee):
    person, = referee.create(PERSON, "random", seed=1)
    assert person.play_out().status == record.STATUS_OVER
    return person.game_id


def idle_connection(server, listener="grpc", source="127.0.0.1"):
    address = ("127.0.0.1", server.port(listener))
    connection = socket.create_connection(address, PATIENCE, (source, 0))
    if listener == "grpc":
        connection.sendall(HTTP2_GREETING)
    return connection


def telnet_game(port, source="127.0.0.1"):
    """A client that has made a move, and whether it got its game."""
    peer = Peer(port, greeted=False, source=source)
    peer.send("local-AI", "easy", "e3")
    return peer, [peer.line() for _ in range(5)] == ["WELCOME", "WHITE", "OK", "OK", "f3"]
