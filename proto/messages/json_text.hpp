// Messages as JSON. Each of these throws Error::Failed for a message that has no such form.
#pragma once

#include <string>

#include <google/protobuf/message.h>

namespace arbiter {

enum class FieldNames { CamelCase, AsInProto };

// On one line, with every field except unset optional fields and unset messages.
std::string json_text(const google::protobuf::Message& message,
                      FieldNames names = FieldNames::CamelCase);

// For a file that a person may read: indented, and without the fields that have their defaults.
std::string json_file_text(const google::protobuf::Message& message);

}  // namespace arbiter
