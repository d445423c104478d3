#include <sstream>
#include <string>

#include "champion/tool/protocols.hpp"
#include "fuzz.hpp"

void fuzz(std::string_view input) {
  using namespace arbiter::champion;
  static const Weights weights;
  static Engine engine(weights, {.hash_megabytes = 1});
  for (const auto speak : {speak_gtp, speak_nboard}) {
    std::istringstream in{std::string(input)};
    std::ostringstream out;
    speak(engine, {.depth = 1}, in, out);
    require(out.view().empty() || out.view().ends_with('\n'));
  }
}
