"""Games against other course servers: through the gateway, and as a player in a match."""
import json
import re
import signal
import time

import pytest

import course
from course import Board, Peer, check_result, serve, stored_games, unused_port
from harness import Server, wait_until

QUIRKS = [course.StandInServer, course.Of2013, course.Opens, course.WaitsForBlack]


def follow(lines):
    """Checks that the lines are a whole game and its result, and returns the game."""
    *moves, result = [line.lower() if line[0] != ";" else line for line in lines]
    board = Board("W" if moves[0] in Board().legal() else "B")
    for move in moves:
        board.play(move)
    assert board.mover is None
    check_result(result, board)
    return board


@pytest.mark.parametrize("command, answer", [("local-vs-remote-AI localhost {}", "WHITE"),
                                             ("AI-AI 127.0.0.1 {} HARD EASY", "OK")])
def test_one_arbiter_plays_another(box, command, answer):
    other = serve(box, "--db", "other.db")
    peer = Peer(serve(box).port("telnet"))
    peer.ask(command.format(other.port("telnet")), answer)
    board = follow(peer.rest())
    assert stored_games(box)[0]["result"]["ending"] == "ENDING_FINISHED"

    def finished_there():
        box.run("games", "export", "--db", "other.db", "--out", "other.txt")
        return len((box.path / "other.txt").read_text().strip()) == 2 * len(board.moves)

    wait_until(finished_there)


@pytest.mark.parametrize("quirk", QUIRKS)
def test_our_ai_plays_each_kind_of_server_at_a_difficulty_given_late(box, quirk):
    server, peer = quirk(), Peer(serve(box).port("telnet"))
    peer.send(f"local-vs-remote-AI 127.0.0.1 {server.port}", "easy")
    peer.expect("BLACK" if quirk.colour == "W" else "WHITE", "OK")
    board = follow(peer.rest())
    wait_until(lambda: server.boards[0].moves == board.moves)
    assert "steady" in [seat["name"] for seat in stored_games(box)[0]["seats"]]


def test_both_sides_passes_are_relayed(box):
    class Scripted(course.StandInServer):
        greeting, colour = "BLACK", "W"

        def replies(self, board):
            before = len(board.moves)
            while board.mover == "W":
                board.play(script.board.moves[len(board.moves)])
            return board.moves[before:]

    script, peer = course.Script(), Peer(serve(box).port("telnet"))
    peer.send("display-on", f"AI-AI 127.0.0.1 {Scripted().port} EASY HARD")
    lines = peer.rest()
    assert [line.lower() for line in lines if line[0] != ";"] == ["ok", "ok", *script.board.moves]
    assert lines.count(";  a b c d e f g h") == 1 + len(script.board.moves)


@pytest.mark.parametrize("quirk, ending, told", [
    (course.Cheats, "ENDING_ILLEGAL_MOVE", "played the illegal move"),
    (course.FallsSilent, "ENDING_TIMEOUT", "did not move in time"),
    (course.HangsUp, "ENDING_CRASH", "closed the connection"),
    (course.Spews, "ENDING_CRASH", "more than 1 MiB"),
])
def test_a_server_that_misbehaves_forfeits(box, quirk, ending, told):
    limit = "2s" if quirk is course.FallsSilent else "60s"
    peer = Peer(serve(box, "--remote-timeout", limit).port("telnet"))
    peer.ask(f"AI-AI 127.0.0.1 {quirk().port} EASY EASY", "OK")
    opening, result = peer.rest()
    assert opening == "E3" and "so White wins" in result and told in result
    assert not re.search("[a-hA-H][1-8]", result)
    assert stored_games(box)[0]["result"]["ending"] == ending


def test_a_server_that_is_down_or_mute_is_refused_and_the_client_may_go_on(box):
    peer = Peer(serve(box, "--remote-timeout", "1s").port("telnet"))
    holder, port = unused_port()
    peer.ask(f"local-vs-remote-AI 127.0.0.1 {port}", "ILLEGAL")
    assert "cannot be reached" in peer.line()
    holder.listen()
    peer.ask(f"local-vs-remote-AI 127.0.0.1 {port}", "ILLEGAL")
    assert "did not answer in time" in peer.line()
    peer.ask("local-AI", "WHITE")


def test_abort_calls_off_a_game_between_two_ais(box):
    server = course.FallsSilent()
    peer = Peer(serve(box, "--remote-timeout", "10m").port("telnet"))
    peer.ask(f"local-vs-remote-AI 127.0.0.1 {server.port}", "WHITE", "e3")
    peer.ask("f3", "ILLEGAL")
    peer.ask("abort", "OK", None)
    assert stored_games(box)[0]["result"]["ending"] == "ENDING_ABORTED"
    wait_until(lambda: server.heard == ["local-AI", "e3", "abort"])


def test_only_what_the_operator_allows_is_dialled(box):
    allowed, other = course.StandInServer(), course.StandInServer()
    peer = Peer(serve(box, "--allow-remote", f"127.0.0.0/8:{allowed.port}").port("telnet"))
    peer.ask(f"local-vs-remote-AI localhost {other.port}", "ILLEGAL")
    assert "--allow-remote" in peer.line()
    peer.ask(f"local-vs-remote-AI localhost {allowed.port}", "WHITE")
    assert not other.boards


def test_a_gateway_that_listens_beyond_loopback_dials_nothing_by_default(box):
    other = course.StandInServer()
    peer = Peer(Server(box.start("serve", "--telnet", "0.0.0.0:0"), ["telnet"]).port("telnet"))
    peer.ask(f"local-vs-remote-AI 127.0.0.1 {other.port}", "ILLEGAL")
    assert "--allow-remote" in peer.line() and not other.boards


def player(port):
    return f"course:host=127.0.0.1,port={port},difficulty=easy"


@pytest.mark.parametrize("quirk", QUIRKS)
def test_a_server_plays_a_match(box, quirk):
    server = quirk()
    result = box.json("match", player(server.port), "random", "--games", 2, "--clock", 600)
    theirs = result["players"][0]
    assert theirs["wins"] + theirs["draws"] + theirs["losses"] == result["games"] == 2
    assert theirs["timeouts"] == theirs["crashes"] == theirs["illegal"] == 0
    wait_until(lambda: [board.mover for board in server.boards] == [None, None])
    assert "easy" in map(str.lower, server.heard)


@pytest.mark.parametrize("quirk, fault", [(course.Cheats, "illegal"), (course.HangsUp, "crashes"),
                                          (course.FallsSilent, "timeouts")])
def test_a_server_that_misbehaves_in_a_match_forfeits(box, quirk, fault):
    clock = 1 if quirk is course.FallsSilent else 600
    result = box.json("match", "random", player(quirk().port), "--games", 1, "--clock", clock)
    assert result["players"][1][fault] == 1


def test_a_server_is_not_charged_while_the_referee_is_stopped(box):
    class StopsTheReferee(course.StandInServer):
        def accept_move(self, replies, say):
            if len(self.boards[0].moves) == 2:
                match.send_signal(signal.SIGSTOP)
                time.sleep(2.2)
                match.send_signal(signal.SIGCONT)
            say("OK", *replies)

    match = box.start("match", player(StopsTheReferee().port), "random", "--games", 1,
                      "--move-time", 2, "--json")
    assert json.loads(match.communicate()[0])["players"][0]["timeouts"] == 0


def test_a_server_that_waits_for_a_pass_is_told_why_it_lost(box):
    class NeverMovesTwice(course.StandInServer):
        def accept_move(self, replies, say):
            say("OK", *replies[:1])

    box.run("match", "random", player(NeverMovesTwice().port), "--games", 6, "--seed", 1,
            "--move-time", 3)
    lost = [game for game in course.stored_games(box) if "loser" in game["result"]]
    assert lost
    for game in lost:
        assert game["moves"][-1]["text"] == "pass"
        assert game["result"]["reason"].endswith("in time after its opponent had to pass")


def test_a_forfeit_comes_with_no_command_to_replay_it(box):
    result = box.run("match", "random", player(course.Cheats().port), "--games", 1, "--clock", 600)
    assert "forfeited" in result.stdout and "replay" not in result.stdout + result.stderr
    assert "replay" not in box.run("games", "show", 1).stdout


def test_a_match_says_what_the_protocol_cannot_do(box):
    holder, port = unused_port()
    assert "cannot connect" in box.run("match", player(port), "easy", status=1).stderr
    assert "needs a port" in box.run("match", "course", "easy", status=2).stderr
    spec = player(course.StandInServer().port)
    assert "opening" in box.run("match", spec, "easy", "--openings", "random:4", status=2).stderr
