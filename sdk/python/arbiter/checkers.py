"""English draughts: a position to search with. Squares are their numbers, from 1 to 32."""
from arbiter.fields import Fields

QUIET_LIMIT = 80


def _neighbour(square: int, down: int, right: int) -> int:
    """0 if it is off the board."""
    row = (square - 1) // 4
    column = (square - 1) % 4 * 2 + 1 - row % 2 + right
    return 4 * (row + down) + column // 2 + 1 if 0 <= row + down < 8 and 0 <= column < 8 else 0


# For each direction, the next square from each. Black's men take the last two directions.
_STEPS = [[0] + [_neighbour(square, down, right) for square in range(1, 33)]
          for down in (-1, 1) for right in (-1, 1)]


class Move:
    """A step, or a whole capture. `path` is where the piece starts, and each square it lands on."""

    __slots__ = ("path", "captured")

    def __init__(self, path: tuple[int, ...], captured: tuple[int, ...] = ()):
        self.path = path
        self.captured = captured

    def __repr__(self) -> str:
        return ("x" if self.captured else "-").join(map(str, self.path))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self.path == other.path

    def __hash__(self) -> int:
        return hash(self.path)


class Position:
    """The pieces as the player to move sees them, as sets of squares. `play` makes the next."""

    game = "checkers"

    def __init__(self, mine: frozenset[int], theirs: frozenset[int], kings: frozenset[int],
                 black_moves: bool, quiet: int):
        self.mine = mine
        self.theirs = theirs
        self.kings = kings  # of both sides
        self.black_moves = black_moves
        self.quiet = quiet  # plies since a man moved or a piece was taken

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.mine, self.theirs, self.kings))

    @staticmethod
    def parse(text: str) -> "Position":
        fields = Fields(text)
        black, white, kings = (
            frozenset(at + 1 for at, piece in enumerate(fields["board"]) if piece in letters)
            for letters in ("bB", "wW", "BW"))
        position = Position(black, white, kings, True, int(fields["quiet"]))
        return position if fields["mover"] == "b" else position.swapped()

    def legal_moves(self) -> list[Move]:
        """In the order of their squares' numbers. It does not heed the draw rule: see `is_over`."""
        taken = self.mine | self.theirs | {0}
        forward = _STEPS[2:] if self.black_moves else _STEPS[:2]
        captures: list[Move] = []
        steps: list[Move] = []
        for square in sorted(self.mine):
            directions = _STEPS if square in self.kings else forward
            self._add_captures(Move((square,)), directions, taken, captures)
            if not captures:
                steps += [Move((square, to[square]))
                          for to in directions if to[square] not in taken]
        return captures or steps

    def _add_captures(self, begun: Move, directions: list[list[int]], taken: frozenset[int],
                      found: list[Move]) -> None:
        count = len(found)
        for to in directions:
            jumped = to[begun.path[-1]]
            if jumped in self.theirs and jumped not in begun.captured and (
                    to[jumped] not in taken or to[jumped] == begun.path[0]):
                longer = Move((*begun.path, to[jumped]), (*begun.captured, jumped))
                self._add_captures(longer, directions, taken, found)
        if begun.captured and len(found) == count:
            found.append(begun)

    def play(self, move: Move) -> "Position":
        """After a legal move, as the opponent sees it."""
        start, end = move.path[0], move.path[-1]
        was_king = start in self.kings
        kings = self.kings.difference(move.captured, (start,))
        if was_king or end <= 4 or end >= 29:
            kings |= {end}
        quiet = self.quiet + 1 if was_king and not move.captured else 0
        return Position(self.theirs.difference(move.captured), self.mine - {start} | {end}, kings,
                        not self.black_moves, quiet)

    def swapped(self) -> "Position":
        return Position(self.theirs, self.mine, self.kings, not self.black_moves, self.quiet)

    def is_lost(self) -> bool:
        return not self.legal_moves()

    def is_over(self) -> bool:
        return self.quiet >= QUIET_LIMIT or self.is_lost()
