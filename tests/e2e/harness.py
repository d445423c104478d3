"""Runs Arbiter's programs as a user would."""
import json
import os
import re
import subprocess
import time
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ARBITER_BUILD", SOURCE / "build"))
# The build's sanitizer, such as "thread", or "".
SANITIZED = re.search(r"\nARBITER_SANITIZER:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text())[1]
PATIENCE = 120  # seconds; wide, since tests share a busy machine


def wait_until(condition):
    """The first true value that condition() gives."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
    return value


class Server:
    """A process that has printed a line for each of its listeners."""

    def __init__(self, process, listeners):
        self.process = process
        self.addresses = {}
        while not set(listeners) <= set(self.addresses):
            line = process.stdout.readline()
            assert " listening on " in line, f"expected a listener, got {line!r}"
            name, _, _, address = line.split()
            self.addresses[name] = address

    def port(self, listener):
        return int(self.addresses[listener].rsplit(":", 1)[1])


class Sandbox:
    """A working folder with a data folder of its own."""

    def __init__(self, path):
        self.path = path
        self.environment = {**os.environ, "XDG_DATA_HOME": str(path / "xdg")}
        self.environment.pop("ARBITER_TOKEN", None)
        self.processes = []

    def start(self, *arguments, program="arbiter", under=(), **options):
        """`under` is a command that runs it, such as prlimit."""
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True, **options}
        process = subprocess.Popen([*under, BUILD / "bin" / program, *map(str, arguments)],
                                   cwd=self.path, env=self.environment, **options)
        self.processes.append(process)
        return process

    def run(self, *arguments, program="arbiter", status=0, typed=""):
        """Runs to the end and checks the exit status."""
        process = self.start(*arguments, program=program,
                             stdin=subprocess.PIPE, stderr=subprocess.PIPE)
        out, err = process.communicate(typed, timeout=5 * PATIENCE)
        assert process.returncode == status, f"{arguments} gave {process.returncode}:\n{out}{err}"
        return subprocess.CompletedProcess(arguments, status, out, err)

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def serve(self, *arguments, listeners=("grpc",)):
        """`arbiter serve`, with each of the listeners on a free port."""
        flags = [word for name in listeners for word in (f"--{name}", "127.0.0.1:0")]
        return Server(self.start("serve", *flags, *arguments), listeners)

    def tls_flags(self):
        """Makes the files "cert" and "key" for 127.0.0.1, and gives the flags that serve them."""
        subprocess.run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes "
                       "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key -out cert",
                       shell=True, cwd=self.path, check=True, capture_output=True)
        return "--tls-cert", "cert", "--tls-key", "key"

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()
