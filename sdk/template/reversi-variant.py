import arbiter
from arbiter.reversi_variant import Position, Square


def choose(position: Position, turn: arbiter.Turn) -> Square:
    """Plays the move that would do best if the game ended with it, whichever the goal is."""
    moves = position.legal_moves()
    return min(turn.random.pick(moves), *moves, key=lambda move: position.play(move).final_lead())


if __name__ == "__main__":
    arbiter.play(choose)
