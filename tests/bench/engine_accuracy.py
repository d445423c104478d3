#!/usr/bin/python3
"""Measures how far the champion's score at one depth lies from the exact one.

    tests/bench/engine_accuracy.py --problems hard-30.obf --depth 15

The file must list each move's exact score. Each position is searched by a new engine, as it would
be for a move in a game.
"""
import argparse
import math
import re
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

from engine_strength import BUILD


@dataclass
class Answer:
    error: float  # of the score, in discs
    loss: int  # of the move
    nodes: int


def search(problem: str, depth: int, options: list[str]) -> Answer:
    exact = {move.upper(): int(score) for move, score in re.findall(r"(\w\d):([-+]\d+)", problem)}
    board = problem.split(";")[0].replace("X", "*")
    typed = f"nboard 2\nset depth {depth}\nset game (;GM[Othello]TY[8]BO[8 {board}];)\ngo\n"
    said = subprocess.check_output([BUILD / "bin/arbiter-engine", "nboard", *options],
                                   input=typed, text=True)
    [(move, score)] = re.findall(r"^=== (\w\d)/([^/\s]+)", said, re.MULTILINE)
    [nodes] = re.findall(r"^nodestats (\d+)", said, re.MULTILINE)
    best = max(exact.values())
    return Answer(abs(float(score) - best), best - exact[move.upper()], int(nodes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--problems", type=Path, required=True, help="an .obf file")
    parser.add_argument("--depth", type=int, default=15)
    parser.add_argument("--weights", help="other than the shipped ones")
    arguments = parser.parse_args()
    options = ["--weights", arguments.weights] if arguments.weights else []
    try:
        problems = re.findall(r"^[-XO]{64} [XO];.*:[-+]\d.*", arguments.problems.read_text(),
                              re.MULTILINE)
        answers = [search(problem, arguments.depth, options) for problem in problems]
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(str(error)) from None
    if len(answers) < 2:
        raise SystemExit(f"{arguments.problems} needs two or more positions with moves' scores")
    errors = [answer.error for answer in answers]
    margin = 1.96 * statistics.stdev(errors) / math.sqrt(len(errors))
    print(f"{len(answers)} positions: mean error {statistics.mean(errors):.2f} ± {margin:.2f} "
          f"discs, best move in {statistics.mean(answer.loss == 0 for answer in answers):.1%}, "
          f"{statistics.mean(answer.loss for answer in answers):.2f} discs lost a move, "
          f"{statistics.mean(answer.nodes for answer in answers):,.0f} nodes a position")


if __name__ == "__main__":
    main()
