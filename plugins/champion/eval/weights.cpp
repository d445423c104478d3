#include "champion/eval/weights.hpp"

#include <memory>

#include <zstd.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "champion/eval/first_network.hpp"
#include "champion/files.hpp"

namespace arbiter::champion {
namespace {

// Higher levels find matches in what is nearly noise: hardly smaller, and slower to load.
constexpr int compression_level = 1;
constexpr std::size_t max_file_bytes = 16 << 20;

}  // namespace

Weights::Weights() : pages_(sizeof(Contents)) {
  contents().signature = signature;
  contents().errors = {};
}

Weights Weights::decode(std::string_view bytes) {
  Weights weights;
  Contents& contents = weights.contents();
  const std::size_t size = ZSTD_decompress(&contents, sizeof contents, bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) {
    throw Error(Error::BadData,
                std::string("the weights are damaged (") + ZSTD_getErrorName(size) + ")");
  }
  const bool is_current = size == sizeof contents && contents.signature == signature;
  const bool is_first =
      size == sizeof(Stored<FirstNetwork>) && contents.signature == first_signature;
  if ((!is_current && !is_first) || !contents.errors.is_plausible()) {
    throw Error(Error::BadData, "these are not weights for this version of the champion");
  }
  if (is_current) return weights;
  Weights migrated;
  migrated.errors() = contents.errors;
  migrate(weights.pages_.as<Stored<FirstNetwork>>().front().network, migrated.network());
  return migrated;
}

Weights Weights::load(const std::filesystem::path& file) {
  const Pages buffer(size_of_file(file, max_file_bytes));
  read_exactly(file, buffer.as<std::byte>());
  try {
    return decode({buffer.as<char>().data(), buffer.as<char>().size()});
  } catch (const Error& error) {
    throw error.at(printable(file.string()));
  }
}

std::string Weights::encode() const {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, compression_level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string bytes(ZSTD_compressBound(sizeof(Contents)), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), bytes.data(), bytes.size(), &contents(), sizeof(Contents));
  if (ZSTD_isError(size) != 0) {
    throw Error(Error::Failed,
                std::string("cannot compress the weights: ") + ZSTD_getErrorName(size));
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace arbiter::champion
