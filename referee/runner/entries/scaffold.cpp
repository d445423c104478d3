#include "entries/scaffold.hpp"

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "files/descriptor.hpp"
#include "files/files.hpp"
#include "games/registry.hpp"
#include "rules/plain_name.hpp"

namespace arbiter {

namespace {

namespace fs = std::filesystem;

std::string extension_of(std::string_view language) {
  const std::string name = lower_case(language);
  if (name == "c++" || name == "cpp") return ".cpp";
  if (name == "python") return ".py";
  if (name == "java") return ".java";
  throw Error(Error::Invalid, "unknown language " + quote(language) + "; try c++, python or java");
}

constexpr std::size_t max_template_bytes = 1 << 20;

fs::path templates() { return installation() / "share/arbiter/template"; }

std::string last_name(const fs::path& folder) {
  return (folder.has_filename() ? folder : folder.parent_path()).filename();
}

fs::path write_new_file(fs::path file, const std::string& content) {
  std::error_code failure;
  if (fs::exists(fs::symlink_status(file, failure))) {
    throw Error(Error::Refused, quote(file.native()) + " exists already");
  }
  fs::create_directories(file.parent_path(), failure);
  if (failure) {
    throw system_failure("cannot make " + quote(file.parent_path().native()), failure.value());
  }
  replace_file(file, content);
  return file;
}

}  // namespace

fs::path write_new_plugin(const fs::path& folder, const Rules& rules, std::string_view language,
                          const OptionMap& options) {
  const std::string extension = extension_of(language);
  const std::string name = last_name(folder);
  if (name.empty() || name.starts_with('.') || name.find(':') != std::string::npos ||
      printable(name) != name || name + extension == "arbiter.py") {
    throw Error(Error::Invalid, quote(folder.native()) + " cannot be a plugin's name");
  }
  const std::string kind = variant_of(rules, options).empty() ? "" : "-variant";
  // A library may have a shipped game's name, and yet another view.
  const fs::path typed = templates() / (rules.name + kind + extension);
  const bool is_typed = rules.source.path.empty() && fs::exists(typed);
  const fs::path chosen = is_typed ? typed : templates() / ("general/player" + extension);
  return write_new_file(folder / (name + extension), read_file(chosen, max_template_bytes));
}

fs::path write_new_rules(const fs::path& folder) {
  const std::string file = last_name(folder);
  const std::string name = lower_case(file);
  if (!is_plain_name(name)) {
    throw Error(Error::Invalid,
                fmt::format("a game's name must be {}, not {}", plain_name_rule, quote(file)));
  }
  std::string source = read_file(templates() / "general/rules.cpp", max_template_bytes);
  const auto fill = [&](std::string_view blank, const std::string& text) {
    source.replace(source.rfind(blank), blank.size(), text);
  };
  fill("new-game", name);
  fill("New Game", upper_case(file.substr(0, 1)) + file.substr(1));
  return write_new_file(folder / (file + ".cpp"), source);
}

}  // namespace arbiter
