#include "entries/arena_file.hpp"

#include <array>
#include <sstream>

#include <fmt/format.h>

#include "entries/toml_reader.hpp"
#include "entries/tournament_source.hpp"
#include "tournament/deadline.hpp"

namespace arbiter::tournament {
namespace {

struct ArenaLimit {
  const char* key;  // also the name of its field
  int usual;
  int max;
};

// An upload must fit in one message of gRPC, with its paths.
constexpr std::array arena_limits{
    ArenaLimit{"max_upload_mb", 8, 15}, ArenaLimit{"uploads_per_hour", 30, 3600},
    ArenaLimit{"kept_versions", 20, 1000}, ArenaLimit{"challenges_per_hour", 20, 3600}};

const google::protobuf::FieldDescriptor* field_of(const ArenaLimit& limit) {
  return v1::ArenaLimits::descriptor()->FindFieldByName(limit.key);
}

// TOML has dates of its own, which need no quotes.
std::int64_t deadline_in(toml_reader::Node node) {
  std::ostringstream text;
  if (const auto* time = node.as_date_time()) {
    text << time->get();
  } else if (const auto* date = node.as_date()) {
    text << date->get();
  } else {
    text << toml_reader::text_of(node);
  }
  return parse_time(text.str());
}

void read_arena_keys(toml_reader::TableReader& table, v1::ArenaSpec& spec) {
  using toml_reader::Node;
  table.read("deadline", [&](Node node) { spec.set_deadline_ms(deadline_in(node)); });
  for (const ArenaLimit& limit : arena_limits) {
    table.read(limit.key, [&](Node node) {
      v1::ArenaLimits::GetReflection()->SetInt32(spec.mutable_limits(), field_of(limit),
                                                 toml_reader::number_of(node, 1, limit.max));
    });
  }
  table.read("submissions", [](Node /*node*/) {
    throw Error(Error::BadData, "an arena's students upload their own, so leave this key out");
  });
}

ArenaFile arena_of(const TournamentSource& source, v1::ArenaSpec spec) {
  *spec.mutable_tournament() = source.completed();
  spec.set_interface(source.interface);
  spec.set_assignment(source.assignment);
  spec.set_show_names(source.show_names);
  return {std::move(spec), source.roster};
}

}  // namespace

ArenaFile read_arena_file(const RulesRegistry& registry, const std::filesystem::path& path) {
  if (is_program(path)) {
    throw Error(Error::Invalid,
                "an arena is made from a TOML file, unlike " + quote(path.native()));
  }
  v1::ArenaSpec spec;
  const TournamentSource source =
      read_source(registry, path, [&](auto& table) { read_arena_keys(table, spec); });
  return arena_of(source, std::move(spec));
}

ArenaFile parse_arena_file(const RulesRegistry& registry, std::string_view text,
                           const std::filesystem::path& folder) {
  v1::ArenaSpec spec;
  const TournamentSource source = parse_tournament_file(
      registry, text, folder, [&](auto& table) { read_arena_keys(table, spec); });
  return arena_of(source, std::move(spec));
}

void complete(v1::ArenaLimits& limits) {
  const auto& reflection = *v1::ArenaLimits::GetReflection();
  for (const ArenaLimit& limit : arena_limits) {
    const int value = reflection.GetInt32(limits, field_of(limit));
    if (value == 0) reflection.SetInt32(&limits, field_of(limit), limit.usual);
    if (value >= 0 && value <= limit.max) continue;
    throw Error(Error::Invalid, fmt::format("{} must be from 1 to {}", limit.key, limit.max));
  }
}

}  // namespace arbiter::tournament
