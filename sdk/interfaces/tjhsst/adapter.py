"""TJHSST's AI course. `Strategy.best_strategy` sets `best_move.value` until it is killed."""
import contextlib
import inspect
import os
import re
import sys
from dataclasses import dataclass, replace
from enum import IntEnum
from time import monotonic
from typing import Any

import arbiter
from arbiter.adapter import load_entry, square_at
from arbiter.reversi_variant import Position, Square, Variant
from tjhsst_move import NO_MOVE, Move

GRACE = 0.05  # between the end of `still_running` and the kill, and again before the move's limit
TRIAL_SECONDS = 2
WATCH_SECONDS = 0.1  # for an exception after a first legal move, which is often only a fallback
LAST_MOVE = "X" * 62 + "O-"


class Trial(IntEnum):
    """What a program made of one position, from the worst to the best."""

    NO_LEGAL_MOVE = 0
    STILL_LOOKING = 1
    LEGAL_THEN_THREW = 2
    LEGAL = 3


@dataclass
class Dialect:
    """How a program wants the board, and how it numbers the squares."""

    black: str
    bordered_board: bool
    bordered_moves: bool
    as_list: bool = False
    size: int = 8

    def board(self, view: str) -> str | list[str]:
        size = self.size
        board = view[:size * size].translate(str.maketrans("-XO", f".{self.black}o"))
        if self.bordered_board:
            rows = [board[start:start + size] for start in range(0, len(board), size)]
            board = "".join(f"?{row}?" for row in ["?" * size, *rows, "?" * size])
        return list(board) if self.as_list else board

    def square(self, index: int) -> str:
        border = int(self.bordered_moves)
        row, column = (line - border for line in divmod(index, self.size + 2 * border))
        if 0 <= row < self.size and 0 <= column < self.size:
            return square_at(column, row, self.size)
        return f"square {index}"


def first_view(size: int) -> str:
    start = Position.start(Variant(size))
    bits = [Square.at(column, row).bit for row in range(size) for column in range(size)]
    return "".join("X" if start.mine & bit else "O" if start.theirs & bit else "-" for bit in bits)


def last_view(size: int) -> str:
    """Black's only move is the last square, and it flips along the last column."""
    return "X" * (size * size - size - 1) + "O" + "X" * (size - 1) + "-"


def load_strategy() -> Any:
    try:
        return load_entry("strategy").Strategy()
    except IndexError:
        # The file may also be a script that takes a board and a player.
        for dialect in Dialect("x", False, False), Dialect("@", True, True):
            with contextlib.suppress(Exception):
                board = "".join(dialect.board(LAST_MOVE))
                return load_entry("strategy", board, dialect.black).Strategy()
        raise


def entry_spells(mark: str) -> bool:
    """Whether one of the entry's modules has a string of discs that holds this mark."""
    for module in list(sys.modules.values()):
        path = os.path.abspath(getattr(module, "__file__", None) or "/")
        if path.startswith(os.getcwd() + "/"):
            with open(path, errors="replace") as file:
                if re.search(f"""["'][.?o]*{mark}[.?o{mark}]*["']""", file.read()):
                    return True
    return False


def likely_dialects(strategy: Any, wanted: str) -> list[Dialect]:
    """The likeliest first. Before the course had its flags, all boards had the border and @."""
    flags = [bool(getattr(strategy, f"uses_10x10_{what}", False)) for what in ("board", "moves")]
    current = [Dialect("x", *flags)]
    legacy = [Dialect("@", True, flags[1] or not flags[0], as_list) for as_list in (False, True)]
    if wanted == "legacy":
        return legacy
    if wanted == "current" or not entry_spells("@"):
        return current
    return current + legacy if entry_spells("x") and not flags[0] else legacy + current


class Adapter:
    def __init__(self, setup: arbiter.Setup):
        strategy = load_strategy()
        self.best_strategy = strategy.best_strategy
        self.takes_seconds = len(inspect.signature(self.best_strategy).parameters) > 4
        self.seat = setup.seat
        size = int(setup.game_options.get("size", "8"))
        dialects = [replace(dialect, size=size)
                    for dialect in likely_dialects(strategy, setup.options.text("board"))]
        self.dialect = dialects[0]
        if len(dialects) > 1:
            self.dialect = self.best_of(dialects)
        # The course's programs mostly take it for granted that there are 64 squares.
        if size != 8 and any(self.try_out(self.dialect, view) == Trial.NO_LEGAL_MOVE
                             for view in (first_view(size), last_view(size))):
            raise arbiter.Forfeit(f"found no legal move on a board of size {size}")

    def begin(self, dialect: Dialect, view: str, seat: int, seconds: float, seed: int) -> Move:
        return Move(self.best_strategy, (dialect.board(view), (dialect.black, "o")[seat]),
                    [max(1, int(seconds))] if self.takes_seconds else [], seed)

    def try_out(self, dialect: Dialect, view: str, seat: int = 0) -> Trial:
        legal = list(map(str, Position.parse(f"{view} {'XO'[seat]}").legal_moves()))
        deadline = monotonic() + TRIAL_SECONDS
        move, found = self.begin(dialect, view, seat, 1, 0), False
        while not move.ended and monotonic() < deadline:
            move.wait(max(0, deadline - monotonic()))
            if not found and dialect.square(move.best.value) in legal:
                found, deadline = True, monotonic() + WATCH_SECONDS
        move.kill()
        if found:
            return Trial.LEGAL_THEN_THREW if move.has_thrown() else Trial.LEGAL
        is_looking = not move.ended and move.best.value == NO_MOVE
        return Trial.STILL_LOOKING if is_looking else Trial.NO_LEGAL_MOVE

    def best_of(self, dialects: list[Dialect]) -> Dialect:
        """The first of those in which it does best on the first position, with either colour."""
        merits = []
        for dialect in dialects:
            print(f"Arbiter tries the first position, with {dialect.black} for Black.")
            view = first_view(dialect.size)
            trials = [self.try_out(dialect, view)]
            if trials[0] > Trial.STILL_LOOKING:
                trials.append(self.try_out(dialect, view, 1))
            if min(trials) == Trial.LEGAL:
                return dialect
            merits.append(sum(trials))
        return dialects[merits.index(max(merits))]

    def choose(self, position: Position, turn: arbiter.Turn) -> str:
        seconds = turn.move_limit if turn.time_left() is None else turn.share
        assert seconds is not None
        grace = min(GRACE, seconds / 10)
        move = self.begin(self.dialect, turn.view, self.seat, seconds,
                          turn.seed + len(turn.history))
        while not move.ended:
            left = seconds - grace - turn.time_used()
            if left <= grace:
                move.still_running.value = 0
            if move.best.value != NO_MOVE:
                if left <= 0:
                    break
                turn.best_so_far(self.dialect.square(move.best.value))
            # With no move yet, it goes on until it has one or the referee calls time.
            move.wait(None if left <= 0 else left - grace if left > grace else left)
        move.kill()
        if move.best.value == NO_MOVE:
            move.forfeit()
        return self.dialect.square(move.best.value)


arbiter.play(Adapter)
