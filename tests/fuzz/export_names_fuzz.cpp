// The names of the files in an export of Canvas or Moodle, one to a line. No file may be given to
// two students.
#include <climits>
#include <set>
#include <string>

#include <arbiter/text.hpp>

#include "exports/matching.hpp"
#include "fuzz.hpp"

void fuzz(std::string_view input) {
  using namespace arbiter::exports;
  std::set<std::filesystem::path> files;
  for (const std::string_view name : arbiter::split(input, "\n")) {
    if (name.size() > NAME_MAX || name.find_first_of({"/\0", 2}) != std::string_view::npos)
      continue;
    files.insert(std::filesystem::path("/export") / name);
  }
  bool found = false;
  for (const auto read : {canvas_hand_ins, moodle_hand_ins}) {
    const auto hand_ins = read({files.begin(), files.end()});
    auto unclaimed = files;
    for (const HandIn& hand_in : hand_ins) {
      require(hand_in.submitters.size() == 1);
      for (const auto& piece : hand_in.pieces) require(unclaimed.erase(piece) == 1);
    }
    match_roster(hand_ins, roster_of(hand_ins));
    found |= !hand_ins.empty();
  }
  if (!found) throw arbiter::Error(arbiter::Error::BadData, "it is no export");
}
