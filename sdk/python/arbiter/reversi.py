"""Reversi: a position to search with. In a bitboard, bit 0 is a1, bit 7 is h1 and bit 63 is h8."""
from arbiter.bitboards import EVERYWHERE, Place, marks, members

CORNERS = 0x8100000000000081
X_SQUARES = 0x0042000000004200  # diagonally next to a corner
_INNER_FILES = 0x7e7e7e7e7e7e7e7e  # only a vertical line of discs can pass through files a and h


class Square(Place):
    """From 0, which is a1, to 63, which is h8."""

    @staticmethod
    def at(column: int, row: int) -> "Square":
        if not (0 <= column < 8 and 0 <= row < 8):
            raise ValueError(f"there is no square in column {column} and row {row}")
        return SQUARES[row * 8 + column]

    @staticmethod
    def parse(text: str) -> "Square":
        return Square.at(ord(text[0].lower()) - ord("a"), int(text[1:]) - 1)

    @property
    def column(self) -> int:
        return self % 8

    @property
    def row(self) -> int:
        return self // 8

    def __repr__(self) -> str:
        return "abcdefgh"[self % 8] + "12345678"[self // 8]


SQUARES = [Square(index) for index in range(64)]


def squares(bits: int) -> list[Square]:
    """The squares of a bitboard, from a1 to h8."""
    return members(bits, SQUARES)


class Position:
    """The discs as the player to move sees them. Do not change one: `play` makes the next."""

    __slots__ = ("mine", "theirs")
    game = "reversi"
    places = SQUARES

    def __init__(self, mine: int, theirs: int):
        self.mine = mine
        self.theirs = theirs

    @staticmethod
    def start() -> "Position":
        return Position(0x0000000810000000, 0x0000001008000000)

    @staticmethod
    def parse(text: str) -> "Position":
        black, white = marks(text[:64], "X"), marks(text[:64], "O")
        return Position(black, white) if text[65] == "X" else Position(white, black)

    def empties(self) -> int:
        return EVERYWHERE ^ (self.mine | self.theirs)

    def legal_bits(self) -> int:
        """The legal moves as a bitboard, which is quicker to count than to list."""
        mine, theirs = self.mine, self.theirs
        inner = theirs & _INNER_FILES
        ends = 0
        for step, discs in (1, inner), (7, inner), (8, theirs), (9, inner):
            edge = mine << step & discs
            while edge:
                edge <<= step
                ends |= edge
                edge &= discs
            edge = mine >> step & discs
            while edge:
                edge >>= step
                ends |= edge
                edge &= discs
        return ends & (EVERYWHERE ^ (mine | theirs))

    def legal_moves(self) -> list[Square]:
        return members(self.legal_bits(), SQUARES)

    def flips(self, move: int) -> int:
        """The discs that a move on an empty square turns over."""
        mine, theirs = self.mine, self.theirs
        inner = theirs & _INNER_FILES
        bit = 1 << move
        flipped = 0
        for step, discs in (1, inner), (7, inner), (8, theirs), (9, inner):
            line, edge = 0, bit << step
            while edge & discs:
                line |= edge
                edge <<= step
            if edge & mine:
                flipped |= line
            line, edge = 0, bit >> step
            while edge & discs:
                line |= edge
                edge >>= step
            if edge & mine:
                flipped |= line
        return flipped

    def play(self, move: int) -> "Position":
        """After a legal move, as the opponent sees it."""
        flipped = self.flips(move)
        return Position(self.theirs ^ flipped, self.mine | flipped | 1 << move)

    def passed(self) -> "Position":
        return Position(self.theirs, self.mine)

    def must_pass(self) -> bool:
        return not self.legal_bits() and bool(self.passed().legal_bits())

    def is_over(self) -> bool:
        return not self.legal_bits() and not self.passed().legal_bits()

    def disc_lead(self) -> int:
        return self.mine.bit_count() - self.theirs.bit_count()

    def final_lead(self) -> int:
        """The lead at the end of a game, where the empty squares go to the winner."""
        lead = self.disc_lead()
        return lead + ((lead > 0) - (lead < 0)) * self.empties().bit_count()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.mine == other.mine and (
            self.theirs == other.theirs)

    def __hash__(self) -> int:
        return hash((self.mine, self.theirs))

    def __repr__(self) -> str:
        return f"Position({self.mine:#018x}, {self.theirs:#018x})"
