#include "exports/import_form.hpp"

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "exports/roster_columns.hpp"
#include "text/encoding.hpp"

namespace arbiter::exports {
namespace {

v1::Roster gradebook_of(v1::GradebookFormat format, const Headings& kept, const std::string& grade,
                        const std::string& note) {
  v1::Roster gradebook;
  gradebook.set_format(format);
  gradebook.mutable_headings()->Add(kept.begin(), kept.end());
  gradebook.add_headings(printable(grade));
  gradebook.add_headings(printable(note));
  return gradebook;
}

// Moodle heads an item's columns "Assignment: Title (Real)" and "Assignment: Title (Feedback)".
ImportForm moodle_gradebook_form(const SheetRow& headings, const RosterColumns& columns,
                                 const std::string& assignment) {
  constexpr auto format = v1::GRADEBOOK_FORMAT_MOODLE_GRADEBOOK;
  const Headings kept = {"First name", columns.has({"Surname"}) ? "Surname" : "Last name",
                         "ID number", "Email address"};
  for (const std::string& title : {"Assignment: " + assignment, assignment}) {
    if (!columns.has({title + " (Real)"})) continue;
    return {gradebook_of(format, kept, title + " (Real)", title + " (Feedback)")};
  }
  // An import into one of these would erase the marks of the students who get none here.
  for (const std::string& heading : headings.cells) {
    if (!lower_case(heading).starts_with("assignment:")) continue;
    throw Error(Error::BadData,
                fmt::format("it has {}, but no real grades of the assignment {}; give the "
                            "right title to --assignment, or make the assignment in Moodle and "
                            "export the gradebook again",
                            quote(heading), quote(assignment)));
  }
  return {gradebook_of(format, kept, assignment, assignment + " (Feedback)"),
          "the roster has no assignment " + quote(assignment) +
              ", so import the grades as a new grade item"};
}

// Canvas heads an assignment's column "Title (ID)". It passes over a column whose heading has the
// words "Final Score", and would take any other for a new assignment.
ImportForm canvas_form(const SheetRow& headings, const RosterColumns& columns,
                       const std::string& assignment) {
  Headings kept = {"Student", "ID", "Section"};
  if (columns.has({"SIS User ID", "SIS Login ID"})) {
    kept.insert(kept.begin() + 2, {"SIS User ID", "SIS Login ID"});
  }
  Headings found;
  for (const std::string& heading : headings.cells) {
    const std::string folded = fold_width(heading);
    const std::string title = folded.substr(0, folded.rfind('('));
    if (title != folded && (heading_key(title) == heading_key(assignment) ||
                            heading_key(heading) == heading_key(assignment))) {
      found.push_back(heading);
    }
  }
  if (found.size() > 1) {
    throw Error(Error::BadData, fmt::format("both {} and {} could be the assignment; give one "
                                            "of them to --assignment",
                                            quote(found[0]), quote(found[1])));
  }
  ImportForm form{gradebook_of(v1::GRADEBOOK_FORMAT_CANVAS, kept,
                               found.empty() ? assignment : found.front(),
                               "Note on the Final Score")};
  if (found.empty()) {
    form.warning = "the roster has no assignment " + quote(assignment) +
                   ", so Canvas would make a new one; --assignment chooses another";
  }
  return form;
}

}  // namespace

ImportForm import_form(const SheetRow& headings, const std::string& assignment) {
  const RosterColumns columns(headings);
  const auto has = [&](const char* heading) { return columns.has({heading}); };
  // A registrar's list may have the others too, but only Canvas spells it so.
  const bool splits_names = lower_case(headings.cells.front()) == "lastname";
  if ((has("Student") || splits_names) && has("ID") && has("Section")) {
    return canvas_form(headings, columns, assignment);
  }
  if (has("Identifier") && !columns.has(column::github_name) &&
      (has("Grade") || has("Full name"))) {
    return {gradebook_of(
        v1::GRADEBOOK_FORMAT_MOODLE_WORKSHEET,
        {"Identifier", "Full name", "Email address", "Maximum Grade", "Last modified (grade)"},
        "Grade", "Feedback comments")};
  }
  if (has("First name") && has("Email address") && has("ID number")) {
    return moodle_gradebook_form(headings, columns, assignment);
  }
  return {};
}

}  // namespace arbiter::exports
