import arbiter


def choose(view: str, turn: arbiter.Turn) -> str:
    """Plays any legal move. `view` is the position, as the game's rules write it."""
    return turn.random.pick(turn.legal_moves)


if __name__ == "__main__":
    arbiter.play(choose)
