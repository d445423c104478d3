"""Qubic: a position to search with. A bitboard has a bit for each Cell."""
from arbiter.bitboards import EVERYWHERE, Place, marks, members
from arbiter.fields import Fields


class Cell(Place):
    """16 times its layer, and 4 times its row, and its column, each from 0."""

    def __repr__(self) -> str:
        return "1234"[self // 16] + "abcd"[self % 4] + "1234"[self // 4 % 4]


CELLS = [Cell(index) for index in range(64)]

# Along a line each coordinate stays at one of its four values, rises or falls.
_COURSES = [(0, 0), (1, 0), (2, 0), (3, 0), (0, 1), (3, -1)]
LINES = [sum(1 << 16 * layer + 4 * row + column + step * place for place in range(4))
         for layer, by_layer in _COURSES for row, by_row in _COURSES
         for column, by_column in _COURSES if (step := 16 * by_layer + 4 * by_row + by_column) > 0]


class Position:
    """The marks as the player to move sees them. Do not change one: `play` makes the next."""

    game = "qubic"
    places = CELLS

    def __init__(self, mine: int, theirs: int):
        self.mine = mine
        self.theirs = theirs

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.mine, self.theirs))

    @staticmethod
    def parse(text: str) -> "Position":
        fields = Fields(text)
        position = Position(marks(fields["board"], "X"), marks(fields["board"], "O"))
        return position if fields["mover"] == "X" else position.swapped()

    def empties(self) -> list[Cell]:
        return members(EVERYWHERE ^ (self.mine | self.theirs), CELLS)

    def play(self, move: int) -> "Position":
        """After a move on an empty cell, as the opponent sees it."""
        return Position(self.theirs, self.mine | 1 << move)

    def swapped(self) -> "Position":
        return Position(self.theirs, self.mine)

    def winning_moves(self) -> list[Cell]:
        """The cells on which the player to move would complete a line."""
        found = 0
        for line in LINES:
            missing = line & ~self.mine
            if missing.bit_count() == 1:
                found |= missing
        return members(found & ~self.theirs, CELLS)

    def is_lost(self) -> bool:
        return any(line & self.theirs == line for line in LINES)

    def is_over(self) -> bool:
        return self.is_lost() or self.mine | self.theirs == EVERYWHERE
