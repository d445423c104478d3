#include "api/router.hpp"

namespace arbiter {

void Call::require_operator(const std::string& what) const {
  if (privilege() == Privilege::Operator) return;
  throw Error(Error::Denied, what + " needs the operator's token (--token-file)");
}

}  // namespace arbiter
