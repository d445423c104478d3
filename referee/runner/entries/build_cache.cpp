#include "entries/build_cache.hpp"

#include <mutex>

#include "crypto/digest.hpp"
#include "errors/catch_error.hpp"
#include "files/files.hpp"
#include "files/scratch_folder.hpp"
#include "log/log.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

constexpr const char* checksum_file = "checksum";

// A build is out of date once the SDK has changed.
const std::string& sdk_hash() {
  static const auto hash = digest_of_path(installation() / "include/arbiter", Links::Anywhere);
  return hash;
}

std::string checksum_of(const fs::path& build) {
  return digest_of_path(build / Submission::library, Links::Inside) +
         file_digests(build / Submission::data_folder,
                      list_files(build / Submission::data_folder, Links::Inside));
}

bool is_intact(const fs::path& build) {
  bool matches = false;
  catch_error(
      [&] { matches = read_file(build / checksum_file, 64) == digest(checksum_of(build)); });
  return matches;
}

// The folder appears whole or not at all. If somebody else has put the same there, theirs stays.
void install_build(const fs::path& draft, const fs::path& build) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  std::error_code taken;
  fs::rename(draft, build, taken);
  if (!taken || is_intact(build)) return;
  log_info("replacing the damaged build {}", build.native());
  fs::remove_all(build);
  fs::rename(draft, build);
}

}  // namespace

fs::path BuildCache::plugin_for(const Submission& submission, CompileSettings settings) const {
  const auto& sources = submission.sources();
  // A compiler that is not confined may have read files that a confined one cannot.
  const std::string toolchain = sdk_hash() + (settings.trusted ? " trusted" : "");
  const std::string key = digest(submission.hash() + (sources.empty() ? "" : toolchain));
  const fs::path build = folder_ / key.substr(0, 16);
  if (is_intact(build)) return build / Submission::library;

  fs::create_directories(folder_);
  const ScratchFolder scratch(folder_);
  const fs::path draft = scratch.path() / "draft";
  submission.copy_to(draft);
  if (!sources.empty()) {
    settings.source_folder = draft / Submission::source_folder;
    settings.temporary_folder = scratch.path();
    const auto failure = catch_error([&] {
      compile_plugin({sources.begin(), sources.end()}, draft / Submission::library, settings);
    });
    if (failure) throw Error(failure->kind(), submission.with_original_name(failure->what()));
    fs::remove_all(settings.source_folder);
  }
  replace_file(draft / checksum_file, digest(checksum_of(draft)));
  install_build(draft, build);
  return build / Submission::library;
}

bool BuildCache::is_damaged(const fs::path& plugin) {
  return fs::exists(plugin.parent_path() / checksum_file) && !is_intact(plugin.parent_path());
}

}  // namespace arbiter::tournament
