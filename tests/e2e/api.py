"""The referee's gRPC API, as an outside program sees it."""
import importlib
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import partial

import grpc
import pytest

from harness import PATIENCE, SOURCE

_stubs = tempfile.TemporaryDirectory()
_protos = sorted((SOURCE / "proto" / "arbiter" / "v1").glob("*.proto"))
subprocess.run(["protoc", f"-I{SOURCE / 'proto'}", f"--python_out={_stubs.name}", *_protos],
               check=True)
sys.path.insert(0, _stubs.name)
messages = {path.stem: importlib.import_module(f"arbiter.v1.{path.stem}_pb2") for path in _protos}

record = messages["record"]
methods = {method.name: method for module in messages.values()
           for service in module.DESCRIPTOR.services_by_name.values() for method in service.methods}
PERSON = {"kind": record.SEAT_KIND_PERSON}
PROGRAM = {"kind": record.SEAT_KIND_PROGRAM}
# gRPC 1.51 reads errno too late after connect(), and so now and then takes a good connection for a
# failed one (grpc/grpc#35064). Nothing has been sent by then, so the call can be made again.
MISREAD_CONNECT = re.compile("failed to connect to all addresses.*Invalid argument")


@contextmanager
def refused(code, words=""):
    """Expects a call to fail with the named status code, and a message that has the words."""
    with pytest.raises(grpc.RpcError) as failure:
        yield
    assert failure.value.code() == grpc.StatusCode[code], failure.value.details()
    assert words in failure.value.details()


class Referee:
    """Any method by its name, with the request's fields as keywords."""

    def __init__(self, server, token=None, channel=None):
        self.channel = channel or grpc.insecure_channel(server.addresses["grpc"])
        self.metadata = [("authorization", f"Bearer {token}")] if token else []

    def __getattr__(self, name):
        module, service = next((module, service) for module in messages.values()
                               for service in module.DESCRIPTOR.services_by_name.values()
                               if name in service.methods_by_name)
        request, response = getattr(module, name + "Request"), getattr(module, name + "Response")
        streams = service.methods_by_name[name].server_streaming
        method = (self.channel.unary_stream if streams else self.channel.unary_unary)(
            f"/{service.full_name}/{name}", request.SerializeToString, response.FromString)
        send = partial(method, metadata=self.metadata, timeout=PATIENCE)

        def call(**fields):
            try:
                return send(request(**fields))
            except grpc.RpcError as error:
                if not MISREAD_CONNECT.match(error.details()):
                    raise
            return send(request(**fields), wait_for_ready=True)

        return call

    def create(self, *seats, **fields):
        """A Seat for each ticket of a new game. A seat given as text is a hosted player."""
        specs = [{"player": seat} if isinstance(seat, str) else seat for seat in seats]
        created = self.CreateGame(seats=specs, **fields)
        return [Seat(self, created.game_id, ticket.seat_token) for ticket in created.tickets]


class Seat:
    """Any method that takes a game id and a seat token."""

    def __init__(self, referee, game_id, token):
        self.referee, self.game_id, self.token = referee, game_id, token

    def __getattr__(self, name):
        method = getattr(self.referee, name)
        return lambda **fields: method(game_id=self.game_id, seat_token=self.token, **fields)

    def view(self, **fields):
        return self.GetGame(**fields).game

    def move(self, text):
        return self.MakeMove(turn=self.view().turn, move=text)

    def play_out(self, choose=lambda view: view.legal_moves[0]):
        """The last view, once the game has stopped."""
        answered = None
        for update in self.WatchGame():
            view = update.game
            if view.legal_moves and view.turn != answered:
                answered = view.turn
                self.MakeMove(turn=view.turn, move=choose(view))
        return view


def operator(box, server):
    """For a server that uses the sandbox's default database."""
    return Referee(server, (box.path / "xdg/arbiter/arbiter.db.token").read_text().strip())
