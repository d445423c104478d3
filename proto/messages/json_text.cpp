#include "messages/json_text.hpp"

#include <arbiter/error.hpp>

#include "messages/protobuf_versions.hpp"

namespace arbiter {
namespace {

namespace util = google::protobuf::util;

std::string printed(const google::protobuf::Message& message,
                    const util::JsonPrintOptions& options) {
  std::string text;
  const auto status = util::MessageToJsonString(message, &text, options);
  if (!status.ok()) throw Error(Error::Failed, "cannot write JSON: " + status.ToString());
  return text;
}

}  // namespace

std::string json_text(const google::protobuf::Message& message, FieldNames names) {
  util::JsonPrintOptions options = json_with_defaults();
  options.preserve_proto_field_names = names == FieldNames::AsInProto;
  return printed(message, options);
}

std::string json_file_text(const google::protobuf::Message& message) {
  util::JsonPrintOptions options;
  options.add_whitespace = options.preserve_proto_field_names = true;
  return printed(message, options);
}

}  // namespace arbiter
