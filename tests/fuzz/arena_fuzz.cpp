// The input is taken as a deadline, and as an upload whose paths are its lines.
#include <filesystem>

#include <arbiter/text.hpp>

#include "entries/upload.hpp"
#include "errors/catch_error.hpp"
#include "fuzz.hpp"
#include "tournament/deadline.hpp"

void fuzz(std::string_view input) {
  using namespace arbiter::tournament;
  if (std::int64_t time = 0; !arbiter::catch_error([&] { time = parse_time(input); })) {
    require(time > 0 && parse_time(format_time(time)) == time);
  }
  arbiter::v1::Upload upload;
  for (const std::string_view path : arbiter::split(input, "\n")) {
    upload.add_files()->set_path(std::string(path));
  }
  validate(upload, 1);
  for (const arbiter::v1::UploadedFile& file : upload.files()) {
    const auto whole = std::filesystem::path("/folder") / file.path();
    require(whole.lexically_normal().native() == "/folder/" + file.path());
  }
}
