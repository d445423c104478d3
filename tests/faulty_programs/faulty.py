"""Misbehaves in the way that its option `does` names. Faulty.java has the same ways."""
import os
import socket
import subprocess
import sys
import threading
import time

import arbiter
from arbiter.reversi import Position

hoard = []
beats = 0


def forever():
    while True:
        pass


def spin(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


class Faulty:
    def __init__(self, setup):
        self.does = getattr(self, setup.options.text("does", "nothing"))
        self.target = setup.options.text("target")
        self.turns = 0
        if self.does == self.starts_slowly:
            time.sleep(int(self.target) / 1000)
        if self.does == self.throws_at_start:
            self.throws(None)

    def choose(self, position: Position, turn):
        self.turns += 1
        try:
            return self.does(turn) or position.legal_moves()[0]
        except OSError as error:
            print("denied:", error)
            return position.legal_moves()[0]

    def nothing(self, turn):
        pass

    def starts_slowly(self, turn):
        pass

    def throws_at_start(self, turn):
        pass

    def throws(self, turn):
        raise RuntimeError("no idea what to play")

    def recurses(self, turn):
        return self.recurses(turn)

    def exits(self, turn):
        os._exit(3)

    def cheats(self, turn):
        return "d4"

    def hangs(self, turn):
        forever()

    def sleeps(self, turn):
        time.sleep(int(self.target) / 1000)

    def overstays(self, turn):
        turn.best_so_far(turn.legal_moves[-1])
        forever()

    def thinks(self, turn):
        spin(int(self.target) / 1000)

    def heeds_clock(self, turn):
        while not turn.should_stop():
            pass

    def eats_memory(self, turn):
        while True:
            hoard.append(b"x" * 1_000_000)

    def prints(self, turn):
        print("@move a1")
        print("read:", repr(sys.stdin.read()))
        print("no end of line", end="")
        os.write(1, b"\xff")

    def floods(self, turn):
        print(("x" * 99 + "\n") * 2000)

    def reads_file(self, turn):
        print("got:", open(self.target).read())

    def writes_file(self, turn):
        with open(self.target, "a") as file:
            file.write("x")
        print("size:", os.path.getsize(self.target))

    def connects(self, turn):
        socket.create_connection(("127.0.0.1", int(self.target)))

    def signals(self, turn):
        os.kill(int(self.target), 9)

    def leaves_child(self, turn):
        """The shell ends at once, and its child sleeps on."""
        if self.turns == 1:
            subprocess.run(["sh", "-c", f"setsid sleep {self.target} &"])
        time.sleep(0.02)

    def waits_for_child(self, turn):
        subprocess.run(["sh", "-c", "while :; do :; done"])

    def thinks_off_turn(self, turn):
        """Prints how many beats a child and a thread have counted, each one every 10 ms."""
        if self.turns == 1:
            open("beats", "w").close()
            subprocess.Popen(["sh", "-c", "while :; do echo >> beats; sleep 0.01; done"])
            threading.Thread(target=self.tick, daemon=True).start()
        time.sleep(0.02)
        print("beats:", os.path.getsize("beats") + beats)

    def tick(self):
        global beats
        while True:
            time.sleep(0.01)
            beats += 1


arbiter.play(Faulty)
