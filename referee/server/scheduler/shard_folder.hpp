// The shared folder of a tournament that is split among machines: plan.json, the entries, and the
// games in journals. Each journal has one writer and only grows, so nothing needs a lock.
#pragma once

#include <filesystem>
#include <functional>
#include <istream>
#include <string>

#include <arbiter/v1/tournament_service.pb.h>

#include "files/descriptor.hpp"
#include "games/registry.hpp"

namespace arbiter::tournament {

// Visits the length-prefixed GameRecords of a journal, up to the end or to one that a crash cut
// short. A damaged game is left out, so its shard plays it again.
void read_journal(const RulesRegistry& registry, std::istream& input,
                  const std::function<void(v1::GameRecord&)>& visit);

class ShardFolder {
 public:
  explicit ShardFolder(const std::filesystem::path& path);

  [[nodiscard]] std::filesystem::path build_cache() const { return path_ / "entries"; }
  [[nodiscard]] std::filesystem::path journals() const { return path_ / "games"; }
  // Where the plan keeps its copy of the library of rules, for settings that name one.
  [[nodiscard]] std::filesystem::path rules_copy(const v1::MatchSettings& settings) const;
  [[nodiscard]] bool has_plan() const;

  // In memory the players' paths are absolute. In the file they are relative, so that the folder
  // may be mounted anywhere.
  [[nodiscard]] v1::TournamentPlan read_plan() const;
  void write_plan(v1::TournamentPlan plan) const;

  // Visits the first sound game with each key. The order is the same for every reader, so all agree
  // which game counts.
  void read_games(const RulesRegistry& registry,
                  const std::function<void(v1::GameRecord&)>& visit) const;

 private:
  std::filesystem::path path_;
};

// A new journal. Its file appears with its first game.
class Journal {
 public:
  Journal(const ShardFolder& folder, const std::string& writer);

  void append(const v1::GameRecord& record);
  void sync();

 private:
  [[nodiscard]] Error failure() const;

  std::filesystem::path path_;
  Descriptor file_;
};

}  // namespace arbiter::tournament
