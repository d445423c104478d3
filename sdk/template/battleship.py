import arbiter
from arbiter.battleship import Square, View


def choose(view: View, turn: arbiter.Turn) -> str | Square:
    """Places its ships anywhere. Shoots next to a hit if there is one, and otherwise anywhere."""
    if view.length_to_place() > 0:
        return turn.random.pick(turn.legal_moves)
    for hit in view.target.hits:
        for shot in view.target.untried:
            if abs(shot.column - hit.column) + abs(shot.row - hit.row) == 1:
                return shot
    return turn.random.pick(view.target.untried)


if __name__ == "__main__":
    arbiter.play(choose)
