"""Speaks to the web bridge as the page does."""
import http.client
import itertools
import json

import websocket

from harness import PATIENCE


class CallError(Exception):
    """Its text is "KIND message"."""


def fetch(address, path, method="GET", body=None, **headers):
    connection = http.client.HTTPConnection(address, timeout=PATIENCE)
    connection.request(method, path, body, headers)
    response = connection.getresponse()
    response.text = response.read().decode(errors="replace")
    connection.close()
    return response


class PageSocket:
    def __init__(self, address, tls=None, **options):
        self.socket = websocket.create_connection(
            f"{'wss' if tls else 'ws'}://{address}/api/v1/socket", timeout=PATIENCE,
            skip_utf8_validation=True, http_no_proxy=["*"], sslopt={"context": tls}, **options)
        self.ids = itertools.count(1)

    def start(self, method, **request):
        number = next(self.ids)
        self.socket.send(f"{number} {method} {json.dumps(request)}")
        return number

    def responses(self, number):
        """Those of one call, until it ends. The frames of other calls are dropped."""
        while True:
            whose, verb, body = (self.socket.recv().split(" ", 2) + [""])[:3]
            if int(whose) != number:
                continue
            if verb == "error":
                raise CallError(body)
            if verb == "end":
                return
            yield json.loads(body)

    def call(self, method, **request):
        [response] = self.responses(self.start(method, **request))
        return response
