"""Tells the referee where a player was when it failed, in the lines of docs/protocol.md.

Python imports a module of this name as it starts, so this serves any Python in a player's tree of
processes, whether or not it uses the SDK. It imports only what is built in.
"""
import _thread
import faulthandler
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType
    from typing import Any

_TRACE_SIGNAL = 16  # SIGSTKFLT
_INNER_CALLS, _OUTER_CALLS = 200, 56


def _write_trace(pipe: int, title: str, trace: "TracebackType | None") -> None:
    lines: list[str] = []
    while trace:
        code = trace.tb_frame.f_code
        name = getattr(code, "co_qualname", code.co_name).replace(".<locals>", "")
        lines.append(f"at {name} ({code.co_filename}:{trace.tb_lineno})")
        trace = trace.tb_next
    lines.reverse()
    if (omitted := len(lines) - _INNER_CALLS - _OUTER_CALLS) > 0:
        lines[_INNER_CALLS:-_OUTER_CALLS] = [f"omitted {omitted}"]
    os.write(pipe, "\n".join([f"stack {title}", *lines, "end\n"]).encode(errors="replace"))


def _trace_faults(pipe: int) -> None:
    print_exception = sys.excepthook
    print_in_thread = getattr(_thread, "_excepthook")

    def trace(title: str, calls: "TracebackType | None") -> None:
        try:
            _write_trace(pipe, title, calls)
        except (OSError, MemoryError):
            pass  # the log still gets Python's own traceback

    def on_exception(kind: "Any", error: "Any", calls: "TracebackType | None") -> None:
        trace("", calls)
        print_exception(kind, error, calls)

    def on_exception_in_thread(raised: "Any") -> None:
        if raised.exc_type is not SystemExit:
            trace(f"A thread ended with {raised.exc_type.__name__} in", raised.exc_traceback)
        print_in_thread(raised)

    for name in "excepthook", "__excepthook__":
        setattr(sys, name, on_exception)
    setattr(_thread, "_excepthook", on_exception_in_thread)  # which `threading` takes for its own
    # These work even within a long call into C. Each passes the signal on to Arbiter's handler.
    faulthandler.enable(pipe, all_threads=False)
    faulthandler.register(_TRACE_SIGNAL, pipe, all_threads=True, chain=True)


try:
    _trace_faults(os.open(os.environ["ARBITER_TRACE"], os.O_WRONLY | os.O_APPEND | os.O_NONBLOCK))
except (KeyError, OSError):
    pass  # no referee is listening
