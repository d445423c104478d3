#include "entries/scaffold.hpp"

#include <arbiter/text.hpp>

#include "files/descriptor.hpp"
#include "files/files.hpp"

namespace arbiter {

namespace fs = std::filesystem;

fs::path write_new_plugin(const fs::path& folder, const Rules& rules) {
  const std::string name = (folder.has_filename() ? folder : folder.parent_path()).filename();
  if (name.empty() || name.starts_with('.') || name.find(':') != std::string::npos ||
      printable(name) != name) {
    throw Error(Error::Invalid, quote(folder.native()) + " cannot be a plugin's name");
  }
  const std::string source =
      read_file(installation() / "share/arbiter/template" / (rules.name + ".cpp"), 1 << 20);
  fs::path file = folder / (name + ".cpp");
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
