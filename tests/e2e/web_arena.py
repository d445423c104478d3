"""An arena with a small class, and browsers that sign in to it."""
import http.client
import io
import json
import zipfile
from urllib.parse import quote

from api import Referee
from harness import PATIENCE, wait_until
from web_client import PageSocket

ARENA = "cup"
ARENA_FILE = f"""name = "{ARENA}"
game = "reversi"
games = 2
clock = "60+1"
baselines = ["random"]
deadline = 2099-01-01T00:00:00Z
uploads_per_hour = 1000
challenges_per_hour = 1000
"""
ROSTER = "id,name\nann,Ann Example\nbo,Bo Sample\n"
BOT = "import arbiter\narbiter.play(lambda position, turn: position.legal_moves()[0])\n"


def upload_body(files):
    """From each file's path and bytes."""
    return b"".join(f"{len(content)} {quote(path)}\n".encode() + content
                    for path, content in files.items())


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class Browser:
    """Keeps its cookies, and sends `headers` with every request."""

    def __init__(self, site, tls=None, **headers):
        self.site, self.tls, self.cookies = site, tls, {}
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}

    def all_headers(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {**self.headers, "Cookie": cookies}

    def connect(self):
        if self.tls:
            return http.client.HTTPSConnection(self.site, timeout=PATIENCE, context=self.tls)
        return http.client.HTTPConnection(self.site, timeout=PATIENCE)

    def fetch(self, path, body=None, **headers):
        """With a body it is a POST. A path with no slash is a route of the API."""
        connection = self.connect()
        connection.request("GET" if body is None else "POST",
                           path if path.startswith("/") else f"/api/v1/{path}", body,
                           {**self.all_headers(), **headers})
        response = connection.getresponse()
        response.content = response.read()
        response.text = response.content.decode(errors="replace")
        connection.close()
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, value = cookie.split(";")[0].split("=")
            self.cookies[name] = value
        return response

    def json(self, path, body=None):
        response = self.fetch(path, body)
        assert response.status == 200, response.text
        return json.loads(response.text)

    def ids(self):
        """Of the accounts that it is signed in to."""
        return [account["id"] for account in self.json("session")["accounts"]]

    def socket(self, **options):
        return PageSocket(self.site, tls=self.tls, header=self.all_headers(), **options)

    def submit(self, files):
        return self.json(f"versions?arena={ARENA}", upload_body(files))["version"]


class Course:
    """A server with one arena, made as the page makes it."""

    def __init__(self, box, *flags, arena_file=ARENA_FILE):
        self.server = box.serve("--token-file", "token", *flags, listeners=("grpc", "http"))
        self.site = self.server.addresses["http"]
        self.token = (box.path / "token").read_text().strip()
        self.operator = Browser(self.site)
        self.operator.json("sign-in", self.token)
        self.operator.json("arenas", arena_file)
        self.operator.json(f"roster?arena={ARENA}", ROSTER)

    def code(self, account):
        return self.operator.socket().call("IssueCode", arena=ARENA, id=account)["account"]["code"]

    def browser(self, account, **options):
        browser = Browser(self.site, **options)
        browser.json("sign-in", self.code(account))
        return browser

    def checked(self, account, number):
        """A version, once it has been checked."""
        referee = Referee(self.server, self.token)

        def version():
            found = referee.GetVersion(arena=ARENA, id=account, number=number).version
            return found.log and found
        return wait_until(version)
