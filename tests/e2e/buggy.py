"""Bots with a bug of each kind. The option `bug` chooses one, and a comment marks its line."""

CPP_BUGS = r"""
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

volatile int* volatile nowhere = nullptr;
void (*volatile nothing)() = nullptr;
volatile int zero = 0;

static inline int weight() { return *nowhere; }  // null

struct Engine {
  [[gnu::noinline]] static int evaluate() { return weight() + 1; }  // evaluate
};

[[gnu::noinline]] int search(int depth) { zero = search(depth + 1); return zero; }  // overflow

[[gnu::noinline]] void spin() {
  while (zero == 0) {}  // spin
}

[[gnu::noinline]] int lookup(int index) {
  return std::vector<int>(3).at(index) + zero;  // at
}

[[gnu::noinline]] void misbehave(const std::string& bug) {
  if (bug == "null") zero = Engine::evaluate();  // misbehave
  if (bug == "call") nothing();  // call
  if (bug == "overflow") zero = search(0);
  if (bug == "assert") assert(zero == 1);  // assert
  if (bug == "divide") zero = 7 / zero;  // divide
  if (bug == "throw") throw std::runtime_error("no idea");  // throw
  if (bug == "at") {
    for (int tries = 0; tries < 100; ++tries) {
      try { lookup(5); } catch (const std::out_of_range&) {}
    }
    zero = lookup(9);  // uncaught
  }
  if (bug == "spin") spin();
  if (bug == "sleep") sleep(1000);  // sleep
  if (bug == "exit") std::exit(3);  // exit
  if (bug == "socket") socket(AF_UNIX, SOCK_STREAM, 0);  // socket
  if (bug == "chmod") chmod("my book.txt", 0600);  // chmod
  zero = 0;
}

void think(const std::string& bug) {
  if (bug.ends_with("-cout")) {
    std::ios::sync_with_stdio(false);
    std::cout << "last words";
  } else {
    std::printf("last words");
  }
  const std::string kind = bug.substr(0, bug.find('-'));
  if (bug.ends_with("-thread")) std::thread(misbehave, kind).join(); else misbehave(kind);
  zero = 0;
}
"""

PLUGIN = CPP_BUGS + r"""
#include <arbiter/reversi/player.hpp>

struct Mine {
  explicit Mine(arbiter::Setup& setup) : bug(setup.options.text("bug", "null")) {
    if (bug == "early") misbehave("null");
  }

  arbiter::reversi::Square choose(const arbiter::reversi::Position& position, arbiter::Turn& turn) {
    const auto move = turn.random().pick(position.legal_moves());
    if (bug == "best") turn.best_so_far(move);
    think(bug == "best" ? "sleep" : bug);  // choose
    return move;
  }

  std::string bug;
};

ARBITER_PLAYER_CLASS(Mine)
"""

PROGRAM = CPP_BUGS + r"""
int main() {
  std::string bug;
  for (char line[500]; std::fgets(line, sizeof line, stdin); std::fflush(stdout)) {
    const std::string text = line;
    if (text.starts_with("hello")) std::puts("@plays *");
    if (text.starts_with("option bug=")) bug = text.substr(11, text.size() - 12);
    if (text.starts_with("start")) std::puts("@ready");
    if (text.starts_with("go")) think(bug);  // choose
  }
}
"""

PYTHON = """
import ctypes, os, socket, threading, time
import arbiter
from helpers.deep import search


def misbehave(bug):
    if bug == "null": ctypes.string_at(0)  # null
    if bug == "overflow": search(0)
    if bug == "abort": os.abort()  # abort
    if bug == "assert": assert bug == ""  # assert
    if bug == "divide": 7 // 0  # divide
    if bug == "throw": raise ValueError("no idea")  # throw
    while bug == "spin": time.time()  # spin
    if bug == "sleep": time.sleep(1000)  # sleep
    if bug == "sum": sum(range(10**15))  # sum
    if bug == "socket": socket.socket(socket.AF_UNIX)  # socket
    if bug == "open": open(os.path.dirname(os.environ["TMPDIR"]) + "/my book.txt", "w")  # open


class Mine:
    def __init__(self, setup):
        self.bug = setup.options.text("bug")

    def choose(self, view, turn):
        print("last", "words", end="")
        if self.bug.endswith("-thread"):
            thread = threading.Thread(target=misbehave, args=[self.bug[:-7]])
            thread.start()
            return thread.join()
        misbehave(self.bug)  # choose


arbiter.play(Mine)
"""
PYTHON_HELPER = "def search(depth):\n    return search(depth + 1)  # overflow\n"

JAVA = """
import arbiter.*;

class Mine {
  final String bug;
  int[] nowhere;
  int zero;

  Mine(Setup setup) { bug = setup.options.text("bug", ""); }

  int search(int depth) { return search(depth + 1) + 1; }  // overflow

  void misbehave(String bug) {
    try {
      if (bug.equals("null")) zero = nowhere[0];  // null
      if (bug.equals("overflow")) search(0);
      if (bug.equals("divide")) zero = 7 / zero;  // divide
      if (bug.equals("throw")) throw new IllegalStateException("no idea");  // throw
      while (bug.equals("spin")) zero++;  // spin
      if (bug.equals("sleep")) Thread.sleep(1000000);  // sleep
      String outside = new java.io.File(System.getenv("TMPDIR")).getParent();
      if (bug.equals("open")) new java.io.FileOutputStream(outside + "/my book.txt");  // open
    } catch (java.io.IOException | InterruptedException error) {
      throw new RuntimeException(error);
    }
  }

  String choose(String view, Turn turn) throws Exception {
    System.out.print("last words");
    if (bug.endsWith("-thread")) {
      Thread thread = new Thread(() -> misbehave(bug.replace("-thread", "")));
      thread.start();
      thread.join();
      return null;
    }
    misbehave(bug);  // choose
    return null;
  }

  public static void main(String[] args) { Arbiter.play(Mine.class); }
}
"""

HIDDEN = r"""
#include <climits>
#include <thread>
#include <vector>
#include <arbiter/reversi/player.hpp>

volatile int three = 3;
volatile int sink;
int table[3];

[[gnu::noinline]] int third_of(const int* numbers) { return numbers[three]; }  // pointer

[[gnu::noinline]] void misbehave(const std::string& bug) {
  std::vector<int> scores{1, 2, 3};
  if (bug == "spare") scores.reserve(100);
  if (bug == "vector") sink = scores[three];  // vector
  if (bug == "heap" || bug == "spare") sink = third_of(scores.data());
  if (bug == "array") sink = table[three];  // array
  int local[3] = {1, 2, three};
  if (bug == "local") sink = third_of(local);
  if (bug == "freed") {
    const int& first = scores[0];
    scores.resize(1000);  // resize
    sink = first;  // freed
  }
  if (bug == "overflow") sink = INT_MAX - 1 + three;  // overflow
  if (bug == "shift") sink = 1 << (three * 20);  // shift
  while (bug == "memory") new std::vector<char>(1 << 20, 'x');
}

struct Mine {
  explicit Mine(arbiter::Setup& setup) : bug(setup.options.text("bug", "")) {}

  arbiter::reversi::Square choose(const arbiter::reversi::Position& position, arbiter::Turn& turn) {
    if (bug == "thread") std::thread(misbehave, "heap").join(); else misbehave(bug);
#ifdef __SANITIZE_ADDRESS__
    if (bug == "slow") std::this_thread::sleep_for(std::chrono::hours(1));
#endif
    return turn.random().pick(position.legal_moves());
  }

  std::string bug;
};

ARBITER_PLAYER_CLASS(Mine)
"""


def place(file, source, mark):
    """As a backtrace shows the line that ends with the comment `mark`: "(mine.cpp:12)"."""
    number, = [number for number, line in enumerate(source.splitlines(), 1)
               if line.endswith((f"// {mark}", f"# {mark}"))]
    return f"({file}:{number})"
