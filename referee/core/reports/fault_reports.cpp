#include "reports/fault_reports.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "files/descriptor.hpp"
#include "files/files.hpp"
#include "game/player_spec.hpp"
#include "reports/wording.hpp"
#include "text/shell.hpp"
#include "tournament/scheduled_game.hpp"

namespace arbiter::reports {
namespace {

constexpr int examples_of_a_kind = 5;

std::string file_stem(std::string name) {
  constexpr std::size_t longest = 200;
  std::ranges::replace(name, '/', '_');
  if (name.starts_with('.')) name.front() = '_';
  std::size_t end = std::min(name.size(), longest);
  while ((static_cast<unsigned char>(name[end]) & 0xc0U) == 0x80) --end;  // not in mid-character
  return name.substr(0, end);
}

// The author has a build of their own, and not the referee's copy.
v1::GameRecord for_its_author(v1::GameRecord record) {
  const std::string& player = record.seats(record.result().loser()).player();
  std::string& command = *record.mutable_result()->mutable_fault()->mutable_replay_command();
  const auto at = command.find(shell_word(player));
  if (player.empty() || at == std::string::npos) return record;
  PlayerSpec spec = PlayerSpec::parse(player);
  if (spec.is_path()) spec.name = "./mine.so";
  command.replace(at, shell_word(player).size(), shell_word(to_string(spec)));
  return record;
}

}  // namespace

FaultReports::FaultReports(std::filesystem::path folder) : folder_(std::move(folder)) {
  std::error_code failure;
  std::filesystem::create_directories(folder_, failure);
  if (failure) throw system_failure("cannot create " + quote(folder_.native()), failure.value());
}

void FaultReports::add(const v1::GameRecord& record) {
  if (!tournament::is_forfeit(record)) return;
  const std::string& name = record.seats(record.result().loser()).name();
  if (++counts_[{name, record.result().ending()}] > examples_of_a_kind) return;
  examples_[name] += '\n' + describe_forfeit(for_its_author(record));
}

void FaultReports::commit(const v1::Tournament& tournament) {
  const auto heading = [&](const std::string& name) {
    return fmt::format("{} in the tournament {}\n\n", name, tournament.summary().name());
  };
  for (const v1::Standing& standing : tournament.standings()) {
    const v1::Tally& tally = standing.tally();
    const std::string faults = describe_faults(tally);
    const std::string verdict = faults.empty() ? "no faults."
                                               : fmt::format("{}. Up to {} of each kind follow.",
                                                             faults, examples_of_a_kind);
    write(tally.name(), heading(tally.name()) + counted(tally.games(), "game") + ", " + verdict +
                            '\n' + examples_[tally.name()]);
  }
  for (const v1::Entry& entry : tournament.excluded()) {
    write(entry.name(), heading(entry.name()) + "It could not play: " + entry.problem() + '\n');
  }
}

void FaultReports::write(const std::string& name, const std::string& text) {
  std::string stem = file_stem(name);
  for (int number = 2; !files_.insert(lower_case(stem)).second; ++number) {
    stem = fmt::format("{} ({})", file_stem(name), number);
  }
  replace_file(folder_ / (stem + ".txt"), text);
}

}  // namespace arbiter::reports
