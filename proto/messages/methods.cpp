#include "messages/methods.hpp"

#include <array>
#include <utility>

namespace arbiter {
namespace {

constexpr std::array<std::pair<Error::Kind, int>, 9> codes{{
    {Error::Cancelled, 1},     // CANCELLED
    {Error::Invalid, 3},       // INVALID_ARGUMENT
    {Error::NotFound, 5},      // NOT_FOUND
    {Error::Denied, 7},        // PERMISSION_DENIED
    {Error::OverLimit, 8},     // RESOURCE_EXHAUSTED
    {Error::Refused, 9},       // FAILED_PRECONDITION
    {Error::Failed, 13},       // INTERNAL
    {Error::Unavailable, 14},  // UNAVAILABLE
    {Error::BadData, 15},      // DATA_LOSS
}};

}  // namespace

const google::protobuf::MethodDescriptor& method_of(const google::protobuf::Descriptor& request) {
  const auto& file = *request.file();
  for (int service = 0; service < file.service_count(); ++service) {
    for (int index = 0; index < file.service(service)->method_count(); ++index) {
      const auto& method = *file.service(service)->method(index);
      if (method.input_type() == &request) return method;
    }
  }
  throw Error(Error::Failed, "no method takes a " + std::string(request.full_name()));
}

bool is_multiplexed(const google::protobuf::MethodDescriptor& method) {
  return method.name() == "MakeMove" || method.name() == "WatchGame";
}

std::string path_of(const google::protobuf::MethodDescriptor& method) {
  return std::string("/").append(method.service()->full_name()).append("/").append(method.name());
}

int status_code(Error::Kind kind) {
  for (const auto& [known, code] : codes) {
    if (known == kind) return code;
  }
  return status_code(Error::Failed);
}

Error::Kind error_kind(int code) {
  for (const auto& [kind, known] : codes) {
    if (known == code) return kind;
  }
  return Error::Failed;
}

}  // namespace arbiter
