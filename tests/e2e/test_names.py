"""A claimed name is refused without its key, by every route."""
import shutil
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from api import PROGRAM, Referee, operator, refused
from course import Peer
from harness import SOURCE, Sandbox

KEY, OTHER_KEY = "ab" * 16, "cd" * 16
RESIGN = "f5\nresign\n"


@pytest.fixture
def server(box):
    return box.serve(listeners=("grpc", "telnet"))


@pytest.fixture
def laptop(tmp_path_factory):
    """Another device, with a data folder of its own."""
    sandbox = Sandbox(tmp_path_factory.mktemp("laptop"))
    yield sandbox
    sandbox.close()


def ways_to_play(referee):
    """Each takes a name and keys."""
    def invited(name, keys):
        created = referee.CreateGame(seats=[{}, {"open": True}])
        referee.JoinGame(game_id=created.game_id, invitation=created.invitations[0].code,
                         name=name, name_keys=keys)

    def restored(seat):
        def restore(name, keys):
            saved = referee.create({}, "random")[0].GetRecord().record
            saved.seats[seat].name = name
            referee.RestoreGame(record=saved, name_keys=keys)
        return restore

    def created(seat):
        return lambda name, keys: referee.create({}, {**seat, "name": name}, name_keys=keys)

    def queued(name, keys):
        referee.JoinQueue(name=name, name_keys=keys)

    return [created({}), created(PROGRAM), created({"player": "random"}), created({"open": True}),
            invited, queued, queued, restored(0), restored(1)]


def test_every_way_to_a_seat_needs_the_key_even_for_the_operator(box, server):
    visitor = Referee(server)
    assert visitor.ClaimName(name="ada", key=KEY).newly_claimed
    assert not visitor.ClaimName(name="ada", key=KEY).newly_claimed
    for referee in visitor, operator(box, server):
        for play in ways_to_play(referee):
            for keys in [], [""], [OTHER_KEY]:
                with refused("PERMISSION_DENIED", "'ada' is claimed"):
                    play("ada", keys)
            play("ada", [OTHER_KEY, KEY.upper()])
            play("bob", [])
    stored = b"".join(path.read_bytes() for path in box.path.glob("xdg/arbiter/arbiter.db*"))
    assert b"ada" in stored and KEY.encode() not in stored


def test_a_name_that_only_looks_different_is_the_same_name(server):
    referee = Referee(server)
    for name in "Lily Ann", "Émile", "BOB":
        referee.ClaimName(name=name, key=KEY)
    for name in ("lily ann", "LILY ANN", " Lily  Ann ", "Lily\u00a0Ann", "Li1y Ann", "LiIy Ann",
                 "Lily \u0410nn", "\uff2cily Ann", "Lily Ann\u3164", "Lily Ann\u2800", "éMILE",
                 "E\u0301mile", "\u0412\u041e\u0412", "b0b", "B\u00adOB"):
        with pytest.raises(grpc.RpcError, match="claimed|printable"):
            referee.create({"name": name}, "random")
        with pytest.raises(grpc.RpcError, match="claimed|printable"):
            referee.ClaimName(name=name, key=OTHER_KEY)
    for name in "Lily Anne", "Emile", "Rob", "Ila", "Lia":
        assert referee.ClaimName(name=name, key=OTHER_KEY).newly_claimed


def test_one_of_many_who_claim_a_name_at_once_gets_it(server):
    def claims(number):
        try:
            return Referee(server).ClaimName(name="ada", key=f"{number:032x}").newly_claimed
        except grpc.RpcError as error:
            assert error.code() == grpc.StatusCode.PERMISSION_DENIED
            return False

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(claims, range(16))) == 1


def test_a_visitor_claims_few_names_and_the_rest_can_still_be_played(box, server):
    def claim_all(source, count):
        peer = Peer(server.port("telnet"), source=source)
        return [answer(peer, f"claim {source}-{number}")[0] for number in range(count)]

    assert claim_all("127.0.0.2", 21) == ["OK"] * 20 + ["ILLEGAL"]
    assert claim_all("127.0.0.3", 1) == ["OK"]
    visitor = Referee(server)
    for number in range(20):
        visitor.ClaimName(name=f"squat{number}", key=KEY)
    with refused("RESOURCE_EXHAUSTED", "20 new names a day"):
        visitor.ClaimName(name="ada", key=KEY)
    assert not visitor.ClaimName(name="squat0", key=KEY).newly_claimed
    visitor.create({"name": "ada"}, "random", name_keys=[KEY])
    assert operator(box, server).ClaimName(name="ada", key=KEY).newly_claimed


def test_play_goes_on_unclaimed_once_a_neighbour_has_used_up_the_days_names(box, laptop, server):
    def squat(connection):
        own = [("grpc.use_local_subchannel_pool", 1)]
        with grpc.insecure_channel(server.addresses["grpc"], own) as channel:
            for number in range(20):
                Referee(server, None, channel).ClaimName(name=f"{connection}-{number}", key=KEY)

    with ThreadPoolExecutor(10) as pool:
        list(pool.map(squat, range(100)))
    there = ("--referee", server.addresses["grpc"])
    assert "2000 new names a day" in laptop.run("players", "claim", "ada", *there, status=1).stderr
    laptop.run("play", "--as", "ada", *there, typed=RESIGN)
    assert box.json("players", "show", "ada")["losses"] == 1


def test_a_key_must_not_be_a_password(server):
    for key in "", "secret", "z" * 32:
        with refused("INVALID_ARGUMENT", "32 hexadecimal digits"):
            Referee(server).ClaimName(name="ada", key=key)


def test_only_the_operator_releases_a_name_and_its_record_stays(box, laptop, server):
    there = ("--referee", server.addresses["grpc"])
    laptop.run("play", "--as", "ada", *there, typed=RESIGN)
    assert "operator" in laptop.run("players", "release", "ada", *there, status=1).stderr
    assert "not claimed" in box.run("players", "release", "bob", status=1).stderr
    box.run("players", "release", "ADA")
    box.run("play", "--as", "ada", *there, typed=RESIGN)
    assert "claimed" in laptop.run("play", "--as", "ada", *there, status=1).stderr
    assert box.json("players", "show", "ada")["losses"] == 2


def test_whoever_had_a_released_name_cannot_resign_its_suspended_games(box, server):
    referee = Referee(server)
    referee.ClaimName(name="ada", key=KEY)
    seat, = referee.create({"name": "ada"}, "adaptive", name_keys=[KEY])
    seat.move("f5")
    seat.LeaveGame()
    box.run("players", "release", "ada")
    for action in seat.ResumeGame, seat.ResignGame:
        with refused("PERMISSION_DENIED", "not a seat token"):
            action()
    assert operator(box, server).ResumeGame(game_id=seat.game_id).tickets


def test_play_claims_a_name_whose_key_can_be_carried_to_another_device(box, laptop, server):
    there = ("--referee", server.addresses["grpc"])
    box.run("play", "--as", "ada", typed=RESIGN)
    box.run("play", "--as", "Ada", *there, typed=RESIGN)
    said = laptop.run("play", "--as", "ada", *there, status=1).stderr
    assert "'ada' is claimed" in said and "players claim ada --key KEY" in said
    join = ("join", "random", "--as", "ada", "--against", "random", *there)
    assert "claimed" in laptop.run(*join, status=1).stderr
    assert "claimed" in laptop.run("play", "--as", "eve", "--against", "human:name=ada", *there,
                                   status=1).stderr

    key = box.json("players", "claim", "ada")["key"]
    assert "not the key" in box.run("players", "claim", "ada", "--key", KEY, status=1).stderr
    assert box.json("players", "claim", "ada")["key"] == key
    laptop.run("players", "claim", "ada", "--key", key, *there)
    laptop.run("play", "--as", "ada", *there, typed=RESIGN)
    laptop.run(*join)
    assert box.json("players", "show", "ada")["losses"] == 3
    assert {path.stat().st_mode & 0o777 for path in box.path.glob("xdg/*/names/*/*")} == {0o600}


def test_a_game_that_someone_else_saved_goes_on_under_ones_own_name(box, laptop, server):
    box.run("play", "--as", "ada", typed="f5\nsave game.save\nquit\n")
    box.run("players", "claim", "adaptive")
    laptop.run("play", "--as", "bob", "--resume", box.path / "game.save",
               "--referee", server.addresses["grpc"], typed="resign\n")
    box.run("play", "--as", "ada", "--resume", "game.save", typed="resign\n")
    assert [box.json("players", "show", name)["losses"] for name in ("ada", "bob")] == [1, 1]


def test_a_name_from_version_1_is_free_until_it_is_claimed(box):
    shutil.copy(SOURCE / "tests/compat/v1/games.db", box.path)
    referee = Referee(box.serve("--db", "games.db"))
    before = referee.GetProfile(name="Ada")
    assert before.known and not before.needs_key
    referee.create({"name": "Ada"}, "random")
    box.run("players", "claim", "Ada", "--db", "games.db")
    after = referee.GetProfile(name="Ada")
    assert after.needs_key and after.profile == before.profile


def test_a_name_that_is_claimed_before_the_first_move_is_not_blamed_on_the_ai(box):
    port = box.serve("--easy", "random", listeners=("telnet",)).port("telnet")
    early, owner = Peer(port), Peer(port)
    answer(early, "name bob")
    answer(owner, "claim bob")
    early.send("local-AI", "easy", "e3")
    assert "the name 'bob' is claimed" in early.rest()[-1]


def answer(peer, command):
    """The first line that is not a comment, and the comments before it."""
    peer.send(command)
    comments = []
    while (line := peer.line()).startswith(";"):
        comments.append(line)
    return line, comments


@pytest.mark.parametrize("mode", ["local-AI", "wait-human"])
def test_telnet_claims_a_name_and_plays_under_it_with_the_key(server, mode):
    ada, again = Peer(server.port("telnet")), Peer(server.port("telnet"))
    said, comments = answer(ada, "claim ada")
    assert said == "OK" and comments[-1].startswith("; key ")
    for refused_command in "name ADA", "claim ada":
        assert answer(again, refused_command)[0] == "ILLEGAL"
    assert answer(again, f"key {KEY}")[0] == "OK" and answer(again, "name ada")[0] == "ILLEGAL"
    assert answer(again, comments[-1][2:])[0] == "OK" and answer(again, "name ada")[0] == "OK"

    if mode == "local-AI":
        assert answer(again, mode)[0] == "WHITE" and answer(again, "e3")[0] == "OK"
    else:
        assert answer(ada, "name bob")[0] == "OK"
        ada.send(mode)
        assert answer(again, mode)[0] in ("WHITE", "BLACK")
    assert len(Referee(server).ListGames(name="ada").games) == 1


def test_the_course_client_gives_a_key(box, server):
    Referee(server).ClaimName(name="ada", key=KEY)
    client = ("127.0.0.1", server.port("telnet"), "--mode", "local-AI", "--name", "ada")
    said = box.run(*client, program="arbiter-client", typed="e3\nresign\n", status=1)
    assert "claimed" in said.stdout + said.stderr
    box.run(*client, "--key", KEY, program="arbiter-client", typed="e3\nresign\n")
    assert box.json("players", "show", "ada")["losses"] == 1
