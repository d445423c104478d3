#include <filesystem>
#include <fstream>

#include "entries/archive.hpp"
#include "files/scratch_folder.hpp"
#include "fuzz.hpp"

void fuzz(std::string_view input) {
  namespace fs = std::filesystem;
  const arbiter::ScratchFolder scratch;
  const fs::path archive = scratch.path() / "input.zip";
  std::ofstream(archive, std::ios::binary) << input;
  arbiter::tournament::unpack_export(archive, scratch.path() / "class");
  arbiter::tournament::UnpackedSize size;
  arbiter::tournament::unpack_submission(archive, scratch.path() / "one", size);
  for (const auto& file : fs::recursive_directory_iterator(scratch.path())) {
    require(!file.is_symlink() && (file.is_regular_file() || file.is_directory()));
  }
  require(std::distance(fs::directory_iterator(scratch.path()), {}) == 3);
}
