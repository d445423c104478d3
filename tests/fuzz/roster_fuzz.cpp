#include "exports/roster.hpp"
#include "fuzz.hpp"
#include "text/encoding.hpp"

void fuzz(std::string_view input) {
  const auto roster = arbiter::exports::parse_roster(arbiter::normalize_text(input), "Othello");
  for (const auto& row : roster.rows) {
    require(!row.student.name().empty());
    require(row.student.cells_size() == roster.gradebook.headings_size());
  }
}
