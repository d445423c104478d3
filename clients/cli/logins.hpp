// Where `arbiter login` keeps an account's token, and how later commands find it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "cli/referee_flags.hpp"
#include "files/descriptor.hpp"

namespace arbiter::cli {

// A file for secrets that cannot be had again. It is opened before they are asked for, so that a
// path that cannot be written costs nothing, and only its owner can read it.
class SecretFile {
 public:
  // Throws rather than replace a file with other content than what begins with `replaceable`.
  SecretFile(std::filesystem::path path, std::string_view replaceable);
  SecretFile(const SecretFile&) = delete;
  SecretFile& operator=(const SecretFile&) = delete;
  ~SecretFile();  // removes a file that is still empty

  void write(std::string_view content);

 private:
  std::filesystem::path path_;
  Descriptor file_;
};

// The folder of kept logins, made if need be.
std::filesystem::path logins_folder();

// Keeps the token, with the way to the referee, for that arena at that referee.
void keep_login(const std::string& arena, const RefereeFlags& referee, const std::string& token);

// Deletes the login that `with_login` found, if it found one.
void forget_login(const RefereeFlags& referee);

// Unless the flags give a token or a database, they gain the newest login to that arena. A token is
// only ever sent to the referee that gave it.
RefereeFlags with_login(const std::string& arena, RefereeFlags flags);

}  // namespace arbiter::cli
