#include <sstream>
#include <string>

#include "fuzz.hpp"
#include "games/shipped.hpp"
#include "scheduler/shard_folder.hpp"
#include "tournament/scheduled_game.hpp"

void fuzz(std::string_view input) {
  std::istringstream journal{std::string(input)};
  arbiter::tournament::read_journal(
      arbiter::shipped_games(), journal, [](const arbiter::v1::GameRecord& record) {
        require(arbiter::tournament::result_of(record).winner < record.seats_size());
      });
}
