#include "messages/profile_text.hpp"

#include <vector>

#include <arbiter/text.hpp>

namespace arbiter {

std::string recent_results(const v1::Profile& profile, std::string_view none) {
  std::vector<std::string_view> letters;
  for (const int verdict : profile.recent()) {
    const std::string_view other = verdict == v1::VERDICT_DRAW ? "D" : "L";
    letters.push_back(verdict == v1::VERDICT_WIN ? "W" : other);
  }
  return letters.empty() ? std::string(none) : join(letters, " ");
}

}  // namespace arbiter
