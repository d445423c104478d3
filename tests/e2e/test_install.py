"""An installed copy, moved elsewhere and run by an ordinary user."""
import json
import os
import re
import shlex
import socket
import subprocess
import tempfile
import urllib.request
from pathlib import Path

import pytest

from harness import BUILD, PATIENCE, SOURCE, Server

NOBODY = 65534
OUTSIDE_PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(Outside CXX)
find_package(Arbiter 1.0 REQUIRED)
arbiter_add_plugin(outside mine/mine.cpp)
file(READ "${Arbiter_PROTO_DIR}/arbiter/v1/game_service.proto" unused)
"""


class User:
    """Someone with an empty home, and the installed programs on the PATH."""

    def __init__(self, prefix):
        self.home = Path(tempfile.mkdtemp(dir=prefix.parent))
        self.options = {"cwd": self.home, "text": True, "stdin": subprocess.DEVNULL,
                        "env": {"HOME": str(self.home), "PATH": f"{prefix}/bin:/usr/bin:/bin"}}
        if os.geteuid() == 0:
            os.chown(self.home, NOBODY, NOBODY)
            self.options.update(user=NOBODY, group=NOBODY, extra_groups=[])

    def run(self, command):
        done = subprocess.run(["bash", "-ec", command], capture_output=True,
                              timeout=5 * PATIENCE, **self.options)
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        return done.stdout

    def plays_cleanly(self, player):
        result = json.loads(self.run(f"arbiter match {player} easy --games 2 --json"))
        faults = [entry[kind] for entry in result["players"] for kind in ("crashes", "illegal")]
        return result["games"] == 2 and not any(faults)


@pytest.fixture(scope="module")
def prefix():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        subprocess.run(["cmake", "--install", BUILD, "--prefix", folder / "first"],
                       check=True, stdout=subprocess.DEVNULL, umask=0o022)
        yield (folder / "first").rename(folder / "moved here")


@pytest.fixture
def user(prefix):
    return User(prefix)


def test_nothing_installed_refers_to_the_checkout_or_the_build(prefix):
    # Assertions may quote the name of their source file, which nothing opens.
    folders = b"|".join(re.escape(bytes(folder)) for folder in (SOURCE, BUILD))
    reference = re.compile(rb"(?<![\w./-])(?:%s)/(?![\w./-]*\.(?:h|hpp|cc|cpp)\0)" % folders)
    for path in prefix.rglob("*"):
        assert not path.is_symlink(), path
        if path.is_file():
            assert not reference.search(path.read_bytes()), path


def test_it_runs_a_match_with_its_own_plugins_and_their_data(user):
    assert user.plays_cleanly("champion --move-time 200ms --openings random:50")


def test_it_builds_a_new_plugin(user):
    user.run("arbiter plugin new mine && arbiter plugin build mine/mine.cpp -o mine.so")
    assert user.plays_cleanly("./mine.so")


def test_a_new_game_is_built_checked_and_played_by_entries_with_no_edit(user):
    result = json.loads(user.run("""
        { arbiter rules new pebbles
          arbiter rules build pebbles/pebbles.cpp -o pebbles.so
          arbiter rules check ./pebbles.so
          arbiter plugin new class/ada --game ./pebbles.so
          arbiter plugin new class/bob --game ./pebbles.so --language python; } >&2
        arbiter tournament run class --game ./pebbles.so --games 4 --json"""))
    assert (result["game"], result["games"], result["excluded"]) == ("pebbles", 4, [])
    assert not any(entry["crashes"] + entry["illegal"] for entry in result["players"])


def test_an_outside_cmake_project_builds_a_plugin_with_the_sdk_alone(user):
    user.run("arbiter plugin new mine")
    (user.home / "CMakeLists.txt").write_text(OUTSIDE_PROJECT)
    user.run("cmake -B build && cmake --build build")
    assert user.plays_cleanly("build/outside.so")
    assert not re.search("grpc|protobuf|boost|fmt", user.run("ldd build/outside.so"))
    headers = user.run("cat build/CMakeFiles/outside_plugin.dir/mine/mine.cpp.o.d")
    assert not re.search("/(grpc|grpcpp|google|boost|fmt)/", headers)


def test_it_serves_telnet_and_the_page(user):
    command = ["arbiter", "serve", "--telnet", "127.0.0.1:0", "--http", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **user.options) as process:
        try:
            server = Server(process, ["telnet", "http"])
            with socket.create_connection(("127.0.0.1", server.port("telnet")), PATIENCE) as link:
                link.sendall(b"local-AI\r\ne3\r\n")
                lines = link.makefile()
                assert [lines.readline() for _ in range(3)] == ["WELCOME\n", "WHITE\n", "OK\n"]
                assert re.fullmatch("[a-h][1-8]\n", lines.readline())
            if not (SOURCE / "clients/web/page/node_modules").exists():
                pytest.skip("the page is not built")
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            site = f"http://{server.addresses['http']}/"
            script = re.search(r'<script[^>]* src="/?([^"]+)"', fetch(site).read().decode())
            assert len(fetch(site + script[1]).read()) > 1000
        finally:
            process.terminate()


@pytest.mark.parametrize("line, offered", [
    ("arbiter ga", "games gateway"),
    ("arbiter games ex", "export"),
    ("arbiter games export --o", "--out"),
    ("arbiter match hard medium --mo", "--model --move-time --move-time1 --move-time2"),
    ("arbiter games list --status s", "suspended"),
    ("arbiter games list --json --li", "--limit"),
    ("arbiter games export --out li", ""),
    ("arbiter-engine so", "solve"),
    ("arbiter-client --mo", "--mode"),
])
def test_bash_completes_commands_options_and_choices(prefix, user, line, offered):
    words = line.split()
    script = prefix / "share/bash-completion/completions" / words[0]
    replies = user.run(f"""set +e; source {shlex.quote(str(script))}
        COMP_WORDS=({line}) COMP_CWORD={len(words) - 1}
        _arbiter {words[0]} {words[-1]} {words[-2]}; echo "${{COMPREPLY[@]}}" """)
    assert sorted(replies.split()) == offered.split()


def test_the_command_of_the_systemd_unit_starts_and_stops_cleanly(prefix, user):
    unit = (prefix / "lib/systemd/system/arbiter.service").read_text()
    settings = dict(re.findall(r"^(\w+)=(.*)$", unit, re.MULTILINE))
    user.run(f"mkdir -p {settings['StateDirectory']}")
    command = settings["ExecStart"].replace("%S", ".").replace("$ARBITER_FLAGS", "--grpc :0")
    with subprocess.Popen(command.split(), stdout=subprocess.PIPE, **user.options) as process:
        try:
            Server(process, ["grpc"])
        finally:
            process.terminate()
    assert process.returncode == 0
