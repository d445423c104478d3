// The work of `arbiter games verify`, `import` and `export`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/known_rules.hpp"
#include "cli/referee_link.hpp"

namespace arbiter::cli {

// Each field that is set must match.
struct GameChoice {
  std::string game;
  std::string name;
  std::string event;

  template <typename Request>
  [[nodiscard]] Request request() const {
    Request request;
    request.set_game(requested_game(game));
    request.set_name(printable(name));
    request.set_event(printable(event));
    return request;
  }
};

// Prints each fault and the counts, and throws if there was a fault.
void verify_files(const std::vector<std::string>& files, bool json);

// Stores nothing unless every game is valid. A later failure says which games were stored.
void import_files(const std::vector<std::string>& files, const RefereeFlags& referee, bool json);

// The games with these ids, or with none given all that match the choice.
void export_games(const std::vector<std::int64_t>& ids, const GameChoice& choice,
                  const std::string& out, const RefereeFlags& referee);

}  // namespace arbiter::cli
