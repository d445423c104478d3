"""Whole games over the course protocol, against the AI and between people."""
import re
import socket
import subprocess
import time

import pytest

from api import Referee, Seat, operator
from course import Board, Peer, Script, check_result, first_in_queue, pair, serve, stored_games
from harness import Server, wait_until


@pytest.fixture
def port(box):
    return serve(box).port("telnet")


def drawn(row3, row4):
    rows = [" | | | | | | | "] * 8
    rows[2:5] = [row3, row4, " | | |B|W| | | "]
    rule = "; +-+-+-+-+-+-+-+-+\r\n"
    return ";  a b c d e f g h\r\n" + rule + "".join(
        f";{number}|{row}|\r\n{rule}" for number, row in enumerate(rows, 1))


def test_the_briefs_example_byte_for_byte(port):
    after_e3 = drawn(" | | | |W| | | ", " | | |W|W| | | ")
    after_f3 = drawn(" | | | |W|B| | ", " | | |W|B| | | ")
    peer = Peer(port, greeted=False)
    received = peer.socket.makefile("rb")
    for sent, answer in [
        ("", "WELCOME\r\n"),
        ("local-AI\t\t; set up game type\r\n", "WHITE\r\n"),
        ("easy\r\n", "OK\r\n"),
        ("display-on\r\n", "OK\r\n" + drawn(" | | | | | | | ", " | | |W|B| | | ")),
        ("e3     \r\n", "OK\r\n" + after_e3 + "f3\r\n" + after_f3),
        ("g1     \r\n", "ILLEGAL\r\n" + after_f3),
    ]:
        peer.socket.sendall(sent.encode())
        assert received.read(len(answer)) == answer.encode()
    peer.socket.shutdown(socket.SHUT_WR)
    assert received.read() == b""


@pytest.mark.parametrize("colour, setup, answers, case", [
    ("W", ["easy", "local-AI"], ["OK", "WHITE"], str.lower),
    ("W", ["WHITE", "EASY", "HUMAN-AI"], ["OK"] * 3, str.upper),
    ("B", ["HUMAN-AI", "EASY"], ["OK"] * 2, str.lower),
])
def test_a_whole_game_with_passes_in_each_dialect(box, port, colour, setup, answers, case):
    script, peer = Script(colour), Peer(port)
    peer.send(*setup)
    peer.expect(*answers)
    for move, replies in script.turns:
        peer.ask(case(move), "OK", *map(case, replies))
    [result] = peer.rest()
    check_result(result, script.board)
    [game] = stored_games(box)
    assert [move["text"] for move in game["moves"] if move["text"] != "pass"] == script.board.moves


def test_the_display_tells_of_passes_in_comments(port):
    script, peer = Script(), Peer(port)
    peer.send("local-AI", "easy", "displayon", *script.moves())
    lines = peer.rest()
    assert [line for line in lines if line[0] != ";"] == ["WHITE", "OK", "OK", *script.answers()]
    assert lines.count(";  a b c d e f g h") == 1 + len(script.board.moves)
    assert {"; White has no move and passes.", "; Black has no move and passes."} <= set(lines)


@pytest.mark.parametrize("command", ["telnet 127.0.0.1 {}", "plink -telnet -P {} 127.0.0.1",
                                     "nc -N 127.0.0.1 {}"])
def test_a_real_client_plays_a_whole_game(box, port, command):
    script = Script()
    client = subprocess.Popen(command.format(port).split(), text=True, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, env={**box.environment, "HOME": box.path})
    box.processes.append(client)
    client.stdin.write("\n".join(["local-AI", "easy", *script.moves(), ""]))
    client.stdin.close() if command.startswith("nc") else client.stdin.flush()
    lines = []
    while not lines or not lines[-1].startswith("; Game over"):
        assert (line := client.stdout.readline()), lines
        lines += line.strip().splitlines()
    assert lines[lines.index("WELCOME"):-1] == ["WELCOME", "WHITE", "OK", *script.answers()]
    check_result(lines[-1], script.board)


def one_read_for_ok_and_move(peer, move, replies):
    peer.socket.sendall(move.upper().encode() + b"\0")
    answer, semicolon, rest = peer.socket.recv(4096).partition(b";")
    assert answer.decode().split() == ["OK", *map(str.upper, replies)]
    peer.unread = semicolon + rest


def a_read_discarded_after_each_send(peer, move, replies):
    sent = time.monotonic()
    peer.socket.sendall(move.encode() + b"\r\0")
    assert peer.socket.recv(4) == b"OK\r\n"
    peer.expect(*replies)
    assert not replies or time.monotonic() - sent >= 0.03


def no_ending(peer, move, replies):
    peer.socket.sendall(move.encode())
    peer.expect("OK", *replies)


def character_mode_with_slips(peer, move, replies):
    for key in b"x\x7f" + move[0].encode() + b"\x1b[A9\x08" + move[1].encode() + b"\r":
        peer.socket.sendall(bytes([key]))
    peer.expect("OK", *replies)


def control_c_before_each_move(peer, move, replies):
    peer.socket.sendall(b"\xff\xf4\xff\xfd\x06")
    assert peer.socket.recv(3, socket.MSG_WAITALL) == b"\xff\xfc\x06"
    peer.ask(f" \t{move} ", "OK", *replies)


def a_space_in_each_move(peer, move, replies):
    peer.socket.sendall(" ".join(move).encode() + b"\0")
    assert peer.socket.recv(4) == b"OK\r\n"
    peer.expect(*map(" ".join, replies))


@pytest.mark.parametrize("habit", [
    a_space_in_each_move, one_read_for_ok_and_move, a_read_discarded_after_each_send, no_ending,
    character_mode_with_slips, control_c_before_each_move])
def test_a_client_with_a_habit_plays_a_whole_game(box, port, habit):
    script, peer = Script("B"), Peer(port)
    peer.socket.sendall(b"EASY")
    peer.expect("OK")
    peer.ask("HUMAN-AI", "OK")
    for move, replies in script.turns:
        habit(peer, move, replies)
    [result] = peer.rest()
    check_result(result, script.board)
    [game] = stored_games(box)
    assert game["result"]["ending"] == "ENDING_FINISHED"
    assert [move["text"] for move in game["moves"] if move["text"] != "pass"] == script.board.moves


def test_help_fits_80_columns(port):
    peer = Peer(port)
    peer.send("help", "abort")
    lines = peer.rest()
    assert len(lines) > 10 and max(map(len, lines)) < 80


def test_comments_go_to_the_log_printable_and_only_so_many(box):
    with open(box.path / "log", "w") as log:
        server = Server(box.start("serve", "--telnet", "127.0.0.1:0", stderr=log), ["telnet"])
    peer = Peer(server.port("telnet"))
    peer.ask("easy ; good \x07luck {}", "OK")
    peer.send(*(f"; flood {'x' * 900}" for _ in range(500)))
    peer.ask("abort", "OK", None)
    lines = (box.path / "log").read_text().splitlines()
    comments = [line for line in lines if "comments:" in line]
    assert comments[0].endswith(r"127.0.0.1 comments: good \x07luck {}")
    assert 60 <= len(comments) <= 120 and max(map(len, comments)) < 300
    assert any("dropping comments" in line for line in lines)


def test_undo_and_redo_go_through_the_referee(port):
    peer = Peer(port)
    peer.send("HUMAN-AI", "EASY", "UNDO", "E3", "REDO", "UNDO", "UNDO", "REDO", "G3")
    peer.send("UNDO", "UNDO")
    peer.expect("OK", "OK", "ILLEGAL", "OK", "F3", "ILLEGAL", "OK", "ILLEGAL", "OK", "OK")
    assert re.fullmatch("[A-H][1-8]", peer.line())
    peer.expect("OK", "OK")
    peer.ask("D3", "OK", "C3")
    peer.send("DISPLAY", "EXIT")
    assert ";3|_|_|O|@|_|_|_|_|" in peer.rest()


def test_two_people_play_a_whole_game_with_passes(port):
    white, black = pair(port, lambda peer: peer.ask("hard", "OK"))
    peers, board = {"W": (white, black), "B": (black, white)}, Board()
    for move in Script().board.moves:
        mover, other = peers[board.mover]
        other.ask(move, "ILLEGAL")
        mover.ask("undo", "ILLEGAL")
        mover.ask(move, "OK")
        other.expect(move)
        board.play(move)
    for peer in (white, black):
        check_result(*peer.rest(), board)


def test_the_first_to_wait_is_white_and_one_who_left_is_never_paired(box):
    server = serve(box)
    first_in_queue(server).ask("abort", "OK", None)
    dropper = first_in_queue(server)
    dropper.socket.shutdown(socket.SHUT_WR)
    assert dropper.rest() == []
    first, second = first_in_queue(server), Peer(server.port("telnet"))
    second.ask("wait-human", "BLACK")
    first.expect("WHITE")


def test_a_game_that_a_browser_opened_as_black_is_mirrored(box):
    server = serve(box)
    referee = Referee(server)
    joined = referee.JoinQueue()
    browser = Seat(referee, joined.game_id, joined.ticket.seat_token)
    peer = Peer(server.port("telnet"))
    peer.ask("wait-human", "BLACK")
    browser.move("d3")
    peer.expect("e3")
    peer.ask("f3", "OK")
    assert [move.text for move in browser.view().moves] == ["d3", "c3"]
    browser.ResignGame()
    assert "White resigned or left, so Black wins" in peer.line()


@pytest.mark.parametrize("moved, leave, told, ending", [
    (False, "abort", "aborted, with no winner", "ENDING_ABORTED"),
    (True, "abort", "White resigned", "ENDING_RESIGNED"),
    (True, "EXIT", "White resigned", "ENDING_RESIGNED"),
    (False, None, "White resigned", "ENDING_RESIGNED"),
    (True, None, "White resigned", "ENDING_RESIGNED"),
])
def test_the_opponent_is_told_of_each_way_of_leaving(box, port, moved, leave, told, ending):
    white, black = pair(port)
    if moved:
        white.ask("e3", "OK")
        black.expect("e3")
    if leave:
        white.ask(leave, "OK", None)
    white.close()
    [comment] = black.rest()
    assert comment.startswith("; Game over: " + told)
    assert stored_games(box)[0]["result"]["ending"] == ending


def give_name(peer, name):
    peer.ask(f"name {name}", "OK")
    summary, outlook = peer.line(), peer.line()
    assert outlook.startswith("; ")
    return summary


def test_a_named_player_who_drops_out_of_a_rated_game_has_the_seat_held_then_loses(box):
    names = iter(["Ann", "Bob"])
    port = serve(box, "--seat-hold", "500ms").port("telnet")
    white, black = pair(port, lambda peer: give_name(peer, next(names)))
    white.close()
    dropped = time.monotonic()
    result, standing, *_ = black.rest()
    assert time.monotonic() - dropped >= 0.5
    assert "so Black wins" in result and "Wins 1, losses 0" in standing


def test_a_named_player_who_drops_out_against_the_ai_leaves_a_suspended_game(box, port):
    peer = Peer(port)
    give_name(peer, "Ann")
    peer.send("local-AI", "easy", "e3")
    peer.expect("WHITE", "OK", "OK", "f3")
    peer.close()
    wait_until(lambda: "suspended" in box.run("games", "list").stdout.lower())
    assert "Wins 0, losses 0" in give_name(Peer(port), "ann")
    box.run("play", "--as", "Ann", "--resume", typed="g3\nresign\n")
    assert [move["text"] for move in stored_games(box)[0]["moves"]][:3] == ["e3", "f3", "g3"]


def test_a_name_and_adaptive_give_the_level_the_totals_and_the_last_results(box):
    server = serve(box)
    port = server.port("telnet")
    operator(box, server).SetLevel(name="Ann", level=3)
    peer = Peer(port)
    peer.send("adaptive", "local-AI", "e3")
    assert [peer.line()[:7] for _ in range(5)] == ["OK", "; The a", "WHITE", "ILLEGAL", "; The a"]
    assert give_name(peer, "Ann") == "; Level 3. Wins 0, losses 0, draws 0. Last ten: none."
    peer.send("display-on", "e3", "abort")
    assert "; Black to move. White 4, Black 1. The last move flipped 1." in peer.rest()
    assert stored_games(box)[0]["level"] == 3

    peer, board = Peer(port), Board()
    assert "Wins 0, losses 1 (ratio 0.00), draws 0. Last ten: L." in give_name(peer, "Ann")
    peer.send("local-AI", "adaptive")
    peer.expect("WHITE", "OK")
    while board.mover:
        if board.mover == "W":
            peer.ask(move := board.steady_move(), "OK")
        else:
            move = peer.line()
        board.play(move)
    result, standing, *advice = peer.rest()
    check_result(result, board)
    assert re.fullmatch(r"; Level 3\. .* Last ten: L [WDL]\.", standing) and advice


def test_a_client_lists_the_plugins_and_picks_one(box, port):
    peer = Peer(port)
    peer.send("help", "plugins", "opponent ladder:level=99", "local-AI")
    comments = []
    while (line := peer.line()) != "WHITE":
        assert line.startswith("; ")
        comments.append(line)
    assert any(line.startswith("; random") for line in comments)
    peer.ask("e3", "ILLEGAL")
    assert "level" in peer.line()
    peer.ask("opponent RANDOM", "; The AI will be random.")
    peer.send("e3", "abort")
    assert peer.rest()[0] == "OK"
    [game] = stored_games(box)
    assert game["seats"][0]["name"] == "random" and game["result"]["ending"] == "ENDING_RESIGNED"
