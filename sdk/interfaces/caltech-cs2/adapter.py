"""Caltech's CS 2. The program reads `X Y MS`, its opponent's move and its time, and answers `X Y`.

It keeps its own board, so it is asked about every turn of its seat, forced passes included.
"""
import arbiter
from arbiter.adapter import Process, square_at
from arbiter.reversi_variant import Position, Square


class Adapter:
    def __init__(self, setup: arbiter.Setup):
        # The protocol never gives the size, so the program must have been written for it.
        self.size = int(setup.game_options.get("size", "8"))
        if (written_for := setup.options.integer("size", 8, 4, 12)) != self.size:
            raise arbiter.Forfeit(
                f"refused its options: it keeps its own board of size {written_for}; if it was"
                f" written for size {self.size}, give --interface caltech-cs2:size={self.size}")
        with open(".player") as file:
            name = file.read().strip()
        self.program = Process("./" + name, ("Black", "White")[setup.seat])
        self.program.expect(".*")
        self.next_ply = setup.seat

    def choose(self, position: Position, turn: arbiter.Turn) -> str:
        history = turn.history
        # The referee plays forced passes itself, and a resumed game is under way already.
        while (ply := self.next_ply) < len(history):
            move = self.ask(history, turn)
            if move == history[ply]:
                continue
            if history[ply] == "pass":
                raise arbiter.Forfeit(f"played {move} when it had no legal move")
            raise arbiter.Forfeit(f"can play only from the start, and at move {ply + 1} it now"
                                  f" chose {move} in place of {history[ply]}")
        return self.ask(history, turn)

    def ask(self, history: list[str], turn: arbiter.Turn) -> str:
        column = row = -1
        if self.next_ply > 0 and history[self.next_ply - 1] != "pass":
            last = Square.parse(history[self.next_ply - 1])
            column, row = last.column, last.row
        self.next_ply += 2
        seconds = min(time for time in (turn.time_left(), turn.move_limit) if time is not None)
        self.program.send(f"{column} {row} {max(1, int(seconds * 1000))}")
        column, row = map(int, self.program.expect(r"(-?\d{1,10}) +(-?\d{1,10})").groups())
        return "pass" if column == row == -1 else square_at(column, row, self.size)


arbiter.play(Adapter)
