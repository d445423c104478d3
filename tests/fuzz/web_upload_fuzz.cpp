#include <arbiter/text.hpp>

#include "fuzz.hpp"
#include "web/bridge/upload_body.hpp"

void fuzz(std::string_view input) {
  const auto upload = arbiter::web::parse_upload(input);
  std::size_t bytes = 0;
  for (const auto& file : upload.files()) {
    require(arbiter::printable(file.path()) == file.path());
    bytes += file.content().size();
  }
  require(bytes <= input.size());
}
