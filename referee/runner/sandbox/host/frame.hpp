// The encoding of the messages between the referee and arbiter-host. Both ends run on one machine
// from one build, so numbers are copied as they lie in memory. A message is a struct whose
// `fields()` ties its members, and a frame is one alternative of a std::variant of them.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <arbiter/error.hpp>

namespace arbiter::host {

inline constexpr std::size_t largest_frame = std::size_t{128} * 1024;

using Texts = std::vector<std::string_view>;

template <typename Message>
concept HasFields = requires(Message message) { message.fields(); };

class FrameWriter {
 public:
  // Valid until the next call.
  template <typename Frame>
  std::string_view encode(Frame frame) {
    bytes_.clear();
    put(static_cast<std::uint8_t>(frame.index()));
    std::visit([this](auto& message) { this->put(message); }, frame);
    return bytes_;
  }

 private:
  template <typename Number>
    requires std::is_arithmetic_v<Number>
  void put(Number number) {
    bytes_.append(std::bit_cast<std::array<char, sizeof number>>(number).data(), sizeof number);
  }
  void put(std::string_view text) {
    put(static_cast<std::uint32_t>(text.size()));
    bytes_ += text;
  }
  template <typename Text>
  void put(const std::vector<Text>& texts) {
    put(static_cast<std::uint32_t>(texts.size()));
    for (const std::string_view text : texts) put(text);
  }
  void put(HasFields auto& message) {
    std::apply([this](auto&... field) { (this->put(field), ...); }, message.fields());
  }

  std::string bytes_;
};

class FrameReader {
 public:
  // The result's texts point into `bytes`, which may be anything. Throws Error::BadData.
  template <typename Frame>
  static Frame decode(std::string_view bytes) {
    FrameReader reader(bytes);
    auto frame = reader.alternative<Frame>(reader.number<std::uint8_t>());
    if (!reader.rest_.empty()) throw malformed();
    return frame;
  }

 private:
  explicit FrameReader(std::string_view bytes) : rest_(bytes) {}

  static Error malformed() { return {Error::BadData, "a malformed frame"}; }

  template <typename Frame, std::size_t Index = 0>
  Frame alternative(std::size_t index) {
    if constexpr (Index == std::variant_size_v<Frame>) {
      throw malformed();
    } else {
      if (index != Index) return alternative<Frame, Index + 1>(index);
      std::variant_alternative_t<Index, Frame> message;
      get(message);
      return message;
    }
  }

  std::string_view take(std::size_t size) {
    if (size > rest_.size()) throw malformed();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  template <typename Number>
  Number number() {
    std::array<char, sizeof(Number)> bytes{};
    take(bytes.size()).copy(bytes.data(), bytes.size());
    return std::bit_cast<Number>(bytes);
  }

  template <typename Number>
    requires std::is_arithmetic_v<Number>
  void get(Number& value) {
    value = number<Number>();
  }
  void get(bool& value) { value = number<std::uint8_t>() != 0; }
  void get(std::string_view& text) { text = take(number<std::uint32_t>()); }
  void get(std::string& text) { text = take(number<std::uint32_t>()); }
  template <typename Text>
  void get(std::vector<Text>& texts) {
    const auto count = number<std::uint32_t>();
    if (count > rest_.size()) throw malformed();
    texts.resize(count);
    for (Text& text : texts) get(text);
  }
  void get(HasFields auto& message) {
    std::apply([this](auto&... field) { (this->get(field), ...); }, message.fields());
  }

  std::string_view rest_;
};

}  // namespace arbiter::host
