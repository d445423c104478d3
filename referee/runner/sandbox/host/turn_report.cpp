#include "sandbox/host/turn_report.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <arbiter/detail/abi.hpp>

namespace arbiter::host {
namespace {

constexpr std::size_t max_figures = 11;
constexpr std::size_t longest_name = 24;
constexpr std::size_t longest_line = 300;

bool is_standard(std::string_view name) {
  return name == "depth" || name == "nodes" || name == "score";
}

}  // namespace

void TurnReport::clear() {
  figures_.clear();
  line_.clear();
}

void TurnReport::set_figure(std::string_view name, double value) {
  std::string word(name.substr(0, longest_name));
  std::ranges::replace_if(word, [](char c) { return c <= ' ' || c == '='; }, '_');
  const auto known = std::ranges::find(figures_, word, &std::pair<std::string, double>::first);
  if (known != figures_.end()) {
    known->second = value;
  } else if (figures_.size() < max_figures || is_standard(word)) {
    figures_.emplace_back(std::move(word), value);
  }
}

void TurnReport::set_line(std::span<const ArbiterText> moves) {
  line_.clear();
  for (const ArbiterText move : moves) {
    if (line_.size() + move.size >= longest_line) break;
    line_.append(1, ' ').append(detail::text(move));
  }
}

std::string_view TurnReport::text() {
  text_.clear();
  for (const auto& [name, value] : figures_) {
    std::array<char, 32> digits{};
    char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    text_.append(name).append(1, '=').append(digits.data(), end).append(1, ' ');
  }
  if (!line_.empty()) text_.append("line").append(line_);
  return text_;
}

}  // namespace arbiter::host
