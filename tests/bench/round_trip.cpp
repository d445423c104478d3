// The floor under any referee: two processes that pass a short message back and forth over a
// socket pair, as many times as the argument says.
#include <array>
#include <cstdlib>

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char** argv) {
  std::array<int, 2> ends{};
  if (argc != 2 || socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends.data()) != 0) return EXIT_FAILURE;
  const bool asks = fork() != 0;
  const int own = ends[asks ? 0 : 1];
  std::array<char, 128> message{};
  const auto speak = [&] { return write(own, message.data(), message.size()) > 0; };
  const auto hear = [&] { return read(own, message.data(), message.size()) > 0; };
  for (long left = std::strtol(argv[1], nullptr, 10); left > 0; --left) {
    if (!(asks ? speak() && hear() : hear() && speak())) return EXIT_FAILURE;
  }
  wait(nullptr);
}
