#include "champion/files.hpp"

#include <fstream>
#include <string>
#include <system_error>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter::champion {
namespace {

Error file_error(Error::Kind kind, const std::filesystem::path& file, const std::string& message) {
  return Error(kind, message).at(printable(file.string()));
}

void check_size(const std::filesystem::path& file, std::size_t size, std::size_t limit) {
  if (size > limit) {
    throw file_error(Error::OverLimit, file,
                     "over the limit of " + std::to_string(limit) + " bytes");
  }
}

}  // namespace

std::size_t size_of_file(const std::filesystem::path& file, std::size_t limit) {
  std::error_code failure;
  const std::size_t size = std::filesystem::file_size(file, failure);
  if (failure == std::errc::not_supported) throw file_error(Error::BadData, file, "not a file");
  if (failure) throw file_error(Error::NotFound, file, failure.message());
  check_size(file, size, limit);
  return size;
}

void read_exactly(const std::filesystem::path& file, std::span<std::byte> bytes) {
  if (size_of_file(file, bytes.size()) != bytes.size()) {
    throw file_error(Error::BadData, file, "cut short");
  }
  std::ifstream in(file, std::ios::binary);
  if (!in.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
    throw file_error(Error::Failed, file, "cannot be read");
  }
}

void write_whole(const std::filesystem::path& file, std::span<const std::byte> bytes) {
  const std::filesystem::path draft = file.string() + ".part";
  std::ofstream out(draft, std::ios::binary);
  out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  out.close();
  std::error_code failure;
  if (out) std::filesystem::rename(draft, file, failure);
  if (!out || failure) {
    std::filesystem::remove(draft, failure);
    throw file_error(Error::Failed, file, "cannot be written");
  }
}

}  // namespace arbiter::champion
