"""What a stranger may and may not do at a referee."""
import socket
import stat

import grpc
import pytest

from api import PERSON, Referee, Seat, operator, record, refused
from harness import BUILD, PATIENCE
from players import FAULTY
from relay import dropping_the_first_connection

RANDOM = BUILD / "lib/arbiter/plugins/random.so"
LISTENERS = ["grpc", "telnet", "http"]


def test_paths_and_commands_need_the_operators_token(box):
    server = box.serve()
    for player in (str(RANDOM), "../plugins/random", f"gtp:cmd=touch {box.path}/ran",
                   f"nboard:cmd=touch {box.path}/ran", "course:host=127.0.0.1,port=1"):
        with refused("PERMISSION_DENIED"):
            Referee(server).create(PERSON, player)
    assert not (box.path / "ran").exists()
    assert operator(box, server).create(PERSON, str(RANDOM))
    assert stat.S_IMODE((box.path / "xdg/arbiter/arbiter.db.token").stat().st_mode) == 0o600


def test_only_a_seats_holder_or_the_operator_touches_its_game(box):
    server = box.serve()
    stranger = Referee(server)
    person, = stranger.create({"name": "ada"}, "random")
    other, = stranger.create(PERSON, "random")
    for token in ("", "guess", other.token):
        seat = Seat(stranger, person.game_id, token)
        for method in (seat.MakeMove, seat.ResignGame, seat.AbortGame, seat.UndoMove,
                       seat.LeaveGame, seat.ResumeGame, seat.GetHint, seat.GetRecord):
            with refused("PERMISSION_DENIED"):
                method()
    with refused("PERMISSION_DENIED"):
        stranger.SetLevel(name="ada", level=9)
    with refused("PERMISSION_DENIED", "not this referee's"):
        Referee(server, "guess").ListGames()
    operator(box, server).AbortGame(game_id=person.game_id)
    assert person.view().result.ending == record.ENDING_ABORTED


def test_games_streams_and_messages_have_limits(box):
    referee = Referee(box.serve("--max-games", 2, "--max-streams", 3))
    person, _ = [referee.create(PERSON, "random")[0] for _ in range(2)]
    with refused("RESOURCE_EXHAUSTED", "2 open games"):
        referee.create(PERSON, "random")
    streams = []
    with refused("RESOURCE_EXHAUSTED", "3 open streams"):
        for _ in range(4):
            streams.append(person.WatchGame())
            next(streams[-1])
    person.move("f5")
    with refused("RESOURCE_EXHAUSTED"):
        person.MakeMove(move="a" * (17 << 20))


def test_a_visitor_cannot_fill_the_referee_with_games_between_plugins(box):
    server = box.serve("--plugins", FAULTY)
    sleeper = {"player": "sleeps:target=100000", "clock": {"bank_us": 600_000_000}}
    for _ in range(8):
        Referee(server).create(sleeper, "random")
    with refused("RESOURCE_EXHAUSTED", "8 games"):
        Referee(server).create(sleeper, "random")
    operator(box, server).create(sleeper, "random")


def test_a_command_tries_again_when_its_first_connection_fails(box):
    server = box.serve()
    Referee(server).create(PERSON, "random")
    address = dropping_the_first_connection(server.addresses["grpc"])
    assert len(box.json("games", "list", "--referee", address)["games"]) == 1


def test_grpc_can_be_served_over_tls(box):
    server = box.serve(*box.tls_flags())
    address = server.addresses["grpc"]
    trust = grpc.ssl_channel_credentials((box.path / "cert").read_bytes())
    assert Referee(server, channel=grpc.secure_channel(address, trust)).create(PERSON, "random")
    box.run("games", "list", "--referee", address, "--tls-ca", "cert")
    assert "cannot reach" in box.run("games", "list", "--referee", address, status=1).stderr


@pytest.mark.parametrize("command, words", [
    ("serve --grpc 127.0.0.1:0 --tls-cert empty --tls-key key", "empty holds no certificate"),
    ("serve --grpc 127.0.0.1:0 --tls-cert key --tls-key cert", "key holds no certificate"),
    ("serve --grpc 127.0.0.1:0 --tls-cert cert --tls-key empty", "empty holds no private key"),
    ("games list --referee 127.0.0.1:0 --tls-ca empty", "empty holds no certificate"),
])
def test_an_empty_or_misplaced_pem_file_is_named(box, command, words):
    (box.path / "empty").touch()
    for name, label in ("cert", "CERTIFICATE"), ("key", "EC PRIVATE KEY"):
        (box.path / name).write_text(f"-----BEGIN {label}-----\n-----END {label}-----\n")
    assert words in box.run(*command.split(), status=1).stderr


def test_health_and_reflection_are_offered(box):
    channel = Referee(box.serve()).channel
    serving = b"\x08\x01"
    assert channel.unary_unary("/grpc.health.v1.Health/Check")(b"", timeout=PATIENCE) == serving
    reflect = channel.stream_stream(
        "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo")
    list_services = b"\x3a\x00"
    assert b"arbiter.v1.GameService" in next(reflect(iter([list_services]), timeout=PATIENCE))


@pytest.mark.parametrize("listener", LISTENERS)
def test_a_port_in_use_stops_the_server_with_one_message(box, listener):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        flags = [f"--{name}={address if name == listener else 0}" for name in LISTENERS]
        result = box.run("serve", *flags, status=1)
    assert result.stdout == "" and len(result.stderr.splitlines()) == 1
    assert address in result.stderr and "in use" in result.stderr
