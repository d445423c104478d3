"""Arbiter's SDK for Python. A bot is one function, as docs/python.md describes:

    import arbiter
    from arbiter.reversi import Position, Square

    def choose(position: Position, turn: arbiter.Turn) -> Square:
        return turn.random.pick(position.legal_moves())

    arbiter.play(choose)

Each game starts a new interpreter, so the SDK imports only modules that are built into it. Even
`typing` or `random` would take nearly as long again as the interpreter's own start.
"""
from arbiter.options import Options, Setup
from arbiter.player import play
from arbiter.referee import Forfeit
from arbiter.rng import Random
from arbiter.turn import Turn

__all__ = ["Forfeit", "Options", "Random", "Setup", "Turn", "play"]
