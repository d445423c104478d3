"""Many seats over one stream, brief views, and games that are parked on a crowded referee."""
import os
import subprocess
from pathlib import Path

import pytest

from api import PERSON, PROGRAM, record, refused
from course import StandInServer
from fields import LADDER
from harness import PATIENCE, wait_until
from multiplexed import Multiplexed
from players import FAULTY, descendants, faulty, status_of
from served import OPEN_SEATS, Served

SLOW_PROGRAM = {**PROGRAM, "clock": {"bank_us": 600_000_000}}


def test_one_stream_plays_many_games_and_a_failed_call_spoils_no_other(box):
    referee = Served(box).caller()
    seats = [referee.create(PERSON, "random")[0] for _ in range(3)]
    with Multiplexed(referee) as stream:
        watches = [stream.watch(seat) for seat in seats]
        assert stream.next(stream.call("WatchGame", game_id=999)) == "NOT_FOUND"
        stream.send(calls=[{"id": 1000, "method": "MakeMove", "request": b"\xff"}])
        assert stream.next(1000) == "INVALID_ARGUMENT"
        assert stream.move(seats[0], 0, "a1") == "INVALID_ARGUMENT"
        for seat, watch in zip(seats, watches):
            for view in stream.views(watch):
                if view.legal_moves:
                    assert stream.move(seat, view.turn, view.legal_moves[0]) == "OK"
            assert view.result.ending == record.ENDING_FINISHED
            assert view.moves == seat.view().moves


@pytest.mark.parametrize("calls, code, words", [
    ([{"id": 2, "method": "ListGames"}], "INVALID_ARGUMENT", "only MakeMove and WatchGame"),
    ([{"id": 1, "method": "MakeMove"}], "INVALID_ARGUMENT", "call 1 is already under way"),
    ([{"id": 2, "method": "MakeMove"}] * 4097, "RESOURCE_EXHAUSTED", "4096 calls at most"),
])
def test_a_wrong_message_ends_the_stream_and_frees_what_it_held(box, calls, code, words):
    server = Served(box)
    referee = server.caller()
    with Multiplexed(referee) as stream:
        watch = stream.call("WatchGame", game_id=referee.CreateGame(seats=OPEN_SEATS).game_id)
        stream.next(watch)
        assert server.quota("used", "streams") == 2
        stream.send(calls=calls)
        with refused(code, words):
            stream.next(watch)
        wait_until(lambda: server.quota("used", "streams") == 0)


def test_cancelling_a_watch_is_dropping_out(box):
    referee = Served(box).caller()
    first, second = referee.create(SLOW_PROGRAM, SLOW_PROGRAM)
    with Multiplexed(referee) as stream:
        watches = [stream.watch(seat) for seat in (first, second)]
        assert not any(seat.away for seat in stream.next(watches[1]).game.seats)
        stream.send(cancelled=watches[:1])
        assert next(view for view in stream.views(watches[1]) if view.seats[0].away)


def test_each_call_has_only_the_power_that_it_shows(box):
    server = Served(box, "--plugins", FAULTY)
    seat, = server.caller().create("crashes", PERSON)
    seat.play_out()
    with Multiplexed(server.caller(server.token)) as stream:
        def fault(**metadata):
            watch = stream.call("WatchGame", metadata, game_id=seat.game_id)
            return stream.next(watch).game.result.fault

        assert fault(authorization=f"Bearer {server.token}".encode()).replay_command
        assert fault().position and not fault().replay_command


def test_the_operators_stream_counts_against_no_quota(box):
    server = Served(box)
    operator = server.caller(server.token)
    game = operator.CreateGame(seats=OPEN_SEATS).game_id
    with Multiplexed(operator) as stream:
        token = {"authorization": f"Bearer {server.token}".encode()}
        assert stream.next(stream.call("WatchGame", token, game_id=game)).game.id == game
        assert server.quota("used", "streams") == 0


@pytest.mark.parametrize("game", ["reversi", "dots-and-boxes", "battleship"])
def test_brief_views_come_only_in_turn_and_add_up_to_the_whole(box, game):
    referee = Served(box).caller()
    seat, = referee.create("random", SLOW_PROGRAM, game=game)
    history, left_out = [], 0
    for number, update in enumerate(seat.WatchGame(brief=True)):
        view = update.game
        assert number == 0 or view.legal_moves or view.status == record.STATUS_OVER
        assert view.moves_left_out <= len(history)
        history[view.moves_left_out:] = [move.text for move in view.moves]
        left_out = max(left_out, view.moves_left_out)
        if view.legal_moves:
            assert history == [move.text for move in seat.view().moves]
            seat.MakeMove(turn=view.turn, move=view.legal_moves[0])
    assert view.result.ending == record.ENDING_FINISHED and view.moves_left_out == 0 < left_out


def test_jobs_of_one_join_meet_the_other_programs_and_never_each_other(box):
    server = Served(box)
    joins = [box.start("join", "random", "--as", name, "--jobs", 6, "--games", 14, "--clock", 600,
                       "--referee", server.addresses["grpc"], stderr=subprocess.DEVNULL)
             for name in ("ann", "bob")]
    for join in joins:
        assert len(join.communicate(timeout=PATIENCE)[0].splitlines()) == 14
        assert join.returncode == 0
    games = server.caller().ListGames().games
    assert [sorted(game.names) for game in games] == [["ann", "bob"]] * 14
    assert {game.result.ending for game in games} == {record.ENDING_FINISHED}


@pytest.mark.parametrize("flags, ending", [(["--against", "random"], record.ENDING_FINISHED),
                                           ([], record.ENDING_ABORTED)])
def test_a_job_that_is_refused_makes_no_other_resign_or_wait_on(box, flags, ending):
    server = Served(box, "--max-games", 2)
    result = box.run("join", faulty("sleeps", 30), "--jobs", 8, "--clock", 600, *flags,
                     "--referee", server.addresses["grpc"], status=1)
    assert "limit of 2 open games" in result.stderr
    assert {game.result.ending for game in server.caller().ListGames().games} == {ending}


def test_games_that_cannot_be_parked_are_held_to_the_open_files(box):
    server = Served(box, open_files=256)
    gateway = server.caller(server.token)
    gateway.metadata += [("arbiter-proxy-token", server.token), ("arbiter-client", "127.0.0.1 1")]
    opponent = f"course:port={StandInServer().port}"
    seats = [gateway.create(PERSON, opponent)[0] for _ in range(8)]
    with refused("RESOURCE_EXHAUSTED", "8 games against opponents that play only from the start"):
        gateway.create(PERSON, opponent)
    assert gateway.create(PERSON, "random")
    seats[0].AbortGame()
    assert gateway.create(PERSON, opponent)


@pytest.mark.parametrize("player", ["ladder", "theirs"])
def test_a_crowded_referee_parks_waiting_games_and_they_go_on_as_if_it_had_not(box, player):
    """Only the plugins that we ship may go on in a host that has played another game."""
    (box.path / "plugins").mkdir()
    (box.path / "plugins/theirs.so").write_bytes(LADDER.read_bytes())
    server = Served(box, "--plugins", "plugins", open_files=256)
    pid = server.process.pid
    referee = server.caller()
    seats = [referee.create(f"{player}:level=2", PERSON, seed=1)[0] for _ in range(120)]
    with Multiplexed(referee) as stream:
        watches = [stream.watch(seat) for seat in seats]
        turns = [next(view for view in stream.views(watch) if view.legal_moves)
                 for watch in watches]
        wait_until(lambda: len(descendants(pid)) < (36 if player == "ladder" else 20)
                   and len(os.listdir(f"/proc/{pid}/task")) < 90)

        def play_out(number):
            view, views = turns[number], stream.views(watches[number])
            while view.status == record.STATUS_PLAYING:
                if view.legal_moves:
                    assert stream.move(seats[number], view.turn, view.legal_moves[0]) == "OK"
                view = next(views)
            return [move.text for move in view.moves], view.result

        def page_faults_of_launcher():
            """They grow with each fork."""
            launcher, = (one for one in descendants(pid) if (status_of(one) or [0, 0])[1] == pid)
            return Path(f"/proc/{launcher}/stat").read_text().split()[9]

        before = page_faults_of_launcher()
        parked = play_out(-1)
        assert (page_faults_of_launcher() == before) == (player == "ladder")
        assert parked == play_out(0)
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0
    assert len(Served(box).caller().ListGames(status=record.STATUS_SUSPENDED,
                                              page_size=200).games) == 118
