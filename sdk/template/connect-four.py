import arbiter
from arbiter.connect_four import Position


def choose(position: Position, turn: arbiter.Turn) -> int:
    """Wins if it can, and otherwise tries not to let the opponent win with the next disc."""
    columns = position.legal_moves()
    safe = [column for column in columns if not position.play(column).winning_moves()]
    return turn.random.pick(position.winning_moves() or safe or columns)


if __name__ == "__main__":
    arbiter.play(choose)
