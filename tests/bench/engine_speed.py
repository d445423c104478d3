#!/usr/bin/python3
"""Times the champion's solver and move generator beside Edax's, in one run.

    tests/bench/engine_speed.py --edax PATH --problems fforum-40-59.obf --count 10
"""
import argparse
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

BUILD = Path(os.environ.get("ARBITER_BUILD", Path(__file__).resolve().parents[2] / "build"))
PERFT_DEPTH = 11


def champion(*arguments: object) -> list[dict[str, float]]:
    command = [str(BUILD / "bin/arbiter-engine"), *map(str, arguments), "--json"]
    return [json.loads(line) for line in subprocess.check_output(command).splitlines()]


def edax(program: Path, *arguments: object, typed: str = "") -> str:
    return subprocess.run([str(program), "-n", "1", *map(str, arguments)], cwd=program.parent,
                          input=typed, text=True, capture_output=True, check=True).stdout


def clock_seconds(line: str) -> float:
    """The first reading such as 1:02.345 on a line of Edax's."""
    minutes, seconds = re.findall(r"(\d+):(\d+\.\d+)", line)[0]
    return 60 * int(minutes) + float(seconds)


def champion_solve(file: Path, threads: int) -> float:
    rows = champion("solve", file, "--threads", threads, "--hash", 128)
    listed = [re.findall(r":([-+]\d+)", line) for line in file.read_text().splitlines()]
    for row, scores in zip(rows, listed, strict=True):
        if scores and row["score"] != max(map(int, scores)):
            raise SystemExit(f"a wrong score: {row}")
    seconds = sum(row["seconds"] for row in rows)
    nodes = sum(row["nodes"] for row in rows)
    print(f"champion, {threads} thread(s): {nodes} nodes, {seconds:.2f} s")
    return seconds


def compare_solvers(program: Path, file: Path) -> None:
    total = next(line for line in edax(program, "-l", 60, "-solve", file).splitlines()
                 if " nodes in " in line)
    theirs = clock_seconds(total)
    print(f"Edax, 1 thread: {total.split()[1]} nodes, {theirs:.2f} s")
    one, two = champion_solve(file, 1), champion_solve(file, 2)
    print(f"solving takes {one / theirs:.2f} of Edax's time; "
          f"two threads are {one / two:.2f} times as fast")


def compare_perft(program: Path) -> None:
    [ours] = champion("perft", PERFT_DEPTH)
    lines = edax(program, "-book-usage", "off", typed=f"perft {PERFT_DEPTH}\n").splitlines()
    theirs = clock_seconds(next(line for line in lines if line.split()[:1] == [f"{PERFT_DEPTH},"]))
    print(f"perft {PERFT_DEPTH}: champion {ours['seconds']:.3f} s, Edax {theirs:.3f} s, "
          f"ratio {ours['seconds'] / theirs:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--edax", type=Path, required=True, help="beside its data folder")
    parser.add_argument("--problems", type=Path, required=True, help="an .obf file")
    parser.add_argument("--count", type=int, help="only this many of its first positions")
    arguments = parser.parse_args()
    lines = [line for line in arguments.problems.read_text().splitlines() if line.strip()]
    compare_perft(arguments.edax.absolute())
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "problems.obf"
        file.write_text("\n".join(lines[:arguments.count]) + "\n")
        compare_solvers(arguments.edax.absolute(), file)


if __name__ == "__main__":
    main()
