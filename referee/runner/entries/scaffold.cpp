#include "entries/scaffold.hpp"

#include <arbiter/text.hpp>

#include "files/descriptor.hpp"
#include "files/files.hpp"
#include "games/registry.hpp"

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

}  // namespace

fs::path write_new_plugin(const fs::path& folder, const Rules& rules, std::string_view language,
                          const OptionMap& options) {
  const std::string extension = extension_of(language);
  const std::string name = (folder.has_filename() ? folder : folder.parent_path()).filename();
  if (name.empty() || name.starts_with('.') || name.find(':') != std::string::npos ||
      printable(name) != name || name + extension == "arbiter.py") {
    throw Error(Error::Invalid, quote(folder.native()) + " cannot be a plugin's name");
  }
  const std::string kind = variant_of(rules, options).empty() ? "" : "-variant";
  const std::string source = read_file(
      installation() / "share/arbiter/template" / (rules.name + kind + extension), 1 << 20);
  fs::path file = folder / (name + extension);
  std::error_code failure;
  if (fs::exists(fs::symlink_status(file, failure))) {
    throw Error(Error::Refused, quote(file.native()) + " exists already");
  }
  fs::create_directories(folder, failure);
  if (failure) throw system_failure("cannot make " + quote(folder.native()), failure.value());
  replace_file(file, source);
  return file;
}

}  // namespace arbiter
