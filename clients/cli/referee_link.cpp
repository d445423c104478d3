#include "cli/referee_link.hpp"

#include <algorithm>
#include <cstdlib>

#include <arbiter/text.hpp>

#include "api/endpoint.hpp"
#include "api/server.hpp"
#include "cli/known_rules.hpp"
#include "files/files.hpp"

namespace arbiter::cli {
namespace {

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
  } else if (const char* token = std::getenv("ARBITER_TOKEN"); token != nullptr && *token != '\0') {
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

std::string read_pem(const std::filesystem::path& file, const std::string& label) {
  std::string text = read_text_file(file, 1 << 20);
  if (text.find(label + "-----") != std::string::npos) return text;
  throw Error(Error::BadData,
              printable(file.string()) + " holds no " + lower_case(label) + " in PEM format");
}

std::string read_token(const std::filesystem::path& file) {
  return checked_token(read_text_file(file, 1024), printable(file.string()));
}

}  // namespace arbiter::cli
