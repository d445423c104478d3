"""The four functions that the course gives its students, for entries that come without them.

A board is a sequence of rows, in which 0 is empty, 1 dark and 2 light. A square is (column, row).
Programs break ties by the order of the results, so that order is the course's.
"""
from collections.abc import Sequence

Board = Sequence[Sequence[int]]
Square = tuple[int, int]

_STEPS = (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)


def find_lines(board: Board, i: int, j: int, player: int) -> list[list[Square]]:
    """The runs of discs that a move in column i and row j would turn over."""
    size = len(board)
    runs = []
    for across, down in _STEPS:
        run: list[Square] = []
        column, row = i + across, j + down
        while 0 <= column < size and 0 <= row < size and (disc := board[row][column]):
            if disc == player:
                if run:
                    runs.append(run)
                break
            run.append((column, row))
            column, row = column + across, row + down
    return runs


def get_possible_moves(board: Board, player: int) -> list[Square]:
    lines = range(len(board))
    return [(column, row) for column in lines for row in lines
            if not board[row][column] and find_lines(board, column, row, player)]


def play_move(board: Board, player: int, i: int, j: int) -> Board:
    rows = [list(row) for row in board]
    for run in [(i, j)], *find_lines(board, i, j, player):
        for column, row in run:
            rows[row][column] = player
    return tuple(map(tuple, rows))


def get_score(board: Board) -> tuple[int, int]:
    discs = [disc for row in board for disc in row]
    return discs.count(1), discs.count(2)
