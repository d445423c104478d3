"""Every --help has an example, and each example works."""
import re
import shlex
import shutil
import signal
import subprocess
import zipfile

import pytest

from arenas import arena_file
from fields import LADDER, RANDOM, ladder_file, stored_games
from harness import BUILD, PATIENCE, wait_until

PLAN = "tournament plan submissions --shards 1 --to final"

# What the reader of an example is taken to have done before.
EARLIER = {
    "arbiter games (show|export)": ["games import club.pgn"],
    "arbiter review": ["match random easy --games 1"],
    "arbiter db": ["games import club.pgn"],
    "arbiter players release": ["players claim ada"],
    "arbiter play --resume": ["play"],
    "arbiter plugin build": ["plugin new mine"],
    "arbiter rules build": ["rules new pebbles"],
    "arbiter tournament shard": [PLAN],
    "arbiter tournament merge": [PLAN, "tournament shard final 0"],
}


def examples_of(*command):
    """Pairs of a command, for it and each subcommand, and the examples in its help."""
    text = subprocess.run([BUILD / "bin" / command[0], *command[1:], "--help"],
                          check=True, capture_output=True, text=True).stdout
    yield " ".join(command), re.findall(r"^(?:Example: |  )(arbiter\b.*)", text, re.MULTILINE)
    listed = text.partition("\nSubcommands:\n")[2].partition("\n\n")[0]
    for name in re.findall(r"^  ([a-z][\w-]*)", listed, re.MULTILINE):
        yield from examples_of(*command, name)


HELP = dict([*examples_of("arbiter"), *examples_of("arbiter-client")])


def test_each_help_has_an_example_of_its_own_command():
    assert "arbiter tournament merge" in HELP
    for command, examples in HELP.items():
        assert examples and all(example.startswith(command) for example in examples), command


def prepare_arena(box, example):
    """The arena "cup" as its instructor has it, or as a student who is signed in does."""
    arena_file(box, baselines=["easy"])
    if "create" in example:
        return example
    box.run("arena", "create", "cup.toml")
    code = box.json("arena", "roster", "cup", "canvas.csv")["accounts"][0]["code"]
    box.run("submit", "cup", "mine.so", "--for", "1001")
    if not re.search("login|logout|submit|challenge", example):
        return example
    address = box.serve().addresses["grpc"]
    if "login" not in example:
        box.run("login", "--referee", address, "--code", code)
    return re.sub(r"--referee .*", f"--referee {address} --code {code}", example)


def prepare(box, example):
    """Makes the files that examples name, and returns the example with ports of the test's own."""
    (box.path / "submissions").mkdir()
    for name in ("mine.so", "old.so", "submissions/ada.so", "submissions/bob.so"):
        shutil.copy(RANDOM, box.path / name)
    shutil.copy(LADDER, box.path / "new.so")
    with zipfile.ZipFile(box.path / "submissions.zip", "w") as export:
        for name in ("ada_1001_1_bot.so", "bob_1002_2_bot.so"):
            export.write(RANDOM, name)
    (box.path / "canvas.csv").write_text("Student,ID,Section\nAda,1001,A\nBob,1002,A\n")
    (box.path / "worst.obf").write_text("-" * 27 + "OX------XO" + "-" * 27 + " X; F5:+0;")
    (box.path / "rubric.toml").write_text("[build]\npoints = 10")
    (box.path / ladder_file(box, 2)).rename(box.path / "final.toml")
    for name in re.findall(r"club\.pgn|games\.jsonl", example) or ["club.pgn"]:
        box.run("match", "random", "easy", "--games", 1, "--out", name, "--db", "earlier.db")
    pgn = box.path / "club.pgn"
    pgn.write_text(pgn.read_text().replace("easy", "hard"))
    for pattern, commands in EARLIER.items():
        for command in commands if re.match(pattern, example) else []:
            box.run(*command.split())
    if re.match("arbiter (arena|login|logout|submit) ", example):
        return prepare_arena(box, example)
    if "7050" in example or "localhost 7023" in example:
        server = box.serve(listeners=("grpc", "telnet"))
        example = example.replace("127.0.0.1:7050", server.addresses["grpc"])
        example = example.replace("localhost 7023", f"127.0.0.1 {server.port('telnet')}")
    return re.sub(r":(7023|7080)\b", ":0", example)


@pytest.mark.parametrize("example", sorted({line for lines in HELP.values() for line in lines}))
def test_the_example_works(box, example):
    program, *words = shlex.split(prepare(box, example))
    if "--slurm" in words:
        box.environment["PATH"] = str(box.path)  # so that no real cluster gets the jobs
        assert "needs Slurm" in box.run(*words, status=1).stderr
    elif words[0] in ("serve", "gateway"):
        assert " listening on " in box.start(*words).stdout.readline()
    elif words[0] == "match":
        # Some would play for minutes.
        match = box.start(*words, stderr=subprocess.PIPE)
        wait_until(lambda: stored_games(box) or match.poll() is not None)
        match.send_signal(signal.SIGINT)
        errors = match.communicate(timeout=PATIENCE)[1]
        assert stored_games(box) and (match.returncode == 0 or "interrupted" in errors), errors
    else:
        assert box.run(*words, program=program).stdout
