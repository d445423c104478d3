#include <arbiter/rules_library.hpp>

#include "rules.hpp"

ARBITER_RULES(arbiter::qubic::rules)
