#include <sstream>
#include <string>

#include "director/shard_folder.hpp"
#include "fuzz.hpp"
#include "tournament/fixture.hpp"

void fuzz(std::string_view input) {
  std::istringstream journal{std::string(input)};
  arbiter::tournament::read_journal(journal, [](const arbiter::v1::GameRecord& record) {
    require(arbiter::tournament::result_of(record).winner < record.seats_size());
  });
}
