"""The names that programs for the legacy board import from the course, which they seldom hand in.

A board is 100 marks, row by row, with a border of OUTER. The students write the rules themselves.
"""
from collections.abc import Sequence

EMPTY, BLACK, WHITE, OUTER = ".", "@", "o", "?"
PIECES = EMPTY, BLACK, WHITE, OUTER
PLAYERS = {BLACK: "Black", WHITE: "White"}

UP, DOWN, LEFT, RIGHT = -10, 10, -1, 1
UP_RIGHT, DOWN_RIGHT, DOWN_LEFT, UP_LEFT = UP + RIGHT, DOWN + RIGHT, DOWN + LEFT, UP + LEFT
DIRECTIONS = UP, UP_RIGHT, RIGHT, DOWN_RIGHT, DOWN, DOWN_LEFT, LEFT, UP_LEFT


class OthelloCore:
    class IllegalMoveError(Exception):
        def __init__(self, player: str, move: int, board: Sequence[str]):
            super().__init__(f"{PLAYERS.get(player, player)} may not play {move}")
            self.player, self.move, self.board = player, move, board

    def squares(self) -> list[int]:
        return [10 * row + column for row in range(1, 9) for column in range(1, 9)]

    def initial_board(self) -> list[str]:
        marks = dict.fromkeys(self.squares(), EMPTY) | {44: WHITE, 45: BLACK, 54: BLACK, 55: WHITE}
        return [marks.get(square, OUTER) for square in range(100)]

    def print_board(self, board: Sequence[str]) -> str:
        """Returns the text, and does not print it."""
        return "".join(" ".join(board[start:start + 8]) + "\n" for start in range(11, 89, 10))
