#include "terminal/play/name_keys.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <arbiter/text.hpp>
#include <arbiter/v1/profile_service.pb.h>

#include "crypto/digest.hpp"
#include "errors/catch_error.hpp"
#include "files/descriptor.hpp"
#include "files/files.hpp"
#include "text/shell.hpp"

namespace arbiter::play {
namespace {

std::filesystem::path key_file(const NameKeyring& keyring, const std::string& name) {
  return keyring.folder / digest(lower_case(trim(name))).substr(0, 32);
}

void keep_key(const NameKeyring& keyring, const std::string& name, const std::string& key) {
  using std::filesystem::perms;
  create_directories(keyring.folder);
  permissions(keyring.folder, perms::owner_all);
  replace_file(key_file(keyring, name), key + "\n");
  permissions(key_file(keyring, name), perms::owner_read | perms::owner_write);
}

// A new key is kept first, since the referee may store it though its answer never comes. Of two
// clients that start at once, the second must find the key of the first.
std::string kept_or_new_key(const NameKeyring& keyring, const std::string& name) {
  create_directories(keyring.folder);
  const Descriptor lock(::open(keyring.folder.c_str(), O_RDONLY | O_CLOEXEC));
  ::flock(lock.get(), LOCK_EX);
  std::string key = keyring.key_of(name);
  if (key.empty()) keep_key(keyring, name, key = unguessable_token());
  return key;
}

}  // namespace

std::string NameKeyring::key_of(const std::string& name) const {
  if (folder.empty() || !exists(key_file(*this, name))) return {};
  return printable(trim(read_text_file(key_file(*this, name), 1024)));
}

std::string NameKeyring::claim(const Connection& referee, const std::string& name,
                               std::string key) const {
  if (folder.empty()) return {};
  const bool brought = !key.empty();
  if (!brought) key = kept_or_new_key(*this, name);
  v1::ClaimNameRequest request;
  request.set_name(name);
  request.set_key(printable(key));
  try {
    referee.call<v1::ClaimNameResponse>(request);
  } catch (const Error& error) {
    if (error.kind() != Error::Denied) throw;
    if (brought) throw Error(Error::Denied, "that is not the key of the name " + quote(name));
    throw Error(Error::Denied, std::string(error.what()) + " (" +
                                   shell_command({"arbiter", "players", "claim", name}) +
                                   " --key KEY, or --as NAME)");
  }
  if (brought) keep_key(*this, name, key);
  return key;
}

void NameKeyring::claim_for_play(const Connection& referee, const std::string& name) const {
  const auto failure = catch_error([&] { claim(referee, name); });
  if (failure && failure->kind() != Error::OverLimit) throw Error(*failure);
}

}  // namespace arbiter::play
