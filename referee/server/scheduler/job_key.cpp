#include "scheduler/job_key.hpp"

#include <fmt/format.h>

#include "agents/engine_agent.hpp"
#include "crypto/digest.hpp"
#include "tournament/conditions.hpp"

namespace arbiter {

std::string job_key(Referee& referee, v1::MatchSettings settings,
                    const std::vector<PlayerFacts>& players, const std::string& particulars) {
  const Rules& rules = tournament::rules_for(referee.registry(), settings);
  const OptionMap options =
      complete_options(rules, {settings.options().begin(), settings.options().end()});
  settings.clear_game();
  settings.clear_options();  // A map has no fixed order of bytes.
  settings.clear_jobs();
  std::string text = fmt::format("{} {} {} {} {} {}", rules.name, rules.version, rules.source.hash,
                                 referee.resolver().limits_text(),
                                 digest(settings.SerializeAsString()), digest(particulars));
  for (const auto& [key, value] : options) text += fmt::format("\n{}={}", key, value);
  for (const PlayerFacts& player : players) {
    text += fmt::format("\n{}\n{} {}", player.name, player.content_hash, player.spec);
    if (PlayerSpec spec = PlayerSpec::parse(player.spec); is_engine(spec)) {
      text += '\n' + EngineCommand::resolve(spec).version_of_companions();
    }
  }
  return digest(text);
}

}  // namespace arbiter
