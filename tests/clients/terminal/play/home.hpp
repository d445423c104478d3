#pragma once

#include <filesystem>

#include "api/server.hpp"
#include "files/files.hpp"
#include "files/scratch_folder.hpp"
#include "terminal/play/sitting.hpp"

namespace arbiter::play {

inline Files real_files() {
  return {[](const auto& path) { return read_text_file(path, 1 << 20); }, replace_file};
}

// A referee in this process and its client, as `arbiter play` has them.
struct Home {
  explicit Home(const std::filesystem::path& database)
      : server({.database = database}, {}),
        client{Connection(server.channel(), server.operator_token()), real_files()} {}

  Server server;
  Client client;
};

// False if the game ends first.
inline bool await_turn(Sitting& sitting) {
  while (!sitting.our_turn() && !sitting.over()) sitting.advance(std::chrono::seconds(1));
  return !sitting.over();
}

}  // namespace arbiter::play
