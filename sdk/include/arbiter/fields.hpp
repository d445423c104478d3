// The text of most games' views: key=value words with spaces between them, where a value may be
// empty or a list with commas. A reader skips keys that it does not know, so a view can grow.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <arbiter/error.hpp>
#include <arbiter/seat.hpp>
#include <arbiter/text.hpp>

namespace arbiter {

// Reads fields as values of int, or of a type whose static `parse` returns an optional. A field
// that is missing or does not fit throws Error::BadData. It borrows the text.
class Fields {
 public:
  explicit Fields(std::string_view text) : words_(split(text)) {}

  static Error bad(std::string_view key) {
    return {Error::BadData, "the view's field " + quote(key) + " is missing or malformed"};
  }

  [[nodiscard]] std::string_view text(std::string_view key) const {
    for (const std::string_view word : words_) {
      const auto equals = word.find('=');
      if (equals == key.size() && word.starts_with(key)) return word.substr(equals + 1);
    }
    throw bad(key);
  }

  // Exactly `length` characters, each from `alphabet`.
  [[nodiscard]] std::string_view symbols(std::string_view key, std::string_view alphabet,
                                         int length) const {
    const std::string_view value = text(key);
    if (std::ssize(value) != length) throw bad(key);
    if (value.find_first_not_of(alphabet) != std::string_view::npos) throw bad(key);
    return value;
  }

  [[nodiscard]] int integer(std::string_view key, int least, int most) const {
    const int value = one<int>(key);
    if (value < least || value > most) throw bad(key);
    return value;
  }

  // One of two seats, or none for an empty value.
  [[nodiscard]] std::optional<Seat> seat(std::string_view key) const {
    if (text(key).empty()) return std::nullopt;
    return Seat{integer(key, 0, 1)};
  }

  template <typename Value>
  [[nodiscard]] Value one(std::string_view key) const {
    return convert<Value>(key, text(key));
  }

  template <typename Value>
  [[nodiscard]] std::optional<Value> optional(std::string_view key) const {
    if (text(key).empty()) return std::nullopt;
    return one<Value>(key);
  }

  template <typename Value>
  [[nodiscard]] std::vector<Value> list(std::string_view key, int longest) const {
    std::vector<Value> values;
    for (const auto item : split(text(key), ",")) values.push_back(convert<Value>(key, item));
    if (std::ssize(values) > longest) throw bad(key);
    return values;
  }

 private:
  template <typename Value>
  static Value convert(std::string_view key, std::string_view text) {
    std::optional<Value> value;
    if constexpr (std::is_arithmetic_v<Value>) {
      value = parse_number<Value>(text);
    } else {
      value = Value::parse(text);
    }
    if (!value) throw bad(key);
    return *value;
  }

  std::vector<std::string_view> words_;
};

// The to_string of each value.
template <typename Values>
std::vector<std::string> texts_of(const Values& values) {
  using std::to_string;
  std::vector<std::string> texts;
  texts.reserve(std::size(values));
  for (const auto& value : values) texts.push_back(to_string(value));
  return texts;
}

// One key=value word, to be written. It takes text, a seat, what has a to_string, and an optional
// or a range of those.
class Field {
 public:
  template <typename Value>
  Field(std::string_view key, const Value& value) : word_(std::string(key) + '=' + spell(value)) {}

  [[nodiscard]] const std::string& word() const { return word_; }

 private:
  template <typename Value>
  static std::string spell(const Value& value) {
    using std::to_string;
    if constexpr (std::is_convertible_v<Value, std::string_view>) {
      return std::string(value);
    } else if constexpr (std::is_same_v<Value, Seat>) {
      return to_string(value.index);
    } else if constexpr (requires { value.has_value(); }) {
      return value ? spell(*value) : "";
    } else if constexpr (requires { value.begin(); }) {
      return join(texts_of(value), ",");
    } else {
      return to_string(value);
    }
  }

  std::string word_;
};

inline std::string write_fields(std::initializer_list<Field> fields) {
  std::string text;
  for (const Field& field : fields) text.append(text.empty() ? "" : " ").append(field.word());
  return text;
}

}  // namespace arbiter
