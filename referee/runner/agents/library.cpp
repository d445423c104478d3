#include "agents/library.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "files/files.hpp"
#include "files/sealed_copy.hpp"

namespace arbiter {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_library = std::size_t{256} << 20U;

fs::path data_beside(fs::path library) { return library.replace_extension(".data"); }

fs::path files_beside(fs::path library) { return library.replace_extension(".files"); }

bool has_text(std::string_view code, std::string_view text) {
  return ::memmem(code.data(), code.size(), text.data(), text.size()) != nullptr;
}

// Whether it has the name of any function that opens or looks for a file, as it must to call one.
bool names_a_file_function(std::string_view code) {
  using namespace std::string_view_literals;
  constexpr std::array names{"open\0"sv,   "open64\0"sv, "openat"sv,    "opendir"sv,  "__open"sv,
                             "creat\0"sv,  "access\0"sv, "stat\0"sv,    "stat64\0"sv, "mkdir"sv,
                             "remove\0"sv, "unlink"sv,   "rename\0"sv,  "mkstemp"sv,  "tmpfile"sv,
                             "fstream"sv,  "filebuf"sv,  "filesystem"sv};
  return std::ranges::any_of(names, [&](std::string_view name) { return has_text(code, name); });
}

bool names_a_sanitizer(std::string_view code) {
  return has_text(code, "__asan_init") || has_text(code, "__ubsan_handle");
}

}  // namespace

Library Library::read(const fs::path& path, Links links) {
  const fs::path data = data_beside(path);
  const fs::path own = files_beside(path);
  std::error_code absent;
  if (fs::exists(path, absent) && !fs::is_regular_file(path, absent)) {
    throw Error(Error::BadData, printable(path.string()) + " is not a file");
  }
  for (const fs::path& folder : {data, own}) {
    if (links == Links::Anywhere || !fs::is_symlink(folder, absent)) continue;
    throw Error(Error::BadData,
                printable(folder.string()) + " must be a folder, not a link to one");
  }
  const std::string code = read_file(path, largest_library);
  std::string digests = digest(code) + file_digests(data, list_files(data, links));
  const bool has_own = fs::is_directory(own, absent);
  if (has_own) digests += digest_of_path(own, links);
  return {.path = path,
          .data_directory = data,
          .has_data = fs::is_directory(data, absent),
          .own_folder = has_own ? fs::absolute(own) : "",
          .uses_files = names_a_file_function(code),
          .is_sanitized = names_a_sanitizer(code),
          .content_hash = digest(digests),
          .copy = sealed_copy(code)};
}

bool Library::has_sanitizers(const fs::path& path) {
  return names_a_sanitizer(read_file(path, largest_library));
}

std::string Library::version_of(const fs::path& path, Links links) {
  std::string version = file_version(path);
  for (const fs::path& folder : {data_beside(path), files_beside(path)}) {
    version += file_version(folder);
    for (const fs::path& file : list_files(folder, links)) version += file_version(folder / file);
  }
  return version;
}

}  // namespace arbiter
