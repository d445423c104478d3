// A suite that is read can be written, and then has the same number of positions.
#include <fstream>

#include "files/scratch_folder.hpp"
#include "formats/suite.hpp"
#include "fuzz.hpp"
#include "games/shipped.hpp"

void fuzz(std::string_view input) {
  using namespace arbiter;
  const ScratchFolder scratch;
  const std::filesystem::path file =
      scratch.path() / (input.starts_with('{') ? "a.jsonl" : "a.obf");
  std::ofstream(file, std::ios::binary) << input;
  const formats::Suite suite = formats::read_suite(shipped_games(), file);
  if (suite.positions.empty()) return;
  formats::write_suite(shipped_games(), file, suite.positions);
  require(formats::read_suite(shipped_games(), file).positions.size() == suite.positions.size());
}
