"""The connection to the referee, which carries the lines of docs/protocol.md."""
import _thread
import os
import sys


class Forfeit(Exception):
    """Gives up the game. Its text is the reason, which follows the player's name in reports."""


class Referee:
    """Takes over standard input and output.

    Afterwards the bot and its children find their input empty, and their output goes to the log.
    """

    def __init__(self) -> None:
        self.lines = open(os.dup(0), "rb")
        self._output = os.dup(1)
        self._lock = _thread.allocate_lock()
        self._process = os.getpid()
        # The turn that is being answered. A thread that outlives its turn must not speak.
        self.turn: object = None

        sys.stdout.flush()
        os.dup2(2, 1)
        empty, writer = os.pipe()
        os.dup2(empty, 0)
        os.close(empty)
        os.close(writer)

    def say(self, line: str) -> None:
        # The first line break ends any line begun by a process that the bot started before `play`.
        os.write(self._output, b"\n" + line.encode(errors="replace") + b"\n")

    def tell(self, command: str, text: object) -> None:
        self.say(command + " " + str(text)[:1000].replace("\n", " "))

    def tell_during(self, turn: object, command: str, text: object) -> None:
        if self.turn is turn:
            self.tell(command, text)

    def end_turn(self) -> None:
        with self._lock:
            self.turn = None

    def time_used(self, turn: object) -> float | None:
        """The seconds charged for a turn so far. None once it is over, or in a forked child."""
        if os.getpid() != self._process:
            return None
        with self._lock:
            if self.turn is not turn:
                return None
            self.say("@time")
            return int(self.lines.readline().split()[1]) / 1e6
