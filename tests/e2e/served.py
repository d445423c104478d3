"""A server with all its listeners, as its operator sees it."""
import re
import resource

import grpc

from api import Referee
from harness import PATIENCE, Server
from web_client import fetch

LISTENERS = ("grpc", "telnet", "http")


class Served(Server):
    def __init__(self, box, *flags, open_files=None, stderr=None):
        def limit():
            if open_files:
                resource.setrlimit(resource.RLIMIT_NOFILE, (open_files, open_files))

        self.log_file = box.path / "log"
        listen = [f"--{name}=127.0.0.1:0" for name in LISTENERS]
        with self.log_file.open("w") as log:
            process = box.start("serve", *listen, "--token-file", "token", *flags,
                                stderr=stderr or log, preexec_fn=limit)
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
