"""A state of any game without secrets, played by the library of rules that the referee itself uses.

    def choose(state: State, turn: arbiter.Turn) -> str:
        return max(state.legal_moves(), key=lambda move: state.play(move).lead(state.seat))

The structs mirror <arbiter/rules.h>.
"""
import ctypes
from ctypes import POINTER, PYFUNCTYPE, c_char_p, c_double, c_int32, c_uint32, c_uint64, c_void_p

from arbiter.options import Setup
from arbiter.referee import Forfeit
from arbiter.rng import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

_REFUSED = 1
_CHANCE = 2
_NOBODY = 3
_NO_SEAT = -1


class _Text(ctypes.Structure):
    _fields_ = [("data", c_char_p), ("size", c_uint64)]


class _Option(ctypes.Structure):
    _fields_ = [("key", _Text), ("value", _Text)]


class _Answer(ctypes.Structure):
    _fields_ = [("size", c_uint32), ("mover", c_int32), ("seat", c_int32), ("has_cover", c_int32),
                ("state", c_void_p), ("text", c_void_p), ("text_size", c_uint64), ("cover", _Text),
                ("scores", c_double * 2)]

    def read(self) -> str:
        return ctypes.string_at(self.text, self.text_size).decode(errors="replace")


def _function(*parameters: "Any") -> "Any":
    return PYFUNCTYPE(c_int32, *parameters, POINTER(_Answer))


class _Abi(ctypes.Structure):
    """The start of ArbiterRules."""

    _fields_ = [("size", c_uint32), ("abi_version", c_uint32),
                ("start", _function(POINTER(_Option), c_uint64)), ("copy", _function(c_void_p)),
                ("destroy", PYFUNCTYPE(None, c_void_p)), ("mover", _function(c_void_p)),
                ("legal_moves", _function(c_void_p)),
                ("draw", _function(c_void_p, POINTER(c_uint64))),
                ("apply", _function(c_void_p, _Text)), ("view", _function(c_void_p, c_int32)),
                ("scene", c_void_p), ("outcome", _function(c_void_p)), ("extension", c_void_p),
                ("name", _Text), ("title", _Text), ("how_to_play", _Text), ("version", c_int32),
                ("has_chance", c_int32), ("has_secrets", c_int32), ("seats", c_void_p),
                ("seat_count", c_uint64)]


_ANSWER_SIZE = ctypes.sizeof(_Answer)


def _borrow(text: str) -> _Text:
    data = text.encode()
    return _Text(data, len(data))


def _failure(reason: str) -> Forfeit:
    """The referee tries the same moves itself, and if the fault is real it blames no player."""
    return Forfeit(f"found that the rules failed: {reason}")


class State:
    """A position to copy, list moves from, play and score. Moves are texts."""

    game = "* -secrets"
    __slots__ = ("_abi", "_state", "_mover", "seat")

    def __init__(self, abi: _Abi, state: int):
        self._abi = abi
        self._state = state
        self._mover = _NOBODY
        # The seat that moves, unless chance does or the game is over. It may move twice in a row.
        self.seat = 0

    def __del__(self) -> None:
        self._abi.destroy(self._state)

    @staticmethod
    def reader(setup: Setup, library: str) -> "Callable[[list[str]], State]":
        """Loads the rules before the game. The result gives the state after a history."""
        if not library:
            raise Forfeit(f"cannot start: {setup.game} has secrets, so a player cannot search it "
                          "with its rules")
        entry = ctypes.PyDLL(library).arbiter_rules
        entry.restype = POINTER(_Abi)
        abi = entry().contents
        pairs = [_Option(_borrow(key), _borrow(value)) for key, value in setup.game_options.items()]
        answer = _Answer(_ANSWER_SIZE)
        if abi.start((_Option * len(pairs))(*pairs), len(pairs), answer):
            raise _failure(answer.read())
        start = State(abi, answer.state)
        start._find_mover()

        def replay(history: list[str]) -> State:
            state = start.copy()
            for move in history:
                state.apply(move)
            return state
        return replay

    def copy(self) -> "State":
        made = self._ask(self._abi.copy).state
        if not made:
            raise _failure("its state cannot be copied")
        state = State(self._abi, made)
        state._mover = self._mover
        state.seat = self.seat
        return state

    def __copy__(self) -> "State":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "State":
        return self.copy()

    def is_over(self) -> bool:
        return self._mover == _NOBODY

    def is_chance(self) -> bool:
        """Whether a die or the like moves next. `random_move` then draws with the right odds."""
        return self._mover == _CHANCE

    def legal_moves(self) -> list[str]:
        """A forced move, such as a pass, is the only one. There are none when chance moves."""
        if self._mover >= _CHANCE:
            return []
        moves = self._ask(self._abi.legal_moves).read().split()
        if not moves:
            raise _failure("the seat that moves has no legal move")
        return moves

    def random_move(self, random: Random) -> str:
        """Any legal move, or a draw of chance."""
        if self._mover == _NOBODY:
            raise ValueError("the game is over")
        if self._mover != _CHANCE:
            return random.pick(self.legal_moves())
        key = (c_uint64 * 4)(*random.key)
        drawn = self._ask(self._abi.draw, key).read()
        random.key = (key[0], key[1], key[2], key[3])
        return drawn

    def apply(self, move: object) -> None:
        """Plays a move or a draw here. Raises ValueError, and changes nothing, if it is illegal."""
        if self._mover == _NOBODY:
            raise ValueError("the game is over")
        answer = _Answer(_ANSWER_SIZE)
        if status := self._abi.apply(self._state, _borrow(str(move)), answer):
            raise ValueError(answer.read()) if status == _REFUSED else _failure(answer.read())
        self._find_mover()

    def play(self, move: object) -> "State":
        """The state after a move. This one stays as it is."""
        state = self.copy()
        state.apply(move)
        return state

    def scores(self) -> list[float]:
        """Each seat's score so far."""
        return list(self._ask(self._abi.outcome).scores[:self._abi.seat_count])

    def winner(self) -> int | None:
        """None for a draw, where a lone seat did not win, and until the game is over."""
        seat: int = self._ask(self._abi.outcome).seat
        return None if seat == _NO_SEAT else seat

    def lead(self, seat: int) -> float:
        """The seat's score less its opponent's, if it has one."""
        scores = self.scores()
        return scores[seat] - (scores[1 - seat] if len(scores) > 1 else 0)

    def view(self) -> str:
        """The text that the game's page describes, for an evaluation of your own."""
        return self._ask(self._abi.view, _NO_SEAT if self._mover >= _CHANCE else self.seat).read()

    def _find_mover(self) -> None:
        answer = self._ask(self._abi.mover)
        self._mover = answer.mover
        self.seat = answer.seat

    def _ask(self, function: "Any", *arguments: object) -> _Answer:
        answer = _Answer(_ANSWER_SIZE)
        if function(self._state, *arguments, answer):
            raise _failure(answer.read())
        return answer
