import arbiter
from arbiter.reversi import Position, Square


def choose(position: Position, turn: arbiter.Turn) -> Square:
    """Plays the move that leaves the opponent the fewest replies. Ties go to a random one."""
    moves = position.legal_moves()
    return min(turn.random.pick(moves), *moves,
               key=lambda move: len(position.play(move).legal_moves()))


if __name__ == "__main__":
    arbiter.play(choose)
