"""An arena on a server, with its class signed in."""
import csv
import io
import json

from api import Referee, messages as modules
from fields import FAULTY, RANDOM
from harness import wait_until

messages = modules["arena_service"]
GOOD = RANDOM.read_bytes()
CRASHES = (FAULTY / "crashes.so").read_bytes()
PRINTS = (FAULTY / "ordinary.so").read_bytes()  # its log has "caught"
FUTURE = "2099-01-01T00:00:00Z"
PAST = "2001-01-01T00:00:00Z"
ROSTER = "id,name\nada,Ada Example\nbob,Bob Example\ncat,Cat Example\n"


def arena_file(box, name="cup", **keys):
    keys = {"games": 2, "clock": "600", "deadline": FUTURE, **keys}
    lines = [f"{key} = {json.dumps(value)}" for key, value in keys.items()]
    (box.path / f"{name}.toml").write_text("\n".join(lines))
    return f"{name}.toml"


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text.lstrip("\ufeff"))))


class Member:
    """Any method of the API, for one arena, as one caller."""

    def __init__(self, arena, token):
        self.arena, self.token = arena, token

    @property
    def api(self):
        return Referee(self.arena.server, self.token, self.arena.channel)

    def __getattr__(self, name):
        return lambda **fields: getattr(self.api, name)(arena=self.arena.name, **fields)

    def send(self, content=GOOD, path="bot.so", **fields):
        """The receipt."""
        return self.Submit(upload={"files": [{"path": path, "content": content}]}, **fields).version

    def checked(self, number, **fields):
        def verdict():
            version = self.GetVersion(number=number, **fields).version
            return version.state != messages.VERSION_STATE_PENDING and version
        return wait_until(verdict)

    def upload(self, content=GOOD, path="bot.so", **fields):
        return self.checked(self.send(content, path, **fields).number, **fields)

    def entrant(self):
        return self.GetArena().entrant


class Arena:
    listeners = ("grpc",)

    def __init__(self, box, *flags, roster=ROSTER, name="cup", beside=None, **keys):
        self.box, self.name, self.flags = box, name, flags
        if beside:
            self.server, self.channel = beside.server, beside.channel
        else:
            self.start()
        self.operator = Member(self, (box.path / "token").read_text().strip())
        self.stranger = Member(self, None)
        self.created = self.json("create", arena_file(box, name, **keys), arena=False)
        self.codes = {"instructor": self.created["instructor"]["code"]}
        self.members = {}
        self.load(roster)

    def start(self):
        self.server = self.box.serve("--token-file", "token", *self.flags, listeners=self.listeners)
        self.channel = Referee(self.server).channel

    def kill(self):
        self.server.process.kill()
        self.server.process.wait()

    def remote(self, token_file="token"):
        return "--referee", self.server.addresses["grpc"], "--token-file", token_file

    def run(self, command, *words, arena=True, **options):
        """`arbiter arena COMMAND`, as the operator."""
        return self.box.run("arena", command, *([self.name] if arena else []), *words,
                            *self.remote(), **options)

    def json(self, *words, **options):
        return json.loads(self.run(*words, "--json", **options).stdout)

    def load(self, roster):
        response = self.operator.LoadRoster(csv=roster.encode())
        self.codes.update({one.id: one.code for one in response.accounts if one.code})
        return response

    def sign_in(self, code):
        return Member(self, self.stranger.api.SignIn(code=code).token)

    def __getitem__(self, who):
        if who not in self.members:
            self.members[who] = self.sign_in(self.codes[who])
        return self.members[who]

    def settled(self):
        def board():
            found = self.operator.GetLeaderboard().leaderboard
            return found.idle and found
        return wait_until(board)

    def statuses(self):
        return {one["name"]: one["status"] for one in self.json("overview")["entrants"]}
