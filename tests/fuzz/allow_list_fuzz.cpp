#include "fuzz.hpp"
#include "gateway/allow_list.hpp"

void fuzz(std::string_view input) {
  const auto list = arbiter::gateway::AllowList::parse({std::string(input)});
  require(!list.covers("192.0.2.1", 0));
  require(!list.covers("192.0.2.1", 4000) || list.may_allow({"any", 4000}));
}
