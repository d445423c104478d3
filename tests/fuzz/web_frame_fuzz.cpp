#include "fuzz.hpp"
#include "web/bridge/frames.hpp"

void fuzz(std::string_view input) {
  const auto frame = arbiter::web::parse_frame(input);
  require(input.ends_with(frame.body));
  const auto call = arbiter::web::parse_call(frame.verb, frame.body);
  require(call.request->GetDescriptor()->name() == std::string(frame.verb) + "Request");
}
