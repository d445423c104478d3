"""Input past a limit of docs/limits.md is refused in words, with little memory and CPU time."""
import os
import resource
import shutil
import socket
import subprocess
import threading
from contextlib import suppress

import pytest

from api import PERSON, Referee, refused
from fields import RANDOM
from harness import BUILD, PATIENCE, SANITIZED
from web_client import PageSocket, fetch

KB, MB, GB = 1 << 10, 1 << 20, 1 << 30
HUGE = "9" * 20
BUILT_WITH_PAGE = "ARBITER_NODE_MODULES:" in (BUILD / "CMakeCache.txt").read_text()


def cap(process=0):
    """A sanitizer reserves terabytes, and is slow."""
    if not SANITIZED:
        resource.prlimit(process, resource.RLIMIT_DATA, (GB, GB))
        resource.prlimit(process, resource.RLIMIT_CPU, (30, 30))


def capped(box, command, stdin=subprocess.DEVNULL):
    """The exit status and the standard error."""
    program, *arguments = command.split()
    process = box.start(*arguments, program=program, stdin=stdin, stderr=subprocess.PIPE,
                        preexec_fn=cap)
    errors = process.communicate(timeout=PATIENCE)[1]
    return process.returncode, errors


def expect_refusal(box, command, words, status=1, **options):
    actual, errors = capped(box, command, **options)
    assert words in errors
    assert actual == status


def sparse(path, size):
    path.parent.mkdir(exist_ok=True)
    path.touch()
    os.truncate(path, size)


def endless(path, line):
    """A pipe that repeats the line for as long as it is read."""
    def pour():
        with suppress(BrokenPipeError), open(path, "wb") as pipe:
            while True:
                pipe.write(line * 1000)
    os.mkfifo(path)
    threading.Thread(target=pour, daemon=True).start()


def entries(count):
    return "".join(f'[[entry]]\nplayer = "random"\nname = "{n}"\n' for n in range(count))


WHOLE_FILES = {
    "openings": ("arbiter match random random --openings ./in", 3 * MB),
    "tournament": ("arbiter tournament run in", MB),
    "save": ("arbiter play --resume ./in", MB),
    "token": ("arbiter serve --grpc 127.0.0.1:0 --token-file in", KB),
    "certificate": ("arbiter serve --grpc 127.0.0.1:0 --tls-cert in --tls-key in", MB),
    "problems": ("arbiter-engine solve in", 16 * MB),
}
TOO_MUCH = {
    "one byte more": lambda path, limit: sparse(path, limit + 1),
    "gigabytes": lambda path, limit: sparse(path, 8 * GB),
    "endless": lambda path, limit: endless(path, b"f5d6\n"),
}


@pytest.mark.parametrize("excess", TOO_MUCH)
@pytest.mark.parametrize("kind", WHOLE_FILES)
def test_a_file_that_is_read_whole_has_a_size(box, kind, excess):
    command, limit = WHOLE_FILES[kind]
    TOO_MUCH[excess](box.path / "in", limit)
    expect_refusal(box, command, f"over the limit of {limit} bytes")


@pytest.mark.parametrize("command, file, size, words", [
    ("arbiter match ./a.so random", "a.so", 256 * MB + 1, f"limit of {256 * MB} bytes"),
    ("arbiter match ./a.so random", "a.data/book", GB + 1, "a.data is over the limit of 1 GB"),
    ("arbiter tournament run .", "a.data/book", GB + 1, "a.data is over the limit of 1 GB"),
    ("arbiter tournament run .", "a.data/book", 8 * GB, "a.data is over the limit of 1 GB"),
    ("arbiter tournament merge p", "p/plan.json", 16 * MB + 1, f"limit of {16 * MB} bytes"),
    ("arbiter-engine bench --weights w", "w", 16 * MB + 1, f"limit of {16 * MB} bytes"),
    ("arbiter games verify a.pgn", "a.pgn", 8 * GB, "line 1 has a zero byte"),
    ("arbiter games verify a.wtb", "a.wtb", 8 * GB, "goes on after the 0 games"),
    ("arbiter games list --db a.db", "a.db", 8 * GB, "not a database"),
])
def test_a_huge_file_is_not_read(box, command, file, size, words):
    for name in ("a.so", "b.so"):
        shutil.copy(RANDOM, box.path / name)
    sparse(box.path / file, size)
    expect_refusal(box, command, words)


def test_a_data_folder_at_its_limit_is_not_held_in_memory(box):
    shutil.copy(RANDOM, box.path / "a.so")
    sparse(box.path / "a.data/book", GB)
    status, errors = capped(box, "arbiter match ./a.so random --games 1 --jobs 1 --clock 600")
    assert status == 0, errors


@pytest.mark.parametrize("file, line, words", [
    *[(f"a.{kind}", b"no game here\n", "its first MiB holds no game")
      for kind in ("txt", "pgn", "ggf", "jsonl")],
    ("a.txt", b"f5", "line 1 is over the limit of 16 MiB"),
    ("a.pgn", b"1. f5 d6\n", "a game is over the limit of 1 MiB"),
    ("a.txt", "a".encode("utf-16"), "line 1 is over the limit of 16 MiB"),
])
def test_an_endless_file_of_games_is_given_up(box, file, line, words):
    endless(box.path / file, line)
    expect_refusal(box, f"arbiter games verify {file}", words)


@pytest.mark.parametrize("command, words", [
    ("arbiter games import a.txt", "a.txt is a pipe"),
    ("arbiter games list --db a.txt", "a.txt is not a file"),
    ("arbiter match ./a.txt random", "a.txt is not a file"),
    ("arbiter-engine bench --weights a.txt", "a.txt: not a file"),
])
def test_a_pipe_is_refused_where_only_a_file_will_do(box, command, words):
    os.mkfifo(box.path / "a.txt")
    expect_refusal(box, command, words)


CONTENTS = {
    "nested JSON": ("games verify a.jsonl", lambda: '{"seats":' + "[" * 15 * MB, 1, "brackets"),
    "moves": ("games verify a.txt", lambda: "f5" * 201, 1, "limit of 200 moves"),
    "tags": ("games verify a.pgn", lambda: "".join(f'[T{n} "a"]\n' for n in range(65)), 1,
             "limit of 64 tags"),
    "tag": ("games verify a.pgn", lambda: f'[Black "{"a" * 1025}"]', 1, "limit of 1024 bytes"),
    "opening": ("match random random --openings a.txt", lambda: "f5".ljust(4097), 1, "over 4096"),
    "nested TOML": ("tournament run a.toml", lambda: "a = " + "[" * 900_000, 1, "depth of 256"),
    "dots": ("tournament run a.toml", lambda: "\n" + "a . 'b'.\"c\"." * 11 + "a = 1", 1,
             "line 2: a key has over 32 dots"),
    "dots in nested TOML": ("tournament run a.toml",
                            lambda: ("a." * 32 + "a = [\n{") * 127 + "b = 1" + "}]" * 127, 1,
                            "unknown key 'a'"),
    "entries": ("tournament run a.toml", lambda: entries(1001), 2, "from 2 to 1000 entries"),
    "games": ("tournament run --games 11 a.toml", lambda: entries(1000), 2, "limit of 5000000"),
    "baselines": ("tournament run a.toml", lambda: f"baselines = {list(range(100_000))}", 2,
                  "1000 baselines"),
}


@pytest.mark.parametrize("kind", CONTENTS)
def test_what_a_file_holds_has_limits(box, kind):
    command, text, status, words = CONTENTS[kind]
    (box.path / command.split()[-1]).write_text(text())
    expect_refusal(box, f"arbiter {command}", words, status)


@pytest.mark.parametrize("command, most", [
    ("arbiter match random random --games ", 5_000_000),
    ("arbiter match random random --jobs ", 256),
    ("arbiter match random random --openings random:", 200),
    ("arbiter match random random --sprt 0,", 500),
    ("arbiter match random random --max-memory ", 4_194_304),
    ("arbiter match random random --max-threads ", 1024),
    ("arbiter match random random --max-log ", 1024),
    ("arbiter match random --game blackjack --option rounds=", 1000),
    ("arbiter match random champion:hash=", 4096),
    ("arbiter tournament plan . --to p --shards ", 1000),
    ("arbiter tournament run . --format swiss --rounds ", 1000),
    ("arbiter stats --wdl 1,1,", 10 ** 9),
    ("arbiter games show ", 10 ** 18),
    ("arbiter games export --out a.txt ", 10 ** 18),
    ("arbiter join random --referee 127.0.0.1:0 --invitation a --game-id ", 10 ** 18),
    ("arbiter serve --grpc 127.0.0.1:0 --max-games ", 100_000),
    ("arbiter serve --grpc 127.0.0.1:0 --max-streams ", 1_000_000),
    ("arbiter gateway --telnet 127.0.0.1:0 --max-line ", 1 << 24),
    ("arbiter-engine bench --threads ", 64),
    ("arbiter-engine perft ", 20),
])
def test_a_number_past_its_range_is_a_wrong_call(box, command, most):
    status, errors = capped(box, f"{command}{most + 1}")
    assert status == 2
    assert f"to {most}" in errors or f"- {most}]" in errors  # as a newer CLI11 words a range
    expect_refusal(box, f"{command}{HUGE}", "", 2)


@pytest.mark.skipif(bool(SANITIZED), reason="a sanitizer cannot run under the cap")
def test_threads_whose_stacks_do_not_fit_are_refused(box):
    def cap_with_large_stacks():
        cap()
        resource.setrlimit(resource.RLIMIT_STACK, (64 * MB, 64 * MB))
    process = box.start("bench", "--threads", 64, program="arbiter-engine", stderr=subprocess.PIPE,
                        preexec_fn=cap_with_large_stacks)
    assert "no room for 64 threads" in process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 1


@pytest.mark.parametrize("command, words", [
    ("arbiter play", "over 1024 bytes"),
    ("arbiter-engine gtp", "64 KB"),
    ("arbiter-engine nboard", "64 KB"),
])
def test_an_endless_line_of_input_ends_the_program(box, command, words):
    with open("/dev/zero") as zeros:
        expect_refusal(box, command, words, stdin=zeros)


@pytest.mark.parametrize("protocol", ["gtp", "nboard"])
def test_an_endless_line_from_an_engine_is_its_fault(box, protocol):
    (box.path / "engine").write_text("#!/bin/sh\nexec cat /dev/zero\n")
    (box.path / "engine").chmod(0o755)
    expect_refusal(box, f"arbiter match {protocol}:cmd=./engine random --startup-time 2m",
                   "a line of over 1 MB")


def test_the_fields_of_a_request_have_limits(box):
    server = box.serve()
    cap(server.process.pid)
    referee = Referee(server)
    pair = [PERSON, PERSON]
    for fields, words in [
        ({"seats": [{**PERSON, "name": "a" * 65}, PERSON]}, "64 bytes"),
        ({"seats": [{"player": "a" * 4097}, PERSON]}, "4096 bytes"),
        ({"seats": pair, "opening": ["f" * 257]}, "256 bytes"),
        ({"seats": [PERSON], "game": "blackjack", "options": {"rounds": "1".zfill(257)}},
         "256 bytes"),
    ]:
        with refused("INVALID_ARGUMENT", words):
            referee.CreateGame(**fields)
    for settings in [{"openings_text": "f5\n" * MB + "\n"},
                     {"openings_text": "f5", "openings": "a" * 4097}]:
        with refused("RESOURCE_EXHAUSTED", "openings may have"):
            next(referee.PlayMatch(players=["random", "random"], settings=settings))
    with refused("RESOURCE_EXHAUSTED", "larger than max"):
        referee.CreateGame(game="a" * 16 * MB)
    for empty_records in (500_001, 8_000_000):
        with refused("RESOURCE_EXHAUSTED", "500000 fields"):
            referee.channel.unary_unary("/arbiter.v1.RecordService/ImportRecords")(
                b"\x0a\x00" * empty_records, timeout=PATIENCE)
    with refused("RESOURCE_EXHAUSTED", "500000 fields"):
        referee.RestoreGame(record={"moves": [{"text": "a", "seat": 1, "wall_us": 1}] * 125_000})
    assert len(referee.create(*pair)) == 2


def poured(address, start, megabytes):
    """What a listener answers to the start and then letters, until it closes."""
    host, port = address.rsplit(":", 1)
    answer = b""
    with socket.create_connection((host, port), PATIENCE) as link:
        with suppress(ConnectionError):
            link.sendall(start)
            for _ in range(megabytes):
                link.sendall(b"a" * MB)
            link.sendall(b"\nEXIT\n")
        with suppress(ConnectionError):
            while block := link.recv(MB):
                answer += block
    return answer


def test_listeners_outlast_a_flood(box):
    server = box.serve(listeners=("telnet", "http"))
    cap(server.process.pid)
    assert poured(server.addresses["telnet"], b"", 16).count(b"ILLEGAL") == 1
    site = server.addresses["http"]
    for start in (b"GET /", b"GET / HTTP/1.1\r\nContent-Length: 8000000000\r\n\r\n"):
        assert b"200 OK" not in poured(site, start, 16)
    page = PageSocket(site).socket
    page.sock.sendall(b"\x81\xff" + (8 * GB).to_bytes(8, "big") + b"mask")
    assert page.recv_data()[1][:2] == (1009).to_bytes(2, "big")  # closed: too big
    assert fetch(site, "/").status == (200 if BUILT_WITH_PAGE else 501)
