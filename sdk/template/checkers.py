import arbiter
from arbiter.checkers import Move, Position


def gain(position: Position, move: Move) -> int:
    """The pieces that a move takes, less the most that the reply can take."""
    replies = position.play(move).legal_moves()
    return len(move.captured) - max((len(reply.captured) for reply in replies), default=0)


def choose(position: Position, turn: arbiter.Turn) -> Move:
    moves = position.legal_moves()
    turn.random.shuffle(moves)
    return max(moves, key=lambda move: gain(position, move))


if __name__ == "__main__":
    arbiter.play(choose)
