#include "cli/referee_link.hpp"

#include <algorithm>
#include <cstdlib>

#include <arbiter/text.hpp>

#include "api/endpoint.hpp"
#include "api/server.hpp"
#include "cli/interrupt.hpp"
#include "cli/known_rules.hpp"
#include "course/player/course_player.hpp"
#include "crypto/digest.hpp"
#include "entries/source_player.hpp"
#include "files/descriptor.hpp"
#include "files/files.hpp"

namespace arbiter::cli {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string checked_token(std::string_view text, const std::string& source) {
  const std::string_view token = trim(text);
  if (token.empty() || !std::ranges::all_of(token, [](char c) { return c > ' ' && c < 0x7f; })) {
    throw Error(Error::BadData, source + " must hold a token: one word of printable ASCII");
  }
  return std::string(token);
}

DialSettings dial_settings(const RefereeFlags& flags) {
  DialSettings settings{.address = to_string(Endpoint::parse(flags.address)), .tls = flags.tls};
  if (!flags.token_file.empty()) {
    settings.operator_token = read_token(flags.token_file);
  } else if (const std::string token = environment("ARBITER_TOKEN"); !token.empty()) {
    settings.operator_token = checked_token(token, "ARBITER_TOKEN");
  }
  if (!flags.tls_authorities_file.empty()) {
    settings.tls = true;
    settings.tls_authorities = read_pem(flags.tls_authorities_file, "CERTIFICATE");
  }
  return settings;
}

std::unique_ptr<Server> embed(const RefereeFlags& flags) {
  if (!flags.address.empty()) return nullptr;
  return std::make_unique<Server>(known_rules(), complete(flags.local), TransportSettings{});
}

}  // namespace

RefereeLink::RefereeLink(const RefereeFlags& flags)
    : server_(embed(flags)),
      connection_(server_ ? Connection(server_->channel(), server_->operator_token())
                          : Connection(dial_settings(flags))) {}

RefereeLink::~RefereeLink() = default;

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

std::string read_pem(const std::filesystem::path& file, const std::string& label) {
  std::string text = read_text_file(file, 1 << 20);
  if (text.find(label + "-----") != std::string::npos) return text;
  throw Error(Error::BadData,
              printable(file.string()) + " holds no " + lower_case(label) + " in PEM format");
}

std::string read_token(const std::filesystem::path& file) {
  return checked_token(read_text_file(file, 1024), printable(file.string()));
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
