#include "entries/interface_file.hpp"
#include "files/files.hpp"
#include "files/scratch_folder.hpp"
#include "fuzz.hpp"

void fuzz(std::string_view input) {
  static const arbiter::ScratchFolder folder;
  if (std::filesystem::is_empty(folder.path()))
    arbiter::replace_file(folder.path() / "adapter.py", "");
  const auto file = arbiter::tournament::parse_interface_file(input, folder.path());
  require(file.adapter == folder.path() / "adapter.py");
  require(file.completed({}).size() == file.options.size());
}
