#!/usr/bin/python3
"""A bot that plays one game at an Arbiter referee, over gRPC. Change choose() to make it yours.

Example: bot.py 127.0.0.1:7050 --against medium
"""
import argparse
import contextlib
import random
import sys

import grpc

from arbiter.v1 import game_pb2, record_pb2
from arbiter.v1 import game_service_pb2 as api
from arbiter.v1.game_service_pb2_grpc import GameServiceStub

CORNERS = {"a1", "h1", "a8", "h8"}

CHANNEL_OPTIONS = [
    ("grpc.enable_http_proxy", 0),  # or $http_proxy would get even the calls to this machine
    ("grpc.keepalive_time_ms", 30_000),  # so that a referee that goes silent is noticed
    ("grpc.http2.max_pings_without_data", 0),
]


def choose(view: game_pb2.GameView) -> str:
    """One of view.legal_moves. view.view is the position, and view.seats has the clocks."""
    moves: list[str] = list(view.legal_moves)
    corners = [move for move in moves if view.game == "reversi" and move in CORNERS]
    return random.Random(view.seed + view.turn).choice(corners or moves)


def wait_for(referee: GameServiceStub) -> None:
    """Lets gRPC try again if it fails to connect. If the referee is away, the next call says so."""
    with contextlib.suppress(grpc.RpcError):
        referee.ListGameTypes(api.ListGameTypesRequest(), wait_for_ready=True, timeout=3)


def sit_down(referee: GameServiceStub, game: str, name: str, against: str) -> tuple[int, str]:
    """A game's id, and the token of our seat in it."""
    kind = record_pb2.SEAT_KIND_PROGRAM
    if not against:
        joined = referee.JoinQueue(api.JoinQueueRequest(game=game, kind=kind, name=name))
        return joined.game_id, joined.ticket.seat_token
    seats = [api.SeatSpec(kind=kind, name=name), api.SeatSpec(player=against)]
    created = referee.CreateGame(api.CreateGameRequest(game=game, seats=seats))
    return created.game_id, created.tickets[0].seat_token


def play(referee: GameServiceStub, game_id: int, token: str) -> game_pb2.GameView:
    """Answers each of our turns, and returns the last view."""
    view = game_pb2.GameView()
    for update in referee.WatchGame(api.WatchGameRequest(game_id=game_id, seat_token=token)):
        answered = view.legal_moves and view.turn == update.game.turn
        view = update.game
        if answered or not view.legal_moves:
            continue
        try:
            referee.MakeMove(api.MakeMoveRequest(
                game_id=game_id, seat_token=token, turn=view.turn, move=choose(view)))
        except grpc.RpcError as error:
            # The game ended while we thought. The next update says how.
            if error.code() != grpc.StatusCode.FAILED_PRECONDITION:
                raise
    return view


def describe(view: game_pb2.GameView) -> str:
    result = view.result
    if view.status != record_pb2.STATUS_OVER:
        return f"game {view.id}: suspended"
    verdict = f"{view.seats[result.winner].name} won" if result.HasField("winner") else "no winner"
    scores = "-".join(f"{score:g}" for score in result.scores)
    return f"game {view.id}: {verdict}, {result.reason or scores}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("referee", metavar="HOST:PORT")
    parser.add_argument("--game", default="reversi")
    parser.add_argument("--name", default="python-bot")
    parser.add_argument("--against", default="", metavar="PLAYER",
                        help="one of the referee's players; by default, the next program to join")
    flags = parser.parse_args()
    try:
        with grpc.insecure_channel(flags.referee, CHANNEL_OPTIONS) as channel:
            referee = GameServiceStub(channel)
            wait_for(referee)
            game_id, token = sit_down(referee, flags.game, flags.name, flags.against)
            print(describe(play(referee, game_id, token)))
    except grpc.RpcError as error:
        sys.exit(f"bot.py: {error.details()}")
    except KeyboardInterrupt:
        sys.exit("bot.py: interrupted")


if __name__ == "__main__":
    main()
