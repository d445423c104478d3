#include "api/field_count.hpp"

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

#include <arbiter/error.hpp>

namespace arbiter {
namespace {

constexpr std::size_t max_fields = 500'000;  // the longest game has 160,000

// It recurses only as deep as our types nest, and none contains itself.
void count_fields(const google::protobuf::Descriptor& type,
                  google::protobuf::io::CodedInputStream& input, std::size_t& count) {
  using Wire = google::protobuf::internal::WireFormatLite;
  while (const std::uint32_t tag = input.ReadTag()) {
    if (++count > max_fields) {
      throw Error(Error::OverLimit,
                  fmt::format("a request may have {} fields at most", max_fields));
    }
    const auto* field = type.FindFieldByNumber(Wire::GetTagFieldNumber(tag));
    if (field != nullptr && field->message_type() != nullptr &&
        Wire::GetTagWireType(tag) == Wire::WIRETYPE_LENGTH_DELIMITED) {
      const auto outer = input.ReadLengthAndPushLimit();
      count_fields(*field->message_type(), input, count);
      input.PopLimit(outer);
    } else if (!Wire::SkipField(&input, tag)) {
      return;
    }
  }
}

}  // namespace

void require_few_fields(const google::protobuf::Descriptor& type,
                        std::span<const std::uint8_t> bytes) {
  if (bytes.size() <= 2 * max_fields) return;  // each takes two bytes or more
  google::protobuf::io::CodedInputStream input(bytes.data(), static_cast<int>(bytes.size()));
  std::size_t count = 0;
  count_fields(type, input, count);
}

}  // namespace arbiter
