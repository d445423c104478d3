"""Every gRPC method and every web route, as a stranger, a classmate, the owner and the staff.

Each call is about the owner's bot. The tables say who may make it, and which of the owner's secrets
it then shows. Whatever the tables say, no reply to a stranger or a classmate may hold a secret.
"""
import queue
import re
from dataclasses import dataclass

import grpc
import pytest
from google.protobuf import json_format, symbol_database

from api import PERSON, Referee, Seat, messages, methods, record
from harness import PATIENCE, SOURCE, Sandbox, wait_until
from web_arena import ARENA, ARENA_FILE, ROSTER, Browser, Course, unzipped, upload_body
from web_client import CallError

CODE, LOG, COMPILER, NAME = "secret_source", "secret output", "secret_mistake", "Ann Example"
SECRETS = {CODE, LOG, COMPILER, NAME}

# It fails against whoever begins with their second legal move seven times, which no check does.
BOT = f"""import arbiter
expected, {CODE} = None, 0
def choose(position, turn):
    global expected, {CODE}
    print("secret", "output")
    {CODE} += position == expected and position.empties().bit_count() > 46
    assert {CODE} < 6
    move = position.legal_moves()[0]
    after = position.play(move)
    expected = after.legal_moves()[1:] and after.play(after.legal_moves()[1])
    return move
arbiter.play(choose)
"""
BROKEN = f"def {COMPILER}(:\n"

ACCOUNTS = {"classmate": "bo", "owner": "ann", "assistant": "cy", "instructor": "instructor"}
ANYONE = {"stranger", *ACCOUNTS}
INSTRUCTOR = {"instructor"}
STAFF = {"assistant", *INSTRUCTOR}
OWNER = {"owner", *STAFF}
NOBODY = set()  # it takes the operator's token, or a seat's


@dataclass
class Rule:
    who: set  # everyone else is denied
    request: object = None  # its fields or a list of them, or a function from the Term to that
    shows: tuple = ()  # to the owner and the staff, if they may call
    page: bool = True  # the page's socket passes it on
    fails: str = ""  # how it ends for those who may call, if not well


class Term(Course):
    """The owner has a refused version, a playing one, games, a crash, and a published grade."""

    def __init__(self, box):
        (box.path / "rubric.toml").write_text("build = { points = 10 }")
        super().__init__(box, "--seat-hold", "60m",
                         arena_file=ARENA_FILE + 'rubric = "rubric.toml"')
        self.referee = Referee(self.server, self.token)
        self.referee.UpdateAccount(arena=ARENA, id="cy", name="Cy Specimen", create=True,
                                   role="ACCOUNT_ROLE_ASSISTANT")
        self.browsers = {"stranger": Browser(self.site)}
        self.sign_in()
        for source in BROKEN, BOT:
            receipt = self.browsers["owner"].submit({"bot.py": source.encode()})
            version = self.checked("ann", receipt["number"])
        assert version.playing, version.log
        self.referee.Challenge(arena=ARENA, id="ann", opponent="random")
        played = wait_until(lambda: [game.game_id for pairing in self.referee.ListPairings(
            arena=ARENA, id="ann").pairings for game in pairing.games])
        self.game, self.crash = played[0], self.play_by_hand()
        self.by_hand = self.caller("owner").PlayOwnBot(arena=ARENA).game_id
        self.player = self.referee.GetRecord(game_id=self.crash).record.seats[1].player
        self.final = self.play_final()
        self.final_game = self.referee.ListGames(event=self.final).games[0].id

    def sign_in(self):
        self.browsers |= {role: self.browser(account) for role, account in ACCOUNTS.items()}

    def caller(self, role):
        return Referee(self.server, next(iter(self.browsers[role].cookies.values()), None))

    def play_by_hand(self):
        started = self.caller("owner").PlayOwnBot(arena=ARENA)
        seat = Seat(self.caller("owner"), started.game_id, started.ticket.seat_token)
        assert seat.play_out(lambda view: view.legal_moves[1]).result.ending == record.ENDING_CRASH
        return started.game_id

    def finished_final(self):
        def final():
            state = self.referee.GetArena(arena=ARENA).arena.final
            assert not state.problem
            return state.state == messages["arena_service"].FINAL_STATE_FINISHED and state
        return wait_until(final)

    def play_final(self):
        self.referee.StartFinal(arena=ARENA, early=True)
        return self.publish()

    def publish(self):
        name = self.finished_final().tournament
        self.referee.UpdateArena(arena=ARENA, published=True)
        return name


def games(**fields):
    return lambda term: [{"game_id": game, **fields}
                         for game in (term.game, term.crash, term.final_game)]


def by_hand(**fields):
    return lambda term: {"game_id": term.by_hand, **fields}


def final(term):
    return {"name": term.final, "with_cross_table": True}


HERE = {"arena": ARENA}
HERS = {**HERE, "id": "ann"}
FEEDBACK = {**HERS, "report": "FINAL_REPORT_FEEDBACK"}
UPLOAD = {"files": [{"path": "notes.txt"}]}  # which is refused, and so changes nothing

METHODS = {
    "GetSession": Rule(ANYONE, page=False),
    "SignIn": Rule(NOBODY, {"code": "wrong"}, page=False),
    "SignOut": Rule(OWNER, HERS),
    "IssueCode": Rule(OWNER, HERS, [NAME]),
    "ListArenas": Rule(ANYONE),
    "GetArena": Rule(ANYONE, HERE),
    "GetLeaderboard": Rule(ANYONE, HERE),
    "CreateArena": Rule(NOBODY, {"spec": {"tournament": {"name": "other"}}}, page=False),
    "UpdateArena": Rule(INSTRUCTOR, {**HERE, "published": True}),
    "LoadRoster": Rule(INSTRUCTOR, {**HERE, "csv": ROSTER.encode()}, [NAME], page=False),
    "UpdateAccount": Rule(STAFF, {**HERS, "extension_ms": 0}, [NAME]),
    "UpdateAccount, to add staff": Rule(
        INSTRUCTOR, {**HERS, "name": "A", "create": True, "role": "ACCOUNT_ROLE_INSTRUCTOR"},
        fails="refused"),
    "UpdateAccount, to join her team": Rule(INSTRUCTOR, {**HERE, "id": "bo", "team": ""}),
    "IssueCode, for the instructor": Rule(INSTRUCTOR, {**HERE, "id": "instructor"}),
    "UpdateArena, to name players": Rule(NOBODY, {**HERE, "spec": {"interface": "/"}}),
    "GetOverview": Rule(STAFF, HERE, [NAME]),
    "Submit": Rule(OWNER, {**HERS, "upload": UPLOAD}, page=False),
    "GetVersion": Rule(OWNER, [{**HERS, "number": 1}, {**HERS, "number": 2}], [COMPILER]),
    "ListVersions": Rule(OWNER, HERS),
    "DownloadVersions": Rule(OWNER, {**HERS, "all_versions": True}, [CODE], page=False),
    "ListPairings": Rule(OWNER, HERS),
    "Challenge": Rule(OWNER, {**HERS, "opponent": "random"}),
    "PlayOwnBot": Rule(OWNER, HERS),
    "StartFinal": Rule(INSTRUCTOR, {**HERE, "early": True}),
    "GetFinalReport": Rule(OWNER, FEEDBACK, page=False),
    "GetFinalReport, of the class": Rule(
        STAFF, [{**HERS, "report": f"FINAL_REPORT_{name}"}
                for name in ("GRADEBOOK", "SPREADSHEET", "RESULTS")], [NAME], page=False),

    "ListGameTypes": Rule(ANYONE),
    "GetGameType": Rule(ANYONE, {"game": "reversi"}),
    "CreateGame": Rule(NOBODY, lambda term: {"seats": [PERSON, {"player": term.player}]}),
    "JoinGame": Rule(ANYONE, by_hand(invitation="wrong"), fails="refused"),
    "JoinQueue": Rule(ANYONE, {"game": "none"}, fails="invalid"),
    "Rematch": Rule(NOBODY, games()),
    "GetRematch": Rule(ANYONE, games()),
    "WatchGame": Rule(ANYONE, games(with_scene=True)),
    "GetGame": Rule(ANYONE, games(with_scene=True), [LOG]),
    "ListGames": Rule(ANYONE, {"page_size": 1000}),
    "MakeMove": Rule(NOBODY, by_hand(move="f5")),
    "UndoMove": Rule(NOBODY, by_hand()),
    "RedoMove": Rule(NOBODY, by_hand()),
    "ResignGame": Rule(NOBODY, by_hand()),
    "AbortGame": Rule(NOBODY, by_hand()),
    "LeaveGame": Rule(NOBODY, by_hand()),
    "ResumeGame": Rule(NOBODY, by_hand()),
    "Multiplex": Rule(ANYONE, lambda term: [
        {"calls": [{"id": 1, "method": "WatchGame", "request": encoded("WatchGame", fields)}]}
        for fields in games()(term)], page=False),

    "GetHint": Rule(NOBODY, by_hand()),
    "ReviewGame": Rule(ANYONE, lambda term: {"game_id": term.crash, "first_move": 13}),
    "GetAnalyst": Rule(ANYONE, {"game": "reversi"}, page=False),
    "PlayMatch": Rule(NOBODY, lambda term: {"players": [term.player, "random"]}, page=False),
    "TunePlayer": Rule(NOBODY, lambda term: {"player": term.player}, page=False),
    "ListPlugins": Rule(ANYONE),

    "GetProfile": Rule(ANYONE, {"name": "Visitor"}),
    "ListProfiles": Rule(ANYONE, page=False),
    "SetLevel": Rule(NOBODY, {"name": "Visitor", "level": 1}, page=False),
    "ClaimName": Rule(ANYONE, {"name": ""}, fails="invalid"),
    "ReleaseName": Rule(NOBODY, {"name": "Visitor"}, page=False),

    "GetRecord": Rule(ANYONE, games(), [LOG, CODE]),
    "GetRecord, of a game under way": Rule(NOBODY, by_hand()),
    "ListRecords": Rule(ANYONE, {"page_size": 1000}, [LOG], page=False),
    "ImportRecords": Rule(NOBODY, page=False),
    "RestoreGame": Rule(NOBODY, lambda term: {"record": {
        "game": "reversi", "rules_version": 1, "casual": True, "status": "STATUS_SUSPENDED",
        "seats": [PERSON, {"kind": "SEAT_KIND_HOSTED", "player": term.player}]}}, page=False),

    "ListTournaments": Rule(ANYONE),
    "GetTournament": Rule(ANYONE, final, page=False),
    "WatchTournament": Rule(ANYONE, final),
    "RunTournament": Rule(NOBODY, page=False),
    "PlanTournament": Rule(NOBODY, page=False),
    "PlayShard": Rule(NOBODY, page=False),
    "MergeShards": Rule(NOBODY, page=False),
}

QUERY = f"?arena={ARENA}&id=ann"

# A request is the rest of the path and the body, if it is a POST.
ROUTES = {
    "/api/v1/session": Rule(ANYONE, ("", None)),
    "/api/v1/sign-in": Rule(NOBODY, ("", "wrong")),
    "/api/v1/sign-out": Rule(ANYONE, ("", "")),
    "/api/v1/arenas": Rule(NOBODY, ("", 'name = "other"')),
    "/api/v1/roster": Rule(INSTRUCTOR, (QUERY, ROSTER), [NAME]),
    "/api/v1/versions": Rule(OWNER, (QUERY, upload_body({"notes.txt": b""}))),
    "/api/v1/versions.zip": Rule(OWNER, (QUERY + "&all=yes", None), [CODE, COMPILER]),
    "/api/v1/feedback.zip": Rule(STAFF, (QUERY, None)),
    "/api/v1/feedback.html": Rule(OWNER, (QUERY, None)),
    "/api/v1/gradebook.csv": Rule(STAFF, (QUERY, None), [NAME]),
    "/api/v1/spreadsheet.csv": Rule(STAFF, (QUERY, None), [NAME]),
    "/api/v1/results.json": Rule(STAFF, (QUERY, None), [NAME]),
    "/api/v1/socket": Rule(ANYONE, ("", None), fails=426),
    "/healthz": Rule(ANYONE, ("", None)),
    "/metrics": Rule(NOBODY, ("", None)),
    "/index.html": Rule(ANYONE, ("", None)),
    "/games/": Rule(ANYONE, lambda term: [
        (f"{game}.{extension}", None) for game in (term.game, term.crash, term.final_game)
        for extension in ("jsonl", "pgn")]),
}

KINDS = {"PERMISSION_DENIED": "denied", "INVALID_ARGUMENT": "invalid",
         "FAILED_PRECONDITION": "refused"}
STATUSES = {200: "", 401: "denied", 403: "denied", 501: ""}  # 501 in a build without the page


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    box = Sandbox(tmp_path_factory.mktemp("term"))
    try:
        yield Term(box)
    finally:
        box.close()


def message_class(descriptor):
    return symbol_database.Default().GetSymbol(descriptor.full_name)


def request_of(name, fields):
    return message_class(methods[name].input_type)(**fields)


def encoded(name, fields):
    return request_of(name, fields).SerializeToString()


def multiplexed(caller, path, fields):
    """The replies to one call inside a stream, which stays open until that call has ended."""
    metadata = {key: value.encode() for key, value in caller.metadata}
    requests = queue.SimpleQueue()
    requests.put(encoded("Multiplex", {"calls": [{**fields["calls"][0], "metadata": metadata}]}))
    parse = message_class(methods["Multiplex"].output_type).FromString
    responses = caller.channel.stream_stream(path, response_deserializer=parse)(
        iter(requests.get, None), metadata=caller.metadata, timeout=PATIENCE)
    seen = b""
    try:
        for reply in (reply for response in responses for reply in response.replies):
            seen += reply.SerializeToString()
            if reply.HasField("status"):
                assert reply.status == 0, reply.error
                return seen
    finally:
        requests.put(None)


def over_grpc(term, role, name, fields):
    """How the call ended, and every byte that came back."""
    caller, replies = term.caller(role), []
    path = f"/{methods[name].containing_service.full_name}/{name}"
    try:
        if name == "Multiplex":
            return "", multiplexed(caller, path, fields)
        replies += caller.channel.unary_stream(path)(
            encoded(name, fields), metadata=caller.metadata, timeout=PATIENCE)
    except grpc.RpcError as error:
        return KINDS.get(error.code().name, error), b"".join([*replies, error.details().encode()])
    return "", b"".join(replies)


def over_socket(term, role, name, fields):
    socket, replies = term.browsers[role].socket(), []
    try:
        request = json_format.MessageToDict(request_of(name, fields))
        replies += socket.responses(socket.start(name, **request))
    except CallError as error:
        return str(error).split()[0], f"{replies} {error}".encode()
    return "", str(replies).encode()


def over_http(term, role, path, request):
    response = term.browsers[role].fetch(path + request[0], request[1])
    is_zip = response.getheader("Content-Type") == "application/zip"
    content = b"".join(unzipped(response.content).values()) if is_zip else response.content
    return STATUSES.get(response.status, response.status), content


def check(term, name, rule, way):
    requests = rule.request(term) if callable(rule.request) else rule.request or {}
    for role in sorted(ANYONE):
        seen = set()
        for request in requests if isinstance(requests, list) else [requests]:
            ending, reply = way(term, role, name, request)
            assert ending == (rule.fails if role in rule.who else "denied"), (role, reply[-300:])
            seen |= {secret for secret in SECRETS if secret.encode() in reply}
        if role in rule.who & OWNER:
            assert seen >= set(rule.shows), role
        else:
            assert not seen, role
        if name in ("SignOut", "/api/v1/sign-out") and role in rule.who:
            term.sign_in()
    if name == "StartFinal":
        term.publish()


def test_every_method_is_listed():
    assert {title.split(",")[0] for title in METHODS} == set(methods)


def test_every_route_is_listed():
    sources = "".join(path.read_text() for path in (SOURCE / "clients/web/bridge").glob("*.?pp"))
    assert set(re.findall(r'"(/\w[^"\s]*)"', sources)) - {"/api/"} | {"/games/"} == set(ROUTES)


@pytest.mark.parametrize("title", METHODS)
def test_a_method_over_grpc(term, title):
    check(term, title.split(",")[0], METHODS[title], over_grpc)


@pytest.mark.parametrize("title", METHODS)
def test_a_method_over_the_pages_socket(term, title):
    rule = METHODS[title]
    check(term, title.split(",")[0], rule if rule.page else Rule(NOBODY), over_socket)


@pytest.mark.parametrize("path", ROUTES)
def test_a_route(term, path):
    check(term, path, ROUTES[path], over_http)
