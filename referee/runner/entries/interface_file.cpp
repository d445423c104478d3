#include "entries/interface_file.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "agents/runtimes.hpp"
#include "entries/toml_reader.hpp"
#include "game/time_control.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

using toml_reader::Node;
using toml_reader::TableReader;
using toml_reader::text_of;
using toml_reader::truth_of;
using toml_reader::wrong_value;

// The hash of the interface covers only what is in its folder.
fs::path part_of_interface(Node node, const fs::path& folder, fs::file_type type) {
  fs::path path = (folder / text_of(node) / "").lexically_normal().parent_path();
  std::error_code absent;
  if (path.native().starts_with((folder / "").native()) &&
      fs::status(path, absent).type() == type) {
    return path;
  }
  throw wrong_value(fmt::format("the name of a {} beside {}, and {} is not",
                                type == fs::file_type::directory ? "folder" : "file",
                                interface_file_name, quote(text_of(node))));
}

Language entry_language(Node node) {
  const std::string name = lower_case(text_of(node));
  if (name == "python") return Language::Python;
  if (name == "java") return Language::Java;
  if (name == "other") return Language::Other;
  throw wrong_value("python, java or other");
}

void read_how_to_find(TableReader& table, const fs::path& folder, Recipe& recipe) {
  table.read("language", [&](Node node) { recipe.language = entry_language(node); });
  table.read("names", [&](Node node) { recipe.names = toml_reader::texts_of(node); });
  table.read("marker", [&](Node node) {
    recipe.marker = text_of(node);
    const RE2 expression(recipe.marker, RE2::Quiet);
    if (!expression.ok())
      throw wrong_value("a regular expression: " + printable(expression.error()));
  });
  recipe.wanted = "file called " + printable(join(recipe.names, " or "));
  if (!recipe.marker.empty()) recipe.wanted += " that holds " + printable(recipe.marker);
  table.read("wanted", [&](Node node) { recipe.wanted = printable(text_of(node)); });
  table.read("provided", [&](Node node) {
    recipe.provided = part_of_interface(node, folder, fs::file_type::directory);
  });
  table.read("keep_own_files", [&](Node node) { recipe.replaces_own_files = !truth_of(node); });
}

void read_how_to_build(TableReader& table, const fs::path& folder, Recipe& recipe) {
  table.read("build", [&](Node node) {
    recipe.build = {"/bin/sh", part_of_interface(node, folder, fs::file_type::regular), "{main}"};
    recipe.readable = {folder};
  });
  table.read("needs", [&](Node node) {
    if (!node.is_table()) throw wrong_value("a table, begun with [needs]");
    for (const auto& [file, package] : *node.as_table()) {
      if (!file.str().starts_with('/'))
        throw wrong_value(R"(lines such as "/usr/bin/make" = "make")");
      recipe.requirements.push_back({file.str(), text_of(package)});
    }
  });
}

void read_adapter(Node node, const fs::path& folder, InterfaceFile& file) {
  file.adapter = part_of_interface(node, folder, fs::file_type::regular);
  if (file.adapter.extension() == ".py") {
    file.recipe.requirements.push_back({system_python, "python3"});
  } else if (file.adapter.extension() != ".java" || file.recipe.language != Language::Java ||
             file.adapter.parent_path() != file.recipe.provided) {
    throw wrong_value(R"(a .py file or, with language = "java", a .java file in `provided`)");
  }
}

void read_interface_options(Node node, InterfaceFile& file) {
  if (!node.is_table()) throw wrong_value("a table, begun with [options]");
  for (const auto& [key, value] : *node.as_table()) {
    const std::vector<std::string> values = toml_reader::texts_of(value);
    if (values.empty() || key.str() == "interface") {
      throw Error(Error::BadData, quote(key.str()) + " needs a default, and cannot be `interface`");
    }
    InterfaceOption& option = file.options[std::string(key.str())];
    option = {.standard = values.front(), .whole_number = value.is_integer()};
    if (value.is_array()) option.choices = values;
    if (value.is_boolean()) option.choices = {"true", "false"};
  }
}

void require_valid_option(const std::string& key, const std::string& value,
                          const InterfaceOption& option) {
  std::string wanted;
  if (option.whole_number && !parse_number<int>(value)) wanted = "a whole number";
  if (!option.choices.empty() && std::ranges::count(option.choices, value) == 0) {
    wanted = "one of " + join(option.choices, ", ");
  }
  if (wanted.empty()) return;
  throw Error(Error::Invalid,
              fmt::format("option {} must be {}, not {}", key, wanted, quote(value)));
}

}  // namespace

OptionMap InterfaceFile::completed(const OptionMap& given) const {
  OptionMap all;
  std::vector<std::string> keys;
  for (const auto& [key, option] : options) {
    all[key] = option.standard;
    keys.push_back(key);
  }
  for (const auto& [key, value] : given) {
    if (!options.contains(key)) {
      throw Error(Error::Invalid,
                  "unknown option " + quote(key) +
                      (keys.empty() ? "; it has none" : "; try " + join(keys, ", ")));
    }
    require_valid_option(key, value, options.at(key));
    all[key] = value;
  }
  return all;
}

InterfaceFile parse_interface_file(std::string_view text, const fs::path& folder) {
  const toml::table keys = toml_reader::parse_toml(text);
  TableReader table(keys);
  InterfaceFile file;
  read_how_to_find(table, folder, file.recipe);
  read_how_to_build(table, folder, file.recipe);
  table.read("adapter", [&](Node node) { read_adapter(node, folder, file); });
  table.read("start_only", [&](Node node) { file.start_only = truth_of(node); });
  table.read("clock", [&](Node node) { file.clock = parse_clock(text_of(node)); });
  table.read("move_time", [&](Node node) {
    file.clock.set_move_limit_us(parse_duration(text_of(node)).count());
  });
  table.read("startup_time",
             [&](Node node) { file.least_startup_time = parse_duration(text_of(node)); });
  table.read("options", [&](Node node) { read_interface_options(node, file); });
  table.refuse_unknown();
  if (file.recipe.names.empty()) throw Error(Error::BadData, "it has no `names` of main files");
  if (file.adapter.empty()) throw Error(Error::BadData, "it names no `adapter`");
  return file;
}

}  // namespace arbiter::tournament
