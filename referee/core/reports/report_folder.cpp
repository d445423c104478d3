#include "reports/report_folder.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "files/descriptor.hpp"

namespace arbiter::reports {

std::string file_stem(std::string name) {
  constexpr std::size_t max_length = 200;
  std::ranges::replace(name, '/', '_');
  if (name.starts_with('.')) name.front() = '_';
  std::size_t end = std::min(name.size(), max_length);
  while ((static_cast<unsigned char>(name[end]) & 0xc0U) == 0x80) --end;  // not in mid-character
  return name.substr(0, end);
}

ReportFolder::ReportFolder(std::filesystem::path folder, std::string extension, Recognise recognise)
    : folder_(std::move(folder)),
      extension_(std::move(extension)),
      recognise_(std::move(recognise)) {
  std::error_code failure;
  std::filesystem::create_directories(folder_, failure);
  if (failure) throw system_failure("cannot create " + quote(folder_.native()), failure.value());
}

std::optional<std::string> ReportFolder::tournament_of(const std::filesystem::path& file) const {
  if (file.extension() != extension_ || !is_regular_file(symlink_status(file))) return std::nullopt;
  std::array<char, 4096> first_line{};
  std::ifstream(file).getline(first_line.data(), first_line.size());
  return recognise_(first_line.data(), file.stem());
}

std::filesystem::path ReportFolder::claim(const std::string& name) {
  const auto path_of = [&](const std::string& stem) { return folder_ / (stem + extension_); };
  const auto is_foreign = [&](const std::filesystem::path& file) {
    return exists(symlink_status(file)) && !tournament_of(file);
  };
  std::string stem = file_stem(name);
  for (int number = 2; is_foreign(path_of(stem)) || !stems_.insert(lower_case(stem)).second;
       ++number) {
    stem = fmt::format("{} ({})", file_stem(name), number);
  }
  return *claimed_.insert(path_of(stem)).first;
}

void ReportFolder::remove_unclaimed(const std::string& tournament) const {
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder_)) {
    if (!claimed_.contains(file) && tournament_of(file) == tournament)
      std::filesystem::remove(file);
  }
}

}  // namespace arbiter::reports
