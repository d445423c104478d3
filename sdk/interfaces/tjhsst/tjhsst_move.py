"""One call of `best_strategy`. As on the course's server, it runs in a fork."""
import contextlib
import ctypes
import mmap
import os
import random
import select
import signal
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

from arbiter import Forfeit
from arbiter.adapter import forfeit_for_exit

NO_MOVE = -1

# What the fork writes to its pipe. The text of an exception comes before _ENDED.
_CHANGED, _ENDED = b"\0", b"\n"


class Value:
    """Stands in for multiprocessing.Value("i"), with no lock that a killed fork could hold."""

    def __init__(self, value: int, pipe: int | None = None):
        self._shared = ctypes.c_int.from_buffer(mmap.mmap(-1, 4))
        self._shared.value = value
        self._pipe = pipe

    @property
    def value(self) -> int:
        return self._shared.value

    @value.setter
    def value(self, value: int) -> None:
        earlier, self._shared.value = self._shared.value, value
        if self._pipe is not None and self._shared.value != earlier:
            os.write(self._pipe, _CHANGED)

    def get_lock(self) -> contextlib.AbstractContextManager[None]:
        return contextlib.nullcontext()


class Move:
    def __init__(self, best_strategy: Callable[..., object], first_arguments: Sequence[object],
                 last_arguments: Sequence[object], seed: int):
        self._pipe, writer = os.pipe()
        self.best = Value(NO_MOVE, writer)
        self.still_running = Value(1)
        self.ended = False
        self._said = b""
        self._status = 0
        self._fork = os.fork()
        if self._fork == 0:
            random.seed(seed)
            _think(best_strategy,
                   [*first_arguments, self.best, self.still_running, *last_arguments], writer)
        os.close(writer)

    def has_thrown(self) -> bool:
        return bool(self._said.strip())

    def wait(self, seconds: float | None) -> None:
        """Returns sooner if the best move changes or the call ends."""
        if select.select([self._pipe], [], [], seconds)[0]:
            news = os.read(self._pipe, 1 << 16)
            self._said += news.replace(_CHANGED, b"")
            self.ended = not news or _ENDED in news

    def kill(self) -> None:
        os.kill(self._fork, signal.SIGKILL)
        self._status = os.waitstatus_to_exitcode(os.waitpid(self._fork, 0)[1])
        os.close(self._pipe)

    def forfeit(self) -> NoReturn:
        """Says why a call ended with no move."""
        if not self._said:
            forfeit_for_exit(self._status)
        raise Forfeit(self._said.decode(errors="replace").strip()
                      or "returned without setting best_move.value")


def _think(function: Callable[..., object], arguments: Sequence[object], pipe: int) -> NoReturn:
    problem = ""
    try:
        function(*arguments)
    except SystemExit:
        pass
    except BaseException as error:
        problem = f"threw an exception: {type(error).__name__}: {error}"
        assert error.__traceback__
        trace = error.__traceback__.tb_next
        sys.__excepthook__(type(error), error.with_traceback(trace), trace)
    finally:
        with contextlib.suppress(Exception):
            sys.stdout.flush()
            os.write(pipe, problem[:500].encode(errors="replace") + _ENDED)
        os._exit(0)
