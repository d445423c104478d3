"""Dots and Boxes: a position to search with. A line is its text, such as "a1-b1"."""
from arbiter.fields import Fields


class Grid:
    """The lines and boxes of one size of board, each numbered in reading order."""

    def __init__(self, columns: int, rows: int):
        self.columns = columns
        self.rows = rows
        self.lines: dict[str, int] = {}
        for row in range(rows + 1):
            for column in range(columns):
                self._add(column, row, column + 1, row)
            for column in range(columns + 1 if row < rows else 0):
                self._add(column, row, column, row + 1)
        tops = [row * (2 * columns + 1) + column
                for row in range(rows) for column in range(columns)]
        # For each box, a bit for each of its sides.
        self.sides = [(1 | 3 << columns | 1 << 2 * columns + 1) << top for top in tops]
        self.boxes_beside = {
            line: [box for box, sides in enumerate(self.sides) if sides >> index & 1]
            for line, index in self.lines.items()}

    def _add(self, column: int, row: int, end_column: int, end_row: int) -> None:
        letters = "abcdefghij"
        self.lines[f"{letters[column]}{row + 1}-{letters[end_column]}{end_row + 1}"] = len(
            self.lines)


_GRIDS: dict[str, Grid] = {}


class Position:
    """Do not change one: `play` makes the next."""

    game = "dots-and-boxes"

    def __init__(self, grid: Grid, drawn: int, boxes: str, mover: int):
        self.grid = grid
        self.drawn = drawn  # a bit for each line
        self.boxes = boxes  # for each box its owner's seat, or -
        self.mover = mover

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.drawn, self.boxes))

    @staticmethod
    def parse(text: str) -> "Position":
        fields = Fields(text)
        size = fields["size"]
        if size not in _GRIDS:
            _GRIDS[size] = Grid(*map(int, size.split("x")))
        drawn = int(fields["lines"][::-1].replace("#", "1").replace("-", "0"), 2)
        return Position(_GRIDS[size], drawn, fields["boxes"], int(fields["mover"]))

    def legal_moves(self) -> list[str]:
        return [line for line, index in self.grid.lines.items() if not self.drawn >> index & 1]

    def score(self, seat: int) -> int:
        return self.boxes.count(str(seat))

    def is_over(self) -> bool:
        return "-" not in self.boxes

    def sides(self, box: int) -> int:
        """How many sides of a box are drawn."""
        return (self.drawn & self.grid.sides[box]).bit_count()

    def closes_box(self, line: str) -> bool:
        """Whether an undrawn line would be a box's fourth side."""
        return any(self.sides(box) == 3 for box in self.grid.boxes_beside[line])

    def offers_box(self, line: str) -> bool:
        """Whether an undrawn line would be a box's third side."""
        return any(self.sides(box) == 2 for box in self.grid.boxes_beside[line])

    def play(self, line: str) -> "Position":
        """After a legal move. Whoever closes a box moves again."""
        boxes = self.boxes
        for box in self.grid.boxes_beside[line]:
            if self.sides(box) == 3:
                boxes = boxes[:box] + str(self.mover) + boxes[box + 1:]
        mover = 1 - self.mover if boxes == self.boxes else self.mover
        return Position(self.grid, self.drawn | 1 << self.grid.lines[line], boxes, mover)
