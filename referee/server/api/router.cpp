#include "api/router.hpp"

#include "log/log.hpp"
#include "log/metrics.hpp"

namespace arbiter {
namespace {

// A wrong request is the caller's business, a refusal may interest the operator, and a failure
// must.
void log_failure(const std::string& method, const Error& error, const Principal& principal) {
  const std::string who = principal.caller() ? principal.caller()->address : "the operator";
  const bool is_ours = error.kind() == Error::Failed || error.kind() == Error::Unavailable;
  const bool is_refusal = error.kind() == Error::Denied || error.kind() == Error::OverLimit;
  if (is_ours && principal.caller()) {
    log_error("{} from {} failed: {}", method, who, error.what());
  } else if (is_ours) {
    log_info("{} failed: {}", method, error.what());  // the operator is sent the same words
  } else if (is_refusal) {
    log_info("{} from {} was refused: {}", method, who, error.what());
  } else {
    log_debug("{} from {} ended with an error: {}", method, who, error.what());
  }
  if (!is_ours && !is_refusal) return;
  count_event("arbiter_call_errors_total", "Calls that were refused, or that the referee failed",
              {{"method", method}, {"kind", is_ours ? "failed" : "refused"}});
}

}  // namespace

void Call::finish(const std::optional<Error>& failure) {
  if (!failure) return close(std::nullopt);
  log_failure(std::string(method_.name()), *failure, principal_);
  close(redacted(*failure, principal_));
}

Error room_was_needed() { return {Error::OverLimit, "the referee needed room for other callers"}; }

Quota::Handle take_share(Quota& quota, const CallHandle& call, std::int64_t amount) {
  if (!call->principal().caller()) return nullptr;
  const auto make_room = [weak = std::weak_ptr(call)] {
    if (const auto dropped = weak.lock()) dropped->cut_off(room_was_needed());
  };
  return quota.take(*call->principal().caller(), make_room, Instant::max(), amount);
}

}  // namespace arbiter
