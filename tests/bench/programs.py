"""Measures what a confined player in Python or Java costs, and whether busy cores make it lose.

Example: /usr/bin/python3 tests/bench/programs.py
"""
import argparse
import json
import statistics
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from typing import Callable

from referee import ARBITER, CORES, Stopwatch, finish, round_trips, start

FAULTY = Path(__file__).resolve().parents[1] / "faulty_programs"
SOURCES = {
    "python/random_bot.py": """import arbiter
arbiter.play(lambda view, turn: turn.random.pick(turn.legal_moves))
""",
    "java/Bot.java": """class Bot {
  String choose(String view, arbiter.Turn turn) { return turn.random().pick(turn.legalMoves()); }
  public static void main(String[] args) { arbiter.Arbiter.play(Bot.class); }
}
""",
    "bare/empty.py": "",
    "bare/Empty.java": "class Empty { public static void main(String[] args) { } }\n",
}
BOTS = {"Python": "python/random_bot.py", "Java": "java/Bot.java"}
BARE = {"Python": ["/usr/bin/python3", "bare/empty.py"],
        "Java": ["/usr/bin/java", "-cp", "bare", "Empty"]}
SHORTEST_GAME = ["--game", "dots-and-boxes", "--option", "size=1"]  # two moves for each seat


def match(folder: Path, first: str, second: str, games: int, *flags: object) -> list[dict]:
    finish(start(folder, ARBITER, "match", first, second, "--games", games, "--openings", "none",
                 "--db", "bench.db", "--out", "games.jsonl", *flags))
    return [json.loads(line) for line in (folder / "games.jsonl").read_text().splitlines()]


def forfeits(games: list[dict]) -> list[str]:
    return [game["result"]["reason"] for game in games
            if game["result"]["ending"] != "ENDING_FINISHED"]


def cost_of_each(run: Callable[[int], int], count: int) -> tuple[float, float]:
    """The wall and CPU time of one unit, without the fixed cost. `run` says how many it did."""
    results = []
    for size in 2, 2 + count:
        stopwatch = Stopwatch()
        results.append((run(size), *stopwatch.stop()))
    units, wall, cpu = (large - small for small, large in zip(*results))
    return wall / units, cpu / units


def bare_starts(folder: Path, language: str, count: int) -> int:
    for _ in range(count):
        subprocess.run(BARE[language], cwd=folder, check=True)
    return count


def confined_starts(folder: Path, language: str, count: int) -> int:
    """Each also plays two moves, is killed and has its game stored."""
    games = match(folder, BOTS[language], BOTS[language], count, "--jobs", 1, *SHORTEST_GAME)
    assert not forfeits(games)
    return 2 * len(games)


def moves(folder: Path, language: str, count: int) -> int:
    games = match(folder, BOTS[language], BOTS[language], count, "--reuse", "--jobs", CORES)
    assert not forfeits(games)
    return sum(move["text"] != "pass" for game in games for move in game["moves"])


def compare(folder: Path, language: str, games: int, rounds: int) -> None:
    confined_starts(folder, language, 2)  # builds it
    starts, trips = [], []
    for _ in range(rounds):
        starts.append(cost_of_each(partial(bare_starts, folder, language), games // 5)
                      + cost_of_each(partial(confined_starts, folder, language), games // 10))
        trip = round_trips(50 * games, folder)
        trips.append((trip.cpu / trip.moves,
                      cost_of_each(partial(moves, folder, language), games)[1]))
    bare, bare_cpu, confined, cpu = map(statistics.median, zip(*starts))
    print(f"{language} starts in {confined * 1e3:.1f} ms, {confined / bare:.2f} times the "
          f"{bare * 1e3:.1f} ms of its bare runtime (in CPU time {cpu * 1e3:.1f} ms, "
          f"{cpu / bare_cpu:.2f} times)")
    bare, move = map(statistics.median, zip(*trips))
    print(f"A random move in {language} takes {move * 1e6:.0f} us of CPU time, with the referee's: "
          f"{move / bare:.1f} round trips of {bare * 1e6:.1f} us", flush=True)


def on_busy_cores(folder: Path, language: str, games: int) -> None:
    """The player thinks until `should_stop`, which leaves it 2 ms of each move's 10 ms."""
    name = "faulty.py" if language == "Python" else "Faulty.java"
    player = folder / f"busy-{language}" / name
    player.parent.mkdir()
    player.write_text((FAULTY / name).read_text())
    spinners = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(CORES)]
    try:
        lost = forfeits(match(folder, f"{player}:does=heeds_clock", "random", games,
                              "--move-time", "10ms", "--jobs", 4 * CORES))
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()
    print(f"{language} forfeits {len(lost)} of {games} games on busy cores", *lost[:5], sep="\n  ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="of each case, at least 20 [1000]")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each timing [3]")
    parser.add_argument("--only", choices=["speed", "busy"], help="leave the other part out")
    parser.add_argument("--language", choices=list(BOTS), help="leave the other language out")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path, text in SOURCES.items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_text(text)
        subprocess.run(["/usr/bin/javac", "bare/Empty.java"], cwd=folder, check=True)
        for language in [arguments.language] if arguments.language else BOTS:
            if arguments.only != "busy":
                compare(folder, language, arguments.games, arguments.rounds)
            if arguments.only != "speed":
                on_busy_cores(folder, language, arguments.games)


if __name__ == "__main__":
    main()
