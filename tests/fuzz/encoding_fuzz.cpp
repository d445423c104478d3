#include <string>

#include <arbiter/text.hpp>

#include "fuzz.hpp"
#include "text/encoding.hpp"

void fuzz(std::string_view input) {
  const std::string shown = arbiter::printable(input);
  require(arbiter::printable(shown) == shown);
  const std::string text = arbiter::normalize_text(std::string(input));
  require(text.find('\r') == std::string::npos);
  // The letter keeps a second byte-order mark from being the first.
  require(arbiter::normalize_text('a' + text) == 'a' + text);
}
