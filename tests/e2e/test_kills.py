"""Neither a kill nor a power cut, at any moment, loses what the referee has acknowledged.

ARBITER_KILLS sets how many of each there are.
"""
import ctypes
import os
import random
import shutil
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, suppress

import grpc
import pytest

from api import Referee, Seat, record
from harness import SANITIZED, SOURCE, wait_until
from multiplexed import Multiplexed

KILLS = int(os.environ.get("ARBITER_KILLS", 50))
PR_SET_CHILD_SUBREAPER = 36
SECTOR = 4096
KEY = "5a" * 16


def has_no_children():
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return True
    return False


class Clients:
    """Two people, a match and a claimer of names, who remember all that they are told."""

    def __init__(self):
        self.token = self.game_id = None
        self.games, self.names = {}, []
        self.checked_games, self.checked_names = {}, []

    def play(self, referee):
        while True:
            if self.token:
                seat = Seat(referee, self.game_id, self.token)
                seat.ResumeGame()
            else:
                seat, = referee.create({"name": "ada"}, "random")
                self.game_id, self.token = seat.game_id, seat.token
            for update in seat.WatchGame():
                view = update.game
                moves = [move.text for move in view.moves]
                self.games[view.id] = (moves, view.status == record.STATUS_OVER)
                if view.legal_moves:
                    seat.MakeMove(turn=view.turn, move=view.legal_moves[0])
                    self.games[view.id] = ([*moves, view.legal_moves[0]], False)
            self.token = None

    def play_multiplexed(self, referee):
        with Multiplexed(referee) as stream:
            while True:
                seat, = referee.create({}, "random")
                for view in stream.views(stream.watch(seat)):
                    moves = [move.text for move in view.moves]
                    self.games[view.id] = (moves, view.status == record.STATUS_OVER)
                    if view.legal_moves:
                        assert stream.move(seat, view.turn, view.legal_moves[0]) == "OK"
                        self.games[view.id] = ([*moves, view.legal_moves[0]], False)

    def follow_a_match(self, referee):
        for update in referee.PlayMatch(players=["random", "random"], settings={"games": 1000},
                                        with_records=True):
            for game in update.records:
                self.games[game.id] = ([move.text for move in game.moves], True)

    def claim_a_name(self, referee):
        name = f"person {time.monotonic_ns()}"
        referee.ClaimName(name=name, key=KEY)
        self.names.append(name)

    def start(self, referee):
        def until_it_dies(client):
            with suppress(grpc.RpcError):
                client(referee)

        threads = [threading.Thread(target=until_it_dies, args=[client])
                   for client in (self.play, self.play_multiplexed, self.follow_a_match,
                                  self.claim_a_name)]
        for thread in threads:
            thread.start()
        return threads

    def has_finished_games(self):
        return any(over for _, over in list(self.games.values()))

    def check_news(self, referee):
        assert_kept(referee, self.games, self.names)
        self.checked_games |= self.games
        self.checked_names += self.names
        self.games, self.names = {}, []


def assert_kept(referee, games, names):
    for game_id, (moves, over) in games.items():
        view = referee.GetGame(game_id=game_id).game
        assert [move.text for move in view.moves][:len(moves)] == moves
        assert view.status in (record.STATUS_OVER, over or record.STATUS_SUSPENDED)
    for name in names:
        assert referee.GetProfile(name=name).needs_key


def kill_again_and_again(box, database, kills, chance, after_kill=lambda: None):
    # Orphans then become our children, so none can go unseen.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    clients = Clients()
    for kill in range(kills):
        server = box.serve("--db", database, "--log-level", "error")
        referee = Referee(server)
        clients.check_news(referee)
        threads = clients.start(referee)
        if kill % 25 == 0:  # so that some games end, however slow the machine
            wait_until(clients.has_finished_games)
        time.sleep(chance.uniform(0, 0.2))
        server.process.kill()
        server.process.communicate()
        for thread in threads:
            thread.join()
        referee.channel.close()
        wait_until(has_no_children)
        after_kill()
    server = box.serve("--db", database)
    clients.check_news(Referee(server))
    assert_kept(Referee(server), clients.checked_games, clients.checked_names)
    assert box.json("db", "check", "--db", database)["games"] >= len(clients.checked_games) > 0
    server.process.kill()
    server.process.wait()


def test_kills_lose_nothing_and_leave_no_process(box):
    kill_again_and_again(box, "a.db", KILLS, random.Random(1))


def cut_power(database, chance):
    """Drops the writes since each file's last sync: all of them, or the sectors that lots pick."""
    survival = chance.choice([0, 0, 0.5, 0.9])
    for path in database, database.with_name(database.name + "-wal"):
        synced = path.with_name(path.name + ".synced")
        written = path.read_bytes()
        left = bytearray(synced.read_bytes() if synced.exists() else b"")
        for at in range(0, len(written), SECTOR):
            if chance.random() < survival:
                left += bytes(max(0, at - len(left)))
                sector = written[at:at + SECTOR]
                left[at:at + len(sector)] = sector
        path.write_bytes(left)
        synced.write_bytes(left)
    database.with_name(database.name + "-shm").unlink()


@pytest.fixture
def watched_syncs(box):
    if SANITIZED:
        pytest.skip("a sanitizer's runtime must be loaded first")
    library = box.path / "power_cut.so"
    subprocess.run(["gcc", "-shared", "-fPIC", "-Wall", "-Werror", "-o", library,
                    SOURCE / "tests/e2e/power_cut.c"], check=True)
    box.environment["LD_PRELOAD"] = str(library)


def test_power_cuts_lose_nothing(box, watched_syncs):
    chance = random.Random(2)
    for done in range(0, KILLS, 50):  # each sync copies the file, so none may grow large
        database = box.path / f"{done}.db"
        kill_again_and_again(box, database, min(50, KILLS - done), chance,
                             lambda: cut_power(database, chance))


def test_a_power_cut_would_be_noticed_if_the_referee_did_not_sync(box, watched_syncs):
    box.environment["SYNC_DOES_NOTHING"] = "1"
    chance = random.Random(1)
    with pytest.raises(grpc.RpcError, match="there is no game"):
        kill_again_and_again(box, "a.db", 1, chance, lambda: cut_power(box.path / "a.db", chance))


def test_a_kill_during_an_upgrade_leaves_the_games_and_no_draft(box):
    old = box.path / "old.db"
    shutil.copy(SOURCE / "tests/compat/v1/games.db", old)
    with closing(sqlite3.connect(old)) as database, database:
        for _ in range(10):
            database.execute("INSERT INTO games SELECT NULL, game, status, names, event, owner, "
                             "record FROM games")
        games, = database.execute("SELECT count(*) FROM games").fetchone()
    chance = random.Random(3)
    for kill in range(4):
        folder = box.path / str(kill)
        folder.mkdir()
        shutil.copy(old, folder / "a.db")
        process = box.start("players", "list", "--db", folder / "a.db", stderr=subprocess.DEVNULL)
        wait_until(lambda: [*folder.glob("arbiter-*"), *folder.glob("*backup")])
        time.sleep(kill * chance.uniform(0, 0.03))
        process.kill()
        process.wait()
        box.run("players", "list", "--db", folder / "a.db")
        assert not list(folder.glob("arbiter-*"))
        for path in folder / "a.db", folder / "a.db.v1-backup":
            with closing(sqlite3.connect(path)) as database:
                assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
                assert database.execute("SELECT count(*) FROM games").fetchone() == (games,)
