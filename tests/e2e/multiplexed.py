"""MultiplexService, as an outside program sees it."""
import collections
import itertools
import queue

import grpc

from api import messages
from harness import PATIENCE

wire = messages["multiplex_service"]
games = messages["game_service"]
CODES = {code.value[0]: code.name for code in grpc.StatusCode}


class Multiplexed:
    def __init__(self, referee):
        self.outbox = queue.Queue()
        self.stream = referee.channel.stream_stream(
            "/arbiter.v1.MultiplexService/Multiplex", wire.MultiplexRequest.SerializeToString,
            wire.MultiplexResponse.FromString)(
                iter(self.outbox.get, None), metadata=referee.metadata, timeout=PATIENCE)
        self.ids = itertools.count(1)
        self.methods = {}
        self.received = collections.defaultdict(collections.deque)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.outbox.put(None)
        self.stream.cancel()

    def send(self, **fields):
        self.outbox.put(wire.MultiplexRequest(**fields))

    def call(self, method, metadata=None, **fields):
        """Begins it, and returns its id."""
        number = next(self.ids)
        self.methods[number] = method
        request = getattr(games, method + "Request")(**fields).SerializeToString()
        self.send(calls=[dict(id=number, method=method, request=request, metadata=metadata)])
        return number

    def next(self, number):
        """The call's next response or, after the last, the name of its status."""
        while not self.received[number]:
            for reply in next(self.stream).replies:
                kind = getattr(games, self.methods.get(reply.id, "MakeMove") + "Response")
                self.received[reply.id].extend(map(kind.FromString, reply.responses))
                if reply.HasField("status"):
                    self.received[reply.id].append(CODES[reply.status])
        return self.received[number].popleft()

    def watch(self, seat, **fields):
        return self.call("WatchGame", game_id=seat.game_id, seat_token=seat.token, **fields)

    def views(self, number):
        while not isinstance(update := self.next(number), str):
            yield update.game

    def move(self, seat, turn, move):
        """The name of its status."""
        number = self.call("MakeMove", game_id=seat.game_id, seat_token=seat.token, turn=turn,
                           move=move)
        first = self.next(number)
        return first if isinstance(first, str) else self.next(number)
