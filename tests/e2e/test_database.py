"""Sharing a database between machines and processes, and importing into it more than once."""
import fcntl
import resource
import socket
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from api import Referee, refused
from fields import stored_games

FIRST_MACHINE_BYTE, MACHINE_BYTES = 2**62 + 1, 2**48


@pytest.mark.parametrize("byte", [FIRST_MACHINE_BYTE, FIRST_MACHINE_BYTE + MACHINE_BYTES - 1])
def test_a_database_that_is_open_on_another_machine_is_refused_untouched(box, byte):
    """That machine is played by a lock on the lease, which is all that NFS would show of it."""
    box.run("match", "random", "random", "--games", 2, "--db", "a.db")
    before = (box.path / "a.db").read_bytes()
    with open(box.path / "a.db-lease", "r+") as lease:
        print("lab-7", end="\0", file=lease, flush=True)
        fcntl.lockf(lease, fcntl.LOCK_SH, 1, byte)
        failed = box.run("match", "random", "random", "--db", "a.db", status=1)
        assert "a.db is open on another machine (lab-7)" in failed.stderr
        assert (box.path / "a.db").read_bytes() == before and not (box.path / "a.db-shm").exists()
    assert len(box.json("games", "list", "--db", "a.db")["games"]) == 2


def test_a_referee_shows_other_machines_that_it_has_the_database_until_it_dies(box):
    server = box.serve("--db", "a.db")
    box.run("games", "list", "--db", "a.db")
    with open(box.path / "a.db-lease", "r+") as lease:
        assert lease.read().rstrip("\0") == socket.gethostname()
        every_machine = (lease, fcntl.LOCK_EX | fcntl.LOCK_NB, MACHINE_BYTES, FIRST_MACHINE_BYTE)
        with pytest.raises(OSError):
            fcntl.lockf(*every_machine)
        server.process.kill()
        server.process.wait()
        fcntl.lockf(*every_machine)


def operator(box, database):
    server = box.serve("--db", database)
    return Referee(server, (box.path / f"{database}.token").read_text().strip())


def test_checkpoints_keep_the_log_short_and_lose_nothing_while_processes_write(box):
    box.run("match", "random", "random", "--games", 1, "--db", "a.db")
    referees = [operator(box, "a.db") for _ in range(3)]
    game = referees[0].GetRecord(game_id=1).record
    game.tags.update({f"Note{number}": "x" * 1000 for number in range(100)})
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda referee: referee.ImportRecords(records=[game] * 2), referees * 30))
    assert (box.path / "a.db-wal").stat().st_size < (box.path / "a.db").stat().st_size
    with closing(sqlite3.connect(box.path / "a.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("SELECT count(*) FROM games").fetchone() == (181,)


def test_an_import_that_is_interrupted_and_repeated_stores_each_game_once(box):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

    (box.path / "same.pgn").write_text(f'[Note "{"x" * 1000}"]\n1. f5\n' * 1000)
    command = ("games", "import", "same.pgn")
    assert box.start(*command, stderr=subprocess.DEVNULL, preexec_fn=small_disk).wait() == 1
    before = len(box.json("games", "list")["games"])
    assert 0 < before < 1000
    assert box.json(*command)["already_stored"] == before and stored_games(box) == 1000


def test_equal_games_in_one_file_or_in_two_are_all_stored(box):
    (box.path / "monday.txt").write_text("f5d6\nf5d6\n")
    (box.path / "friday.txt").write_text("f5d6\nf5f6\n")
    box.run("games", "import", "monday.txt")
    box.run("games", "import", "friday.txt", "monday.txt")
    assert stored_games(box) == 4


def test_a_caller_that_gives_keys_can_repeat_an_import(box):
    box.run("match", "random", "random", "--games", 1, "--db", "a.db")
    referee = operator(box, "a.db")
    game = referee.GetRecord(game_id=1).record
    first = referee.ImportRecords(records=[game], keys=["x"])
    again = referee.ImportRecords(records=[game, game], keys=["x", "y"])
    assert again.game_ids[0] == first.game_ids[0] and again.already_stored == 1
    assert referee.ImportRecords(records=[game, game]).already_stored == 0
    assert len(referee.ListGames().games) == 5
    with refused("INVALID_ARGUMENT", "for each record"):
        referee.ImportRecords(records=[game, game], keys=["z"])
