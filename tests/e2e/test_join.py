"""`arbiter join` seats a local player at a running referee."""
import signal
import subprocess

import pytest

from api import PERSON, PROGRAM, Referee, Seat, record
from players import faulty


@pytest.fixture
def server(box):
    return box.serve()


def joining(server, player, *flags):
    return ["join", player, "--referee", server.addresses["grpc"], *flags]


def test_two_programs_meet_in_the_queue_game_after_game(box, server):
    both = [box.start(*joining(server, player, "--games", 2)) for player in ("medium", "random")]
    strong, weak = (process.communicate()[0] for process in both)
    assert strong.count("medium won") == weak.count("random lost") and len(weak.splitlines()) == 2
    assert "against random" in strong


def test_it_takes_each_seat_against_a_named_player(box, server):
    lines = box.run(*joining(server, "random", "--against", "easy", "--games", 2, "--as", "Zoë",
                             "--game", "battleship")).stdout.splitlines()
    games = Referee(server).ListGames().games
    assert [list(game.names) for game in games] == [["easy", "Zoë"], ["Zoë", "easy"]]
    assert len(lines) == 2 and {game.result.ending for game in games} == {record.ENDING_FINISHED}


def test_it_accepts_an_invitation_to_any_game(box, server):
    referee = Referee(server)
    made = referee.CreateGame(game="qubic", seats=[PERSON, {**PROGRAM, "open": True}])
    guest = box.start(*joining(server, "random", "--game-id", made.game_id,
                               "--invitation", made.invitations[0].code))
    view = Seat(referee, made.game_id, made.tickets[0].seat_token).play_out()
    assert view.result.ending == record.ENDING_FINISHED and guest.wait() == 0


@pytest.mark.parametrize("name, ending, words", [("crashes", record.ENDING_CRASH, "SIGSEGV"),
                                                 ("cheats", record.ENDING_ILLEGAL_MOVE, "d4")])
def test_a_fault_reaches_the_referee_with_its_reason(box, server, name, ending, words):
    assert "lost" in box.run(*joining(server, faulty(name), "--against", "random")).stdout
    result = Referee(server).ListGames().games[0].result
    assert result.ending == ending and words in result.reason


def test_ctrl_c_leaves_the_queue(box, server):
    guest = box.start(*joining(server, "random"), stderr=subprocess.PIPE)
    game_id = int(guest.stderr.readline().split()[-1])
    guest.send_signal(signal.SIGINT)
    assert guest.wait() == 0
    assert Referee(server).GetGame(game_id=game_id).game.result.ending == record.ENDING_ABORTED


def test_it_goes_on_when_the_referee_is_back(box, server):
    guest = box.start(*joining(server, faulty("sleeps", 30), "--against", "random"),
                      stderr=subprocess.PIPE)
    game_id = int(guest.stderr.readline().split()[-1])
    next(update for update in Referee(server).WatchGame(game_id=game_id) if update.game.moves)
    server.process.kill()
    server.process.wait()
    box.start("serve", "--grpc", server.addresses["grpc"])
    assert guest.wait() == 0
    assert Referee(server).GetGame(game_id=game_id).game.result.ending == record.ENDING_FINISHED
