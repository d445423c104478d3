#pragma once

namespace arbiter {

// Paths and commands are for the operator alone.
enum class Privilege { Visitor, Operator };

}  // namespace arbiter
