// Writes JSON with its keys in order and its numbers as numbers, which protobuf's mapping does not.
#pragma once

#include <cmath>
#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <arbiter/text.hpp>

namespace arbiter::reports {

// A value, held as its text. The text is safe inside an HTML script element.
class Json {
 public:
  using Member = std::pair<std::string_view, Json>;

  Json() = default;
  // NOLINTBEGIN(google-explicit-constructor): values convert, so that objects read as they print
  Json(std::integral auto number) : text_(fmt::to_string(number)) {}
  Json(double number) : text_(std::isfinite(number) ? fmt::to_string(number) : "null") {}
  Json(const std::string& text) : text_(quoted(text)) {}
  Json(const char* text) : text_(quoted(text)) {}
  template <typename Value>
  Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}
  // NOLINTEND(google-explicit-constructor)

  static Json object(const std::vector<Member>& members) {
    std::vector<std::string> texts;
    texts.reserve(members.size());
    for (const auto& [key, value] : members) texts.push_back(quoted(key) + ':' + value.text_);
    return verbatim('{' + join(texts, ",") + '}');
  }

  template <typename Items, typename Convert = std::identity>
  static Json list(const Items& items, Convert convert = {}) {
    std::vector<std::string> texts;
    texts.reserve(std::size(items));
    for (const auto& item : items) texts.push_back(Json(convert(item)).text_);
    return verbatim('[' + join(texts, ",") + ']');
  }

  static Json embedded(std::string text) {
    for (auto at = text.find('<'); at != std::string::npos; at = text.find('<', at)) {
      text.replace(at, 1, "\\u003c");
    }
    return verbatim(std::move(text));
  }

  // Null unless `present`, as for an optional field of a message.
  static Json when(bool present, Json value) { return present ? std::move(value) : Json(); }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  static Json verbatim(std::string text) {
    Json json;
    json.text_ = std::move(text);
    return json;
  }

  static std::string quoted(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
      if (c == '"' || c == '\\') result += '\\';
      if (c == '<' || static_cast<unsigned char>(c) < ' ') {
        result += fmt::format("\\u{:04x}", int{c});
      } else {
        result += c;
      }
    }
    return result + '"';
  }

  std::string text_ = "null";
};

}  // namespace arbiter::reports
