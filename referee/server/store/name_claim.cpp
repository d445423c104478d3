#include "store/name_claim.hpp"

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "errors/catch_error.hpp"
#include "log/log.hpp"

namespace arbiter {
namespace {

std::string name_for(Database& database, const v1::TournamentSpec& spec) {
  const auto belongs_to_another = [&](const std::string& name) {
    return database.integer("SELECT 1 FROM tournament_names WHERE name = ? AND source != ?", name,
                            Blob{spec.source()}) != 0;
  };
  std::string name = spec.name();
  for (int number = 2; spec.default_name() && belongs_to_another(name); ++number) {
    name = fmt::format("{}-{}", spec.name(), number);
  }
  return name;
}

}  // namespace

NameClaim::NameClaim(Store& store, const v1::TournamentSpec& spec) : store_(store) {
  store.write_and_wait([&](Database& database) {
    name_ = name_for(database, spec);
    const auto owner = database.integer("SELECT owner FROM tournament_names WHERE name = ?", name_);
    if (owner != 0 && store.lease().is_alive(owner)) {
      throw Error(Error::Refused, "the tournament " + quote(name_) + " is running already");
    }
    database.run(
        "INSERT INTO tournament_names VALUES (?1, ?2, ?3) "
        "ON CONFLICT DO UPDATE SET source = iif(length(?2), ?2, source), owner = ?3",
        name_, Blob{spec.source()}, store.lease().id());
  });
}

NameClaim::~NameClaim() {
  const auto failure = catch_error([&] {
    store_.write_and_wait([&](Database& database) {
      database.run("UPDATE tournament_names SET owner = 0 WHERE name = ?", name_);
    });
  });
  if (failure) log_info("{} stays claimed until this referee ends: {}", name_, failure->what());
}

}  // namespace arbiter
