"""A bad line between a client and a server."""
import select
import socket
import threading
from contextlib import suppress

from harness import PATIENCE


def dropping_the_first_connection(address):
    """An address that hangs up on its first caller, and puts the second through to the server."""
    host, port = address.rsplit(":", 1)
    listener = socket.create_server(("127.0.0.1", 0))
    listener.settimeout(PATIENCE)

    def relay():
        with listener, suppress(OSError):
            listener.accept()[0].close()
            with listener.accept()[0] as near, socket.create_connection((host, port)) as far:
                while True:
                    source = select.select([near, far], [], [])[0][0]
                    if not (data := source.recv(65536)):
                        return
                    (far if source is near else near).sendall(data)

    threading.Thread(target=relay, daemon=True).start()
    return f"127.0.0.1:{listener.getsockname()[1]}"
