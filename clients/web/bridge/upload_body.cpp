#include "web/bridge/upload_body.hpp"

#include <string>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "web/bridge/messages.hpp"

namespace arbiter::web {

v1::Upload parse_upload(std::string_view body) {
  constexpr int max_files = 2000;
  constexpr std::size_t max_line_bytes = 4096;
  v1::Upload upload;
  while (!body.empty()) {
    if (upload.files_size() == max_files) {
      throw Error(Error::Invalid, fmt::format("an upload may have {} files", max_files));
    }
    const std::size_t line_end = body.substr(0, max_line_bytes).find('\n');
    const std::string_view line = body.substr(0, line_end);
    const std::size_t space = line.find(' ');
    const auto size = parse_number<std::size_t>(line.substr(0, space));
    if (line_end == std::string_view::npos || space == std::string_view::npos || !size) {
      throw Error(Error::Invalid, fmt::format("file {} of the upload does not begin with SIZE PATH",
                                              upload.files_size() + 1));
    }
    v1::UploadedFile& file = *upload.add_files();
    file.set_path(percent_decoded(line.substr(space + 1)));
    body.remove_prefix(line_end + 1);
    if (body.size() < *size) {
      throw Error(Error::Invalid, "the upload ends in the middle of " + quote(file.path()));
    }
    file.set_content(body.data(), *size);
    body.remove_prefix(*size);
  }
  return upload;
}

}  // namespace arbiter::web
