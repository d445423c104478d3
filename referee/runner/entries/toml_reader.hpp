// Reading the TOML files that people write. Every mistake is an Error::BadData that names its line.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <fmt/format.h>
#include <toml++/toml.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter::toml_reader {

using Node = const toml::node&;

toml::table parse_toml(std::string_view text);

// "it must be WANTED".
Error wrong_value(const std::string& wanted);

Error at_line(const Error& error, const toml::source_region& place);

// Text, or a number or a truth value as it is written.
std::string text_of(Node node);

// A lone value counts as a list of one.
std::vector<std::string> texts_of(Node node);

bool truth_of(Node node);

template <typename Number>
Number number_of(Node node, Number min, Number max) {
  const auto number = parse_number<Number>(node.is_value() ? text_of(node) : "");
  if (number && *number >= min && *number <= max) return *number;
  throw wrong_value(fmt::format("a {}number from {} to {}",
                                std::is_integral_v<Number> ? "whole " : "", min, max));
}

// Hands out a table's values, and notices the keys that nobody asked for.
class TableReader {
 public:
  explicit TableReader(const toml::table& table) : table_(table) {}

  // Calls `use` with the value, if there is one. Letter case does not matter, nor "-" for "_".
  template <typename Use>
  void read(const std::string& name, Use use) {
    known_.push_back(name);
    int found = 0;
    for (const auto& [key, node] : table_) {
      if (spelling(key.str()) != name) continue;
      try {
        if (++found > 1) throw Error(Error::BadData, "it is given twice");
        use(node);
      } catch (const Error& error) {
        throw at_line(error.at(name), key.source());
      }
    }
  }

  // The table begun with [name], or null.
  const toml::table* table(const std::string& name);
  // The tables begun with [[name]].
  std::vector<const toml::table*> tables(const std::string& name);

  void refuse_unknown() const;

 private:
  static std::string spelling(std::string_view key);

  const toml::table& table_;
  std::vector<std::string> known_;
};

}  // namespace arbiter::toml_reader
