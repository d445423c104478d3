#include "reports/fault_reports.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "files/descriptor.hpp"
#include "files/files.hpp"
#include "game/player_spec.hpp"
#include "game/replay.hpp"
#include "reports/wording.hpp"
#include "text/shell.hpp"
#include "tournament/scheduled_game.hpp"

namespace arbiter::reports {
namespace {

constexpr int examples_of_a_kind = 5;
constexpr std::string_view between_names = " in the tournament ";

std::string file_stem(std::string name) {
  constexpr std::size_t max_length = 200;
  std::ranges::replace(name, '/', '_');
  if (name.starts_with('.')) name.front() = '_';
  std::size_t end = std::min(name.size(), max_length);
  while ((static_cast<unsigned char>(name[end]) & 0xc0U) == 0x80) --end;  // not in mid-character
  return name.substr(0, end);
}

// The tournament that a file reports on, if it is one of our reports: its first line names an entry
// and the tournament, and the file is named after that entry.
std::optional<std::string> tournament_of(const std::filesystem::path& file) {
  if (file.extension() != ".txt" || !is_regular_file(symlink_status(file))) return std::nullopt;
  std::array<char, 4096> buffer{};
  std::ifstream(file).getline(buffer.data(), buffer.size());
  const std::string line = buffer.data();
  const std::string stem = file.stem();
  for (auto at = line.find(between_names); at != std::string::npos;
       at = line.find(between_names, at + 1)) {
    const std::string own = file_stem(line.substr(0, at));
    if (stem == own ||
        (stem.starts_with(own + " (") && stem.ends_with(')') &&
         parse_number<int>(stem.substr(own.size() + 2, stem.size() - own.size() - 3)))) {
      return line.substr(at + between_names.size());
    }
  }
  return std::nullopt;
}

// Makes the replay command name the author's own build, and no path of the referee's machine.
v1::GameRecord for_its_author(v1::GameRecord record) {
  const std::string& player = record.seats(record.result().loser()).player();
  std::string& command = *record.mutable_result()->mutable_fault()->mutable_replay_command();
  const auto at = command.find(shell_word(player));
  if (player.empty() || at == std::string::npos) return record;
  PlayerSpec spec = PlayerSpec::parse(player);
  if (spec.is_path()) spec.name = "./mine.so";
  if (spec.options.contains("cmd")) {
    spec.options["cmd"] = "./mine";
    spec.options.erase("dir");
  }
  command.replace(at, shell_word(player).size(), shell_word(to_string(spec)));
  return record;
}

}  // namespace

FaultReports::FaultReports(const RulesRegistry& registry, std::filesystem::path folder)
    : registry_(registry), folder_(std::move(folder)) {
  std::error_code failure;
  std::filesystem::create_directories(folder_, failure);
  if (failure) throw system_failure("cannot create " + quote(folder_.native()), failure.value());
}

void FaultReports::add(const v1::GameRecord& record) {
  if (!tournament::is_forfeit(record)) return;
  const std::string& name = record.seats(record.result().loser()).name();
  if (++counts_[{name, record.result().ending()}] > examples_of_a_kind) return;
  examples_[name] += '\n' + describe_forfeit(rules_of(registry_, record), for_its_author(record));
}

void FaultReports::commit(const v1::Tournament& tournament) {
  const std::string& title = tournament.summary().name();
  for (const v1::Standing& standing : tournament.standings()) {
    const v1::Tally& tally = standing.tally();
    const std::string faults = describe_faults(tally);
    const std::string verdict = faults.empty() ? "no faults."
                                               : fmt::format("{}. Up to {} of each kind follow.",
                                                             faults, examples_of_a_kind);
    write(tally.name(), title,
          counted(tally.games(), "game") + ", " + verdict + '\n' + examples_[tally.name()]);
  }
  for (const v1::Entry& entry : tournament.excluded()) {
    write(entry.name(), title, "It could not play: " + entry.problem() + '\n');
  }
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder_)) {
    if (!written_.contains(file) && tournament_of(file) == title) std::filesystem::remove(file);
  }
}

void FaultReports::write(const std::string& name, const std::string& tournament,
                         const std::string& text) {
  const auto path_of = [&](const std::string& stem) { return folder_ / (stem + ".txt"); };
  const auto is_foreign = [](const std::filesystem::path& file) {
    return exists(symlink_status(file)) && !tournament_of(file);
  };
  std::string stem = file_stem(name);
  for (int number = 2; is_foreign(path_of(stem)) || !stems_.insert(lower_case(stem)).second;
       ++number) {
    stem = fmt::format("{} ({})", file_stem(name), number);
  }
  replace_file(path_of(stem), fmt::format("{}{}{}\n\n{}", name, between_names, tournament, text));
  written_.insert(path_of(stem));
}

}  // namespace arbiter::reports
