#include "entries/build_cache.hpp"

#include <array>
#include <sstream>

#include <boost/algorithm/string/erase.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <re2/re2.h>
#include <sys/file.h>

#include <arbiter/text.hpp>

#include "agents/runtimes.hpp"
#include "crypto/digest.hpp"
#include "entries/build_steps.hpp"
#include "errors/catch_error.hpp"
#include "files/files.hpp"
#include "log/log.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

constexpr const char* checksum_file = "checksum";

// A build is out of date once the SDK that is compiled into it has changed.
std::string sdk_hash(Language language) {
  if (language == Language::Java) {
    static const auto java = digest_of_path(java_sdk(), Links::Anywhere);
    return java;
  }
  static const auto cpp = digest_of_path(installation() / "include/arbiter", Links::Anywhere);
  return language == Language::Cpp ? cpp : "";
}

std::string build_key(const Submission& submission, const CompileSettings& settings) {
  if (submission.recipe() == nullptr) return digest(submission.hash());
  const bool is_plugin = !submission.recipe()->start;
  // A compiler that is not confined may have read files that a confined one cannot.
  return digest(submission.hash() + sdk_hash(submission.recipe()->language) +
                submission.main().native() + (settings.trusted ? " trusted" : "") +
                (settings.sanitize && is_plugin ? " sanitized" : ""));
}

std::string checksum_of(const fs::path& build) {
  std::string digests;
  for (const char* part : {Submission::library, ProgramManifest::file_name, Submission::data_folder,
                           Submission::files_folder}) {
    if (fs::exists(build / part)) digests += part + digest_of_path(build / part, Links::Inside);
  }
  return digest(digests);
}

bool is_intact(const fs::path& build) {
  bool matches = false;
  catch_error([&] { matches = read_file(build / checksum_file, 64) == checksum_of(build); });
  return matches;
}

Descriptor lock_build(const fs::path& build) {
  const std::string file = build.native() + ".lock";
  Descriptor lock(::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  while (!lock || ::flock(lock.get(), LOCK_EX) != 0) {
    if (!lock || errno != EINTR) throw system_failure("cannot lock " + quote(file));
  }
  return lock;
}

// It is built where it will be played, since a build may compile in the path of its data. The
// checksum comes last, so a build that is cut short is never taken for a whole one.
void build_in(const fs::path& build, const Submission& submission, CompileSettings settings) {
  submission.copy_to(build);
  if (const Recipe* recipe = submission.recipe()) {
    settings.temporary_folder = build;
    const BuildFolder copy{submission, build / Submission::files_folder, std::move(settings)};
    if (recipe->start) {
      ProgramManifest{submission.hash(), recipe->identity, recipe->language, build_program(copy)}
          .write(build / ProgramManifest::file_name);
    } else {
      build_plugin(copy, build / Submission::library);
    }
  }
  replace_file(build / checksum_file, checksum_of(build));
}

}  // namespace

ProgramManifest ProgramManifest::read(const fs::path& file) {
  std::istringstream text(read_file(file, 1 << 16));
  std::array<std::string, 6> fields;
  for (std::string& field : fields) std::getline(text, field, '\0');
  const auto language = parse_number<int>(fields[2]);
  if (!text || !language) throw Error(Error::BadData, quote(file.native()) + " is damaged");
  fs::path folder = file.parent_path() / Submission::files_folder;
  if (!fields[3].empty()) folder /= fields[3];
  return {fields[0], fields[1], static_cast<Language>(*language), {folder, fields[4], fields[5]}};
}

void ProgramManifest::write(const fs::path& file) const {
  std::string text;
  for (const std::string& field : {hash, identity, std::to_string(static_cast<int>(language)),
                                   entry.folder.native(), entry.main.native(), entry.main_class}) {
    text += field + '\0';
  }
  replace_file(file, text);
}

fs::path BuildCache::player_for(const Submission& submission, CompileSettings settings) const {
  const Recipe* recipe = submission.recipe();
  if (recipe != nullptr) require_installed(*recipe);
  const fs::path build = folder_ / build_key(submission, settings).substr(0, 16);
  fs::path player = build / (recipe != nullptr && recipe->start ? ProgramManifest::file_name
                                                                : Submission::library);
  if (is_intact(build)) return player;

  fs::create_directories(folder_);
  const Descriptor lock = lock_build(build);
  if (is_intact(build)) return player;
  if (fs::remove_all(build) > 0) log_info("replacing the damaged build {}", build.native());
  try {
    build_in(build, submission, std::move(settings));
    return player;
  } catch (const Error& error) {
    std::error_code ignored;
    fs::remove_all(build, ignored);
    if (dynamic_cast<const SubmissionChanged*>(&error) != nullptr) throw;
    std::string message = submission.with_original_name(error.what());
    boost::erase_all(message, (build / Submission::files_folder / "").native());
    // The linker names the compiler's temporary files.
    static const RE2 object(R"(/\S*/cc\w{6}\.o: ?)", RE2::Latin1);
    RE2::GlobalReplace(&message, object, "");
    throw Error(error.kind(), message);
  }
}

bool BuildCache::is_damaged(const fs::path& player) {
  return fs::exists(player.parent_path() / checksum_file) && !is_intact(player.parent_path());
}

}  // namespace arbiter::tournament
