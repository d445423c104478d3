"""An arena's accounts: codes, tokens, the class list, teams and the staff."""
import fcntl
import socket
import stat
import subprocess
from contextlib import suppress

import grpc
import pytest

from api import Referee, refused
from arenas import CRASHES, FUTURE, GOOD, PAST, ROSTER, Arena, arena_file, csv_rows, messages
from harness import Server

SIOCGIFADDR = 0x8915


def test_a_code_works_once_however_it_is_typed_and_only_hashes_are_stored(box):
    arena = Arena(box)
    code = arena.codes["ada"]
    typed = " " + code.lower().replace("-", " ").replace("0", "o").replace("1", "l") + "\n"
    ada = arena.sign_in(typed)
    assert [account.name for account in ada.api.GetSession().accounts] == ["Ada Example"]
    for wrong in (code, "", "-"):
        with refused("PERMISSION_DENIED", "wrong, or has been used"):
            arena.sign_in(wrong)
    stored = b"".join(path.read_bytes() for path in box.path.glob("xdg/arbiter/arbiter.db*")
                      if path.is_file())
    assert b"Bob Example" in stored
    for secret in (ada.token[-32:], arena.codes["bob"], arena.codes["bob"].replace("-", "")):
        assert secret.encode() not in stored


def test_only_wrong_codes_use_up_an_address(box):
    arena = Arena(box, roster="id\n" + "\n".join(f"s{number}" for number in range(40)))
    for number in range(39):
        assert arena[f"s{number}"].token
    answers = []
    for guess in range(200):
        with pytest.raises(grpc.RpcError) as failure:
            arena.sign_in(f"AAAA-AAAA-AAAA-{guess:04}")
        answers.append(failure.value.code())
    assert answers[:20] == 20 * [grpc.StatusCode.PERMISSION_DENIED]
    assert answers.count(grpc.StatusCode.RESOURCE_EXHAUSTED) > 100
    own = grpc.insecure_channel(arena.server.addresses["grpc"],
                                [("grpc.use_local_subchannel_pool", 1)])
    assert Referee(arena.server, channel=own).SignIn(code=arena.codes["s39"]).token


def test_a_lost_code_a_second_device_and_signing_out_everywhere(box):
    arena = Arena(box)
    lost = arena.codes["ada"]
    laptop = arena.sign_in(arena.json("code", "ADA")["code"])
    with refused("PERMISSION_DENIED"):
        arena.sign_in(lost)
    phone, tablet = (arena.sign_in(laptop.IssueCode().account.code) for _ in range(2))
    tablet.api.SignOut()
    with refused("PERMISSION_DENIED", "nor that of anyone who is signed in"):
        tablet.ListVersions()
    spare = phone.IssueCode().account.code
    assert laptop.entrant().name == "Ada Example"
    arena.run("sign-out", "ada")
    for attempt in (laptop.ListVersions, phone.ListVersions, lambda: arena.sign_in(spare)):
        with refused("PERMISSION_DENIED"):
            attempt()


def test_an_assistant_helps_students_and_cannot_become_an_instructor(box):
    arena = Arena(box)
    assistant = arena.sign_in(arena.json("add", "ta", "--role", "assistant")["code"])
    arena["ada"].upload()
    assert len(list(assistant.DownloadVersions())) == 1
    assert assistant.IssueCode(id="bob").account.code
    later = 5 * 10**12
    assert assistant.UpdateAccount(id="bob", extension_ms=later).account.deadline_ms == later
    for attempt in (lambda: assistant.IssueCode(id="instructor"),
                    lambda: assistant.SignOut(id="instructor"),
                    lambda: assistant.UpdateAccount(id="me", create=True,
                                                    role="ACCOUNT_ROLE_INSTRUCTOR"),
                    lambda: assistant.UpdateArena(deadline_ms=1),
                    lambda: assistant.StartFinal(early=True),
                    lambda: arena["ada"].IssueCode(id="bob"),
                    lambda: arena["ada"].UpdateAccount(id="ada", extension_ms=later),
                    lambda: arena["instructor"].UpdateArena(spec={}),
                    lambda: arena["instructor"].api.CreateArena()):
        with refused("PERMISSION_DENIED"):
            attempt()


def test_an_account_has_no_power_in_another_arena_and_one_token_can_hold_both(box):
    cup = Arena(box)
    plate = Arena(box, name="plate", beside=cup)
    plate["ada"].upload()
    for outsider in (cup["ada"], cup["instructor"]):
        with refused("PERMISSION_DENIED"):
            list(outsider.api.DownloadVersions(arena="plate", id="ada"))
    both = Referee(cup.server, cup["ada"].api.SignIn(code=plate.codes["bob"]).token)
    assert {(one.arena, one.id) for one in both.GetSession().accounts} == \
        {("cup", "ada"), ("plate", "bob")}


def test_a_front_end_with_the_token_may_say_who_is_signed_in(box):
    arena = Arena(box, roster="id,name,email\n1001,Ada Example,Ada@example.edu\n")

    def session(user, proof=arena.operator.token):
        caller = Referee(arena.server)
        caller.metadata = [("arbiter-client", "10.1.1.1 one"), ("arbiter-proxy-token", proof),
                           ("arbiter-user-bin", user)]
        return [account.id for account in caller.GetSession().accounts]

    assert session(b"ada@EXAMPLE.edu") == session(b"1001") == ["1001"]
    assert session(b"instructor") == []
    assert session(b"nobody") == session(b"") == session(b"1001", "guess") == []
    arena.run("drop", "1001")
    assert session(b"1001") == []


def own_address():
    """An address of this machine's that is not loopback, for the test's own servers."""
    with socket.socket() as asker:
        for _, name in socket.if_nameindex():
            with suppress(OSError):
                answer = fcntl.ioctl(asker, SIOCGIFADDR, name.encode().ljust(40, b"\0"))
                if answer[20] != 127:
                    return socket.inet_ntoa(answer[20:24])
    pytest.skip("this machine has no address but loopback")


def test_a_code_or_a_token_is_refused_in_the_clear_from_beyond_loopback(box):
    own = own_address()
    arena = Arena(box)
    token = arena["ada"].token

    def served(*flags):
        return Server(box.start("serve", "--grpc", f"{own}:0", "--token-file", "token", *flags),
                      ["grpc"]).addresses["grpc"]

    def caller(address, shown=None):
        channel = grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)])
        return Referee(None, shown, channel)

    plain = served()
    with refused("PERMISSION_DENIED", "only over TLS"):
        caller(plain).SignIn(code=arena.codes["bob"])
    with refused("PERMISSION_DENIED", "only over TLS"):
        caller(plain, token).GetSession()
    login = ["login", "--code", arena.codes["bob"], "--referee"]
    assert "was not sent" in box.run(*login, plain, status=1).stderr
    subprocess.run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes "
                   f"-subj /CN=test -addext subjectAltName=IP:{own} -keyout key -out cert",
                   shell=True, cwd=box.path, check=True, capture_output=True)
    box.run(*login, served("--tls-cert", "cert", "--tls-key", "key"), "--tls-ca", "cert")
    assert box.json("arena", "versions", "cup") == {"versions": []}
    for flags in (["--trusted-proxy", own], ["--allow-plain-sign-in"]):
        assert caller(served(*flags), token).GetSession().accounts


def test_login_keeps_the_token_private_and_never_spends_a_code_for_nothing(box):
    arena = Arena(box)
    login = ["login", "--referee", arena.server.addresses["grpc"], "--code", arena.codes["ada"]]
    box.run(*login, "--token-file", "no/such/folder", status=1)
    assert "would be lost" in box.run(*login, "--token-file", "token", status=1).stderr
    assert box.json(*login, "--token-file", "ada.token")["id"] == "ada"
    assert stat.S_IMODE((box.path / "ada.token").stat().st_mode) == 0o600
    box.run(*login, "--token-file", "ada.token", status=1)
    assert box.json("arena", "versions", "cup", *arena.remote("ada.token")) == {"versions": []}

    assert "arbiter login" in box.run("submit", "cup", "cup.toml", status=1).stderr
    box.run(*login[:-1], arena.codes["bob"])
    assert box.json("arena", "code", "cup")["id"] == "bob"
    box.run("logout", "cup")
    assert not list(box.path.glob("xdg/arbiter/logins/*"))


def test_a_late_joiner_gets_a_code_and_nobody_else_loses_theirs(box):
    arena = Arena(box)
    (box.path / "all.csv").write_bytes(
        ("Class list\r\n" + ROSTER + "dan,José Example\n").replace(",", ";").encode("cp1252"))
    accounts = arena.json("roster", "all.csv", "--codes", "codes.csv")["accounts"]
    assert [(one["id"], bool(one["code"])) for one in accounts] == \
        [("ada", False), ("bob", False), ("cat", False), ("dan", True)]
    assert csv_rows((box.path / "codes.csv").read_text()) == \
        [{"id": "dan", "name": "José Example", "code": accounts[3]["code"]}]
    again = arena.run("roster", "all.csv", "--codes", "codes.csv", status=1)
    assert "would be lost" in again.stderr
    assert not arena.load("id,name\neve,Eve Example\n").warnings
    assert arena["ada"].token and len(arena.statuses()) == 5
    (box.path / "bad.csv").write_text("id,name\nfay,Fay\ninstructor,Imposter\n")
    assert "bad.csv: 'Imposter' has the id" in arena.run("roster", "bad.csv", status=1).stderr
    assert len(arena.statuses()) == 5


def test_a_team_shares_its_versions_and_no_change_of_teams_loses_one(box):
    arena = Arena(box)
    ada, bob, cat = arena["ada"], arena["bob"], arena["cat"]
    bobs = bob.upload(GOOD + b"bob")
    cats = cat.upload(GOOD + b"cat")
    ada.upload(CRASHES)
    arena.run("team", "Red", "ada", "bob")
    assert ada.entrant().playing.hash == bobs.hash
    assert ada.upload().number == 2 and bob.entrant().playing.uploader == "ada"
    with refused("PERMISSION_DENIED"):
        cat.ListVersions(id="ada")

    renamed = "id,name,team\nada,Ada Example,Blue\nbob,Bob Example,Blue\ncat,Cat Example,\n"
    assert not arena.load(renamed).warnings and ada.entrant().playing.number == 2
    assert not arena.load(ROSTER).warnings and ada.entrant().name == "Blue"
    assert "no longer counts" in arena.run("team", "blue", "cat").stderr
    arena.run("download", "--all", "--out", "all")
    assert (box.path / "all/cat (earlier)/v1/bot.so").read_bytes() == GOOD + b"cat"
    arena.run("team", "none", "cat")
    assert cat.entrant().playing.hash == cats.hash
    assert "has the id 'nobody'" in arena.run("team", "Green", "cat", "nobody", status=1).stderr
    assert arena.statuses() == {"Blue": "playing", "Cat Example": "playing"}


def test_two_who_leave_their_teams_for_a_new_one_bring_a_version(box):
    rows = "id,name,team\nada,Ada,{}\nbob,Bob,{}\ncat,Cat,Red\ndan,Dan,Blue\n"
    arena = Arena(box, roster="id,name,team\ncat,Cat,Red\ndan,Dan,Blue\n")
    arena.load(rows.format("Red", "Blue"))
    uploaded = {arena[who].upload(GOOD + who.encode()).hash for who in ("ada", "bob")}
    arena.load(rows.format("Green", "Green"))
    assert arena["ada"].entrant().playing.hash in uploaded


def playing_hashes(arena):
    return {member.id: entrant.playing.hash
            for entrant in arena.operator.GetOverview().entrants for member in entrant.members}


@pytest.mark.parametrize("order", [("ada", "bob", "cat"), ("cat", "bob", "ada")])
def test_a_team_that_is_undone_or_renamed_changes_nobodys_version(box, order):
    arena = Arena(box)
    arena["ada"].upload(GOOD + b"ada")
    arena["bob"].upload(GOOD + b"bob")
    alone = playing_hashes(arena)
    arena.run("team", "Red", "ada", "bob", "cat")
    arena.run("team", "none", *order)
    assert playing_hashes(arena) == alone

    arena.run("team", "Red", "ada", "bob", "cat")
    shared = arena["cat"].upload(GOOD + b"team").hash
    arena.run("team", "Blue", *order)
    assert set(playing_hashes(arena).values()) == {shared}
    rows = "".join(f"{who},{who} Example,Green\n" for who in order)
    assert not arena.load("id,name,team\n" + rows).warnings
    assert set(playing_hashes(arena).values()) == {shared}

    arena.run("drop", "ada")
    arena.run("drop", "cat")
    arena.run("team", "none", "bob")
    assert playing_hashes(arena) == {"bob": shared}
    assert arena.json("add", "dan", "--team", "None")["team"] is None


def test_a_dropped_student_is_out_until_they_are_brought_back(box):
    arena = Arena(box)
    arena["ada"].upload()
    arena.run("drop", "ada")
    with refused("PERMISSION_DENIED"):
        arena["ada"].ListVersions()
    assert not arena.settled().rows and "Ada Example" not in arena.statuses()
    arena.run("drop", "ada", "--undo")
    ada = arena.sign_in(arena.json("code", "ada")["code"])
    assert ada.entrant().status == messages.ENTRANT_STATUS_PLAYING


@pytest.mark.parametrize("written, meant", [
    ("2099-03-01T23:59:00-05:00", "2099-03-02T04:59:00Z"),
    ("2099-03-01 23:59:00Z", "2099-03-01T23:59:00Z"),
    ('"2099-03-01 23:59 +01:00"', "2099-03-01T22:59:00Z"),
    ("2099-03-01T23:59:00", None), ("2099-03-01", None), ('"2099-02-30T10:00:00Z"', None),
    ('"1-3-27T1:2:3Z"', None),
])
def test_a_deadline_is_read_as_written_or_refused(box, written, meant):
    (box.path / "cup.toml").write_text(f"games = 2\ndeadline = {written}\n")
    if meant:
        assert box.json("arena", "create", "cup.toml")["deadline"] == meant
    else:
        error = box.run("arena", "create", "cup.toml", status=1).stderr
        assert "line 2" in error and "offset from UTC" in error


def test_a_faulty_file_makes_no_arena(box):
    for keys, words in [({"baselines": ["mediun"]}, "mediun"), ({"roster": "none.csv"}, "none.csv"),
                        ({"submissions": "."}, "upload their own"),
                        ({"rounds": 3}, "only the swiss"), ({"max_upload_mb": 16}, "from 1 to 15")]:
        process = box.start("arena", "create", arena_file(box, **keys), stderr=subprocess.PIPE)
        assert words in process.communicate()[1] and process.returncode != 0
    assert box.json("arena", "list") == {"arenas": []}
    box.run("arena", "create", arena_file(box, deadline=PAST))
    assert "already" in box.run("arena", "create", "cup.toml", status=1).stderr
    assert box.json("arena", "set", "CUP", "--deadline", FUTURE)["deadline"] == FUTURE
