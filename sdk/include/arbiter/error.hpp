#pragma once

#include <stdexcept>
#include <string>

namespace arbiter {

// The one way of reporting an error. The message is for the user: it names the cause and the place.
class Error : public std::runtime_error {
 public:
  // Each kind has a gRPC status code of its own, so an error keeps its kind across the API.
  enum Kind {
    Invalid,      // a wrong call: an unknown name, a bad option, an illegal move
    BadData,      // a file or a message that is not what it should be
    NotFound,     // no such file, game or player
    Refused,      // not possible in the present state
    Denied,       // needs a token that the caller did not show
    OverLimit,    // past a stated limit
    Unavailable,  // the other side cannot be reached
    Cancelled,    // the caller gave up
    Failed,       // anything else: the disk, the kernel, a bug
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  [[nodiscard]] Kind kind() const { return kind_; }

  // The same error as "PLACE: message".
  [[nodiscard]] Error at(const std::string& place) const { return {kind_, place + ": " + what()}; }

 private:
  Kind kind_;
};

}  // namespace arbiter
