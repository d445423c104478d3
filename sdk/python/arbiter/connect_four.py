"""Connect Four: a position to search with. A move is a column's number, from 1 to 7.

A bitboard has seven bits for each column: its six cells from the bottom up, and a spare one.
"""
from arbiter.fields import Fields

BOTTOM_ROW = 0x40810204081
ALL_CELLS = BOTTOM_ROW * 0x3f


def cell(column: int, row: int) -> int:
    """The bit of a cell. Columns count from 1 at the left, and rows from 1 at the bottom."""
    return 1 << 7 * (column - 1) + row - 1


def _has_four(discs: int) -> bool:
    for step in 1, 6, 7, 8:
        pairs = discs & discs >> step
        if pairs & pairs >> 2 * step:
            return True
    return False


class Position:
    """The discs as the player to move sees them. Do not change one: `play` makes the next."""

    game = "connect-four"

    def __init__(self, mine: int = 0, theirs: int = 0):
        self.mine = mine
        self.theirs = theirs

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.mine, self.theirs))

    @staticmethod
    def parse(text: str) -> "Position":
        fields = Fields(text)
        discs = {"X": 0, "O": 0, "-": 0}
        for at, mark in enumerate(fields["board"]):
            discs[mark] |= cell(at % 7 + 1, 6 - at // 7)
        position = Position(discs["X"], discs["O"])
        return position if fields["mover"] == "X" else position.swapped()

    def legal_moves(self) -> list[int]:
        """The columns that are not full."""
        taken = self.mine | self.theirs
        return [column for column in range(1, 8) if not taken & cell(column, 6)]

    def play(self, column: int) -> "Position":
        """After a legal move, as the opponent sees it."""
        bottom = cell(column, 1)
        return Position(self.theirs, self.mine | (self.mine | self.theirs) + bottom & bottom * 0x3f)

    def swapped(self) -> "Position":
        return Position(self.theirs, self.mine)

    def winning_moves(self) -> list[int]:
        return [column for column in self.legal_moves() if self.play(column).is_lost()]

    def is_lost(self) -> bool:
        return _has_four(self.theirs)

    def is_over(self) -> bool:
        return self.is_lost() or self.mine | self.theirs == ALL_CELLS
