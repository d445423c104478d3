#include "course/client.hpp"
#include "fuzz.hpp"

// Whatever a server sends, the client follows a legal game and keeps only printable text.
void fuzz(std::string_view input) {
  using namespace arbiter::course;
  Client client({.mode = static_cast<Mode>(input.size() % 3), .difficulty = "easy"}, {});
  for (const char& byte : input) {
    client.receive({&byte, 1}, {});
    if (client.our_turn()) client.play(*client.game().legal_moves().begin(), {});
  }
  client.connection_closed();
  Game replayed(client.game().first());
  for (const Square square : client.game().moves()) {
    require(replayed.legal_moves().contains(square));
    replayed.play(square);
  }
  for (const std::string& comment : client.take_comments()) {
    require(arbiter::printable(comment) == comment);
  }
}
