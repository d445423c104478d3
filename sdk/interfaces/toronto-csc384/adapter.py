"""Toronto's CSC384. The program reads a score and a board, and answers `COLUMN ROW`."""
import re
import sys

import arbiter
from arbiter.adapter import ENTRY, Process, square_at
from arbiter.reversi_variant import Position

DISCS = {"-": 0, "X": 1, "O": 2}
NUMBER = r"(-?\d{1,10}|None)"


def reads_colour_alone() -> bool:
    """Columbia's programs read one number, and Toronto's split their first line at commas."""
    with open(ENTRY, errors="replace") as file:
        code = re.sub("#.*", "", file.read())
    return bool(re.search(r"int\(\s*input\(", code)) and not re.search(r"input\(.*split\(.,", code)


class Adapter:
    def __init__(self, setup: arbiter.Setup):
        settings = [setup.options.text(key) for key in ("depth", "minimax", "caching", "ordering")]
        greeting = setup.options.text("greeting")
        if greeting == "columbia" or greeting == "auto" and reads_colour_alone():
            settings = []
        # The programs never flush, so Python is told not to buffer.
        self.program = Process(sys.executable, "-Bsu", "--", ENTRY)
        self.program.expect(".*")
        self.program.send(",".join([str(setup.seat + 1), *settings]))

    def choose(self, position: Position, turn: arbiter.Turn) -> str:
        size = position.rules.size
        discs = [DISCS[mark] for mark in turn.view[:size * size]]
        board = tuple(tuple(discs[start:start + size]) for start in range(0, len(discs), size))
        self.program.send(f"SCORE {discs.count(1)} {discs.count(2)}\n{board}")
        answer = self.program.expect(f"{NUMBER} +{NUMBER}")
        if "None" in answer[0]:
            return answer[0]
        return square_at(int(answer[1]), int(answer[2]), size)


arbiter.play(Adapter)
