#include "api/endpoint.hpp"
#include "fuzz.hpp"

void fuzz(std::string_view input) {
  const auto endpoint = arbiter::Endpoint::parse(input);
  require(!endpoint.host.empty());
  require(arbiter::Endpoint::parse(to_string(endpoint)).port == endpoint.port);
}
