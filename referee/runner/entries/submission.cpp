#include "entries/submission.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <vector>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "entries/compile.hpp"
#include "entries/tournament_source.hpp"
#include "files/files.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

using Paths = std::vector<fs::path>;

constexpr std::size_t max_submitted_files = 10'000;
constexpr std::uintmax_t largest_submission = std::uintmax_t{1} << 30U;

bool is_data_folder(const fs::path& path) {
  return path.extension() == ".data" && fs::is_directory(fs::symlink_status(path));
}

// By name. Links are left out, since they could lead anywhere.
Paths files_under(const fs::path& folder, const std::function<bool(const fs::path&)>& skip = {}) {
  Paths files;
  std::uintmax_t bytes = 0;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (skip && skip(entry->path())) {
      entry.disable_recursion_pending();
    } else if (fs::is_regular_file(entry->symlink_status())) {
      files.push_back(entry->path());
      bytes += entry->file_size();
    }
    if (files.size() > max_submitted_files || bytes > largest_submission) {
      throw Error(Error::OverLimit,
                  fmt::format("it is over the limit of {} files or 1 GB", max_submitted_files));
    }
  }
  std::ranges::sort(files);
  return files;
}

std::string hash_of_file(const fs::path& file) {
  return digest_of_file(file, largest_submitted_file);
}

bool is_hidden(const fs::path& path) {
  return path.filename().native().starts_with('.') || path.filename() == "__MACOSX";
}

// A changed write-up is not a new version of the program.
bool is_beside_the_code(const fs::path& path) {
  const std::set<std::string> names = {"readme", "readme.txt"};
  const std::set<std::string> extensions = {".data", ".md", ".pdf", ".docx", ".so", ".o"};
  return is_hidden(path) || path.filename() == "build" ||
         names.contains(lower_case(path.filename().native())) ||
         extensions.contains(lower_case(path.extension().native()));
}

std::string hash_with_names(const fs::path& folder, const Paths& files) {
  std::string hashes;
  for (const fs::path& file : files) {
    hashes += digest(file.lexically_relative(folder).native()) + hash_of_file(file);
  }
  return digest(hashes);
}

// Among several files, the names decide what an #include finds. A lone file's name decides nothing.
std::string hash_of_code(const fs::path& code) {
  const Paths files = fs::is_directory(code) ? files_under(code, is_beside_the_code) : Paths{code};
  if (files.size() != 1) return hash_with_names(code, files);
  return hash_of_file(files.front()) + (is_source_file(files.front()) ? " compiled" : "");
}

Submission file_submission(const fs::path& file) {
  if (!fs::is_regular_file(file)) {
    throw Error(Error::BadData, "there is no file " + quote(file.native()));
  }
  Submission submission{file, is_source_file(file)};
  if (const auto data = fs::path(file).replace_extension(".data"); is_data_folder(data)) {
    submission.data = data;
  }
  return submission;
}

Submission folder_submission(const fs::path& folder) {
  if (const Paths sources = source_files(folder); !sources.empty()) {
    Paths data = visible_files(folder);
    std::erase_if(data, std::not_fn(is_data_folder));
    if (data.size() > 1) throw Error(Error::BadData, "it has more than one .data folder");
    return {folder, true, data.empty() ? file_submission(sources.front()).data : data.front()};
  }
  Paths libraries = files_under(
      folder, [](const fs::path& path) { return is_hidden(path) || is_data_folder(path); });
  std::erase_if(libraries, std::not_fn(is_library));
  if (libraries.size() == 1) return file_submission(libraries.front());
  throw Error(Error::BadData, libraries.empty() ? "its folder has no .cpp file and no .so file"
                                                : "its folder has more than one .so file");
}

}  // namespace

std::string hash_of_folder(const fs::path& folder) {
  return hash_with_names(folder, files_under(folder));
}

Submission Submission::at(const fs::path& path) {
  Submission submission = fs::is_directory(path) ? folder_submission(path) : file_submission(path);
  submission.hash = digest(hash_of_code(submission.code) +
                           (submission.data ? hash_of_folder(*submission.data) : ""));
  return submission;
}

void Submission::copy_data(const fs::path& to) const {
  if (!data) return;
  fs::create_directory(to);
  for (const fs::path& file : files_under(*data)) {
    const fs::path copy = to / file.lexically_relative(*data);
    fs::create_directories(copy.parent_path());
    replace_file(copy, read_file(file, largest_submitted_file));
  }
}

}  // namespace arbiter::tournament
