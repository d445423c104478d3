"""What the adapters of course interfaces share. docs/interfaces.md describes them."""
import importlib.machinery
import importlib.util
import os
import re
import signal
import subprocess
import sys
from types import ModuleType
from typing import NoReturn

from arbiter.referee import Forfeit
from arbiter.reversi_variant import Square

ENTRY = sys.argv[1]  # the entry's main file, relative to the current folder

_LONGEST_LINE = 1 << 16


def load_entry(name: str = "entry", *arguments: str) -> ModuleType:
    """Imports the entry's main file as a module, which finds those arguments in sys.argv."""
    sys.argv = [ENTRY, *arguments]
    path = os.path.abspath(ENTRY)
    sys.path[:1] = os.path.dirname(path), os.getcwd()
    loader = importlib.machinery.SourceFileLoader(name, path)
    spec = importlib.machinery.ModuleSpec(name, loader, origin=path)
    spec.has_location = True
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def square_at(column: int, row: int, size: int = 8) -> str:
    """A Reversi move. One that is off the board keeps its numbers, and the referee refuses it."""
    if 0 <= column < size and 0 <= row < size:
        return str(Square.at(column, row))
    return f"column {column}, row {row}"


def forfeit_for_exit(status: int) -> NoReturn:
    """Gives up because a child has ended. `status` is its exit status, or minus its signal."""
    if -status in (signal.SIGKILL, signal.SIGTERM):
        os._exit(128 - status)  # the referee knows whether the signal came from outside
    if status < 0:
        raise Forfeit(f"crashed: {signal.strsignal(-status)}")
    raise Forfeit(f"exited with status {status}")


class Process:
    """A program that is spoken to in lines. Its standard error goes to the log."""

    def __init__(self, *command: str):
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(self, line: str) -> None:
        assert self._process.stdin
        try:
            os.write(self._process.stdin.fileno(), line.encode() + b"\n")
        except BrokenPipeError:
            pass  # `expect` reports its end, after logging what it printed

    def expect(self, pattern: str) -> re.Match[str]:
        """Waits for a line that matches a regular expression. The lines before it go to the log."""
        assert self._process.stdout
        while line := self._process.stdout.readline(_LONGEST_LINE):
            text = line.decode(errors="replace").strip()
            if found := re.fullmatch(pattern, text):
                return found
            print(text)
        forfeit_for_exit(self._process.wait())
