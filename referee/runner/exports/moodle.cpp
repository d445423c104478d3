#include <map>
#include <regex>

#include "exports/hand_in.hpp"
#include "files/file_tree.hpp"

namespace arbiter::exports {
namespace {

namespace fs = std::filesystem;

// The name and the number are a participant's or a group's. The default group has no number.
const std::regex& moodle_pattern() {
  static const std::regex pattern(R"((.*?)(?:_(\d+))?_assignsubmission_([a-z]+)_?(.*))");
  return pattern;
}

}  // namespace

std::vector<HandIn> moodle_hand_ins(const Paths& files) {
  std::map<std::pair<std::string, std::string>, HandIn> by_submitter;
  for (const fs::path& path : files) {
    const std::string name = path.filename();
    std::smatch parts;
    if (!std::regex_match(name, parts, moodle_pattern())) continue;
    HandIn& hand_in = by_submitter[{parts[1], parts[2]}];
    if (hand_in.pieces.empty()) {
      hand_in.submitters = {
          {parts[2],
           parts[1],
           {{IdKind::MoodleGroup, parts[1].str()}, {IdKind::Moodle, parts[2].str()}}}};
      hand_in.problem = "only text was handed in, and no file";
    }
    hand_in.pieces.push_back(path);
    if (parts[3] != "file") continue;
    hand_in.problem.clear();
    if (fs::is_directory(path) && parts[4].length() == 0) hand_in.path = path;
  }
  std::vector<HandIn> hand_ins;
  hand_ins.reserve(by_submitter.size());
  for (auto& [submitter, hand_in] : by_submitter) hand_ins.push_back(std::move(hand_in));
  return hand_ins;
}

fs::path gather_moodle_files(const HandIn& hand_in, const fs::path& folder) {
  fs::path gathered = folder / "submission";
  fs::create_directories(gathered);
  for (const fs::path& piece : hand_in.pieces) {
    const std::string name = piece.filename();
    std::smatch parts;
    std::regex_match(name, parts, moodle_pattern());
    if (parts[3] != "file" || !fs::is_regular_file(piece)) continue;
    require_readable(piece);
    if (!fs::exists(gathered / parts[4].str())) fs::copy_file(piece, gathered / parts[4].str());
  }
  return gathered;
}

}  // namespace arbiter::exports
