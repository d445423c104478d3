#include "reports/forfeit_examples.hpp"

#include <algorithm>
#include <filesystem>

#include "game/move_report.hpp"
#include "game/player_spec.hpp"
#include "game/replay.hpp"
#include "reports/wording.hpp"
#include "text/shell.hpp"
#include "tournament/public_results.hpp"
#include "tournament/scheduled_game.hpp"

namespace arbiter::reports {
namespace {

// Makes the replay command name the author's own build, and no path of the referee's machine.
v1::GameRecord for_its_author(v1::GameRecord record) {
  const std::string& player = record.seats(record.result().loser()).player();
  std::string& command = *record.mutable_result()->mutable_fault()->mutable_replay_command();
  constexpr std::string_view flag = " --game ";
  const auto game = command.find(flag);
  const auto file = command.find('/' + record.rules_file(), game);
  if (!record.rules_file().empty() && file != std::string::npos) {
    const auto path = command.find('/', game);
    command.replace(path, file - path, ".");
  }
  const auto at = command.find(shell_word(player));
  if (player.empty() || at == std::string::npos) return record;
  PlayerSpec spec = PlayerSpec::parse(player);
  if (spec.is_path()) spec.name = spec.name.ends_with(".so") ? "./mine.so" : "./mine";
  spec.options.erase(source_name_option);
  if (const auto interface = spec.options.find("interface");
      interface != spec.options.end() && interface->second.starts_with('/')) {
    interface->second = "./" + std::filesystem::path(interface->second).filename().native();
  }
  if (spec.options.contains("cmd")) {
    spec.options["cmd"] = "./mine";
    spec.options.erase("dir");
    spec.options.erase("read");
  }
  command.replace(at, shell_word(player).size(), shell_word(to_string(spec)));
  return record;
}

}  // namespace

void ForfeitExamples::add(const v1::GameRecord& record) {
  if (!tournament::is_forfeit(record)) return;
  std::vector<v1::GameRecord>& kept = examples_[record.seats(record.result().loser()).name()];
  const auto ending_of = [](const v1::GameRecord& game) { return game.result().ending(); };
  if (std::ranges::count(kept, ending_of(record), ending_of) == of_a_kind) return;
  v1::GameRecord& example = kept.emplace_back(for_its_author(record));
  clear_logs(example);
  clear_reports(example);
  for (v1::SeatRecord& seat : *example.mutable_seats()) {
    tournament::make_name_public(*seat.mutable_name());
  }
}

std::string ForfeitExamples::describe(const RulesRegistry& registry, const std::string& entry) {
  std::string text;
  for (const v1::GameRecord& record : of(entry)) {
    text += '\n' + describe_forfeit(rules_of(registry, record), record);
  }
  return text;
}

}  // namespace arbiter::reports
