"""Stand-ins for both sides of the course protocol, with rules of their own."""
import contextlib
import json
import random
import re
import socket
import threading
import time

from api import Referee, record
from harness import BUILD, PATIENCE, wait_until

STEADY = BUILD / "tests" / "steady.so"
SQUARES = [column + row for row in "12345678" for column in "abcdefgh"]
DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
OTHER = {"W": "B", "B": "W"}


class Board:
    """A game in which passes are automatic. `mover` is None once it is over."""

    def __init__(self, first="W"):
        self.discs = {"d4": "W", "e4": "B", "d5": "B", "e5": "W"}
        self.mover = first
        self.moves = []
        self.passers = set()

    def flips(self, square, colour):
        found = []
        for dx, dy in DIRECTIONS:
            line, at, theirs = [], square, OTHER[colour]
            while self.discs.get(at := chr(ord(at[0]) + dx) + chr(ord(at[1]) + dy)) == theirs:
                line.append(at)
            found += line if self.discs.get(at) == colour else []
        return found

    def legal(self, colour=None):
        return [square for square in SQUARES
                if square not in self.discs and self.flips(square, colour or self.mover)]

    def play(self, square):
        assert square not in self.discs and self.flips(square, self.mover), f"illegal: {square}"
        self.discs.update(dict.fromkeys([square, *self.flips(square, self.mover)], self.mover))
        self.moves.append(square)
        if self.legal(OTHER[self.mover]):
            self.mover = OTHER[self.mover]
        elif self.legal():
            self.passers.add(OTHER[self.mover])
        else:
            self.mover = None

    def steady_move(self):
        """What the plugin `steady` plays."""
        return "f3" if "f3" in (legal := self.legal()) else legal[0]

    def counts(self):
        colours = list(self.discs.values())
        return f"White {colours.count('W')}, Black {colours.count('B')}"


class Script:
    """A whole game against `steady`, which moves second, in which each side has to pass."""

    SEEDS = {"W": 17, "B": 3}

    def __init__(self, colour="W"):
        chance = random.Random(self.SEEDS[colour])
        self.colour, self.board, self.turns = colour, Board(colour), []
        while (mover := self.board.mover):
            if mover == colour:
                self.turns.append((move := chance.choice(self.board.legal()), []))
            else:
                self.turns[-1][1].append(move := self.board.steady_move())
            self.board.play(move)
        assert self.board.passers == {"W", "B"}

    def moves(self):
        return [move for move, _ in self.turns]

    def answers(self):
        return [line for _, replies in self.turns for line in ["OK", *replies]]


def check_result(line, board):
    assert line.startswith("; Game over") and board.counts() in line, line
    assert not re.search("[a-hA-H][1-8]", line)


class Peer:
    """A client that reads whole lines."""

    def __init__(self, port, greeted=True, source="127.0.0.1"):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE, (source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.unread = b""
        if greeted:
            self.expect("WELCOME")

    def send(self, *lines):
        self.socket.sendall("".join(line + "\r\n" for line in lines).encode())

    def line(self):
        """The next line, or None once the server has closed."""
        while b"\r\n" not in self.unread:
            if not (more := self.socket.recv(65536)):
                assert not self.unread
                return None
            self.unread += more
        line, self.unread = self.unread.split(b"\r\n", 1)
        return line.decode("ascii")

    def expect(self, *lines):
        assert [self.line() for _ in lines] == list(lines)

    def ask(self, command, *answers):
        self.send(command)
        self.expect(*answers)

    def rest(self):
        lines = list(iter(self.line, None))
        self.close()
        return lines

    def close(self):
        self.socket.close()


def pair(port, setup=lambda peer: None):
    """Two clients in one game: White, then Black."""
    peers = [Peer(port), Peer(port)]
    for peer in peers:
        setup(peer)
        peer.send("wait-human")
    by_colour = {peer.line(): peer for peer in peers}
    return by_colour["WHITE"], by_colour["BLACK"]


def first_in_queue(server):
    """A client that waits for a partner."""
    peer = Peer(server.port("telnet"))
    peer.send("wait-human")
    wait_until(lambda: Referee(server).ListGames(status=record.STATUS_WAITING).games)
    return peer


def serve(box, *arguments):
    """A referee and a gateway, whose `easy` is the plugin `steady` and `hard` is quick."""
    return box.serve("--easy", STEADY, "--hard", "random", *arguments, listeners=("grpc", "telnet"))


def stored_games(box):
    """The games that are over, oldest first."""
    box.run("games", "export", "--out", "games.jsonl")
    return [json.loads(line) for line in (box.path / "games.jsonl").read_text().splitlines()]


class StandInServer:
    """Someone else's server, whose AI plays as `steady` does. Override a method for a quirk."""

    mode = "local-ai"
    greeting = "WHITE"
    first = "W"
    colour = "B"
    ending = "\r\n"

    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.heard = []
        self.boards = []
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        while True:
            threading.Thread(target=self.talk, args=self.listener.accept()[:1], daemon=True).start()

    def talk(self, connection):
        def say(*lines):
            connection.sendall("".join(line + self.ending for line in lines).encode("latin-1"))

        self.boards.append(board := Board(self.first))
        try:
            with connection, connection.makefile() as lines:
                say("WELCOME")
                for line in lines:
                    self.heard.append(line.strip())
                    self.answer(line.strip().lower(), board, say)
                    if board.mover is None or line.strip().lower() in ("abort", "exit"):
                        break
        except OSError:
            pass

    def answer(self, word, board, say):
        if word == self.mode:
            say(self.greeting, *self.replies(board))
        elif word in ("easy", "medium", "hard", "abort", "exit"):
            say("OK")
        elif word in board.legal():
            board.play(word)
            self.accept_move(self.replies(board), say)
        else:
            say("ILLEGAL")

    def accept_move(self, replies, say):
        say("OK", *replies)

    def replies(self, board):
        before = len(board.moves)
        while board.mover == self.colour:
            board.play(board.steady_move())
        return board.moves[before:]


class Of2013(StandInServer):
    """Wants Black to open, and sends NULs, capitals, comments, and the move before OK."""

    mode, greeting, first, colour, ending = "human-ai", "OK", "B", "W", "\n\0"

    def accept_move(self, replies, say):
        say("; thinking about a1", *map(str.upper, replies), "OK")


class OneCommandPerRead(StandInServer):
    """Takes all that has arrived as one command, and sends its OK a while after its move."""

    mode, greeting = "human-ai", "OK"
    welcome = b"WELCOME\n"

    def talk(self, connection):
        def say(*lines):
            connection.sendall("".join(line + self.ending for line in lines).encode())

        self.boards.append(board := Board(self.first))
        with connection, contextlib.suppress(OSError):
            connection.sendall(self.welcome)
            heard = []
            while data := connection.recv(1024):
                self.heard.append(command := self.command_in(data))
                heard.append(command)
                self.answer_read(heard, board, say)

    def command_in(self, data):
        return data.decode().strip()

    def answer_read(self, heard, board, say):
        self.answer(heard[-1].lower(), board, say)

    def accept_move(self, replies, say):
        say(*map(str.upper, replies))
        time.sleep(0.02)  # long enough for commands that do not wait to pile up
        say("OK")


class NeedsColourAndNul(OneCommandPerRead):
    """Refuses moves until it has a colour, and finds no command in a read without a NUL."""

    welcome, ending = b"WELCOME\r\n\0", "\r\n\0"

    def command_in(self, data):
        return data.split(b"\0")[0].decode().strip() if b"\0" in data else "?"

    def answer_read(self, heard, board, say):
        if heard[-1] == "WHITE":
            say("OK")
        elif heard[-1] in SQUARES and "WHITE" not in heard:
            say("ILLEGAL")
        else:
            self.answer(heard[-1].lower(), board, say)

    def accept_move(self, replies, say):
        say("OK", *replies, ";  a b c d e f g h")


class SpeaksInSentences(OneCommandPerRead):
    """Has no greeting, takes its first two reads for the mode and the difficulty, and answers each
    later one with sentences and a board in a block of NULs, without OK."""

    welcome, ending = b"", ""

    def answer_read(self, heard, board, say):
        text = "\n1|_|O|@|\n  a b c d e f g h \nWhite: 2\nBlack: 2\n"
        if len(heard) == 1:
            text = "OK"
        elif heard[-1] in board.legal() and len(heard) > 2:
            board.play(heard[-1])
            moves = "".join(f"AI plays at {move}\n" for move in self.replies(board))
            text = (moves or "AI has no valid moves.\n") + text
        elif len(heard) > 2:
            text = "Invalid Move!\n" + text
        say(text.ljust(1024, "\0"))


class KnowsOnlySpacedMoves(OneCommandPerRead):
    """Reads and writes `d 3`, sends no OK for a move, and moves again only after a comment."""

    def answer_read(self, heard, board, say):
        command = heard[-1]
        if re.fullmatch("[a-h] [1-8]", command) and command[::2] in board.legal():
            board.play(command[::2])
        elif not command.startswith(";"):
            return say("OK" if command in ("HUMAN-AI", "EASY", "MEDIUM") else "ILLEGAL")
        if board.mover == self.colour:
            board.play(move := board.steady_move())
            return say(" ".join(move))
        return say(";No possible move")


class PrivateDialogue(OneCommandPerRead):
    welcome = b"Press 1 to \x07play\n"

    def answer_read(self, heard, board, say):
        say("Say that again?")


class Opens(StandInServer):
    greeting, colour = "BLACK", "W"


class WaitsForBlack(StandInServer):
    greeting, first, colour = "BLACK", "B", "W"


class Cheats(StandInServer):
    def accept_move(self, replies, say):
        say("OK", "a1")


class FallsSilent(StandInServer):
    def accept_move(self, replies, say):
        say("OK")


class HangsUp(StandInServer):
    def accept_move(self, replies, say):
        say("OK", "; \x1b]0;title\x07\x9b\x07bye")
        raise OSError


class Spews(StandInServer):
    def accept_move(self, replies, say):
        say("OK")
        while True:
            say("; \x07\x1b[2J" + "x" * 900)


def unused_port():
    """A socket that holds a port on which nothing listens."""
    holder = socket.socket()
    holder.bind(("127.0.0.1", 0))
    return holder, holder.getsockname()[1]
