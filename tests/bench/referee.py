"""Measures what the referee costs: `random` against `random`, confined, with every game stored.

Example: ./dev bench --fastchess ../fastchess/fastchess --random-mover ../fastchess/random_mover
"""
import argparse
import json
import os
import re
import resource
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Callable, Sequence

BUILD = Path(os.environ.get("ARBITER_BUILD", Path(__file__).resolve().parents[2] / "build"))
ARBITER = BUILD / "bin" / "arbiter"
CORES = len(os.sched_getaffinity(0))
ROUND_TRIP = "bare socket-pair round trip"
FASTCHESS = "fastchess, random movers"


@dataclass
class Run:
    moves: int
    wall: float
    cpu: float  # of every process that took part


class Stopwatch:
    """Counts the CPU time of the children that have been waited for, and of theirs."""

    def __init__(self) -> None:
        self.began = self.read()

    @staticmethod
    def read() -> tuple[float, float]:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.monotonic(), usage.ru_utime + usage.ru_stime

    def stop(self) -> tuple[float, float]:
        wall, cpu = self.read()
        return wall - self.began[0], cpu - self.began[1]


def start(folder: Path, *command: object) -> "subprocess.Popen[str]":
    return subprocess.Popen(list(map(str, command)), cwd=folder, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def finish(process: "subprocess.Popen[str]") -> str:
    output = process.communicate()[0]
    if process.returncode != 0:
        raise SystemExit(f"{process.args!r} ended with status {process.returncode}")
    return output


def round_trips(count: int, folder: Path) -> Run:
    stopwatch = Stopwatch()
    finish(start(folder, BUILD / "tests" / "round_trip", count))
    return Run(count, *stopwatch.stop())


def disk_syncs(count: int, folder: Path) -> Run:
    """What a commit needs at the least: one page written over, and synced."""
    with open(folder / "log", "wb", buffering=0) as file:
        file.write(bytes(4096 * count))
        os.fsync(file.fileno())
        wall, cpu = time.monotonic(), time.process_time()
        for page in range(count):
            os.pwrite(file.fileno(), b"x" * 4096, 4096 * page)
            os.fdatasync(file.fileno())
    return Run(count, time.monotonic() - wall, time.process_time() - cpu)


def start_match(games: int, flags: Sequence[str], folder: Path) -> "subprocess.Popen[str]":
    return start(folder, ARBITER, "match", "random", "random", "--games", games, "--jobs", CORES,
                 "--openings", "none", "--db", "bench.db", "--json", *flags)


def judged_moves(folder: Path) -> int:
    """Of the games in the database. A transcript leaves out the passes, which nobody chose."""
    finish(start(folder, ARBITER, "games", "export", "--db", "bench.db", "--out", "games.txt"))
    return len(re.findall("[a-h][1-8]", (folder / "games.txt").read_text()))


def match(games: int, flags: Sequence[str], folder: Path) -> Run:
    stopwatch = Stopwatch()
    result = json.loads(finish(start_match(games, flags, folder)))
    times = stopwatch.stop()
    assert not any(player["timeouts"] + player["crashes"] for player in result["players"])
    return Run(judged_moves(folder), *times)


def over_grpc(games: int, at_once: int, folder: Path) -> Run:
    """Each side is an `arbiter join`, and each move is on disk before it is acknowledged."""
    stopwatch = Stopwatch()
    server = start(folder, ARBITER, "serve", "--grpc", "127.0.0.1:0", "--db", "bench.db")
    assert server.stdout
    try:
        address = server.stdout.readline().split()[-1]
        seats = [start(folder, ARBITER, "join", "random", "--referee", address,
                       "--jobs", at_once, "--games", games) for _ in range(2)]
        with ThreadPoolExecutor() as readers:
            list(readers.map(finish, seats))
    finally:
        server.terminate()
        server.wait()
    times = stopwatch.stop()
    return Run(judged_moves(folder), *times)


def fastchess(program: Path, mover: Path, games: int, folder: Path) -> Run:
    stopwatch = Stopwatch()
    finish(start(folder, program, "-engine", f"cmd={mover}", "name=a", "-engine", f"cmd={mover}",
                 "name=b", "-each", "tc=10+0.1", "-rounds", games // 2, "-concurrency", CORES,
                 "-pgnout", "file=games.pgn"))
    times = stopwatch.stop()
    plies = re.findall(r'\[PlyCount "(\d+)"', (folder / "games.pgn").read_text())
    return Run(sum(map(int, plies)), *times)


def compare(cases: dict[str, Callable[[Path], Run]], rounds: int) -> None:
    """The cases take turns, so that a change in the machine's load falls on them all."""
    runs: dict[str, list[Run]] = {name: [] for name in cases}
    for _ in range(rounds):
        for name, case in cases.items():
            with tempfile.TemporaryDirectory() as folder:
                runs[name].append(case(Path(folder)))
    rate = {name: statistics.median(run.moves / run.wall for run in runs[name]) for name in runs}
    cpu = {name: statistics.median(run.cpu / run.moves for run in runs[name]) for name in runs}
    print(f"{CORES} cores, the median of {rounds} runs")
    print(f"{'':36}{'moves/s':>10}{'CPU us/move':>13}{'round trips':>13}{'x fastchess':>13}")
    for name in cases:
        ratio = f"{rate[name] / rate[FASTCHESS]:.2f}" if FASTCHESS in rate else "-"
        print(f"{name:36}{rate[name]:>10,.0f}{cpu[name] * 1e6:>13.1f}"
              f"{cpu[name] / cpu[ROUND_TRIP]:>13.2f}{ratio:>13}")


def field(pid: object, file: str, name: str) -> int:
    """A number from one of the process's files in /proc, or 0 once it has ended."""
    try:
        found = re.search(rf"^{name}:\s*(\d+)", Path(f"/proc/{pid}/{file}").read_text(), re.M)
    except OSError:
        return 0
    return int(found[1]) if found else 0


def children(parents: set[int]) -> set[int]:
    return {int(name) for name in os.listdir("/proc")
            if name.isdigit() and field(name, "status", "PPid") in parents}


def footprint(games: int, flags: Sequence[str]) -> str:
    """The referee's peak resident memory, and the most descriptors that it was seen to hold."""
    memory = descriptors = 0
    with tempfile.TemporaryDirectory() as folder:
        process = start_match(games, flags, Path(folder))
        while peak := field(process.pid, "status", "VmHWM"):
            memory = peak
            descriptors = max(descriptors, len(os.listdir(f"/proc/{process.pid}/fd")))
            time.sleep(0.05)
        finish(process)
    return f"{games:>7,} games: {memory / 1024:.1f} MB, {descriptors} descriptors"


def crowd(matches: int, jobs: int) -> str:
    """What many hosts take at once, with each shared page counted once."""
    sleeper = f"{BUILD}/tests/faulty_plugins/sleeps.so:target=1000"
    count = 2 * matches * jobs
    with tempfile.TemporaryDirectory() as folder:
        referees = [start(Path(folder), ARBITER, "match", sleeper, sleeper, "--clock", 1000,
                          "--games", jobs, "--jobs", jobs, "--db", f"{number}.db")
                    for number in range(matches)]
        pids = {referee.pid for referee in referees}
        try:
            while len(hosts := children(children(pids))) < count:
                if any(referee.poll() is not None for referee in referees):
                    raise SystemExit("a match of sleeping players ended early")
                time.sleep(0.2)
            size = sum(field(pid, "smaps_rollup", "Pss") + field(pid, "status", "VmPTE")
                       for pid in hosts)
            descriptors = sum(len(os.listdir(f"/proc/{pid}/fd")) for pid in pids)
        finally:
            for referee in referees:
                referee.kill()
                referee.wait()
    return f"{count:>7,} hosts: {size / 1024:.0f} MB, and {descriptors} descriptors in referees"


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--fastchess", type=Path, metavar="PATH", help="fastchess, to compare with")
    parser.add_argument("--random-mover", type=Path, metavar="PATH",
                        help="the random mover of its tests [random_mover beside fastchess]")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each case [3]")
    parser.add_argument("--only", choices=["speed", "footprint"], help="leave the other part out")
    parser.add_argument("--fresh", action="store_true",
                        help="measure the footprint with a process for each game, which is slower")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")

    cases: dict[str, Callable[[Path], Run]] = {ROUND_TRIP: partial(round_trips, 50_000)}
    if arguments.fastchess:
        program = arguments.fastchess.resolve()
        mover = (arguments.random_mover or program.with_name("random_mover")).resolve()
        for path in (program, mover):
            if not path.is_file():
                parser.error(f"there is no program {path}")
        cases[FASTCHESS] = partial(fastchess, program, mover, 200)
    cases["arbiter match --reuse"] = partial(match, 4000, ["--reuse"])
    cases["arbiter match"] = partial(match, 1500, [])
    cases["two gRPC seats, 32 games at once"] = partial(over_grpc, 640, 32)
    cases["two gRPC seats, 1 game at a time"] = partial(over_grpc, 40, 1)
    cases["a page synced to the disk"] = partial(disk_syncs, 1000)
    if arguments.only != "footprint":
        compare(cases, arguments.rounds)
    if arguments.only != "speed":
        for games in (10_000, 100_000):
            print(footprint(games, [] if arguments.fresh else ["--reuse"]), flush=True)
        print(crowd(matches=2, jobs=250))


if __name__ == "__main__":
    main()
