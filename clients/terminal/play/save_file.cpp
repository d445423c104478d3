#include "terminal/play/save_file.hpp"

#include <optional>
#include <span>
#include <vector>

#include <boost/crc.hpp>
#include <fmt/format.h>
#include <google/protobuf/util/json_util.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "files/files.hpp"
#include "messages/json_text.hpp"

namespace arbiter::play {
namespace {

constexpr std::string_view save_heading = "Arbiter saved game, format ";
constexpr std::string_view checksum_label = "checksum ";
constexpr int save_format = 1;
constexpr std::size_t max_save_bytes = 1 << 20;

std::vector<std::string_view> meaningful_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (const std::string_view line : split(text, "\n")) {
    if (!trim(line).empty()) lines.push_back(trim(line));
  }
  return lines;
}

std::string checksum_line(std::span<const std::string_view> lines) {
  const std::string text = join(lines, "\n");
  boost::crc_32_type sum;
  sum.process_bytes(text.data(), text.size());
  return fmt::format("{}{:08x}", checksum_label, sum.checksum());
}

Error bad_save(const std::string& reason) { return {Error::BadData, reason}; }

void check_heading(std::string_view line) {
  const auto format = line.starts_with(save_heading)
                          ? parse_number<int>(line.substr(save_heading.size()))
                          : std::nullopt;
  if (!format || *format < 1) {
    throw bad_save(fmt::format("not a saved game: its first line should be '{}{}'", save_heading,
                               save_format));
  }
  if (*format > save_format) {
    throw bad_save(fmt::format("saved by a newer Arbiter, in format {}; this one reads format {}",
                               *format, save_format));
  }
}

// What a save at `path` holds, if there is one.
std::optional<std::string> earlier_save(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!exists(path, ignored)) return std::nullopt;
  std::string text = is_regular_file(path, ignored) ? read_text_file(path, max_save_bytes) : "";
  if (trim(text).starts_with(save_heading)) return text;
  throw Error(Error::Refused,
              quote(path.string()) + " exists and is not a saved game; choose another name");
}

}  // namespace

std::string encode_save(const v1::GameRecord& record) {
  const std::string text =
      fmt::format("{}{}\n{}", save_heading, save_format, json_file_text(record));
  return text + checksum_line(meaningful_lines(text)) + "\n";
}

v1::GameRecord decode_save(std::string_view text) {
  const auto lines = meaningful_lines(text);
  if (lines.empty()) throw bad_save("not a saved game: the file is empty");
  check_heading(lines.front());
  const auto counted = std::span(lines).first(lines.size() - 1);
  const std::string expected = checksum_line(counted);
  if (!lines.back().starts_with(checksum_label) || lines.back().size() < expected.size()) {
    throw bad_save("the saved game is cut short or added to: its last line is not the checksum");
  }
  if (lines.back() != expected) {
    throw bad_save("the saved game was edited or damaged: its checksum does not match");
  }
  v1::GameRecord record;
  const auto status =
      google::protobuf::util::JsonStringToMessage(join(counted.subspan(1), "\n"), &record);
  if (!status.ok()) {
    throw bad_save("the saved game's record cannot be read: " +
                   quote(std::string(status.message())));
  }
  // Each seat's name is looked up before the referee checks the record.
  if (record.seats_size() > 2) throw bad_save("the saved game has more than two seats");
  return record;
}

void write_save(const std::filesystem::path& path, const v1::GameRecord& record) {
  const std::string text = encode_save(record);
  if (text.size() > max_save_bytes) {
    throw Error(Error::OverLimit,
                "the game is too long for a file's limit of 1 MiB; quit keeps it for --resume");
  }
  if (const auto earlier = earlier_save(path)) {
    const std::filesystem::path previous = path.string() + ".previous";
    earlier_save(previous);
    replace_file(previous, *earlier);
  }
  replace_file(path, text);
}

v1::GameRecord read_save(const std::filesystem::path& path) {
  const std::string text = read_text_file(path, max_save_bytes);
  try {
    return decode_save(text);
  } catch (const Error& error) {
    throw error.at(printable(path.string()));
  }
}

}  // namespace arbiter::play
