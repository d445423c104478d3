#include "cli/local_settings.hpp"

#include <cstdlib>

#include <arbiter/text.hpp>

#include "api/endpoint.hpp"
#include "cli/interrupt.hpp"
#include "course/player/course_player.hpp"
#include "crypto/digest.hpp"
#include "entries/source_player.hpp"
#include "files/descriptor.hpp"

namespace arbiter::cli {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

std::filesystem::path data_folder_path() {
  const std::filesystem::path base = environment("XDG_DATA_HOME");
  if (!base.empty()) return base / "arbiter";
  const std::filesystem::path home = environment("HOME");
  return home.empty() ? home : home / ".local/share/arbiter";
}

std::filesystem::path data_folder() {
  std::filesystem::path folder = data_folder_path();
  if (folder.empty())
    throw Error(Error::Failed, "neither XDG_DATA_HOME nor HOME is set; give --db");
  std::error_code failure;
  if (std::filesystem::create_directories(folder, failure)) {
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, failure);
  }
  if (failure) throw system_failure("cannot make " + printable(folder.string()), failure.value());
  return folder;
}

// The referees of this machine share one folder, since they often share a database.
std::filesystem::path name_key_folder(const RefereeFlags& flags) {
  if (data_folder_path().empty()) return {};
  std::string host = flags.address.empty() ? "localhost" : Endpoint::parse(flags.address).host;
  if (host == "127.0.0.1" || host == "::1") host = "localhost";
  return data_folder() / "names" / digest(lower_case(host)).substr(0, 16);
}

std::filesystem::path build_cache(const std::filesystem::path& database) {
  return tournament::build_cache_of(database.empty() ? data_folder() / "arbiter.db" : database);
}

ResolverSettings resolver_settings(const RefereeSettings& settings) {
  return tournament::with_source_players(
      settings.resolver, [database = settings.database] { return build_cache(database); },
      interrupt_token_if_watched());
}

RefereeSettings complete(RefereeSettings settings) {
  if (settings.database.empty()) settings.database = data_folder() / "arbiter.db";
  settings.resolver = resolver_settings(settings);
  settings.resolver.extra_kinds["course"] = course::make_course_player;
  return settings;
}

}  // namespace arbiter::cli
