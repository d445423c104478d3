#include "entries/toml_reader.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

namespace arbiter::toml_reader {
namespace {

// The parser limits how deeply values nest, but it also recurses once for each part of a dotted
// key, and each of those values may have such a key.
void refuse_long_keys(std::string_view text) {
  constexpr int max_dots = 32;
  static const RE2 dotted(
      fmt::format(R"((?:\.[ \t]*(?:[\w-]+|"(?:[^"\\]|\\.)*"|'[^']*')[ \t]*){{{}}})", max_dots + 1),
      RE2::Latin1);
  for (const std::string_view line : split(text, "\n")) {
    if (std::ranges::count(line, '.') <= max_dots ||
        !RE2::PartialMatch({line.data(), line.size()}, dotted))
      continue;
    throw Error(Error::BadData,
                fmt::format("line {}: a key has over {} dots",
                            1 + std::count(text.data(), line.data(), '\n'), max_dots));
  }
}

}  // namespace

toml::table parse_toml(std::string_view text) {
  refuse_long_keys(text);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw at_line({Error::BadData, "not TOML: " + printable(error.description())}, error.source());
  }
}

Error wrong_value(const std::string& wanted) { return {Error::BadData, "it must be " + wanted}; }

Error at_line(const Error& error, const toml::source_region& place) {
  return {Error::BadData, fmt::format("line {}: {}", place.begin.line, error.what())};
}

std::string text_of(Node node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return fmt::to_string(whole->get());
  if (const auto* real = node.as_floating_point()) return fmt::to_string(real->get());
  if (const auto* truth = node.as_boolean()) return fmt::to_string(truth->get());
  throw wrong_value("text in quotes");
}

std::vector<std::string> texts_of(Node node) {
  if (!node.is_array()) return {text_of(node)};
  std::vector<std::string> texts;
  for (Node item : *node.as_array()) texts.push_back(text_of(item));
  return texts;
}

bool truth_of(Node node) {
  if (const auto* truth = node.as_boolean()) return truth->get();
  throw wrong_value("true or false");
}

const toml::table* TableReader::table(const std::string& name) {
  const toml::table* found = nullptr;
  read(name, [&](Node node) {
    found = node.as_table();
    if (found == nullptr) throw wrong_value("a table, begun with [" + name + "]");
  });
  return found;
}

std::vector<const toml::table*> TableReader::tables(const std::string& name) {
  std::vector<const toml::table*> found;
  read(name, [&](Node node) {
    if (!node.is_array_of_tables()) throw wrong_value("tables, each begun with [[" + name + "]]");
    for (Node item : *node.as_array()) found.push_back(item.as_table());
  });
  return found;
}

void TableReader::refuse_unknown() const {
  for (const auto& [key, node] : table_) {
    if (std::ranges::count(known_, spelling(key.str())) > 0) continue;
    throw at_line(
        {Error::BadData, "unknown key " + quote(key.str()) + "; try " + join(known_, ", ")},
        key.source());
  }
}

std::string TableReader::spelling(std::string_view key) {
  std::string name = lower_case(key);
  std::ranges::replace(name, '-', '_');
  return name;
}

}  // namespace arbiter::toml_reader
