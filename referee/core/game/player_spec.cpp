#include "game/player_spec.hpp"

#include <algorithm>
#include <filesystem>

#include <arbiter/text.hpp>

namespace arbiter {
namespace {

constexpr std::size_t longest_spec = 4096;
constexpr auto npos = std::string_view::npos;

// The key, if `text` begins with "key=".
std::string_view leading_key(std::string_view text) {
  const std::string_view key = trim(text.substr(0, text.find('=')));
  const bool plain = std::ranges::all_of(key, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '-' || c == '.';
  });
  return plain && text.find('=') != npos ? key : "";
}

bool has_program_extension(std::string_view name) {
  const std::string text = lower_case(name);
  return std::ranges::any_of(
      split(".so .cpp .cc .cxx .c .py .java .zip .tar .tgz .gz .bz2 .xz .zst .7z .rar"),
      [&](std::string_view extension) { return text.ends_with(extension); });
}

// A path may have colons of its own.
std::size_t end_of_name(std::string_view text) {
  auto colon = text.find(':');
  if (text.substr(0, colon).find('/') == npos) return colon;
  if (const auto suffix = text.find(".so:"); suffix != npos) return suffix + 3;
  if (text.ends_with(".so")) return npos;
  while (colon != npos && !has_program_extension(text.substr(0, colon)) &&
         leading_key(text.substr(colon + 1)).empty()) {
    colon = text.find(':', colon + 1);
  }
  return colon;
}

// A comma belongs to the value unless another key follows it.
std::size_t end_of_option(std::string_view text) {
  auto comma = text.find(',');
  while (comma != npos && leading_key(text.substr(comma + 1)).empty()) {
    comma = text.find(',', comma + 1);
  }
  return comma;
}

OptionMap parse_options(std::string_view text) {
  OptionMap options;
  while (!text.empty()) {
    const auto end = end_of_option(text);
    const std::string_view option = text.substr(0, end);
    const std::string_view key = leading_key(option);
    if (key.empty()) throw Error(Error::Invalid, quote(option) + " is not key=value");
    if (!options.emplace(key, trim(option.substr(option.find('=') + 1))).second) {
      throw Error(Error::Invalid, "option " + quote(key) + " is given twice");
    }
    text.remove_prefix(end == npos ? text.size() : end + 1);
  }
  return options;
}

}  // namespace

PlayerSpec PlayerSpec::parse(std::string_view text) {
  try {
    if (text.size() > longest_spec) throw Error(Error::Invalid, "it is over 4096 bytes long");
    if (text.find('\0') != npos) throw Error(Error::Invalid, "it holds a NUL");
    const std::string_view whole = trim(text);
    const auto end = end_of_name(whole);
    const std::string_view name = trim(whole.substr(0, end));
    if (name.empty()) throw Error(Error::Invalid, "it has no name");
    return {std::string(name), parse_options(end == npos ? "" : whole.substr(end + 1))};
  } catch (const Error& error) {
    throw error.at("player " + quote(text));
  }
}

bool PlayerSpec::is_path() const {
  return name.find('/') != npos || name == "." || name == ".." || has_program_extension(name);
}

std::string to_string(const PlayerSpec& spec) {
  std::string text = spec.name;
  char separator = ':';
  for (const auto& [key, value] : spec.options) {
    text.append(1, std::exchange(separator, ',')).append(key).append("=").append(value);
  }
  return text;
}

std::string name_of_path_player(PlayerSpec spec) {
  std::filesystem::path path = std::filesystem::path(spec.name).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  if (has_program_extension(path.native())) path.replace_extension();
  spec.name = path.extension() == ".tar" ? path.stem() : path.filename();
  spec.options.erase("interface");
  spec.options.erase(source_name_option);
  return printable(to_string(spec));
}

std::string absolute_player(std::string_view text) {
  PlayerSpec spec = PlayerSpec::parse(text);
  if (!spec.is_path()) return std::string(text);
  spec.name = absolute_path(spec.name);
  return to_string(spec);
}

std::string absolute_path(std::string_view path) {
  std::filesystem::path result;
  // Dropping ".." as well would go wrong after a link.
  for (const auto& part : std::filesystem::absolute(path)) {
    if (part != "." && !part.empty()) result /= part;
  }
  return result;
}

}  // namespace arbiter
