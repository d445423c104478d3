import arbiter
from arbiter.dots_and_boxes import Position


def choose(position: Position, turn: arbiter.Turn) -> str:
    """Closes a box if it can, and otherwise tries not to draw a third side."""
    lines = position.legal_moves()
    for line in lines:
        if position.closes_box(line):
            return line
    return turn.random.pick([line for line in lines if not position.offers_box(line)] or lines)


if __name__ == "__main__":
    arbiter.play(choose)
