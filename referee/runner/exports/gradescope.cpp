#include <algorithm>
#include <chrono>
#include <regex>

#include <fmt/format.h>
#include <yaml-cpp/binary.h>
#include <yaml-cpp/yaml.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "exports/hand_in.hpp"
#include "files/files.hpp"

namespace arbiter::exports {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_metadata_bytes = std::size_t{128} << 20U;
constexpr std::size_t max_submitters = 100;
constexpr std::size_t max_submissions = 10'000;

// Ruby writes its keys with a colon in front, and some text in base 64.
std::string metadata_text(const YAML::Node& map, const std::string& key) {
  constexpr std::size_t max_bytes = 400;
  const YAML::Node value = map[':' + key];
  if (!value || !value.IsScalar()) return "";
  std::string text = value.Scalar().substr(0, max_bytes);
  if (!value.Tag().ends_with("binary")) return text;
  const auto bytes = YAML::DecodeBase64(text);
  return {bytes.begin(), bytes.end()};
}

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

HandIn gradescope_hand_in(const std::string& name, const YAML::Node& facts,
                          const fs::path& folder) {
  if (name.empty() || name.starts_with('.') || name.find('/') != std::string::npos) {
    throw Error(Error::BadData, quote(name) + " is not the name of a submission");
  }
  const YAML::Node submitters = facts[":submitters"];
  if (!submitters || !submitters.IsSequence() || submitters.size() > max_submitters) {
    throw Error(Error::BadData, fmt::format("{} needs a list of up to {} :submitters:", quote(name),
                                            max_submitters));
  }
  HandIn hand_in{.pieces = {folder / name}, .path = folder / name};
  for (const YAML::Node& submitter : submitters) {
    const std::string sid = metadata_text(submitter, "sid");
    const std::string email = metadata_text(submitter, "email");
    hand_in.submitters.push_back({sid.empty() ? email : sid,
                                  metadata_text(submitter, "name"),
                                  {{IdKind::School, sid}, {IdKind::Email, email}}});
  }
  if (hand_in.submitters.empty()) hand_in.submitters.push_back({"", name, {}});
  hand_in.order = {seconds_of_time(metadata_text(facts, "created_at")),
                   parse_number<std::int64_t>(name.substr(name.rfind('_') + 1)).value_or(0)};
  return hand_in;
}

// Gradescope may end the document, with "...", between two submissions.
std::string as_one_document(const std::string& text) {
  std::string whole;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view line(text.data() + start, end - start);
    const bool is_marker = !line.starts_with(' ') && (trim(line) == "..." || trim(line) == "---");
    whole.append(is_marker ? "" : line).push_back('\n');
    start = end + 1;
  }
  return whole;
}

}  // namespace

std::vector<HandIn> parse_gradescope_metadata(const std::string& text, const fs::path& folder) try {
  const YAML::Node all = YAML::Load(as_one_document(text));
  if (!all.IsNull() && (!all.IsMap() || all.size() > max_submissions)) {
    throw Error(Error::BadData, fmt::format("it must list up to {} submissions", max_submissions));
  }
  std::vector<HandIn> hand_ins;
  for (const auto& submission : all) {
    hand_ins.push_back(gradescope_hand_in(submission.first.Scalar(), submission.second, folder));
  }
  return hand_ins;
} catch (const YAML::Exception& error) {
  throw Error(Error::BadData, printable(error.what()));
}

std::vector<HandIn> gradescope_hand_ins(const Paths& files) {
  const auto metadata =
      std::ranges::find(files, fs::path(gradescope_metadata), &fs::path::filename);
  if (metadata == files.end()) return {};
  const std::string text = read_text_file(*metadata, max_metadata_bytes);
  try {
    std::vector<HandIn> hand_ins = parse_gradescope_metadata(text, metadata->parent_path());
    for (HandIn& hand_in : hand_ins) {
      if (std::ranges::count(files, hand_in.path) > 0) continue;
      hand_in.problem = "the export has no files for " + quote(hand_in.path.filename().native());
    }
    return hand_ins;
  } catch (const Error& error) {
    throw error.at(gradescope_metadata);
  }
}

}  // namespace arbiter::exports
