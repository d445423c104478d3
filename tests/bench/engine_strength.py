#!/usr/bin/python3
"""Plays the champion against NTest, giving both the same CPU time.

NTest searches to a fixed depth. The champion's time for a move is set anew before each game so
that its total follows NTest's. Only CPU time counts, so other work on the machine does no harm.

    tests/bench/engine_strength.py --ntest PATH --openings xot-small.txt --games 400
"""
import argparse
import json
import math
import os
import random
import re
import statistics
import subprocess
from dataclasses import asdict, dataclass
from pathlib import Path

BUILD = Path(os.environ.get("ARBITER_BUILD", Path(__file__).resolve().parents[2] / "build"))
START = "8 " + "-" * 27 + "O*------*O" + "-" * 27 + " *"


class Engine:
    """A program that speaks NBoard, with a count of the CPU time that it spends on moves."""

    def __init__(self, command: list[str], depth: int) -> None:
        self.process = subprocess.Popen(
            command, cwd=Path(command[0]).parent, text=True, bufsize=1,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.seconds = 0.0
        self.ask(f"nboard 2\nset depth {depth}\nping 1", "pong")

    def ask(self, commands: str, reply: str) -> str:
        """The rest of the first line that begins with `reply`."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin)
        for line in self.process.stdout:
            if line.startswith(reply):
                return line.removeprefix(reply).strip()
            if line.startswith("status Error"):
                raise SystemExit(line)
        raise SystemExit(f"{self.process.args!r} ended")

    def cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def set_game(self, moves: list[str]) -> None:
        played = "".join(f"{'BW'[ply % 2]}[{move}]" for ply, move in enumerate(moves))
        self.ask(f"set game (;GM[Othello]TI[15:00]TY[8]BO[{START}]{played};)\nping 1", "pong")

    def choose(self, moves: list[str]) -> str:
        self.set_game(moves)
        before = self.cpu_seconds()
        move = self.ask("go", "===")[:2].upper()
        self.seconds += self.cpu_seconds() - before
        return move

    def close(self) -> None:
        self.process.kill()
        self.process.wait()


@dataclass
class Game:
    lead: int  # the champion's, in discs
    move_time: float
    our_seconds: float
    our_moves: int
    their_seconds: float
    their_moves: int
    moves: str


def play(engine: Path, ntest: Engine, opening: str, our_side: int, move_time: float) -> Game:
    champion = Engine([str(engine), "nboard", "--cpu-clock", "--move-time", f"{move_time:.4f}"], 60)
    judge = Engine([str(engine), "nboard", "--hash", "1"], 1)
    ntest.seconds = 0
    moves = re.findall("..", opening.upper())
    counts = {champion: 0, ntest: 0}
    while True:
        player = champion if len(moves) % 2 == our_side else ntest
        if judge.choose(moves) != "PA":
            moves.append(player.choose(moves))
            counts[player] += 1
        elif judge.ask("move PA\nhint 1", "status") == "Analyzing":  # not an error, so not the end
            moves.append("PA")
        else:
            break
    lead = round(float(judge.ask("go", "===").split("/")[1]))
    champion.close()
    judge.close()
    return Game(lead if player is champion else -lead, move_time, champion.seconds,
                counts[champion], ntest.seconds, counts[ntest], "".join(moves))


def next_move_time(games: list[Game]) -> float:
    """The limit that would bring the two totals level within ten more games."""
    if not games:
        return 0.08
    ours = sum(game.our_seconds for game in games)
    theirs = sum(game.their_seconds for game in games)
    wanted = theirs / len(games) + (theirs - ours) / 10
    return max(0.002, wanted * sum(game.move_time for game in games) / ours)


def summary(games: list[Game]) -> str:
    points = [(game.lead > 0) + (game.lead == 0) / 2 for game in games]
    pairs = [(first + second) / 2 for first, second in zip(points[::2], points[1::2])]
    error = 1.96 * statistics.stdev(pairs) / math.sqrt(len(pairs)) if len(pairs) > 1 else math.nan
    ours = sum(game.our_seconds for game in games) / sum(game.our_moves for game in games)
    theirs = sum(game.their_seconds for game in games) / sum(game.their_moves for game in games)
    return (f"{len(games)} games: +{points.count(1)} ={points.count(0.5)} -{points.count(0)}, "
            f"{statistics.mean(points):.1%} ± {error:.1%}, "
            f"{statistics.mean(game.lead for game in games):+.1f} discs a game; CPU a move: "
            f"champion {ours * 1000:.1f} ms, NTest {theirs * 1000:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--ntest", type=Path, required=True, help="beside its parameters.txt")
    parser.add_argument("--openings", type=Path, required=True, help="one transcript a line")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--depth", type=int, default=12, help="NTest's")
    parser.add_argument("--seed", type=int, default=1, help="chooses the openings")
    parser.add_argument("--log", type=Path, help="keeps the games, and resumes from them")
    arguments = parser.parse_args()

    openings = arguments.openings.read_text().split()
    random.Random(arguments.seed).shuffle(openings)
    log = arguments.log
    lines = log.read_text().splitlines() if log and log.exists() else []
    games = [Game(**json.loads(line)) for line in lines]
    ntest = Engine([str(arguments.ntest.absolute()), "x"], arguments.depth)
    for number in range(len(games), arguments.games):
        opening = openings[number // 2 % len(openings)]
        games.append(play(BUILD.absolute() / "bin/arbiter-engine", ntest, opening, number % 2,
                          next_move_time(games)))
        if log:
            with log.open("a") as file:
                print(json.dumps(asdict(games[-1])), file=file)
        if len(games) % 10 == 0 and len(games) < arguments.games:
            print(summary(games), flush=True)
    ntest.close()
    print(summary(games))


if __name__ == "__main__":
    main()
