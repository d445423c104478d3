// What a roster says of who was late.
#pragma once

#include <optional>

#include "exports/roster.hpp"
#include "exports/roster_columns.hpp"

namespace arbiter::exports {

// The instructor's own columns come before the course system's. Empty if the row does not say.
std::optional<Lateness> lateness_in(const RosterColumns& columns, const SheetRow& row,
                                    v1::GradebookFormat format);

}  // namespace arbiter::exports
