"""All that a bot is told beside its view."""
from time import monotonic

from arbiter.referee import Referee
from arbiter.rng import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_SYNC_INTERVAL = 0.01
_NOT_WORTH_ASKING = 0.001


def move_text(move: "Any", places: "list[Any]") -> str:
    """A square may have become a plain number, as it does in a numpy array."""
    text = str(move)
    if not isinstance(move, str) and text.isdecimal() and int(text) < len(places):
        return str(places[int(text)])
    return text


class Turn:
    """Valid until the bot has answered. Times are in seconds.

    The clock runs with wall time, which passes at least as fast as the referee charges. The referee
    is asked for the real charge only when that could matter: first halfway through the share, since
    the bot's other threads may have been charged before this one saw the turn.
    """

    def __init__(self, referee: Referee, view: str, history: list[str], legal: str, go: str,
                 places: "list[Any]"):
        self._origin = self._synced = monotonic()
        self._referee = referee
        self._history = history
        self._legal = legal
        self._places = places
        self._fields = dict([field.split("=") for field in go.split()])
        self._random: Random | None = None
        self._best = ""
        self._stopped = False
        self.view = view
        self.seed = int(self._fields["seed"])  # the same on every turn of a game
        self.share = int(self._fields["share"]) / 1e6  # of the clock, for this turn
        self._check_at = self._origin + self.share / 2

    @property
    def history(self) -> list[str]:
        """Everybody's moves so far, as this seat saw them."""
        return self._history.copy()

    @property
    def legal_moves(self) -> list[str]:
        return self._legal.split()

    @property
    def random(self) -> Random:
        """Seeded for this turn alone, so that replaying the turn gives the same numbers."""
        if self._random is None:
            self._random = Random(self.seed, len(self._history))
        return self._random

    @property
    def increment(self) -> float:
        return int(self._fields["increment"]) / 1e6

    @property
    def move_limit(self) -> float | None:
        return self._seconds("move_limit")

    def time_left(self) -> float | None:
        """What is in the bank now. None if the clock has no bank."""
        bank = self._seconds("time_left")
        return None if bank is None else max(bank - self.time_used(), 0.0)

    def time_used(self) -> float:
        """How much of the clock this turn has used. Waiting for a core does not count."""
        if monotonic() - self._synced > _SYNC_INTERVAL:
            return self._sync()
        return monotonic() - self._origin

    def should_stop(self) -> bool:
        """True once this turn's fair share of the clock is used up."""
        if not self._stopped and monotonic() >= self._check_at:
            self._stopped = self._sync() >= self.share - _NOT_WORTH_ASKING
            self._check_at = self._origin + self.share
        return self._stopped

    def best_so_far(self, move: object) -> None:
        """Sets the move to play if the limit for this move passes before the answer."""
        text = move_text(move, self._places)
        if text != self._best:
            self._best = text
            self._referee.tell_during(self, "@best", text)

    def report(self, *, line: "Iterable[object] | None" = None, **figures: float | None) -> None:
        """Stores figures with this turn's move: depth, nodes, score, and any of the bot's own.

        `line` is the moves that it expects, starting with its own. The last value of each counts.
        """
        words = [f"{'_'.join(name.replace('=', ' ').split())}={float(value)}"
                 for name, value in figures.items() if value is not None]
        if line is not None:
            moves = line.split() if isinstance(line, str) else line
            words += ["line", *[move_text(move, self._places) for move in moves]]
        self._best = ""  # the next best move is sent again, to take this report with it
        self._referee.tell_during(self, "@report", " ".join(words))

    def log(self, *values: object) -> None:
        print(*values)

    def _seconds(self, field: str) -> float | None:
        return int(self._fields[field]) / 1e6 if field in self._fields else None

    def _sync(self) -> float:
        asked = monotonic()
        used = self._referee.time_used(self)
        self._synced = monotonic()
        if used is not None:
            self._origin = asked - used
        return asked - self._origin
