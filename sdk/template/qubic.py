import arbiter
from arbiter.qubic import Cell, Position


def choose(position: Position, turn: arbiter.Turn) -> Cell:
    """Completes a line if it can, or else blocks the opponent's, or else plays anywhere."""
    return turn.random.pick(
        position.winning_moves() or position.swapped().winning_moves() or position.empties())


if __name__ == "__main__":
    arbiter.play(choose)
