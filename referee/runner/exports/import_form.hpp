// Which course system a roster is from, and so which columns the file that goes back must have.
#pragma once

#include <string>

#include <arbiter/v1/tournament_service.pb.h>

#include "exports/spreadsheet.hpp"

namespace arbiter::exports {

struct ImportForm {
  v1::Roster gradebook;  // its last two headings are the grade's and the note's
  std::string warning{};
};

// A plain roster has no format and no headings. Throws Error::BadData if the grades might go into
// the column of another assignment.
ImportForm import_form(const SheetRow& headings, const std::string& assignment);

}  // namespace arbiter::exports
