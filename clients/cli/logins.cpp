#include "cli/logins.hpp"

#include <cstdlib>
#include <sstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <arbiter/text.hpp>

#include "api/endpoint.hpp"
#include "cli/local_settings.hpp"
#include "crypto/digest.hpp"
#include "files/files.hpp"
#include "game/player_spec.hpp"

namespace arbiter::cli {
namespace {

namespace fs = std::filesystem;

std::string login_file_part(std::string_view text) {
  return digest(lower_case(text)).substr(0, 16);
}

// A login is the files ARENA-REFEREE.token and ARENA-REFEREE.referee.
fs::path login_token_file(const std::string& arena, const std::string& address) {
  return logins_folder() / fmt::format("{}-{}.token", login_file_part(arena),
                                       login_file_part(to_string(Endpoint::parse(address))));
}

fs::path newest_login(const std::string& arena) {
  fs::path newest;
  for (const fs::path& file : fs::directory_iterator(logins_folder())) {
    if (file.filename().native().starts_with(login_file_part(arena)) &&
        file.extension() == ".token" &&
        (newest.empty() || fs::last_write_time(file) > fs::last_write_time(newest))) {
      newest = file;
    }
  }
  return newest;
}

}  // namespace

SecretFile::SecretFile(fs::path path, std::string_view replaceable)
    : path_(std::move(path)), file_(::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {
  if (!file_) throw system_failure("cannot write " + printable(path_.native()));
  std::string start(std::max<std::size_t>(replaceable.size(), 1), '\0');
  start.resize(std::max<ssize_t>(::pread(file_.get(), start.data(), start.size(), 0), 0));
  if (!start.empty() && start != replaceable) {
    throw Error(Error::Refused,
                printable(path_.native()) + " holds something that would be lost; name a new file");
  }
  if (!fs::is_regular_file(path_) || ::fchmod(file_.get(), 0600) != 0) {
    throw Error(Error::Refused, printable(path_.native()) + " is not a file of your own");
  }
}

SecretFile::~SecretFile() {
  if (std::error_code ignored; fs::file_size(path_, ignored) == 0) fs::remove(path_, ignored);
}

void SecretFile::write(std::string_view content) {
  if (::pwrite(file_.get(), content.data(), content.size(), 0) != std::ssize(content) ||
      ::ftruncate(file_.get(), std::ssize(content)) != 0 || ::fsync(file_.get()) != 0) {
    throw system_failure("cannot write " + printable(path_.native()));
  }
}

fs::path logins_folder() {
  fs::path folder = data_folder() / "logins";
  if (fs::create_directory(folder)) fs::permissions(folder, fs::perms::owner_all);
  return folder;
}

void keep_login(const std::string& arena, const RefereeFlags& referee, const std::string& token) {
  const fs::path file = login_token_file(arena, referee.address);
  const std::string& authorities = referee.tls_authorities_file;
  replace_file(fs::path(file).replace_extension(".referee"),
               fmt::format("{}\n{}\n{}\n", referee.address, referee.tls ? "tls" : "",
                           authorities.empty() ? "" : absolute_path(authorities)));
  fs::remove(file);
  SecretFile(file, "").write(token + '\n');
}

void forget_login(const RefereeFlags& referee) {
  fs::path file = referee.token_file;
  if (file.parent_path() != logins_folder()) return;
  fs::remove(file);
  fs::remove(file.replace_extension(".referee"));
}

RefereeFlags with_login(const std::string& arena, RefereeFlags flags) {
  const char* token = std::getenv("ARBITER_TOKEN");
  const bool has_token = !flags.address.empty() && token != nullptr && *token != '\0';
  if (has_token || !flags.token_file.empty() || !flags.local.database.empty()) return flags;
  fs::path file =
      flags.address.empty() ? newest_login(arena) : login_token_file(arena, flags.address);
  if (!fs::exists(file)) return flags;
  flags.token_file = file;
  std::istringstream lines(read_text_file(file.replace_extension(".referee"), 1 << 16));
  std::string tls;
  std::string authorities;
  std::getline(std::getline(std::getline(lines, flags.address), tls), authorities);
  if (flags.address.empty()) {
    throw Error(Error::BadData, printable(file.native()) +
                                    " has lost the referee's address; run `arbiter login` again");
  }
  flags.tls |= !tls.empty();
  if (flags.tls_authorities_file.empty()) flags.tls_authorities_file = authorities;
  return flags;
}

}  // namespace arbiter::cli
