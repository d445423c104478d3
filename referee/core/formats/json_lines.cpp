// JSON Lines: a v1::GameRecord on each line, in protobuf's JSON mapping.
#include <algorithm>
#include <memory>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver_util.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "formats/codecs.hpp"
#include "formats/lines.hpp"
#include "messages/protobuf_versions.hpp"
#include "notation/moves.hpp"

namespace arbiter::formats {
namespace {

namespace protobuf = google::protobuf;

// With the keys of maps in order, so that one record always gives the same text.
std::string canonical_bytes(const v1::GameRecord& record) {
  std::string bytes;
  {
    protobuf::io::StringOutputStream stream(&bytes);
    protobuf::io::CodedOutputStream coded(&stream);
    coded.SetSerializationDeterministic(true);
    std::ignore = record.SerializeToCodedStream(&coded);
  }
  return bytes;
}

v1::GameRecord parse_json(std::string_view line) {
  // The longest game has 160,000. Each costs far more memory once parsed than it does as text.
  constexpr int max_values = 250'000;
  const auto begins_value = [](char c) { return c == ',' || c == '[' || c == '{'; };
  if (std::ranges::count_if(line, begins_value) > max_values) {
    throw Error(Error::OverLimit, "it is over the limit of 250,000 commas and opening brackets");
  }
  v1::GameRecord record;
  const auto status = protobuf::util::JsonStringToMessage({line.data(), line.size()}, &record);
  if (status.ok()) return record;
  const std::string reason = join(split(std::string(status.message()).substr(0, 200)), " ");
  throw Error(Error::BadData, "it is not a game record in JSON: " + printable(reason));
}

}  // namespace

void read_json_lines(std::istream& input, const OnFound& on_found) {
  bool begun = false;
  std::size_t skipped = 0;
  read_lines(input, [&](std::int64_t number, std::string_view line) {
    if (!begun && (line.starts_with('[') || line == "{")) {
      throw Error(Error::BadData, "JSON Lines has one whole game on each line, and no array");
    }
    if (line.starts_with('#')) return;
    begun = begun || line.find_first_of("{}") != std::string_view::npos ||
            notation::could_be_othello_game(line);
    if (!begun) return skip_title(skipped, line);
    on_found(number, [&] { return parse_json(line); });
  });
}

std::string write_json_line(const v1::GameRecord& record) {
  static const std::unique_ptr<protobuf::util::TypeResolver> types(
      protobuf::util::NewTypeResolverForDescriptorPool("",
                                                       protobuf::DescriptorPool::generated_pool()));
  auto options = json_with_defaults();
  options.preserve_proto_field_names = true;
  std::string line;
  const auto status =
      protobuf::util::BinaryToJsonString(types.get(), std::string("/").append(record.GetTypeName()),
                                         canonical_bytes(record), &line, options);
  if (!status.ok()) throw Error(Error::Failed, "cannot write a game as JSON: " + status.ToString());
  return line + '\n';
}

}  // namespace arbiter::formats
