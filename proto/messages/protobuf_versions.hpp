// All that differs between Debian's protobuf 3.21 and the newest.
#pragma once

#include <google/protobuf/stubs/common.h>
#include <google/protobuf/util/json_util.h>

#if GOOGLE_PROTOBUF_VERSION >= 4022000
#include <absl/log/globals.h>
#else
#include <google/protobuf/stubs/logging.h>
#endif

namespace arbiter {

// For JSON that has a field even where its value is the default.
inline google::protobuf::util::JsonPrintOptions json_with_defaults() {
  google::protobuf::util::JsonPrintOptions options;
#if GOOGLE_PROTOBUF_VERSION >= 5026000
  options.always_print_fields_with_no_presence = true;
#else
  options.always_print_primitive_fields = true;
#endif
  return options;
}

inline void silence_protobuf() {
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  absl::SetMinLogLevel(absl::LogSeverityAtLeast::kInfinity);
#else
  google::protobuf::SetLogHandler(nullptr);
#endif
}

}  // namespace arbiter
