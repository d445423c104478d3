"""Whatever happens to the referee or its disk, nothing that it acknowledged is lost."""
import os
import resource
import signal
import socket
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from api import PERSON, PROGRAM, Referee, Seat, record, refused
from harness import PATIENCE, wait_until


def is_sound(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def test_stopping_the_server_suspends_its_games_and_they_go_on_afterwards(box):
    server = box.serve()
    referee = Referee(server)
    tickets = [referee.JoinQueue(name=name) for name in ("ada", "bob")]
    seats = [Seat(referee, joined.game_id, joined.ticket.seat_token) for joined in tickets]
    seats[0].move("f5")
    updates = seats[1].WatchGame()
    next(updates)
    server.process.send_signal(signal.SIGINT)
    assert [update.game.status for update in updates][-1] == record.STATUS_SUSPENDED
    assert server.process.wait() == 0

    referee = Referee(box.serve())
    black, white = [Seat(referee, seat.game_id, seat.token) for seat in seats]
    white.ResumeGame()
    with refused("FAILED_PRECONDITION", "waiting"):
        white.move("d6")
    black.ResumeGame()
    white.move("d6")
    assert not referee.GetProfile(name="ada").known


def test_the_server_stops_though_its_clients_neither_read_nor_hang_up(box):
    server = box.serve()
    referee = Referee(server)
    person, = referee.create(PERSON, "random")
    streams = [person.WatchGame(),
               referee.PlayMatch(players=["random"] * 2, settings={"games": 10_000, "jobs": 1},
                                 with_records=True),
               referee.channel.unary_stream("/grpc.health.v1.Health/Watch")(b"")]
    for stream in streams:
        next(stream)
    with socket.create_connection(("127.0.0.1", server.port("grpc"))):
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0


def freeze(process):
    """Returns once every thread has stopped, which the signal alone does not ensure."""
    process.send_signal(signal.SIGSTOP)
    os.waitpid(process.pid, os.WUNTRACED)


def test_a_caller_who_moves_while_the_referee_is_stopped_does_not_lose_on_time(box):
    server = box.serve()
    program, = Referee(server).create({**PROGRAM, "clock": {"move_limit_us": 2_000_000}}, "random")
    turn = program.view().turn
    freeze(server.process)
    threading.Timer(3, server.process.send_signal, [signal.SIGCONT]).start()
    program.MakeMove(turn=turn, move="f5")
    first = program.view().moves[0]
    assert first.charged_us < 2_000_000 < first.delay_us


def test_a_caller_is_not_charged_for_stops_that_catch_the_referee_at_work(box):
    server = box.serve()
    program, = Referee(server).create({**PROGRAM, "clock": {"move_limit_us": 60_000_000}}, "random")
    turn = program.view().turn
    stopped, done = 0, threading.Event()

    def keep_calling():
        while not done.is_set():
            program.view()

    with ThreadPoolExecutor() as pool:
        for _ in range(4):
            pool.submit(keep_calling)
        try:
            for _ in range(30):
                freeze(server.process)
                began = time.monotonic()
                time.sleep(0.25)
                stopped += time.monotonic() - began
                server.process.send_signal(signal.SIGCONT)
                time.sleep(0.01)
        finally:
            done.set()
    program.MakeMove(turn=turn, move="f5")
    assert program.view().moves[0].delay_us >= stopped * 1e6


def test_nobody_is_taken_to_have_dropped_out_because_the_referee_was_stopped(box):
    server = box.serve("--seat-hold", "3s")
    referee = Referee(server)
    game_id, _ = [referee.JoinQueue().game_id for _ in range(2)]
    freeze(server.process)
    time.sleep(4)
    server.process.send_signal(signal.SIGCONT)
    for _ in range(3):
        assert referee.GetGame(game_id=game_id).game.status == record.STATUS_PLAYING


def test_a_full_disk_is_reported_and_the_game_goes_on_once_there_is_room(box):
    server = box.serve("--db", "a.db")
    referee = Referee(server)
    black, white = referee.create(PERSON, PERSON)
    black.move("f5")
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    with refused("INTERNAL", "full"):
        white.move("d6")
    wait_until(lambda: not referee.ListGames(status=record.STATUS_PLAYING).games)
    assert black.view().status == record.STATUS_SUSPENDED
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    with refused("FAILED_PRECONDITION", "suspended"):
        white.move("d6")
    assert len(referee.ListGames(status=record.STATUS_SUSPENDED).games) == 1
    white.ResumeGame()
    assert white.view().moves[0].text == "f5" and white.view().status == record.STATUS_PLAYING
    assert is_sound(box.path / "a.db")


def test_a_referee_takes_the_games_of_one_that_died_beside_it_for_suspended(box):
    doomed, other = box.serve("--db", "a.db"), box.serve("--db", "a.db")
    person, = Referee(doomed).create(PERSON, "random")
    person = Seat(Referee(other), person.game_id, person.token)
    wait_until(lambda: person.view().status == record.STATUS_PLAYING)
    with refused("FAILED_PRECONDITION", "another process"):
        person.move("f5")
    doomed.process.kill()
    doomed.process.wait()
    assert [update.game.status for update in person.WatchGame()] == [record.STATUS_SUSPENDED]
    with refused("FAILED_PRECONDITION", "suspended"):
        person.move("f5")
    person.ResumeGame()
    assert person.play_out().status == record.STATUS_OVER


@pytest.mark.parametrize("name", ["a.db", "file:a.db?mode=memory"])
def test_a_new_database_has_the_name_given_and_is_for_its_owner_alone(box, name):
    Referee(box.serve("--db", name)).create(PERSON, PERSON)
    for suffix in ("", "-wal"):
        assert (box.path / (name + suffix)).stat().st_mode & 0o777 == 0o600


def test_a_locked_database_stops_a_match_before_any_game(box):
    box.run("games", "list", "--db", "a.db")
    with closing(sqlite3.connect(box.path / "a.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        result = box.run("match", "random", "random", "--db", "a.db", status=1)
    assert "a.db is locked" in result.stderr


@pytest.mark.parametrize("script, words", [
    ("PRAGMA user_version = 99", "newer Arbiter"),
    ("CREATE TABLE recipes (name)", "another program"),
    (None, "not a database"),
])
def test_a_database_that_is_not_ours_is_refused_and_left_as_it_was(box, script, words):
    path = box.path / "a.db"
    if script:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(script)
    else:
        path.write_text("A shopping list, long enough to be taken for a header. " * 9)
    before = path.read_bytes()
    assert words in box.run("match", "random", "random", "--db", "a.db", status=1).stderr
    assert path.read_bytes() == before
