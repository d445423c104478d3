#include "web/bridge/messages.hpp"

#include <cctype>
#include <charconv>

#include <fmt/format.h>

#include <arbiter/text.hpp>

namespace arbiter::web {
namespace {

unsigned status_of(Error::Kind kind) {
  switch (kind) {
    case Error::Invalid:
    case Error::BadData:
      return 400;
    case Error::Denied:
      return 403;
    case Error::NotFound:
      return 404;
    case Error::Refused:
      return 409;
    case Error::OverLimit:
      return 429;
    case Error::Unavailable:
      return 503;
    case Error::Cancelled:
    case Error::Failed:
      break;
  }
  return 502;
}

}  // namespace

std::string Request::parameter(std::string_view name) const {
  const std::string start = std::string(name) + "=";
  for (const auto pair : split(std::string_view(target).substr(path().size()), "?&")) {
    if (pair.starts_with(start)) return percent_decoded(pair.substr(start.size()));
  }
  return "";
}

Response failure_response(const Error& error) {
  return {status_of(error.kind()), printable(error.what(), "\n") + "\n"};
}

std::pair<std::string, std::string> save_as(std::string_view file_name) {
  std::string encoded;
  for (const unsigned char byte : file_name) {
    const bool plain = byte < 128 && (std::isalnum(byte) != 0 || byte == '.' || byte == '-');
    encoded += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return {"Content-Disposition", encoded == file_name ? "attachment; filename=\"" + encoded + "\""
                                                      : "attachment; filename*=UTF-8''" + encoded};
}

std::string percent_decoded(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<unsigned char>(text[at]);
    if (byte == '%') {
      const std::string_view digits = text.substr(at + 1, 2);
      const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
      if (end - digits.data() != 2) {
        throw Error(Error::Invalid, quote(text) + " has a % without two hexadecimal digits");
      }
      at += 2;
    }
    bytes += static_cast<char>(byte);
  }
  return printable(bytes);
}

}  // namespace arbiter::web
