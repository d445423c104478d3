#include "api/router.hpp"

#include "log/log.hpp"

namespace arbiter {
namespace {

// A wrong request is the caller's business, a refusal may interest the operator, and a failure
// must.
void log_failure(const std::string& method, const Error& error, const Principal& principal) {
  if (error.kind() == Error::Failed && !principal.is_operator()) {
    log_error("{} failed: {}", method, error.what());
  } else if (error.kind() == Error::Failed) {
    log_info("{} failed: {}", method, error.what());  // the operator is sent the same words
  } else if (error.kind() == Error::Denied || error.kind() == Error::OverLimit) {
    log_info("{} was refused: {}", method, error.what());
  } else {
    log_debug("{} ended with an error: {}", method, error.what());
  }
}

}  // namespace

void Call::finish(const std::optional<Error>& failure) {
  if (!failure) return close(std::nullopt);
  log_failure(method_.name(), *failure, principal_);
  close(redacted(*failure, principal_));
}

}  // namespace arbiter
