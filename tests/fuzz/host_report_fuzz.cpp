#include "fuzz.hpp"
#include "sandbox/host/protocol.hpp"

void fuzz(std::string_view input) {
  using namespace arbiter::host;
  const auto report = FrameReader::decode<Report>(input);
  require(FrameWriter().encode(report).size() == input.size());
}
