"""Servers with the habits of real students' servers, met in each of the three ways."""
import subprocess

import pytest

import course
from course import Peer, check_result, serve
from harness import wait_until

HABITS = [course.OneCommandPerRead, course.NeedsColourAndNul, course.SpeaksInSentences,
          course.KnowsOnlySpacedMoves]


@pytest.mark.parametrize("habit", HABITS)
def test_it_plays_four_whole_games_in_a_match(box, habit):
    server = habit()
    result = box.json("match", f"course:port={server.port},difficulty=easy", "random",
                      "--games", 4, "--jobs", 4, "--clock", 600, "--seed", 2)
    theirs = result["players"][0]
    assert theirs["timeouts"] == theirs["crashes"] == theirs["illegal"] == 0
    wait_until(lambda: [board.mover for board in server.boards] == [None] * 4)
    assert server.heard.count("EASY") == 4
    assert set().union(*(board.passers for board in server.boards)) == {"W", "B"}


@pytest.mark.parametrize("habit", HABITS)
def test_it_plays_a_whole_game_through_the_gateway_and_with_the_client(box, habit):
    dialled, called = habit(), habit()
    script = course.Script()
    client = box.start("127.0.0.1", called.port, "--mode", "local-AI", program="arbiter-client",
                       stdin=subprocess.PIPE)
    client.stdin.write("\n".join([*script.moves(), ""]))
    client.stdin.close()
    peer = Peer(serve(box, "--remote-timeout", "2m").port("telnet"))
    peer.send("easy", f"local-vs-remote-AI 127.0.0.1 {dialled.port}")
    peer.expect("OK", "WHITE")
    *moves, result = peer.rest()
    wait_until(lambda: dialled.boards[0].moves == moves)
    check_result(result, dialled.boards[0])
    assert dialled.boards[0].mover is None

    check_result(client.stdout.read().splitlines()[-1], script.board)
    assert client.wait() == 0 and called.boards[0].moves == script.board.moves


def test_a_private_dialogue_is_quoted_wherever_it_is_met(box):
    port = course.PrivateDialogue().port
    programs = [
        box.start("match", f"course:port={port},wait=120", "random", stderr=subprocess.PIPE),
        box.start("127.0.0.1", port, "--mode", "local-AI", program="arbiter-client",
                  stdin=subprocess.PIPE, stderr=subprocess.PIPE)]
    peer = Peer(serve(box, "--remote-timeout", "2m").port("telnet"))
    peer.ask(f"local-vs-remote-AI 127.0.0.1 {port}", "ILLEGAL")
    for message in [peer.line(), *(program.stderr.read() for program in programs)]:
        assert r"'Press 1 to \x07play'" in message
    assert [program.wait() for program in programs] == [1, 1]
