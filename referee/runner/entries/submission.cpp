#include "entries/submission.hpp"

#include <algorithm>
#include <cctype>
#include <functional>
#include <vector>

#include <boost/algorithm/string/replace.hpp>
#include <fcntl.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "entries/compile.hpp"
#include "entries/tournament_source.hpp"
#include "files/descriptor.hpp"
#include "files/files.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

using Paths = std::vector<fs::path>;

bool is_data_folder(const fs::path& path) {
  std::error_code absent;
  return path.extension() == ".data" && fs::is_directory(fs::symlink_status(path, absent));
}

bool is_hidden(const fs::path& path) {
  return path.filename().native().starts_with('.') || path.filename() == "__MACOSX";
}

// Write-ups, build products and hidden files, which change while the program stays the same.
bool is_rarely_code(const fs::path& path) {
  static const std::set<std::string> names = {"readme", "readme.txt"};
  static const std::set<std::string> extensions = {".data", ".md", ".pdf", ".docx", ".so", ".o"};
  return is_hidden(path) || path.filename() == "build" ||
         names.contains(lower_case(path.filename().native())) ||
         extensions.contains(lower_case(path.extension().native()));
}

// Most words of a large table are numbers, which are quickly passed over here.
bool could_be_a_name(std::string_view word) {
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
  return word.size() <= max_tree_path_bytes && std::ranges::count_if(word, is_letter) >= 2;
}

// The files that are rarely code but that `file` names, as in #include "build/table.h". All paths
// are relative to `folder`.
std::set<fs::path> files_named_in(const fs::path& folder, const fs::path& file) {
  constexpr std::size_t largest_text = std::size_t{16} << 20U;
  if (fs::file_size(folder / file) > largest_text) return {};
  const std::string text = read_file(folder / file, max_tree_bytes);
  if (text.find('\0') != std::string::npos) return {};
  std::set<fs::path> named;
  // A name is between quotes, where it may have spaces, or else is the argument of a macro.
  for (const std::string_view separators : {"\"\\\n", "\"\\\n\r\t (),"}) {
    for (const std::string_view word : split(text, separators)) {
      if (!could_be_a_name(word)) continue;
      for (const fs::path& base : {file.parent_path(), fs::path()}) {
        const fs::path name = (base / word).lexically_normal();
        std::error_code absent;
        if (name.is_relative() && *name.begin() != ".." &&
            name.native().size() <= max_tree_path_bytes &&
            std::ranges::any_of(name, is_rarely_code) &&
            fs::is_regular_file(folder / name, absent)) {
          named.insert(name);
        }
      }
    }
  }
  return named;
}

// The files that a build of `sources` may read.
std::set<fs::path> code_files(const fs::path& folder, const Paths& sources, Links links) {
  Paths unread = list_files(folder, links, is_rarely_code);
  unread.insert(unread.end(), sources.begin(), sources.end());
  std::set<fs::path> files;
  std::uintmax_t bytes = 0;
  while (!unread.empty()) {
    const fs::path file = std::move(unread.back());
    unread.pop_back();
    if (!may_follow(folder / file, folder, links) || !files.insert(file).second) continue;
    require_readable(folder / file);
    require_within_tree_limits(folder, files.size(), bytes += fs::file_size(folder / file));
    std::ranges::copy(files_named_in(folder, file), std::back_inserter(unread));
  }
  return files;
}

// Goes through a descriptor, so that the author cannot swap in a link to somebody else's file.
void copy_real_file(const fs::path& real_path, const fs::path& copy) {
  const Descriptor file(::open(real_path.c_str(), O_PATH | O_CLOEXEC));
  if (!file && (errno == ENOENT || errno == ENOTDIR)) throw SubmissionChanged();
  if (!file) throw system_failure("cannot read " + quote(real_path.native()));
  const fs::path opened = "/proc/self/fd/" + std::to_string(file.get());
  if (fs::read_symlink(opened) != real_path || !fs::is_regular_file(opened))
    throw SubmissionChanged();
  fs::create_directories(copy.parent_path());
  std::error_code failure;
  fs::copy_file(opened, copy, failure);
  if (failure) throw system_failure("cannot write " + quote(copy.native()), failure.value());
  // The copy is ours, so the author's mode must not let others change it or run it as us.
  const fs::perms readers = fs::perms::group_read | fs::perms::others_read;
  fs::permissions(copy, fs::perms::owner_read | fs::perms::owner_write |
                            (fs::status(copy).permissions() & readers));
}

}  // namespace

Submission::Submission(const fs::path& path, Links links) try : links_(links) {
  std::error_code unknown;
  fs::is_directory(path, unknown) ? add_folder(path) : add_file(path);
  std::uintmax_t bytes = 0;
  for (const auto& [name, real_path] : files_) bytes += fs::file_size(real_path);
  require_within_tree_limits(path, files_.size(), bytes);
  hash_ = hash_of([&](const fs::path& name) { return files_.at(name); });
} catch (const fs::filesystem_error& error) {
  if (error.code() == std::errc::no_such_file_or_directory) throw SubmissionChanged();
  throw;
} catch (const Error& error) {
  if (error.kind() == Error::NotFound) throw SubmissionChanged();
  throw;
}

std::string Submission::hash_of(const std::function<fs::path(const fs::path&)>& locate) const {
  std::string digests;
  for (const auto& [name, real_path] : files_) {
    digests += digest(name.native()) + digest_of_file(locate(name), max_tree_bytes);
  }
  for (const fs::path& source : sources_) digests += " compiled " + digest(source.native());
  return digest(digests);
}

void Submission::add(const fs::path& name, const fs::path& folder, const fs::path& file) {
  const fs::path& real_path = files_[name] = fs::canonical(folder / file);
  if (!may_follow(real_path, folder, links_)) throw SubmissionChanged();
  require_readable(real_path);
}

void Submission::add_file(const fs::path& file) {
  if (std::error_code unknown; !fs::is_regular_file(file, unknown)) {
    throw Error(Error::BadData, "there is no file " + quote(file.native()));
  }
  const fs::path real_path = fs::canonical(file);
  if (is_source_file(file)) {
    require_source(file);
    add_lone_source(real_path.parent_path(), real_path.filename());
  } else {
    add(library, real_path.parent_path(), real_path.filename());
  }
  add_data(fs::path(file).replace_extension(".data"));
}

// Every lone source gets the same name, which a program could see as __FILE__. So the name need not
// be hashed, and copies of one file are found to be identical.
void Submission::add_lone_source(const fs::path& folder, const fs::path& file) {
  const fs::path name = file.extension() == ".c" ? "submitted.c" : "submitted.cpp";
  add(source_folder / name, folder, file);
  sources_ = {name};
  renamed_source_ = printable(file.native());
}

void Submission::add_folder(const fs::path& folder) {
  const Paths sources = source_files(folder);
  if (sources.empty()) {
    const Paths libraries = list_files(folder, links_, [](const fs::path& path) {
      return is_hidden(path) || is_data_folder(path) || fs::is_symlink(path) ||
             !(fs::is_directory(path) || is_library(path));
    });
    if (libraries.size() == 1) return add_file(folder / libraries.front());
    throw Error(Error::BadData, libraries.empty() ? "its folder has no .cpp file and no .so file"
                                                  : "its folder has more than one .so file");
  }
  if (const auto files = code_files(folder, sources, links_); files.size() == 1) {
    add_lone_source(folder, sources.front());
  } else {
    for (const fs::path& file : files) add(source_folder / file, folder, file);
    sources_ = {sources.begin(), sources.end()};
  }
  Paths data = visible_files(folder);
  std::erase_if(data, std::not_fn(is_data_folder));
  if (data.size() > 1) throw Error(Error::BadData, "it has more than one .data folder");
  add_data(data.empty() ? (folder / sources.front()).replace_extension(".data") : data.front());
}

void Submission::add_data(const fs::path& folder) {
  if (!is_data_folder(folder)) return;
  for (const fs::path& file : list_files(folder, links_)) add(data_folder / file, folder, file);
}

void Submission::copy_to(const fs::path& folder) const {
  for (const auto& [name, real_path] : files_) copy_real_file(real_path, folder / name);
  if (hash_of([&](const fs::path& name) { return folder / name; }) != hash_) {
    throw SubmissionChanged();
  }
}

std::string Submission::with_original_name(const std::string& message) const {
  if (renamed_source_.empty()) return message;
  return boost::replace_all_copy(message, sources_.begin()->native(), renamed_source_);
}

}  // namespace arbiter::tournament
