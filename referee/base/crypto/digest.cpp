#include "crypto/digest.hpp"

#include <array>
#include <bit>
#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <unistd.h>

#include "files/descriptor.hpp"
#include "files/files.hpp"

namespace arbiter {
namespace {

using Sha256 = std::array<unsigned char, 32>;

void require_hashed(int status) {
  if (status != 1) throw Error(Error::Failed, "OpenSSL offers no SHA-256");
}

std::string hexadecimal(const Sha256& hash) { return fmt::format("{:02x}", fmt::join(hash, "")); }

Sha256 sha256(std::string_view bytes) {
  // Looking the algorithm up costs more than hashing a short text.
  static EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  Sha256 hash{};
  require_hashed(EVP_Digest(bytes.data(), bytes.size(), hash.data(), nullptr, algorithm, nullptr));
  return hash;
}

}  // namespace

std::string digest(std::string_view bytes) { return hexadecimal(sha256(bytes)); }

std::string digest_of_file(const std::filesystem::path& path, std::size_t limit) {
  const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> state(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  require_hashed(state ? EVP_DigestInit(state.get(), EVP_sha256()) : 0);
  read_blocks(path, limit, [&](std::string_view block) {
    require_hashed(EVP_DigestUpdate(state.get(), block.data(), block.size()));
  });
  Sha256 hash{};
  require_hashed(EVP_DigestFinal(state.get(), hash.data(), nullptr));
  return hexadecimal(hash);
}

Random::Key derive_key(std::uint64_t seed, std::string_view purpose) {
  return std::bit_cast<Random::Key>(sha256(fmt::format("{}/{}", seed, purpose)));
}

std::uint64_t derive_seed(std::uint64_t seed, std::string_view purpose) {
  return derive_key(seed, purpose).front();
}

std::uint64_t unguessable_seed() {
  std::uint64_t seed = 0;
  if (getentropy(&seed, sizeof seed) != 0) throw system_failure("cannot get random bytes");
  return seed;
}

std::string unguessable_token() {
  return fmt::format("{:016x}{:016x}", unguessable_seed(), unguessable_seed());
}

bool tokens_match(std::string_view shown, std::string_view expected) {
  return !shown.empty() && shown.size() == expected.size() &&
         CRYPTO_memcmp(shown.data(), expected.data(), shown.size()) == 0;
}

}  // namespace arbiter
