"""Reversi on any board from 4 by 4 to 12 by 12, with either goal and either rule for passes.

A bot that takes this Position plays the standard game and every variant. It has the methods of
arbiter.reversi's. On every board a square's number is 16 * row + column, and so is its bit.
"""
from arbiter.bitboards import Place, marks, members

ROW_LENGTH = 16  # the unused columns keep lines from wrapping
MAX_SIZE = 12
_STEPS = 1, ROW_LENGTH - 1, ROW_LENGTH, ROW_LENGTH + 1


class Square(Place):
    @staticmethod
    def at(column: int, row: int) -> "Square":
        if not (0 <= column < MAX_SIZE and 0 <= row < MAX_SIZE):
            raise ValueError(f"there is no square in column {column} and row {row}")
        return SQUARES[row * ROW_LENGTH + column]

    @staticmethod
    def parse(text: str) -> "Square":
        return Square.at(ord(text[0].lower()) - ord("a"), int(text[1:]) - 1)

    @property
    def column(self) -> int:
        return self % ROW_LENGTH

    @property
    def row(self) -> int:
        return self // ROW_LENGTH

    def __repr__(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"


SQUARES = [Square(index) for index in range(MAX_SIZE * ROW_LENGTH)]


def squares(bits: int) -> list[Square]:
    """The squares of a bitboard, row by row from a1."""
    return members(bits, SQUARES)


class Variant:
    """The game's options `size`, `goal` and `passes`, and bitboards that follow from the size."""

    def __init__(self, size: int = 8, fewest_wins: bool = False, pass_ends_game: bool = False):
        self.size = size
        self.fewest_wins = fewest_wins
        self.pass_ends_game = pass_ends_game
        self.squares = sum((1 << size) - 1 << row * ROW_LENGTH for row in range(size))
        self.corners = self._inset_corners(0)
        self.x_squares = self._inset_corners(1)  # diagonally next to a corner

    def _inset_corners(self, near: int) -> int:
        lines = near, self.size - 1 - near
        return sum(Square.at(column, row).bit for column in lines for row in lines)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Variant) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return self.size

    def __repr__(self) -> str:
        return f"Variant({self.size}, {self.fewest_wins}, {self.pass_ends_game})"


class Position:
    """The discs as the player to move sees them. Do not change one: `play` makes the next."""

    __slots__ = ("mine", "theirs", "rules")
    game = "reversi+"
    places = SQUARES

    def __init__(self, mine: int, theirs: int, rules: Variant):
        self.mine = mine
        self.theirs = theirs
        self.rules = rules

    @staticmethod
    def start(rules: Variant = Variant()) -> "Position":
        """On a board of odd size, the four discs lie nearer to a1."""
        far = rules.size // 2
        near = far - 1
        return Position(Square.at(far, near).bit | Square.at(near, far).bit,
                        Square.at(near, near).bit | Square.at(far, far).bit, rules)

    @staticmethod
    def parse(text: str) -> "Position":
        board, mover, *words = text.split()
        size = round(len(board) ** 0.5)
        padded = "".join(board[start:start + size].ljust(ROW_LENGTH, "-")
                         for start in range(0, len(board), size))
        black = Position(marks(padded, "X"), marks(padded, "O"),
                         Variant(size, "goal=fewest" in words, "passes=end" in words))
        return black if mover == "X" else black.passed()

    def empties(self) -> int:
        return self.rules.squares ^ (self.mine | self.theirs)

    def legal_bits(self) -> int:
        """The legal moves as a bitboard, which is quicker to count than to list."""
        mine, theirs = self.mine, self.theirs
        ends = 0
        for step in _STEPS:
            up, down = mine << step & theirs, mine >> step & theirs
            while up or down:
                up, down = up << step, down >> step
                ends |= up | down
                up, down = up & theirs, down & theirs
        return ends & self.empties()

    def legal_moves(self) -> list[Square]:
        return members(self.legal_bits(), SQUARES)

    def flips(self, move: int) -> int:
        """The discs that a move on an empty square turns over."""
        flipped = 0
        for step in _STEPS:
            for up, down in (step, 0), (0, step):
                line, edge = 0, 1 << move << up >> down
                while edge & self.theirs:
                    line |= edge
                    edge = edge << up >> down
                if edge & self.mine:
                    flipped |= line
        return flipped

    def play(self, move: int) -> "Position":
        """After a legal move, as the opponent sees it."""
        flipped = self.flips(move)
        return Position(self.theirs ^ flipped, self.mine | flipped | 1 << move, self.rules)

    def passed(self) -> "Position":
        return Position(self.theirs, self.mine, self.rules)

    def must_pass(self) -> bool:
        return not self.legal_bits() and not self.is_over()

    def is_over(self) -> bool:
        return not self.legal_bits() and (
            self.rules.pass_ends_game or not self.passed().legal_bits())

    def disc_lead(self) -> int:
        return self.mine.bit_count() - self.theirs.bit_count()

    def final_lead(self) -> int:
        """The lead in points at the end of a game, where the empty squares go to the winner.

        More is better for the player to move, whatever the goal.
        """
        lead = -self.disc_lead() if self.rules.fewest_wins else self.disc_lead()
        return lead + ((lead > 0) - (lead < 0)) * self.empties().bit_count()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and (
            (self.mine, self.theirs, self.rules) == (other.mine, other.theirs, other.rules))

    def __hash__(self) -> int:
        return hash((self.mine, self.theirs))

    def __repr__(self) -> str:
        return f"Position({self.mine:#x}, {self.theirs:#x}, {self.rules})"
