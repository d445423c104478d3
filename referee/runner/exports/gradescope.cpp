#include <algorithm>
#include <chrono>
#include <regex>
#include <set>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "exports/hand_in.hpp"
#include "exports/yaml_excerpt.hpp"
#include "files/files.hpp"

namespace arbiter::exports {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_metadata_bytes = std::size_t{128} << 20U;
constexpr std::size_t max_submitters = 100;
constexpr std::size_t max_submissions = 10'000;  // and submitters in all

// "2026-03-01 17:45:10.123 -08:00", in seconds since 1970. 0 for anything else.
std::int64_t seconds_of_time(const std::string& text) {
  static const std::regex pattern(
      R"((\d{4})-(\d\d)-(\d\d)[ T](\d\d):(\d\d):(\d\d)[.\d]* ?(?:Z|([-+])(\d\d):?(\d\d))?)");
  std::smatch parts;
  if (!std::regex_match(text, parts, pattern)) return 0;
  const auto part = [&](int index) { return parse_number<int>(parts[index].str()).value_or(0); };
  const std::chrono::sys_days day = std::chrono::year(part(1)) / part(2) / part(3);
  const int zone = (parts[7] == "-" ? -1 : 1) * (part(8) * 60 + part(9));
  const std::int64_t hours = std::int64_t{24} * day.time_since_epoch().count() + part(4);
  return (hours * 60 + part(5) - zone) * 60 + part(6);
}

HandIn gradescope_hand_in(const std::string& name, const YamlNode& facts, const fs::path& folder) {
  if (name.empty() || name.starts_with('.') || name.find('/') != std::string::npos) {
    throw Error(Error::BadData, quote(name) + " is not the name of a submission");
  }
  const YamlNode& submitters = facts.field(":submitters");
  if (submitters.kind != YamlNode::Sequence || submitters.items.size() > max_submitters) {
    throw Error(Error::BadData, fmt::format("{} needs a list of up to {} :submitters:", quote(name),
                                            max_submitters));
  }
  HandIn hand_in{.pieces = {folder / name}, .path = folder / name};
  for (const YamlNode* submitter : submitters.items) {
    const std::string& sid = submitter->field(":sid").text;
    const std::string& email = submitter->field(":email").text;
    hand_in.submitters.push_back({sid.empty() ? email : sid,
                                  submitter->field(":name").text,
                                  {{IdKind::School, sid}, {IdKind::Email, email}}});
  }
  if (hand_in.submitters.empty()) hand_in.submitters.push_back({"", name, {}});
  hand_in.order = {seconds_of_time(facts.field(":created_at").text),
                   parse_number<std::int64_t>(name.substr(name.rfind('_') + 1)).value_or(0)};
  return hand_in;
}

// Gradescope may end the document, with "...", between two submissions.
void join_documents(std::string& text) {
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view line(text.data() + start, end - start);
    if (!line.starts_with(' ') && (trim(line) == "..." || trim(line) == "---")) {
      text[start] = '#';
    }
    start = end + 1;
  }
}

}  // namespace

std::vector<HandIn> parse_gradescope_metadata(std::string text, const fs::path& folder) {
  join_documents(text);
  // Ruby writes its keys with a colon in front.
  const YamlExcerpt excerpt(text, {":submitters", ":created_at", ":name", ":sid", ":email"});
  const YamlNode& all = excerpt.root();
  if (all.kind != YamlNode::Null && all.kind != YamlNode::Mapping) {
    throw Error(Error::BadData, "it does not list submissions by their names");
  }
  std::vector<HandIn> hand_ins;
  std::size_t submitters = 0;
  for (const auto& [name, facts] : all.fields) {
    submitters += hand_ins.emplace_back(gradescope_hand_in(name, *facts, folder)).submitters.size();
    if (submitters <= max_submissions) continue;
    throw Error(
        Error::OverLimit,
        fmt::format("it may list {0} submissions, with {0} submitters in all", max_submissions));
  }
  return hand_ins;
}

std::vector<HandIn> gradescope_hand_ins(const Paths& files) {
  const auto metadata =
      std::ranges::find(files, fs::path(gradescope_metadata), &fs::path::filename);
  if (metadata == files.end()) return {};
  std::string text = read_file(*metadata, max_metadata_bytes);  // libyaml decodes it
  try {
    std::vector<HandIn> hand_ins =
        parse_gradescope_metadata(std::move(text), metadata->parent_path());
    const std::set<fs::path> present(files.begin(), files.end());
    for (HandIn& hand_in : hand_ins) {
      if (present.contains(hand_in.path)) continue;
      hand_in.problem = "the export has no files for " + quote(hand_in.path.filename().native());
    }
    return hand_ins;
  } catch (const Error& error) {
    throw error.at(gradescope_metadata);
  }
}

}  // namespace arbiter::exports
